/* Before the start: seats, teams and bots are arranged, the players get ready, the owner starts. */
#include <stdio.h>
#include <string.h>

#include "host/match.h"
#include "host/messages.h"
#include "host/terms.h"
#include "protocol/reason.h"

static Err check_lobby(const MatchRecord *record, Fault *fault)
{
    if (record->started_ms)
        return fault_plain(fault, ERR_STARTED);
    if (!record->customs.has_lobby)
        return fault_set(fault, ERR_NOT_ALLOWED,
                         "This match has no lobby. It starts when it is full.");
    return ERR_NONE;
}

Err on_sit(Match *match, Request *request, Fault *fault)
{
    MatchRecord *record = &match->saved.record;
    int32_t from = request->session->seat, to;
    TRY(request_int(request, "seat", 0, record->terms.seat_count - 1, &to, fault));
    TRY(check_lobby(record, fault));
    if (to != from && !holder_is_nobody(&record->holders[to]))
        return fault_because_of(fault, REASON_SEAT_TAKEN, FILL_NUMBER(to));
    Holder holder = record->holders[from];
    record->holders[from] = (Holder){0};
    record->holders[to] = holder;
    match_amend(match, request, NULL);
    return ERR_NONE;
}

Err on_ready(Match *match, Request *request, Fault *fault)
{
    MatchRecord *record = &match->saved.record;
    TRY(check_lobby(record, fault));
    TRY(request_bool(request, "on", &record->holders[request->session->seat].is_ready, fault));
    match_amend(match, request, NULL);
    return ERR_NONE;
}

static Err check_seats_can_change(const Match *match, Fault *fault)
{
    if (match->saved.journal.entries.count == 0)
        return ERR_NONE;
    return fault_because_of(fault, REASON_SAVED_SEATS, FILL_NUMBER(match->setup.seat_count));
}

static void adopt_seats(Match *match, const Setup *setup)
{
    Terms *terms = &match->saved.record.terms;
    match->setup = *setup;
    terms->seat_count = setup->seat_count;
    memcpy(terms->teams, setup->teams, sizeof terms->teams);
}

static Err arrange_teams(Match *match, const Value *teams, Fault *fault)
{
    MatchRecord *record = &match->saved.record;
    Setup setup = match->setup;
    TRY(check_lobby(record, fault));
    TRY(check_seats_can_change(match, fault));
    TRY(terms_read_seats(NULL, teams, &setup, fault));
    if ((record_people(record) | record_bots(record)) >> setup.seat_count)
        return fault_because(fault, REASON_SEATS_FREE);
    adopt_seats(match, &setup);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++)
        record->holders[seat].is_ready = false;
    return ERR_NONE;
}

Err on_arrange(Match *match, Request *request, Fault *fault)
{
    Invite *invite = &match->saved.record.invite;
    bool is_private = invite->text[0];
    TRY(request_flag(request, "private", &is_private, fault));
    if (request_has(request, "teams"))
        TRY(arrange_teams(match, request_get(request, "teams"), fault));
    if (!is_private)
        *invite = (Invite){0};
    else if (!invite->text[0])
        host_draw_hex(match->host, invite->text, sizeof invite->text);
    match_amend(match, request, NULL);
    return ERR_NONE;
}

static Err read_bot(const Request *request, Holder *holder, Fault *fault)
{
    static const char *const offered[] = {"weak", "fair", "strong"};
    Bytes name;
    TRY(request_text(request, "bot", &name, fault));
    for (int32_t i = 0; i < COUNT_OF(offered); i++) {
        if (bytes_are(name, offered[i])) {
            (void)snprintf(holder->bot, sizeof holder->bot, "%s", offered[i]);
            return ERR_NONE;
        }
    }
    return fault_set(fault, ERR_MALFORMED, "\"bot\" must be weak, fair or strong.");
}

Err on_bot(Match *match, Request *request, Fault *fault)
{
    MatchRecord *record = &match->saved.record;
    Holder holder = {0};
    int32_t seat;
    TRY(request_int(request, "seat", 0, record->terms.seat_count - 1, &seat, fault));
    if (request_has(request, "bot"))
        TRY(read_bot(request, &holder, fault));
    if (record->started_ms)
        return fault_plain(fault, ERR_STARTED);
    if (holder_is_person(&record->holders[seat]))
        return fault_because_of(fault, REASON_SEAT_TAKEN, FILL_NUMBER(seat));
    record->holders[seat] = holder;
    match_amend(match, request, NULL);
    return ERR_NONE;
}

/* Closes the gaps that this leaves among the seats, and among the teams. */
static Err drop_free_seats(Match *match, Fault *fault)
{
    MatchRecord *record = &match->saved.record;
    Holder holders[MAX_SEATS] = {0};
    int32_t teams[MAX_SEATS] = {0}, count = 0;
    uint32_t used = 0;
    for (int32_t seat = 0; seat < record->terms.seat_count; seat++) {
        if (holder_is_nobody(&record->holders[seat]))
            continue;
        holders[count] = record->holders[seat];
        teams[count++] = record->terms.teams[seat];
        used |= 1U << record->terms.teams[seat];
    }
    for (int32_t seat = 0; seat < count; seat++)
        teams[seat] = __builtin_popcount(used & ((1U << teams[seat]) - 1));
    Setup setup = match->setup;
    TRY(check_seats_can_change(match, fault));
    TRY(setup_seats(&setup, count, teams, fault));
    adopt_seats(match, &setup);
    memcpy(record->holders, holders, sizeof holders);
    return ERR_NONE;
}

Err on_start(Match *match, Request *request, Fault *fault)
{
    MatchRecord *record = &match->saved.record;
    bool force = false;
    TRY(request_flag(request, "force", &force, fault));
    TRY(check_lobby(record, fault));
    for (int32_t seat = 0; seat < record->terms.seat_count && !force; seat++) {
        const Holder *holder = &record->holders[seat];
        if (holder_is_person(holder) && !holder->is_ready && seat != request->session->seat)
            return fault_set(fault, ERR_NOT_READY, "%s is not ready.", holder->player.name.text);
    }
    if (record_free_seats(record))
        TRY(drop_free_seats(match, fault));
    match->is_starting = true;
    match_amend(match, request, NULL);
    return ERR_NONE;
}
