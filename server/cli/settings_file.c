/* The INI file of settings, which inih parses. */
#include <ctype.h>
#include <ini.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/settings.h"
#include "protocol/text.h"

typedef struct Reading {
    Written *written;
    Fault fault;
} Reading;

/* A name may be written as its variable is, without SKEP_. */
static bool is_called(const char *name, const char *given)
{
    while (*name && *name == (*given == '_' ? '-' : tolower((unsigned char)*given))) {
        name++;
        given++;
    }
    return !*name && !*given;
}

static Err add(Written *written, SettingIndex index, Bytes value, Fault *fault)
{
    const char *name = setting_flags[index].name;
    if (written->text.size && !setting_is_list(index))
        return fault_set(fault, ERR_MALFORMED, "%s is set for the second time.", name);
    if (!text_is_utf8(value))
        return fault_set(fault, ERR_MALFORMED, "The value of %s is not UTF-8.", name);
    size_t start = written->text.size;
    if (start)
        written->text.data[start - 1] = ',';
    buffer_append(&written->text, value.data, value.size);
    buffer_append(&written->text, "", 1);
    (void)snprintf(written->from.text, sizeof written->from.text, "the file's %s", name);
    if (setting_check(index, (const char *)written->text.data + start, fault))
        return fault_set(fault, ERR_MALFORMED, "%s %s", name, fault->message);
    return ERR_NONE;
}

static Err take(Written *written, const char *section, const char *name, const char *text,
                Fault *fault)
{
    if (section[0] && strcasecmp(section, "skepd") != 0)
        return fault_set(fault, ERR_MALFORMED,
                         "This is under [%s], and the only section is [skepd].", section);
    for (const char *at = name; *at; at++) {
        if (!isascii(*at))
            return fault_set(
                fault, ERR_MALFORMED,
                "The name \"%.80s\" has a character that is not ASCII, such as a no-break space.",
                name);
    }
    SettingIndex index = SETTING_config + 1;
    while (index < SETTING_COUNT && !is_called(setting_flags[index].name, name))
        index++;
    if (index == SETTING_COUNT)
        return fault_set(fault, ERR_MALFORMED, "There is no setting called \"%.80s\" for a file.",
                         name);
    /* inih sees no comment that stands right where the value would. */
    Bytes value = bytes_of(strchr(ini_inline_comment_prefixes, text[0]) ? "" : text);
    if (text[0] == '"' || text[0] == '\'') {
        if (value.size < 2 || text[value.size - 1] != text[0])
            return fault_set(fault, ERR_MALFORMED,
                             "The value of %s does not end with the quote that opens it.", name);
        value = (Bytes){value.data + 1, value.size - 2};
    }
    return value.size ? add(&written[index], index, value, fault) : ERR_NONE;
}

static int on_pair(void *context, const char *section, const char *name, const char *value)
{
    Reading *reading = context;
    return take(reading->written, section, name, value, &reading->fault) == ERR_NONE;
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

Err settings_parse_file(const char *path, Bytes text, Written written[SETTING_COUNT], Fault *fault)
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
    Reading reading = {written, {ERR_MALFORMED, "This is not NAME = VALUE."}};
    int line = ini_parse_string((const char *)terminated.data, on_pair, &reading);
    buffer_free(&terminated);
    if (line)
        return fault_set(fault, ERR_MALFORMED, "%s:%d: %s", path, line, reading.fault.message);
    return ERR_NONE;
}
