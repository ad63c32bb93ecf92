/* What a pack says of its entries besides their rules: text, its translations, and art. None of it
 * is part of the pack's hash. */
#ifndef SKEP_PACK_LOOKS_H
#define SKEP_PACK_LOOKS_H

#include "pack/loader.h"

/* A shelf is a section, or one of these. */
enum { SHELF_COMMANDS = SECTION_COUNT, SHELF_STATS, SHELF_COUNT };

#define EACH_SHELF(shelf) for (int32_t shelf = SECTION_NONE + 1; shelf < SHELF_COUNT; shelf++)

const char *shelf_name(int32_t shelf);
/* NULL past the last. */
const char *shelf_id(const Pack *pack, int32_t shelf, int32_t index);

/* The keys of an entry's text: "name", "about" and any that its shelf adds. Ends with NULL. */
const char *const *shelf_lines(int32_t shelf);

/* Where one line of text is: one of its shelf's lines, or one of an option's "choices". */
typedef struct LinePlace {
    int32_t shelf;
    const char *id, *key, *choice;
} LinePlace;

/* In that language, or else in the pack's own, or else `otherwise`. */
const char *looks_line(const Pack *pack, Language language, LinePlace place, const char *otherwise);
/* NULL if it has none. */
json_t *looks_art(const Pack *pack, int32_t shelf, const char *id);

/* The part of pack_tell_untranslated that is about dialogue. */
void wordings_tell_untranslated(const Pack *pack, Language language,
                                void (*tell)(void *context, const char *place), void *context);

#endif
