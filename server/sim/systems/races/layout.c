/* Lays a track on the painted map: the theme's border, then the stretches, then what stands on
 * them. Every racer starts on the same tile, so that none has a better lane. */
#include <string.h>

#include "sim/kernel/dice.h"
#include "sim/systems/races/races.h"
#include "sim/world/piece.h"
#include "sim/world/tile.h"
#include "sim/world/track.h"

enum { BIBS = 1000 };

typedef struct Paver {
    World *world;
    const ThemeDef *theme;
    const Layout *layout;
    int32_t ring; /* of the border */
} Paver;

static void pave(const Paver *paver, Hex tile, char mark)
{
    const PavingDef *paving = theme_paving(paver->theme, mark);
    world_burn(paver->world, paver->theme->legend.count);
    tile_set_terrain(paver->world, tile, paving->terrain);
    tile_set(paver->world, LAYER_HEIGHT, tile, paving->height);
}

static void pave_border(void *context, const Laid *laid UNUSED, Hex tile, char mark UNUSED)
{
    const Paver *paver = context;
    for (int32_t i = 0; i < HEX_DIRECTIONS * paver->ring && world_burn(paver->world, 1); i++)
        pave(paver, hex_ring(tile, paver->ring, i), paver->theme->border[paver->ring - 1]);
}

static void pave_stretch(void *context, const Laid *laid UNUSED, Hex tile, char mark)
{
    pave(context, tile, mark);
}

/* The finishing line is the first to be laid, and the last to be passed. */
static int32_t checkpoint_number(const Paver *paver, const Laid *laid)
{
    int32_t number = paver->world->game->checkpoints - 1;
    for (const Laid *before = paver->layout->items; before < laid; before++)
        number += before->stretch->checkpoint != NULL;
    return number % paver->world->game->checkpoints;
}

static void furnish(void *context, const Laid *laid, Hex tile, char mark)
{
    const Paver *paver = context;
    Ref prop = theme_paving(paver->theme, mark)->piece;
    if (prop)
        piece_add(paver->world, (Placement){prop, TEAM_NEUTRAL, NO_SEAT, tile, laid->heading});
    if (laid->stretch->checkpoint && laid->stretch->checkpoint[0] == mark) {
        Checkpoint *checkpoint = ADD(Checkpoint, paver->world, OWNER_EVERYONE);
        CHECK(checkpoint);
        checkpoint->number = checkpoint_number(paver, laid);
        checkpoint->at = tile;
    }
}

static Ref chosen(const World *world, Refs refs, const Formula *place)
{
    Scope scope = scope_of_game(world);
    return refs.items[int_clamp(formula_value(place, &scope), 0, refs.count - 1)];
}

static void line_up(World *world, Hex start)
{
    EACH_SEAT (seat, world) {
        EDIT(Seat, world, world->seats[seat])->home = start;
        const Piece *racer = piece_add_near(
            world, (Placement){world->scenario->race.racer, seat_team(world, seat), seat, start});
        if (!racer)
            continue;
        EDIT(Piece, world, racer)->place = 1;
        EDIT(Piece, world, racer)->bib = dice_roll(world, (Roll){"bib", .count = seat}, BIBS);
    }
}

void race_lay_out(World *world)
{
    const RaceDef *race = &world->scenario->race;
    if (!race->tracks.count)
        return;
    const TrackDef *track = DEF(world->rules, tracks, chosen(world, race->tracks, race->track));
    const ThemeDef *theme = DEF(world->rules, themes, chosen(world, race->themes, race->theme));
    Layout layout = track_layout(world->rules, track, map_centre(world));
    Scope scope = scope_of_game(world);
    Game *game = EDIT(Game, world, world->game);
    game->laps = int_clamp(formula_value(race->laps, &scope), 1, MAX_LAPS);
    EACH_ITEM (Laid, laid, layout)
        game->checkpoints += laid->stretch->checkpoint != NULL;

    Paver paver = {world, theme, &layout, theme->border ? (int32_t)strlen(theme->border) : 0};
    for (; paver.ring > 0; paver.ring--)
        layout_visit(&layout, pave_border, &paver);
    layout_visit(&layout, pave_stretch, &paver);
    layout_visit(&layout, furnish, &paver);
    Extent extent = world->state.extent;
    Hex start = layout.items[0].at;
    line_up(world, extent_holds(extent, start) ? start : map_centre(world));
    fog_set_revealed(world, true);
}
