#include "client/sdl/ui.h"

enum { TOAST_MS = 4500, LONGEST_STEP_MS = 50 };

static bool act_means(const Ui *ui, Binding binding)
{
    return ui->act.type == ACT_KEY && ui->act.meanings & BINDING_BIT(binding);
}

/* The focus goes round the last frame's buttons, and through a stop at which none has it. */
static void steer_focus(Ui *ui)
{
    int32_t stops = ui->focus.count + 1, button = ui->focus.button % stops;
    bool moved = ui_take(ui, act_means(ui, BIND_FOCUS));
    if (moved)
        button = (button + (ui->act.shifted ? stops - 1 : 1)) % stops;
    else if (ui->act.type == ACT_CLICK || act_means(ui, BIND_CANCEL))
        button = 0;
    else if (button && (act_means(ui, BIND_CONFIRM) || act_means(ui, BIND_ACCEPT)))
        ui->act.type = ACT_PRESS;
    ui->focus = (Focus){button, .moved = moved};
}

void ui_begin(Ui *ui, Act act)
{
    uint64_t now_ms = SDL_GetTicks64();
    ui->elapsed_ms = (int32_t)SDL_min(now_ms - ui->now_ms, LONGEST_STEP_MS);
    ui->now_ms = now_ms;
    ui->wake_ms = UINT64_MAX;
    ui->window = ui->clip = ui->screen = ui->stage = canvas_begin(ui->canvas);
    ui->input.px_per_point = canvas_window(ui->canvas)->px_per_point;
    ui->act = act;
    ui->inert = false;
    ui->tip = (Tip){.at = ui->input.pointer};
    ui->cuts = 0;
    batch_clear(&ui->items);
    steer_focus(ui);
}

void ui_end(Ui *ui)
{
    ui->input.dragged = (Pixel){0};
    ui->input.wheel = 0;
    ui->input.pointer_moved = false;
}

void ui_free(Ui *ui)
{
    buffer_free(&ui->items.bytes);
}

void ui_wake_in(Ui *ui, int32_t delay_ms)
{
    ui->wake_ms = SDL_min(ui->wake_ms, ui->now_ms + delay_ms);
}

void ui_toast(Ui *ui, const char *text)
{
    ui->toast = line_format("%s", text);
    ui->toast_until_ms = SDL_GetTicks64() + TOAST_MS;
}

void ui_clip(Ui *ui, Box box)
{
    ui->clip = box;
    canvas_clip(ui->canvas, box);
}

static bool reaches(const Ui *ui, Pixel at, Box box)
{
    return !ui->inert && SDL_PointInRect(&at, &box) && SDL_PointInRect(&at, &ui->clip);
}

bool ui_points_at(const Ui *ui, Box box)
{
    return ui->input.pointer_inside && reaches(ui, ui->input.pointer, box);
}

bool ui_take(Ui *ui, bool meant)
{
    if (meant)
        ui->act.type = ACT_NONE;
    return meant;
}

bool ui_clicked(Ui *ui, Box box)
{
    return ui_take(ui, ui->act.type == ACT_CLICK && reaches(ui, ui->act.at, box));
}

bool ui_pressed(Ui *ui, Binding binding)
{
    return ui_take(ui, !ui->inert && act_means(ui, binding));
}

Line ui_keycap(const Ui *ui, Binding binding)
{
    return keymap_keycap(ui->input.keymap, binding);
}

Column column_in(Box box)
{
    return (Column){box.x + MARGIN_PX, box.y + MARGIN_PX, box.w - 2 * MARGIN_PX};
}

Box column_take(Column *column, int32_t height_px)
{
    column->y += height_px + GAP_PX;
    return (Box){column->x, column->y - height_px - GAP_PX, column->width, height_px};
}

Box column_since(const Column *column, int32_t top)
{
    return (Box){column->x, top, column->width, column->y - top};
}

Box box_part(Box box, int32_t index, int32_t count)
{
    int32_t step = (box.w + GAP_PX) / count;
    return (Box){box.x + index * step, box.y, step - GAP_PX, box.h};
}

Box box_grown(Box box, int32_t by_px)
{
    return (Box){box.x - by_px, box.y - by_px, box.w + 2 * by_px, box.h + 2 * by_px};
}
