/* What a player does outside a match: see what can be played, make a match, and find one. */
#include <stdlib.h>
#include <string.h>

#include "host/match.h"
#include "host/messages.h"
#include "host/shelf.h"
#include "host/terms.h"

enum { SCENARIOS_PAIRS = 2 };

static void put_scenarios(const Host *host, Buffer *out)
{
    put_bin_at(out, "pack", hash_bytes(pack_hash(host->pack)));
    put_text(out, "scenarios");
    pack_write_scenarios(host->pack, out);
}

Err on_scenarios(Request *request, Fault *fault UNUSED)
{
    Packet *reply = request_reply(request, SCENARIOS_PAIRS);
    put_scenarios(request->session->host, &reply->buffer);
    request_finish(request, reply);
    return ERR_NONE;
}

void host_ask_scenarios(Host *host, Asker asker)
{
    Buffer body = {0};
    put_map(&body, SCENARIOS_PAIRS);
    put_scenarios(host, &body);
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
    put_raw(&reply->buffer, shelf_catalogue(request->session->host, pack));
    request_finish(request, reply);
}

Err on_catalogue(Request *request, Fault *fault)
{
    Session *session = request->session;
    Hash hash = *pack_hash(session->match ? session->match->pack : session->host->pack);
    if (!wire_is_absent(request_get(request, "pack")))
        TRY(request_fixed(request, "pack", hash.bytes, HASH_BYTES, fault));
    shelf_fetch(session->host, &hash, send_catalogue, request);
    return ERR_NONE;
}

typedef struct Creation {
    Request *request;
    StoreCall call;
    MatchRecord record;
} Creation;

static HashHex draw_hex(const Host *host)
{
    Hash drawn;
    host_draw(host, drawn.bytes, HASH_BYTES);
    return hash_hex(&drawn);
}

static Err read_seats(const Request *request, Setup *setup, Fault *fault)
{
    const Value *seats = request_get(request, "seats"), *teams = request_get(request, "teams");
    bool has_teams = !wire_is_absent(teams);
    int64_t count = has_teams ? (int64_t)wire_length(teams) : setup->seat_count;
    if (!wire_is_absent(seats) && !wire_int(seats, INT64_MIN, INT64_MAX, &count))
        return fault_set(fault, ERR_MALFORMED, "\"seats\" must be a whole number.");
    int32_t numbers[MAX_SEATS] = {0};
    bool fits = wire_is_array(teams) && (int64_t)wire_length(teams) == count && count <= MAX_SEATS;
    for (int32_t seat = 0; fits && seat < count; seat++)
        fits = wire_int32(wire_at(teams, (size_t)seat), 0, MAX_TEAMS - 1, &numbers[seat]);
    if (has_teams && !fits)
        return fault_set(fault, ERR_BAD_SEATS,
                         "\"teams\" needs a number from 0 to %d for each of at most %d seats.",
                         MAX_TEAMS - 1, MAX_SEATS);
    return setup_seats(setup, count, has_teams ? numbers : NULL, fault);
}

static Err read_match(const Request *request, MatchRecord *record, Fault *fault)
{
    const Host *host = request->session->host;
    Bytes scenario, kind_text, seed;
    RunKind kind;
    Setup setup;
    TRY(request_text(request, "scenario", &scenario, fault));
    TRY(request_text(request, "kind", &kind_text, fault));
    TRY(terms_read_kind(kind_text, &kind, fault));
    TRY(setup_init(&setup, pack_rules(host->pack), scenario, fault));
    TRY(setup_options(&setup, request_get(request, "options"), fault));
    TRY(read_seats(request, &setup, fault));

    HashHex drawn = draw_hex(host);
    record->seed_is_secret = kind != KIND_SET_SEED && wire_is_absent(request_get(request, "seed"));
    if (record->seed_is_secret)
        seed = bytes_of(drawn.text);
    else if (!wire_text(request_get(request, "seed"), &seed))
        return fault_set(fault, ERR_BAD_SEED, "This match needs a \"seed\", as text.");
    TRY(setup_seed(&setup, seed, fault));

    memcpy(record->id.text, draw_hex(host).text, MATCH_ID_DIGITS);
    record->terms = terms_of(host->pack, kind, &setup);
    record->creator = request->session->player.key;
    record->turn = 1;
    return ERR_NONE;
}

static void on_created(void *context)
{
    Creation *creation = context;
    MatchRecord *record = &creation->record;
    if (creation->call.fault.code) {
        request_refuse(creation->request, &creation->call.fault);
    } else {
        Packet *reply = request_reply(creation->request, 1 + record->seed_is_secret);
        put_text_at(&reply->buffer, "match", record->id.text);
        if (record->seed_is_secret)
            match_put_commitment(record, &reply->buffer);
        request_finish(creation->request, reply);
    }
    terms_free(&record->terms);
    free(creation);
}

Err on_create(Request *request, Fault *fault)
{
    MatchRecord record = {0};
    TRY(read_match(request, &record, fault));
    Creation *creation = memory_new(1, sizeof *creation);
    *creation = (Creation){request, .record = record};
    host_store(request->session->host, &creation->call,
               (StoreCall){STORE_CREATE_MATCH, .record = &creation->record, on_created, creation});
    return ERR_NONE;
}

typedef struct Listing {
    Request *request;
    StoreCall call;
    MatchList list;
} Listing;

static void put_listed(const MatchRecord *record, const PublicKey *reader, Buffer *out)
{
    put_map(out, 9);
    put_text_at(out, "match", record->id.text);
    put_text(out, "scenario");
    put_string(out, buffer_bytes(&record->terms.scenario));
    put_text_at(out, "kind", kind_name(record->terms.kind));
    const char *unfinished = record->started_ms ? "running" : "waiting";
    put_text_at(out, "state", record->ended_ms ? "over" : unfinished);
    put_int_at(out, "seats", record->terms.seat_count);
    put_int_at(out, "taken", record->taken);
    put_int_at(out, "turn", record->turn);
    put_bool_at(out, "mine",
                key_equal(&record->creator, reader) || seat_of(record, reader) != NO_SEAT);
    put_text(out, "players");
    put_array(out, (size_t)record->taken);
    for (int32_t seat = 0; seat < record->taken; seat++)
        put_text(out, record->players[seat].name.text);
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
