/* What a replay cannot settle: a run's video, reports of it, and a moderator's ruling. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "host/dossier.h"
#include "host/messages.h"
#include "protocol/reason.h"

typedef struct Filing {
    Request *request;
    StoreCall call;
    Video video;
    Dispute dispute;
    Ruling ruling;
    Disputes disputes;
    Deed deed;
} Filing;

Err request_run(const Request *request, Hash *id, Fault *fault)
{
    Bytes text;
    TRY(request_text(request, "run", &text, fault));
    return run_id_read(text, id, fault);
}

static void put_disputes(const Disputes *disputes, Buffer *out)
{
    put_text(out, "disputes");
    put_array(out, (size_t)disputes->count);
    EACH_ITEM (Dispute, dispute, *disputes) {
        put_map(out, 7);
        put_text_at(out, "run", hash_hex(&dispute->run).text);
        put_text_at(out, "scenario", dispute->scenario.text);
        put_bin_at(out, "key", key_bytes(&dispute->reporter.key));
        put_text_at(out, "name", dispute->reporter.name.text);
        put_int_at(out, "turn", dispute->turn);
        put_text_at(out, "reason", dispute->reason.text);
        put_int_at(out, "at", dispute->at_ms);
    }
}

static void on_done(void *context)
{
    Filing *filing = context;
    Batch pairs = {0};
    if (filing->call.verb == STORE_LIST_DISPUTES)
        put_disputes(&filing->disputes, batch_next(&pairs));
    if (filing->call.deed && !filing->call.fault.code)
        deed_log(&filing->deed);
    request_conclude(filing->request, &filing->call.fault, &pairs);
    free(filing->disputes.items);
    free(filing);
}

static Err send_filing(Filing *filing, StoreCall call)
{
    call.done = on_done;
    call.context = filing;
    host_store(filing->request->session->host, &filing->call, call);
    return ERR_NONE;
}

static bool starts_with(Bytes text, const char *start)
{
    return text.size > strlen(start) &&
           strncasecmp((const char *)text.data, start, strlen(start)) == 0;
}

/* Pages link to it, so no other scheme will do. In ASCII alone, a host cannot pass for another. */
static Err check_link(Bytes url, Fault *fault)
{
    bool fits = url.size <= MAX_VIDEO_BYTES &&
                (starts_with(url, "https://") || starts_with(url, "http://"));
    for (size_t i = 0; fits && i < url.size; i++)
        fits = url.data[i] > ' ' && url.data[i] <= '~';
    if (fits || url.size == 0)
        return ERR_NONE;
    return fault_because_of(fault, REASON_VIDEO_LINK, FILL_NUMBER(MAX_VIDEO_BYTES));
}

Err on_video(Request *request, Fault *fault)
{
    Video video = {.signer = request->session->player.key};
    TRY(request_run(request, &video.run, fault));
    TRY(request_text(request, "url", &video.url, fault));
    TRY(check_link(video.url, fault));
    Filing *filing = memory_copy(&(Filing){request, .video = video}, sizeof(Filing));
    return send_filing(filing, (StoreCall){STORE_LINK_VIDEO, .video = &filing->video});
}

Err request_reason(const Request *request, const char *key, Reason *reason, Fault *fault)
{
    Bytes text;
    TRY(request_line(request, key, &text, fault));
    memcpy(reason->text, text.data, text.size);
    return ERR_NONE;
}

Err on_dispute(Request *request, Fault *fault)
{
    Dispute dispute = {.reporter = request->session->player};
    TRY(request_run(request, &dispute.run, fault));
    TRY(request_int(request, "turn", 1, MAX_TURNS, &dispute.turn, fault));
    TRY(request_reason(request, "reason", &dispute.reason, fault));
    Filing *filing = memory_copy(&(Filing){request, .dispute = dispute}, sizeof(Filing));
    return send_filing(filing, (StoreCall){STORE_ADD_DISPUTE, .dispute = &filing->dispute});
}

Err on_disputes(Request *request, Fault *fault UNUSED)
{
    Filing *filing = memory_copy(&(Filing){request}, sizeof(Filing));
    return send_filing(filing, (StoreCall){STORE_LIST_DISPUTES, .disputes = &filing->disputes});
}

Err on_review(Request *request, Fault *fault)
{
    Ruling ruling = {0};
    Bytes word;
    TRY(request_run(request, &ruling.run, fault));
    TRY(request_text(request, "review", &word, fault));
    if (!review_read(word, &ruling.review))
        return fault_set(fault, ERR_MALFORMED, "\"review\" must be reviewed, struck or none.");
    if (ruling.review == REVIEW_STRUCK)
        TRY(request_reason(request, "reason", &ruling.reason, fault));
    Filing *filing = memory_copy(&(Filing){request, .ruling = ruling}, sizeof(Filing));
    static const char *const acts[REVIEW_COUNT] = {"undo", "review", "strike"};
    filing->deed = deed_of(request, acts[ruling.review], bytes_of(hash_hex(&ruling.run).text));
    filing->deed.detail = ruling.reason;
    return send_filing(
        filing, (StoreCall){STORE_REVIEW_RUN, .ruling = &filing->ruling, .deed = &filing->deed});
}
