/* A short run of text that is safe to show, whatever was put into it: valid UTF-8 with no control
 * characters. It is passed by value, so that `line_of(name).text` can be an argument. */
#ifndef SKEP_CLIENT_CORE_LINE_H
#define SKEP_CLIENT_CORE_LINE_H

#include "protocol/wire.h"

typedef struct Line {
    char text[400];
} Line;

/* What does not fit is cut off. */
Line line_format(const char *format, ...) PRINTF_LIKE(1, 2);
/* Adds a part, behind the separator if the line is not empty. */
void line_join(Line *line, const char *separator, const char *part);

/* A value that is text or a whole number. Any other gives an empty line. */
Line line_of(const Value *value);
Line line_at(const Value *map, const char *key);
/* Milliseconds, as 12:34.567. */
Line line_of_time(const Value *value);
/* A player's name, or "?" if the server sent what cannot be one. */
Line line_of_name(const Value *value);

/* How many bytes that many characters take, at the start of valid UTF-8. */
size_t text_prefix_size(const char *text, int32_t characters);

#endif
