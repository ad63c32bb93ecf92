#include "protocol/ini_file.h"

#include <ctype.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"

typedef struct Reading {
    IniReader *read;
    void *context;
    Fault fault;
} Reading;

bool ini_name_is(const char *given, const char *name)
{
    while (*name && *name == (*given == '_' ? '-' : tolower((unsigned char)*given))) {
        name++;
        given++;
    }
    return !*name && !*given;
}

static Err take(Reading *reading, const char *section, const char *name, const char *text)
{
    Fault *fault = &reading->fault;
    for (const char *at = name; *at; at++) {
        if (!isascii(*at))
            return fault_set(
                fault, ERR_MALFORMED,
                "The name \"%.80s\" has a character that is not ASCII, such as a no-break space.",
                name);
    }
    /* inih sees no comment that stands right where the value would. */
    Bytes value = bytes_of(strchr(ini_inline_comment_prefixes, text[0]) ? "" : text);
    if (text[0] == '"' || text[0] == '\'') {
        if (value.size < 2 || text[value.size - 1] != text[0])
            return fault_set(fault, ERR_MALFORMED,
                             "The value of %.80s does not end with the quote that opens it.", name);
        value = (Bytes){value.data + 1, value.size - 2};
    }
    if (!text_is_utf8(value))
        return fault_set(fault, ERR_MALFORMED, "The value of %.80s is not UTF-8.", name);

    char *bare = memory_new(value.size + 1, 1);
    memcpy(bare, value.data, value.size);
    Err err = reading->read(reading->context, (IniPair){section, name, bare}, fault);
    free(bare);
    return err;
}

static int on_pair(void *reading, const char *section, const char *name, const char *value)
{
    return take(reading, section, name, value) == ERR_NONE;
}

/* To inih, lines that end with CR alone are one line, which a first comment would hide whole. */
static bool has_bare_return(Bytes text)
{
    for (size_t i = 0; i + 1 < text.size; i++) {
        if (text.data[i] == '\r' && text.data[i + 1] != '\n' && text.data[i + 1] != '\r')
            return true;
    }
    return false;
}

Err ini_file_parse(const char *path, Bytes text, IniReader *read, void *context, Fault *fault)
{
    if (text.size && memchr(text.data, '\0', text.size))
        return fault_set(fault, ERR_MALFORMED,
                         "%s has NUL bytes, as UTF-16 does. Save it as UTF-8.", path);
    if (has_bare_return(text))
        return fault_set(fault, ERR_MALFORMED,
                         "%s has lines that end with CR alone. Save it with LF or CRLF.", path);
    static char comment_marks[] = ";#";
    ini_inline_comment_prefixes = comment_marks;
    ini_allow_multiline = false;
    ini_stop_on_first_error = true;
    ini_max_line = (int)text.size + 3;

    Buffer terminated = {0};
    buffer_append(&terminated, text.data, text.size);
    buffer_append(&terminated, "", 1);
    Reading reading = {read, context, {ERR_MALFORMED, "This is not NAME = VALUE."}};
    int line = ini_parse_string((const char *)terminated.data, on_pair, &reading);
    buffer_free(&terminated);
    if (line)
        return fault_set(fault, ERR_MALFORMED, "%s:%d: %s", path, line, reading.fault.message);
    return ERR_NONE;
}
