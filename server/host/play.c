/* Commands: decode, check, apply, journal, commit, and only then send.
 *
 * A worker is offered the commands at the head of the inbox, and applies them until it meets one
 * that is refused or is a repeat. That one is answered only if it was the first. Otherwise it goes
 * back to the inbox, since its answer could depend on commands that are not on disk yet.
 *
 * Bots' moves, time-outs and a daily's closing take the same path, with no request to answer. */
#include <stdio.h>
#include <stdlib.h>

#include "bot/bot.h"
#include "host/match.h"
#include "host/messages.h"
#include "host/replay.h"
#include "protocol/reason.h"
#include "sim/handover.h"

enum { MAX_COMMANDS_AT_ONCE = 64 };
/* A snapshot is taken when either has passed since the last, which bounds the work of a load. */
enum { SNAPSHOT_COMMANDS = 200, SNAPSHOT_TURNS = 10 };
enum { DATE_WITHIN_MS = 10 * 1000 };

static Err submit(Match *match, int32_t seat, const Command *command, const Request *cause,
                  Fault *fault)
{
    Journal *journal = &match->saved.journal;
    TRY(replay_submit(match->sim, journal, seat, command, fault));
    bool by_bot = !cause && seat != NO_SEAT;
    journal->entries.items[journal->entries.count - 1].by_bot = by_bot;
    match->bot_has_moved = match->bot_has_moved || by_bot;
    match_hold_deltas(match, match->sim, match->n, cause);
    return ERR_NONE;
}

static Err check_turn(const Match *match, const Request *request, Fault *fault)
{
    const Value *given = request_get(request, "turn");
    int64_t turn = sim_turn(match->sim);
    if (!wire_is_absent(given) && !wire_int(given, INT64_MIN, INT64_MAX, &turn))
        return fault_set(fault, ERR_MALFORMED, "\"turn\" must be a whole number.");
    if (turn != sim_turn(match->sim))
        return fault_set(fault, ERR_STALE_TURN,
                         "That command is for turn %lld, and this is turn %d.", (long long)turn,
                         sim_turn(match->sim));
    return ERR_NONE;
}

/* A repeat is not applied, and is no error. */
static Err apply(Match *match, const Request *request, bool *applied, Fault *fault)
{
    int32_t seat = request->session->seat;
    int64_t seq;
    if (!wire_int(request_get(request, "seq"), 1, INT64_MAX, &seq))
        return fault_set(fault, ERR_MALFORMED, "cmd needs \"seq\", a whole number from 1.");
    if (seq <= match->seq[seat])
        return ERR_NONE;
    if (!match->saved.record.started_ms)
        return fault_plain(fault, ERR_NOT_STARTED);
    if (daily_is_overdue(match))
        return fault_because(fault, REASON_DAY_CLOSED);
    if (match->saved.record.tempo.is_paused)
        return fault_plain(fault, ERR_PAUSED);
    if (seq != match->seq[seat] + 1)
        return fault_set(fault, ERR_SEQ_GAP, "That command has seq %lld, and the next is %d.",
                         (long long)seq, match->seq[seat] + 1);
    TRY(check_turn(match, request, fault));
    Command command;
    TRY(command_read(pack_rules(match->pack), request_get(request, "cmd"), &command, fault));
    TRY(submit(match, seat, &command, request, fault));
    match->seq[seat]++;
    *applied = true;
    return ERR_NONE;
}

static SeatSet winners_of(const Match *match)
{
    SeatSet seats = 0;
    for (int32_t seat = 0; seat < match->setup.seat_count; seat++) {
        if (sim_result(match->sim, match->setup.teams[seat]).outcome == OUTCOME_WON)
            seats |= seat_bit(seat);
    }
    return seats;
}

static void note_saga(Match *match)
{
    Saga *saga = &match->saved.record.saga;
    Milestones milestones = handover_milestones(match->sim);
    saga->quests_done = milestones.quests_done;
    (void)snprintf(saga->away.text, sizeof saga->away.text, "%s", milestones.away);
    (void)snprintf(saga->ending.text, sizeof saga->ending.text, "%s", milestones.ending);
}

static void note_progress(Match *match, int32_t first)
{
    const SavedMatch *saved = &match->saved;
    Progress *progress = &match->progress;
    match_note_situation(match);
    *progress = (Progress){match->id, &saved->journal, first, .ends = sim_is_over(match->sim),
                           .record = &saved->record};
    if (progress->ends || saved->journal.entries.count - saved->snapshot_at >= SNAPSHOT_COMMANDS ||
        sim_turn(match->sim) / SNAPSHOT_TURNS != saved->record.tempo.turn / SNAPSHOT_TURNS)
        sim_save(match->sim, &progress->snapshot);
    if (record_is_hub(&saved->record))
        note_saga(match);
    if (!progress->ends)
        return;
    match_seal(match);
    progress->is_kept = match_is_ranked(match);
    progress->moves = replay_hash_moves(&saved->record.terms, &saved->journal);
    /* A stand-in does not unrate a match, or leaving would be a way out of a loss. */
    progress->is_rated = record_is_rated(&saved->record);
    progress->winners = winners_of(match);
    progress->standing = match->situation.in_play;
    attempt_note_ending(match);
}

static void apply_offered(void *context)
{
    Match *match = context;
    int32_t first = match->saved.journal.entries.count;
    while (!STAILQ_EMPTY(&match->offered)) {
        bool applied = false;
        match->fault.code = apply(match, STAILQ_FIRST(&match->offered), &applied, &match->fault);
        if (!applied)
            break;
        Request *request = requests_pop(&match->offered);
        STAILQ_INSERT_TAIL(&match->staged, request, link);
    }
    if (!STAILQ_EMPTY(&match->staged))
        note_progress(match, first);
    if (match->sim)
        sim_rest(match->sim);
}

static void release_staged(Match *match)
{
    int32_t next = match_release_deltas(match, 0, NULL, FEED_LIVE);
    if (!STAILQ_EMPTY(&match->staged) && STAILQ_FIRST(&match->staged)->type->has_steps)
        requests_put_back(&match->inbox, &match->staged);
    while (!STAILQ_EMPTY(&match->staged)) {
        Request *request = requests_pop(&match->staged);
        next = match_release_deltas(match, next, request, FEED_LIVE);
        request_accept(request);
    }
    match->held.count = 0;
}

static void on_committed(void *context)
{
    Match *match = context;
    SavedMatch *saved = &match->saved;
    if (match->progress.snapshot.size)
        saved->snapshot_at = saved->journal.entries.count;
    progress_free(&match->progress);
    match_settle_deed(match);
    if (match->call.fault.code) {
        match_roll_back(match, &match->call.fault);
        return;
    }
    release_staged(match);
    if (match->progress.ends) {
        saved->record.ended_ms = match->call.now_ms;
        EACH_SESSION (session, match) {
            if (session->feed == FEED_LIVE)
                match_send_over(match, session);
            else
                session->feed = FEED_NONE;
        }
    }
    match_resume(match);
}

/* Most commands need to change little or nothing of the match's record. */
static Upshot settle_tempo(Match *match)
{
    const Progress *progress = &match->progress;
    bool has_changed = timer_settle(match, progress->first == progress->journal->entries.count);
    int64_t now = host_uptime(match->host);
    if (!progress->ends && now < match->dated_until)
        return has_changed ? UPSHOT_TEMPO : UPSHOT_NONE;
    match->dated_until = now + DATE_WITHIN_MS;
    return UPSHOT_ALL;
}

void match_commit(void *context)
{
    Match *match = context;
    Journal *journal = &match->saved.journal;
    int64_t now_ms = host_now_ms(match->host);
    for (int32_t i = match->progress.first; i < journal->entries.count; i++)
        journal->entries.items[i].at_ms = now_ms;
    attempt_note_times(match);
    match->progress.upshot = settle_tempo(match);
    match->progress.tempo = match->saved.record.tempo;
    match_write(match, (StoreCall){STORE_APPEND, .progress = &match->progress, on_committed, match,
                                   now_ms, match->deed});
}

static void on_applied(void *context)
{
    Match *match = context;
    requests_put_back(&match->inbox, &match->offered);
    if (!STAILQ_EMPTY(&match->staged)) {
        match_commit(match);
        return;
    }
    Request *request = requests_pop(&match->inbox);
    if (match->fault.code)
        request_refuse(request, &match->fault);
    else
        request_accept(request);
    match_resume(match);
}

static bool is_live_command(const Match *match, const Request *request)
{
    return request && request->type->in_match == on_cmd && request->session->match == match &&
           request->session->seat != NO_SEAT;
}

Err on_cmd(Match *match, Request *request, Fault *fault UNUSED)
{
    STAILQ_INSERT_TAIL(&match->offered, request, link);
    for (int32_t count = 1;
         count < MAX_COMMANDS_AT_ONCE && is_live_command(match, STAILQ_FIRST(&match->inbox));
         count++) {
        request = requests_pop(&match->inbox);
        STAILQ_INSERT_TAIL(&match->offered, request, link);
    }
    daily_follow(match);
    match->busy = true;
    host_work(match->host, (Job){apply_offered, on_applied, match});
    return ERR_NONE;
}

SeatSet match_bots_awaited(const Match *match)
{
    const MatchRecord *record = &match->saved.record;
    return record->tempo.is_paused
               ? 0
               : record->tempo.awaited & (record_bots(record) | match->stood_in);
}

/* The others would resign from a sandbox, which has no end. A bot that this version does not know
 * is played by the stand-in too. */
static const Bot *bot_in(const Match *match, int32_t seat)
{
    const Bot *bot = bot_find(match->saved.record.holders[seat].bot);
    return bot && setup_is_ranked(&match->setup) ? bot : bot_stand_in();
}

/* It keeps to the turn in which it began, since a seat may be awaited again in the next. */
static void apply_unasked(void *context)
{
    Match *match = context;
    const Journal *journal = &match->saved.journal;
    int32_t first = journal->entries.count, turn = sim_turn(match->sim);
    SeatSet seats = match->overdue ? match->overdue : match_bots_awaited(match);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        while (seats & seat_bit(seat) && sim_awaits(match->sim, seat) &&
               sim_turn(match->sim) == turn &&
               journal->entries.count - first < MAX_COMMANDS_AT_ONCE) {
            Command command = command_named("time_out");
            command.seat = seat;
            if (!match->overdue)
                command = bot_decide(bot_in(match, seat), match->sim, seat);
            CHECK(submit(match, match->overdue ? NO_SEAT : seat, &command, NULL, NULL) == ERR_NONE);
        }
    }
    note_progress(match, first);
    sim_rest(match->sim);
}

void match_play_unasked(Match *match, SeatSet overdue)
{
    match->busy = true;
    match->overdue = overdue;
    /* A stand-in's first move makes the run unranked. */
    if (!overdue && match_is_ranked(match))
        match->roster_is_stale = true;
    host_work(match->host, (Job){apply_unasked, match_commit, match});
}

Err match_give(Match *match, const Command *command, Fault *fault)
{
    int32_t first = match->saved.journal.entries.count;
    TRY(submit(match, NO_SEAT, command, NULL, fault));
    note_progress(match, first);
    return ERR_NONE;
}

static void apply_closing(void *context)
{
    Match *match = context;
    Command command = command_named("close");
    CHECK(match_give(match, &command, NULL) == ERR_NONE);
    match->progress.is_rated = false;
}

void match_close(Match *match)
{
    match->busy = true;
    host_work(match->host, (Job){apply_closing, match_commit, match});
}

void match_save_clock(Match *match)
{
    const Journal *journal = &match->saved.journal;
    match->busy = true;
    match->progress = (Progress){match->id, journal, journal->entries.count};
    match_commit(match);
}
