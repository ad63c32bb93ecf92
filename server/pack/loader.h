/* The stages of loading a pack, and what they share. Each goes on past a fault, so that an author
 * hears of all of them at once. */
#ifndef SKEP_PACK_LOADER_H
#define SKEP_PACK_LOADER_H

#include <jansson.h>

#include "pack/format.h"
#include "pack/pack.h"

/* More are kept than are told, since heirs repeat their parents' faults. */
enum { MAX_FAULTS_TOLD = 1000, MAX_FAULTS_KEPT = 4 * MAX_FAULTS_TOLD };

typedef ARRAY_OF(Text) Names;

struct Pack {
    Rules rules;
    Arena arena;
    Buffer bytes;
    Hash hash;
    json_t *entries; /* by section and id, with `like` filled in */
    /* "text", "art" and "sound", each by shelf and id, and "translations" by language first.
     * "wordings" has the lines of dialogue, by language ("" for its own), id and step. */
    json_t *looks;
    Names languages; /* of the translations */
};

/* What an entry has lost to faults. What would merely follow from that is not reported. */
typedef enum Damage { UNDAMAGED, LACKS_VALUE, LACKS_ANCESTOR } Damage;

typedef struct Loader {
    Pack *pack;
    json_t *source;     /* the rules as they were written, from all files */
    json_t *origins;    /* the file of each "section.id" and "text.shelf.id" */
    json_t *damage;     /* the Damage of each "section.id" */
    json_t *unread_ids; /* as keys, what the files that are not JSON seem to define; or NULL */
    json_t *faults;     /* by line: the line that it would be in the entry's parent, or null */
    json_t *lines;      /* for each "dialogues.id", the line of each step in its file */
    int32_t fault_count, excused_count;

    /* The present place. Its first `entry_length` bytes name an entry, which may have a parent. */
    const char *file;
    char place[200], parent[2 * MAX_ID_BYTES];
    size_t entry_length;
    bool lacks_ancestor; /* of the entry that is being read */
} Loader;

#define EACH_SECTION(section) \
    for (Section section = SECTION_NONE + 1; section < SECTION_COUNT; section++)

/* Visits and checks each entry of a section of `rules`. */
#define CHECK_EACH(SECTION, key, check)                                                           \
    EACH_REF (ref, rules, key) {                                                                  \
        loader_visit(loader, #key, DEF(rules, key, ref)->id);                                     \
        if (loader_damage(loader, SECTION_##SECTION, DEF(rules, key, ref)->id) != LACKS_ANCESTOR) \
            check(loader, DEF(rules, key, ref));                                                  \
    }

/* The stages, in order. One gives false if the rest would only report what it had to leave out. */
bool loader_gather(Loader *loader, EmbeddedFiles files);
void loader_gather_dialogue(Loader *loader, EmbeddedFiles files);
bool loader_inherit(Loader *loader);
void loader_read(Loader *loader);
void loader_check_entries(Loader *loader);
void loader_check_matter(Loader *loader);
void loader_check_dialogue(Loader *loader);
void loader_check_campaigns(Loader *loader);
void loader_check_loops(Loader *loader);
void loader_check_looks(Loader *loader);
void loader_check_sound(Loader *loader);

/* Parts of loader_check_entries. */
void loader_check_rows(Loader *loader, Texts rows, const bool known[UINT8_MAX + 1]);
void loader_check_race(Loader *loader, const ScenarioDef *scenario);
void loader_check_stretch(Loader *loader, const StretchDef *stretch);
void loader_check_theme(Loader *loader, const ThemeDef *theme);
void loader_check_track(Loader *loader, const TrackDef *track);

/* Reads an object into the Spec's struct. With NULL for `json`, it fills in the defaults alone. */
void loader_read_spec(Loader *loader, const Spec *spec, json_t *json, void *out);
/* Gives 0, after a fault, for an id that the section lacks. */
Ref loader_find_ref(Loader *loader, Section section, const char *id);

/* Notes a fault at the present place. */
void loader_fault(Loader *loader, const char *format, ...) PRINTF_LIKE(2, 3);
/* The line of a dialogue file that the present place was compiled from, or 0. */
int32_t loader_line(const Loader *loader);
/* Passes on the faults. One that an entry inherited is told once, where it was written. */
void loader_tell(const Loader *loader, const PackListener *listener, Fault *fault);
/* Whether a name that was not found may be defined in a file that could not be read. */
bool loader_excuses(Loader *loader, const char *id);
void loader_note_damage(Loader *loader, Damage damage);
Damage loader_damage(const Loader *loader, Section section, const char *id);

/* Goes to an entry, in the file that it came from. */
void loader_visit(Loader *loader, const char *shelf, const char *id);
/* Goes one key or one item deeper. loader_leave takes what they give. */
size_t loader_enter(Loader *loader, const char *key);
size_t loader_enter_item(Loader *loader, size_t index);
void loader_leave(Loader *loader, size_t mark);

/* Finds what an author most likely meant. Offer it each candidate, and then report. */
typedef struct Guess {
    const char *written, *best;
    int32_t distance;
} Guess;
void guess_offer(Guess *guess, const char *candidate);
/* `what` is such as "key". */
void loader_unknown(Loader *loader, const char *what, const Guess *guess);

bool file_is_script(const char *name);

/* The object under a key, which is made if it is not there. */
json_t *object_in(json_t *parent, const char *key);
/* An object's keys in byte order. The caller frees `items`. */
Names names_of(json_t *object);
/* As MessagePack, with sorted keys. */
void put_sorted(Buffer *out, json_t *json);

/* Writes the catalogue's `sound` (docs/sound.md). */
void sound_write(const Pack *pack, Buffer *out);

#endif
