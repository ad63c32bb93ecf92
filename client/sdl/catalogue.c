#include "client/sdl/catalogue.h"

#include <ctype.h>

#include "client/core/value.h"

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

static Colour colour_of(const char *art, const char *id)
{
    if (strlen(art) == 7 && art[0] == '#' && strspn(art + 1, "0123456789abcdefABCDEF") == 6)
        return (Colour)strtoul(art + 1, NULL, 16) << 8 | 0xff;
    return (SDL_crc32(0, id, strlen(id)) & 0x7f7f7f00) + 0x505050ff;
}

static Entry entry_of(const Value *value, const char *id)
{
    Entry entry = {.value = value, .name = line_at(value, "name")};
    if (!*entry.name.text)
        entry.name = name_from_id(id);
    entry.colour = colour_of(line_at(wire_get(value, "art"), "color").text, id);
    return entry;
}

static void find_glyph(Entry *entry, Canvas *canvas)
{
    Line glyph = line_at(wire_get(entry->value, "art"), "glyph");
    entry->has_glyph = canvas_can_write(canvas, glyph.text);
    const char *text = entry->has_glyph ? glyph.text : entry->name.text;
    size_t size = *text != '\0';
    while ((text[size] & 0xc0) == 0x80)
        size++;
    memcpy(entry->glyph, text, size);
}

void catalogue_read(Catalogue *catalogue, const Value *value, Canvas *canvas)
{
    catalogue_free(catalogue);
    catalogue->value = value;
    for (Section section = SECTION_NONE + 1; section < SECTION_COUNT; section++) {
        const Value *entries = wire_get(value, section_info[section].name);
        for (int32_t i = 0; i < section_info[section].limit && wire_at(entries, i); i++) {
            Entry entry = entry_of(wire_at(entries, i), line_at(wire_at(entries, i), "id").text);
            find_glyph(&entry, canvas);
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
    static const Entry unknown = {.name = {"Something"}, .colour = 0x888888ff, .glyph = "?"};
    bool known = ref >= 1 && ref <= catalogue->sections[section].count;
    return known ? &catalogue->sections[section].items[ref - 1] : &unknown;
}

Entry catalogue_find(const Catalogue *catalogue, const char *shelf, const char *id)
{
    const Value *entries = wire_get(catalogue->value, shelf);
    for (size_t i = 0; i < wire_length(entries); i++) {
        if (value_is(wire_get(wire_at(entries, i), "id"), id))
            return entry_of(wire_at(entries, i), id);
    }
    return entry_of(NULL, id);
}
