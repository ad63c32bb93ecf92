/* The sandbox's editor. Its commands are refused in every other scenario. */
#include "protocol/reason.h"
#include "sim/kernel/system.h"
#include "sim/world/fog.h"
#include "sim/world/matter.h"
#include "sim/world/prefab.h"
#include "sim/world/spots.h"
#include "sim/world/tile.h"

enum { MAX_SEASON_DAYS = 1000, PUFF_MEASURES = 4 };

static Err editor_check(const World *view, int32_t seat UNUSED, const Command *command UNUSED,
                        Fault *fault)
{
    return view->scenario->sandbox
               ? ERR_NONE
               : fault_set(fault, ERR_NOT_ALLOWED, "That can be done only in a sandbox.");
}

/* Lists a command once for each entry of its subject's section, or once if it has none. */
static void editor_offer(const World *view, int32_t seat, Command blank, Menu *menu)
{
    const Argument *subject = command_argument(blank.type, SLOT_SUBJECT);
    if (!view->scenario->sandbox)
        return;
    if (!subject)
        offer_if_legal(view, seat, blank, menu);
    while (subject && blank.subject++ < rules_count(view->rules, subject->section))
        ARRAY_PUSH(*menu, blank);
}

static void tile_preview(const World *view UNUSED, int32_t seat UNUSED, const Command *command,
                         Preview *preview)
{
    if (command->aimed)
        preview_mark(preview, MARK_AREA, command->tile);
}

static void paint_apply(World *world, int32_t seat UNUSED, const Command *command)
{
    tile_set_terrain(world, command->tile, command->subject);
}

static void raise_apply(World *world, int32_t seat UNUSED, const Command *command)
{
    tile_set(world, LAYER_HEIGHT, command->tile, tile_get(world, LAYER_HEIGHT, command->tile) + 1);
}

static void lower_apply(World *world, int32_t seat UNUSED, const Command *command)
{
    tile_set(world, LAYER_HEIGHT, command->tile, tile_get(world, LAYER_HEIGHT, command->tile) - 1);
}

static void sow_apply(World *world, int32_t seat UNUSED, const Command *command)
{
    bool bare = !tile_get(world, LAYER_FLOWERS, command->tile);
    tile_set_flowers(world, command->tile, bare ? int_max(1, world->scenario->meadow.loads) : 0);
}

static void pour_apply(World *world, int32_t seat UNUSED, const Command *command)
{
    bool gas = DEF(world->rules, materials, command->subject)->form == MATTER_GAS;
    Column column = matter_get(world, command->tile);
    column_pour(world, &column, command->subject, gas ? PUFF_MEASURES : MEASURES_PER_STEP);
    matter_set(world, command->tile, &column);
}

static void mop_apply(World *world, int32_t seat UNUSED, const Command *command)
{
    matter_set(world, command->tile, &(Column){0});
}

static Err shape_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    TRY(editor_check(view, seat, command, fault));
    Arena arena = {0};
    const Formula *outline;
    Err err = command->text[0] ? formula_parse(view->rules, bytes_of(command->text), true, &arena,
                                               &outline, fault)
                               : ERR_NONE;
    arena_free(&arena);
    return err;
}

static void shape_apply(World *world, int32_t seat, const Command *command)
{
    Arena arena = {0};
    PaintDef paint = {command->subject};
    Scope scope = scope_of_seat(world, seat);
    CHECK(
        !formula_parse(world->rules, bytes_of(command->text), true, &arena, &paint.outline, NULL));
    paint_map(world, &scope, &paint);
    arena_free(&arena);
}

static Err place_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    TRY(editor_check(view, seat, command, fault));
    const KindDef *kind = DEF(view->rules, pieces, command->subject);
    if (!command->aimed)
        return ERR_NONE;
    Footprint footprint = kind_footprint(kind, command->tile, command->rotation);
    EACH_ITEM (Hex, tile, footprint)
        TRY(kind_check_tile(view, kind, *tile, fault));
    return ERR_NONE;
}

static Err place_own_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    TRY(place_check(view, seat, command, fault));
    if (DEF(view->rules, pieces, command->subject)->class != CLASS_PROP &&
        !world_has_room(view, TABLE_PIECE, view->viewer))
        return fault_because(fault, REASON_TEAM_FULL);
    return ERR_NONE;
}

static void place_preview(const World *view, int32_t seat UNUSED, const Command *command,
                          Preview *preview)
{
    const KindDef *kind = DEF(view->rules, pieces, command->subject);
    if (!command->aimed)
        return;
    Footprint footprint = kind_footprint(kind, command->tile, command->rotation);
    EACH_ITEM (Hex, tile, footprint) {
        if (extent_holds(view->state.extent, *tile))
            preview_mark(preview, kind_check_tile(view, kind, *tile, NULL) ? MARK_BAD : MARK_AREA,
                         *tile);
    }
}

/* Props are nobody's. */
static void place_on_side(World *world, int32_t seat, const Command *command, Side side)
{
    Scope scope = scope_of_seat(world, seat);
    scope.at = command->tile;
    if (DEF(world->rules, pieces, command->subject)->class == CLASS_PROP)
        side = SIDE_NEUTRAL;
    Placement placement = placement_on_side(&scope, side, command->subject);
    placement.facing = command->rotation;
    piece_add(world, placement);
}

static void place_apply(World *world, int32_t seat, const Command *command)
{
    place_on_side(world, seat, command, SIDE_OWN);
}

static void place_foe_apply(World *world, int32_t seat, const Command *command)
{
    place_on_side(world, seat, command, SIDE_WILD);
}

/* With the patrol route that the player recorded for it. */
static void release_apply(World *world, int32_t seat UNUSED, const Command *command)
{
    const Piece *tame = command_piece(world, command);
    piece_remove(world, tame, EVENT_VANISHED, NULL);
    const Piece *wild =
        piece_add(world, (Placement){tame->kind, TEAM_WILD, NO_SEAT, tame->at, tame->facing});
    for (int32_t i = 0; wild && i < tame->waypoints; i++)
        piece_add_waypoint(world, wild, piece_waypoint(tame, i));
}

/* A site has no triggers of its own, so a bomb that is erased does not go off. */
static void erase_apply(World *world, int32_t seat UNUSED, const Command *command)
{
    EACH_AT (piece, world, command->tile) {
        EDIT(Piece, world, piece)->site = true;
        piece_remove(world, piece, EVENT_VANISHED, NULL);
    }
}

static Imprint imprint_of(const World *world, int32_t seat, const Command *command)
{
    return (Imprint){DEF(world->rules, prefabs, command->subject), command->tile, command->rotation,
                     seat};
}

static void stamp_apply(World *world, int32_t seat, const Command *command)
{
    Imprint imprint = imprint_of(world, seat, command);
    prefab_imprint_ground(world, &imprint);
    prefab_imprint_pieces(world, &imprint);
}

typedef struct Tracing {
    Extent extent;
    Preview *preview;
} Tracing;

static void trace_tile(void *context, Hex tile, const LegendDef *legend UNUSED)
{
    const Tracing *tracing = context;
    if (extent_holds(tracing->extent, tile))
        preview_mark(tracing->preview, MARK_AREA, tile);
}

static void stamp_preview(const World *view, int32_t seat, const Command *command, Preview *preview)
{
    Imprint imprint = imprint_of(view, seat, command);
    if (command->aimed)
        prefab_visit(&imprint, trace_tile, &(Tracing){view->state.extent, preview});
}

static void fog_apply(World *world, int32_t seat UNUSED, const Command *command UNUSED)
{
    fog_set_revealed(world, !world->game->revealed);
}

static void season_apply(World *world, int32_t seat UNUSED, const Command *command)
{
    event_raise(world, event_of_game(EVENT_SEASON_BEGAN), command->subject, 0);
}

static void season_length_apply(World *world, int32_t seat UNUSED, const Command *command)
{
    EDIT(Game, world, world->game)->season_days = command->amount;
}

static void season_length_offer(const World *view, int32_t seat, Command blank, Menu *menu)
{
    static const int32_t lengths[] = {1, 2, 3, 5, 10, 30, MAX_SEASON_DAYS};
    for (int32_t i = 0; i < COUNT_OF(lengths); i++) {
        blank.amount = lengths[i];
        offer_if_legal(view, seat, blank, menu);
    }
}

#define TERRAIN_ARGUMENT                          \
    {                                             \
        "terrain", SLOT_SUBJECT, SECTION_TERRAINS \
    }
#define PLACE_ARGUMENTS                                                          \
    {                                                                            \
        {"kind", SLOT_SUBJECT, SECTION_PIECES}, TILE_ARGUMENT, ROTATION_ARGUMENT \
    }
#define EDITS(function) .check = editor_check, .apply = (function), .offer = editor_offer

static const CommandType commands[] = {
    {"paint", {TERRAIN_ARGUMENT, TILE_ARGUMENT}, EDITS(paint_apply), .preview = tile_preview},
    {"shape",
     {TERRAIN_ARGUMENT, {"text", SLOT_TEXT, .optional = true}},
     false,
     shape_check,
     shape_apply,
     editor_offer},
    {"raise", {TILE_ARGUMENT}, EDITS(raise_apply), .preview = tile_preview},
    {"lower", {TILE_ARGUMENT}, EDITS(lower_apply), .preview = tile_preview},
    {"sow", {TILE_ARGUMENT}, EDITS(sow_apply), .preview = tile_preview},
    {"pour",
     {{"material", SLOT_SUBJECT, SECTION_MATERIALS}, TILE_ARGUMENT},
     EDITS(pour_apply),
     .preview = tile_preview},
    {"mop", {TILE_ARGUMENT}, EDITS(mop_apply), .preview = tile_preview},
    {"place", PLACE_ARGUMENTS, false, place_own_check, place_apply, editor_offer,
     .preview = place_preview},
    {"place_foe", PLACE_ARGUMENTS, false, place_check, place_foe_apply, editor_offer,
     .preview = place_preview},
    {"release", {PIECE_ARGUMENT}, EDITS(release_apply)},
    {"erase", {TILE_ARGUMENT}, EDITS(erase_apply), .preview = tile_preview},
    {"stamp",
     {{"prefab", SLOT_SUBJECT, SECTION_PREFABS}, TILE_ARGUMENT, ROTATION_ARGUMENT},
     EDITS(stamp_apply),
     .preview = stamp_preview},
    {"toggle_fog", EDITS(fog_apply)},
    {"set_season", {{"season", SLOT_SUBJECT, SECTION_SEASONS}}, EDITS(season_apply)},
    {"set_season_length",
     {{"days", SLOT_AMOUNT, .min = 1, .max = MAX_SEASON_DAYS}},
     false,
     editor_check,
     season_length_apply,
     season_length_offer},
};

static void lift_fog(World *world)
{
    if (world->scenario->sandbox)
        fog_set_revealed(world, true);
}

const System sandbox_system = {
    .name = "sandbox",
    .commands = SLICE(commands),
    .phase = {[PHASE_FOUND] = lift_fog},
};
