/* Making, listing, fetching and deleting saves. */
#include <stdlib.h>
#include <string.h>

#include "host/match.h"
#include "host/messages.h"
#include "host/save_file.h"
#include "protocol/reason.h"

typedef struct Filing {
    Request *request;
    StoreCall call;
    Save save;
    SaveList list;
} Filing;

static void put_saves(const SaveList *list, Buffer *out)
{
    put_text(out, "saves");
    put_array(out, (size_t)list->saves.count);
    EACH_ITEM (Save, save, list->saves) {
        put_map(out, 6);
        put_text_at(out, "save", save->id.text);
        put_text_at(out, "name", save->name.text);
        put_text(out, "scenario");
        put_string(out, buffer_bytes(&save->scenario));
        put_int_at(out, "seats", save->seats);
        put_int_at(out, "turn", save->turn);
        put_int_at(out, "saved", save->saved_ms);
    }
}

static void answer(const Filing *filing)
{
    Batch pairs = {0};
    if (filing->call.verb == STORE_ADD_SAVE)
        put_text_at(batch_next(&pairs), "save", filing->save.id.text);
    else if (filing->call.verb == STORE_LOAD_SAVE)
        put_bin_at(batch_next(&pairs), "file", buffer_bytes(&filing->save.file));
    else if (filing->call.verb == STORE_LIST_SAVES)
        put_saves(&filing->list, batch_next(&pairs));
    request_finish_with(filing->request, &pairs);
}

static void on_done(void *context)
{
    Filing *filing = context;
    if (filing->call.fault.code)
        request_refuse(filing->request, &filing->call.fault);
    else
        answer(filing);
    for (int32_t i = 0; i < filing->list.saves.count; i++)
        save_free(&filing->list.saves.items[i]);
    free(filing->list.saves.items);
    save_free(&filing->save);
    free(filing);
}

/* Takes the save over. */
static void send_filing(Request *request, StoreVerb verb, const Save *save)
{
    Filing *filing = memory_copy(&(Filing){request, .save = *save}, sizeof(Filing));
    host_store(request->session->host, &filing->call,
               (StoreCall){verb, .save = &filing->save, on_done, filing});
}

/* A save holds the seed and every command, which a contest and a ranked run must keep back. */
static Err check_savable(const Match *match, Fault *fault)
{
    const MatchRecord *record = &match->saved.record;
    if (record->terms.kind != KIND_CASUAL || setup_team_count(&match->setup) > 1)
        return fault_because(fault, REASON_NOT_SAVABLE);
    if (!record_is_running(record))
        return fault_plain(fault, record->ended_ms ? ERR_GAME_OVER : ERR_NOT_STARTED);
    return ERR_NONE;
}

Err on_save(Match *match, Request *request, Fault *fault)
{
    const MatchRecord *record = &match->saved.record;
    Save save = {.key = request->session->player.key,
                 .match = match->id,
                 .seats = record->terms.seat_count,
                 .turn = record->tempo.turn,
                 .quota_bytes = match->host->config.quota_bytes};
    Bytes name;
    TRY(check_savable(match, fault));
    TRY(request_text(request, "name", &name, fault));
    TRY(name_read(name, &save.name, fault));
    host_draw_hex(match->host, save.id.text, sizeof save.id.text);
    buffer_append(&save.scenario, record->terms.scenario.data, record->terms.scenario.size);
    save_file_write(&record->terms, &match->saved.journal, &save.file);
    send_filing(request, STORE_ADD_SAVE, &save);
    return ERR_NONE;
}

Err on_saves(Request *request, Fault *fault UNUSED)
{
    Filing *filing =
        memory_copy(&(Filing){request, .list.key = request->session->player.key}, sizeof(Filing));
    host_store(request->session->host, &filing->call,
               (StoreCall){STORE_LIST_SAVES, .saves = &filing->list, on_done, filing});
    return ERR_NONE;
}

Err request_save(const Request *request, Save *save, Fault *fault)
{
    Bytes id;
    TRY(request_text(request, "save", &id, fault));
    if (id.size != MATCH_ID_DIGITS)
        return fault_plain(fault, ERR_NO_SUCH_SAVE);
    *save = (Save){.key = request->session->player.key};
    memcpy(save->id.text, id.data, id.size);
    return ERR_NONE;
}

Err on_forget(Request *request, Fault *fault)
{
    Save save;
    TRY(request_save(request, &save, fault));
    send_filing(request, STORE_DROP_SAVE, &save);
    return ERR_NONE;
}

Err on_download(Request *request, Fault *fault)
{
    if (!request_has(request, "save"))
        return to_joined_match(request, fault);
    Save save;
    TRY(request_save(request, &save, fault));
    send_filing(request, STORE_LOAD_SAVE, &save);
    return ERR_NONE;
}

Err query_download(const Match *match, const Request *request UNUSED, Buffer *out, Fault *fault)
{
    TRY(check_savable(match, fault));
    Buffer file = {0};
    save_file_write(&match->saved.record.terms, &match->saved.journal, &file);
    put_map(out, REPLY_PAIRS + 1);
    put_bin_at(out, "file", buffer_bytes(&file));
    buffer_free(&file);
    return ERR_NONE;
}
