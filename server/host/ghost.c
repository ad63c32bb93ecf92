/* A ghost: where a stored run's own pieces stood as each turn began, and how it was doing. */
#include <stdlib.h>

#include "host/dossier.h"
#include "host/messages.h"
#include "host/viewing.h"
#include "sim/kernel/rules.h"

enum { MAX_GHOST_BYTES = 2 * 1024 * 1024 };

typedef struct Haunting {
    Dossier dossier;
    Request *request;
    int32_t seat; /* NO_SEAT for that of its first signer */
    Batch pairs;
} Haunting;

static void put_frame(const Sim *sim, int32_t team, Buffer *out)
{
    Batch pieces = {0};
    EACH_ROW (Piece, piece, sim_view_state(sim, team)) {
        if (piece->team != team)
            continue;
        const int32_t numbers[] = {piece->id, piece->kind, piece->at.q, piece->at.r, piece->facing};
        put_array(batch_next(&pieces), COUNT_OF(numbers));
        for (int32_t i = 0; i < COUNT_OF(numbers); i++)
            put_int(&pieces.bytes, numbers[i]);
    }
    put_map(out, 2);
    put_int_at(out, "score", sim_result(sim, team).score);
    put_text(out, "pieces");
    put_batch_array(out, &pieces);
    buffer_free(&pieces.bytes);
}

static Err put_frames(const Verdict *verdict, int32_t team, Buffer *out, Fault *fault)
{
    Sim *sim = sim_new(&verdict->setup);
    Batch frames = {0};
    put_frame(sim, team, batch_next(&frames));
    for (int32_t i = 0; !sim_is_over(sim) && frames.bytes.size <= MAX_GHOST_BYTES; i++) {
        int32_t turn = sim_turn(sim);
        CHECK(replay_entry(sim, &verdict->journal, i, NULL) == ERR_NONE);
        if (sim_turn(sim) != turn || sim_is_over(sim))
            put_frame(sim, team, batch_next(&frames));
    }
    bool fits = frames.bytes.size <= MAX_GHOST_BYTES;
    put_text(out, "frames");
    put_batch_array(out, &frames);
    buffer_free(&frames.bytes);
    sim_free(sim);
    return fits ? ERR_NONE
                : fault_set(fault, ERR_TOO_LARGE, "That run's ghost is larger than %d MiB.",
                            MAX_GHOST_BYTES >> 20);
}

/* By name, since it may be raced under another pack. */
static void put_kinds(const Rules *rules, Buffer *out)
{
    put_text(out, "kinds");
    put_array(out, (size_t)rules->pieces.count);
    EACH_REF (kind, rules, pieces)
        put_text(out, rules_id(rules, SECTION_PIECES, kind));
}

static Err describe(Haunting *haunting, Verdict *verdict, Fault *fault)
{
    const Dossier *dossier = &haunting->dossier;
    const RunFacts *facts = &dossier->body.facts;
    Batch *pairs = &haunting->pairs;
    int32_t seat = haunting->seat;
    if (seat == NO_SEAT)
        seat = run_seat_of(facts, &dossier->file.signers[0].key);
    if (seat >= facts->seat_count)
        return fault_set(fault, ERR_BAD_SEATS, "That run has no seat %d.", seat);
    TRY(replay_verify(&dossier->body, dossier->pack, dossier->host->ports.parallel, verdict,
                      fault));
    journal_read_times(&verdict->journal, dossier->receipt.started_ms,
                       buffer_bytes(&dossier->stored.times));
    terms_write(&verdict->terms, &pairs->bytes);
    pairs->count += TERMS_PAIRS;
    put_text(batch_next(pairs), "result");
    result_write(&verdict->results[seat], &pairs->bytes);
    put_text(batch_next(pairs), "splits");
    splits_write(&verdict->splits[facts->teams[seat]], &verdict->journal,
                 dossier->receipt.started_ms, &pairs->bytes);
    put_kinds(verdict->setup.rules, batch_next(pairs));
    return put_frames(verdict, facts->teams[seat], batch_next(pairs), fault);
}

static void trace(void *context)
{
    Haunting *haunting = context;
    Verdict verdict = {0};
    describe(haunting, &verdict, &haunting->dossier.fault);
    verdict_free(&verdict);
}

static void on_traced(void *context)
{
    Haunting *haunting = context;
    request_conclude(haunting->request, &haunting->dossier.fault, &haunting->pairs);
    dossier_close(&haunting->dossier);
    free(haunting);
}

Err on_ghost(Request *request, Fault *fault)
{
    Host *host = request->session->host;
    Haunting wanted = {{host, &host->showing}, request, NO_SEAT};
    TRY(request_run(request, &wanted.dossier.stored.id, fault));
    if (request_has(request, "seat"))
        TRY(request_int(request, "seat", 0, MAX_SEATS - 1, &wanted.seat, fault));
    TRY(lane_check(&host->showing, MAX_WAITING_TO_SHOW, fault));
    Haunting *haunting = memory_copy(&wanted, sizeof wanted);
    haunting->dossier.job = (Job){trace, on_traced, haunting};
    dossier_open(&haunting->dossier);
    return ERR_NONE;
}
