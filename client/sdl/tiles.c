#include "client/sdl/tiles.h"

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

static void draw_smoke(Canvas *canvas, Pose pose, UNUSED Hex tile, UNUSED int32_t turns)
{
    canvas_shape(canvas, SHAPE_DISC, pose.at, pose.radius_px * 7 / 8, 0xd0d0d0b0);
}

/* What lies on the terrain wherever its layer is not 0, from the bottom up. */
static const struct {
    int32_t layer;
    const char *phrase; /* with the layer's value as its count */
    void (*draw)(Canvas *canvas, Pose pose, Hex tile, int32_t value);
} covers[] = {
    {LAYER_BUDS, "tile.buds", draw_buds},
    {LAYER_FLOWERS, "tile.flowers", draw_flowers},
    {LAYER_SMOKE, "tile.smoke", draw_smoke},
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
    return terrain ? colour_fogged(colour_of(scene, terrain, tile), fade_of(scene, tile))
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
        if (value)
            line_join(&text, ", ", SAY(covers[i].phrase, with_number("count", value)).text);
    }
    if (!is_lit(scene, tile))
        line_join(&text, ", ", say("tile.remembered").text);
    return text;
}
