/* Fills in `like`: an entry starts from another of its section, and says only what differs. Objects
 * are merged key by key, a null takes a key away, and anything else replaces what was there. */
#include <string.h>

#include "pack/loader.h"

/* A new reference. Its objects, outside lists, are its own. A null with nothing to take away is
 * kept, since its key may be misspelt. */
static json_t *merge(json_t *base, json_t *changes)
{
    if (!json_is_object(changes))
        return json_incref(changes);
    json_t *merged = json_is_object(base) ? json_copy(base) : json_object();
    for (void *at = json_object_iter(changes); at; at = json_object_iter_next(changes, at)) {
        const char *key = json_object_iter_key(at);
        json_t *value = json_object_iter_value(at);
        json_t *old = json_object_get(merged, key);
        if (json_is_null(value) && old && !json_is_null(old))
            json_object_del(merged, key);
        else
            json_object_set_new(merged, key, merge(old, value));
    }
    return merged;
}

static bool is_stat(const char *name)
{
    for (int32_t stat = 0; stat < STAT_COUNT; stat++) {
        if (strcmp(stat_info[stat].name, name) == 0)
            return true;
    }
    return false;
}

/* Drops the kept nulls whose keys are spelt rightly. The reader reports the others. */
static void drop_nulls(const Loader *loader, const Spec *spec, json_t *object)
{
    EACH_ITEM (Key, key, spec->keys) {
        json_t *value = json_object_get(object, key->name), *item;
        json_t *ids =
            key->section ? json_object_get(loader->source, section_info[key->section].name) : NULL;
        const char *name;
        void *next;
        json_object_foreach_safe (value, next, name, item) {
            if (key->plurality == NAMED)
                drop_nulls(loader, key->spec, item);
            else if (json_is_null(item) &&
                     (key->form == FORM_BY_STAT ? is_stat(name)
                                                : json_object_get(ids, name) != NULL))
                json_object_del(value, name);
        }
        if (json_is_null(value))
            json_object_del(object, key->name);
        else if (value && key->spec && key->plurality == SINGLE)
            drop_nulls(loader, key->spec, value);
    }
}

/* Text counts by its length too, since each heir gets a copy. */
static int64_t count_values(json_t *json)
{
    int64_t count = 1 + (int64_t)json_string_length(json) / 8;
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        count += count_values(json_object_iter_value(at));
    for (size_t i = 0; i < json_array_size(json); i++)
        count += count_values(json_array_get(json, i));
    return count;
}

/* The entry that another is like, or NULL. Only an entry's own `like` is its fault. */
static json_t *parent_of(Loader *loader, json_t *section, json_t *entry, bool own)
{
    json_t *like = json_object_get(entry, "like");
    json_t *parent =
        json_is_string(like) ? json_object_get(section, json_string_value(like)) : NULL;
    if (like && !json_is_object(parent))
        loader_note_damage(loader, LACKS_ANCESTOR);
    if (parent || !like || !own)
        return parent;
    if (!json_is_string(like)) {
        loader_fault(loader, "This must be the id of another entry.");
        return NULL;
    }
    Guess guess = {json_string_value(like)};
    if (loader_excuses(loader, guess.written))
        return NULL;
    for (void *at = json_object_iter(section); at; at = json_object_iter_next(section, at))
        guess_offer(&guess, json_object_iter_key(at));
    loader_unknown(loader, "entry", &guess);
    return NULL;
}

static json_t *resolve(Loader *loader, json_t *section, json_t *entry)
{
    json_t *line[MAX_LIKE_DEPTH + 1] = {entry};
    int32_t count = 1;
    for (json_t *parent; (parent = parent_of(loader, section, line[count - 1], count == 1));) {
        if (count > MAX_LIKE_DEPTH) {
            loader_fault(loader, "This goes round in a circle, or more than %d deep.",
                         MAX_LIKE_DEPTH);
            loader_note_damage(loader, LACKS_ANCESTOR);
            break;
        }
        line[count++] = parent;
    }
    json_t *resolved = NULL;
    while (count--) {
        json_t *merged = merge(resolved, line[count]);
        json_decref(resolved);
        resolved = merged;
    }
    json_object_del(resolved, "like");
    return resolved;
}

bool loader_inherit(Loader *loader)
{
    int64_t values = 0;
    EACH_SECTION (section) {
        const char *name = section_info[section].name;
        json_t *written = json_object_get(loader->source, name), *entries = json_object();
        json_object_set_new(loader->pack->entries, name, entries);
        for (void *at = json_object_iter(written); at; at = json_object_iter_next(written, at)) {
            loader_visit(loader, name, json_object_iter_key(at));
            size_t mark = loader_enter(loader, "like");
            json_t *entry = resolve(loader, written, json_object_iter_value(at));
            loader_leave(loader, mark);
            if (json_object_get(json_object_iter_value(at), "like"))
                drop_nulls(loader, section_specs[section], entry);
            json_object_set_new(entries, json_object_iter_key(at), entry);
            values += count_values(entry);
            if (values > MAX_PACK_VALUES) {
                loader_fault(loader, "With `like` filled in, the pack has more than %d values.",
                             MAX_PACK_VALUES);
                return false;
            }
        }
    }
    return true;
}
