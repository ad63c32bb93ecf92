#include "pack/looks.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "protocol/text.h"
#include "sim/kernel/system.h"

const char *shelf_name(int32_t shelf)
{
    return shelf == SHELF_COMMANDS ? "commands"
           : shelf == SHELF_STATS  ? "stats"
                                   : section_info[shelf].name;
}

const char *shelf_id(const Pack *pack, int32_t shelf, int32_t index)
{
    if (shelf == SHELF_COMMANDS)
        return command_type_at(index) ? command_type_at(index)->name : NULL;
    if (shelf == SHELF_STATS)
        return index < STAT_COUNT ? stat_info[index].name : NULL;
    return index < rules_count(&pack->rules, (Section)shelf)
               ? rules_id(&pack->rules, (Section)shelf, index + 1)
               : NULL;
}

const char *const *shelf_lines(int32_t shelf)
{
    static const char *const usual[] = {"name", "about", NULL};
    static const char *const letter[] = {"name", "about", "body", NULL};
    static const char *const bargain[] = {"name", "about", "boon", "sacrifice", NULL};
    return shelf == SECTION_LETTERS ? letter : shelf == SECTION_BARGAINS ? bargain : usual;
}

static json_t *text_in(const Pack *pack, Language language)
{
    if (language == OWN_LANGUAGE)
        return json_object_get(pack->looks, "text");
    return json_object_get(json_object_get(pack->looks, "translations"),
                           pack->languages.items[language - 1]);
}

static json_t *entry_in(json_t *look, int32_t shelf, const char *id)
{
    return json_object_get(json_object_get(look, shelf_name(shelf)), id);
}

/* NULL for an empty line too, which is how a translator leaves one for later. */
static const char *line_in(const Pack *pack, Language language, LinePlace place)
{
    json_t *line =
        json_object_get(entry_in(text_in(pack, language), place.shelf, place.id), place.key);
    if (place.choice)
        line = json_object_get(line, place.choice);
    return json_string_length(line) ? json_string_value(line) : NULL;
}

const char *looks_line(const Pack *pack, Language language, LinePlace place, const char *otherwise)
{
    const char *line = line_in(pack, language, place);
    if (!line)
        line = line_in(pack, OWN_LANGUAGE, place);
    return line ? line : otherwise;
}

json_t *looks_art(const Pack *pack, int32_t shelf, const char *id)
{
    return entry_in(json_object_get(pack->looks, "art"), shelf, id);
}

Language pack_language(const Pack *pack, Bytes tag)
{
    for (int32_t i = 0; i < pack->languages.count; i++) {
        size_t size = strlen(pack->languages.items[i]);
        if (tag.size >= size &&
            strncasecmp((const char *)tag.data, pack->languages.items[i], size) == 0 &&
            (tag.size == size || strchr("-_.@", tag.data[size])))
            return i + 1;
    }
    return OWN_LANGUAGE;
}

typedef struct Audit {
    const Pack *pack;
    Language language;
    void (*tell)(void *context, const char *place);
    void *context;
} Audit;

static void audit_line(const Audit *audit, LinePlace place)
{
    const Pack *pack = audit->pack;
    if (!line_in(pack, OWN_LANGUAGE, place) || line_in(pack, audit->language, place))
        return;
    char text[4 * MAX_ID_BYTES];
    (void)snprintf(text, sizeof text, "translations.%s.%s.%s.%s%s%s",
                   pack->languages.items[audit->language - 1], shelf_name(place.shelf), place.id,
                   place.key, place.choice ? "." : "", place.choice ? place.choice : "");
    audit->tell(audit->context, text);
}

static void audit_entry(const Audit *audit, int32_t shelf, const char *id)
{
    for (const char *const *key = shelf_lines(shelf); *key; key++)
        audit_line(audit, (LinePlace){shelf, id, *key});
    json_t *choices =
        json_object_get(entry_in(text_in(audit->pack, OWN_LANGUAGE), shelf, id), "choices");
    for (void *at = json_object_iter(choices); at; at = json_object_iter_next(choices, at))
        audit_line(audit, (LinePlace){shelf, id, "choices", json_object_iter_key(at)});
}

void pack_tell_untranslated(const Pack *pack, void (*tell)(void *context, const char *place),
                            void *context)
{
    for (Language language = 1; language <= pack->languages.count; language++) {
        EACH_SHELF (shelf) {
            for (int32_t i = 0; shelf_id(pack, shelf, i); i++)
                audit_entry(&(Audit){pack, language, tell, context}, shelf,
                            shelf_id(pack, shelf, i));
        }
        wordings_tell_untranslated(pack, language, tell, context);
    }
}

static void check_line(Loader *loader, json_t *line)
{
    if (!json_is_string(line) || json_string_length(line) > MAX_LOOK_BYTES ||
        !text_is_plain(bytes_of(json_string_value(line))))
        loader_fault(loader, "This must be one line of text, of at most %d bytes.", MAX_LOOK_BYTES);
}

static void check_body(Loader *loader, json_t *body)
{
    bool is_good = json_is_string(body) && json_string_length(body) <= MAX_BODY_BYTES;
    for (const char *rest = json_string_value(body); is_good && *rest; rest += strspn(rest, "\n")) {
        size_t size = strcspn(rest, "\n");
        is_good =
            size <= MAX_PARAGRAPH_BYTES && text_is_plain((Bytes){(const uint8_t *)rest, size});
        rest += size;
    }
    if (!is_good)
        loader_fault(loader, "This must be text of at most %d bytes, in paragraphs of at most %d.",
                     MAX_BODY_BYTES, MAX_PARAGRAPH_BYTES);
}

static void check_choices(Loader *loader, json_t *choices, const char *option_id)
{
    const Rules *rules = &loader->pack->rules;
    Ref option = rules_find(rules, SECTION_OPTIONS, bytes_of(option_id));
    bool is_whole = option && loader_damage(loader, SECTION_OPTIONS, option_id) == UNDAMAGED;
    for (void *at = json_object_iter(choices); at; at = json_object_iter_next(choices, at)) {
        Guess guess = {json_object_iter_key(at)};
        size_t mark = loader_enter(loader, guess.written);
        check_line(loader, json_object_iter_value(at));
        if (is_whole) {
            EACH_ITEM (Text, choice, DEF(rules, options, option)->choices)
                guess_offer(&guess, *choice);
            if (!guess.best || strcmp(guess.written, guess.best) != 0)
                loader_unknown(loader, "choice", &guess);
        }
        loader_leave(loader, mark);
    }
}

static void check_text(Loader *loader, json_t *text, int32_t shelf, const char *id)
{
    for (void *at = json_object_iter(text); at; at = json_object_iter_next(text, at)) {
        Guess guess = {json_object_iter_key(at)};
        json_t *value = json_object_iter_value(at);
        size_t mark = loader_enter(loader, guess.written);
        for (const char *const *key = shelf_lines(shelf); *key; key++)
            guess_offer(&guess, *key);
        if (shelf == SECTION_OPTIONS && !strcmp(guess.written, "choices") && json_is_object(value))
            check_choices(loader, value, id);
        else if (shelf == SECTION_LETTERS && !strcmp(guess.written, "body"))
            check_body(loader, value);
        else if (guess.best && !strcmp(guess.written, guess.best))
            check_line(loader, value);
        else
            loader_unknown(loader, "key", &guess);
        loader_leave(loader, mark);
    }
}

/* Guessing costs a pass over the shelf, so it comes after the quick ways to find an entry. */
static bool shelf_has(Loader *loader, int32_t shelf, Guess *guess)
{
    const Pack *pack = loader->pack;
    const char *id;
    if (shelf != SHELF_COMMANDS && shelf != SHELF_STATS &&
        rules_find(&pack->rules, (Section)shelf, bytes_of(guess->written)))
        return true;
    for (int32_t i = 0; (id = shelf_id(pack, shelf, i)); i++) {
        if (strcmp(id, guess->written) == 0)
            return true;
    }
    if (loader_excuses(loader, guess->written))
        return true;
    for (int32_t i = 0; (id = shelf_id(pack, shelf, i)); i++)
        guess_offer(guess, id);
    return guess->best && guess->distance == 0;
}

/* `path` is where `look` lies in a file, such as "translations.de". */
static void check_shelf(Loader *loader, json_t *look, const char *path, int32_t shelf)
{
    char place[2 * MAX_ID_BYTES];
    (void)snprintf(place, sizeof place, "%s.%s", path, shelf_name(shelf));
    json_t *entries = json_object_get(look, shelf_name(shelf));
    for (void *at = json_object_iter(entries); at && loader->fault_count <= MAX_FAULTS_KEPT;
         at = json_object_iter_next(entries, at)) {
        Guess guess = {json_object_iter_key(at)};
        loader_visit(loader, place, guess.written);
        if (!shelf_has(loader, shelf, &guess))
            loader_unknown(loader, "entry", &guess);
        else if (!json_is_object(json_object_iter_value(at)))
            loader_fault(loader, "This must be an object, in braces.");
        else if (strcmp(path, "art") != 0)
            check_text(loader, json_object_iter_value(at), shelf, guess.written);
    }
}

void loader_check_looks(Loader *loader)
{
    const Pack *pack = loader->pack;
    EACH_SHELF (shelf) {
        check_shelf(loader, text_in(pack, OWN_LANGUAGE), "text", shelf);
        check_shelf(loader, json_object_get(pack->looks, "art"), "art", shelf);
        for (Language language = 1; language <= pack->languages.count; language++) {
            char path[MAX_ID_BYTES];
            (void)snprintf(path, sizeof path, "translations.%s",
                           pack->languages.items[language - 1]);
            check_shelf(loader, text_in(pack, language), path, shelf);
        }
    }
}
