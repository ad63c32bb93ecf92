#include <string.h>
#include <time.h>

#include "net/exports.h"
#include "protocol/hash.h"

static const char *const columns[] = {"rank", "name",     "key",      "turns",   "score", "time_ms",
                                      "run",  "received", "reviewed", "carried", "video"};

/* A spreadsheet would run a cell that starts as a formula does, even in quotes. */
static void print_text(Bytes text, Buffer *out)
{
    bool is_formula = text.size && strchr("=+-@", text.data[0]);
    buffer_print(out, "\"%s", is_formula ? "'" : "");
    for (size_t i = 0; i < text.size; i++) {
        buffer_append(out, &text.data[i], 1);
        if (text.data[i] == '"')
            buffer_append(out, "\"", 1);
    }
    buffer_append(out, "\"", 1);
}

static void print_date(int64_t time_ms, Buffer *out)
{
    char text[32] = "";
    struct tm date;
    if (gmtime_r(&(time_t){time_ms / 1000}, &date))
        (void)strftime(text, sizeof text, "%FT%TZ", &date);
    buffer_print(out, "%s", text);
}

static void print_cell(const Value *entry, const char *column, Buffer *out)
{
    const Value *value = wire_get(entry, column);
    int64_t number;
    Bytes text;
    Hash key;
    bool flag;
    if (wire_int(value, INT64_MIN, INT64_MAX, &number) && strcmp(column, "received") == 0)
        print_date(number, out);
    else if (wire_int(value, INT64_MIN, INT64_MAX, &number))
        buffer_print(out, "%lld", (long long)number);
    else if (wire_bool(value, &flag))
        buffer_print(out, "%s", flag ? "true" : "false");
    else if (wire_fixed(value, key.bytes, HASH_BYTES))
        print_text(bytes_of(hash_hex(&key).text), out);
    else if (wire_text(value, &text))
        print_text(text, out);
}

static void end_cell(int32_t column, Buffer *out)
{
    buffer_print(out, "%s", column + 1 < COUNT_OF(columns) ? "," : "\r\n");
}

void export_csv(const Value *page, Buffer *out)
{
    for (int32_t column = 0; column < COUNT_OF(columns); column++) {
        buffer_print(out, "%s", columns[column]);
        end_cell(column, out);
    }
    const Value *entries = wire_get(page, "entries");
    for (size_t row = 0; row < wire_length(entries); row++) {
        for (int32_t column = 0; column < COUNT_OF(columns); column++) {
            print_cell(wire_at(entries, row), columns[column], out);
            end_cell(column, out);
        }
    }
}
