#include "host/viewing.h"

#include <stdlib.h>

#include "host/dossier.h"
#include "host/match.h"
#include "host/messages.h"

enum { MAX_VIEWINGS = 128, MAX_BOOKMARK_BYTES = 2 * 1024 * 1024 };
/* A bookmark comes after so many commands, or fewer times in a long run. */
enum { BOOKMARK_STEPS = 24, MAX_BOOKMARKS = 100 };

typedef struct Opening {
    Dossier dossier;
    Request *request;
    Viewing *viewing;
} Opening;

static void viewing_free(Viewing *viewing)
{
    for (int32_t i = 0; i < viewing->bookmarks.count; i++)
        buffer_free(&viewing->bookmarks.items[i].state);
    free(viewing->bookmarks.items);
    sim_free(viewing->sim);
    verdict_free(&viewing->verdict);
    free(viewing);
}

void session_drop_viewing(Session *session)
{
    if (!session->viewing)
        return;
    TAILQ_REMOVE(&session->host->viewings, session->viewing, link);
    session->host->viewing_count--;
    viewing_free(session->viewing);
    session->viewing = NULL;
}

static void put_players(const Dossier *dossier, Buffer *out)
{
    const RunFacts *facts = &dossier->body.facts;
    put_text(out, "players");
    put_array(out, (size_t)facts->seat_count);
    for (int32_t seat = 0; seat < facts->seat_count; seat++) {
        put_map(out, 3);
        put_bin_at(out, "key", key_bytes(&facts->keys[seat]));
        put_int_at(out, "team", facts->teams[seat]);
        put_bool_at(out, "signed", run_file_is_signed_by(&dossier->file, &facts->keys[seat]));
    }
}

static void describe(const Dossier *dossier, const Viewing *viewing, Batch *pairs)
{
    const Verdict *verdict = &viewing->verdict;
    terms_write(&verdict->terms, &pairs->bytes);
    pairs->count += TERMS_PAIRS;
    put_text_at(batch_next(pairs), "run", hash_hex(&dossier->stored.id).text);
    put_players(dossier, batch_next(pairs));
    put_text(batch_next(pairs), "result");
    result_write(&verdict->results[0], &pairs->bytes);
    put_int_at(batch_next(pairs), "steps", verdict->journal.entries.count);
    put_bool_at(batch_next(pairs), "may_rank", viewing->may_rank);
}

static void verify(void *context)
{
    Opening *opening = context;
    Dossier *dossier = &opening->dossier;
    Viewing *viewing = opening->viewing;
    if (replay_verify(&dossier->body, dossier->pack, dossier->host->ports.parallel,
                      &viewing->verdict, &dossier->fault))
        return;
    viewing->pack = dossier->pack;
    if (dossier->stored.times.size) {
        viewing->started_ms = dossier->receipt.started_ms;
        journal_read_times(&viewing->verdict.journal, viewing->started_ms,
                           buffer_bytes(&dossier->stored.times));
    }
}

/* Whoever loses a replay to this opens it again, as after a lost connection. */
static void make_room(Host *host)
{
    if (host->viewing_count >= MAX_VIEWINGS && !TAILQ_EMPTY(&host->viewings))
        session_drop_viewing(TAILQ_FIRST(&host->viewings)->session);
}

static void on_verified(void *context)
{
    Opening *opening = context;
    const Dossier *dossier = &opening->dossier;
    Viewing *viewing = opening->viewing;
    Session *session = viewing->session;
    Batch pairs = {0};
    if (dossier->fault.code) {
        viewing_free(viewing);
    } else {
        const RunFacts *facts = &dossier->body.facts;
        /* A run's one seat has signed it, or its seals would not have held. But anyone can sign a
         * copy, and only the store has refused those. */
        viewing->may_rank = dossier->stored.file.size && facts->kind == KIND_SET_SEED &&
                            facts->seat_count == 1 &&
                            key_equal(&facts->keys[0], &session->player.key);
        describe(dossier, viewing, &pairs);
        audience_leave(session);
        session_drop_viewing(session);
        make_room(session->host);
        session->viewing = viewing;
        session->host->viewing_count++;
        TAILQ_INSERT_TAIL(&session->host->viewings, viewing, link);
    }
    request_conclude(opening->request, &dossier->fault, &pairs);
    dossier_close(&opening->dossier);
    session_drop_upload(session);
    free(opening);
}

Err on_replay(Request *request, Fault *fault)
{
    Session *session = request->session;
    Host *host = session->host;
    Dossier dossier = {host, &host->showing};
    if (request_has(request, "run"))
        TRY(request_run(request, &dossier.stored.id, fault));
    else if (session->upload.size)
        dossier.bytes = buffer_bytes(&session->upload);
    else
        return fault_set(fault, ERR_MALFORMED, "replay needs \"run\", or a file from upload.");
    TRY(lane_check(&host->showing, MAX_WAITING_TO_SHOW, fault));
    Opening *opening = memory_copy(&(Opening){dossier, request}, sizeof(Opening));
    opening->viewing = memory_new(1, sizeof(Viewing));
    opening->viewing->session = session;
    opening->dossier.job = (Job){verify, on_verified, opening};
    dossier_open(&opening->dossier);
    return ERR_NONE;
}

Err viewing_check(const Request *request, const Lane *lane, Fault *fault)
{
    if (!request->session->viewing)
        return fault_plain(fault, ERR_NO_REPLAY);
    return lane_check(lane, MAX_WAITING_TO_SHOW, fault);
}

static void start_job(void *context)
{
    Viewing *viewing = context;
    host_work(viewing->session->host, viewing->job);
}

void viewing_work(Request *request, Lane *lane, Job job)
{
    Host *host = request->session->host;
    Viewing *viewing = request->session->viewing;
    TAILQ_REMOVE(&host->viewings, viewing, link);
    viewing->request = request;
    viewing->job = job;
    viewing->ticket = (Ticket){start_job, viewing};
    viewing->lane = lane;
    lane_enter(lane, &viewing->ticket);
}

void viewing_rest(Viewing *viewing)
{
    Host *host = viewing->session->host;
    TAILQ_INSERT_TAIL(&host->viewings, viewing, link);
    lane_leave(viewing->lane);
}

static void play_one(Viewing *viewing)
{
    const Journal *journal = &viewing->verdict.journal;
    CHECK(replay_entry(viewing->sim, journal, viewing->step++, NULL) == ERR_NONE);
    int32_t count = viewing->bookmarks.count;
    bool is_due =
        viewing->step % int_max(BOOKMARK_STEPS, journal->entries.count / MAX_BOOKMARKS) == 0;
    if (!is_due || viewing->bookmark_bytes >= MAX_BOOKMARK_BYTES ||
        (count && viewing->bookmarks.items[count - 1].step >= viewing->step))
        return;
    Bookmark bookmark = {viewing->step};
    sim_save(viewing->sim, &bookmark.state);
    viewing->bookmark_bytes += bookmark.state.size;
    ARRAY_PUSH(viewing->bookmarks, bookmark);
}

static void step(void *context)
{
    Viewing *viewing = context;
    play_one(viewing);
    const Delta *delta = sim_delta(viewing->sim, viewing->team);
    if (!delta_is_empty(delta))
        viewing->view = delta_packet(delta, ++viewing->n);
}

/* Goes to the latest state at hand that is not past the goal. */
static void rewind_game(Viewing *viewing)
{
    const Bookmark *nearest = NULL;
    EACH_ITEM (Bookmark, bookmark, viewing->bookmarks)
        nearest = bookmark->step <= viewing->goal ? bookmark : nearest;
    int32_t from = nearest ? nearest->step : 0;
    if (viewing->sim && viewing->step >= from && viewing->step <= viewing->goal)
        return;
    const Setup *setup = &viewing->verdict.setup;
    sim_free(viewing->sim);
    if (nearest)
        CHECK(sim_load(setup, buffer_bytes(&nearest->state), &viewing->sim, NULL) == ERR_NONE);
    else
        viewing->sim = sim_new(setup);
    viewing->step = from;
}

static void seek(void *context)
{
    Viewing *viewing = context;
    rewind_game(viewing);
    while (viewing->step < viewing->goal)
        play_one(viewing);
    viewing->view = snapshot_packet(viewing->sim, viewing->team, viewing->n);
}

static void put_last_command(const Viewing *viewing, Batch *pairs)
{
    const Journal *journal = &viewing->verdict.journal;
    const JournalEntry *entry = &journal->entries.items[viewing->step - 1];
    put_int_at(batch_next(pairs), "seat", entry->seat);
    put_text(batch_next(pairs), "cmd");
    put_raw(&pairs->bytes, journal_command(journal, viewing->step - 1));
    if (viewing->started_ms)
        put_int_at(batch_next(pairs), "time_ms", entry->at_ms - viewing->started_ms);
}

static void on_moved(void *context)
{
    Viewing *viewing = context;
    if (viewing->view) {
        session_send(viewing->session, viewing->view);
        packet_release(viewing->view);
        viewing->view = NULL;
    }
    Batch pairs = {0};
    put_int_at(batch_next(&pairs), "step", viewing->step);
    put_int_at(batch_next(&pairs), "turn", sim_turn(viewing->sim));
    if (viewing->step)
        put_last_command(viewing, &pairs);
    request_finish_with(viewing->request, &pairs);
    viewing_rest(viewing);
}

/* Steps have a lane of their own, so that no replay stalls while a long run is played through. */
Err on_step(Request *request, Fault *fault)
{
    Lane *lane = &request->session->host->stepping;
    TRY(viewing_check(request, lane, fault));
    Viewing *viewing = request->session->viewing;
    if (!viewing->sim)
        return fault_set(fault, ERR_NOT_STARTED, "Send seek first, for a snapshot.");
    if (sim_is_over(viewing->sim))
        return fault_plain(fault, ERR_GAME_OVER);
    viewing_work(request, lane, (Job){step, on_moved, viewing});
    return ERR_NONE;
}

Err on_seek(Request *request, Fault *fault)
{
    Lane *lane = &request->session->host->showing;
    TRY(viewing_check(request, lane, fault));
    Viewing *viewing = request->session->viewing;
    const Verdict *verdict = &viewing->verdict;
    int32_t goal = viewing->step, team = viewing->team, turn;
    if (request_has(request, "team"))
        TRY(request_int(request, "team", 0, setup_team_count(&verdict->setup) - 1, &team, fault));
    if (request_has(request, "step")) {
        TRY(request_int(request, "step", 0, verdict->journal.entries.count, &goal, fault));
    } else if (request_has(request, "turn")) {
        TRY(request_int(request, "turn", 1, verdict->results[0].turns, &turn, fault));
        goal = journal_count_before(&verdict->journal, turn);
    }
    viewing->goal = goal;
    viewing->team = team;
    viewing_work(request, lane, (Job){seek, on_moved, viewing});
    return ERR_NONE;
}
