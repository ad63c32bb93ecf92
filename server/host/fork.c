/* "Take over from here": a private match that goes on from where a replay stands. */
#include <stdlib.h>

#include "host/match.h"
#include "host/messages.h"
#include "host/terms.h"
#include "host/viewing.h"
#include "protocol/reason.h"

/* They are all written again, in one commit that other matches share. */
enum { MAX_FORKED_COMMANDS = 5000 };

typedef struct Fork {
    Viewing *viewing;
    MatchRecord record;
    Journal journal; /* borrowed from the replay */
    Resumption resumption;
    StoreCall call;
} Fork;

static void on_stored(void *context)
{
    Fork *fork = context;
    if (fork->call.fault.code)
        request_refuse(fork->viewing->request, &fork->call.fault);
    else
        record_answer_created(&fork->record, fork->viewing->request);
    viewing_rest(fork->viewing);
    buffer_free(&fork->resumption.progress.snapshot);
    terms_free(&fork->record.terms);
    free(fork);
}

static void on_saved(void *context)
{
    Fork *fork = context;
    host_store(fork->viewing->session->host, &fork->call,
               (StoreCall){STORE_RESUME_MATCH, .resumption = &fork->resumption, on_stored, fork});
}

static void save(void *context)
{
    Fork *fork = context;
    sim_save(fork->viewing->sim, &fork->resumption.progress.snapshot);
}

/* The first that still stands of the team on show, unless the request names one. */
static Err choose_seat(const Viewing *viewing, const Request *request, int32_t *seat, Fault *fault)
{
    SeatSet standing = 0, of_team = 0;
    EACH_ROW (Seat, row, sim_view_state(viewing->sim, viewing->team)) {
        standing |= row->out ? 0 : seat_bit(row->number);
        of_team |= row->team == viewing->team ? seat_bit(row->number) : 0;
    }
    *seat = first_seat(standing & of_team ? standing & of_team : of_team);
    if (request_has(request, "seat"))
        TRY(request_int(request, "seat", 0, viewing->verdict.setup.seat_count - 1, seat, fault));
    if (standing & seat_bit(*seat))
        return ERR_NONE;
    return fault_because(fault, REASON_FORK_FALLEN);
}

static MatchRecord record_of(const Viewing *viewing, int32_t own_seat)
{
    const Setup *setup = &viewing->verdict.setup;
    MatchRecord record = record_new(viewing->session, viewing->pack,
                                    viewing->may_rank ? KIND_SET_SEED : KIND_CASUAL, setup, true);
    record.customs.has_spectators = true;
    record.inherited = viewing->step;
    record.tempo.turn = sim_turn(viewing->sim);
    for (int32_t seat = 0; seat < setup->seat_count; seat++)
        record.holders[seat] = (Holder){.bot = "fair"};
    record.holders[own_seat] = (Holder){viewing->session->player, .since = viewing->step};
    return record;
}

Err on_fork(Request *request, Fault *fault)
{
    Lane *lane = &request->session->host->showing;
    TRY(viewing_check(request, lane, fault));
    Viewing *viewing = request->session->viewing;
    TRY(terms_check_alone(&viewing->verdict.setup, fault));
    int32_t seat;
    if (!viewing->sim)
        return fault_set(fault, ERR_NOT_STARTED, "Send seek first, to say from where.");
    if (sim_is_over(viewing->sim))
        return fault_because(fault, REASON_FORK_OVER);
    if (viewing->step > MAX_FORKED_COMMANDS)
        return fault_because_of(fault, REASON_FORK_LATE, FILL_NUMBER(MAX_FORKED_COMMANDS));
    TRY(choose_seat(viewing, request, &seat, fault));
    Fork *fork = memory_new(1, sizeof *fork);
    *fork = (Fork){viewing, record_of(viewing, seat),
                   journal_prefix(&viewing->verdict.journal, viewing->step)};
    fork->resumption =
        (Resumption){&fork->record, {fork->record.id, &fork->journal, 0, fork->record.tempo}};
    viewing_work(request, lane, (Job){save, on_saved, fork});
    return ERR_NONE;
}
