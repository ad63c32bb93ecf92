#include "client/sdl/ui.h"

enum { TOAST_MS = 4500, TIP_WIDTH_PX = 290, DIALOG_WIDTH_PX = 440, WHEEL_PX = 48 };

void ui_begin(Ui *ui, Act act)
{
    ui->act = act;
    ui->inert = false;
    ui->window = ui->clip = canvas_begin(ui->canvas, COLOUR_NIGHT);
    ui->now_ms = SDL_GetTicks64();
    ui->wake_ms = UINT64_MAX;
    ui->tip_title = ui->tip = ui->tip_warning = (Line){0};
    batch_clear(&ui->items);
    batch_clear(&ui->facts);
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
    return reaches(ui, ui->input.pointer, box);
}

static bool take_act(Ui *ui, bool meant)
{
    if (meant)
        ui->act.type = ACT_NONE;
    return meant;
}

bool ui_clicked(Ui *ui, Box box)
{
    return take_act(ui, ui->act.type == ACT_CLICK && reaches(ui, ui->act.at, box));
}

bool ui_pressed(Ui *ui, SDL_Keycode key)
{
    return take_act(ui, !ui->inert && key && ui->act.type == ACT_KEY && ui->act.key == key);
}

/* `button` is NULL for plain text. */
static void describe(Ui *ui, const char *text, Box box, const Button *button)
{
    if (!ui->describing || !*text)
        return;
    Pixel centre = {box.x + box.w / 2, box.y + box.h / 2};
    bool live = button && !ui->inert;
    Buffer *out = batch_next(&ui->items);
    put_map(out, live ? 6 : 1);
    put_text_at(out, "text", text);
    if (!live)
        return;
    put_int_at(out, "x", centre.x);
    put_int_at(out, "y", centre.y);
    put_bool_at(out, "shown", SDL_PointInRect(&centre, &ui->clip));
    put_text_at(out, "opens", button->opens ? button->opens : "");
    put_text(out, "cmd");
    put_value(out, button->command ? button->command : &(Value){MSGPACK_OBJECT_NIL});
}

static int32_t draw_label(Ui *ui, Font font, Pixel corner, int32_t width_px, Colour colour,
                          const char *text)
{
    Line shown = line_format("%s", text);
    if (canvas_measure(ui->canvas, font, text).x > width_px)
        shown = line_format("%.*s…", (int)canvas_fit(ui->canvas, font, text, width_px - 14), text);
    canvas_text(ui->canvas, font, corner, colour, shown.text);
    return canvas_measure(ui->canvas, font, shown.text).x;
}

int32_t ui_label(Ui *ui, Font font, Pixel corner, int32_t width_px, Colour colour, const char *text)
{
    describe(ui, text, (Box){0}, NULL);
    return draw_label(ui, font, corner, width_px, colour, text);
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

Box box_part(Box box, int32_t index, int32_t count)
{
    int32_t step = (box.w + GAP_PX) / count;
    return (Box){box.x + index * step, box.y, step - GAP_PX, box.h};
}

/* With a colour of 0 it only measures. */
static void wrap(Ui *ui, Column *column, Font font, Colour colour, const char *text)
{
    if (!*text)
        return;
    while (*text) {
        size_t size = canvas_fit(ui->canvas, font, text, column->width);
        size_t words = size;
        while (text[size] && words > 0 && text[words] != ' ')
            words--;
        size = words > 0 ? words : size;
        if (size == 0)
            break;
        if (colour)
            canvas_text(ui->canvas, font, (Pixel){column->x, column->y}, colour,
                        line_format("%.*s", (int)size, text).text);
        column->y += font.size_px * 4 / 3;
        text += size + strspn(text + size, " ");
    }
    column->y += GAP_PX;
}

void ui_paragraph(Ui *ui, Column *column, Font font, Colour colour, const char *text)
{
    describe(ui, text, (Box){0}, NULL);
    wrap(ui, column, font, colour, text);
}

void ui_heading(Ui *ui, Column *column, const char *text)
{
    column->y += GAP_PX;
    ui_paragraph(ui, column, (Font){13, true}, COLOUR_HONEY, text);
}

/* Draws text against the right of a line, and gives the width that is left. */
static int32_t draw_at_right(Ui *ui, Font font, Box line, Colour colour, const char *text)
{
    int32_t width = int_min(canvas_measure(ui->canvas, font, text).x, line.w * 2 / 3);
    draw_label(ui, font, (Pixel){line.x + line.w - width, line.y}, width, colour, text);
    return line.w - width - (width ? GAP_PX : 0);
}

void ui_pair(Ui *ui, Column *column, Colour colour, const char *left, const char *right)
{
    const Font font = {13};
    Box line = column_take(column, font.size_px);
    int32_t width = draw_at_right(ui, font, line, colour, right);
    draw_label(ui, font, (Pixel){line.x, line.y}, width, colour, left);
    describe(ui, line_format("%s%s%s", left, *right ? ": " : "", right).text, line, NULL);
    if (ui_points_at(ui, line) && canvas_measure(ui->canvas, font, left).x > width)
        ui->tip = line_format("%s", left);
}

void ui_meter(Ui *ui, Box box, int32_t value, int32_t most, Colour colour)
{
    canvas_box(ui->canvas, box, 0x000000b0);
    box.w = int_clamp((int64_t)box.w * value / int_max(most, 1), 0, box.w);
    canvas_box(ui->canvas, box, colour);
}

bool ui_button_at(Ui *ui, Box box, Button button)
{
    bool lit = button.chosen || (button.primary && !button.dim);
    Colour fill = lit ? COLOUR_HONEY : COLOUR_RAISED;
    Colour ink = lit ? COLOUR_PANEL : button.dim ? 0x8d826fff : COLOUR_TEXT;
    if (ui_points_at(ui, box)) {
        fill = colour_mix(fill, 0xffffffff, 12);
        ui->tip = line_format("%s", button.about ? button.about : "");
        ui->tip_warning = line_format("%s", button.warning ? button.warning : "");
    }
    if (button.hinted)
        canvas_box(ui->canvas, (Box){box.x - 3, box.y - 3, box.w + 6, box.h + 6}, COLOUR_HINT);
    canvas_box(ui->canvas, box, fill);

    bool noted = button.note && *button.note;
    Box line = {box.x + 9, box.y + (noted ? 5 : (box.h - 17) / 2), box.w - 18, 0};
    Colour faint = colour_mix(ink, fill, 30);
    const char *keycap = button.key == SDLK_RETURN   ? "Enter"
                         : button.key == SDLK_ESCAPE ? "Esc"
                                                     : SDL_GetKeyName(button.key);
    Line right = line_format("%s", button.right ? button.right : "");
    line_join(&right, "   ", keycap);
    int32_t width =
        draw_at_right(ui, FONT_SMALL, (Box){line.x, line.y + 2, line.w, 0}, faint, right.text);
    draw_label(ui, (Font){14, button.primary}, (Pixel){line.x, line.y}, width, ink, button.label);
    if (noted)
        draw_label(ui, FONT_SMALL, (Pixel){line.x, line.y + 18}, line.w, faint, button.note);
    describe(ui, button.label, box, &button);
    return ui_clicked(ui, box) || ui_pressed(ui, button.key);
}

bool ui_button(Ui *ui, Column *column, Button button)
{
    bool noted = button.note && *button.note;
    return ui_button_at(ui, column_take(column, noted ? 43 : BUTTON_PX), button);
}

void ui_field(Ui *ui, Column *column, Line *text, const char *placeholder)
{
    size_t size = strlen(text->text);
    if (ui_pressed(ui, SDLK_BACKSPACE) && size > 0) {
        while (size > 1 && (text->text[size - 1] & 0xc0) == 0x80)
            size--;
        text->text[size - 1] = '\0';
    } else if (take_act(ui, !ui->inert && ui->act.type == ACT_KEY && *ui->act.text.text)) {
        line_join(text, "", ui->act.text.text);
    }

    Box box = column_take(column, BUTTON_PX + 4), clip = ui->clip;
    canvas_box(ui->canvas, box, COLOUR_MUTED);
    canvas_box(ui->canvas, (Box){box.x + 1, box.y + 1, box.w - 2, box.h - 2}, COLOUR_NIGHT);
    Box inside = {box.x + 9, box.y, box.w - 18, box.h};
    if (!SDL_IntersectRect(&inside, &clip, &inside))
        return;
    ui_clip(ui, inside);
    int32_t width = canvas_measure(ui->canvas, FONT_BODY, text->text).x;
    Pixel corner = {inside.x + int_min(0, inside.w - width - 2), box.y + 8};
    canvas_text(ui->canvas, FONT_BODY, corner, COLOUR_TEXT, text->text);
    if (width == 0)
        canvas_text(ui->canvas, FONT_BODY, (Pixel){corner.x + 5, corner.y}, COLOUR_MUTED,
                    placeholder);
    canvas_box(ui->canvas, (Box){corner.x + width, corner.y, 2, 18}, COLOUR_HONEY);
    ui_clip(ui, clip);
    describe(ui, text->text, box, NULL);
}

Column ui_scroll_begin(Ui *ui, Scroll *scroll, Box box)
{
    if (ui_points_at(ui, box))
        scroll->offset_px -= ui->input.wheel * WHEEL_PX;
    scroll->offset_px = int_clamp(scroll->offset_px, 0, int_max(scroll->content_px - box.h, 0));
    scroll->box = box;
    canvas_box(ui->canvas, box, COLOUR_PANEL);
    ui_clip(ui, box);
    Column column = column_in(box);
    column.y -= scroll->offset_px;
    return column;
}

void ui_scroll_end(Ui *ui, Scroll *scroll, const Column *column)
{
    Box box = scroll->box;
    int32_t content = column->y + scroll->offset_px - box.y + GAP_PX;
    if (content != scroll->content_px)
        ui_wake_in(ui, 0);
    scroll->content_px = content;
    if (content > box.h)
        canvas_box(ui->canvas,
                   (Box){box.x + box.w - 6, box.y + scroll->offset_px * box.h / content, 4,
                         box.h * box.h / content},
                   COLOUR_MUTED);
    ui_clip(ui, ui->window);
}

Column ui_dialog_begin(Ui *ui, Scroll *scroll, const char *title)
{
    ui->inert = false;
    canvas_box(ui->canvas, ui->window, 0x00000090);
    int32_t height = int_clamp(scroll->content_px, 1, ui->window.h - 4 * MARGIN_PX);
    Box box = {(ui->window.w - DIALOG_WIDTH_PX) / 2, (ui->window.h - height) / 2, DIALOG_WIDTH_PX,
               height};
    canvas_box(ui->canvas, (Box){box.x - 9, box.y - 9, box.w + 18, box.h + 18}, COLOUR_HONEY);
    canvas_box(ui->canvas, (Box){box.x - 8, box.y - 8, box.w + 16, box.h + 16}, COLOUR_PANEL);
    Column column = ui_scroll_begin(ui, scroll, box);
    ui_paragraph(ui, &column, FONT_TITLE, COLOUR_HONEY, title);
    return column;
}

static void draw_tip(Ui *ui)
{
    const struct {
        const char *text;
        Font font;
        Colour colour;
    } parts[] = {{ui->tip_title.text, FONT_STRONG, COLOUR_TEXT},
                 {ui->tip.text, {13}, COLOUR_TEXT},
                 {ui->tip_warning.text, {13}, COLOUR_BAD}};
    Column column = {0};
    for (int32_t i = 0; i < COUNT_OF(parts); i++) {
        int32_t width = canvas_measure(ui->canvas, parts[i].font, parts[i].text).x;
        column.width = int_clamp(width, column.width, TIP_WIDTH_PX);
    }
    for (int32_t i = 0; i < COUNT_OF(parts); i++)
        wrap(ui, &column, parts[i].font, 0, parts[i].text);
    if (column.y == 0)
        return;

    Pixel pointer = ui->input.pointer;
    Box box = {pointer.x + 24, pointer.y + 28, column.width + 20, column.y + 10};
    if (box.x + box.w > ui->window.w)
        box.x = int_min(pointer.x - 12, ui->window.w) - box.w;
    if (box.y + box.h > ui->window.h)
        box.y = pointer.y - box.h - 12;
    canvas_box(ui->canvas, box, 0x0b0907f0);
    column = (Column){box.x + 10, box.y + 8, column.width};
    for (int32_t i = 0; i < COUNT_OF(parts); i++)
        ui_paragraph(ui, &column, parts[i].font, parts[i].colour, parts[i].text);
}

void ui_notice(Ui *ui, Pixel top, int32_t width_px, Colour background, const char *text)
{
    if (!*text)
        return;
    Column column = {.width = int_min(canvas_measure(ui->canvas, FONT_BODY, text).x, width_px)};
    wrap(ui, &column, FONT_BODY, 0, text);
    Box box = {top.x - column.width / 2 - MARGIN_PX, top.y, column.width + 2 * MARGIN_PX,
               column.y + 16};
    canvas_box(ui->canvas, box, background);
    column = column_in(box);
    ui_paragraph(ui, &column, FONT_BODY, COLOUR_TEXT, text);
}

void ui_end(Ui *ui)
{
    ui_clip(ui, ui->window);
    if (ui->now_ms < ui->toast_until_ms) {
        ui_wake_in(ui, (int32_t)(ui->toast_until_ms - ui->now_ms));
        ui_notice(ui, (Pixel){ui->window.w / 2, ui->window.h - 110}, 560, 0x7d261cf5,
                  ui->toast.text);
    }
    if (!ui->input.dragging)
        draw_tip(ui);
    ui->input.dragged = (Pixel){0};
    ui->input.wheel = 0;
}
