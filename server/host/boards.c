/* What anyone may ask about a board: a page of it, its records, and a key's splits on it. */
#include <stdlib.h>

#include "host/board_form.h"
#include "host/shelf.h"
#include "protocol/text.h"
#include "sim/kernel/rules.h"

enum { DEFAULT_BOARD_PAGE = 50 };

typedef struct Lookup {
    Host *host;
    Asker asker;
    const BoardQuery *query;
    /* Reads the rest of the query, and asks the store. */
    Err (*ask)(struct Lookup *lookup, Fault *fault);
    const Pack *pack;
    Terms terms;
    PublicKey key;
    StoreCall call;
    BoardPage page;
    Training training;
} Lookup;

static void finish(Lookup *lookup, const Fault *fault, Buffer *body)
{
    asker_answer(lookup->asker, fault, body);
    terms_free(&lookup->terms);
    free(lookup->page.rows.items);
    buffer_free(&lookup->page.daily_seed);
    buffer_free(&lookup->training.splits);
    free(lookup->training.segments.items);
    free(lookup);
}

static void on_pack(void *context, const Pack *pack, const Fault *fault)
{
    Lookup *lookup = context;
    Fault refusal;
    lookup->pack = pack;
    if (!pack)
        finish(lookup, fault, &(Buffer){0});
    else if (board_read_query(lookup->host, lookup->query, pack, &lookup->terms,
                              &lookup->page.board, &refusal) ||
             lookup->ask(lookup, &refusal))
        finish(lookup, &refusal, &(Buffer){0});
}

static void look_up(Lookup wanted)
{
    Lookup *lookup = memory_copy(&wanted, sizeof wanted);
    Hash hash = *pack_hash(lookup->host->pack);
    Fault fault;
    if (lookup->query->pack.size && !hash_parse(lookup->query->pack, &hash)) {
        fault_format(&fault, ERR_MALFORMED, "\"pack\" is a hash of 64 hex digits.");
        on_pack(lookup, NULL, &fault);
    } else {
        shelf_fetch(lookup->host, &hash, on_pack, lookup);
    }
}

/* Starts a map with the board and its rows, to which the caller adds `more` pairs. */
static Buffer begin_rows(const Lookup *lookup, const char *name, size_t more)
{
    const BoardPage *page = &lookup->page;
    Buffer body = {0};
    put_map(&body, BOARD_PAIRS + 1 + more);
    board_write(lookup->host, &page->board, buffer_bytes(&page->daily_seed), &body);
    put_text(&body, name);
    put_array(&body, (size_t)page->rows.count);
    EACH_ITEM (BoardRow, row, page->rows) {
        put_map(&body, ENTRY_PAIRS);
        board_write_entry(lookup->host, &page->board, row, &body);
    }
    return body;
}

static void put_cursor_at(Buffer *out, const char *key, const BoardPlace *place)
{
    put_text(out, key);
    if (place)
        cursor_write(place, out);
    else
        put_nil(out);
}

static void on_page(void *context)
{
    Lookup *lookup = context;
    const BoardPage *page = &lookup->page;
    Buffer body = begin_rows(lookup, "entries", 3);
    put_int_at(&body, "total", page->total);
    put_cursor_at(&body, "previous", page->has_previous ? &page->previous : NULL);
    put_cursor_at(&body, "next",
                  page->has_more ? &page->rows.items[page->rows.count - 1].place : NULL);
    finish(lookup, &lookup->call.fault, &body);
}

static Err read_key(Bytes text, const char *name, PublicKey *key, Fault *fault)
{
    if (key_parse(text, key))
        return ERR_NONE;
    return fault_set(fault, ERR_MALFORMED, "\"%s\" is a player's key, as 64 hex digits.", name);
}

static Err ask_page(Lookup *lookup, Fault *fault)
{
    const BoardQuery *query = lookup->query;
    BoardPage *page = &lookup->page;
    page->limit = DEFAULT_BOARD_PAGE;
    if (query->limit.size && !text_to_int(query->limit, 1, MAX_BOARD_PAGE, &page->limit))
        return fault_set(fault, ERR_MALFORMED, "\"limit\" is a number from 1 to %d.",
                         MAX_BOARD_PAGE);
    page->reviewed_only = bytes_are(query->reviewed, "true");
    if (query->reviewed.size && !page->reviewed_only && !bytes_are(query->reviewed, "false"))
        return fault_set(fault, ERR_MALFORMED, "\"reviewed\" is true or false.");
    page->after = BOARD_TOP;
    if (query->after.size) {
        TRY(cursor_read(query->after, &page->after, fault));
    } else if (query->around.size) {
        TRY(read_key(query->around, "around", &lookup->key, fault));
        page->around = &lookup->key;
    }
    host_store(lookup->host, &lookup->call,
               (StoreCall){STORE_READ_BOARD, .page = page, on_page, lookup});
    return ERR_NONE;
}

void host_ask_board(Host *host, const BoardQuery *query, Asker asker)
{
    look_up((Lookup){host, asker, query, ask_page});
}

static void on_history(void *context)
{
    Lookup *lookup = context;
    Buffer body = begin_rows(lookup, "records", 0);
    finish(lookup, &lookup->call.fault, &body);
}

static Err ask_history(Lookup *lookup, Fault *fault UNUSED)
{
    host_store(lookup->host, &lookup->call,
               (StoreCall){STORE_READ_HISTORY, .page = &lookup->page, on_history, lookup});
    return ERR_NONE;
}

void host_ask_history(Host *host, const BoardQuery *query, Asker asker)
{
    look_up((Lookup){host, asker, query, ask_history});
}

static void put_names(const Lookup *lookup, Buffer *out)
{
    const Rules *rules = pack_rules(lookup->pack);
    const Pack *looks = lookup->host->pack;
    Language language = pack_language(looks, lookup->query->language);
    const ScenarioDef *scenario =
        DEF(rules, scenarios, rules_find(rules, SECTION_SCENARIOS, lookup->query->scenario));
    put_text_at(out, "name", pack_name_of(looks, language, SECTION_SCENARIOS, scenario->id));
    put_text(out, "objectives");
    put_array(out, (size_t)scenario->objectives.count);
    EACH_ITEM (Ref, objective, scenario->objectives) {
        const char *id = rules_id(rules, SECTION_OBJECTIVES, *objective);
        put_map(out, 2);
        put_text_at(out, "id", id);
        put_text_at(out, "name", pack_name_of(looks, language, SECTION_OBJECTIVES, id));
    }
}

static void put_training(const Training *training, Buffer *out)
{
    put_int_at(out, "attempts", training->attempts.started);
    put_text_or_nil_at(out, "run", training->has_run ? hash_hex(&training->run).text : "");
    put_text(out, "splits");
    if (training->splits.size)
        put_raw(out, buffer_bytes(&training->splits));
    else
        put_array(out, 0);
    put_text(out, "segments");
    put_array(out, (size_t)training->segments.count);
    EACH_ITEM (Segment, segment, training->segments) {
        put_map(out, 4);
        put_text_or_nil_at(out, "previous", segment->previous.text);
        put_text_at(out, "objective", segment->objective.text);
        put_int_at(out, "turns", segment->turns);
        put_int_at(out, "time_ms", segment->time_ms);
    }
}

static void on_training(void *context)
{
    Lookup *lookup = context;
    Buffer body = {0};
    put_map(&body, BOARD_PAIRS + 6);
    board_write(lookup->host, &lookup->training.board, (Bytes){0}, &body);
    put_names(lookup, &body);
    put_training(&lookup->training, &body);
    finish(lookup, &lookup->call.fault, &body);
}

static Err ask_training(Lookup *lookup, Fault *fault)
{
    Training *training = &lookup->training;
    training->board = lookup->page.board;
    if (host_seals(lookup->host, training->board.closes_ms))
        return fault_plain(fault, ERR_SEALED);
    TRY(read_key(lookup->query->key, "key", &training->key, fault));
    host_store(lookup->host, &lookup->call,
               (StoreCall){STORE_READ_TRAINING, .training = training, on_training, lookup});
    return ERR_NONE;
}

void host_ask_splits(Host *host, const BoardQuery *query, Asker asker)
{
    look_up((Lookup){host, asker, query, ask_training});
}
