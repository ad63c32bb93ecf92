/* Saying where a fault is, and what its author may have meant. */
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "pack/loader.h"
#include "protocol/text.h"

enum { LONGEST_GUESS = 2 * MAX_ID_BYTES };

static const char *file_of(const Loader *loader, const char *entry)
{
    const char *file = json_string_value(json_object_get(loader->origins, entry));
    return file ? file : "pack";
}

typedef struct Line {
    char text[1000];
} Line;

static Line line_of(const char *file, const char *entry, const char *place, const char *cause)
{
    Line line;
    (void)snprintf(line.text, sizeof line.text, "%.300s: %s%s%s%s", file, entry, place,
                   entry[0] || place[0] ? ": " : "", cause);
    text_make_plain(line.text);
    return line;
}

int32_t loader_line(const Loader *loader)
{
    static const char steps[] = ".steps[";
    const char *rest = loader->place + loader->entry_length;
    if (strncmp(rest, steps, strlen(steps)) != 0)
        return 0;
    json_t *lines = json_object_getn(loader->lines, loader->place, loader->entry_length);
    return (int32_t)json_integer_value(
        json_array_get(lines, strtoul(rest + strlen(steps), NULL, 10)));
}

void loader_fault(Loader *loader, const char *format, ...)
{
    if (++loader->fault_count > MAX_FAULTS_KEPT)
        return;
    char cause[400];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    char line[sizeof "line -2147483648"];
    (void)snprintf(line, sizeof line, "line %d", loader_line(loader));
    Line own = line_of(loader->file, "", loader_line(loader) ? line : loader->place, cause);
    Line parents = line_of(file_of(loader, loader->parent), loader->parent,
                           loader->place + loader->entry_length, cause);
    json_object_set_new(loader->faults, own.text,
                        loader->parent[0] ? json_string(parents.text) : json_null());
}

void loader_tell(const Loader *loader, const PackListener *listener, Fault *fault)
{
    json_t *faults = loader->faults;
    int32_t count = 0;
    for (void *at = json_object_iter(faults); at; at = json_object_iter_next(faults, at)) {
        const char *parents = json_string_value(json_object_iter_value(at));
        if (parents && json_object_get(faults, parents))
            continue;
        if (count++ == 0)
            fault_format(fault, ERR_BAD_PACK, "%s", json_object_iter_key(at));
        if (listener && count <= MAX_FAULTS_TOLD)
            listener->on_fault(listener->context, json_object_iter_key(at));
    }
    if (listener && (count > MAX_FAULTS_TOLD || loader->fault_count > MAX_FAULTS_KEPT))
        listener->on_fault(listener->context, "There are more faults than these.");
}

bool loader_excuses(Loader *loader, const char *id)
{
    bool excused = json_object_get(loader->unread_ids, id);
    loader->excused_count += excused;
    return excused;
}

void loader_note_damage(Loader *loader, Damage damage)
{
    char entry[sizeof loader->place];
    (void)snprintf(entry, sizeof entry, "%.*s", (int)loader->entry_length, loader->place);
    if (json_integer_value(json_object_get(loader->damage, entry)) < damage)
        json_object_set_new(loader->damage, entry, json_integer(damage));
}

Damage loader_damage(const Loader *loader, Section section, const char *id)
{
    char entry[sizeof loader->place];
    (void)snprintf(entry, sizeof entry, "%s.%s", section_info[section].name, id);
    return (Damage)json_integer_value(json_object_get(loader->damage, entry));
}

void loader_visit(Loader *loader, const char *shelf, const char *id)
{
    loader->place[0] = loader->parent[0] = '\0';
    loader_enter(loader, shelf);
    loader_enter(loader, id);
    loader->entry_length = strlen(loader->place);
    loader->file = file_of(loader, loader->place);

    /* An entry has no parent until it is filled in, so a fault in `like` is always its own. */
    json_t *written = json_object_get(json_object_get(loader->source, shelf), id);
    const char *like = json_string_value(json_object_get(written, "like"));
    if (like && json_object_get(json_object_get(loader->pack->entries, shelf), id))
        (void)snprintf(loader->parent, sizeof loader->parent, "%s.%s", shelf, like);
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
