#include "protocol/name.h"

#include "protocol/reason.h"

#include <string.h>
#include <utf8proc.h>

enum { BRAILLE_BLANK = 0x2800 };

static bool is_visible(utf8proc_int32_t point)
{
    utf8proc_category_t category = utf8proc_category(point);
    if (category == UTF8PROC_CATEGORY_ZS)
        return point == ' ';
    return category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_CF &&
           category != UTF8PROC_CATEGORY_CN && category != UTF8PROC_CATEGORY_CO &&
           category != UTF8PROC_CATEGORY_ZL && category != UTF8PROC_CATEGORY_ZP &&
           !utf8proc_get_property(point)->ignorable && point != BRAILLE_BLANK;
}

Err name_read(Bytes text, Name *name, Fault *fault)
{
    while (text.size && text.data[0] == ' ')
        text = (Bytes){text.data + 1, text.size - 1};
    while (text.size && text.data[text.size - 1] == ' ')
        text.size--;

    size_t points = 0;
    for (size_t at = 0; at < text.size; points++) {
        utf8proc_int32_t point;
        utf8proc_ssize_t size =
            utf8proc_iterate(text.data + at, (utf8proc_ssize_t)(text.size - at), &point);
        if (size <= 0)
            return fault_set(fault, ERR_BAD_NAME, "A name must be valid UTF-8.");
        if (!is_visible(point))
            return fault_set(fault, ERR_BAD_NAME,
                             "A name cannot hold U+%04X, a control, direction or invisible "
                             "character.",
                             (unsigned)point);
        at += (size_t)size;
    }
    if (points == 0 || points > MAX_NAME_POINTS)
        return fault_because_of(fault, REASON_NAME_LENGTH, FILL_NUMBER(MAX_NAME_POINTS),
                                FILL_NUMBER((int32_t)points));
    *name = (Name){0};
    memcpy(name->text, text.data, text.size);
    return ERR_NONE;
}
