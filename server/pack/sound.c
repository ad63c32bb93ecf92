/* Sound: checking it, and writing it for clients with its defaults filled in and its tunes read. */
#include <stdio.h>
#include <string.h>

#include "pack/loader.h"
#include "pack/notes.h"
#include "pack/sound_format.h"

static json_t *sound_at(const Pack *pack, const char *key)
{
    return json_object_get(json_object_get(pack->looks, "sound"), key);
}

static void check_voice_name(Loader *loader, Text voice)
{
    json_t *voices = sound_at(loader->pack, "voices");
    if (json_object_get(voices, voice) || loader_excuses(loader, voice))
        return;
    Guess guess = {voice};
    for (void *at = json_object_iter(voices); at; at = json_object_iter_next(voices, at))
        guess_offer(&guess, json_object_iter_key(at));
    loader_unknown(loader, "voice", &guess);
}

static void check_part(Loader *loader, const PartDef *part)
{
    size_t mark = loader_enter(loader, "voice");
    if (part->voice)
        check_voice_name(loader, part->voice);
    loader_leave(loader, mark);

    loader_enter(loader, "notes");
    Tune tune = {0};
    Fault fault;
    if (part->notes && tune_read(part->notes, &tune, &fault))
        loader_fault(loader, "%s", fault.message);
    free(tune.notes.items);
    loader_leave(loader, mark);
}

/* NULL for one that only a client knows of. */
static const EventInfo *event_called(const char *name)
{
    for (const EventInfo *event = event_info; event < event_info + EVENT_COUNT; event++) {
        if (event->name && strcmp(event->name, name) == 0)
            return event;
    }
    return NULL;
}

/* Finds what would keep a cue from ever playing. */
static void check_cue(Loader *loader, const CueDef *cue, json_t *json)
{
    const char *name = json_string_value(json_object_get(json, "event"));
    const EventInfo *event = event_called(name);
    if (event && event->audience == AUDIENCE_SERVER)
        loader_fault(loader, "No client hears of the event \"%s\".", name);
    if (!event && (cue->pieces.count || cue->side))
        loader_fault(loader, "The event \"%s\" has no piece and no side.", name);
    if (!cue->subjects.count)
        return;
    size_t mark = loader_enter(loader, "subjects");
    if (event && event->subject) {
        EACH_ITEM (Text, subject, cue->subjects)
            loader_find_ref(loader, event->subject, *subject);
    } else {
        loader_fault(loader, "The event \"%s\" has no subject.", name);
    }
    loader_leave(loader, mark);
}

static void check_entry(Loader *loader, SoundShelf shelf, json_t *json)
{
    union {
        VoiceDef voice;
        CueDef cue;
        LayerDef layer;
        SpeechDef speech;
        PartDef part; /* with which all but a voice begin */
    } entry;
    memset(&entry, 0, sizeof entry);
    int32_t faults_before = loader->fault_count;
    loader_read_spec(loader, sound_shelves[shelf].spec, json, &entry);
    bool is_whole = loader->fault_count == faults_before;
    if (shelf != SOUND_VOICES)
        check_part(loader, &entry.part);
    if (is_whole && shelf == SOUND_CUES)
        check_cue(loader, &entry.cue, json);
    if (is_whole && shelf == SOUND_LAYERS && entry.layer.danger_from > entry.layer.danger_to)
        loader_fault(loader, "It would never play: \"danger_from\" is above \"danger_to\".");
}

void loader_check_sound(Loader *loader)
{
    loader->lacks_ancestor = false;
    for (SoundShelf shelf = 0; shelf < SOUND_SHELF_COUNT; shelf++) {
        const SoundShelfInfo *info = &sound_shelves[shelf];
        json_t *entries = sound_at(loader->pack, info->name);
        char place[MAX_ID_BYTES];
        (void)snprintf(place, sizeof place, "sound.%s", info->name);
        int32_t count = 0;
        for (void *at = json_object_iter(entries); at; at = json_object_iter_next(entries, at)) {
            loader_visit(loader, place, json_object_iter_key(at));
            if (++count > info->limit) {
                loader_fault(loader, "A pack has at most %d %s.", info->limit, info->name);
                break;
            }
            if (shelf == SOUND_SPEAKERS)
                loader_find_ref(loader, SECTION_SPEAKERS, json_object_iter_key(at));
            check_entry(loader, shelf, json_object_iter_value(at));
        }
    }
}

static void put_tune(Batch *pairs, const char *text)
{
    Tune tune = {0};
    CHECK(tune_read(text, &tune, NULL) == ERR_NONE);
    put_int_at(batch_next(pairs), "steps", tune.steps);
    Buffer *out = batch_next(pairs);
    put_text(out, "notes");
    put_array(out, (size_t)tune.notes.count);
    EACH_ITEM (Note, note, tune.notes) {
        put_array(out, 3);
        put_int(out, note->step);
        put_int(out, note->length);
        put_int(out, note->pitch);
    }
    free(tune.notes.items);
}

static void put_key(Batch *pairs, const Key *key, json_t *value)
{
    if (strcmp(key->name, "notes") == 0) {
        put_tune(pairs, json_string_value(value));
    } else if (value) {
        put_text(batch_next(pairs), key->name);
        put_sorted(&pairs->bytes, value);
    } else if (key->form == FORM_INT) {
        put_int_at(batch_next(pairs), key->name, key->usual);
    } else if (key->form == FORM_WORD) {
        put_text_at(batch_next(pairs), key->name, key->words[0]);
    }
}

static void write_shelf(const Spec *spec, json_t *entries, Buffer *out)
{
    Names ids = names_of(entries);
    put_array(out, (size_t)ids.count);
    EACH_ITEM (Text, id, ids) {
        Batch pairs = {0};
        put_text_at(batch_next(&pairs), "id", *id);
        EACH_ITEM (Key, key, spec->keys)
            put_key(&pairs, key, json_object_get(json_object_get(entries, *id), key->name));
        put_batch_map(out, &pairs);
        buffer_free(&pairs.bytes);
    }
    free(ids.items);
}

void sound_write(const Pack *pack, Buffer *out)
{
    Batch pairs = {0};
    put_key(&pairs, &tempo_key, sound_at(pack, tempo_key.name));
    for (SoundShelf shelf = 0; shelf < SOUND_SHELF_COUNT; shelf++) {
        const SoundShelfInfo *info = &sound_shelves[shelf];
        put_text(batch_next(&pairs), info->name);
        write_shelf(info->spec, sound_at(pack, info->name), &pairs.bytes);
    }
    put_batch_map(out, &pairs);
    buffer_free(&pairs.bytes);
}
