/* Text and art: checking them, and joining them to the rules for clients. */
#include <stdio.h>
#include <string.h>

#include "pack/loader.h"
#include "protocol/text.h"
#include "sim/kernel/system.h"

/* A shelf is a section, or one of these. */
enum { SHELF_COMMANDS = SECTION_COUNT, SHELF_STATS, SHELF_COUNT };

static const char *shelf_name(int32_t shelf)
{
    return shelf == SHELF_COMMANDS ? "commands"
           : shelf == SHELF_STATS  ? "stats"
                                   : section_info[shelf].name;
}

/* NULL past the last. */
static const char *shelf_id(const Pack *pack, int32_t shelf, int32_t index)
{
    if (shelf == SHELF_COMMANDS)
        return command_type_at(index) ? command_type_at(index)->name : NULL;
    if (shelf == SHELF_STATS)
        return index < STAT_COUNT ? stat_info[index].name : NULL;
    return index < rules_count(&pack->rules, (Section)shelf)
               ? rules_id(&pack->rules, (Section)shelf, index + 1)
               : NULL;
}

static json_t *look_of(const Pack *pack, const char *look, int32_t shelf, const char *id)
{
    return json_object_get(json_object_get(json_object_get(pack->looks, look), shelf_name(shelf)),
                           id);
}

static void check_line(Loader *loader, json_t *line)
{
    if (!json_is_string(line) || json_string_length(line) > MAX_LOOK_BYTES ||
        !text_is_plain(bytes_of(json_string_value(line))))
        loader_fault(loader, "This must be one line of text, of at most %d bytes.", MAX_LOOK_BYTES);
}

static void check_text(Loader *loader, json_t *text, int32_t shelf)
{
    for (void *at = json_object_iter(text); at; at = json_object_iter_next(text, at)) {
        Guess guess = {json_object_iter_key(at)};
        json_t *value = json_object_iter_value(at);
        size_t mark = loader_enter(loader, guess.written);
        guess_offer(&guess, "name");
        guess_offer(&guess, "about");
        if (shelf == SECTION_OPTIONS && !strcmp(guess.written, "choices") &&
            json_is_object(value)) {
            for (void *choice = json_object_iter(value); choice;
                 choice = json_object_iter_next(value, choice))
                check_line(loader, json_object_iter_value(choice));
        } else if (guess.best && !strcmp(guess.written, guess.best)) {
            check_line(loader, value);
        } else {
            loader_unknown(loader, "key", &guess);
        }
        loader_leave(loader, mark);
    }
}

static void check_shelf(Loader *loader, const char *look, int32_t shelf)
{
    char place[2 * MAX_ID_BYTES];
    (void)snprintf(place, sizeof place, "%s.%s", look, shelf_name(shelf));
    json_t *entries =
        json_object_get(json_object_get(loader->pack->looks, look), shelf_name(shelf));
    for (void *at = json_object_iter(entries); at && loader->fault_count <= MAX_FAULTS_KEPT;
         at = json_object_iter_next(entries, at)) {
        Guess guess = {json_object_iter_key(at)};
        loader_visit(loader, place, guess.written);
        for (int32_t i = 0; shelf_id(loader->pack, shelf, i); i++)
            guess_offer(&guess, shelf_id(loader->pack, shelf, i));
        if ((!guess.best || guess.distance) && !loader_excuses(loader, guess.written))
            loader_unknown(loader, "entry", &guess);
        else if (!json_is_object(json_object_iter_value(at)))
            loader_fault(loader, "This must be an object, in braces.");
        else if (!strcmp(look, "text"))
            check_text(loader, json_object_iter_value(at), shelf);
    }
}

void loader_check_looks(Loader *loader)
{
    for (int32_t shelf = SECTION_NONE + 1; shelf < SHELF_COUNT; shelf++) {
        check_shelf(loader, "text", shelf);
        check_shelf(loader, "art", shelf);
    }
}

static void add_pair(Batch *pairs, const char *key, json_t *value)
{
    if (value) {
        put_text(batch_next(pairs), key);
        put_sorted(&pairs->bytes, value);
    }
}

static void write_entry(const Pack *pack, const Pack *looks, int32_t shelf, const char *id,
                        Buffer *out)
{
    Batch pairs = {0};
    put_text_at(batch_next(&pairs), "id", id);
    json_t *rules = json_object_get(json_object_get(pack->entries, shelf_name(shelf)), id);
    for (void *at = json_object_iter(rules); at; at = json_object_iter_next(rules, at))
        add_pair(&pairs, json_object_iter_key(at), json_object_iter_value(at));
    add_pair(&pairs, "name", json_object_get(look_of(looks, "text", shelf, id), "name"));
    add_pair(&pairs, "about", json_object_get(look_of(looks, "text", shelf, id), "about"));
    add_pair(&pairs, "art", look_of(looks, "art", shelf, id));
    put_batch_map(out, &pairs);
    buffer_free(&pairs.bytes);
}

void pack_write_catalogue(const Pack *pack, const Pack *looks, Buffer *out)
{
    put_map(out, SHELF_COUNT);
    put_bin_at(out, "pack", hash_bytes(&pack->hash));
    for (int32_t shelf = SECTION_NONE + 1; shelf < SHELF_COUNT; shelf++) {
        Batch entries = {0};
        for (int32_t i = 0; shelf_id(pack, shelf, i); i++)
            write_entry(pack, looks, shelf, shelf_id(pack, shelf, i), batch_next(&entries));
        put_text(out, shelf_name(shelf));
        put_batch_array(out, &entries);
        buffer_free(&entries.bytes);
    }
}

static void put_line_at(Buffer *out, const char *key, json_t *line, const char *otherwise)
{
    put_text_at(out, key, line ? json_string_value(line) : otherwise);
}

const char *pack_name_of(const Pack *pack, Section section, const char *id)
{
    json_t *name = json_object_get(look_of(pack, "text", section, id), "name");
    return name ? json_string_value(name) : id;
}

static void write_option(const Pack *pack, const OptionDef *option, Buffer *out)
{
    json_t *text = look_of(pack, "text", SECTION_OPTIONS, option->id);
    put_map(out, 4);
    put_text_at(out, "id", option->id);
    put_line_at(out, "name", json_object_get(text, "name"), option->id);
    put_text_at(out, "default", option->usual_id);
    put_text(out, "choices");
    put_array(out, (size_t)option->choices.count);
    EACH_ITEM (Text, choice, option->choices) {
        put_map(out, 2);
        put_text_at(out, "id", *choice);
        put_line_at(out, "name", json_object_get(json_object_get(text, "choices"), *choice),
                    *choice);
    }
}

static void write_scenario(const Pack *pack, const ScenarioDef *scenario, Buffer *out)
{
    json_t *text = look_of(pack, "text", SECTION_SCENARIOS, scenario->id);
    put_map(out, 10);
    put_text_at(out, "id", scenario->id);
    put_line_at(out, "name", json_object_get(text, "name"), scenario->id);
    put_line_at(out, "about", json_object_get(text, "about"), "");
    put_text_at(out, "featured_seed", scenario->featured_seed);
    put_int_at(out, "min_seats", scenario->min_seats);
    put_int_at(out, "max_seats", scenario->max_seats);
    put_bool_at(out, "contest", scenario->contest);
    put_bool_at(out, "ranked", !scenario->sandbox);
    put_bool_at(out, "fixed_layout", scenario->fixed_layout);
    put_text(out, "options");
    put_array(out, (size_t)scenario->options.count);
    EACH_ITEM (Ref, option, scenario->options)
        write_option(pack, DEF(&pack->rules, options, *option), out);
}

static int compare_scenarios(const void *left, const void *right)
{
    const ScenarioDef *a = left, *b = right;
    return a->order != b->order ? int_compare(a->order, b->order) : strcmp(a->id, b->id);
}

void pack_write_scenarios(const Pack *pack, Buffer *out)
{
    size_t count = (size_t)pack->rules.scenarios.count;
    ScenarioDef *sorted = memory_copy(pack->rules.scenarios.items, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_scenarios);
    put_array(out, count);
    for (size_t i = 0; i < count; i++)
        write_scenario(pack, &sorted[i], out);
    free(sorted);
}
