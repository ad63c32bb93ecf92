/* Gathers a pack's dialogue files: their structure into its rules, and their wording, in each
 * language, into its looks. */
#include <stdio.h>
#include <string.h>

#include "pack/dialogue/script.h"

typedef ARRAY_OF(Script) Scripts;

typedef struct Place {
    char text[2 * MAX_ID_BYTES];
} Place;

static Place place_of(const char *language, const char *id)
{
    Place place;
    (void)snprintf(place.text, sizeof place.text, "%s%sdialogues.%s", language,
                   language[0] ? "." : "", id);
    return place;
}

static const char *file_of(const Loader *loader, const char *language, const char *id)
{
    return json_string_value(json_object_get(loader->origins, place_of(language, id).text));
}

/* Takes the passage's id away, after a fault, if another has it. */
static void claim(Loader *loader, const Script *script, Passage *passage)
{
    const char *id = passage->id.text, *other = file_of(loader, script->language, id);
    loader->file = script->file;
    script_at(loader, passage->heading);
    if (other || strcmp(id, "end") == 0) {
        loader_fault(loader, "The name \"%s\" is taken%s%s.", id, other ? ", in " : "",
                     other ? other : "");
        passage->id = (Name){""};
    } else if (id[0]) {
        json_object_set_new(loader->origins, place_of(script->language, id).text,
                            json_string_nocheck(script->file));
        if (!script->language[0])
            object_in(object_in(loader->source, "dialogues"), id);
    }
}

static void keep_wordings(Loader *loader, const char *language, const char *id, json_t *wordings)
{
    json_object_set(object_in(object_in(loader->pack->looks, "wordings"), language), id, wordings);
}

static void add_original(Loader *loader, const Passage *passage, const Compiled *compiled)
{
    const char *id = passage->id.text;
    Place place = place_of("", id);
    bool faulty = compiled->faulty;
    for (size_t i = 0; i < json_array_size(compiled->steps); i++) {
        json_t *signal = json_object_get(json_array_get(compiled->steps, i), "signal");
        json_t *wording = json_array_get(compiled->wordings, i);
        if (signal)
            object_in(object_in(loader->source, "signals"), json_string_value(signal));
        script_at(loader, (int32_t)json_integer_value(json_array_get(compiled->lines, i)));
        if (json_is_string(wording) && !json_string_length(wording) && !faulty)
            loader_fault(loader, "This says nothing.");
    }
    /* What is left of a faulty one would only give rise to more faults. */
    json_object_set_new(json_object_get(json_object_get(loader->source, "dialogues"), id), "steps",
                        faulty ? json_pack("[{}]") : json_incref(compiled->steps));
    if (faulty)
        json_object_set_new(loader->damage, place.text, json_integer(LACKS_VALUE));
    json_object_set(loader->lines, place.text, compiled->lines);
    keep_wordings(loader, "", id, compiled->wordings);
}

/* A line that is missing or added shifts the places that steps lead to, so those are compared only
 * once all else is alike. */
static bool steps_differ(json_t *a, json_t *b, bool with_places)
{
    if (!a || !b)
        return a != b;
    if (with_places)
        return !json_equal(a, b);
    json_t *left = json_copy(a), *right = json_copy(b);
    json_object_del(left, "to");
    json_object_del(right, "to");
    bool differ = !json_equal(left, right);
    json_decref(left);
    json_decref(right);
    return differ;
}

/* The line of the step, or else of the next that has one, or else of the last. */
static int32_t line_near(json_t *lines, size_t index)
{
    int32_t line = 0;
    for (size_t i = 0; i < json_array_size(lines); i++) {
        int32_t own = (int32_t)json_integer_value(json_array_get(lines, i));
        if (own && i >= index)
            return own;
        line = own ? own : line;
    }
    return line;
}

static void add_translation(Loader *loader, const Script *script, const Passage *passage,
                            const Compiled *compiled)
{
    const char *id = passage->id.text;
    json_t *dialogues = json_object_get(loader->source, "dialogues");
    json_t *steps = json_object_get(json_object_get(dialogues, id), "steps");
    if (!steps) {
        script_at(loader, passage->heading);
        loader_fault(loader,
                     "There is no conversation \"%s\" to translate. The \".%s.\" in this file's "
                     "name makes it a translation.",
                     id, script->language);
        return;
    }
    if (compiled->faulty || loader_damage(loader, SECTION_DIALOGUES, id))
        return;
    size_t count = json_array_size(steps) + 1;
    for (size_t i = 0; i < 2 * count; i++) {
        size_t at = i % count;
        if (!steps_differ(json_array_get(steps, at), json_array_get(compiled->steps, at),
                          i >= count))
            continue;
        script_at(loader, line_near(compiled->lines, at));
        loader_fault(loader,
                     "From here on, this differs from line %d of %s. A translation changes only "
                     "what is said.",
                     line_near(json_object_get(loader->lines, place_of("", id).text), at),
                     file_of(loader, "", id));
        return;
    }
    keep_wordings(loader, script->language, id, compiled->wordings);
}

static void compile_script(Loader *loader, const Script *script)
{
    loader->file = script->file;
    EACH_ITEM (Passage, passage, script->passages) {
        Compiled compiled = script_compile(loader, passage);
        if (passage->id.text[0] && script->language[0])
            add_translation(loader, script, passage, &compiled);
        else if (passage->id.text[0])
            add_original(loader, passage, &compiled);
        json_decref(compiled.steps);
        json_decref(compiled.lines);
        json_decref(compiled.wordings);
    }
}

/* Originals come before translations, and all declarations before any use. */
void loader_gather_dialogue(Loader *loader, EmbeddedFiles files)
{
    Scripts scripts = {0};
    for (int32_t translated = 0; translated < 2; translated++) {
        EACH_ITEM (EmbeddedFile, file, files) {
            Script script;
            if (!file_is_script(file->name) || script_is_translation(file->name) != translated)
                continue;
            script_split(loader, file, &script);
            for (int32_t i = 0; i < script.passages.count; i++)
                claim(loader, &script, &script.passages.items[i]);
            ARRAY_PUSH(scripts, script);
        }
    }
    for (int32_t i = 0; i < scripts.count; i++) {
        compile_script(loader, &scripts.items[i]);
        script_free(&scripts.items[i]);
    }
    free(scripts.items);
    loader->place[0] = '\0';
}
