#include "client/sdl/ground.h"

#include <math.h>

#include "client/core/value.h"

/* Past this many changed chunks, it is cheaper to paint all again than to ask which. */
enum { MAX_CHANGED = 256 };
/* What is drawn for a tile stays within this many radii of its centre. */
enum { TILE_REACH = 2 };

static void spoil_all(Ground *ground)
{
    for (int32_t i = 0; i < ground->patches.count; i++)
        ground->patches.items[i].fresh = false;
    ground->changed.count = 0;
}

void ground_take(Ground *ground, const Value *message)
{
    const Value *runs = wire_get(message, "tiles");
    if (value_is(wire_get(message, "t"), "snapshot") ||
        ground->changed.count + wire_length(runs) > MAX_CHANGED) {
        spoil_all(ground);
        return;
    }
    for (size_t i = 0; i < wire_length(runs); i++) {
        int32_t chunk;
        if (wire_int32(wire_at(wire_at(runs, i), 1), 0, MAX_MAP_SIDE * MAX_MAP_SIDE, &chunk))
            ARRAY_PUSH(ground->changed, chunk);
    }
}

void ground_free(Ground *ground)
{
    EACH_ITEM (Patch, patch, ground->patches)
        picture_free(patch->picture);
    free(ground->patches.items);
    free(ground->changed.items);
}

static int32_t patch_of(int32_t dots)
{
    return (int32_t)floor((double)dots / PICTURE_DOTS);
}

/* The places of the patches that lie between two offsets in dots. */
static Box patches_between(SDL_Point first, SDL_Point last)
{
    Box places = {patch_of(first.x), patch_of(first.y)};
    places.w = patch_of(last.x) - places.x + 1;
    places.h = patch_of(last.y) - places.y + 1;
    return places;
}

static SDL_Point dots_of(const Scene *scene, Pixel at, int32_t plus_px)
{
    Canvas *canvas = scene->ui->canvas;
    return (SDL_Point){canvas_dots(canvas, at.x + plus_px), canvas_dots(canvas, at.y + plus_px)};
}

static void spoil_chunk(Ground *ground, const Scene *scene, int32_t chunk)
{
    const Camera *camera = scene->camera;
    int32_t reach = TILE_REACH * camera_radius(camera);
    Pixel first = camera_offset(camera, chunk_tile(camera->extent, chunk, 0));
    Pixel last = camera_offset(camera, chunk_tile(camera->extent, chunk, CHUNK_TILES - 1));
    Box places = patches_between(dots_of(scene, first, -reach), dots_of(scene, last, reach));
    for (int32_t i = 0; i < ground->patches.count; i++) {
        Patch *patch = &ground->patches.items[i];
        patch->fresh &= !SDL_PointInRect(&patch->place, &places);
    }
}

static void spoil_changed(Ground *ground, const Scene *scene)
{
    const Lighting old = ground->lighting;
    const Lighting new = {camera_step(scene->camera),
                          canvas_window(scene->ui->canvas)->scale_percent,
                          scene->ui->input.picture_losses,
                          scene->game->season,
                          scene->game->night,
                          scene->game->revealed};
    if (old.step.x != new.step.x || old.step.y != new.step.y ||
        old.scale_percent != new.scale_percent || old.losses != new.losses ||
        old.season != new.season || old.night != new.night || old.revealed != new.revealed)
        spoil_all(ground);
    ground->lighting = new;
    while (ground->changed.count > 0)
        spoil_chunk(ground, scene, ground->changed.items[--ground->changed.count]);
}

static Hex tile_under(const Scene *scene, int32_t x_dots, int32_t y_dots)
{
    double px_per_dot = 100.0 / canvas_window(scene->ui->canvas)->scale_percent;
    return camera_tile_at_offset(scene->camera, (Vector){x_dots * px_per_dot, y_dots * px_per_dot});
}

/* From afar there are more tiles than dots, so the work goes by the dot. */
static void paint_specks(const Scene *scene, Picture *picture, SDL_Point corner)
{
    Colour *dots = memory_new((size_t)PICTURE_DOTS * PICTURE_DOTS, sizeof *dots), *dot = dots;
    for (int32_t y = 0; y < PICTURE_DOTS; y++) {
        for (int32_t x = 0; x < PICTURE_DOTS; x++) {
            Hex tile = tile_under(scene, corner.x + x, corner.y + y);
            *dot++ =
                extent_holds(scene->view->extent, tile) ? tile_speck(scene, tile) : COLOUR_NIGHT;
        }
    }
    canvas_paint_dots(scene->ui->canvas, picture, dots);
    free(dots);
}

static void paint_tiles(const Scene *scene, Picture *picture, SDL_Point corner)
{
    Hex first = tile_under(scene, corner.x, corner.y);
    Hex last = tile_under(scene, corner.x + PICTURE_DOTS, corner.y + PICTURE_DOTS);
    canvas_paint_begin(scene->ui->canvas, corner);
    for (int32_t r = first.r - TILE_REACH; r <= last.r + TILE_REACH; r++) {
        int32_t q_last = last.q + (last.r - r) / 2 + TILE_REACH;
        for (int32_t q = first.q - (r - first.r) / 2 - TILE_REACH; q <= q_last; q++) {
            Hex tile = {q, r};
            if (extent_holds(scene->view->extent, tile))
                tile_draw(scene, tile, camera_offset(scene->camera, tile));
        }
    }
    canvas_paint_end(scene->ui->canvas, picture);
}

/* The patch for a place. If there is none, one that has gone out of sight is moved there. */
static Patch *patch_at(Ground *ground, Canvas *canvas, SDL_Point place, Box in_sight)
{
    Patch *spare = NULL;
    for (int32_t i = 0; i < ground->patches.count; i++) {
        Patch *patch = &ground->patches.items[i];
        if (patch->place.x == place.x && patch->place.y == place.y)
            return patch;
        if (!SDL_PointInRect(&patch->place, &in_sight))
            spare = patch;
    }
    if (!spare) {
        ARRAY_PUSH(ground->patches, (Patch){.picture = picture_new(canvas)});
        spare = &ground->patches.items[ground->patches.count - 1];
    }
    *spare = (Patch){place, spare->picture};
    return spare;
}

void ground_draw(Ground *ground, const Scene *scene)
{
    Canvas *canvas = scene->ui->canvas;
    if (!canvas_window(canvas)->visible)
        return;
    spoil_changed(ground, scene);
    Box box = scene->camera->box;
    SDL_Point origin = dots_of(scene, camera_place(scene->camera, (Hex){0}), 0);
    SDL_Point first = dots_of(scene, (Pixel){box.x, box.y}, 0);
    SDL_Point last = dots_of(scene, (Pixel){box.x + box.w, box.y + box.h}, 0);
    Box in_sight = patches_between((SDL_Point){first.x - origin.x, first.y - origin.y},
                                   (SDL_Point){last.x - origin.x, last.y - origin.y});
    for (int32_t i = 0; i < in_sight.w * in_sight.h; i++) {
        SDL_Point place = {in_sight.x + i % in_sight.w, in_sight.y + i / in_sight.w};
        SDL_Point corner = {place.x * PICTURE_DOTS, place.y * PICTURE_DOTS};
        Patch *patch = patch_at(ground, canvas, place, in_sight);
        if (!patch->fresh && camera_radius(scene->camera) < LEAST_FIGURED_PX)
            paint_specks(scene, patch->picture, corner);
        else if (!patch->fresh)
            paint_tiles(scene, patch->picture, corner);
        patch->fresh = true;
        canvas_picture(canvas, patch->picture,
                       (SDL_Point){origin.x + corner.x, origin.y + corner.y});
    }
}
