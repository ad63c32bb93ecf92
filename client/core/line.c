#include "client/core/line.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "protocol/name.h"
#include "protocol/text.h"

Line line_format(const char *format, ...)
{
    Line line;
    va_list values;
    va_start(values, format);
    vsnprintf(line.text, sizeof line.text, format, values);
    va_end(values);
    text_make_plain(line.text);
    return line;
}

void line_join(Line *line, const char *separator, const char *part)
{
    if (*part)
        *line = line_format("%s%s%s", line->text, *line->text ? separator : "", part);
}

Line line_of(const Value *value)
{
    Bytes text;
    int64_t number;
    if (wire_text(value, &text))
        return line_format("%.*s", BYTES_ARG(text));
    if (wire_int(value, INT64_MIN, INT64_MAX, &number))
        return line_format("%" PRId64, number);
    return (Line){0};
}

Line line_at(const Value *map, const char *key)
{
    return line_of(wire_get(map, key));
}

Line line_of_time(const Value *value)
{
    int64_t time_ms = 0;
    wire_int(value, 0, INT64_MAX, &time_ms);
    return line_format("%lld:%02d.%03d", (long long)(time_ms / 60000), (int)(time_ms / 1000 % 60),
                       (int)(time_ms % 1000));
}

Line line_of_name(const Value *value)
{
    Bytes text;
    Name name;
    bool valid = wire_text(value, &text) && name_read(text, &name, NULL) == ERR_NONE;
    return line_format("%s", valid ? name.text : "?");
}

size_t text_prefix_size(const char *text, int32_t characters)
{
    size_t size = 0;
    for (; text[size]; size++) {
        bool starts_character = (text[size] & 0xc0) != 0x80;
        if (starts_character && characters-- == 0)
            break;
    }
    return size;
}
