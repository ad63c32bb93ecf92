/* Commands: decode, check, apply, journal, commit, and only then send.
 *
 * A worker is offered the commands at the head of the inbox, and applies them until it meets one
 * that is refused or is a repeat. That one is answered only if it was the first. Otherwise it goes
 * back to the inbox, since its answer could depend on commands that are not on disk yet. */
#include "host/match.h"
#include "host/messages.h"
#include "host/replay.h"

enum { MAX_COMMANDS_AT_ONCE = 64 };
/* A snapshot is taken when either has passed since the last, which bounds the work of a load. */
enum { SNAPSHOT_COMMANDS = 200, SNAPSHOT_TURNS = 10 };

static void hold_deltas(Match *match, const Request *cause)
{
    for (int32_t team = 0; team < setup_team_count(sim_setup(match->sim)); team++) {
        const Delta *delta = sim_delta(match->sim, team);
        if (delta_is_empty(delta))
            continue;
        Packet *packet = packet_new();
        delta_write(delta, 2, &packet->buffer);
        put_text_at(&packet->buffer, "t", "delta");
        put_int_at(&packet->buffer, "n", ++match->n[team]);
        ARRAY_PUSH(match->held, (HeldDelta){cause, team, packet});
    }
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
    if (seq != match->seq[seat] + 1)
        return fault_set(fault, ERR_SEQ_GAP, "That command has seq %lld, and the next is %d.",
                         (long long)seq, match->seq[seat] + 1);
    TRY(check_turn(match, request, fault));
    Command command;
    TRY(command_read(pack_rules(match->pack), request_get(request, "cmd"), &command, fault));
    TRY(sim_submit(match->sim, seat, &command, fault));
    replay_note(&match->saved.journal, match->sim, seat, &command);
    match->seq[seat]++;
    hold_deltas(match, request);
    *applied = true;
    return ERR_NONE;
}

static void note_progress(Match *match, int32_t first)
{
    const SavedMatch *saved = &match->saved;
    Progress *progress = &match->progress;
    *progress = (Progress){match->id, &saved->journal, first, sim_turn(match->sim),
                           .ends = sim_is_over(match->sim)};
    if (progress->ends || saved->journal.entries.count - saved->snapshot_at >= SNAPSHOT_COMMANDS ||
        progress->turn / SNAPSHOT_TURNS != saved->record.turn / SNAPSHOT_TURNS)
        sim_save(match->sim, &progress->snapshot);
    if (progress->ends)
        match_seal(match);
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
}

static void send_to_team(const Match *match, const HeldDelta *held)
{
    const Terms *terms = &match->saved.record.terms;
    for (int32_t seat = 0; seat < terms->seat_count; seat++) {
        if (match->sessions[seat] && terms->teams[seat] == held->team)
            session_send(match->sessions[seat], held->packet);
    }
}

static void release_staged(Match *match)
{
    for (int32_t next = 0; !STAILQ_EMPTY(&match->staged);) {
        Request *request = requests_pop(&match->staged);
        for (; next < match->held.count && match->held.items[next].cause == request; next++) {
            send_to_team(match, &match->held.items[next]);
            packet_release(match->held.items[next].packet);
        }
        request_finish(request, request_reply(request, 0));
    }
    match->held.count = 0;
}

static void on_committed(void *context)
{
    Match *match = context;
    SavedMatch *saved = &match->saved;
    if (match->progress.snapshot.size)
        saved->snapshot_at = saved->journal.entries.count;
    buffer_free(&match->progress.snapshot);
    if (match->call.fault.code) {
        match_roll_back(match, &match->call.fault);
        return;
    }
    saved->record.turn = match->progress.turn;
    release_staged(match);
    if (match->progress.ends) {
        saved->record.ended_ms = match->call.now_ms;
        for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
            if (match->sessions[seat])
                match_send_over(match, seat);
        }
    }
    match_resume(match);
}

static void on_applied(void *context)
{
    Match *match = context;
    requests_put_back(&match->inbox, &match->offered);
    if (!STAILQ_EMPTY(&match->staged)) {
        host_store(match->host, &match->call,
                   (StoreCall){STORE_APPEND, .progress = &match->progress, on_committed, match});
        return;
    }
    Request *request = requests_pop(&match->inbox);
    if (match->fault.code)
        request_refuse(request, &match->fault);
    else
        request_finish(request, request_reply(request, 0));
    match_resume(match);
}

static bool is_live_command(const Request *request)
{
    return request && request->type->in_match == on_cmd && request->session->link;
}

Err on_cmd(Match *match, Request *request, Fault *fault UNUSED)
{
    STAILQ_INSERT_TAIL(&match->offered, request, link);
    for (int32_t count = 1;
         count < MAX_COMMANDS_AT_ONCE && is_live_command(STAILQ_FIRST(&match->inbox)); count++) {
        request = requests_pop(&match->inbox);
        STAILQ_INSERT_TAIL(&match->offered, request, link);
    }
    match->busy = true;
    host_work(match->host, (Job){apply_offered, on_applied, match});
    return ERR_NONE;
}
