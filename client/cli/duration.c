#include "client/cli/duration.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "protocol/text.h"

enum { DAY_MINUTES = 24 * 60, YEAR_MINUTES = 365 * DAY_MINUTES, MOST_MINUTES = 100 * YEAR_MINUTES };

static int32_t unit_minutes(const char *word, size_t size)
{
    static const struct {
        const char *names;
        int32_t minutes;
    } units[] = {
        {"m min mins minute minutes", 1},      {"h hr hrs hour hours", 60},
        {"d day days", DAY_MINUTES},           {"w wk wks week weeks", 7 * DAY_MINUTES},
        {"mo month months", 30 * DAY_MINUTES}, {"y yr yrs year years", YEAR_MINUTES},
    };
    for (int32_t i = 0; i < COUNT_OF(units); i++) {
        Bytes name;
        for (const char *rest = units[i].names; text_next_entry(&rest, &name);) {
            if (name.size == size && strncasecmp(word, (const char *)name.data, size) == 0)
                return units[i].minutes;
        }
    }
    return 0;
}

bool duration_read(const char *text, int32_t *minutes)
{
    *minutes = 0;
    if (strcasecmp(text, "forever") == 0)
        return true;
    int64_t total = 0;
    for (text += strspn(text, " "); *text; text += strspn(text, " ,")) {
        size_t digits = strspn(text, "0123456789"), letters = 0;
        int32_t count;
        if (!text_to_int((Bytes){(const uint8_t *)text, digits}, 0, MOST_MINUTES, &count))
            return false;
        text += digits + strspn(text + digits, " ");
        while (isalpha((unsigned char)text[letters]))
            letters++;
        int64_t unit = unit_minutes(text, letters);
        total += count * unit;
        if (!unit || total > MOST_MINUTES)
            return false;
        text += letters;
    }
    *minutes = (int32_t)total;
    return total > 0;
}
