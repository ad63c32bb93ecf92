#include "net/authority.h"

#include <ctype.h>
#include <string.h>

#include "protocol/text.h"

bool authority_parse(Bytes text, Authority *authority)
{
    *authority = (Authority){.port = NO_PORT};
    bool bracketed = text.size && text.data[0] == '[';
    size_t at = bracketed, size = 0;
    for (; at < text.size && text.data[at] != (bracketed ? ']' : ':'); at++) {
        int letter = tolower(text.data[at]);
        bool fits = bracketed ? isxdigit(letter) || letter == ':' || letter == '.'
                              : isalnum(letter) || (letter && strchr("-_.", letter));
        if (!fits || size == MAX_HOST_BYTES)
            return false;
        authority->host[size++] = (char)letter;
    }
    if (size && authority->host[size - 1] == '.')
        authority->host[size - 1] = '\0';
    at += bracketed;
    if (at >= text.size)
        return at == text.size;
    Bytes port = {text.data + at + 1, text.size - at - 1};
    return text.data[at] == ':' && text_to_int(port, 0, UINT16_MAX, &authority->port);
}
