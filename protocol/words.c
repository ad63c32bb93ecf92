/* The part of text.h that reads settings. The sim links none of it. */
#include <string.h>
#include <strings.h>

#include "protocol/text.h"

bool text_to_bool(const char *text, bool *out)
{
    static const char *const words[] = {"0", "1", "false", "true", "no", "yes", "off", "on"};
    for (int32_t i = 0; i < COUNT_OF(words); i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *out = i % 2;
            return true;
        }
    }
    return false;
}

bool text_next_entry(const char **list, Bytes *entry)
{
    static const char gaps[] = ", \t\r\n";
    if (!*list)
        return false;
    *list += strspn(*list, gaps);
    *entry = (Bytes){(const uint8_t *)*list, strcspn(*list, gaps)};
    *list += entry->size;
    return entry->size > 0;
}
