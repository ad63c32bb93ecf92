#include "client/sdl/tiles.h"

#include "client/core/value.h"
#include "client/sdl/matter.h"

enum { LEAST_FLOWERED_PX = 10 };
#define COLOUR_UNSEEN 0x1a202bffU

/* The same for a tile each time, and unlike its neighbours'. */
static uint32_t grain_of(Hex tile)
{
    return SDL_crc32(0, &tile, sizeof tile) * 2654435761U >> 8;
}

static void draw_flowers(Canvas *canvas, Pose pose, Hex tile, int32_t loads)
{
    static const Colour petals[] = {0xfff3f8ff, 0xff9ecdff, 0xc9b2ffff};
    static const Pixel spots_percent[] = {{-35, 20}, {35, 25}, {5, -38}};
    Pixel centre = pose.at;
    for (int32_t i = 0; i < int_min(loads, COUNT_OF(spots_percent)); i++) {
        pose.at = (Pixel){centre.x + spots_percent[i].x * pose.radius_px / 100,
                          centre.y + spots_percent[i].y * pose.radius_px / 100};
        pose.colour = petals[(grain_of(tile) + i) % COUNT_OF(petals)];
        if (pose.radius_px >= LEAST_FLOWERED_PX)
            figure_draw(canvas, figure_find("flower"), pose);
        else
            canvas_shape(canvas, SHAPE_DISC, pose.at, 1,
                         colour_fogged(pose.colour, pose.fade_percent));
    }
}

static void draw_buds(Canvas *canvas, Pose pose, UNUSED Hex tile, UNUSED int32_t amount)
{
    canvas_shape(canvas, SHAPE_DISC, pose.at, pose.radius_px / 12 + 1,
                 colour_fogged(0xdff5b0ff, pose.fade_percent));
}

static void draw_light(Canvas *canvas, Pose pose, UNUSED Hex tile, int32_t level)
{
    canvas_shape(canvas, SHAPE_HEX, pose.at, pose.radius_px - 1,
                 colour_faded(0xffc860ff, (uint8_t)(24 * int_min(level, 4))));
}

static void draw_fissures(Canvas *canvas, Pose pose, Hex tile, int32_t count)
{
    Stamp fissure = {SHAPE_BOX, {(float)pose.radius_px * 0.6F, 1}};
    for (int32_t i = 0; i <= int_min(count, 2); i++) {
        fissure.degrees = (int32_t)(grain_of(tile) % 3) * 20 + i * 70;
        canvas_stamp(canvas, fissure, pose.at, 0x14100cff);
    }
}

static void draw_cracks(Canvas *canvas, Pose pose, Hex tile, int32_t stage)
{
    canvas_shape(canvas, SHAPE_HEX, pose.at, pose.radius_px - 1,
                 stage > 1 ? 0xe0301890 : 0xe0901870);
    draw_fissures(canvas, pose, tile, stage);
}

static void draw_watch(Canvas *canvas, Pose pose, UNUSED Hex tile, int32_t level)
{
    Colour colour = level > 1 ? 0xf02818ff : 0xff9020ff;
    canvas_shape(canvas, SHAPE_HEX, pose.at, pose.radius_px - 1, colour_faded(colour, 0x78));
    canvas_shape(canvas, SHAPE_HEX_OUTLINE, pose.at, pose.radius_px - 1, colour);
}

/* What lies on the terrain wherever its layer is not 0, from the bottom up. */
static const struct {
    int32_t layer;
    const char *phrase; /* with the layer's value as its count, or NULL */
    void (*draw)(Canvas *canvas, Pose pose, Hex tile, int32_t value);
} covers[] = {
    {LAYER_BUDS, "tile.buds", draw_buds},
    {LAYER_FLOWERS, "tile.flowers", draw_flowers},
    {LAYER_LIGHT, NULL, draw_light},
    {LAYER_WEAR, NULL, draw_fissures},
    {LAYER_WATCHED, "sdl.tile.watched", draw_watch},
};

static const Entry *terrain_of(const Scene *scene, Hex tile)
{
    Ref terrain = state_tile(scene->view, LAYER_TERRAIN, tile);
    return terrain ? catalogue_at(scene->catalogue, SECTION_TERRAINS, terrain) : NULL;
}

static bool is_lit(const Scene *scene, Hex tile)
{
    return scene->game->revealed || state_tile(scene->view, LAYER_LIT, tile) > 0;
}

static int32_t fade_of(const Scene *scene, Hex tile)
{
    if (!is_lit(scene, tile))
        return 62;
    return scene->game->night ? 22 : 0;
}

static Colour colour_of(const Scene *scene, const Entry *terrain, Hex tile)
{
    int32_t height = state_tile(scene->view, LAYER_HEIGHT, tile);
    Colour colour = colour_mix(terrain->colour, COLOUR_WHITE, 3 * height);
    if (!terrain->is_seasonal)
        return colour;
    const Entry *season = catalogue_at(scene->catalogue, SECTION_SEASONS, scene->game->season);
    return colour_mix(colour, season->accent, season->tint_percent);
}

Colour tile_speck(const Scene *scene, Hex tile)
{
    const Entry *terrain = terrain_of(scene, tile);
    return terrain ? colour_fogged(matter_colour(scene, tile, colour_of(scene, terrain, tile)),
                                   fade_of(scene, tile))
                   : COLOUR_UNSEEN;
}

void tile_draw(const Scene *scene, Hex tile, Pixel at)
{
    Canvas *canvas = scene->ui->canvas;
    int32_t radius = camera_radius(scene->camera);
    const Entry *terrain = terrain_of(scene, tile);
    if (!terrain) {
        canvas_shape(canvas, SHAPE_HEX, at, radius - 1, COLOUR_UNSEEN);
        return;
    }
    Colour colour = colour_of(scene, terrain, tile);
    Pose pose = {at, radius, .colour = colour_mix(colour, COLOUR_WHITE, grain_of(tile) % 4),
                 .accent = terrain->accent, .fade_percent = fade_of(scene, tile)};
    Colour face = colour_fogged(pose.colour, pose.fade_percent);
    canvas_shape(canvas, SHAPE_HEX, at, radius + 1, colour_mix(face, 0x000000ff, 12));
    canvas_shape(canvas, SHAPE_HEX, at, radius - 1, face);
    if (terrain->figure && (int32_t)(grain_of(tile) % 100) < terrain->density_percent)
        figure_draw(canvas, terrain->figure, pose);
    for (int32_t i = 0; i < COUNT_OF(covers); i++) {
        int32_t value = state_tile(scene->view, covers[i].layer, tile);
        if (value)
            covers[i].draw(canvas, pose, tile, value);
    }
    matter_draw(scene, tile, pose);
    int32_t cracks = state_tile(scene->view, LAYER_CRACKS, tile);
    if (cracks)
        draw_cracks(canvas, pose, tile, cracks);
}

static void describe_rock(const Scene *scene, const Entry *terrain, Hex tile, Line *text)
{
    int32_t hardness = value_int(wire_get(terrain->value, "rock"), "hardness");
    int32_t left = hardness - state_tile(scene->view, LAYER_WEAR, tile);
    int32_t cracks = state_tile(scene->view, LAYER_CRACKS, tile);
    if (hardness)
        line_join(text, ", ",
                  SAY("tile.hardness", with_number("left", left), with_number("hardness", hardness))
                      .text);
    if (cracks)
        line_join(text, ", ", (cracks > 1 ? say("tile.falling") : say("tile.cracked")).text);
}

Line tile_text(const Scene *scene, Hex tile)
{
    const Entry *terrain = terrain_of(scene, tile);
    if (!terrain)
        return say("tile.unseen");
    Line text = terrain->name;
    int32_t height = state_tile(scene->view, LAYER_HEIGHT, tile);
    if (height)
        line_join(&text, ", ", SAY("tile.height", with_number("height", height)).text);
    for (int32_t i = 0; i < COUNT_OF(covers); i++) {
        int32_t value = state_tile(scene->view, covers[i].layer, tile);
        if (value && covers[i].phrase)
            line_join(&text, ", ", SAY(covers[i].phrase, with_number("count", value)).text);
    }
    matter_describe(scene, tile, &text);
    describe_rock(scene, terrain, tile, &text);
    if (!is_lit(scene, tile))
        line_join(&text, ", ", say("tile.remembered").text);
    return text;
}
