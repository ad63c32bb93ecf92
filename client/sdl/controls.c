#include "client/sdl/controls.h"

enum { PADDING_PX = 9, LEAST_BUTTON_WIDTH_PX = 40, DIALOG_WIDTH_PX = 520, WHEEL_PX = 48 };

static Font font_of(const Button *button)
{
    return button->primary ? FONT_STRONG : FONT_BODY;
}

static Line corner_of(const Ui *ui, const Button *button)
{
    Line corner = button->right;
    line_join(&corner, "   ", ui_keycap(ui, button->key).text);
    return corner;
}

/* With the gap before it. */
static int32_t corner_width(Ui *ui, const Button *button)
{
    int32_t width = text_width(ui, FONT_SMALL, corner_of(ui, button).text);
    return width > 0 ? width + GAP_PX : 0;
}

int32_t button_width(Ui *ui, const Button *button)
{
    int32_t line = text_width(ui, font_of(button), button->label.text) + corner_width(ui, button);
    return int_max(line + 2 * PADDING_PX, LEAST_BUTTON_WIDTH_PX);
}

static int32_t face_height(Ui *ui, const Button *button, int32_t width_px)
{
    int32_t inside = width_px - 2 * PADDING_PX;
    return text_height(ui, font_of(button), inside - corner_width(ui, button), button->label.text) +
           text_height(ui, FONT_SMALL, inside, button->note.text);
}

static void draw_face(Ui *ui, Box box, const Button *button, bool pointed)
{
    bool lit = button->chosen || (button->primary && !button->dim);
    Colour fill = colour_mix(lit ? COLOUR_HONEY : COLOUR_RAISED, COLOUR_WHITE, pointed ? 12 : 0);
    Colour ink = lit ? COLOUR_PANEL : button->dim ? COLOUR_MUTED : COLOUR_TEXT;
    Colour faint = colour_mix(ink, fill, 22);
    canvas_box(ui->canvas, box, button->dim && !lit ? colour_mix(fill, COLOUR_PANEL, 55) : fill);

    int32_t height = face_height(ui, button, box.w), corner = corner_width(ui, button);
    ui->cuts += height > box.h;
    Column inside = {box.x + PADDING_PX, box.y + (box.h - height) / 2, box.w - 2 * PADDING_PX};
    canvas_text(ui->canvas, FONT_SMALL,
                (Pixel){inside.x + inside.width - corner + GAP_PX, inside.y + 2}, faint,
                corner_of(ui, button).text);
    Column beside = {inside.x, inside.y, inside.width - corner};
    inside.y += text_draw(ui, font_of(button), beside, ink, button->label.text);
    text_draw(ui, FONT_SMALL, inside, faint, button->note.text);
}

static void describe(Ui *ui, Box box, const Button *button, bool focused)
{
    if (!ui->describing || ui->inert) {
        text_describe(ui, button->label.text);
        return;
    }
    Pixel centre = {box.x + box.w / 2, box.y + box.h / 2};
    Buffer *out = batch_next(&ui->items);
    put_map(out, 8);
    put_text_at(out, "text", button->label.text);
    put_int_at(out, "x", centre.x);
    put_int_at(out, "y", centre.y);
    put_bool_at(out, "shown", SDL_PointInRect(&centre, &ui->clip));
    put_bool_at(out, "focused", focused);
    put_text_at(out, "key", ui_keycap(ui, button->key).text);
    put_text_at(out, "opens", button->opens ? button->opens : "");
    put_text(out, "cmd");
    put_value(out, button->command ? button->command : &(Value){MSGPACK_OBJECT_NIL});
}

/* Counts a button, and tells whether it has the focus. */
static bool take_focus(Ui *ui, Box box)
{
    if (ui->inert || ++ui->focus.count != ui->focus.button)
        return false;
    Box needed = box_grown(box, MARGIN_PX);
    if (ui->focus.moved)
        ui->focus.outside_px = int_min(needed.y - ui->clip.y, 0) +
                               int_max(needed.y + needed.h - ui->clip.y - ui->clip.h, 0);
    return true;
}

bool ui_button_at(Ui *ui, Box box, const Button *button)
{
    bool focused = take_focus(ui, box), pointed = ui_points_at(ui, box);
    if (focused)
        ui->tip = (Tip){button->about, button->warning, {box.x, box.y + box.h - 2 * MARGIN_PX}};
    else if (pointed && !ui->focus.button)
        ui->tip = (Tip){button->about, button->warning, ui->input.pointer};
    if (focused || button->hinted)
        canvas_box(ui->canvas, box_grown(box, 3), focused ? COLOUR_WHITE : COLOUR_HINT);
    draw_face(ui, box, button, pointed);
    describe(ui, box, button, focused);
    return ui_clicked(ui, box) || ui_pressed(ui, button->key) ||
           ui_take(ui, focused && ui->act.type == ACT_PRESS);
}

bool ui_button(Ui *ui, Column *column, const Button *button)
{
    int32_t height = face_height(ui, button, column->width) + 2 * GAP_PX;
    return ui_button_at(ui, column_take(column, height), button);
}

bool ui_row_button(Ui *ui, Column *column, Row *row, const Button *button)
{
    int32_t width = int_min(button_width(ui, button), column->width);
    if (width > row->rest.w)
        row->rest = column_take(column, face_height(ui, button, width) + 2 * GAP_PX);
    Box box = {row->rest.x, row->rest.y, width, row->rest.h};
    row->rest.x += width + GAP_PX;
    row->rest.w -= width + GAP_PX;
    return ui_button_at(ui, box, button);
}

static void edit(Ui *ui, Line *text)
{
    bool keyed = !ui->inert && ui->act.type == ACT_KEY;
    size_t size = strlen(text->text);
    if (ui_take(ui, keyed && ui->act.erases) && size > 0) {
        while (size > 1 && (text->text[size - 1] & 0xc0) == 0x80)
            size--;
        text->text[size - 1] = '\0';
    } else if (ui_take(ui, keyed && *ui->act.text.text)) {
        line_join(text, "", ui->act.text.text);
        ui->focus.button = 0;
    }
}

void ui_field(Ui *ui, Column *column, Line *text, const char *placeholder)
{
    edit(ui, text);
    text_describe(ui, text->text);
    Box box = column_take(column, BUTTON_PX + 4), clip = ui->clip;
    canvas_box(ui->canvas, box, COLOUR_MUTED);
    canvas_box(ui->canvas, box_grown(box, -1), COLOUR_NIGHT);
    Box inside = {box.x + PADDING_PX, box.y, box.w - 2 * PADDING_PX, box.h};
    if (!SDL_IntersectRect(&inside, &clip, &inside))
        return;
    ui_clip(ui, inside);
    int32_t width = text_width(ui, FONT_BODY, text->text);
    Pixel corner = {inside.x + int_min(0, inside.w - width - 2), box.y + 8};
    canvas_text(ui->canvas, FONT_BODY, corner, COLOUR_TEXT, text->text);
    if (width == 0)
        canvas_text(ui->canvas, FONT_BODY, (Pixel){corner.x + 5, corner.y}, COLOUR_MUTED,
                    placeholder);
    canvas_box(ui->canvas, (Box){corner.x + width, corner.y, 2, 18}, COLOUR_HONEY);
    ui_clip(ui, clip);
}

/* The keys move every scroll on show, so the act is left for the next. */
static int32_t pages_asked(const Ui *ui)
{
    Bindings meanings = !ui->inert && ui->act.type == ACT_KEY ? ui->act.meanings : 0;
    return !!(meanings & BINDING_BIT(BIND_PAGE_DOWN)) - !!(meanings & BINDING_BIT(BIND_PAGE_UP));
}

Column ui_scroll_begin(Ui *ui, Scroll *scroll, Box box)
{
    if (ui_points_at(ui, box))
        scroll->offset_px -= ui->input.wheel * WHEEL_PX;
    scroll->offset_px += pages_asked(ui) * box.h * 3 / 4;
    scroll->offset_px = int_clamp(scroll->offset_px, 0, int_max(scroll->content_px - box.h, 0));
    scroll->box = box;
    ui->focus.outside_px = 0;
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
    if (content > box.h) {
        Box thumb = {box.x + box.w - 6, box.y + scroll->offset_px * box.h / content, 4,
                     box.h * box.h / content};
        canvas_box(ui->canvas, thumb, COLOUR_MUTED);
    }
    scroll->offset_px += ui->focus.outside_px;
    ui_clip(ui, ui->window);
}

Column ui_dialog_begin(Ui *ui, Scroll *scroll, const char *title)
{
    Box screen = ui->stage = ui->screen;
    ui->inert = false;
    canvas_box(ui->canvas, screen, 0x00000090);
    int32_t height = int_clamp(scroll->content_px, 1, int_max(screen.h - 4 * MARGIN_PX, 1));
    Box box = {(screen.w - DIALOG_WIDTH_PX) / 2, screen.y + (screen.h - height) / 2,
               DIALOG_WIDTH_PX, height};
    canvas_box(ui->canvas, box_grown(box, 9), COLOUR_HONEY);
    canvas_box(ui->canvas, box_grown(box, 8), COLOUR_PANEL);
    Column column = ui_scroll_begin(ui, scroll, box);
    ui_paragraph(ui, &column, FONT_TITLE, COLOUR_HONEY, title);
    return column;
}
