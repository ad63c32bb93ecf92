#include "sim/world/prefab.h"

#include "sim/world/matter.h"

static Hex placed(const Imprint *imprint, Hex tile)
{
    Hex offset = hex_subtract(tile, imprint->prefab->origin);
    return hex_add(imprint->at, hex_rotate(offset, imprint->rotation));
}

void prefab_visit(const Imprint *imprint, PrefabVisitor *visit, void *context)
{
    const LegendDef *legends[UINT8_MAX + 1] = {0};
    EACH_ITEM (LegendDef, legend, imprint->prefab->legend)
        legends[(uint8_t)legend->id[0]] = legend;
    for (int32_t r = 0; r < imprint->prefab->rows.count; r++) {
        Text row = imprint->prefab->rows.items[r];
        for (int32_t x = 0; row[x]; x++) {
            if (legends[(uint8_t)row[x]])
                visit(context, placed(imprint, (Hex){(x - r) / 2, r}), legends[(uint8_t)row[x]]);
        }
    }
}

static void bury(World *world, Hex tile, Ref terrain)
{
    if (tile_rock(world, tile))
        tile_set(world, LAYER_BURIED, tile, terrain);
}

static void bury_tile(void *world, Hex tile, const LegendDef *legend)
{
    bury(world, tile, legend->terrain);
}

static void imprint_tile(void *world, Hex tile, const LegendDef *legend)
{
    tile_set_terrain(world, tile, legend->terrain);
    tile_set(world, LAYER_HEIGHT, tile, legend->height);
    tile_set_flowers(world, tile, legend->flowers);
    matter_lay(world, tile, &legend->matter);
    tile_set(world, LAYER_ROOF, tile, legend->roof);
}

void prefab_imprint_ground(World *world, const Imprint *imprint)
{
    prefab_visit(imprint, imprint->buried ? bury_tile : imprint_tile, world);
}

Placement placement_on_side(const Scope *scope, Side side, Ref kind)
{
    const int32_t teams[] = {
        [SIDE_OWN] = scope->team, [SIDE_WILD] = TEAM_WILD, [SIDE_NEUTRAL] = TEAM_NEUTRAL};
    return (Placement){kind, teams[side], side == SIDE_OWN ? scope->seat : NO_SEAT, scope->at};
}

static void put_to_sleep(World *world, Placement placement)
{
    Sleeper *sleeper = ADD(Sleeper, world, TEAM_NEUTRAL);
    if (sleeper)
        *sleeper = (Sleeper){sleeper->id,      placement.kind,    placement.team,  placement.at,
                             placement.facing, placement.charges, placement.wired, placement.wire};
}

void prefab_imprint_pieces(World *world, const Imprint *imprint)
{
    Scope scope = {.team = TEAM_WILD, .seat = NO_SEAT};
    if (imprint->seat != NO_SEAT)
        scope = scope_of_seat(world, imprint->seat);
    EACH_ITEM (FigureDef, figure, imprint->prefab->pieces) {
        scope.at = placed(imprint, figure->at);
        Placement placement = placement_on_side(&scope, figure->side, figure->kind);
        placement.facing = (figure->facing + imprint->rotation) % HEX_DIRECTIONS;
        placement.charges = figure->charges;
        Hex source = placed(imprint, hex_add(figure->at, figure->wire));
        placement.wired = !hex_equal(source, scope.at) && extent_holds(world->state.extent, source);
        placement.wire = placement.wired ? source : (Hex){0};
        if (imprint->buried && tile_get(world, LAYER_BURIED, scope.at)) {
            put_to_sleep(world, placement);
            continue;
        }
        const Piece *piece = piece_add(world, placement);
        if (piece) {
            EACH_ITEM (Hex, waypoint, figure->route)
                piece_add_waypoint(world, piece, placed(imprint, *waypoint));
        }
    }
}

static void paint_tile(World *world, const Scope *scope, const PaintDef *paint)
{
    const TerrainDef *under = tile_terrain(world, scope->at);
    if ((paint->over && !(under && under->tags & paint->over)) ||
        (paint->outline && formula_value(paint->outline, scope) >= 0))
        return;
    if (paint->buried) {
        bury(world, scope->at, paint->terrain);
        return;
    }
    if (paint->terrain)
        tile_set_terrain(world, scope->at, paint->terrain);
    if (paint->height)
        tile_set(world, LAYER_HEIGHT, scope->at, formula_value(paint->height, scope));
    if (paint->flowers)
        tile_set_flowers(world, scope->at, formula_value(paint->flowers, scope));
    if (paint->material) {
        Column column = matter_get(world, scope->at);
        column_pour(world, &column, paint->material, formula_value(paint->depth, scope));
        matter_set(world, scope->at, &column);
    }
}

void paint_map(World *world, const Scope *scope, const PaintDef *paint)
{
    Scope here = *scope;
    Extent extent = world->state.extent;
    for (here.at.r = 0; here.at.r < extent.height && world_burn(world, extent.width); here.at.r++) {
        for (here.at.q = 0; here.at.q < extent.width; here.at.q++)
            paint_tile(world, &here, paint);
    }
}
