#include "client/sdl/matter.h"

#include "client/core/value.h"

enum { DEGREES_PER_HEAT = 5, GLOWING_DEGREES = 50 };
/* What is this deep fills its tile. */
enum { FULL_DEPTH = 8 };

typedef struct Stratum {
    const Entry *material;
    int32_t depth;
} Stratum;

/* From the bottom up, which is from the densest. */
typedef struct Strata {
    Stratum items[MAX_MATERIALS];
    int32_t count;
} Strata;

static int32_t density_of(const Stratum *stratum)
{
    return value_int(stratum->material->value, "density");
}

static Strata strata_at(const Scene *scene, Hex tile)
{
    Strata strata = {0};
    for (int32_t i = 0; i < scene->catalogue->sections[SECTION_MATERIALS].count; i++) {
        Stratum found = {catalogue_at(scene->catalogue, SECTION_MATERIALS, i + 1),
                         state_tile(scene->view, LAYER_MATTER_1 + i, tile)};
        if (!found.depth)
            continue;
        int32_t at = strata.count++;
        for (; at > 0 && density_of(&strata.items[at - 1]) < density_of(&found); at--)
            strata.items[at] = strata.items[at - 1];
        strata.items[at] = found;
    }
    return strata;
}

/* A material without art looks as its form suggests. */
static bool looks_like(const Entry *material, const char *look)
{
    const Value *own = wire_get(wire_get(material->value, "art"), "look");
    return value_is(own ? own : wire_get(material->value, "form"), look);
}

static int32_t warmth_at(const Scene *scene, Hex tile)
{
    int32_t heat = state_tile(scene->view, LAYER_HEAT, tile);
    return (heat > INT8_MAX ? heat - 256 : heat) * DEGREES_PER_HEAT;
}

static void draw_stratum(Canvas *canvas, const Stratum *stratum, Pose pose)
{
    const Entry *material = stratum->material;
    Colour colour = colour_fogged(material->colour, pose.fade_percent);
    Colour accent = colour_fogged(material->accent, pose.fade_percent);
    int32_t depth = int_min(stratum->depth, FULL_DEPTH);
    int32_t radius = pose.radius_px * (FULL_DEPTH + depth) / (2 * FULL_DEPTH);
    if (looks_like(material, "gas")) {
        canvas_shape(canvas, SHAPE_DISC, pose.at, pose.radius_px * 7 / 8,
                     colour_faded(colour, 0xb0));
    } else if (looks_like(material, "flame")) {
        canvas_shape(canvas, SHAPE_PEAK, pose.at, pose.radius_px * 2 / 3, colour);
        canvas_shape(canvas, SHAPE_PEAK, pose.at, pose.radius_px / 3, accent);
    } else {
        canvas_shape(canvas, depth == FULL_DEPTH ? SHAPE_HEX : SHAPE_DISC, pose.at, radius, colour);
        if (looks_like(material, "grain") && stratum->depth > FULL_DEPTH)
            canvas_shape(canvas, SHAPE_DOME, pose.at, radius * int_min(stratum->depth, 48) / 72,
                         accent);
        else if (!looks_like(material, "grain"))
            canvas_shape(canvas, looks_like(material, "solid") ? SHAPE_HEX_OUTLINE : SHAPE_RING,
                         pose.at, radius / 2, colour_faded(accent, 0x90));
    }
}

void matter_draw(const Scene *scene, Hex tile, Pose pose)
{
    Canvas *canvas = scene->ui->canvas;
    int32_t warmth = warmth_at(scene, tile);
    if (warmth >= GLOWING_DEGREES)
        canvas_shape(canvas, SHAPE_HEX, pose.at, pose.radius_px - 1,
                     colour_faded(0xd83010ff, (uint8_t)int_min(warmth / 3 + 30, 0xb0)));
    Strata strata = strata_at(scene, tile);
    EACH_ITEM (Stratum, stratum, strata)
        draw_stratum(canvas, stratum, pose);
}

Colour matter_colour(const Scene *scene, Hex tile, Colour bare)
{
    Strata strata = strata_at(scene, tile);
    EACH_ITEM (Stratum, stratum, strata) {
        if (!looks_like(stratum->material, "gas"))
            bare = stratum->material->colour;
    }
    return bare;
}

void matter_describe(const Scene *scene, Hex tile, Line *text)
{
    Strata strata = strata_at(scene, tile);
    EACH_ITEM (Stratum, stratum, strata) {
        Line words = SAY("tile.matter", with_line("name", stratum->material->name),
                         with_number("depth", stratum->depth));
        line_join(text, ", ", words.text);
    }
    int32_t warmth = warmth_at(scene, tile);
    if (warmth)
        line_join(text, ", ",
                  SAY("tile.degrees", with_number("degrees", scene->game->air + warmth)).text);
}
