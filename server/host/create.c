/* Making a match: as a player asks, for strangers who want a quick one, or as a rematch. */
#include <stdlib.h>
#include <string.h>

#include "host/match.h"
#include "host/messages.h"
#include "host/terms.h"
#include "protocol/reason.h"

enum { MIN_PHASE_S = 5, QUICK_PHASE_S = 90, QUICK_BANK_S = 180, QUICK_SEATS = 2 };

typedef struct Creation {
    Request *request;
    StoreCall call;
    MatchRecord record;
    Pairing pairing;
} Creation;

static void draw_seed(const Host *host, Setup *setup)
{
    host_draw_hex(host, setup->seed, sizeof(HashHex));
}

MatchRecord record_new(const Session *owner, const Pack *pack, RunKind kind, const Setup *setup,
                       bool is_private)
{
    MatchRecord record = {
        .terms = terms_of(pack, kind, setup), .owner = owner->player.key, .tempo.turn = 1};
    host_draw_hex(owner->host, record.id.text, sizeof record.id.text);
    if (is_private)
        host_draw_hex(owner->host, record.invite.text, sizeof record.invite.text);
    return record;
}

static Err read_timer(const Value *timer, Customs *customs, Fault *fault)
{
    const Value *phase = wire_get(timer, "phase"), *bank = wire_get(timer, "bank");
    const Value *days = wire_get(timer, "days");
    bool fits =
        wire_is_absent(days)
            ? wire_int32(phase, MIN_PHASE_S, MAX_PHASE_S, &customs->phase_s) &&
                  (wire_is_absent(bank) || wire_int32(bank, 0, MAX_BANK_S, &customs->bank_s))
            : wire_int32(days, 1, MAX_DAYS, &customs->days) && wire_is_absent(phase) &&
                  wire_is_absent(bank);
    if (fits)
        return ERR_NONE;
    return fault_set(fault, ERR_BAD_TIMER,
                     "A timer has a \"phase\" of %d to %d seconds and a \"bank\" of up to %d, or "
                     "else 1 to %d \"days\".",
                     MIN_PHASE_S, MAX_PHASE_S, MAX_BANK_S, MAX_DAYS);
}

static Err read_customs(const Request *request, RunKind kind, const Setup *setup, Customs *customs,
                        Fault *fault)
{
    if (request_has(request, "timer"))
        TRY(read_timer(request_get(request, "timer"), customs, fault));
    customs->is_live = customs->phase_s > 0;
    customs->has_spectators = setup_team_count(setup) == 1 && kind != KIND_DAILY;
    TRY(request_flag(request, "lobby", &customs->has_lobby, fault));
    TRY(request_flag(request, "live", &customs->is_live, fault));
    TRY(request_flag(request, "spectators", &customs->has_spectators, fault));
    if (customs->has_spectators && kind == KIND_DAILY)
        return fault_set(fault, ERR_NO_SPECTATORS, "Nobody can watch a daily.");
    if (customs->is_live && customs->days)
        return fault_set(fault, ERR_BAD_TIMER, "A match with days for each turn cannot be live.");
    return ERR_NONE;
}

/* Nobody can have studied a drawn seed. */
static Err read_rated(const Request *request, const Setup *setup, bool is_drawn, Customs *customs,
                      Fault *fault)
{
    bool can_be = is_drawn && setup_team_count(setup) > 1;
    customs->is_rated = can_be;
    TRY(request_flag(request, "rated", &customs->is_rated, fault));
    if (customs->is_rated && !can_be)
        return fault_because(fault, REASON_RATED_DRAWN);
    return ERR_NONE;
}

static Err read_seed(const Request *request, RunKind kind, bool is_drawn, Setup *setup,
                     Fault *fault)
{
    Bytes seed;
    bool must_be_drawn = kind == KIND_BLIND || kind == KIND_DAILY;
    if (must_be_drawn)
        TRY(terms_check_board(setup, kind, fault));
    if (is_drawn) {
        draw_seed(request->session->host, setup);
        return ERR_NONE;
    }
    if (must_be_drawn)
        return fault_set(fault, ERR_BAD_SEED, "The server draws the seed of a %s match.",
                         kind_name(kind));
    if (!wire_text(request_get(request, "seed"), &seed))
        return fault_set(fault, ERR_BAD_SEED, "This match needs a \"seed\", as text.");
    return setup_seed(setup, seed, fault);
}

static Err read_match(const Request *request, MatchRecord *record, Fault *fault)
{
    const Host *host = request->session->host;
    Bytes scenario, kind_text;
    RunKind kind;
    Setup setup;
    Customs customs = {0};
    bool is_private = false;
    TRY(request_text(request, "scenario", &scenario, fault));
    TRY(request_text(request, "kind", &kind_text, fault));
    TRY(kind_read(kind_text, &kind, fault));
    TRY(setup_init(&setup, pack_rules(host->pack), scenario, fault));
    TRY(terms_check_alone(&setup, fault));
    TRY(setup_options(&setup, request_get(request, "options"), fault));
    TRY(terms_read_seats(request_get(request, "seats"), request_get(request, "teams"), &setup,
                         fault));
    TRY(read_customs(request, kind, &setup, &customs, fault));
    TRY(request_flag(request, "private", &is_private, fault));

    bool is_drawn = kind != KIND_SET_SEED && !request_has(request, "seed");
    TRY(read_seed(request, kind, is_drawn, &setup, fault));
    TRY(read_rated(request, &setup, is_drawn, &customs, fault));

    *record = record_new(request->session, host->pack, kind, &setup, is_private);
    record->seed_is_secret = is_drawn;
    record->closes_ms = kind == KIND_DAILY ? host_midnight_ms(host) : 0;
    record->customs = customs;
    return ERR_NONE;
}

static void creation_free(Creation *creation)
{
    terms_free(&creation->record.terms);
    free(creation);
}

void record_answer_created(const MatchRecord *record, Request *request)
{
    Batch pairs = {0};
    put_text_at(batch_next(&pairs), "match", record->id.text);
    put_commitment(record, &pairs);
    if (record->invite.text[0])
        put_text_at(batch_next(&pairs), "invite", record->invite.text);
    request_finish_with(request, &pairs);
}

static void on_created(void *context)
{
    Creation *creation = context;
    if (creation->call.fault.code)
        request_refuse(creation->request, &creation->call.fault);
    else
        record_answer_created(&creation->record, creation->request);
    creation_free(creation);
}

Err on_create(Request *request, Fault *fault)
{
    MatchRecord record = {0};
    TRY(read_match(request, &record, fault));
    Creation *creation = memory_new(1, sizeof *creation);
    *creation = (Creation){request, .record = record};
    StoreCall call = {STORE_CREATE_MATCH, .record = &creation->record, on_created, creation};
    if (record.closes_ms)
        call = (StoreCall){STORE_CREATE_DAILY, .daily = &creation->record, on_created, creation};
    host_store(request->session->host, &creation->call, call);
    return ERR_NONE;
}

static void on_found(void *context)
{
    Creation *creation = context;
    Request *request = creation->request;
    if (creation->call.fault.code)
        request_refuse(request, &creation->call.fault);
    else
        match_post(match_get(request->session->host, &creation->pairing.match), request);
    creation_free(creation);
}

Err on_quick(Request *request, Fault *fault)
{
    Host *host = request->session->host;
    Bytes scenario;
    Setup setup;
    TRY(request_text(request, "scenario", &scenario, fault));
    TRY(setup_init(&setup, pack_rules(host->pack), scenario, fault));
    TRY(terms_check_alone(&setup, fault));
    int32_t seats = int_max(setup.seat_count, QUICK_SEATS);
    if (request_has(request, "seats"))
        TRY(request_int(request, "seats", QUICK_SEATS, MAX_SEATS, &seats, fault));
    TRY(setup_seats(&setup, seats, NULL, fault));
    draw_seed(host, &setup);

    Creation *creation = memory_new(1, sizeof *creation);
    MatchRecord *record = &creation->record;
    *record = record_new(request->session, host->pack, KIND_CASUAL, &setup, false);
    record->seed_is_secret = true;
    record->customs = (Customs){.is_quick = true,
                                .is_live = true,
                                .has_spectators = setup_team_count(&setup) == 1,
                                .is_rated = setup_team_count(&setup) > 1,
                                .phase_s = QUICK_PHASE_S,
                                .bank_s = QUICK_BANK_S};
    creation->request = request;
    creation->pairing.offered = record;
    host_store(host, &creation->call,
               (StoreCall){STORE_FIND_QUICK, .pairing = &creation->pairing, on_found, creation});
    return ERR_NONE;
}

MatchRecord record_successor(const Match *match, const Session *owner)
{
    const MatchRecord *last = &match->saved.record;
    Setup setup = match->setup;
    if (last->seed_is_secret)
        draw_seed(match->host, &setup);
    MatchRecord next =
        record_new(owner, match->pack, last->terms.kind, &setup, last->invite.text[0]);
    next.seed_is_secret = last->seed_is_secret;
    next.customs = last->customs;
    next.customs.has_lobby = false;
    next.customs.is_quick = false;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        const Holder *holder = &last->holders[seat];
        next.holders[seat].player = holder->player;
        memcpy(next.holders[seat].bot, holder->bot, sizeof holder->bot);
    }
    memcpy(next.barred, last->barred, sizeof next.barred);
    next.barred_count = last->barred_count;
    return next;
}

static void give_rematch(Match *match, Request *request)
{
    Batch pairs = {0};
    put_text_at(batch_next(&pairs), "match", match->saved.record.rematch.text);
    request_finish_with(request, &pairs);
}

Err on_rematch(Match *match, Request *request, Fault *fault)
{
    MatchRecord *record = &match->saved.record;
    if (!record->ended_ms)
        return fault_plain(fault, ERR_NOT_OVER);
    if (record->closes_ms)
        return fault_plain(fault, ERR_DAILY_USED);
    if (record->rematch.text[0]) {
        give_rematch(match, request);
        return ERR_NONE;
    }
    MatchRecord next = record_successor(match, request->session);
    next.customs.has_lobby = true;
    record->rematch = next.id;
    match->rematch = memory_copy(&next, sizeof next);
    match_amend(match, request, give_rematch);
    return ERR_NONE;
}
