/* Reads the replies of Miro's REST API: /v2/boards/ID/items and /v2/boards/ID/connectors. Each is a
 * page, {data: [...], total, cursor}. A file holds them one after another, or in any wrapping. */
#include <jansson.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "cli/miro/board.h"
#include "pack/dialogue/words.h"
#include "pack/loader.h"
#include "protocol/text.h"

enum { LONGEST_ID = 64, LONGEST_QUOTE = 40 };

typedef struct Reader {
    Board *board;
    Fault *fault;
    json_t *items; /* by id, connectors too */
    json_t *lists; /* by the `total` of its pages: their ids, and whether one "goes on" or "ends" */
} Reader;

Err note_fault(const Note *note, Fault *fault, const char *format, ...)
{
    char cause[200];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    size_t size = note->title.size < LONGEST_QUOTE ? note->title.size : LONGEST_QUOTE;
    while (!text_is_utf8(text_before(note->title, size)))
        size--;
    return fault_set(fault, ERR_MALFORMED, "Card %s (\"%.*s%s\"): %s", note->id, (int)size,
                     size ? (const char *)note->title.data : "", size < note->title.size ? "…" : "",
                     cause);
}

static const char *text_at(json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/* It may be in quotes. Anything else counts as 0. */
static double number_of(json_t *given)
{
    if (!json_is_string(given))
        return json_number_value(given);
    json_t *parsed = json_loads(json_string_value(given), JSON_DECODE_ANY, NULL);
    double number = json_number_value(parsed);
    json_decref(parsed);
    return number;
}

static double number_at(json_t *object, const char *part, const char *key)
{
    return number_of(json_object_get(json_object_get(object, part), key));
}

typedef struct ItemId {
    char text[LONGEST_ID + 1];
} ItemId;

/* Empty if it has none. */
static ItemId id_of(json_t *object)
{
    ItemId id = {""};
    json_t *given = json_object_get(object, "id");
    if (json_is_integer(given))
        (void)snprintf(id.text, sizeof id.text, "%" JSON_INTEGER_FORMAT, json_integer_value(given));
    else if (text_is_plain(bytes_of(text_at(object, "id"))) &&
             json_string_length(given) <= LONGEST_ID)
        (void)snprintf(id.text, sizeof id.text, "%s", text_at(object, "id"));
    return id;
}

static bool is_connector(json_t *item)
{
    return json_object_get(item, "startItem") || json_object_get(item, "endItem");
}

static bool is_card(json_t *item)
{
    return !strcmp(text_at(item, "type"), "card") || !strcmp(text_at(item, "type"), "app_card");
}

/* Pages may overlap, but must not disagree. */
static Err add_item(Reader *reader, json_t *item)
{
    ItemId id = id_of(item);
    json_t *known = json_object_get(reader->items, id.text);
    if (!id.text[0])
        return fault_set(reader->fault, ERR_MALFORMED, "An item has no usable \"id\".");
    const char *type = text_at(item, "type");
    if (type[strspn(type, "abcdefghijklmnopqrstuvwxyz0123456789_-")])
        return fault_set(reader->fault, ERR_MALFORMED,
                         "Item %s has a \"type\" that is none of Miro's, such as \"card\".",
                         id.text);
    if (known && !json_equal(known, item))
        return fault_set(reader->fault, ERR_MALFORMED,
                         "%s %s is in the file twice, and differs. Fetch the board again.",
                         is_card(item) && is_card(known) ? "Card" : "Item", id.text);
    json_object_set(reader->items, id.text, item);
    if (json_object_size(reader->items) > MAX_BOARD_ITEMS)
        return fault_set(reader->fault, ERR_TOO_LARGE, "A board has at most %d items.",
                         MAX_BOARD_ITEMS);
    return ERR_NONE;
}

/* The pages of one list have the same `total`, and all but the last have a `cursor`. */
static void add_page(Reader *reader, json_t *page)
{
    char total[32];
    (void)snprintf(total, sizeof total, "%.0f",
                   fmin(fmax(number_of(json_object_get(page, "total")), 0), MAX_AMOUNT));
    json_t *list = object_in(reader->lists, total), *ids = object_in(list, "ids");
    json_t *data = json_object_get(page, "data");
    for (size_t i = 0; i < json_array_size(data); i++)
        json_object_set_new(ids, id_of(json_array_get(data, i)).text, json_null());
    bool goes_on = *text_at(page, "cursor") || *text_at(json_object_get(page, "links"), "next");
    json_object_set_new(list, goes_on ? "goes on" : "ends", json_true());
}

static Err check_pages(const Reader *reader)
{
    const char *total;
    json_t *list;
    json_object_foreach (reader->lists, total, list) {
        size_t count = json_object_size(json_object_get(list, "ids"));
        size_t wanted = strtoul(total, NULL, 10);
        if (json_object_get(list, "goes on") &&
            (wanted ? count < wanted : !json_object_get(list, "ends")))
            return fault_set(reader->fault, ERR_MALFORMED,
                             "A page is missing. Follow each reply's \"cursor\" until there is "
                             "none, and put all the replies in the file.");
    }
    return ERR_NONE;
}

static Err collect(Reader *reader, json_t *json)
{
    const char *type = text_at(json, "type");
    bool is_page = json_is_array(json_object_get(json, "data"));
    if (strcmp(type, "error") == 0)
        return fault_set(reader->fault, ERR_MALFORMED, "This is an error of Miro's: %.200s",
                         text_at(json, "message"));
    if (is_card(json) || is_connector(json) ||
        (*type && strcmp(type, "board") != 0 && !is_page && *id_of(json).text &&
         strcmp(type, "user") != 0 && strcmp(type, "team") != 0))
        return add_item(reader, json);
    if (is_page)
        add_page(reader, json);
    for (size_t i = 0; i < json_array_size(json); i++)
        TRY(collect(reader, json_array_get(json, i)));
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        TRY(collect(reader, json_object_iter_value(at)));
    return ERR_NONE;
}

static Err collect_all(Reader *reader, Bytes text)
{
    if (text.size && memchr(text.data, 0, text.size))
        return fault_set(reader->fault, ERR_MALFORMED,
                         "This looks like UTF-16, or like no text. Save the file as UTF-8.");
    for (size_t at = 0;;) {
        while (at < text.size && strchr(" \t\r\n\xef\xbb\xbf", text.data[at]))
            at++;
        if (at == text.size)
            return ERR_NONE;
        json_error_t error;
        json_t *json = json_loadb((const char *)text.data + at, text.size - at,
                                  JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &error);
        if (!json) {
            while (at--)
                error.line += text.data[at] == '\n';
            return fault_set(reader->fault, ERR_MALFORMED,
                             "line %d: This is not JSON in UTF-8: %s.", error.line, error.text);
        }
        Err err = collect(reader, json);
        json_decref(json);
        TRY(err);
        at += (size_t)error.position;
    }
}

/* A card in a frame has its place from the frame's top left corner. */
static double place_of(const Reader *reader, json_t *card, const char *axis, const char *side)
{
    json_t *frame = json_object_get(reader->items, id_of(json_object_get(card, "parent")).text);
    double place = number_at(card, "position", axis);
    if (strcmp(text_at(json_object_get(card, "position"), "relativeTo"), "canvas_center") != 0)
        place += number_at(frame, "position", axis) - number_at(frame, "geometry", side) / 2;
    return fmin(fmax(place, -1e12), 1e12);
}

/* "Dialog" or "Option", alone or before a colon. */
static bool take_heading(Bytes *line, const char *word)
{
    Bytes rest = *line;
    if (!take_mark(&rest, word) || (rest.size && !take_mark(&rest, ":")))
        return false;
    *line = rest;
    return true;
}

/* A description is a remark, unless the title is nothing but a heading. */
static void read_wording(Board *board, json_t *data, Note *note)
{
    const char *title = text_at(data, "title"), *description = text_at(data, "description");
    Paragraphs *lines = &note->lines;
    note->too_long = strlen(title) > MAX_CARD_BYTES;
    if (!note->too_long)
        html_paragraphs(title, &board->arena, lines);
    if (!lines->count)
        return;
    Bytes *first = lines->items;
    note->title = *first;
    note->heading = take_heading(first, "dialog")   ? HEADING_DIALOG
                    : take_heading(first, "option") ? HEADING_OPTION
                                                    : HEADING_NONE;
    if (note->heading == HEADING_DIALOG && format_is_id((const char *)first->data)) {
        note->name = *first;
        first->size = 0;
    }
    if (!first->size)
        memmove(first, first + 1, sizeof *first * (size_t)--lines->count);
    if (lines->count)
        return;
    note->too_long = strlen(description) > MAX_CARD_BYTES;
    if (!note->too_long)
        html_paragraphs(description, &board->arena, lines);
}

static int compare_to_note(const void *id, const void *note)
{
    return strcmp(id, ((const Note *)note)->id);
}

static Note *find_note(const Board *board, const char *id)
{
    return board->notes.count ? bsearch(id, board->notes.items, (size_t)board->notes.count,
                                        sizeof(Note), compare_to_note)
                              : NULL;
}

static Bytes caption_of(Board *board, json_t *connector)
{
    const char *html =
        text_at(json_array_get(json_object_get(connector, "captions"), 0), "content");
    Paragraphs lines = {0};
    if (*html && strlen(html) <= MAX_CARD_BYTES)
        html_paragraphs(html, &board->arena, &lines);
    Buffer joined = {0};
    EACH_ITEM (Bytes, line, lines)
        buffer_print(&joined, "%s%.*s", joined.size ? " " : "", BYTES_ARG(*line));
    Bytes caption = bytes_of(joined.size ? arena_text(&board->arena, buffer_bytes(&joined)) : "");
    buffer_free(&joined);
    free(lines.items);
    return caption;
}

/* It runs from its start to its end, unless only its start has an arrowhead. */
static void add_connector(const Reader *reader, json_t *connector)
{
    json_t *style = json_object_get(connector, "style");
    const char *start_cap = text_at(style, "startStrokeCap");
    bool reversed = *start_cap && strcmp(start_cap, "none") != 0 &&
                    strcmp(text_at(style, "endStrokeCap"), "none") == 0;
    ItemId from = id_of(json_object_get(connector, reversed ? "endItem" : "startItem"));
    ItemId to = id_of(json_object_get(connector, reversed ? "startItem" : "endItem"));
    Board *board = reader->board;
    Note *source = find_note(board, from.text);
    Arrow arrow = {find_note(board, to.text)};
    if (to.text[0] && !json_object_get(reader->items, to.text))
        arrow.missing = arena_text(&board->arena, bytes_of(to.text));
    if (!source || (!arrow.to && !arrow.missing))
        return;
    arrow.caption = caption_of(board, connector);
    if (arrow.to)
        arrow.to->arrows_in++;
    ARRAY_PUSH(source->arrows, arrow);
}

static int compare_arrows(const void *left, const void *right, void *across)
{
    const Arrow *a = left, *b = right;
    if (!a->to || !b->to)
        return a->to || b->to ? (a->to ? 1 : -1) : strcmp(a->missing, b->missing);
    double lead = *(bool *)across ? a->to->x - b->to->x : a->to->y - b->to->y;
    if (lead != 0)
        return lead < 0 ? -1 : 1;
    return a->to != b->to ? strcmp(a->to->id, b->to->id) : bytes_compare(a->caption, b->caption);
}

/* Left to right where the cards are spread wider than tall, and otherwise top to bottom. A
 * connector that was drawn twice counts once. */
static void sort_arrows(Note *note)
{
    double left = INFINITY, right = -INFINITY, top = INFINITY, bottom = -INFINITY;
    EACH_ITEM (Arrow, arrow, note->arrows) {
        if (!arrow->to)
            continue;
        left = fmin(left, arrow->to->x);
        right = fmax(right, arrow->to->x);
        top = fmin(top, arrow->to->y);
        bottom = fmax(bottom, arrow->to->y);
    }
    bool across = right - left > bottom - top;
    Arrow *arrows = note->arrows.items;
    int32_t count = note->arrows.count;
    if (count < 2)
        return;
    qsort_r(arrows, (size_t)count, sizeof *arrows, compare_arrows, &across);
    note->arrows.count = 1;
    for (int32_t i = 1; i < count; i++) {
        if (compare_arrows(&arrows[note->arrows.count - 1], &arrows[i], &across))
            arrows[note->arrows.count++] = arrows[i];
    }
}

static void build(const Reader *reader)
{
    Board *board = reader->board;
    Names ids = names_of(reader->items);
    EACH_ITEM (Text, id, ids) {
        json_t *item = json_object_get(reader->items, *id);
        if (!is_card(item))
            continue;
        Note note = {arena_text(&board->arena, bytes_of(*id)), place_of(reader, item, "x", "width"),
                     place_of(reader, item, "y", "height")};
        read_wording(board, json_object_get(item, "data"), &note);
        ARRAY_PUSH(board->notes, note);
    }
    EACH_ITEM (Text, id, ids)
        add_connector(reader, json_object_get(reader->items, *id));
    for (int32_t i = 0; i < board->notes.count; i++)
        sort_arrows(&board->notes.items[i]);
    free(ids.items);
}

Err board_read(Bytes json, Board *board, Fault *fault)
{
    Reader reader = {board, fault, json_object(), json_object()};
    Err err = collect_all(&reader, json);
    if (!err)
        err = check_pages(&reader);
    if (!err)
        build(&reader);
    json_decref(reader.items);
    json_decref(reader.lists);
    return err;
}

void board_free(Board *board)
{
    EACH_ITEM (Note, note, board->notes) {
        free(note->lines.items);
        free(note->arrows.items);
    }
    free(board->notes.items);
    arena_free(&board->arena);
}
