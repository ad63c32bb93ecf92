/* What a player may ask of a match without changing it. */
#include "host/match.h"
#include "host/messages.h"

Err query_menu(const Match *match, const Request *request, Buffer *out, Fault *fault)
{
    Id piece = 0;
    const Value *given = request_get(request, "piece");
    if (!wire_is_absent(given) && !wire_int32(given, 0, MAX_ID, &piece))
        return fault_set(fault, ERR_MALFORMED, "\"piece\" must be a piece's id.");
    sim_menu(match->sim, request->session->seat, piece, REPLY_PAIRS, out);
    return ERR_NONE;
}

Err query_preview(const Match *match, const Request *request, Buffer *out, Fault *fault)
{
    Command command;
    TRY(command_read(pack_rules(match->pack), request_get(request, "cmd"), &command, fault));
    sim_preview(match->sim, request->session->seat, &command, REPLY_PAIRS, out);
    return ERR_NONE;
}

static void answer(void *context)
{
    Match *match = context;
    const Request *request = STAILQ_FIRST(&match->staged);
    match->fault.code = request->type->query(match, request, &match->reply->buffer, &match->fault);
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

Err on_query(Match *match, Request *request, Fault *fault UNUSED)
{
    match_stage(match, request);
    match->reply = packet_new();
    host_work(match->host, (Job){answer, on_answered, match});
    return ERR_NONE;
}
