/* The pack's names, texts and art (docs/views.md). Whatever a pack leaves out has a stand-in: a
 * name made from the id, a colour drawn from it, and the name's first letters for a figure. */
#ifndef SKEP_CLIENT_SDL_CATALOGUE_H
#define SKEP_CLIENT_SDL_CATALOGUE_H

#include "client/core/line.h"
#include "client/sdl/figures.h"
#include "protocol/schema.h"

typedef enum PieceClass { CLASS_UNIT, CLASS_BUILDING, CLASS_PROP } PieceClass;

typedef struct Entry {
    const Value *value; /* NULL for an entry that the pack does not have */
    Line name;
    PieceClass class;
    Colour colour, accent;
    const Figure *figure;    /* a piece's model or a terrain's scenery, or NULL */
    const Figure *on, *off;  /* what a device shows as well, while it is powered and while not */
    int32_t capacity, needs; /* in charges: of a container, and of a device */
    int32_t size_percent, density_percent, tint_percent;
    int32_t order; /* of a resource, among the others */
    bool is_danger, is_seasonal, is_grounded, is_portal, is_racer;
    char glyph[16];
} Entry;

/* Empty when zeroed. It points into the value that it was read from. */
typedef struct Catalogue {
    const Value *value;
    ARRAY_OF(Entry) sections[SECTION_COUNT];
} Catalogue;

void catalogue_read(Catalogue *catalogue, const Value *value);
void catalogue_free(Catalogue *catalogue);

const Entry *catalogue_at(const Catalogue *catalogue, Section section, Ref ref);
/* By the names that travel in offers. `shelf` may also be "commands" or "stats". */
Entry catalogue_find(const Catalogue *catalogue, const char *shelf, const char *id);

/* "no_input" gives "No input". */
Line name_from_id(const char *id);

#endif
