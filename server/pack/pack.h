/* A pack: the rules as data, with the text, art and sound that go with them.
 *
 * Its identity is the hash of its rules alone, as MessagePack with sorted keys. A loaded pack never
 * changes, so any number of threads may read it. */
#ifndef SKEP_PACK_PACK_H
#define SKEP_PACK_PACK_H

#include "protocol/hash.h"
#include "sim/sim.h"

typedef struct Pack Pack;

/* Told of each fault in a pack, as one line: "FILE: PLACE: cause". */
typedef struct PackListener {
    void (*on_fault)(void *context, const char *line);
    void *context;
} PackListener;

/* The sources of the standard pack. */
extern const EmbeddedFiles standard_pack_files;

/* Whether a file of this name is part of a pack: it ends in .dialogue, or in .json but not in
 * .schema.json. */
bool pack_reads_file(const char *name);

/* These refuse with ERR_BAD_PACK (or ERR_IO), and the fault's message is the first that was found.
 * `listener` may be NULL. */
Err pack_from_files(EmbeddedFiles files, const PackListener *listener, Pack **pack, Fault *fault);
/* Reads the files at or below `path`, but for hidden ones. */
Err pack_from_directory(const char *path, const PackListener *listener, Pack **pack, Fault *fault);
/* From what pack_bytes gave, which need not be trusted: it is copied and checked like any other. */
Err pack_from_bytes(Bytes bytes, Pack **pack, Fault *fault);
Pack *pack_standard(void);
void pack_free(Pack *pack);

const Rules *pack_rules(const Pack *pack);
Bytes pack_bytes(const Pack *pack);
const Hash *pack_hash(const Pack *pack);

/* One of a pack's translations, counted from 1, or its own text. */
typedef int32_t Language;
enum { OWN_LANGUAGE, MAX_TRANSLATIONS = 32 };

/* For a tag such as "de", "de-AT" or "de_DE.UTF-8". It is OWN_LANGUAGE if the pack lacks that. */
Language pack_language(const Pack *pack, Bytes tag);
/* Tells the place of each line of the pack's own text that a translation lacks. */
void pack_tell_untranslated(const Pack *pack, void (*tell)(void *context, const char *place),
                            void *context);

/* Writes the catalogue that clients draw from (docs/views.md), as one MessagePack map. Text, art
 * and sound come from `looks`, whose language it is: the pack itself, or a newer one if it came
 * from bytes. */
void pack_write_catalogue(const Pack *pack, const Pack *looks, Language language, Buffer *out);

/* Writes the line and the options at which a seat's conversation waits (docs/views.md), or nil.
 * `looks` is as for the catalogue. */
void pack_write_conversation(const Pack *pack, const Pack *looks, Language language, Sim *sim,
                             int32_t seat, Buffer *out);

/* What its text calls an entry, or else `id`. */
const char *pack_name_of(const Pack *pack, Language language, Section section, const char *id);

/* Writes an array with a map for each scenario that is no part of a campaign, in the order in which
 * a menu should list them: {id, name, about, featured_seed, min_seats, max_seats, contest, ranked,
 * fixed_layout, options: [{id, name, default, choices: [{id, name}]}]} */
void pack_write_scenarios(const Pack *pack, Language language, Buffer *out);
/* The same for the campaigns' hubs. */
void pack_write_campaigns(const Pack *pack, Language language, Buffer *out);

/* A sandbox to save: its whole map as a scenario, or a disc of it as a prefab. */
typedef struct Export {
    bool scenario;
    Bytes id;
    Hex centre;
    int32_t radius;
} Export;

/* Appends a JSON file that can be added to the game's pack, from what the seat's team can see. */
Err pack_export(const Pack *pack, Sim *sim, int32_t seat, const Export *export, Buffer *out,
                Fault *fault);

#endif
