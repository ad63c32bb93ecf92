/* What anyone may ask of the store besides a board: a run, a player, the packs, and whether it can
 * write. */
#include <stdlib.h>

#include "host/board_form.h"
#include "host/dossier.h"
#include "host/terms.h"
#include "protocol/text.h"

typedef struct Lookup {
    Host *host;
    Asker asker;
    /* Writes the answer, unless the store has refused. It may set the call's fault. */
    void (*write)(struct Lookup *lookup, Buffer *out);
    StoreCall call;
    Heritage heritage;
    StoredRun run;
    RunNotes notes;
    Career career;
} Lookup;

static void on_done(void *context)
{
    Lookup *lookup = context;
    Buffer body = {0};
    if (!lookup->call.fault.code)
        lookup->write(lookup, &body);
    asker_answer(lookup->asker, &lookup->call.fault, &body);
    free(lookup->heritage.packs.items);
    free(lookup->heritage.keys.items);
    stored_run_free(&lookup->run);
    run_notes_free(&lookup->notes);
    career_free(&lookup->career);
    free(lookup);
}

static Lookup *lookup_new(Host *host, Asker asker, void (*write)(Lookup *lookup, Buffer *out))
{
    Lookup *lookup = memory_new(1, sizeof *lookup);
    lookup->host = host;
    lookup->asker = asker;
    lookup->write = write;
    return lookup;
}

/* Asks the store, unless reading the question has set the call's fault. */
static void look_up(Lookup *lookup, StoreCall call)
{
    call.done = on_done;
    call.context = lookup;
    if (lookup->call.fault.code)
        on_done(lookup);
    else
        host_store(lookup->host, &lookup->call, call);
}

static void write_ready(Lookup *lookup UNUSED, Buffer *out)
{
    put_map(out, 1);
    put_bool_at(out, "ready", true);
}

void host_ask_ready(Host *host, Asker asker)
{
    look_up(lookup_new(host, asker, write_ready), (StoreCall){STORE_PROBE});
}

static void write_server(Lookup *lookup, Buffer *out)
{
    put_map(out, 5);
    put_text_at(out, "registration", registration_name(lookup->host->config.registration));
    put_bin_at(out, "key", key_bytes(&lookup->host->config.identity.key));
    put_text(out, "old_keys");
    put_array(out, (size_t)lookup->heritage.keys.count);
    EACH_ITEM (RetiredKey, retired, lookup->heritage.keys) {
        put_map(out, 2);
        put_bin_at(out, "key", key_bytes(&retired->key));
        put_int_at(out, "retired", retired->retired_ms);
    }
    put_bin_at(out, "pack", hash_bytes(pack_hash(lookup->host->pack)));
    put_text(out, "packs");
    put_array(out, (size_t)lookup->heritage.packs.count);
    EACH_ITEM (PackRecord, pack, lookup->heritage.packs) {
        put_map(out, 2);
        put_bin_at(out, "pack", hash_bytes(&pack->hash));
        put_int_at(out, "installed", pack->installed_ms);
    }
}

void host_ask_server(Host *host, Asker asker)
{
    Lookup *lookup = lookup_new(host, asker, write_server);
    look_up(lookup, (StoreCall){STORE_READ_HERITAGE, .heritage = &lookup->heritage});
}

static void write_run(Lookup *lookup, Buffer *out)
{
    if (stored_run_check(lookup->host, &lookup->call) == ERR_NONE)
        put_raw(out, buffer_bytes(&lookup->run.file));
}

void host_ask_run(Host *host, Bytes id, Asker asker)
{
    Lookup *lookup = lookup_new(host, asker, write_run);
    run_id_read(id, &lookup->run.id, &lookup->call.fault);
    look_up(lookup, (StoreCall){STORE_LOAD_RUN, .run = &lookup->run});
}

static void put_signer(const RunSigner *signer, bool is_sealed, Buffer *out)
{
    put_map(out, 5);
    player_write(&signer->player, out);
    put_int_at(out, "seat", signer->credit.seat);
    put_text(out, "result");
    result_write(&signer->credit.result, out);
    put_text(out, "splits");
    if (is_sealed)
        put_array(out, 0);
    else
        put_raw(out, buffer_bytes(&signer->credit.splits));
}

static void write_notes(Lookup *lookup, Buffer *out)
{
    const RunNotes *notes = &lookup->notes;
    bool is_sealed = host_seals(lookup->host, notes->closes_ms);
    /* Whatever its kind, a run on a daily's seed has that day. */
    Board board = {notes->terms, notes->closes_ms};
    if (notes->closes_ms)
        board.terms.seed = (Buffer){0};
    put_map(out, BOARD_PAIRS + 10);
    board_write(lookup->host, &board,
                notes->closes_ms ? buffer_bytes(&notes->terms.seed) : (Bytes){0}, out);
    put_text_at(out, "run", hash_hex(&notes->id).text);
    put_bin_at(out, "notary", key_bytes(&notes->notary));
    put_bool_at(out, "ranked", notes->ranked);
    put_int_or_nil_at(out, "time_ms", notes->time_ms);
    put_int_at(out, "received", notes->received_ms);
    put_text_at(out, "review", review_name(notes->review));
    put_text_or_nil_at(out, "reason", notes->reason.text);
    put_text_or_nil_at(out, "video", is_sealed ? "" : notes->video);
    put_int_at(out, "disputes", notes->open_disputes);
    put_text(out, "signers");
    put_array(out, (size_t)notes->signer_count);
    for (int32_t i = 0; i < notes->signer_count; i++)
        put_signer(&notes->signers[i], is_sealed, out);
}

void host_ask_about_run(Host *host, Bytes id, Asker asker)
{
    Lookup *lookup = lookup_new(host, asker, write_notes);
    run_id_read(id, &lookup->notes.id, &lookup->call.fault);
    look_up(lookup, (StoreCall){STORE_DESCRIBE_RUN, .notes = &lookup->notes});
}

static void put_attempts(const Attempts *attempts, Buffer *out)
{
    put_map(out, 5);
    put_text_at(out, "scenario", attempts->scenario.text);
    put_int_at(out, "attempts", attempts->started);
    put_int_at(out, "won", attempts->won);
    put_int_at(out, "lost", attempts->lost);
    put_int_at(out, "abandoned", attempts->started - attempts->won - attempts->lost);
}

static void write_career(Lookup *lookup, Buffer *out)
{
    const Career *career = &lookup->career;
    put_map(out, 6);
    player_write(&career->player, out);
    put_text(out, "bests");
    put_array(out, (size_t)career->bests.count);
    EACH_ITEM (Best, best, career->bests) {
        put_map(out, BOARD_PAIRS + ENTRY_PAIRS);
        board_write(lookup->host, &best->board, (Bytes){0}, out);
        board_write_entry(lookup->host, &best->board, &best->row, out);
    }
    put_int_or_nil_at(out, "next", career->after);
    put_text(out, "blind");
    put_array(out, (size_t)career->blind.count);
    EACH_ITEM (Attempts, attempts, career->blind)
        put_attempts(attempts, out);
    put_text(out, "struck");
    put_array(out, (size_t)career->strikes.count);
    EACH_ITEM (Strike, strike, career->strikes) {
        put_map(out, 3);
        put_text_at(out, "run", hash_hex(&strike->run).text);
        put_text_at(out, "scenario", strike->scenario.text);
        put_text_at(out, "reason", strike->reason.text);
    }
}

void host_ask_player(Host *host, Bytes key, Bytes after, Asker asker)
{
    Lookup *lookup = lookup_new(host, asker, write_career);
    Career *career = &lookup->career;
    if (!key_parse(key, &career->player.key))
        fault_format(&lookup->call.fault, ERR_NOT_FOUND, "A player's key is 64 hex digits.");
    else if (after.size && !text_to_int64(after, 1, INT64_MAX / 2, &career->after))
        fault_format(&lookup->call.fault, ERR_MALFORMED,
                     "\"after\" takes the \"next\" of an earlier page.");
    look_up(lookup, (StoreCall){STORE_READ_CAREER, .career = career});
}
