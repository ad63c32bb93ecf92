/* The lists of `skep admin`, as tables or as JSON. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <utf8proc.h>

#include "client/cli/admin.h"
#include "protocol/json.h"
#include "protocol/text.h"

enum { MAX_COLUMNS = 7, MAX_TEXT_BYTES = 1400 };

typedef enum Form { FORM_TEXT, FORM_TIME, FORM_END } Form;

typedef struct Column {
    const char *title, *field;
    Form form;
} Column;

/* What people wrote comes last, or below its row, where it can move the fewest columns. */
typedef struct Layout {
    const char *list;
    Column columns[MAX_COLUMNS];
    const char *below[2]; /* fields, each line of which gets one of its own */
} Layout;

static const Layout layouts[] = {
    // clang-format off
    {"players", {{"Key", "key"}, {"Registered", "registered", FORM_TIME}, {"Muted", "muted"},
                 {"Banned", "banned"}, {"Name", "name"}}},
    {"connections", {{"Key", "key"}, {"Address", "address"}, {"Match", "match"}, {"Name", "name"}}},
    {"matches", {{"Match", "match"}, {"Scenario", "scenario"}, {"Kind", "kind"},
                 {"Started", "started"}, {"Turn", "turn"}, {"Played", "played", FORM_TIME},
                 {"Players", "players"}}},
    {"reports", {{"Time", "at", FORM_TIME}, {"Match", "match"}, {"Key", "key"}, {"Name", "name"},
                 {"Reported by", "reporter"}}, {"reason", "lines"}},
    {"bans", {{"Ban", "ban"}, {"Until", "until", FORM_END}, {"Key or range", "subject"},
              {"Name", "name"}}, {"reason"}},
    {"invites", {{"Code", "code"}, {"Uses left", "uses"}, {"Until", "until", FORM_END}}},
    {"audit", {{"Time", "at", FORM_TIME}, {"Act", "act"}, {"Subject", "subject"},
               {"Until", "until", FORM_TIME}, {"Admin", "admin_name"}}, {"detail"}},
    // clang-format on
};

static Line cell_of(const Value *row, const Column *column)
{
    const Value *value = wire_get(row, column->field);
    PublicKey key;
    bool truth;
    int64_t time_ms;
    struct tm date;
    Line cell = {0};
    if (wire_fixed(value, key.bytes, KEY_BYTES))
        return line_format("%s", key_hex(&key).text);
    if (wire_bool(value, &truth))
        return line_format("%s", truth ? "yes" : "no");
    if (column->form == FORM_TEXT)
        cell = line_of(value);
    else if (wire_int(value, 0, INT64_MAX, &time_ms) && gmtime_r(&(time_t){time_ms / 1000}, &date))
        (void)strftime(cell.text, sizeof cell.text, "%F %H:%MZ", &date);
    return *cell.text ? cell : line_format("%s", column->form == FORM_END ? "forever" : "-");
}

static int32_t width_of(const char *text)
{
    int32_t width = 0;
    utf8proc_int32_t point;
    for (utf8proc_ssize_t size;
         *text && (size = utf8proc_iterate((const uint8_t *)text, -1, &point)) > 0; text += size)
        width += utf8proc_charwidth(point);
    return width;
}

/* With NULL for `row`, the titles. */
static void print_cells(const Layout *layout, const int32_t *widths, const Value *row)
{
    for (int32_t i = 0, gap = 0; i < MAX_COLUMNS && layout->columns[i].title; i++) {
        const Column *column = &layout->columns[i];
        Line cell = row ? cell_of(row, column) : line_format("%s", column->title);
        printf("%*s%s", gap, "", cell.text);
        gap = widths[i] - width_of(cell.text) + 2;
    }
    printf("\n");
}

/* These can be longer than a Line. */
static void print_below(const Value *value, const char *mark)
{
    Bytes text = {0};
    wire_text(value, &text);
    for (size_t at = 0, size; at < text.size; at += size + 1) {
        const uint8_t *end = memchr(text.data + at, '\n', text.size - at);
        size = end ? (size_t)(end - text.data) - at : text.size - at;
        char line[MAX_TEXT_BYTES] = {0};
        memcpy(line, text.data + at, size < sizeof line ? size : sizeof line - 1);
        text_make_plain(line);
        printf("    %s%s\n", mark, line);
    }
}

static void print_table(const Layout *layout, const Kept *rows, int32_t count)
{
    int32_t widths[MAX_COLUMNS] = {0};
    for (int32_t i = 0; i < MAX_COLUMNS && layout->columns[i].title; i++) {
        const Column *column = &layout->columns[i];
        widths[i] = width_of(column->title);
        for (int32_t row = 0; row < count; row++)
            widths[i] = int_max(widths[i], width_of(cell_of(kept_value(&rows[row]), column).text));
    }
    print_cells(layout, widths, NULL);
    for (int32_t row = 0; row < count; row++) {
        print_cells(layout, widths, kept_value(&rows[row]));
        for (int32_t i = 0; i < COUNT_OF(layout->below) && layout->below[i]; i++)
            print_below(wire_get(kept_value(&rows[row]), layout->below[i]), i ? "> " : "");
    }
}

typedef struct Listing {
    ARRAY_OF(Kept) rows;
    bool has_more;
} Listing;

static Err fetch(const Errand *errand, Listing *listing, Fault *fault)
{
    for (bool goes_on = true; goes_on;) {
        Batch fields = {.count = errand->fields.count};
        put_raw(&fields.bytes, buffer_bytes(&errand->fields.bytes));
        put_text_at(batch_next(&fields), "of", errand->act->phrase.word);
        put_int_at(batch_next(&fields), "after", listing->rows.count);
        Kept answer = {0};
        TRY(remote_ask(errand->client, "register", &fields, &answer, fault));
        const Value *rows = wire_get(kept_value(&answer), "rows");
        size_t taken = 0;
        for (; taken < wire_length(rows) && listing->rows.count < errand->limit; taken++) {
            Kept row = {0};
            kept_set(&row, wire_at(rows, taken));
            ARRAY_PUSH(listing->rows, row);
        }
        listing->has_more = taken < wire_length(rows) || value_int(kept_value(&answer), "next");
        goes_on = listing->has_more && taken > 0 && listing->rows.count < errand->limit;
        kept_set(&answer, NULL);
    }
    return ERR_NONE;
}

static void print_json(const char *list, const Listing *listing)
{
    Buffer map = {0};
    put_map(&map, 2);
    put_text(&map, list);
    put_array(&map, (size_t)listing->rows.count);
    EACH_ITEM (Kept, row, listing->rows)
        put_raw(&map, buffer_bytes(&row->bytes));
    put_bool_at(&map, "more", listing->has_more);
    json_print(buffer_bytes(&map));
    buffer_free(&map);
}

static void print_listing(const char *list, const Listing *listing)
{
    if (listing->rows.count == 0) {
        printf("There are none.\n");
        return;
    }
    for (int32_t i = 0; i < COUNT_OF(layouts); i++) {
        if (strcmp(layouts[i].list, list) == 0)
            print_table(&layouts[i], listing->rows.items, listing->rows.count);
    }
    if (listing->has_more)
        fprintf(stderr, "There are more. Raise --limit, or give a text to search for.\n");
}

Err admin_list(Errand *errand, Fault *fault)
{
    Listing listing = {0};
    Err err = fetch(errand, &listing, fault);
    if (!err)
        (errand->as_json ? print_json : print_listing)(errand->act->phrase.word, &listing);
    for (int32_t i = 0; i < listing.rows.count; i++)
        kept_set(&listing.rows.items[i], NULL);
    free(listing.rows.items);
    return err;
}

static void print_disputes(const Value *disputes)
{
    if (wire_length(disputes) == 0)
        printf("No report is open.\n");
    for (size_t i = 0; i < wire_length(disputes); i++) {
        const Value *dispute = wire_at(disputes, i);
        printf("%s  %s, turn %d, by %s\n    %s\n", line_at(dispute, "run").text,
               line_at(dispute, "scenario").text, value_int(dispute, "turn"),
               line_of_name(wire_get(dispute, "name")).text, line_at(dispute, "reason").text);
    }
}

Err admin_list_disputes(Errand *errand, Fault *fault)
{
    Kept answer = {0};
    TRY(remote_ask(errand->client, "disputes", &(Batch){0}, &answer, fault));
    const Value *disputes = wire_get(kept_value(&answer), "disputes");
    Buffer json = {0};
    if (errand->as_json && disputes) {
        json_from_value(disputes, &json);
        printf("{\"disputes\":%.*s}\n", BYTES_ARG(buffer_bytes(&json)));
    } else {
        print_disputes(disputes);
    }
    buffer_free(&json);
    kept_set(&answer, NULL);
    return ERR_NONE;
}
