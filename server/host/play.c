/* Commands: decode, check, apply, journal, commit, and only then send. */
#include "host/match.h"
#include "host/messages.h"
#include "host/replay.h"

/* A snapshot is taken when either has passed since the last, which bounds the work of a load. */
enum { SNAPSHOT_COMMANDS = 200, SNAPSHOT_TURNS = 10 };

static Err read_command(const Match *match, const Request *request, Command *command, Fault *fault)
{
    return command_read(pack_rules(match->pack), request_get(request, "cmd"), command, fault);
}

Err on_menu(Match *match, Request *request, Fault *fault)
{
    Id piece = 0;
    const Value *given = request_get(request, "piece");
    if (!wire_is_absent(given) && !wire_int32(given, 0, MAX_ID, &piece))
        return fault_set(fault, ERR_MALFORMED, "\"piece\" must be a piece's id.");
    Packet *reply = packet_new();
    sim_menu(match->sim, request->session->seat, piece, REPLY_PAIRS, &reply->buffer);
    request_put_reply(request, &reply->buffer);
    request_finish(request, reply);
    return ERR_NONE;
}

Err on_preview(Match *match, Request *request, Fault *fault)
{
    Command command;
    TRY(read_command(match, request, &command, fault));
    Packet *reply = packet_new();
    sim_preview(match->sim, request->session->seat, &command, REPLY_PAIRS, &reply->buffer);
    request_put_reply(request, &reply->buffer);
    request_finish(request, reply);
    return ERR_NONE;
}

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

static Err apply(Match *match, const Request *request, int64_t seq, Fault *fault)
{
    int32_t seat = request->session->seat;
    if (!match->saved.record.started_ms)
        return fault_plain(fault, ERR_NOT_STARTED);
    if (seq != match->seq[seat] + 1)
        return fault_set(fault, ERR_SEQ_GAP, "That command has seq %lld, and the next is %d.",
                         (long long)seq, match->seq[seat] + 1);
    TRY(check_turn(match, request, fault));
    Command command;
    TRY(read_command(match, request, &command, fault));
    TRY(sim_submit(match->sim, seat, &command, fault));
    replay_note(&match->saved.journal, match->sim, seat, &command);
    match->seq[seat]++;
    match->staged_commands++;
    hold_deltas(match, request);
    return ERR_NONE;
}

Err on_cmd(Match *match, Request *request, Fault *fault)
{
    int64_t seq;
    if (!wire_int(request_get(request, "seq"), 1, INT64_MAX, &seq))
        return fault_set(fault, ERR_MALFORMED, "cmd needs \"seq\", a whole number from 1.");
    if (seq > match->seq[request->session->seat]) {
        TRY(apply(match, request, seq, fault));
        STAILQ_INSERT_TAIL(&match->staged, request, link);
    } else if (match->staged_commands) {
        /* What it repeats may not be on disk yet. The inbox offers it again after the commit. */
        return fault_plain(fault, ERR_BUSY);
    } else {
        request_finish(request, request_reply(request, 0));
    }
    return ERR_NONE;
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
        Request *request = STAILQ_FIRST(&match->staged);
        STAILQ_REMOVE_HEAD(&match->staged, link);
        for (; next < match->held.count && match->held.items[next].cause == request; next++) {
            send_to_team(match, &match->held.items[next]);
            packet_release(match->held.items[next].packet);
        }
        request_finish(request, request_reply(request, 0));
    }
    match->held.count = match->staged_commands = 0;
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

static void write_progress(void *context)
{
    Match *match = context;
    host_store(match->host, &match->call,
               (StoreCall){STORE_APPEND, .progress = &match->progress, on_committed, match});
}

static void take_snapshot(void *context)
{
    Match *match = context;
    sim_save(match->sim, &match->progress.snapshot);
    if (match->progress.ends)
        match_seal(match);
}

void match_commit(Match *match)
{
    const SavedMatch *saved = &match->saved;
    int32_t count = saved->journal.entries.count, turn = sim_turn(match->sim);
    match->busy = true;
    match->progress = (Progress){match->id, &saved->journal, count - match->staged_commands, turn,
                                 .ends = sim_is_over(match->sim)};
    if (match->progress.ends || count - saved->snapshot_at >= SNAPSHOT_COMMANDS ||
        turn / SNAPSHOT_TURNS != saved->record.turn / SNAPSHOT_TURNS)
        host_work(match->host, (Job){take_snapshot, write_progress, match});
    else
        write_progress(match);
}
