#include "client/sdl/catalogue.h"

#include <ctype.h>

#include "client/core/value.h"

enum { MOST_SIZE_PERCENT = 200, GLYPH_LETTERS = 2 };

Line name_from_id(const char *id)
{
    Line name = line_format("%s", id);
    for (char *letter = name.text; *letter; letter++) {
        if (*letter == '_' || *letter == '-')
            *letter = ' ';
    }
    name.text[0] = (char)toupper((unsigned char)name.text[0]);
    return name;
}

static Colour colour_at(const Value *art, const char *key, Colour fallback)
{
    Line line = line_at(art, key);
    const char *text = line.text;
    if (strlen(text) == 7 && text[0] == '#' && strspn(text + 1, "0123456789abcdefABCDEF") == 6)
        return (Colour)strtoul(text + 1, NULL, 16) << 8 | 0xff;
    return fallback;
}

static int32_t percent_at(const Value *art, const char *key, int32_t most)
{
    return wire_get(art, key) ? int_clamp(value_int(art, key), 0, most) : 100;
}

static Entry entry_of(const Value *value, const char *id)
{
    Entry entry = {.value = value, .name = line_at(value, "name")};
    if (!*entry.name.text)
        entry.name = name_from_id(id);
    const Value *class = wire_get(value, "class"), *art = wire_get(value, "art");
    if (class && !value_is(class, "unit"))
        entry.class = value_is(class, "building") ? CLASS_BUILDING : CLASS_PROP;
    entry.colour =
        colour_at(art, "color", (SDL_crc32(0, id, strlen(id)) & 0x7f7f7f00) + 0x505050ff);
    entry.accent = colour_at(art, "accent", colour_mix(entry.colour, 0x000000ff, 18));
    entry.figure = figure_find(line_at(art, wire_get(art, "model") ? "model" : "scenery").text);
    entry.on = figure_find(line_at(art, "on").text);
    entry.off = figure_find(line_at(art, "off").text);
    entry.capacity = value_int(wire_get(value, "energy"), "capacity");
    entry.needs = value_int(wire_get(value, "energy"), "needs");
    entry.size_percent = percent_at(art, "size", MOST_SIZE_PERCENT);
    entry.density_percent = percent_at(art, "density", 100);
    entry.tint_percent = value_int(art, "tint");
    entry.order = value_int(art, "order");
    entry.is_seasonal = value_flag(art, "seasonal");
    entry.is_danger = value_flag(art, "danger");
    entry.is_grounded = value_flag(art, "grounded");
    entry.is_portal = value_flag(value, "portal");
    entry.is_racer = value_flag(value, "racer");

    Line glyph = line_at(art, "glyph");
    const char *letters = *glyph.text ? glyph.text : entry.name.text;
    memcpy(entry.glyph, letters, text_prefix_size(letters, GLYPH_LETTERS));
    return entry;
}

void catalogue_read(Catalogue *catalogue, const Value *value)
{
    catalogue_free(catalogue);
    catalogue->value = value;
    for (Section section = SECTION_NONE + 1; section < SECTION_COUNT; section++) {
        const Value *entries = wire_get(value, section_info[section].name);
        for (int32_t i = 0; i < section_info[section].limit && wire_at(entries, i); i++) {
            Entry entry = entry_of(wire_at(entries, i), line_at(wire_at(entries, i), "id").text);
            ARRAY_PUSH(catalogue->sections[section], entry);
        }
    }
}

void catalogue_free(Catalogue *catalogue)
{
    for (Section section = SECTION_NONE; section < SECTION_COUNT; section++)
        free(catalogue->sections[section].items);
    *catalogue = (Catalogue){0};
}

const Entry *catalogue_at(const Catalogue *catalogue, Section section, Ref ref)
{
    static const Entry unknown = {
        .name = {"?"}, .colour = 0x888888ff, .size_percent = 100, .glyph = "?"};
    bool known = ref >= 1 && ref <= catalogue->sections[section].count;
    return known ? &catalogue->sections[section].items[ref - 1] : &unknown;
}

Entry catalogue_find(const Catalogue *catalogue, const char *shelf, const char *id)
{
    return entry_of(value_with_id(wire_get(catalogue->value, shelf), id), id);
}
