/* Saves a sandbox out as a file of a pack, in the format that the generator and `stamp` imprint. */
#include <string.h>

#include "pack/loader.h"
#include "sim/inside.h"
#include "sim/world/charge.h"
#include "sim/world/matter.h"
#include "sim/world/piece.h"
#include "sim/world/spots.h"
#include "sim/world/tile.h"

enum { MAX_MARKS = '~' - '!' + 1, MAX_EXPORT_RADIUS = 100 };

/* The tiles to save, in a box whose corner becomes the prefab's tile [0, 0]. */
typedef struct Patch {
    const World *view;
    const Export *export;
    Hex centre, corner;
    Extent extent;
    LegendDef legends[MAX_MARKS];
    int32_t mark_count;
} Patch;

static bool holds(const Patch *patch, Hex tile)
{
    return tile_terrain(patch->view, tile) &&
           (patch->export->scenario || hex_distance(tile, patch->centre) <= patch->export->radius);
}

static char mark_at(int32_t index)
{
    return (char)('!' + (index + 'a' - '!') % MAX_MARKS);
}

/* 0 if the marks have run out. */
static char mark_of(Patch *patch, Hex tile)
{
    LegendDef legend = {NULL, tile_get(patch->view, LAYER_TERRAIN, tile),
                        tile_get(patch->view, LAYER_HEIGHT, tile),
                        tile_get(patch->view, LAYER_FLOWERS, tile)};
    /* A gas or a flame would be gone in a moment. */
    EACH_ITEM (Ref, material, patch->view->rules->strata)
        legend.matter.of[*material - 1] = tile_get(patch->view, material_layer(*material), tile);
    legend.roof = tile_get(patch->view, LAYER_ROOF, tile);
    /* A lift raises its tile again when it is imprinted. */
    EACH_AT (piece, patch->view, tile)
        legend.height = int_max(0, legend.height - piece->lifted);
    int32_t index = 0;
    for (; index < patch->mark_count; index++) {
        const LegendDef *known = &patch->legends[index];
        if (known->terrain == legend.terrain && known->height == legend.height &&
            known->flowers == legend.flowers && known->roof == legend.roof &&
            memcmp(&known->matter, &legend.matter, sizeof legend.matter) == 0)
            return mark_at(index);
    }
    if (index == MAX_MARKS)
        return 0;
    patch->legends[patch->mark_count++] = legend;
    return mark_at(index);
}

/* NULL if the marks run out. */
static json_t *rows_of(Patch *patch)
{
    json_t *rows = json_array();
    char row[3 * MAX_MAP_SIDE];
    for (int32_t r = 0; r < patch->extent.height; r++) {
        size_t length = 0;
        memset(row, ' ', sizeof row);
        for (int32_t q = 0; q < patch->extent.width; q++) {
            Hex tile = hex_add(patch->corner, (Hex){q, r});
            if (!holds(patch, tile))
                continue;
            length = 2 * (size_t)q + (size_t)r + 1;
            if (!(row[length - 1] = mark_of(patch, tile))) {
                json_decref(rows);
                return NULL;
            }
        }
        json_array_append_new(rows, json_stringn(row, length));
    }
    return rows;
}

/* NULL if there is none. */
static json_t *matter_of(const Rules *rules, const Measures *matter)
{
    json_t *depths = NULL;
    EACH_REF (material, rules, materials) {
        if (!matter->of[material - 1])
            continue;
        depths = depths ? depths : json_object();
        json_object_set_new(depths, DEF(rules, materials, material)->id,
                            json_integer(matter->of[material - 1]));
    }
    return depths;
}

static json_t *legend_of(const Patch *patch)
{
    const Rules *rules = patch->view->rules;
    json_t *legends = json_object();
    for (int32_t i = 0; i < patch->mark_count; i++) {
        const LegendDef *legend = &patch->legends[i];
        json_object_set_new(
            legends, (char[]){mark_at(i), '\0'},
            json_pack("{ss si si so* ss*}", "terrain", DEF(rules, terrains, legend->terrain)->id,
                      "height", legend->height, "flowers", legend->flowers, "matter",
                      matter_of(rules, &legend->matter), "roof",
                      legend->roof ? DEF(rules, terrains, legend->roof)->id : NULL));
    }
    return legends;
}

static json_t *hex_in(const Patch *patch, Hex tile)
{
    return json_pack("[ii]", tile.q - patch->corner.q, tile.r - patch->corner.r);
}

/* A foe's route is hidden, except from an editor that has lifted the fog. */
static json_t *route_of(const Patch *patch, const World *world, const Piece *seen)
{
    json_t *route = json_array();
    EACH_ROW (Piece, piece, &world->state) {
        bool known = piece->team == patch->view->viewer
                         ? piece->id == seen->id
                         : world->game->revealed && piece->seen_as[patch->view->viewer] == seen->id;
        for (int32_t i = 0; known && i < piece->waypoints; i++)
            json_array_append_new(route, hex_in(patch, piece_waypoint(piece, i)));
    }
    return route;
}

static json_t *figure_of(const Patch *patch, const World *world, const Piece *piece)
{
    const KindDef *kind = piece_kind(patch->view, piece);
    const char *side = piece->team == TEAM_WILD      ? "wild"
                       : piece->team == TEAM_NEUTRAL ? "neutral"
                                                     : "own";
    json_t *figure =
        json_pack("{ss so si ss so}", "kind", kind->id, "at", hex_in(patch, piece->at), "facing",
                  piece->facing, "side", side, "route", route_of(patch, world, piece));
    int32_t charges = int_min(piece->charges, kind->energy.capacity);
    Hex wire = hex_subtract(piece->wire, piece->at);
    if (charges)
        json_object_set_new(figure, "charges", json_integer(charges));
    if (piece->wired && energy_takes_wire(&kind->energy))
        json_object_set_new(figure, "wire", json_pack("[ii]", wire.q, wire.r));
    return figure;
}

static json_t *pieces_of(const Patch *patch, const World *world)
{
    json_t *figures = json_array();
    EACH_ROW (Piece, piece, &patch->view->state) {
        if (holds(patch, piece->at))
            json_array_append_new(figures, figure_of(patch, world, piece));
    }
    return figures;
}

/* The sandbox's own rules and objectives on this map, from this season on, with the editor off. */
static json_t *scenario_of(const Pack *pack, const World *view, const char *id)
{
    const Rules *rules = &pack->rules;
    const ScenarioDef *sandbox = view->scenario;
    json_t *seasons = json_array();
    int32_t first = 0, count = sandbox->calendar.seasons.count;
    while (first < count && sandbox->calendar.seasons.items[first] != view->game->season)
        first++;
    for (int32_t i = 0; i < count; i++) {
        Ref season = sandbox->calendar.seasons.items[(first + i) % count];
        json_array_append_new(seasons, json_string(DEF(rules, seasons, season)->id));
    }
    return json_pack("{s{ss sb sb sn si si ss s{s[{ss}] ss sn sn sn sn} s{si so}}}", id, "like",
                     sandbox->id, "sandbox", false, "fixed_layout", true, "order", "min_seats", 1,
                     "max_seats", 1, "featured_seed", id, "map", "paints", "terrain",
                     DEF(rules, terrains, sandbox->map.paints.items[0].terrain)->id, "patch", id,
                     "start", "start_distance", "features", "road", "calendar", "season_days",
                     view->game->season_days, "seasons", seasons);
}

static Err check_export(const Pack *pack, const World *view, const Export *export, const char *id,
                        Fault *fault)
{
    if (!view->scenario->sandbox)
        return fault_set(fault, ERR_NOT_ALLOWED, "Only a sandbox can be saved.");
    if (!bytes_are(export->id, id) || !format_is_id(id))
        return fault_set(
            fault, ERR_BAD_NAME,
            "An id is up to %d lower-case letters, digits, '-' and '_', and starts with a letter.",
            MAX_ID_BYTES);
    if (rules_find(&pack->rules, SECTION_PREFABS, export->id) ||
        (export->scenario && rules_find(&pack->rules, SECTION_SCENARIOS, export->id)))
        return fault_set(fault, ERR_EXISTS,
                         "The pack has a scenario or prefab called \"%s\" already.", id);
    if (!export->scenario && !extent_holds(view->state.extent, export->centre))
        return fault_plain(fault, ERR_OFF_MAP);
    if (!export->scenario && (export->radius < 0 || export->radius > MAX_EXPORT_RADIUS))
        return fault_set(fault, ERR_OUT_OF_RANGE, "The radius must be from 0 to %d.",
                         MAX_EXPORT_RADIUS);
    return ERR_NONE;
}

Err pack_export(const Pack *pack, Sim *sim, int32_t seat, const Export *export, Buffer *out,
                Fault *fault)
{
    const World *view = sim_view(sim, sim_setup(sim)->teams[seat]);
    char id[MAX_ID_BYTES + 1];
    (void)snprintf(id, sizeof id, "%.*s", BYTES_ARG(export->id));
    TRY(check_export(pack, view, export, id, fault));

    Patch patch = {view, export, map_centre(view), .extent = view->state.extent};
    if (!export->scenario) {
        patch.centre = export->centre;
        patch.corner = hex_subtract(export->centre, (Hex){export->radius, export->radius});
        patch.extent = (Extent){2 * export->radius + 1, 2 * export->radius + 1};
    }
    json_t *rows = rows_of(&patch);
    if (!rows)
        return fault_set(
            fault, ERR_TOO_LARGE,
            "That has more than %d different mixes of terrain, height, flowers and matter.",
            MAX_MARKS);
    json_t *file = json_pack("{s{s{so so so so}}}", "prefabs", id, "origin",
                             hex_in(&patch, patch.centre), "legend", legend_of(&patch), "rows",
                             rows, "pieces", pieces_of(&patch, sim_world(sim)));
    if (export->scenario)
        json_object_set_new(file, "scenarios", scenario_of(pack, view, id));
    char *text = json_dumps(file, JSON_INDENT(2));
    CHECK(text);
    buffer_append(out, text, strlen(text));
    buffer_append(out, "\n", 1);
    free(text);
    json_decref(file);
    return ERR_NONE;
}
