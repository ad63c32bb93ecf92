/* What a player does outside a match: see what can be played, and find a match. */
#include <stdlib.h>

#include "host/match.h"
#include "host/messages.h"
#include "host/shelf.h"
#include "host/terms.h"

enum { SCENARIOS_PAIRS = 3 };

Err request_check_language(const Request *request, Fault *fault)
{
    Bytes tag;
    return request_has(request, "language") ? request_text(request, "language", &tag, fault)
                                            : ERR_NONE;
}

Language request_language(const Request *request)
{
    Bytes tag = {0};
    wire_text(request_get(request, "language"), &tag);
    return pack_language(request->session->host->pack, tag);
}

static void put_scenarios(const Host *host, Language language, Buffer *out)
{
    put_bin_at(out, "pack", hash_bytes(pack_hash(host->pack)));
    put_text(out, "scenarios");
    pack_write_scenarios(host->pack, language, out);
    put_text(out, "campaigns");
    pack_write_campaigns(host->pack, language, out);
}

Err on_scenarios(Request *request, Fault *fault)
{
    TRY(request_check_language(request, fault));
    Packet *reply = request_reply(request, SCENARIOS_PAIRS);
    put_scenarios(request->session->host, request_language(request), &reply->buffer);
    request_finish(request, reply);
    return ERR_NONE;
}

void host_ask_scenarios(Host *host, Bytes language, Asker asker)
{
    Buffer body = {0};
    put_map(&body, SCENARIOS_PAIRS);
    put_scenarios(host, pack_language(host->pack, language), &body);
    asker_answer(asker, NULL, &body);
}

static void send_catalogue(void *context, const Pack *pack, const Fault *fault)
{
    Request *request = context;
    if (!pack) {
        request_refuse(request, fault);
        return;
    }
    Packet *reply = request_reply(request, 1);
    put_text(&reply->buffer, "catalogue");
    put_raw(&reply->buffer,
            shelf_catalogue(request->session->host, pack, request_language(request)));
    request_finish(request, reply);
}

Err on_catalogue(Request *request, Fault *fault)
{
    Session *session = request->session;
    Hash hash = *pack_hash(session->match ? session->match->pack : session->host->pack);
    if (!wire_is_absent(request_get(request, "pack")))
        TRY(request_fixed(request, "pack", hash.bytes, HASH_BYTES, fault));
    TRY(request_check_language(request, fault));
    shelf_fetch(session->host, &hash, send_catalogue, request);
    return ERR_NONE;
}

typedef struct Listing {
    Request *request;
    StoreCall call;
    MatchList list;
} Listing;

static void put_names(const MatchRecord *record, SeatSet seats, Buffer *out)
{
    put_array(out, (size_t)__builtin_popcount(seats));
    for (int32_t seat = 0; seat < record->terms.seat_count; seat++) {
        if (seats & seat_bit(seat))
            put_text(out, holder_name(&record->holders[seat]).text);
    }
}

static void put_listed(const MatchRecord *record, const PublicKey *reader, Buffer *out)
{
    int32_t seat = seat_of(record, reader);
    SeatSet taken = record_people(record) | record_bots(record);
    const char *unfinished = record->started_ms ? "running" : "waiting";
    put_map(out, 15 + CUSTOMS_PAIRS);
    put_text_at(out, "match", record->id.text);
    put_text(out, "scenario");
    put_string(out, buffer_bytes(&record->terms.scenario));
    put_text_at(out, "kind", kind_name(record->terms.kind));
    put_text_at(out, "state", record->ended_ms ? "over" : unfinished);
    put_int_at(out, "seats", record->terms.seat_count);
    put_int_at(out, "taken", __builtin_popcount(taken));
    put_int_at(out, "turn", record->tempo.turn);
    put_bool_at(out, "mine", record_is_owned_by(record, reader) || seat != NO_SEAT);
    put_bool_at(out, "seated", seat != NO_SEAT);
    put_bool_at(out, "open", record_open_seats(record) && !record_bars(record, reader));
    put_bool_at(out, "your_turn", seat != NO_SEAT && record->tempo.awaited & seat_bit(seat));
    put_bool_at(out, "unsigned", seat != NO_SEAT && record->unsigned_wins & seat_bit(seat));
    put_int_or_nil_at(out, "closes", record->closes_ms);
    put_text(out, "players");
    put_names(record, taken, out);
    put_text(out, "awaited");
    put_names(record, record->tempo.awaited & taken, out);
    record_put_customs(record, out);
}

static void on_listed(void *context)
{
    Listing *listing = context;
    if (listing->call.fault.code) {
        request_refuse(listing->request, &listing->call.fault);
    } else {
        Packet *reply = request_reply(listing->request, 1);
        put_text(&reply->buffer, "matches");
        put_array(&reply->buffer, (size_t)listing->list.matches.count);
        EACH_ITEM (MatchRecord, record, listing->list.matches)
            put_listed(record, &listing->list.key, &reply->buffer);
        request_finish(listing->request, reply);
    }
    match_list_free(&listing->list);
    free(listing);
}

Err on_list(Request *request, Fault *fault UNUSED)
{
    Listing *listing = memory_new(1, sizeof *listing);
    *listing = (Listing){request, .list.key = request->session->player.key};
    host_store(request->session->host, &listing->call,
               (StoreCall){STORE_LIST_MATCHES, .list = &listing->list, on_listed, listing});
    return ERR_NONE;
}
