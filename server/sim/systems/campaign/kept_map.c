/* A kept map is {size, terrains, ground, seen, matter, standing, asleep}. A layer is pairs of
 * bytes, a count and a value, in reading order. Those that hold terrains count in the list
 * `terrains`. */
#include "sim/systems/campaign/kept_map.h"

#include "sim/world/bundle.h"
#include "sim/world/campaign.h"
#include "sim/world/matter.h"
#include "sim/world/piece.h"

enum { SEEN_PLANE = 1 + CAMPAIGN_TEAM, MAX_KEPT_PIECES = 512, MAX_KEPT_MAP_BYTES = 448 * 1024 };
enum { WORD_BYTES = 3, SCROLL_BYTES = WORD_BYTES * COUNT_OF(((MapScroll *)0)->words) };

/* The others follow from these, or, like heat, are gone by morning. */
static const struct {
    LayerId id;
    bool holds_terrains, is_remembered;
} layers[] = {
    {LAYER_TERRAIN, true, true}, {LAYER_HEIGHT, false, true}, {LAYER_FLOWERS}, {LAYER_CRACKS},
    {LAYER_ROOF, true},          {LAYER_BURIED, true},        {LAYER_WEAR},
};

static Hex tile_at(Extent extent, int32_t index)
{
    return (Hex){index % extent.width, index / extent.width};
}

static void write_layer(const Layer *layer, const char *name, Batch *pairs)
{
    Extent extent = layer->extent;
    Buffer runs = {0};
    for (int32_t i = 0; layer->chunks && i < extent.width * extent.height; i++) {
        uint8_t value = (uint8_t)layer_get(layer, tile_at(extent, i));
        if (runs.size && runs.data[runs.size - 1] == value && runs.data[runs.size - 2] < UINT8_MAX)
            runs.data[runs.size - 2]++;
        else
            buffer_append(&runs, (uint8_t[]){1, value}, 2);
    }
    bool is_blank = true;
    for (size_t i = 1; i < runs.size; i += 2)
        is_blank = is_blank && !runs.data[i];
    if (!is_blank)
        put_bin_at(batch_next(pairs), name, buffer_bytes(&runs));
    buffer_free(&runs);
}

static Layer read_layer(const World *world, const Value *value)
{
    Extent extent = world->state.extent;
    Layer layer = {extent};
    Bytes runs = {0};
    wire_bin(value, &runs);
    int32_t next = 0, tiles = extent.width * extent.height;
    for (size_t i = 0; i + 1 < runs.size && next < tiles; i += 2) {
        for (int32_t left = runs.data[i]; left > 0; left--)
            layer_set(&layer, tile_at(extent, next++), runs.data[i + 1]);
    }
    world_burn(world, tiles);
    return layer;
}

static void put_pairs(Buffer *out, const char *key, Batch *pairs)
{
    put_text(out, key);
    put_batch_map(out, pairs);
    buffer_free(&pairs->bytes);
}

static void write_layers(const World *world, Buffer *out)
{
    Batch ground = {0}, seen = {0}, matter = {0};
    for (int32_t i = 0; i < COUNT_OF(layers); i++) {
        LayerId id = layers[i].id;
        write_layer(&world->state.layers[0][id], layer_info[id].name, &ground);
        if (layers[i].is_remembered)
            write_layer(&world->state.layers[SEEN_PLANE][id], layer_info[id].name, &seen);
    }
    EACH_REF (material, world->rules, materials)
        write_layer(&world->state.layers[0][material_layer(material)],
                    DEF(world->rules, materials, material)->id, &matter);
    put_pairs(out, "ground", &ground);
    put_pairs(out, "seen", &seen);
    put_pairs(out, "matter", &matter);
}

static bool stays(const World *world, const Piece *piece)
{
    bool is_crew = piece->team == CAMPAIGN_TEAM && piece_kind(world, piece)->class == CLASS_UNIT;
    return !is_crew && !piece->fuse_turns && !piece->site && !piece->carrier;
}

/* Both lists have the fields of a Sleeper. A lift goes with the steps that it has raised. */
static void write_pieces(const World *world, Buffer *out)
{
    Batch standing = {0}, asleep = {0};
    EACH_ROW (Piece, piece, &world->state) {
        if (!stays(world, piece) || standing.count == MAX_KEPT_PIECES)
            continue;
        Sleeper like = {0,
                        piece->kind,
                        piece->team,
                        piece->at,
                        piece->facing,
                        piece->charges,
                        piece->wired,
                        piece->wire};
        put_array(batch_next(&standing), 2);
        bundle_write_row(world->rules, TABLE_SLEEPER, &like, &standing.bytes);
        put_int(&standing.bytes, piece->lifted);
    }
    EACH_ROW (Sleeper, sleeper, &world->state) {
        if (asleep.count < MAX_KEPT_PIECES)
            bundle_write_row(world->rules, TABLE_SLEEPER, sleeper, batch_next(&asleep));
    }
    put_text(out, "standing");
    put_batch_array(out, &standing);
    put_text(out, "asleep");
    put_batch_array(out, &asleep);
    buffer_free(&standing.bytes);
    buffer_free(&asleep.bytes);
}

void kept_map_write(const World *world, Buffer *out)
{
    put_map(out, 8);
    put_int_at(out, "width", world->state.extent.width);
    put_int_at(out, "height", world->state.extent.height);
    put_text(out, "terrains");
    put_array(out, (size_t)world->rules->terrains.count);
    EACH_ITEM (TerrainDef, terrain, world->rules->terrains)
        put_text(out, terrain->id);
    write_layers(world, out);
    write_pieces(world, out);
}

static void lay_layer(World *world, const Value *map, int32_t index, int32_t plane)
{
    LayerId id = layers[index].id;
    Extent extent = world->state.extent;
    Layer kept =
        read_layer(world, wire_get(wire_get(map, plane ? "seen" : "ground"), layer_info[id].name));
    for (int32_t i = 0; i < extent.width * extent.height; i++) {
        Hex tile = tile_at(extent, i);
        int32_t value = layer_get(&kept, tile);
        if (value && layers[index].holds_terrains)
            value = bundle_read_ref(world->rules, SECTION_TERRAINS,
                                    wire_at(wire_get(map, "terrains"), (size_t)value - 1));
        /* Where the pack has lost a terrain, the map's first coat shows. */
        if (!value && id == LAYER_TERRAIN && !plane)
            value = world->scenario->map.paints.items[0].terrain;
        if (plane)
            layer_set(&world->state.layers[plane][id], tile, int_min(value, layer_info[id].max));
        else
            tile_set(world, id, tile, value);
    }
    layer_free(&kept);
}

static void lay_matter(World *world, const Value *matter)
{
    Extent extent = world->state.extent;
    EACH_REF (material, world->rules, materials) {
        Layer kept =
            read_layer(world, wire_get(matter, DEF(world->rules, materials, material)->id));
        for (int32_t i = 0; kept.chunks && i < extent.width * extent.height; i++) {
            Hex tile = tile_at(extent, i);
            Column column = matter_get(world, tile);
            if (column_add(&column, material, layer_get(&kept, tile)))
                matter_set(world, tile, &column);
        }
        layer_free(&kept);
    }
}

static bool read_sleeper(const World *world, const Value *fields, Sleeper *like)
{
    return bundle_read_row(world->rules, TABLE_SLEEPER, fields, like) && world->teams[like->team] &&
           extent_holds(world->state.extent, like->at);
}

static void lay_pieces(World *world, const Value *standing, const Value *asleep)
{
    Sleeper like;
    for (size_t i = 0; i < wire_length(standing) && i < MAX_KEPT_PIECES; i++) {
        const Value *entry = wire_at(standing, i);
        int32_t lifted;
        if (!read_sleeper(world, wire_at(entry, 0), &like) ||
            !wire_int32(wire_at(entry, 1), 0, layer_info[LAYER_HEIGHT].max, &lifted))
            continue;
        tile_set(world, LAYER_HEIGHT, like.at, tile_get(world, LAYER_HEIGHT, like.at) - lifted);
        piece_add(world, (Placement){like.kind, like.team,
                                     like.team == CAMPAIGN_TEAM ? CAMPAIGN_SEAT : NO_SEAT, like.at,
                                     like.facing, .charges = like.charges, .wired = like.wired,
                                     .wire = like.wire});
    }
    for (size_t i = 0; i < wire_length(asleep) && i < MAX_KEPT_PIECES; i++) {
        Sleeper *sleeper = read_sleeper(world, wire_at(asleep, i), &like)
                               ? ADD(Sleeper, world, TEAM_NEUTRAL)
                               : NULL;
        if (sleeper) {
            like.id = sleeper->id;
            *sleeper = like;
        }
    }
}

void kept_map_lay(World *world, Bytes bytes)
{
    Document document;
    if (wire_decode(bytes, BUNDLE_LIMITS, &document, NULL))
        return;
    const Value *map = &document.root;
    Extent extent = world->state.extent;
    int32_t side;
    if (wire_int32(wire_get(map, "width"), extent.width, extent.width, &side) &&
        wire_int32(wire_get(map, "height"), extent.height, extent.height, &side)) {
        for (int32_t i = 0; i < COUNT_OF(layers); i++) {
            lay_layer(world, map, i, 0);
            if (layers[i].is_remembered)
                lay_layer(world, map, i, SEEN_PLANE);
        }
        lay_matter(world, wire_get(map, "matter"));
        lay_pieces(world, wire_get(map, "standing"), wire_get(map, "asleep"));
    }
    wire_free(&document);
}

void scrolls_keep(World *hub, Ref scenario, Bytes map)
{
    if (map.size > MAX_KEPT_MAP_BYTES)
        return;
    EACH_ROW (MapScroll, scroll, &hub->state) {
        if (scroll->scenario == scenario)
            REMOVE(MapScroll, hub, scroll);
    }
    MapScroll *scroll;
    for (size_t at = 0; at < map.size && (scroll = ADD(MapScroll, hub, TEAM_NEUTRAL));) {
        scroll->scenario = scenario;
        for (; at < map.size && scroll->size < SCROLL_BYTES; scroll->size++)
            scroll->words[scroll->size / WORD_BYTES] |= map.data[at++]
                                                        << 8 * (scroll->size % WORD_BYTES);
    }
}

void scrolls_read(const World *hub, Ref scenario, Buffer *map)
{
    EACH_ROW (MapScroll, scroll, &hub->state) {
        for (int32_t i = 0; scroll->scenario == scenario && i < scroll->size; i++) {
            uint8_t byte = (uint8_t)(scroll->words[i / WORD_BYTES] >> 8 * (i % WORD_BYTES));
            buffer_append(map, &byte, 1);
        }
    }
}
