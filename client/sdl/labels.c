#include "client/sdl/labels.h"

enum { TIP_WIDTH_PX = 290, PLAQUE_WIDTH_PX = 760 };

int32_t text_width(Ui *ui, Font font, const char *text)
{
    return canvas_measure(ui->canvas, font, text).x;
}

/* The bytes of the first line: whole words if one fits, and at least a character. */
static size_t first_line(Ui *ui, Font font, int32_t width_px, const char *text)
{
    size_t size = canvas_fit(ui->canvas, font, text, width_px), words = size;
    while (text[size] && words > 0 && text[words] != ' ')
        words--;
    return words > 0 ? words : SDL_max(size, text_prefix_size(text, 1));
}

/* With a colour of 0 it only measures. */
static int32_t wrap(Ui *ui, Font font, Column place, Colour colour, const char *text)
{
    int32_t height = 0;
    while (*text) {
        size_t size = first_line(ui, font, place.width, text);
        if (colour) {
            Line line = line_format("%.*s", (int)size, text);
            canvas_text(ui->canvas, font, (Pixel){place.x, place.y + height}, colour, line.text);
            ui->cuts += text[size] && text[size] != ' ';
        }
        height += font.size_px * 4 / 3;
        text += size + strspn(text + size, " ");
    }
    return height;
}

int32_t text_height(Ui *ui, Font font, int32_t width_px, const char *text)
{
    return wrap(ui, font, (Column){.width = width_px}, 0, text);
}

int32_t text_draw(Ui *ui, Font font, Column place, Colour colour, const char *text)
{
    return wrap(ui, font, place, colour, text);
}

void text_describe(Ui *ui, const char *text)
{
    if (!ui->describing || !*text)
        return;
    Buffer *out = batch_next(&ui->items);
    put_map(out, 1);
    put_text_at(out, "text", text);
}

int32_t ui_label(Ui *ui, Font font, Pixel corner, Colour colour, const char *text)
{
    text_describe(ui, text);
    canvas_text(ui->canvas, font, corner, colour, text);
    return text_width(ui, font, text);
}

void ui_paragraph(Ui *ui, Column *column, Font font, Colour colour, const char *text)
{
    text_describe(ui, text);
    if (*text)
        column_take(column, text_draw(ui, font, *column, colour, text));
}

void ui_heading(Ui *ui, Column *column, const char *text)
{
    column->y += GAP_PX;
    ui_paragraph(ui, column, (Font){13, true}, COLOUR_HONEY, text);
}

void ui_pair(Ui *ui, Column *column, Colour colour, const char *left, const char *right)
{
    text_describe(ui, line_format("%s%s%s", left, *right ? ": " : "", right).text);
    int32_t spare = column->width - text_width(ui, FONT_NOTE, left) - MARGIN_PX;
    int32_t width = text_width(ui, FONT_NOTE, right);
    Column first = *column, second = {.y = column->y, .width = int_min(width, column->width)};
    second.x = column->x + column->width - second.width;
    /* A long right side goes on a line of its own, where a short one has the left wrap by it. */
    bool below = width > spare && width > column->width / 3;
    if (!below)
        first.width -= width + MARGIN_PX;
    int32_t height = text_draw(ui, FONT_NOTE, first, colour, left);
    second.y += below ? height : 0;
    int32_t bottom = second.y + text_draw(ui, FONT_NOTE, second, colour, right);
    column->y = int_max(column->y + height, bottom) + 2;
}

void ui_meter(Ui *ui, Box box, int32_t value, int32_t most, Colour colour)
{
    canvas_box(ui->canvas, box, 0x000000b0);
    box.w = int_clamp((int64_t)box.w * value / int_max(most, 1), 0, box.w);
    canvas_box(ui->canvas, box, colour);
}

void ui_plaque(Ui *ui, Box *room, Edge edge, Colour ground, const char *text)
{
    if (!*text)
        return;
    int32_t most = int_min(room->w - 2 * (MARGIN_PX + GAP_PX), PLAQUE_WIDTH_PX);
    int32_t width = int_min(text_width(ui, FONT_BODY, text), most);
    Box box = {0, room->y + GAP_PX, width + 2 * MARGIN_PX,
               text_height(ui, FONT_BODY, width, text) + 2 * GAP_PX};
    box.x = room->x + (room->w - box.w) / 2;
    room->h -= box.h + GAP_PX;
    if (edge == EDGE_TOP)
        room->y += box.h + GAP_PX;
    else
        box.y = room->y + room->h;
    canvas_box(ui->canvas, box, ground);
    Column column = {box.x + MARGIN_PX, box.y + GAP_PX, width};
    ui_paragraph(ui, &column, FONT_BODY, COLOUR_TEXT, text);
}

static void draw_tip(Ui *ui)
{
    const char *text = ui->tip.text.text, *warning = ui->tip.warning.text;
    int32_t width = int_max(text_width(ui, FONT_NOTE, text), text_width(ui, FONT_NOTE, warning));
    if (width == 0)
        return;
    width = int_min(width, TIP_WIDTH_PX);
    int32_t height = text_height(ui, FONT_NOTE, width, text) +
                     text_height(ui, FONT_NOTE, width, warning) + (*text && *warning ? GAP_PX : 0);

    Pixel at = ui->tip.at;
    Box box = {at.x + 24, at.y + 28, width + 20, height + 16};
    if (box.x + box.w > ui->window.w)
        box.x = int_min(at.x - MARGIN_PX, ui->window.w) - box.w;
    if (box.y + box.h > ui->window.h)
        box.y = at.y - box.h - MARGIN_PX;
    canvas_box(ui->canvas, box, 0x0b0907f8);
    Column column = {box.x + 10, box.y + 8, width};
    ui_paragraph(ui, &column, FONT_NOTE, COLOUR_TEXT, text);
    ui_paragraph(ui, &column, FONT_NOTE, ui->palette->bad, warning);
}

void ui_overlays(Ui *ui)
{
    ui_clip(ui, ui->window);
    if (ui->now_ms < ui->toast_until_ms) {
        ui_wake_in(ui, (int32_t)(ui->toast_until_ms - ui->now_ms));
        ui_plaque(ui, &ui->stage, EDGE_BOTTOM, 0x7d261cff, ui->toast.text);
    }
    if (!ui->input.dragging)
        draw_tip(ui);
}
