/* Joins a pack's rules to its text, art and sound, for clients. */
#include <string.h>

#include "pack/looks.h"

static void add_pair(Batch *pairs, const char *key, json_t *value)
{
    if (value) {
        put_text(batch_next(pairs), key);
        put_sorted(&pairs->bytes, value);
    }
}

static void add_line(Batch *pairs, const Pack *looks, Language language, LinePlace place)
{
    const char *line = looks_line(looks, language, place, NULL);
    if (line)
        put_text_at(batch_next(pairs), place.key, line);
}

static void write_entry(const Pack *pack, const Pack *looks, Language language, int32_t shelf,
                        const char *id, Buffer *out)
{
    Batch pairs = {0};
    put_text_at(batch_next(&pairs), "id", id);
    /* A dialogue's steps would give away what each option leads to. */
    json_t *rules = shelf == SECTION_DIALOGUES
                        ? NULL
                        : json_object_get(json_object_get(pack->entries, shelf_name(shelf)), id);
    for (void *at = json_object_iter(rules); at; at = json_object_iter_next(rules, at))
        add_pair(&pairs, json_object_iter_key(at), json_object_iter_value(at));
    for (const char *const *key = shelf_lines(shelf); *key; key++)
        add_line(&pairs, looks, language, (LinePlace){shelf, id, *key});
    add_pair(&pairs, "art", looks_art(looks, shelf, id));
    put_batch_map(out, &pairs);
    buffer_free(&pairs.bytes);
}

void pack_write_catalogue(const Pack *pack, const Pack *looks, Language language, Buffer *out)
{
    put_map(out, SHELF_COUNT + 1);
    put_bin_at(out, "pack", hash_bytes(&pack->hash));
    put_text(out, "sound");
    sound_write(looks, out);
    EACH_SHELF (shelf) {
        Batch entries = {0};
        for (int32_t i = 0; shelf_id(pack, shelf, i); i++)
            write_entry(pack, looks, language, shelf, shelf_id(pack, shelf, i),
                        batch_next(&entries));
        put_text(out, shelf_name(shelf));
        put_batch_array(out, &entries);
        buffer_free(&entries.bytes);
    }
}

const char *pack_name_of(const Pack *pack, Language language, Section section, const char *id)
{
    return looks_line(pack, language, (LinePlace){section, id, "name"}, id);
}

static void write_option(const Pack *pack, Language language, const OptionDef *option, Buffer *out)
{
    put_map(out, 4);
    put_text_at(out, "id", option->id);
    put_text_at(out, "name", pack_name_of(pack, language, SECTION_OPTIONS, option->id));
    put_text_at(out, "default", option->usual_id);
    put_text(out, "choices");
    put_array(out, (size_t)option->choices.count);
    EACH_ITEM (Text, choice, option->choices) {
        put_map(out, 2);
        put_text_at(out, "id", *choice);
        LinePlace place = {SECTION_OPTIONS, option->id, "choices", *choice};
        put_text_at(out, "name", looks_line(pack, language, place, *choice));
    }
}

static void write_scenario(const Pack *pack, Language language, const ScenarioDef *scenario,
                           Buffer *out)
{
    LinePlace about = {SECTION_SCENARIOS, scenario->id, "about"};
    put_map(out, 10);
    put_text_at(out, "id", scenario->id);
    put_text_at(out, "name", pack_name_of(pack, language, SECTION_SCENARIOS, scenario->id));
    put_text_at(out, "about", looks_line(pack, language, about, ""));
    put_text_at(out, "featured_seed", scenario->featured_seed);
    put_int_at(out, "min_seats", scenario->min_seats);
    put_int_at(out, "max_seats", scenario->max_seats);
    put_bool_at(out, "contest", scenario->contest);
    put_bool_at(out, "ranked", !scenario->sandbox && scenario->role == ROLE_MATCH);
    put_bool_at(out, "fixed_layout", scenario->fixed_layout);
    put_text(out, "options");
    put_array(out, (size_t)scenario->options.count);
    EACH_ITEM (Ref, option, scenario->options)
        write_option(pack, language, DEF(&pack->rules, options, *option), out);
}

static int compare_scenarios(const void *left, const void *right)
{
    const ScenarioDef *a = left, *b = right;
    return a->order != b->order ? int_compare(a->order, b->order) : strcmp(a->id, b->id);
}

static void write_with_role(const Pack *pack, Language language, ScenarioRole role, Buffer *out)
{
    ScenarioDef *sorted = memory_new((size_t)pack->rules.scenarios.count, sizeof *sorted);
    size_t count = 0;
    EACH_ITEM (ScenarioDef, scenario, pack->rules.scenarios) {
        if (scenario->role == role)
            sorted[count++] = *scenario;
    }
    qsort(sorted, count, sizeof *sorted, compare_scenarios);
    put_array(out, count);
    for (size_t i = 0; i < count; i++)
        write_scenario(pack, language, &sorted[i], out);
    free(sorted);
}

void pack_write_scenarios(const Pack *pack, Language language, Buffer *out)
{
    write_with_role(pack, language, ROLE_MATCH, out);
}

void pack_write_campaigns(const Pack *pack, Language language, Buffer *out)
{
    write_with_role(pack, language, ROLE_HUB, out);
}
