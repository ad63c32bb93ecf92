#include "client/sdl/camera.h"

#include <math.h>

enum { LEAST_RADIUS_PX = 8, FIRST_RADIUS_PX = 30, MOST_RADIUS_PX = 56, PAN_PX = 60 };

Camera camera_at(Hex tile)
{
    Camera camera = {.radius_px = FIRST_RADIUS_PX};
    camera_look_at(&camera, tile);
    return camera;
}

void camera_look_at(Camera *camera, Hex tile)
{
    camera->x = 2 * tile.q + tile.r;
    camera->y = tile.r;
}

Pixel camera_step(const Camera *camera)
{
    return (Pixel){(int)lround(camera->radius_px * sqrt(3) / 2), camera->radius_px * 3 / 2};
}

static Pixel from_middle(const Camera *camera, Pixel at)
{
    return (Pixel){at.x - camera->box.x - camera->box.w / 2,
                   at.y - camera->box.y - camera->box.h / 2};
}

Pixel camera_place(const Camera *camera, Hex tile)
{
    Pixel step = camera_step(camera), corner = from_middle(camera, (Pixel){0});
    return (Pixel){(2 * tile.q + tile.r) * step.x - (int)lround(camera->x * step.x) - corner.x,
                   tile.r * step.y - (int)lround(camera->y * step.y) - corner.y};
}

Hex camera_tile(const Camera *camera, Pixel at)
{
    Pixel step = camera_step(camera), origin = camera_place(camera, (Hex){0});
    Point row = hex_to_point((Hex){0, 1});
    return hex_from_point(
        (Point){(at.x - origin.x) * row.x / step.x, (at.y - origin.y) * row.y / step.y});
}

bool camera_sees(const Camera *camera, Hex tile, int32_t margin_px)
{
    Pixel at = from_middle(camera, camera_place(camera, tile));
    return abs(at.x) < camera->box.w / 2 + margin_px && abs(at.y) < camera->box.h / 2 + margin_px;
}

static void pan(Camera *camera, int32_t x_px, int32_t y_px)
{
    Pixel step = camera_step(camera);
    camera->x += (double)x_px / step.x;
    camera->y += (double)y_px / step.y;
}

/* What is at `anchor`, counted from the middle, stays there. */
static void zoom(Camera *camera, int32_t steps, Pixel anchor)
{
    pan(camera, anchor.x, anchor.y);
    int32_t stride = camera->radius_px > 20 ? 4 : 2;
    camera->radius_px =
        int_clamp(camera->radius_px + (int64_t)stride * steps, LEAST_RADIUS_PX, MOST_RADIUS_PX);
    pan(camera, -anchor.x, -anchor.y);
}

void camera_steer(Camera *camera, Ui *ui, Extent extent)
{
    const Input *input = &ui->input;
    if (!ui->inert && SDL_PointInRect(&input->pressed_at, &camera->box))
        pan(camera, -input->dragged.x, -input->dragged.y);
    if (input->wheel && ui_points_at(ui, camera->box))
        zoom(camera, input->wheel, from_middle(camera, input->pointer));
    zoom(camera, ui_pressed(ui, SDLK_PLUS) - ui_pressed(ui, SDLK_MINUS), (Pixel){0});
    pan(camera, PAN_PX * (ui_pressed(ui, SDLK_RIGHT) - ui_pressed(ui, SDLK_LEFT)),
        PAN_PX * (ui_pressed(ui, SDLK_DOWN) - ui_pressed(ui, SDLK_UP)));
    camera->y = SDL_clamp(camera->y, 0, extent.height);
    camera->x = SDL_clamp(camera->x, camera->y, camera->y + 2 * extent.width);
}
