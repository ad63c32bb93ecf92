/* What a player may ask of a match without changing it. */
#include "bot/bot.h"
#include "host/match.h"
#include "host/messages.h"

Err query_menu(const Match *match, const Request *request, Buffer *out, Fault *fault)
{
    Id piece = 0;
    const Value *given = request_get(request, "piece");
    if (!wire_is_absent(given) && !wire_int32(given, 0, MAX_ID, &piece))
        return fault_set(fault, ERR_MALFORMED, "\"piece\" must be a piece's id.");
    bot_menu(match->sim, request->session->seat, piece, REPLY_PAIRS, out);
    return ERR_NONE;
}

Err query_preview(const Match *match, const Request *request, Buffer *out, Fault *fault)
{
    Command command;
    TRY(command_read(pack_rules(match->pack), request_get(request, "cmd"), &command, fault));
    sim_preview(match->sim, request->session->seat, &command, REPLY_PAIRS, out);
    return ERR_NONE;
}

Err query_conversation(const Match *match, const Request *request, Buffer *out, Fault *fault)
{
    Bytes tag = {0};
    if (request_has(request, "language"))
        TRY(request_text(request, "language", &tag, fault));
    const Pack *looks = match->host->pack;
    put_map(out, REPLY_PAIRS + 1);
    put_text(out, "conversation");
    pack_write_conversation(match->pack, looks, pack_language(looks, tag), match->sim,
                            request->session->seat, out);
    return ERR_NONE;
}

static Err read_export(const Request *request, Export *export, Fault *fault)
{
    Bytes what;
    TRY(request_text(request, "what", &what, fault));
    TRY(request_text(request, "name", &export->id, fault));
    export->scenario = bytes_are(what, "scenario");
    if (export->scenario)
        return ERR_NONE;
    if (!bytes_are(what, "prefab"))
        return fault_set(fault, ERR_MALFORMED, "\"what\" must be scenario or prefab.");
    const Value *tile = request_get(request, "tile");
    if (wire_length(tile) != 2 ||
        !wire_int32(wire_at(tile, 0), INT32_MIN, INT32_MAX, &export->centre.q) ||
        !wire_int32(wire_at(tile, 1), INT32_MIN, INT32_MAX, &export->centre.r) ||
        !wire_int32(request_get(request, "radius"), INT32_MIN, INT32_MAX, &export->radius))
        return fault_set(fault, ERR_MALFORMED,
                         "A prefab needs \"tile\", as [q, r], and \"radius\", a whole number.");
    return ERR_NONE;
}

Err query_export(const Match *match, const Request *request, Buffer *out, Fault *fault)
{
    Export export = {0};
    TRY(read_export(request, &export, fault));
    Buffer file = {0};
    Err err = pack_export(match->pack, match->sim, request->session->seat, &export, &file, fault);
    put_map(out, REPLY_PAIRS + 1);
    put_text(out, "file");
    put_string(out, buffer_bytes(&file));
    buffer_free(&file);
    return err;
}

static void answer(void *context)
{
    Match *match = context;
    const Request *request = STAILQ_FIRST(&match->staged);
    match->fault.code = request->type->query(match, request, &match->reply->buffer, &match->fault);
    sim_rest(match->sim);
}

static void on_answered(void *context)
{
    Match *match = context;
    Request *request = requests_pop(&match->staged);
    if (match->fault.code) {
        packet_release(match->reply);
        request_refuse(request, &match->fault);
    } else {
        request_put_reply(request, &match->reply->buffer);
        request_finish(request, match->reply);
    }
    match_resume(match);
}

Err on_query(Match *match, Request *request, Fault *fault)
{
    if (!match->sim)
        return fault_plain(fault, ERR_NOT_STARTED);
    match_stage(match, request);
    match->reply = packet_new();
    host_work(match->host, (Job){answer, on_answered, match});
    return ERR_NONE;
}
