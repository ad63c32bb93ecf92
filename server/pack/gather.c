/* Gathers a pack's files into one source. Any file may hold any sections, so that an author can
 * keep a unit, its actions and its text together. An id may be defined only once. */
#include <string.h>

#include "pack/loader.h"
#include "pack/sound_format.h"

static bool is_too_deep(json_t *json, int32_t levels_left)
{
    if (levels_left < 0)
        return true;
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        if (is_too_deep(json_object_iter_value(at), levels_left - 1))
            return true;
    }
    for (size_t i = 0; i < json_array_size(json); i++) {
        if (is_too_deep(json_array_get(json, i), levels_left - 1))
            return true;
    }
    return false;
}

/* Some programs write 5 as 5.0. It is the same number, and gives the same hash. */
static json_t *with_whole_numbers(json_t *json)
{
    double real = json_real_value(json);
    if (json_is_real(json) && real >= -MAX_AMOUNT && real <= MAX_AMOUNT && real == (int32_t)real)
        return json_integer((int32_t)real);
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        json_object_iter_set_new(json, at, with_whole_numbers(json_object_iter_value(at)));
    for (size_t i = 0; i < json_array_size(json); i++)
        json_array_set_new(json, i, with_whole_numbers(json_array_get(json, i)));
    return json_incref(json);
}

static json_t *parse(Loader *loader, Bytes text)
{
    if (text.size >= 3 && memcmp(text.data, "\xef\xbb\xbf", 3) == 0)
        text = (Bytes){text.data + 3, text.size - 3};
    json_error_t error;
    json_t *sound = NULL;
    json_t *json = json_loadb(text.size ? (const char *)text.data : "", text.size,
                              JSON_REJECT_DUPLICATES, &error);
    if (!json)
        loader_fault(loader, "line %d, column %d: This is not JSON in UTF-8: %s.", error.line,
                     error.column, error.text);
    else if (!json_is_object(json))
        loader_fault(loader,
                     "A pack's file is an object of sections, such as {\"pieces\": {...}}.");
    else if (is_too_deep(json, MAX_PACK_DEPTH))
        loader_fault(loader, "It is nested more than %d deep.", MAX_PACK_DEPTH);
    else
        sound = with_whole_numbers(json);
    json_decref(json);
    return sound;
}

/* Takes each "id" before a colon for one that the file defines, so that other files can be checked
 * without blaming them for what they take from this one. */
static void note_unread_ids(Loader *loader, Bytes text)
{
    if (!loader->unread_ids)
        loader->unread_ids = json_object();
    size_t open = 0, close = 0;
    for (size_t at = 0; at < text.size; at++) {
        if (text.data[at] == '"') {
            open = close;
            close = at;
        } else if (text.data[at] == ':' && open < close && close - open - 1 <= MAX_ID_BYTES &&
                   json_object_size(loader->unread_ids) < MAX_PACK_VALUES) {
            char id[MAX_ID_BYTES + 1] = "";
            memcpy(id, text.data + open + 1, close - open - 1);
            json_object_set_new(loader->unread_ids, id, json_null());
        }
    }
}

static void gather_entries(Loader *loader, json_t *entries, json_t *parent, const char *shelf)
{
    if (!json_is_object(entries))
        loader_fault(loader, "This must be an object, with an id for each key.");
    for (void *at = json_object_iter(entries); at; at = json_object_iter_next(entries, at)) {
        const char *id = json_object_iter_key(at);
        size_t mark = loader_enter(loader, id);
        const char *other = json_string_value(json_object_get(loader->origins, loader->place));
        if (!format_is_id(id)) {
            loader_fault(loader,
                         "An id is up to %d lower-case letters, digits, '-' and '_', and "
                         "starts with a letter.",
                         MAX_ID_BYTES);
        } else if (other) {
            loader_fault(loader, "This is defined in %s too.", other);
        } else {
            json_object_set_new(loader->origins, loader->place, json_string_nocheck(loader->file));
            json_object_set(object_in(parent, shelf), id, json_object_iter_value(at));
        }
        loader_leave(loader, mark);
    }
}

static bool names_section(const char *name, Guess *guess)
{
    EACH_SECTION (section) {
        if (strcmp(name, section_info[section].name) == 0)
            return true;
        guess_offer(guess, section_info[section].name);
    }
    return false;
}

static void gather_looks(Loader *loader, json_t *shelves, json_t *parent)
{
    if (!json_is_object(shelves))
        loader_fault(loader, "This must be an object, with a section for each key.");
    for (void *at = json_object_iter(shelves); at; at = json_object_iter_next(shelves, at)) {
        const char *shelf = json_object_iter_key(at);
        size_t mark = loader_enter(loader, shelf);
        Guess guess = {shelf};
        if (names_section(shelf, &guess) || !strcmp(shelf, "commands") || !strcmp(shelf, "stats"))
            gather_entries(loader, json_object_iter_value(at), parent, shelf);
        else
            loader_unknown(loader, "section", &guess);
        loader_leave(loader, mark);
    }
}

static bool is_language(const char *tag)
{
    size_t length = strspn(tag, "abcdefghijklmnopqrstuvwxyz");
    return !tag[length] && length >= 2 && length <= 3;
}

static void gather_translations(Loader *loader, json_t *languages, json_t *parent)
{
    if (!json_is_object(languages))
        loader_fault(loader, "This must be an object, with a language for each key.");
    for (void *at = json_object_iter(languages); at; at = json_object_iter_next(languages, at)) {
        const char *tag = json_object_iter_key(at);
        size_t mark = loader_enter(loader, tag);
        if (!is_language(tag))
            loader_fault(loader, "A language is two or three lower-case letters, such as \"de\".");
        else if (!json_object_get(parent, tag) && json_object_size(parent) == MAX_TRANSLATIONS)
            loader_fault(loader, "A pack has at most %d translations.", MAX_TRANSLATIONS);
        else
            gather_looks(loader, json_object_iter_value(at), object_in(parent, tag));
        loader_leave(loader, mark);
    }
}

static void gather_tempo(Loader *loader, json_t *tempo, json_t *parent)
{
    if (json_object_get(parent, tempo_key.name))
        loader_fault(loader, "Only one file may name the tempo.");
    else if (json_integer_value(tempo) < tempo_key.min || json_integer_value(tempo) > tempo_key.max)
        loader_fault(loader, "This must be a whole number from %d to %d.", tempo_key.min,
                     tempo_key.max);
    json_object_set(parent, tempo_key.name, tempo);
}

static void gather_sound(Loader *loader, json_t *sound, json_t *parent)
{
    if (!json_is_object(sound))
        loader_fault(loader, "This must be an object of voices, cues, layers and speakers.");
    for (void *at = json_object_iter(sound); at; at = json_object_iter_next(sound, at)) {
        const char *key = json_object_iter_key(at);
        size_t mark = loader_enter(loader, key);
        Guess guess = {key};
        guess_offer(&guess, tempo_key.name);
        for (int32_t i = 0; i < SOUND_SHELF_COUNT; i++)
            guess_offer(&guess, sound_shelves[i].name);
        if (!guess.best || strcmp(key, guess.best) != 0)
            loader_unknown(loader, "key", &guess);
        else if (strcmp(key, tempo_key.name) == 0)
            gather_tempo(loader, json_object_iter_value(at), parent);
        else
            gather_entries(loader, json_object_iter_value(at), parent, key);
        loader_leave(loader, mark);
    }
}

static void gather_engine(Loader *loader, json_t *engine)
{
    if (json_object_get(loader->source, "engine"))
        loader_fault(loader, "Only one file may name the engine.");
    else if (json_integer_value(engine) < 1 || json_integer_value(engine) > ENGINE_VERSION)
        loader_fault(loader, "This version of Skep has engines 1 to %d.", ENGINE_VERSION);
    json_object_set(loader->source, "engine", engine);
}

static void gather_file(Loader *loader, json_t *json)
{
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        const char *key = json_object_iter_key(at);
        json_t *value = json_object_iter_value(at);
        size_t mark = loader_enter(loader, key);
        json_t *looks = loader->pack->looks;
        Guess guess = {key};
        guess_offer(&guess, "translations");
        guess_offer(&guess, "sound");
        if (names_section(key, &guess))
            gather_entries(loader, value, loader->source, key);
        else if (!strcmp(key, "text") || !strcmp(key, "art"))
            gather_looks(loader, value, object_in(looks, key));
        else if (!strcmp(key, "translations"))
            gather_translations(loader, value, object_in(looks, key));
        else if (!strcmp(key, "sound"))
            gather_sound(loader, value, object_in(looks, key));
        else if (!strcmp(key, "engine"))
            gather_engine(loader, value);
        else if (strcmp(key, "$schema") != 0)
            loader_unknown(loader, "section", &guess);
        loader_leave(loader, mark);
    }
}

bool loader_gather(Loader *loader, EmbeddedFiles files)
{
    EACH_ITEM (EmbeddedFile, file, files) {
        if (!pack_reads_file(file->name) || file_is_script(file->name))
            continue;
        loader->file = file->name;
        json_t *json = parse(loader, file->bytes);
        if (!json)
            note_unread_ids(loader, file->bytes);
        gather_file(loader, json);
        json_decref(json);
    }
    loader_gather_dialogue(loader, files);
    loader->file = "pack";
    if (!json_object_get(loader->source, "engine") && !loader_excuses(loader, "engine"))
        loader_fault(loader, "One file must name the engine: \"engine\": %d.", ENGINE_VERSION);
    bool whole = true;
    EACH_SECTION (section) {
        const SectionInfo *info = &section_info[section];
        size_t count = json_object_size(json_object_get(loader->source, info->name));
        if (count > (size_t)info->limit) {
            loader_fault(loader, "%s: There are %zu, and the limit is %d.", info->name, count,
                         info->limit);
            whole = false;
        }
    }
    return whole;
}
