#include "client/sdl/canvas.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <math.h>

#include "client/core/line.h"

enum { MAX_FONT_PX = 48, SPRITE_SETS = 256, SPRITE_WAYS = 8 };

typedef struct Sprite {
    char *key;
    SDL_Texture *texture;
    Pixel size;
    uint64_t used_frame;
} Sprite;

struct Canvas {
    SDL_Window *window;
    SDL_Renderer *renderer;
    char *font_paths[2];                 /* plain and bold */
    TTF_Font *fonts[2][MAX_FONT_PX + 1]; /* opened on first use */
    Sprite sprites[SPRITE_SETS][SPRITE_WAYS];
    uint64_t frame;
};

static char *find_font(const char *name)
{
    FcPattern *wanted = FcNameParse((const FcChar8 *)name);
    FcConfigSubstitute(NULL, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *found = FcFontMatch(NULL, wanted, &result);
    FcChar8 *file;
    char *path = NULL;
    if (found && FcPatternGetString(found, FC_FILE, 0, &file) == FcResultMatch)
        path = memory_copy(file, strlen((const char *)file) + 1);
    FcPatternDestroy(found);
    FcPatternDestroy(wanted);
    return path;
}

static Err open_fonts(Canvas *canvas, Fault *fault)
{
    canvas->font_paths[0] = find_font("DejaVu Sans,sans-serif");
    canvas->font_paths[1] = find_font("DejaVu Sans,sans-serif:bold");
    FcFini();
    for (int32_t bold = 0; bold < 2; bold++) {
        if (canvas->font_paths[bold])
            canvas->fonts[bold][MAX_FONT_PX] = TTF_OpenFont(canvas->font_paths[bold], MAX_FONT_PX);
        if (!canvas->fonts[bold][MAX_FONT_PX])
            return fault_set(fault, ERR_IO, "There is no font to use. Install fonts-dejavu-core.");
    }
    return ERR_NONE;
}

static Err open_window(Canvas *canvas, const char *title, Fault *fault)
{
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    if (SDL_Init(SDL_INIT_VIDEO) < 0 || TTF_Init() < 0)
        return fault_set(fault, ERR_IO, "Cannot open a window: %s.", SDL_GetError());
    /* With no display, SDL would run on in a window that nobody can see. */
    if (strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0)
        return fault_set(fault, ERR_IO, "Cannot open a window: there is no display.");
    canvas->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280,
                                      760, SDL_WINDOW_RESIZABLE);
    canvas->renderer = canvas->window ? SDL_CreateRenderer(canvas->window, -1, 0) : NULL;
    if (!canvas->renderer)
        return fault_set(fault, ERR_IO, "Cannot open a window: %s.", SDL_GetError());
    SDL_SetWindowMinimumSize(canvas->window, 900, 560);
    SDL_SetRenderDrawBlendMode(canvas->renderer, SDL_BLENDMODE_BLEND);
    return open_fonts(canvas, fault);
}

Err canvas_new(const char *title, Canvas **canvas, Fault *fault)
{
    Canvas *made = memory_new(1, sizeof *made);
    Err err = open_window(made, title, fault);
    if (err == ERR_NONE)
        *canvas = made;
    else
        canvas_free(made);
    return err;
}

static void sprite_free(Sprite *sprite)
{
    if (sprite->texture)
        SDL_DestroyTexture(sprite->texture);
    free(sprite->key);
    *sprite = (Sprite){0};
}

void canvas_free(Canvas *canvas)
{
    for (int32_t set = 0; set < SPRITE_SETS; set++)
        for (int32_t way = 0; way < SPRITE_WAYS; way++)
            sprite_free(&canvas->sprites[set][way]);
    for (int32_t bold = 0; bold < 2; bold++) {
        for (int32_t size = 0; size <= MAX_FONT_PX; size++)
            TTF_CloseFont(canvas->fonts[bold][size]);
        free(canvas->font_paths[bold]);
    }
    if (canvas->renderer)
        SDL_DestroyRenderer(canvas->renderer);
    if (canvas->window)
        SDL_DestroyWindow(canvas->window);
    TTF_Quit();
    SDL_Quit();
    free(canvas);
}

static void use_colour(Canvas *canvas, Colour colour)
{
    SDL_SetRenderDrawColor(canvas->renderer, colour >> 24, colour >> 16, colour >> 8, colour);
}

Box canvas_begin(Canvas *canvas, Colour background)
{
    Box window = {0};
    SDL_GetWindowSize(canvas->window, &window.w, &window.h);
    canvas->frame++;
    canvas_clip(canvas, window);
    use_colour(canvas, background);
    SDL_RenderClear(canvas->renderer);
    return window;
}

void canvas_present(Canvas *canvas)
{
    SDL_RenderPresent(canvas->renderer);
}

void canvas_clip(Canvas *canvas, Box box)
{
    SDL_RenderSetClipRect(canvas->renderer, &box);
}

void canvas_box(Canvas *canvas, Box box, Colour colour)
{
    use_colour(canvas, colour);
    if (box.w > 0 && box.h > 0)
        SDL_RenderFillRect(canvas->renderer, &box);
}

/* The sprite with that key, or else an empty one in place of the stalest of its set. */
static Sprite *sprite_find(Canvas *canvas, const char *key)
{
    Sprite *set = canvas->sprites[SDL_crc32(0, key, strlen(key)) % SPRITE_SETS];
    Sprite *stalest = set;
    for (Sprite *sprite = set; sprite < set + SPRITE_WAYS; sprite++) {
        if (sprite->key && strcmp(sprite->key, key) == 0)
            return sprite;
        if (sprite->used_frame < stalest->used_frame)
            stalest = sprite;
    }
    sprite_free(stalest);
    stalest->key = memory_copy(key, strlen(key) + 1);
    return stalest;
}

/* Takes the surface. SDL_ttf gives none for text that has no width. */
static void sprite_fill(Canvas *canvas, Sprite *sprite, SDL_Surface *surface)
{
    if (!surface)
        return;
    sprite->texture = SDL_CreateTextureFromSurface(canvas->renderer, surface);
    sprite->size = (Pixel){surface->w, surface->h};
    SDL_FreeSurface(surface);
}

static void sprite_draw(Canvas *canvas, Sprite *sprite, Pixel corner, Colour colour)
{
    sprite->used_frame = canvas->frame;
    if (!sprite->texture)
        return;
    SDL_SetTextureColorMod(sprite->texture, colour >> 24, colour >> 16, colour >> 8);
    SDL_SetTextureAlphaMod(sprite->texture, colour);
    Box box = {corner.x, corner.y, sprite->size.x, sprite->size.y};
    SDL_RenderCopy(canvas->renderer, sprite->texture, NULL, &box);
}

static void sprite_draw_centred(Canvas *canvas, Sprite *sprite, Pixel centre, Colour colour)
{
    Pixel corner = {centre.x - sprite->size.x / 2, centre.y - sprite->size.y / 2};
    sprite_draw(canvas, sprite, corner, colour);
}

/* Below 0 inside the shape, which spans from -1 to 1 each way. */
static double shape_field(Shape shape, double x, double y)
{
    switch (shape) {
    case SHAPE_HEX:
    case SHAPE_HEX_OUTLINE:
        return fmax(fabs(x), fabs(x) / 2 + fabs(y) * sqrt(3) / 2) - sqrt(3) / 2;
    case SHAPE_BOX:
        return fmax(fabs(x), fabs(y)) - 1;
    case SHAPE_DOME:
        return fmax(hypot(x, (y - 1) / 2), y) - 1;
    case SHAPE_PEAK:
        return fmax(2 * fabs(x) - y, y) - 1;
    case SHAPE_ARROW:
        return fmax(2 * fabs(y) + x, -x) - 1;
    default:
        return hypot(x, y) - 1;
    }
}

/* How many pixels a point is outside the stamp: its field, divided by the field's slope. */
static double stamp_distance(Stamp stamp, double x, double y)
{
    const double nudge = 0.01, half_line_px = 1.25;
    double field[3];
    for (int32_t i = 0; i < 3; i++)
        field[i] = shape_field(stamp.shape, (x + nudge * (i == 1)) / stamp.radii_px.x,
                               (y + nudge * (i == 2)) / stamp.radii_px.y);
    double slope = hypot(field[1] - field[0], field[2] - field[0]) / nudge;
    double distance = field[0] / fmax(slope, 1e-6);
    bool hollow = stamp.shape == SHAPE_RING || stamp.shape == SHAPE_HEX_OUTLINE;
    return hollow ? fabs(distance + half_line_px) - half_line_px : distance;
}

static SDL_Surface *stamp_surface(Stamp stamp)
{
    double cosine = cos(stamp.degrees * M_PI / 180), sine = sin(stamp.degrees * M_PI / 180);
    Pixel radii = stamp.radii_px;
    Pixel half = {(int)lround(fabs(radii.x * cosine) + fabs(radii.y * sine)) + 1,
                  (int)lround(fabs(radii.x * sine) + fabs(radii.y * cosine)) + 1};
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, 2 * half.x, 2 * half.y, 32, SDL_PIXELFORMAT_ARGB8888);
    CHECK(surface);
    for (int32_t row = 0; row < surface->h; row++) {
        uint32_t *pixels = (uint32_t *)surface->pixels + row * (surface->pitch / sizeof *pixels);
        for (int32_t column = 0; column < surface->w; column++) {
            double x = column - half.x + 0.5, y = row - half.y + 0.5;
            double distance = stamp_distance(stamp, x * cosine + y * sine, y * cosine - x * sine);
            uint32_t alpha = int_clamp(lround(255 * (0.5 - distance)), 0, 255);
            pixels[column] = alpha << 24 | 0xffffff;
        }
    }
    return surface;
}

void canvas_stamp(Canvas *canvas, Stamp stamp, Pixel centre, Colour colour)
{
    stamp.radii_px = (Pixel){int_max(stamp.radii_px.x, 1), int_max(stamp.radii_px.y, 1)};
    char key[64];
    snprintf(key, sizeof key, "s%d %d %d %d", stamp.shape, stamp.radii_px.x, stamp.radii_px.y,
             stamp.degrees);
    Sprite *sprite = sprite_find(canvas, key);
    if (!sprite->texture)
        sprite_fill(canvas, sprite, stamp_surface(stamp));
    sprite_draw_centred(canvas, sprite, centre, colour);
}

void canvas_shape(Canvas *canvas, Shape shape, Pixel centre, int32_t radius_px, Colour colour)
{
    canvas_stamp(canvas, (Stamp){shape, {radius_px, radius_px}}, centre, colour);
}

static TTF_Font *font_of(Canvas *canvas, Font font)
{
    TTF_Font **sizes = canvas->fonts[font.bold];
    int32_t size = int_clamp(font.size_px, 1, MAX_FONT_PX);
    if (!sizes[size])
        sizes[size] = TTF_OpenFont(canvas->font_paths[font.bold], size);
    return sizes[size] ? sizes[size] : sizes[MAX_FONT_PX];
}

static Sprite *text_sprite(Canvas *canvas, Font font, const char *text)
{
    char key[1024];
    snprintf(key, sizeof key, "t%d %d %s", font.size_px, font.bold, text);
    Sprite *sprite = sprite_find(canvas, key);
    const SDL_Color white = {255, 255, 255, 255};
    if (!sprite->texture)
        sprite_fill(canvas, sprite, TTF_RenderUTF8_Blended(font_of(canvas, font), text, white));
    return sprite;
}

void canvas_text(Canvas *canvas, Font font, Pixel corner, Colour colour, const char *text)
{
    sprite_draw(canvas, text_sprite(canvas, font, text), corner, colour);
}

void canvas_text_centred(Canvas *canvas, Font font, Pixel centre, Colour colour, const char *text)
{
    sprite_draw_centred(canvas, text_sprite(canvas, font, text), centre, colour);
}

Pixel canvas_measure(Canvas *canvas, Font font, const char *text)
{
    Sprite *sprite = text_sprite(canvas, font, text);
    sprite->used_frame = canvas->frame;
    return (Pixel){sprite->size.x, TTF_FontHeight(font_of(canvas, font))};
}

size_t canvas_fit(Canvas *canvas, Font font, const char *text, int32_t width_px)
{
    if (canvas_measure(canvas, font, text).x <= width_px)
        return strlen(text);
    int count = 0;
    TTF_MeasureUTF8(font_of(canvas, font), text, int_max(width_px, 1), NULL, &count);
    return text_prefix_size(text, count);
}

Colour colour_mix(Colour from, Colour to, int32_t percent)
{
    uint32_t share = int_clamp(percent, 0, 100);
    Colour mixed = 0;
    for (int32_t shift = 0; shift < 32; shift += 8)
        mixed |= ((from >> shift & 255) * (100 - share) + (to >> shift & 255) * share) / 100
                 << shift;
    return mixed;
}

Colour colour_fogged(Colour colour, int32_t percent)
{
    return colour_mix(colour, 0x161c30ff, percent);
}

Colour colour_faded(Colour colour, uint8_t alpha)
{
    return (colour & 0xffffff00) | alpha;
}

Colour colour_ink_on(Colour background)
{
    uint32_t light =
        3 * (background >> 24) + 6 * (background >> 16 & 255) + (background >> 8 & 255);
    return light > 1300 ? 0x1c1710ff : 0xffffffff;
}
