#include "pack/dialogue/words.h"

#include <string.h>
#include <strings.h>
#include <utf8proc.h>

#include "pack/format.h"

Bytes text_before(Bytes text, size_t size)
{
    return (Bytes){text.data, size};
}

Bytes text_after(Bytes text, size_t size)
{
    return size ? (Bytes){text.data + size, text.size - size} : text;
}

/* The bytes of the blank that the text starts with, or 0. Editors slip in many sorts. */
static size_t blank_size(Bytes text)
{
    utf8proc_int32_t point;
    utf8proc_ssize_t size = utf8proc_iterate(text.data, (utf8proc_ssize_t)text.size, &point);
    bool blank = size > 0 && (point == '\t' || point == 0x200b || point == 0xfeff ||
                              utf8proc_category(point) == UTF8PROC_CATEGORY_ZS);
    return blank ? (size_t)size : 0;
}

Bytes text_trim_start(Bytes text)
{
    for (size_t size; (size = blank_size(text));)
        text = text_after(text, size);
    return text;
}

Bytes text_trim(Bytes text)
{
    text = text_trim_start(text);
    size_t end = 0;
    for (size_t at = 0; at < text.size;) {
        size_t blank = blank_size(text_after(text, at));
        at += blank ? blank : 1;
        end = blank ? end : at;
    }
    return text_before(text, end);
}

size_t text_find(Bytes text, const char *mark)
{
    const uint8_t *found = text.size ? memmem(text.data, text.size, mark, strlen(mark)) : NULL;
    return found ? (size_t)(found - text.data) : text.size;
}

static bool starts_with(Bytes text, const char *start)
{
    size_t size = strlen(start);
    return text.size >= size && strncasecmp((const char *)text.data, start, size) == 0;
}

bool take_mark(Bytes *text, const char *mark)
{
    if (!starts_with(*text, mark))
        return false;
    *text = text_trim_start(text_after(*text, strlen(mark)));
    return true;
}

bool take_word(Bytes *text, const char *word)
{
    size_t size = strlen(word);
    return starts_with(*text, word) &&
           (text->size == size || blank_size(text_after(*text, size))) && take_mark(text, word);
}

/* With what word processors make of it. */
bool take_arrow(Bytes *text)
{
    return take_mark(text, "->") || take_mark(text, "→") || take_mark(text, "–>") ||
           take_mark(text, "—>");
}

bool name_from(Bytes text, Name *name)
{
    *name = (Name){""};
    text = text_trim(text);
    utf8proc_uint8_t *folded;
    if (!text.size || utf8proc_map(text.data, (utf8proc_ssize_t)text.size, &folded,
                                   UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK |
                                       UTF8PROC_CASEFOLD | UTF8PROC_LUMP) < 0)
        return false;
    size_t length = 0;
    bool fits = true, gap = false;
    for (const char *at = (const char *)folded; fits && *at; at++) {
        if (strchr(" \t.'", *at)) {
            gap = gap || *at == ' ' || *at == '\t';
            continue;
        }
        fits = length + gap < MAX_ID_BYTES;
        if (fits && gap)
            name->text[length++] = '-';
        if (fits)
            name->text[length++] = *at;
        gap = false;
    }
    free(folded);
    return fits && format_is_id(name->text);
}

static bool is_escape(Bytes text)
{
    return text.size > 1 && text.data[0] == '\\' && text.data[1] &&
           (strchr("\\{}[]-", text.data[1]) || text.data[1] >= 0x80);
}

Stretch wording_take(Bytes *wording)
{
    size_t close = text_find(*wording, "}");
    if (wording->data[0] == '{' && close < wording->size) {
        Stretch name = {{wording->data + 1, close - 1}, true};
        *wording = text_after(*wording, close + 1);
        return name;
    }
    Bytes rest = text_after(*wording, is_escape(*wording));
    size_t size = 1;
    while (size < rest.size && rest.data[size] != '\\' && rest.data[size] != '{')
        size++;
    *wording = text_after(rest, size);
    return (Stretch){text_before(rest, size)};
}
