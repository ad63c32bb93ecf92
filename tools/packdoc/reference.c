#include <string.h>

#include "pack/pack.h"
#include "pack/sound_format.h"
#include "tools/packdoc/packdoc.h"

static void print_section_link(Section section)
{
    printf("[%s](#%s)", section_specs[section]->name, section_info[section].name);
}

static void print_value(const Key *key)
{
    static const char *const plain[FORM_EFFECT + 1] = {
        [FORM_FLAG] = "true or false",           [FORM_ID] = "id",
        [FORM_TAGS] = "list of [tags](#tags)",   [FORM_FORMULA] = "[formula](#formula-functions)",
        [FORM_RULE] = "Life-like rule",          [FORM_EVENT] = "[event](#events)",
        [FORM_COMMAND] = "[command](#commands)", [FORM_EFFECT] = "[effect](#effects)",
    };
    if (plain[key->form]) {
        printf("%s", plain[key->form]);
    } else if (key->form == FORM_WORD) {
        for (int32_t i = 0; key->words[i]; i++)
            printf("%s`%s`", i ? ", " : "", key->words[i]);
    } else if (key->form == FORM_REF) {
        print_section_link(key->section);
    } else if (key->form == FORM_OBJECT) {
        printf("[%s](#%s)", key->spec->name, key->spec->name);
    } else if (key->form == FORM_BY_STAT && key->min == key->max) {
        printf("number by [stat](#stats)");
    } else {
        printf("%s%d to %d", key->form == FORM_HEX ? "`[q, r]`, each " : "", key->min, key->max);
        printf("%s", key->form == FORM_TEXT      ? " bytes of text"
                     : key->form == FORM_BY_STAT ? " by [stat](#stats)"
                     : key->form == FORM_BY_ID   ? " by "
                                                 : "");
        if (key->form == FORM_BY_ID)
            print_section_link(key->section);
    }
}

static void print_key(const Key *key)
{
    printf("| `%s` | ", key->name);
    if (key->plurality != SINGLE)
        printf(key->plurality == LIST ? "list of up to %d: " : "up to %d, by name: ", key->limit);
    print_value(key);
    printf(" | ");
    if (key->required)
        printf("required");
    else if (key->form == FORM_INT)
        printf("%d", key->usual);
    else if (key->form == FORM_WORD)
        printf("`%s`", key->words[0]);
    printf(" | %s |\n", key->doc);
}

static void print_key_header(void)
{
    puts("\n| Key | Value | Default | Meaning |\n|---|---|---|---|");
}

/* And then those of the objects within it. */
static void print_keys(const Spec *spec)
{
    if (spec->keys.count)
        print_key_header();
    EACH_ITEM (Key, key, spec->keys)
        print_key(key);
    EACH_ITEM (Key, key, spec->keys) {
        if (key->form == FORM_OBJECT) {
            printf("\n#### %s\n\n%s\n", key->spec->name, key->spec->doc);
            print_keys(key->spec);
        }
    }
}

static void print_sections(void)
{
    puts("\n## Sections\n\nA section holds entries by id. Any entry may also have `like`. A key "
         "with no default shown is\nfalse, zero or empty when it is left out.");
    for (Section section = SECTION_NONE + 1; section < SECTION_COUNT; section++) {
        printf("\n### %s\n\n%s A pack has up to %d.\n", section_info[section].name,
               section_specs[section]->doc, section_info[section].limit);
        print_keys(section_specs[section]);
    }
}

static void print_sound(void)
{
    puts("\n## Sound\n\n`sound` holds this key, and voices, cues, layers and speakers by id. "
         "[sound.md](sound.md) explains them.");
    print_key_header();
    print_key(&tempo_key);
    for (int32_t i = 0; i < SOUND_SHELF_COUNT; i++) {
        const SoundShelfInfo *shelf = &sound_shelves[i];
        printf("\n### %s\n\n%s A pack has up to %d.\n", shelf->name, shelf->spec->doc,
               shelf->limit);
        print_keys(shelf->spec);
    }
}

static void print_stats(void)
{
    puts("\n## Stats\n\n| Stat | Range | Meaning |\n|---|---|---|");
    for (int32_t stat = 0; stat < STAT_COUNT; stat++) {
        const FieldInfo *field = stat_field(stat);
        printf("| `%s` | %d to %d | %s |\n", field->name, field->min, field->max, field->doc);
    }
}

typedef ARRAY_OF(Key) Keys;

static void add_once(Keys *keys, const Key *key)
{
    EACH_ITEM (Key, known, *keys) {
        if (strcmp(known->name, key->name) == 0)
            return;
    }
    ARRAY_PUSH(*keys, *key);
}

static void print_effects(void)
{
    static const char *const grains[] = {
        [ONCE] = "once", [PER_TILE] = "on each tile", [PER_PIECE] = "on each piece"};
    puts("\n## Effects\n\nAn effect is an object with its name in `do`, such as "
         "`{\"do\": \"heal\", \"amount\": 5}`.\n\n"
         "| Effect | Runs | Keys | Meaning |\n|---|---|---|---|");
    Keys all = {0};
    const EffectType *type;
    for (int32_t i = 0; (type = effect_type_at(i)); i++) {
        Key keys[MAX_EFFECT_KEYS];
        Spec spec = format_effect(type, keys);
        printf("| `%s` | %s | ", type->name, grains[type->grain]);
        EACH_ITEM (Key, key, spec.keys) {
            printf("%s`%s`", key == keys ? "" : ", ", key->name);
            add_once(&all, key);
        }
        printf(" | %s |\n", type->doc);
    }
    print_key_header();
    EACH_ITEM (Key, key, all)
        print_key(key);
    free(all.items);
}

static void print_events(void)
{
    puts("\n## Events\n\nA trigger can be `on` any of these. `piece` is its target.\n\n"
         "| Event | Meaning |\n|---|---|");
    for (int32_t tag = 0; tag < EVENT_COUNT; tag++) {
        if (event_info[tag].name)
            printf("| `%s` | %s |\n", event_info[tag].name, event_info[tag].doc);
    }
}

static void print_functions(void)
{
    puts("\n## Formula functions\n\n[modding.md](modding.md#formulas) has the operators. A player "
         "can type those marked \\* into the sandbox's\n`shape` command.\n\n"
         "| Function | Meaning |\n|---|---|");
    const Function *function;
    for (int32_t i = 0; (function = function_at(i)); i++) {
        if (!format_is_id(function->name))
            continue;
        printf("| `%s", function->name);
        for (int32_t at = 0; at < function->parameter_count; at++)
            printf("%s%s", at ? ", " : "(",
                   function->section ? section_specs[function->section]->name
                                     : (char[]){(char)('a' + at), '\0'});
        printf("%s`%s | %s |\n", function->parameter_count ? ")" : "", function->pure ? " \\*" : "",
               function->doc);
    }
}

static void print_argument(const Argument *argument)
{
    static const char *const plain[] = {
        [SLOT_PIECE] = "id of a piece", [SLOT_ROW] = "id of a row", [SLOT_SEAT] = "number",
        [SLOT_ROTATION] = "0 to 5",     [SLOT_TILE] = "`[q, r]`",   [SLOT_TEXT] = "text",
        [SLOT_BUNDLE] = "bytes"};
    printf("`%s` (%s", argument->key, argument->optional ? "optional: " : "");
    if (argument->slot == SLOT_SUBJECT)
        print_section_link(argument->section);
    else if (argument->slot == SLOT_AMOUNT)
        printf("%d to %d", argument->min, argument->max);
    else
        printf("%s", plain[argument->slot]);
    printf(")");
}

/* Their meanings are the standard pack's text, as its catalogue has it. */
static void print_commands(void)
{
    Pack *pack = pack_standard();
    Buffer encoded = {0};
    pack_write_catalogue(pack, pack, OWN_LANGUAGE, &encoded);
    Document catalogue;
    CHECK(wire_decode(buffer_bytes(&encoded), WIRE_SERVER_LIMITS, &catalogue, NULL) == ERR_NONE);

    puts("\n## Commands\n\nA command is a map with its name in `do`, such as "
         "`{do: \"move\", piece: 16, tile: [12, 9]}`. A hint names one.\n\n"
         "| Command | Arguments | Meaning |\n|---|---|---|");
    const CommandType *type;
    for (int32_t i = 0; (type = command_type_at(i)); i++) {
        printf("| `%s` | ", type->name);
        for (const Argument *argument = type->arguments; argument->key; argument++) {
            printf("%s", argument == type->arguments ? "" : ", ");
            print_argument(argument);
        }
        Bytes about = bytes_of("");
        wire_text(wire_get(wire_at(wire_get(&catalogue.root, "commands"), (size_t)i), "about"),
                  &about);
        printf(" | %.*s |\n", BYTES_ARG(about));
    }
    wire_free(&catalogue);
    buffer_free(&encoded);
    pack_free(pack);
}

void reference_print(void)
{
    puts("# Pack reference\n\n"
         "Every [section](#sections), [stat](#stats), [effect](#effects), [event](#events),\n"
         "[formula function](#formula-functions) and [command](#commands) that a pack can use.\n"
         "[modding.md](modding.md) shows how. This page and schema/pack.schema.json are generated "
         "by\n"
         "`cmake --build build --target pack-reference`.");
    print_sections();
    print_sound();
    print_stats();
    print_effects();
    print_events();
    print_functions();
    print_commands();
}
