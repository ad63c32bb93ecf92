#include "client/sdl/canvas.h"

#include <math.h>

#include "client/sdl/sprites.h"

/* Its boxes are in dots. */
typedef struct Draw {
    SDL_Texture *texture; /* NULL for a plain box */
    Box box, clip;
    Colour colour;
} Draw;

typedef ARRAY_OF(Draw) Draws;

/* The window or a picture, and what is to be drawn on it. */
typedef struct Sheet {
    Draws draws;
    SDL_Point corner_dots;
    Box clip_dots;
} Sheet;

struct Canvas {
    Window window;
    Sprites *sprites;
    Sheet frame, painting;
    Sheet *sheet; /* one of those two */
    Draws shown;
    bool exposed; /* the window may not look like `shown` */
    CanvasCost cost;
};

Err canvas_new(const Settings *settings, Canvas **canvas, Fault *fault)
{
    Canvas *made = memory_new(1, sizeof *made);
    made->sheet = &made->frame;
    if (window_open(&made->window, settings, fault) ||
        sprites_new(made->window.renderer, &made->sprites, fault)) {
        canvas_free(made);
        return ERR_IO;
    }
    *canvas = made;
    return ERR_NONE;
}

void canvas_free(Canvas *canvas)
{
    sprites_free(canvas->sprites);
    window_close(&canvas->window);
    free(canvas->frame.draws.items);
    free(canvas->painting.draws.items);
    free(canvas->shown.items);
    free(canvas);
}

Window *canvas_window(Canvas *canvas)
{
    return &canvas->window;
}

CanvasCost canvas_cost(const Canvas *canvas)
{
    return canvas->cost;
}

int32_t canvas_dots(const Canvas *canvas, double px)
{
    return (int32_t)floor(px * canvas->window.scale_percent / 100 + 0.5);
}

/* Rounds up, so that text fits in the width that it measures. */
static int32_t px_of(const Canvas *canvas, int32_t dots)
{
    return (100 * dots + canvas->window.scale_percent - 1) / canvas->window.scale_percent;
}

/* Edges are rounded, not sizes, so that boxes which touch leave no seam. */
static Box box_in_dots(const Canvas *canvas, Box box)
{
    int32_t x = canvas_dots(canvas, box.x), y = canvas_dots(canvas, box.y);
    return (Box){x, y, canvas_dots(canvas, box.x + box.w) - x,
                 canvas_dots(canvas, box.y + box.h) - y};
}

Box canvas_begin(Canvas *canvas)
{
    window_measure(&canvas->window);
    SDL_Point size = canvas->window.size_dots;
    Box whole = {0, 0, px_of(canvas, size.x), px_of(canvas, size.y)};
    canvas->frame.draws.count = 0;
    canvas_clip(canvas, whole);
    canvas_box(canvas, whole, COLOUR_NIGHT);
    return whole;
}

static void run(Canvas *canvas, const Draws *draws)
{
    SDL_Renderer *renderer = canvas->window.renderer;
    EACH_ITEM (Draw, draw, *draws) {
        uint8_t red = draw->colour >> 24, green = draw->colour >> 16, blue = draw->colour >> 8;
        if (draw == draws->items || !SDL_RectEquals(&draw->clip, &draw[-1].clip))
            SDL_RenderSetClipRect(renderer, &draw->clip);
        if (draw->texture) {
            SDL_SetTextureColorMod(draw->texture, red, green, blue);
            SDL_SetTextureAlphaMod(draw->texture, draw->colour);
            SDL_RenderCopy(renderer, draw->texture, NULL, &draw->box);
        } else {
            SDL_SetRenderDrawColor(renderer, red, green, blue, draw->colour);
            SDL_RenderFillRect(renderer, &draw->box);
        }
    }
    canvas->cost.draws += draws->count;
}

static bool is_on_show(const Canvas *canvas)
{
    if (canvas->exposed || canvas->frame.draws.count != canvas->shown.count)
        return false;
    for (int32_t i = 0; i < canvas->shown.count; i++) {
        const Draw *old = &canvas->shown.items[i], *new = &canvas->frame.draws.items[i];
        if (old->texture != new->texture || old->colour != new->colour ||
            !SDL_RectEquals(&old->box, &new->box) || !SDL_RectEquals(&old->clip, &new->clip))
            return false;
    }
    return true;
}

void canvas_present(Canvas *canvas)
{
    if (canvas->window.visible && !is_on_show(canvas)) {
        run(canvas, &canvas->frame.draws);
        SDL_RenderPresent(canvas->window.renderer);
        Draws spare = canvas->shown;
        canvas->shown = canvas->frame.draws;
        canvas->frame.draws = spare;
        canvas->cost.frames++;
    }
    canvas->exposed = !canvas->window.visible;
    /* Only now, when `shown` names no sprite that this frame has not used. */
    sprites_sweep(canvas->sprites);
}

void canvas_expose(Canvas *canvas)
{
    canvas->exposed = true;
}

void canvas_clip(Canvas *canvas, Box box)
{
    canvas->frame.clip_dots = box_in_dots(canvas, box);
}

static void note(Canvas *canvas, SDL_Texture *texture, Box box_dots, Colour colour)
{
    Sheet *sheet = canvas->sheet;
    box_dots.x -= sheet->corner_dots.x;
    box_dots.y -= sheet->corner_dots.y;
    if (SDL_HasIntersection(&box_dots, &sheet->clip_dots))
        ARRAY_PUSH(sheet->draws, (Draw){texture, box_dots, sheet->clip_dots, colour});
}

static void note_sprite(Canvas *canvas, Sprite sprite, SDL_Point corner_dots, Colour colour)
{
    Box box = {corner_dots.x, corner_dots.y, sprite.size.x, sprite.size.y};
    if (sprite.texture)
        note(canvas, sprite.texture, box, colour);
}

static SDL_Point corner_of(const Canvas *canvas, Sprite sprite, double centre_x, double centre_y)
{
    return (SDL_Point){canvas_dots(canvas, centre_x) - sprite.size.x / 2,
                       canvas_dots(canvas, centre_y) - sprite.size.y / 2};
}

void canvas_box(Canvas *canvas, Box box, Colour colour)
{
    note(canvas, NULL, box_in_dots(canvas, box), colour);
}

void canvas_stamp(Canvas *canvas, Stamp stamp, Pixel centre, Colour colour)
{
    if (!canvas->window.visible)
        return;
    SDL_Point radii = {int_max(canvas_dots(canvas, stamp.radii_px.x), 1),
                       int_max(canvas_dots(canvas, stamp.radii_px.y), 1)};
    Mould mould = {stamp.shape, radii, stamp.degrees, canvas->window.scale_percent};
    Sprite sprite = sprites_shape(canvas->sprites, mould);
    SDL_Point corner = corner_of(canvas, sprite, centre.x, centre.y);
    corner.x += canvas_dots(canvas, stamp.offset_px.x);
    corner.y += canvas_dots(canvas, stamp.offset_px.y);
    note_sprite(canvas, sprite, corner, colour);
}

void canvas_shape(Canvas *canvas, Shape shape, Pixel centre, int32_t radius_px, Colour colour)
{
    canvas_stamp(canvas, (Stamp){shape, {radius_px, radius_px}}, centre, colour);
}

static Lettering lettering_of(const Canvas *canvas, Font font, const char *text)
{
    return (Lettering){canvas_dots(canvas, font.size_px), font.bold, text};
}

void canvas_text(Canvas *canvas, Font font, Pixel corner, Colour colour, const char *text)
{
    if (!canvas->window.visible)
        return;
    Sprite sprite = sprites_text(canvas->sprites, lettering_of(canvas, font, text));
    note_sprite(canvas, sprite,
                (SDL_Point){canvas_dots(canvas, corner.x), canvas_dots(canvas, corner.y)}, colour);
}

void canvas_text_centred(Canvas *canvas, Font font, Pixel centre, Colour colour, const char *text)
{
    if (!canvas->window.visible)
        return;
    Sprite sprite = sprites_text(canvas->sprites, lettering_of(canvas, font, text));
    note_sprite(canvas, sprite, corner_of(canvas, sprite, centre.x, centre.y), colour);
}

Pixel canvas_measure(Canvas *canvas, Font font, const char *text)
{
    SDL_Point size = sprites_measure(canvas->sprites, lettering_of(canvas, font, text));
    return (Pixel){px_of(canvas, size.x), px_of(canvas, size.y)};
}

size_t canvas_fit(Canvas *canvas, Font font, const char *text, int32_t width_px)
{
    if (canvas_measure(canvas, font, text).x <= width_px)
        return strlen(text);
    return text_prefix_size(text, sprites_fit(canvas->sprites, lettering_of(canvas, font, text),
                                              canvas_dots(canvas, width_px)));
}

Picture *picture_new(Canvas *canvas)
{
    Picture *picture = SDL_CreateTexture(canvas->window.renderer, SDL_PIXELFORMAT_RGB888,
                                         SDL_TEXTUREACCESS_TARGET, PICTURE_DOTS, PICTURE_DOTS);
    CHECK(picture);
    return picture;
}

void picture_free(Picture *picture)
{
    if (picture)
        SDL_DestroyTexture(picture);
}

void canvas_paint_begin(Canvas *canvas, SDL_Point corner_dots)
{
    Sheet *painting = canvas->sheet = &canvas->painting;
    painting->corner_dots = corner_dots;
    painting->clip_dots = (Box){0, 0, PICTURE_DOTS, PICTURE_DOTS};
    painting->draws.count = 0;
    ARRAY_PUSH(painting->draws,
               (Draw){NULL, painting->clip_dots, painting->clip_dots, COLOUR_NIGHT});
}

void canvas_paint_end(Canvas *canvas, Picture *picture)
{
    SDL_SetRenderTarget(canvas->window.renderer, picture);
    run(canvas, &canvas->painting.draws);
    SDL_SetRenderTarget(canvas->window.renderer, NULL);
    canvas->sheet = &canvas->frame;
    canvas_expose(canvas);
}

void canvas_paint_dots(Canvas *canvas, Picture *picture, const Colour *dots)
{
    const int pitch = PICTURE_DOTS * sizeof *dots;
    void *converted = memory_new(PICTURE_DOTS, pitch);
    SDL_ConvertPixels(PICTURE_DOTS, PICTURE_DOTS, SDL_PIXELFORMAT_RGBX8888, dots, pitch,
                      SDL_PIXELFORMAT_RGB888, converted, pitch);
    SDL_UpdateTexture(picture, NULL, converted, pitch);
    free(converted);
    canvas_expose(canvas);
}

void canvas_picture(Canvas *canvas, Picture *picture, SDL_Point corner_dots)
{
    note_sprite(canvas, (Sprite){picture, {PICTURE_DOTS, PICTURE_DOTS}}, corner_dots, COLOUR_WHITE);
}
