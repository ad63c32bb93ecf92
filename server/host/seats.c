/* How a key comes by a seat, and how it loses one. */
#include "host/match.h"
#include "host/messages.h"
#include "protocol/reason.h"

static void occupy(Match *match, Request *request)
{
    const MatchRecord *record = &match->saved.record;
    Session *session = request->session;
    if (!session->link) {
        request_accept(request);
        return;
    }
    int32_t seat = seat_of(record, &session->player.key);
    match->saved.record.holders[seat].player = session->player;
    audience_enter(match, session, seat, record->terms.teams[seat]);
    Batch pairs = {0};
    put_int_at(batch_next(&pairs), "seat", seat);
    put_int_at(batch_next(&pairs), "seq", match->seq[seat]);
    match_welcome(match, request, &pairs);
}

static void take(Match *match, Request *request, int32_t seat)
{
    match->saved.record.holders[seat] =
        (Holder){request->session->player, .since = match->saved.journal.entries.count};
    match->seq[seat] = 0;
    match_amend(match, request, occupy);
}

/* The seat for which that is the ticket, or NO_SEAT. */
static int32_t seat_by_ticket(const MatchRecord *record, Bytes shown)
{
    for (int32_t seat = 0; seat < record->terms.seat_count && record_is_running(record); seat++) {
        if (invite_is(&record->holders[seat].ticket, shown))
            return seat;
    }
    return NO_SEAT;
}

static Err check_absent(const Match *match, int32_t seat, Fault *fault)
{
    if (!match->sessions[seat])
        return ERR_NONE;
    return fault_set(fault, ERR_NOT_ALLOWED, "%s is playing in that seat.",
                     match->saved.record.holders[seat].player.name.text);
}

static Err choose_seat(const Match *match, const Request *request, int32_t *seat, Fault *fault)
{
    const MatchRecord *record = &match->saved.record;
    SeatSet open = record_open_seats(record);
    if (record->started_ms)
        open &= match->situation.in_play;
    if (!open)
        return fault_plain(fault, ERR_MATCH_FULL);
    *seat = first_seat(open);
    if (request_has(request, "seat"))
        TRY(request_int(request, "seat", 0, record->terms.seat_count - 1, seat, fault));
    if (!(open & seat_bit(*seat)))
        return fault_because_of(fault, REASON_SEAT_TAKEN, FILL_NUMBER(*seat));
    return ERR_NONE;
}

Err on_join(Match *match, Request *request, Fault *fault)
{
    MatchRecord *record = &match->saved.record;
    const PublicKey *key = &request->session->player.key;
    if (seat_of(record, key) != NO_SEAT) {
        /* A restart or a fork is made with its seats filled, and starts as its player comes. */
        if (!record->started_ms && !record->customs.has_lobby && !record_free_seats(record))
            match_amend(match, request, occupy);
        else
            occupy(match, request);
        return ERR_NONE;
    }
    Bytes shown = {0};
    if (request_has(request, "invite"))
        TRY(request_text(request, "invite", &shown, fault));
    int32_t seat = record_bars(record, key) ? NO_SEAT : seat_by_ticket(record, shown);
    if (seat == NO_SEAT) {
        TRY(record_admit(record, key, shown, fault));
        TRY(choose_seat(match, request, &seat, fault));
    } else {
        TRY(check_absent(match, seat, fault));
        /* The old key has seen this team's view, so it must not come back in another's seat. */
        if (holder_is_person(&record->holders[seat]))
            record_bar(record, &record->holders[seat].player.key);
    }
    seats_free_absent(match);
    take(match, request, seat);
    return ERR_NONE;
}

/* The match that the store found may have started since. */
Err on_paired(Match *match, Request *request, Fault *fault)
{
    const MatchRecord *record = &match->saved.record;
    if (record->started_ms && seat_of(record, &request->session->player.key) == NO_SEAT)
        return on_quick(request, fault);
    return on_join(match, request, fault);
}

bool seats_free_absent(Match *match)
{
    MatchRecord *record = &match->saved.record;
    bool freed = false;
    for (int32_t seat = 0; record->customs.is_quick && !record->started_ms && seat < MAX_SEATS;
         seat++) {
        if (holder_is_person(&record->holders[seat]) && !match->sessions[seat]) {
            record->holders[seat] = (Holder){0};
            freed = true;
        }
    }
    return freed;
}

static Err check_seat_can_be_freed(const Match *match, Fault *fault)
{
    if (match->saved.record.started_ms)
        return fault_plain(fault, ERR_STARTED);
    if (match->sim && setup_team_count(&match->setup) > 1)
        return fault_set(
            fault, ERR_NOT_ALLOWED,
            "A contest with no lobby has shown each seat its view, so its seats stay.");
    return ERR_NONE;
}

Err on_quit(Match *match, Request *request, Fault *fault)
{
    MatchRecord *record = &match->saved.record;
    Session *session = request->session;
    TRY(check_seat_can_be_freed(match, fault));
    record->holders[session->seat] = (Holder){0};
    if (record_is_owned_by(record, &session->player.key) && record_people(record))
        record->owner = record->holders[first_seat(record_people(record))].player.key;
    audience_leave(session);
    match_amend(match, request, NULL);
    return ERR_NONE;
}

static Err check_seats_can_pass(const MatchRecord *record, Fault *fault)
{
    if (!record_is_running(record))
        return fault_plain(fault, record->ended_ms ? ERR_GAME_OVER : ERR_NOT_STARTED);
    if (record->terms.kind != KIND_CASUAL)
        return fault_because(fault, REASON_SEATS_CASUAL);
    /* Otherwise its owner could escape a loss. */
    if (record_is_rated(record))
        return fault_because(fault, REASON_SEATS_RATED);
    return ERR_NONE;
}

Err on_remove(Match *match, Request *request, Fault *fault)
{
    MatchRecord *record = &match->saved.record;
    int32_t seat;
    TRY(request_int(request, "seat", 0, record->terms.seat_count - 1, &seat, fault));
    TRY(record->started_ms ? check_seats_can_pass(record, fault)
                           : check_seat_can_be_freed(match, fault));
    Holder *holder = &record->holders[seat];
    if (!holder_is_person(holder) || seat == request->session->seat)
        return fault_set(fault, ERR_NOT_ALLOWED, "No other player has seat %d.", seat);
    record_bar(record, &holder->player.key);
    *holder = record->started_ms ? (Holder){.bot = "fair"} : (Holder){0};
    if (record->invite.text[0])
        host_draw_hex(match->host, record->invite.text, sizeof record->invite.text);
    match_amend(match, request, NULL);
    return ERR_NONE;
}

static void give_ticket(Match *match, Request *request)
{
    int32_t seat = 0;
    CHECK(request_int(request, "seat", 0, MAX_SEATS - 1, &seat, NULL) == ERR_NONE);
    Batch pairs = {0};
    put_text_at(batch_next(&pairs), "invite", match->saved.record.holders[seat].ticket.text);
    request_finish_with(request, &pairs);
}

Err on_hand_over(Match *match, Request *request, Fault *fault)
{
    MatchRecord *record = &match->saved.record;
    int32_t seat;
    TRY(request_int(request, "seat", 0, record->terms.seat_count - 1, &seat, fault));
    TRY(check_seats_can_pass(record, fault));
    TRY(check_absent(match, seat, fault));
    Invite *ticket = &record->holders[seat].ticket;
    host_draw_hex(match->host, ticket->text, sizeof ticket->text);
    match_amend(match, request, give_ticket);
    return ERR_NONE;
}
