#include "client/sdl/sprites.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>

enum { MAX_FONT_SIZE = 256, USUAL_FONT_SIZE = 14, BUCKETS = 1024, SWEEP_ABOVE = 2048 };

typedef struct Cached {
    struct Cached *next;
    Buffer key;
    Sprite sprite;
    bool used;
} Cached;

struct Sprites {
    SDL_Renderer *renderer;
    char *font_paths[2];                   /* plain and bold */
    TTF_Font *fonts[2][MAX_FONT_SIZE + 1]; /* opened on first use */
    Cached *buckets[BUCKETS];
    int32_t count;
    Buffer key; /* of the one that is being looked for */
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

static TTF_Font *font_of(Sprites *sprites, Lettering lettering)
{
    TTF_Font **sizes = sprites->fonts[lettering.bold];
    int32_t size = int_clamp(lettering.size, 1, MAX_FONT_SIZE);
    if (!sizes[size] && sprites->font_paths[lettering.bold])
        sizes[size] = TTF_OpenFont(sprites->font_paths[lettering.bold], size);
    return sizes[size] ? sizes[size] : sizes[USUAL_FONT_SIZE];
}

Err sprites_new(SDL_Renderer *renderer, Sprites **sprites, Fault *fault)
{
    if (TTF_Init() < 0)
        return fault_set(fault, ERR_IO, "Cannot draw text: %s.", SDL_GetError());
    Sprites *made = memory_new(1, sizeof *made);
    made->renderer = renderer;
    made->font_paths[0] = find_font("DejaVu Sans,sans-serif");
    made->font_paths[1] = find_font("DejaVu Sans,sans-serif:bold");
    FcFini();
    if (!font_of(made, (Lettering){USUAL_FONT_SIZE}) ||
        !font_of(made, (Lettering){USUAL_FONT_SIZE, .bold = true})) {
        sprites_free(made);
        return fault_set(fault, ERR_IO, "There is no font to use. Install fonts-dejavu-core.");
    }
    *sprites = made;
    return ERR_NONE;
}

static void drop(Sprites *sprites, Cached **link)
{
    Cached *cached = *link;
    *link = cached->next;
    if (cached->sprite.texture)
        SDL_DestroyTexture(cached->sprite.texture);
    buffer_free(&cached->key);
    free(cached);
    sprites->count--;
}

void sprites_free(Sprites *sprites)
{
    if (!sprites)
        return;
    for (int32_t i = 0; i < BUCKETS; i++) {
        while (sprites->buckets[i])
            drop(sprites, &sprites->buckets[i]);
    }
    for (int32_t bold = 0; bold < 2; bold++) {
        for (int32_t size = 0; size <= MAX_FONT_SIZE; size++)
            TTF_CloseFont(sprites->fonts[bold][size]);
        free(sprites->font_paths[bold]);
    }
    TTF_Quit();
    buffer_free(&sprites->key);
    free(sprites);
}

void sprites_sweep(Sprites *sprites)
{
    bool crowded = sprites->count > SWEEP_ABOVE;
    for (int32_t i = 0; i < BUCKETS; i++) {
        for (Cached **link = &sprites->buckets[i]; *link;) {
            if (crowded && !(*link)->used) {
                drop(sprites, link);
            } else {
                (*link)->used = false;
                link = &(*link)->next;
            }
        }
    }
}

/* The sprite for `sprites->key`, which is empty if it is new. */
static Sprite *find(Sprites *sprites)
{
    Bytes key = buffer_bytes(&sprites->key);
    Cached **link = &sprites->buckets[SDL_crc32(0, key.data, key.size) % BUCKETS];
    while (*link && !bytes_equal(buffer_bytes(&(*link)->key), key))
        link = &(*link)->next;
    if (!*link) {
        *link = memory_new(1, sizeof **link);
        buffer_append(&(*link)->key, key.data, key.size);
        sprites->count++;
    }
    (*link)->used = true;
    return &(*link)->sprite;
}

/* Takes the surface, which may be NULL. */
static void fill(Sprites *sprites, Sprite *sprite, SDL_Surface *surface)
{
    if (!surface)
        return;
    sprite->texture = SDL_CreateTextureFromSurface(sprites->renderer, surface);
    sprite->size = (SDL_Point){surface->w, surface->h};
    SDL_FreeSurface(surface);
}

Sprite sprites_shape(Sprites *sprites, Mould mould)
{
    sprites->key.size = 0;
    buffer_append(&sprites->key, &mould, sizeof mould);
    Sprite *sprite = find(sprites);
    if (!sprite->texture)
        fill(sprites, sprite, mould_cast(mould));
    return *sprite;
}

/* Its key has no zero byte, and so is never a mould's. */
static Sprite *find_text(Sprites *sprites, Lettering lettering)
{
    sprites->key.size = 0;
    buffer_print(&sprites->key, "%d %d %s", lettering.size, lettering.bold, lettering.text);
    return find(sprites);
}

Sprite sprites_text(Sprites *sprites, Lettering lettering)
{
    const SDL_Color white = {255, 255, 255, 255};
    Sprite *sprite = find_text(sprites, lettering);
    if (!sprite->texture && *lettering.text)
        fill(sprites, sprite,
             TTF_RenderUTF8_Blended(font_of(sprites, lettering), lettering.text, white));
    return *sprite;
}

SDL_Point sprites_measure(Sprites *sprites, Lettering lettering)
{
    Sprite *sprite = find_text(sprites, lettering);
    if (!sprite->size.y)
        TTF_SizeUTF8(font_of(sprites, lettering), lettering.text, &sprite->size.x, &sprite->size.y);
    return sprite->size;
}

int32_t sprites_fit(Sprites *sprites, Lettering lettering, int32_t width)
{
    int count = 0;
    TTF_MeasureUTF8(font_of(sprites, lettering), lettering.text, int_max(width, 1), NULL, &count);
    return count;
}
