#include "client/sdl/camera.h"

#include <math.h>

enum { FIRST_ZOOM_PX = 30, NEAREST_ZOOM_PX = 64, NEAREST_OVERVIEW_PX = 14 };
enum { NUDGE_PX = 48, PAN_PX_PER_SECOND = 640, EDGE_PX = 3, GLIDE_MS = 70 };
static const double zoom_per_step = 1.18;

static Vector vector_of(Hex tile)
{
    return (Vector){2 * tile.q + tile.r, tile.r};
}

Camera camera_at(Extent extent, Hex tile)
{
    Vector at = vector_of(tile);
    return (Camera){.extent = extent,
                    .at = at,
                    .goal = at,
                    .zoom_px = FIRST_ZOOM_PX,
                    .last_at = at,
                    .last_zoom_px = FIRST_ZOOM_PX};
}

int32_t camera_radius(const Camera *camera)
{
    return int_max((int32_t)camera->zoom_px, 1);
}

Vector camera_step(const Camera *camera)
{
    int32_t radius = camera_radius(camera);
    if (radius < LEAST_FIGURED_PX)
        return (Vector){camera->zoom_px * sqrt(3) / 2, camera->zoom_px * 1.5};
    return (Vector){round(radius * sqrt(3) / 2), floor(radius * 1.5)};
}

static Pixel offset_of(const Camera *camera, Vector at)
{
    Vector step = camera_step(camera);
    return (Pixel){(int)lround(at.x * step.x), (int)lround(at.y * step.y)};
}

Pixel camera_offset(const Camera *camera, Hex tile)
{
    return offset_of(camera, vector_of(tile));
}

Hex camera_tile_at_offset(const Camera *camera, Vector offset)
{
    Vector step = camera_step(camera);
    Point row = hex_to_point((Hex){0, 1});
    return hex_from_point(
        (Point){(int32_t)(offset.x * row.x / step.x), (int32_t)(offset.y * row.y / step.y)});
}

static Pixel middle_of(Box box)
{
    return (Pixel){box.x + box.w / 2, box.y + box.h / 2};
}

Pixel camera_place(const Camera *camera, Hex tile)
{
    Pixel offset = camera_offset(camera, tile), own = offset_of(camera, camera->at);
    Pixel middle = middle_of(camera->box);
    return (Pixel){middle.x + offset.x - own.x, middle.y + offset.y - own.y};
}

Hex camera_tile(const Camera *camera, Pixel at)
{
    Pixel origin = camera_place(camera, (Hex){0});
    return camera_tile_at_offset(camera, (Vector){at.x - origin.x, at.y - origin.y});
}

bool camera_sees(const Camera *camera, Hex tile, int32_t margin_px)
{
    Pixel at = camera_place(camera, tile);
    Box box = box_grown(camera->box, margin_px);
    return SDL_PointInRect(&at, &box);
}

/* The zoom at which the whole map fits, with a little room around it. */
static double farthest_zoom(const Camera *camera)
{
    Vector size = vector_of((Hex){camera->extent.width, camera->extent.height});
    double fit = fmin(camera->box.w / (size.x * sqrt(3) / 2), camera->box.h / (size.y * 1.5));
    return SDL_clamp(0.94 * fit, 0.05, NEAREST_OVERVIEW_PX);
}

static bool is_overview(const Camera *camera)
{
    return camera->zoom_px <= farthest_zoom(camera);
}

void camera_look_at(Camera *camera, Hex tile)
{
    if (is_overview(camera))
        camera->zoom_px = camera->last_zoom_px;
    camera->goal = vector_of(tile);
}

void camera_keep_in_view(Camera *camera, Hex tile)
{
    if (is_overview(camera))
        return;
    Vector at = vector_of(tile), step = camera_step(camera);
    Vector slack = {camera->box.w / step.x / 4, camera->box.h / step.y / 4};
    camera->goal.x = SDL_clamp(camera->goal.x, at.x - slack.x, at.x + slack.x);
    camera->goal.y = SDL_clamp(camera->goal.y, at.y - slack.y, at.y + slack.y);
}

bool camera_is_gliding(const Camera *camera)
{
    return camera->at.x != camera->goal.x || camera->at.y != camera->goal.y;
}

static void shift(const Camera *camera, Vector *place, double x_px, double y_px)
{
    Vector step = camera_step(camera);
    place->x += x_px / step.x;
    place->y += y_px / step.y;
}

/* What is at `anchor` stays there. */
static void zoom(Camera *camera, double steps, Pixel anchor)
{
    Pixel middle = middle_of(camera->box);
    shift(camera, &camera->at, anchor.x - middle.x, anchor.y - middle.y);
    double wanted = camera->zoom_px * pow(zoom_per_step, steps);
    camera->zoom_px = SDL_clamp(wanted, farthest_zoom(camera), NEAREST_ZOOM_PX);
    shift(camera, &camera->at, middle.x - anchor.x, middle.y - anchor.y);
    camera->goal = camera->at;
}

static void toggle_overview(Camera *camera)
{
    if (is_overview(camera)) {
        camera->zoom_px = camera->last_zoom_px;
        camera->at = camera->goal = camera->last_at;
    } else {
        camera->last_zoom_px = camera->zoom_px;
        camera->last_at = camera->goal;
        camera->zoom_px = farthest_zoom(camera);
    }
}

static void steer_zoom(Camera *camera, Ui *ui)
{
    double speed = ui->settings->zoom_percent / 100.0;
    if (ui->input.wheel && ui_points_at(ui, camera->box))
        zoom(camera, speed * ui->input.wheel, ui->input.pointer);
    int32_t steps = ui_pressed(ui, BIND_ZOOM_IN) - ui_pressed(ui, BIND_ZOOM_OUT);
    if (steps)
        zoom(camera, speed * steps, middle_of(camera->box));
    if (ui_pressed(ui, BIND_OVERVIEW))
        toggle_overview(camera);
}

/* How far the map goes one way in this frame: a nudge for a press, and on while that is held. */
static double pan_px(Ui *ui, Binding key, int32_t pointer_to_edge_px)
{
    const Input *input = &ui->input;
    bool at_edge = ui->settings->edge_pan && input->pointer_inside && !input->pressed &&
                   pointer_to_edge_px < EDGE_PX;
    bool held = input->held & BINDING_BIT(key) || at_edge;
    if (held)
        ui_wake_in(ui, FRAME_MS);
    double px = ui_pressed(ui, key) ? NUDGE_PX : held * PAN_PX_PER_SECOND * ui->elapsed_ms / 1e3;
    return px * ui->settings->pan_percent / 100;
}

static void steer_pan(Camera *camera, Ui *ui)
{
    const Input *input = &ui->input;
    if (input->dragged.x || input->dragged.y) {
        if (SDL_PointInRect(&input->pressed_at, &camera->box))
            shift(camera, &camera->at, -input->dragged.x, -input->dragged.y);
        camera->goal = camera->at;
    }
    Pixel pointer = input->pointer;
    double left = pan_px(ui, BIND_PAN_LEFT, pointer.x), up = pan_px(ui, BIND_PAN_UP, pointer.y);
    double right = pan_px(ui, BIND_PAN_RIGHT, ui->window.w - 1 - pointer.x);
    double down = pan_px(ui, BIND_PAN_DOWN, ui->window.h - 1 - pointer.y);
    shift(camera, &camera->goal, right - left, down - up);
}

static void confine(const Camera *camera, Vector *place)
{
    place->y = SDL_clamp(place->y, 0, camera->extent.height);
    place->x = SDL_clamp(place->x, place->y, place->y + 2 * camera->extent.width);
}

static void glide(Camera *camera, Ui *ui)
{
    Vector step = camera_step(camera);
    Vector left = {camera->goal.x - camera->at.x, camera->goal.y - camera->at.y};
    if (ui->settings->reduced_motion || hypot(left.x * step.x, left.y * step.y) < 1) {
        camera->at = camera->goal;
        return;
    }
    double share = 1 - exp(-(double)ui->elapsed_ms / GLIDE_MS);
    camera->at.x += share * left.x;
    camera->at.y += share * left.y;
    ui_wake_in(ui, FRAME_MS);
}

void camera_steer(Camera *camera, Ui *ui)
{
    if (!ui->inert) {
        steer_zoom(camera, ui);
        steer_pan(camera, ui);
    }
    if (is_overview(camera)) {
        Vector far = vector_of((Hex){camera->extent.width - 1, camera->extent.height - 1});
        camera->at = camera->goal = (Vector){far.x / 2, far.y / 2};
    }
    confine(camera, &camera->at);
    confine(camera, &camera->goal);
    glide(camera, ui);
}
