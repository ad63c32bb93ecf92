/* Checks on text that came from outside. */
#ifndef SKEP_PROTOCOL_TEXT_H
#define SKEP_PROTOCOL_TEXT_H

#include "protocol/base.h"

bool text_is_utf8(Bytes text);

/* Valid UTF-8 with no control characters (C0, DEL or C1). */
bool text_is_plain(Bytes text);

/* Plain, with 1 to `most` code points, none of which breaks the line or overrides its direction. */
bool text_is_one_line(Bytes text, int32_t most);

/* Overwrites with '?' each byte that keeps `text` from being plain, so that it is safe to print. */
void text_make_plain(char *text);

/* Reads a whole decimal number with nothing around it, if it is in range. */
bool text_to_int(Bytes text, int32_t least, int32_t most, int32_t *out);
bool text_to_int64(Bytes text, int64_t least, int64_t most, int64_t *out);
/* Takes true, yes, on or 1, and their opposites, in either case. */
bool text_to_bool(const char *text, bool *out);

/* Takes the next entry of a list that has commas or blank space between. `*list` may be NULL. */
bool text_next_entry(const char **list, Bytes *entry);

#endif
