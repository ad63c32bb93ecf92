/* The questions that anyone may ask of the store: a board, a run, and whether it can write. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/shelf.h"
#include "host/terms.h"
#include "protocol/text.h"

enum { DEFAULT_BOARD_PAGE = 50 };

typedef struct Lookup {
    Host *host;
    Asker asker;
    StoreCall call;
    StoredRun run;
    const BoardQuery *query;
    Terms terms;
    BoardPage page;
} Lookup;

static Lookup *lookup_new(Host *host, Asker asker)
{
    return memory_copy(&(Lookup){host, asker}, sizeof(Lookup));
}

static void lookup_finish(Lookup *lookup, const Fault *fault, Buffer *body)
{
    asker_answer(lookup->asker, fault, body);
    terms_free(&lookup->terms);
    free(lookup->page.rows.items);
    free(lookup);
}

static void on_probed(void *context)
{
    Lookup *lookup = context;
    Buffer body = {0};
    put_map(&body, 1);
    put_bool_at(&body, "ready", true);
    lookup_finish(lookup, &lookup->call.fault, &body);
}

void host_ask_ready(Host *host, Asker asker)
{
    Lookup *lookup = lookup_new(host, asker);
    host_store(host, &lookup->call, (StoreCall){STORE_PROBE, .done = on_probed, lookup});
}

static void on_run(void *context)
{
    Lookup *lookup = context;
    lookup_finish(lookup, &lookup->call.fault, &lookup->run.file);
}

void host_ask_run(Host *host, Bytes id, Asker asker)
{
    Lookup *lookup = lookup_new(host, asker);
    if (hash_parse(id, &lookup->run.id)) {
        host_store(host, &lookup->call,
                   (StoreCall){STORE_LOAD_RUN, .run = &lookup->run, on_run, lookup});
    } else {
        fault_format(&lookup->call.fault, ERR_NOT_FOUND, "A run's id is 64 hex digits.");
        on_run(lookup);
    }
}

/* Splits off what comes before the first `mark`, or all of it. */
static Bytes take_until(Bytes *text, char mark)
{
    const uint8_t *found = text->size ? memchr(text->data, mark, text->size) : NULL;
    Bytes head = {text->data, found ? (size_t)(found - text->data) : text->size};
    *text = found ? (Bytes){found + 1, text->size - head.size - 1} : (Bytes){0};
    return head;
}

static void put_cursor(const BoardPlace *place, Buffer *out)
{
    char text[64];
    (void)snprintf(text, sizeof text, "%d.%d.%d.%d", place->turns, place->score, place->arrival,
                   place->seat);
    put_text(out, text);
}

static Err read_cursor(Bytes text, BoardPlace *place, Fault *fault)
{
    int32_t *const parts[] = {&place->turns, &place->score, &place->arrival, &place->seat};
    bool whole = true;
    for (int32_t i = 0; i < COUNT_OF(parts) && whole; i++)
        whole = text_to_int(take_until(&text, '.'), -INT32_MAX, INT32_MAX, parts[i]);
    if (!whole || text.size)
        return fault_set(fault, ERR_MALFORMED, "\"after\" takes the \"next\" of an earlier page.");
    return ERR_NONE;
}

static Err read_setup(const BoardQuery *query, const Pack *pack, Setup *setup, Fault *fault)
{
    TRY(setup_init(setup, pack_rules(pack), query->scenario, fault));
    if (query->seed.size)
        TRY(setup_seed(setup, query->seed, fault));
    for (int32_t i = 0; i < query->option_count; i++) {
        Bytes choice = query->options[i], name = take_until(&choice, '=');
        TRY(setup_option(setup, name, choice, fault));
    }
    int32_t seats = setup->seat_count;
    if (query->seats.size && !text_to_int(query->seats, 1, MAX_SEATS, &seats))
        return fault_set(fault, ERR_BAD_SEATS, "\"seats\" is a number from 1 to %d.", MAX_SEATS);
    return setup_seats(setup, seats, NULL, fault);
}

static Err read_query(Lookup *lookup, const Pack *pack, Fault *fault)
{
    const BoardQuery *query = lookup->query;
    BoardPage *page = &lookup->page;
    Setup setup;
    RunKind kind;
    TRY(read_setup(query, pack, &setup, fault));
    TRY(terms_read_kind(query->kind, &kind, fault));
    if (kind == KIND_CASUAL)
        return fault_set(fault, ERR_BAD_KIND, "Casual runs have no board.");
    page->limit = DEFAULT_BOARD_PAGE;
    if (query->limit.size && !text_to_int(query->limit, 1, MAX_BOARD_PAGE, &page->limit))
        return fault_set(fault, ERR_MALFORMED, "\"limit\" is a number from 1 to %d.",
                         MAX_BOARD_PAGE);
    page->after.turns = -1;
    if (query->after.size)
        TRY(read_cursor(query->after, &page->after, fault));
    lookup->terms = terms_of(pack, kind, &setup);
    page->board = terms_board(&lookup->terms);
    return ERR_NONE;
}

static void put_row(const BoardRow *row, Buffer *out)
{
    const Player *player = &row->player;
    HashHex fingerprint = key_fingerprint(&player->key);
    put_map(out, 7);
    put_int_at(out, "rank", row->rank);
    put_text_at(out, "name", player->name.text[0] ? player->name.text : fingerprint.text);
    put_bin_at(out, "key", key_bytes(&player->key));
    put_int_at(out, "turns", row->place.turns);
    put_int_at(out, "score", row->place.score);
    put_text_at(out, "run", hash_hex(&row->run).text);
    put_int_at(out, "received", row->received_ms);
}

static void on_page(void *context)
{
    Lookup *lookup = context;
    const BoardPage *page = &lookup->page;
    Buffer body = {0};
    put_map(&body, TERMS_PAIRS + 2);
    terms_write(&lookup->terms, &body);
    put_text(&body, "entries");
    put_array(&body, (size_t)page->rows.count);
    EACH_ITEM (BoardRow, row, page->rows)
        put_row(row, &body);
    put_text(&body, "next");
    if (page->has_more)
        put_cursor(&page->rows.items[page->rows.count - 1].place, &body);
    else
        put_nil(&body);
    lookup_finish(lookup, &lookup->call.fault, &body);
}

static void on_pack(void *context, const Pack *pack, const Fault *fault)
{
    Lookup *lookup = context;
    Fault refusal;
    if (!pack || read_query(lookup, pack, &refusal))
        lookup_finish(lookup, pack ? &refusal : fault, &(Buffer){0});
    else
        host_store(lookup->host, &lookup->call,
                   (StoreCall){STORE_READ_BOARD, .page = &lookup->page, on_page, lookup});
}

void host_ask_board(Host *host, const BoardQuery *query, Asker asker)
{
    Lookup *lookup = lookup_new(host, asker);
    lookup->query = query;
    Hash hash = *pack_hash(host->pack);
    Fault fault;
    if (query->pack.size && !hash_parse(query->pack, &hash)) {
        fault_format(&fault, ERR_MALFORMED, "\"pack\" is a hash of 64 hex digits.");
        on_pack(lookup, NULL, &fault);
    } else {
        shelf_fetch(host, &hash, on_pack, lookup);
    }
}
