#include "protocol/text.h"

#include <utf8proc.h>

/* The length of the longest prefix that is valid, and free of controls unless they are allowed. */
static size_t sound_prefix(Bytes text, bool allow_controls)
{
    size_t at = 0;
    while (at < text.size) {
        utf8proc_int32_t point;
        utf8proc_ssize_t size =
            utf8proc_iterate(text.data + at, (utf8proc_ssize_t)(text.size - at), &point);
        if (size <= 0 || (!allow_controls && utf8proc_category(point) == UTF8PROC_CATEGORY_CC))
            break;
        at += (size_t)size;
    }
    return at;
}

bool text_is_utf8(Bytes text)
{
    uint8_t bits = 0; /* nearly all is ASCII */
    for (size_t i = 0; i < text.size; i++)
        bits |= text.data[i];
    return bits < 0x80 || sound_prefix(text, true) == text.size;
}

bool text_is_plain(Bytes text)
{
    return sound_prefix(text, false) == text.size;
}

bool text_is_one_line(Bytes text, int32_t most)
{
    if (!text_is_plain(text))
        return false;
    int32_t count = 0;
    for (size_t at = 0; at < text.size; count++) {
        utf8proc_int32_t point;
        at += (size_t)utf8proc_iterate(text.data + at, (utf8proc_ssize_t)(text.size - at), &point);
        /* The separators, embeddings and overrides, and then the isolates. */
        if ((point >= 0x2028 && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069))
            return false;
    }
    return count >= 1 && count <= most;
}

void text_make_plain(char *text)
{
    size_t size = bytes_of(text).size;
    for (size_t at = 0; at < size; at++) {
        at += sound_prefix((Bytes){(const uint8_t *)text + at, size - at}, false);
        if (at < size)
            text[at] = '?';
    }
}

bool text_to_int64(Bytes text, int64_t least, int64_t most, int64_t *out)
{
    size_t first = text.size && text.data[0] == '-';
    int64_t value = 0;
    for (size_t at = first; at < text.size; at++) {
        if (text.data[at] < '0' || text.data[at] > '9' || value >= INT64_MAX / 10)
            return false;
        value = value * 10 + (text.data[at] - '0');
    }
    value = first ? -value : value;
    if (text.size == first || value < least || value > most)
        return false;
    *out = value;
    return true;
}

bool text_to_int(Bytes text, int32_t least, int32_t most, int32_t *out)
{
    int64_t value;
    if (!text_to_int64(text, least, most, &value))
        return false;
    *out = (int32_t)value;
    return true;
}
