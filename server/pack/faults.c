/* Saying where a fault is, and what its author may have meant. */
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "pack/loader.h"
#include "protocol/text.h"

enum { LONGEST_GUESS = 2 * MAX_ID_BYTES };

void loader_fault(Loader *loader, const char *format, ...)
{
    char cause[400], line[1000];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    (void)snprintf(line, sizeof line, "%.300s: %s%s%s", loader->file, loader->place,
                   loader->place[0] ? ": " : "", cause);
    text_make_plain(line);
    if (loader->faults++ == 0)
        fault_format(loader->fault, ERR_BAD_PACK, "%s", line);
    if (loader->listener && loader->faults <= MAX_FAULTS_TOLD)
        loader->listener->on_fault(loader->listener->context, line);
    else if (loader->listener && loader->faults == MAX_FAULTS_TOLD + 1)
        loader->listener->on_fault(loader->listener->context, "There are more faults than these.");
}

void loader_visit(Loader *loader, const char *shelf, const char *id)
{
    loader->place[0] = '\0';
    loader_enter(loader, shelf);
    loader_enter(loader, id);
    const char *file = json_string_value(json_object_get(loader->origins, loader->place));
    loader->file = file ? file : "pack";
}

size_t loader_enter(Loader *loader, const char *key)
{
    size_t mark = strlen(loader->place);
    (void)snprintf(loader->place + mark, sizeof loader->place - mark, "%s%.60s", mark ? "." : "",
                   key);
    return mark;
}

size_t loader_enter_item(Loader *loader, size_t index)
{
    size_t mark = strlen(loader->place);
    (void)snprintf(loader->place + mark, sizeof loader->place - mark, "[%zu]", index);
    return mark;
}

void loader_leave(Loader *loader, size_t mark)
{
    loader->place[mark] = '\0';
}

/* Levenshtein's, with no regard to letter case. */
static int32_t edit_distance(const char *a, const char *b)
{
    int32_t row[LONGEST_GUESS + 1], length = (int32_t)strlen(b);
    for (int32_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        int32_t diagonal = row[0]++;
        for (int32_t j = 1; j <= length; j++) {
            bool differ = tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]);
            int32_t best = int_min(diagonal + differ, int_min(row[j], row[j - 1]) + 1);
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row[length];
}

void guess_offer(Guess *guess, const char *candidate)
{
    int32_t length = (int32_t)strnlen(guess->written, LONGEST_GUESS);
    int32_t allowed = length <= 3 ? 1 : 2;
    if (length == LONGEST_GUESS || strlen(candidate) > LONGEST_GUESS ||
        abs(length - (int32_t)strlen(candidate)) > allowed)
        return;
    int32_t distance = edit_distance(guess->written, candidate);
    if (distance <= allowed && (!guess->best || distance < guess->distance))
        *guess = (Guess){guess->written, candidate, distance};
}

void loader_unknown(Loader *loader, const char *what, const Guess *guess)
{
    loader_fault(loader, "There is no %s \"%.80s\".%s%s%s", what, guess->written,
                 guess->best ? " Did you mean \"" : "", guess->best ? guess->best : "",
                 guess->best ? "\"?" : "");
}
