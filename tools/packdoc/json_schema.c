/* The schema of one file of a pack, in draft 7, which is the one that editors know best.
 *
 * Outside lists, an entry may be merged over the one that it is `like`. There any value may be
 * null, and keys are required only of an entry with no `like`. */
#include <jansson.h>

#include "pack/pack.h"
#include "pack/sound_format.h"
#include "tools/packdoc/packdoc.h"

static json_t *object_schema(const Spec *spec, bool merged);

static json_t *with(json_t *schema, const char *keyword, json_t *value)
{
    CHECK(json_object_set_new(schema, keyword, value) == 0);
    return schema;
}

static json_t *described(json_t *schema, const char *doc)
{
    return with(schema, "description", json_string(doc));
}

static json_t *or_null(json_t *schema)
{
    json_t *type = json_object_get(schema, "type");
    if (json_is_string(type))
        return with(schema, "type", json_pack("[Os]", type, "null"));
    if (type)
        json_array_append_new(type, json_string("null"));
    else
        json_array_append_new(json_object_get(schema, "enum"), json_null());
    return schema;
}

static json_t *int_schema(int32_t least, int32_t most)
{
    return json_pack("{ss si si}", "type", "integer", "minimum", least, "maximum", most);
}

static json_t *text_schema(int32_t least, int32_t most)
{
    return json_pack("{ss si si}", "type", "string", "minLength", least, "maxLength", most);
}

static json_t *id_schema(void)
{
    return json_pack("{ss so}", "type", "string", "pattern",
                     json_sprintf("^[a-z][a-z0-9_-]{0,%d}$", MAX_ID_BYTES - 1));
}

static json_t *list_schema(json_t *item, int32_t least, int32_t most)
{
    return json_pack("{ss si si so}", "type", "array", "minItems", least, "maxItems", most, "items",
                     item);
}

static json_t *closed_schema(json_t *properties)
{
    return json_pack("{ss sb so}", "type", "object", "additionalProperties", false, "properties",
                     properties);
}

static json_t *open_schema(json_t *value)
{
    return json_pack("{ss so}", "type", "object", "additionalProperties", value);
}

static json_t *by_id_schema(json_t *value)
{
    return with(open_schema(value), "propertyNames", id_schema());
}

static json_t *choice_schema(const Key *key)
{
    json_t *names = json_array();
    for (int32_t i = 0; key->form == FORM_WORD && key->words[i]; i++)
        json_array_append_new(names, json_string(key->words[i]));
    for (int32_t i = 0; key->form == FORM_COMMAND && command_type_at(i); i++)
        json_array_append_new(names, json_string(command_type_at(i)->name));
    for (int32_t i = 0; key->form == FORM_EVENT && i < EVENT_COUNT; i++) {
        if (event_info[i].name)
            json_array_append_new(names, json_string(event_info[i].name));
    }
    return json_pack("{so}", "enum", names);
}

static json_t *nullable_if(bool merged, json_t *schema)
{
    return merged ? or_null(schema) : schema;
}

static json_t *stats_schema(const Key *key, bool merged)
{
    json_t *stats = json_object();
    for (int32_t stat = 0; stat < STAT_COUNT; stat++) {
        const FieldInfo *field = stat_field(stat);
        json_t *number = key->min < key->max ? int_schema(key->min, key->max)
                                             : int_schema(field->min, field->max);
        with(stats, field->name, described(nullable_if(merged, number), field->doc));
    }
    return closed_schema(stats);
}

static json_t *value_schema(const Key *key, bool merged)
{
    switch (key->form) {
    case FORM_INT:
        return with(int_schema(key->min, key->max), "default", json_integer(key->usual));
    case FORM_FLAG:
        return json_pack("{ss}", "type", "boolean");
    case FORM_TEXT:
        return text_schema(key->min, key->max);
    case FORM_ID:
    case FORM_REF:
        return id_schema();
    case FORM_WORD:
    case FORM_EVENT:
    case FORM_COMMAND:
        return choice_schema(key);
    case FORM_TAGS:
        return json_pack("{ss so}", "type", "array", "items", id_schema());
    case FORM_FORMULA:
        return json_pack("{s[ss] si si si}", "type", "integer", "string", "minimum", -MAX_AMOUNT,
                         "maximum", MAX_AMOUNT, "maxLength", MAX_FORMULA_BYTES);
    case FORM_HEX:
        return list_schema(int_schema(key->min, key->max), 2, 2);
    case FORM_RULE:
        return json_pack("{ss ss}", "type", "string", "pattern", "^[Bb][1-8]*/[Ss][0-8]*[Hh]?$");
    case FORM_BY_ID:
        return by_id_schema(nullable_if(merged, int_schema(key->min, key->max)));
    case FORM_BY_STAT:
        return stats_schema(key, merged);
    case FORM_OBJECT:
        return object_schema(key->spec, merged);
    case FORM_EFFECT:
        break;
    }
    return json_pack("{ss}", "$ref", "#/definitions/effect");
}

static json_t *key_schema(const Key *key, bool merged)
{
    json_t *schema = value_schema(key, merged && key->plurality != LIST);
    if (key->plurality == LIST)
        schema = list_schema(schema, key->required, key->limit);
    if (key->plurality == NAMED)
        schema = with(open_schema(nullable_if(merged, schema)), "maxProperties",
                      json_integer(key->limit));
    return described(nullable_if(merged, schema), key->doc);
}

/* The keys that an object must have, and those that the objects merged into it must. */
static json_t *requirements(const Spec *spec)
{
    json_t *schema = json_object(), *names = json_array(), *inner = json_object();
    EACH_ITEM (Key, key, spec->keys) {
        if (key->required)
            json_array_append_new(names, json_string(key->name));
        if (key->form != FORM_OBJECT || key->plurality == LIST)
            continue;
        json_t *own = requirements(key->spec);
        if (json_object_size(own))
            with(inner, key->name,
                 key->plurality == NAMED ? json_pack("{sO}", "additionalProperties", own)
                                         : json_incref(own));
        json_decref(own);
    }
    if (json_array_size(names))
        json_object_set(schema, "required", names);
    if (json_object_size(inner))
        json_object_set(schema, "properties", inner);
    json_decref(names);
    json_decref(inner);
    return schema;
}

static json_t *object_schema(const Spec *spec, bool merged)
{
    json_t *properties = json_object(), *required = json_array();
    EACH_ITEM (Key, key, spec->keys) {
        with(properties, key->name, key_schema(key, merged));
        if (key->required && !merged)
            json_array_append_new(required, json_string(key->name));
    }
    json_t *schema = described(closed_schema(properties), spec->doc);
    if (json_array_size(required))
        json_object_set(schema, "required", required);
    json_decref(required);
    return schema;
}

static json_t *entry_schema(const Spec *spec)
{
    json_t *schema = object_schema(spec, true), *required = requirements(spec);
    with(json_object_get(schema, "properties"), "like",
         described(id_schema(), "Another entry of this section, from which this one starts."));
    if (json_object_size(required))
        json_object_set(with(schema, "if", json_pack("{s[s]}", "required", "like")), "else",
                        required);
    json_decref(required);
    return schema;
}

static json_t *effect_schema(void)
{
    json_t *names = json_array(), *cases = json_array();
    const EffectType *type;
    for (int32_t i = 0; (type = effect_type_at(i)); i++) {
        Key keys[MAX_EFFECT_KEYS];
        Spec spec = format_effect(type, keys);
        json_t *schema = object_schema(&spec, false);
        with(json_object_get(schema, "properties"), "do", described(json_object(), type->doc));
        json_array_append_new(names, json_string(type->name));
        json_array_append_new(cases,
                              json_pack("{s{s[s] s{s{ss}}} so}", "if", "required", "do",
                                        "properties", "do", "const", type->name, "then", schema));
    }
    return json_pack("{ss s[s] s{s{so}} so}", "type", "object", "required", "do", "properties",
                     "do", "enum", names, "allOf", cases);
}

static json_t *look_schema(const char *definition, const char *doc)
{
    json_t *shelves = json_object(),
           *shelf = json_pack("{ss+}", "$ref", "#/definitions/", definition);
    for (Section section = SECTION_NONE + 1; section < SECTION_COUNT; section++)
        json_object_set(shelves, section_info[section].name, shelf);
    json_object_set(shelves, "commands", shelf);
    return described(closed_schema(with(shelves, "stats", shelf)), doc);
}

static json_t *translations_schema(void)
{
    json_t *schema = open_schema(look_schema("text", "The pack's text in this language."));
    with(schema, "propertyNames", json_pack("{ss}", "pattern", "^[a-z]{2,3}$"));
    with(schema, "maxProperties", json_integer(MAX_TRANSLATIONS));
    return described(schema, "The pack's text by language, such as \"de\".");
}

static json_t *sound_schema(void)
{
    json_t *keys = with(json_object(), tempo_key.name, key_schema(&tempo_key, false));
    for (int32_t i = 0; i < SOUND_SHELF_COUNT; i++) {
        const SoundShelfInfo *shelf = &sound_shelves[i];
        with(keys, shelf->name,
             with(by_id_schema(object_schema(shelf->spec, false)), "maxProperties",
                  json_integer(shelf->limit)));
    }
    return described(closed_schema(keys), "The cues and the music that clients synthesise.");
}

static json_t *definitions(void)
{
    json_t *text = json_pack(
        "{so so so}", "name", described(text_schema(0, MAX_LOOK_BYTES), "What players call it."),
        "about", described(text_schema(0, MAX_LOOK_BYTES), "A sentence or two for players."),
        "choices",
        described(by_id_schema(text_schema(0, MAX_LOOK_BYTES)),
                  "The names of an option's choices."));
    with(text, "body", described(text_schema(0, MAX_BODY_BYTES), "A letter, a paragraph a line."));
    with(text, "boon", described(text_schema(0, MAX_LOOK_BYTES), "What a bargain gives."));
    with(text, "sacrifice", described(text_schema(0, MAX_LOOK_BYTES), "What a bargain takes."));
    return json_pack("{so so so}", "effect", effect_schema(), "text",
                     by_id_schema(closed_schema(text)), "art",
                     by_id_schema(json_pack("{ss}", "type", "object")));
}

void json_schema_print(void)
{
    json_t *file = json_pack("{s{ss} so}", "$schema", "type", "string", "engine",
                             described(int_schema(1, ENGINE_VERSION),
                                       "The engine that the pack is for. One file names it."));
    for (Section section = SECTION_NONE + 1; section < SECTION_COUNT; section++)
        with(file, section_info[section].name,
             with(by_id_schema(entry_schema(section_specs[section])), "maxProperties",
                  json_integer(section_info[section].limit)));
    with(file, "text", look_schema("text", "Names and descriptions, by section and id."));
    with(file, "art", look_schema("art", "How clients draw things, by section and id."));
    with(file, "translations", translations_schema());
    with(file, "sound", sound_schema());

    json_t *schema =
        json_pack("{ss ss ss ss sb so so}", "$schema", "http://json-schema.org/draft-07/schema#",
                  "$comment", "Generated by tools/packdoc from server/pack/format.c.", "title",
                  "A file of a Skep pack", "type", "object", "additionalProperties", false,
                  "properties", file, "definitions", definitions());
    CHECK(schema);
    (void)json_dumpf(schema, stdout, JSON_INDENT(2));
    puts("");
    json_decref(schema);
}
