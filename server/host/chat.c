/* What players tell each other outside the game: chat and pings, and the means against abuse. */
#include <stdlib.h>
#include <string.h>

#include "host/log.h"
#include "host/match.h"
#include "host/messages.h"

enum { MAX_MUTED = 64 };

static bool has_muted(const Session *session, const PublicKey *key)
{
    EACH_ITEM (PublicKey, muted, session->muted) {
        if (key_equal(muted, key))
            return true;
    }
    return false;
}

Err on_mute(Request *request, Fault *fault)
{
    PublicKey keys[MAX_MUTED];
    int32_t count;
    TRY(request_keys(request, keys, MAX_MUTED, &count, fault));
    Session *session = request->session;
    session->muted.count = 0;
    for (int32_t i = 0; i < count; i++)
        ARRAY_PUSH(session->muted, keys[i]);
    request_accept(request);
    return ERR_NONE;
}

static bool may_read(const Session *session, const ChatLine *line)
{
    return line->team == EVERY_TEAM || (session->seat != NO_SEAT && session->team == line->team);
}

static int32_t last_number(const SavedMatch *saved)
{
    return saved->chat.count ? saved->chat.items[saved->chat.count - 1].number : 0;
}

static void put_line(const ChatLine *line, Buffer *out)
{
    put_map(out, 6);
    put_int_at(out, "line", line->number);
    put_bin_at(out, "key", key_bytes(&line->author.key));
    put_text_at(out, "name", line->author.name.text);
    put_text_at(out, "to", line->team == EVERY_TEAM ? "all" : "team");
    put_text_at(out, "text", line->text);
    put_int_at(out, "at", line->at_ms);
}

void chat_catch_up(const Match *match, Session *session)
{
    if (session->heard == last_number(&match->saved))
        return;
    Batch lines = {0};
    EACH_ITEM (ChatLine, line, match->saved.chat) {
        if (line->number > session->heard && may_read(session, line) &&
            !has_muted(session, &line->author.key))
            put_line(line, batch_next(&lines));
    }
    session->heard = last_number(&match->saved);
    if (lines.count == 0)
        return;
    Packet *packet = packet_new();
    put_map(&packet->buffer, 3);
    put_text_at(&packet->buffer, "t", "chat");
    put_text_at(&packet->buffer, "match", match->id.text);
    put_text(&packet->buffer, "lines");
    put_batch_array(&packet->buffer, &lines);
    session_send(session, packet);
    packet_release(packet);
    buffer_free(&lines.bytes);
}

/* Before the start a player could change teams, and take along what the last one had said. */
static Err read_hearers(const Match *match, const Request *request, int32_t *team, Fault *fault)
{
    Bytes to;
    TRY(request_text(request, "to", &to, fault));
    *team = bytes_are(to, "all") ? EVERY_TEAM : request->session->team;
    if (*team != EVERY_TEAM && !bytes_are(to, "team"))
        return fault_set(fault, ERR_MALFORMED, "\"to\" must be all or team.");
    if (*team != EVERY_TEAM && !match->saved.record.started_ms)
        return fault_set(fault, ERR_NOT_STARTED,
                         "Teams have their own chat once the match starts.");
    return ERR_NONE;
}

static void on_said(void *context)
{
    Match *match = context;
    if (match->call.fault.code) {
        match_roll_back(match, &match->call.fault);
        return;
    }
    match_tell(match);
    request_accept(requests_pop(&match->staged));
    match_resume(match);
}

Err on_chat(Match *match, Request *request, Fault *fault)
{
    SavedMatch *saved = &match->saved;
    ChatLine line = {last_number(saved) + 1, request->session->player,
                     .at_ms = host_now_ms(match->host)};
    Bytes text;
    TRY(session_check_voice(request->session, fault));
    TRY(request_line(request, "text", &text, fault));
    TRY(read_hearers(match, request, &line.team, fault));
    memcpy(line.text, text.data, text.size);
    if (saved->chat.count == MAX_CHAT_LINES)
        memmove(saved->chat.items, saved->chat.items + 1,
                (size_t)--saved->chat.count * sizeof line);
    ARRAY_PUSH(saved->chat, line);
    match_stage(match, request);
    match->remark = (Remark){match->id, &saved->chat.items[saved->chat.count - 1]};
    match_write(match, (StoreCall){STORE_ADD_CHAT, .remark = &match->remark, on_said, match});
    return ERR_NONE;
}

static Err read_ping(const Match *match, const Request *request, Hex *tile, Bytes *kind,
                     Fault *fault)
{
    const Value *given = request_get(request, "tile");
    if (wire_length(given) != 2 || !wire_int32(wire_at(given, 0), INT32_MIN, INT32_MAX, &tile->q) ||
        !wire_int32(wire_at(given, 1), INT32_MIN, INT32_MAX, &tile->r))
        return fault_set(fault, ERR_MALFORMED, "ping needs \"tile\", as [q, r].");
    if (!extent_holds(sim_extent(match->sim), *tile))
        return fault_plain(fault, ERR_OFF_MAP);
    if (request_has(request, "kind"))
        TRY(request_text(request, "kind", kind, fault));
    if (!bytes_are(*kind, "look") && !bytes_are(*kind, "attack") && !bytes_are(*kind, "defend"))
        return fault_set(fault, ERR_MALFORMED, "\"kind\" must be look, attack or defend.");
    return ERR_NONE;
}

Err on_ping(Match *match, Request *request, Fault *fault)
{
    const Session *sender = request->session;
    Bytes kind = bytes_of("look");
    Hex tile;
    if (!match->saved.record.started_ms)
        return fault_plain(fault, ERR_NOT_STARTED);
    TRY(session_check_voice(sender, fault));
    TRY(read_ping(match, request, &tile, &kind, fault));
    Packet *packet = packet_new();
    Buffer *out = &packet->buffer;
    put_map(out, 5);
    put_text_at(out, "t", "ping");
    put_text_at(out, "match", match->id.text);
    put_int_at(out, "seat", sender->seat);
    put_text(out, "kind");
    put_string(out, kind);
    put_text(out, "tile");
    put_array(out, 2);
    put_int(out, tile.q);
    put_int(out, tile.r);
    EACH_SESSION (session, match) {
        if (session->seat != NO_SEAT && session->team == sender->team &&
            !has_muted(session, &sender->player.key))
            session_send(session, packet);
    }
    packet_release(packet);
    request_accept(request);
    return ERR_NONE;
}

typedef struct Reporting {
    Request *request;
    StoreCall call;
    Complaint complaint;
} Reporting;

static void on_reported(void *context)
{
    Reporting *reporting = context;
    Complaint *complaint = &reporting->complaint;
    if (reporting->call.fault.code) {
        request_refuse(reporting->request, &reporting->call.fault);
    } else {
        log_line("In match %s, %s reports %s: %.*s", complaint->match.text,
                 key_fingerprint(&complaint->reporter).text,
                 key_fingerprint(&complaint->reported).text, BYTES_ARG(complaint->reason));
        request_accept(reporting->request);
    }
    buffer_free(&complaint->lines);
    free(reporting);
}

Err on_report(Match *match, Request *request, Fault *fault)
{
    const MatchRecord *record = &match->saved.record;
    Complaint complaint = {match->id, request->session->player.key};
    const PublicKey *key = &complaint.reported;
    TRY(request_fixed(request, "key", complaint.reported.bytes, KEY_BYTES, fault));
    TRY(request_line(request, "reason", &complaint.reason, fault));
    EACH_ITEM (ChatLine, line, match->saved.chat) {
        if (key_equal(&line->author.key, key) && may_read(request->session, line)) {
            buffer_append(&complaint.lines, line->text, strlen(line->text));
            buffer_append(&complaint.lines, "\n", 1);
        }
    }
    if (!complaint.lines.size && seat_of(record, key) == NO_SEAT && !record_bars(record, key))
        return fault_set(fault, ERR_NOT_SEATED, "That key has not played in this match.");
    Reporting *reporting =
        memory_copy(&(Reporting){request, .complaint = complaint}, sizeof(Reporting));
    host_store(
        match->host, &reporting->call,
        (StoreCall){STORE_ADD_REPORT, .complaint = &reporting->complaint, on_reported, reporting});
    return ERR_NONE;
}
