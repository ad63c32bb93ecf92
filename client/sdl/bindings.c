#include "client/sdl/bindings.h"

#include "client/core/phrase.h"

_Static_assert(BINDING_COUNT <= 8 * sizeof(Bindings), "Each binding needs a bit.");

const BindingInfo binding_info[BINDING_COUNT] = {
    [BIND_CURSOR_UP] = {"cursor-up", "Up", SCOPE_MAP, "sdl.keys.cursor", .repeats = true},
    [BIND_CURSOR_LEFT] = {"cursor-left", "Left", SCOPE_MAP, .repeats = true},
    [BIND_CURSOR_DOWN] = {"cursor-down", "Down", SCOPE_MAP, .repeats = true},
    [BIND_CURSOR_RIGHT] = {"cursor-right", "Right", SCOPE_MAP, .repeats = true},
    [BIND_CONFIRM] = {"confirm", "Space", SCOPE_ALL, "bind.confirm"},
    [BIND_CANCEL] = {"cancel", "Escape", SCOPE_ALL, "help.cancel"},
    [BIND_FOCUS] = {"next-button", "Tab", SCOPE_ALL, "sdl.keys.focus", .repeats = true},
    [BIND_CHOICE] = {"choice-1", "1", SCOPE_ALL, "help.choose"},
    [BIND_CHOICE + 1] = {"choice-2", "2", SCOPE_ALL},
    [BIND_CHOICE + 2] = {"choice-3", "3", SCOPE_ALL},
    [BIND_CHOICE + 3] = {"choice-4", "4", SCOPE_ALL},
    [BIND_CHOICE + 4] = {"choice-5", "5", SCOPE_ALL},
    [BIND_CHOICE + 5] = {"choice-6", "6", SCOPE_ALL},
    [BIND_CHOICE + 6] = {"choice-7", "7", SCOPE_ALL},
    [BIND_CHOICE + 7] = {"choice-8", "8", SCOPE_ALL},
    [BIND_CHOICE + 8] = {"choice-9", "9", SCOPE_ALL},
    [BIND_CHOICE + 9] = {"choice-10", "0", SCOPE_ALL},
    [BIND_BUILD] = {"build", "B", SCOPE_MAP, "help.menus"},
    [BIND_TRAIN] = {"raise", "T", SCOPE_MAP},
    [BIND_RESEARCH] = {"research", "L", SCOPE_MAP},
    [BIND_ROTATE] = {"rotate", "R", SCOPE_MAP, "bind.rotate"},
    [BIND_UNDO] = {"undo", "U", SCOPE_MAP, "bind.undo"},
    [BIND_NEXT_IDLE] = {"next-idle", "N", SCOPE_MAP, "bind.nextIdle"},
    [BIND_NEXT_FOE] = {"next-foe", "V", SCOPE_MAP, "bind.nextFoe"},
    [BIND_END_TURN] = {"end-turn", "Return, Keypad Enter", SCOPE_MAP, "bind.endTurn"},
    [BIND_SKIP_TURNS] = {"skip-turns", "F", SCOPE_MAP, "hud.skip"},
    [BIND_HINT] = {"hint", "I", SCOPE_MAP, "sdl.keys.hint"},
    [BIND_PAN_UP] = {"pan-up", "W", SCOPE_MAP, "help.pan"},
    [BIND_PAN_LEFT] = {"pan-left", "A", SCOPE_MAP},
    [BIND_PAN_DOWN] = {"pan-down", "S", SCOPE_MAP},
    [BIND_PAN_RIGHT] = {"pan-right", "D", SCOPE_MAP},
    /* The last of each is where a German keyboard has + and -. */
    [BIND_ZOOM_IN] = {"zoom-in", "Equal, Keypad +, ]", SCOPE_MAP, "help.zoom", .repeats = true},
    [BIND_ZOOM_OUT] = {"zoom-out", "-, Keypad -, /", SCOPE_MAP, .repeats = true},
    [BIND_OVERVIEW] = {"overview", "M", SCOPE_MAP, "bind.overview"},
    [BIND_HOME] = {"home", "H", SCOPE_MAP, "bind.home"},
    [BIND_PAGE_UP] = {"page-up", "PageUp", SCOPE_ALL, "sdl.keys.page", .repeats = true},
    [BIND_PAGE_DOWN] = {"page-down", "PageDown", SCOPE_ALL, .repeats = true},
    [BIND_FULL_SCREEN] = {"full-screen", "F11", SCOPE_ALL, "sdl.keys.fullScreen"},
    [BIND_MENU] = {"menu", "F1", SCOPE_ALL, "bind.help"},
    [BIND_ACCEPT] = {"accept", "Return, Keypad Enter", SCOPE_DIALOG, "sdl.keys.accept"},
    [BIND_LEAVE] = {"leave", "L", SCOPE_DIALOG, "common.lobby"},
    [BIND_COPY_LINK] = {"copy-link", "C", SCOPE_DIALOG, "sdl.room.copy"},
    /* Not Return, or one press too many at the last turn would publish the run. */
    [BIND_SUBMIT] = {"submit", "P", SCOPE_DIALOG, "results.submit"},
};

/* Names beside SDL's: for the marks that mean something in the file, and as keycaps have them. */
static const struct {
    const char *name;
    SDL_Scancode key;
    bool preferred;
} aliases[] = {
    {"Comma", SDL_SCANCODE_COMMA, true},
    {"Semicolon", SDL_SCANCODE_SEMICOLON, true},
    {"Quote", SDL_SCANCODE_APOSTROPHE, true},
    {"Hash", SDL_SCANCODE_NONUSHASH, true},
    {"Equal", SDL_SCANCODE_EQUALS, true},
    {"Enter", SDL_SCANCODE_RETURN},
    {"Esc", SDL_SCANCODE_ESCAPE},
};

static SDL_Scancode key_named(const char *name)
{
    for (int32_t i = 0; i < COUNT_OF(aliases); i++) {
        if (SDL_strcasecmp(aliases[i].name, name) == 0)
            return aliases[i].key;
    }
    return SDL_GetScancodeFromName(name);
}

static const char *name_of(SDL_Scancode key)
{
    for (int32_t i = 0; i < COUNT_OF(aliases); i++) {
        if (aliases[i].key == key && aliases[i].preferred)
            return aliases[i].name;
    }
    return SDL_GetScancodeName(key);
}

/* Gives NULL after the last. */
static const char *take_name(const char *list, Line *name)
{
    list += strspn(list, " \t");
    size_t end = strcspn(list, ","), size = end;
    while (size > 0 && strchr(" \t", list[size - 1]))
        size--;
    *name = line_format("%.*s", (int)size, list);
    return list[end] ? list + end + 1 : NULL;
}

Bindings keymap_meanings(const Keymap *keymap, SDL_Scancode key)
{
    Bindings meanings = 0;
    for (Binding binding = BIND_NONE + 1; binding < BINDING_COUNT; binding++) {
        for (int32_t i = 0; i < MAX_BOUND_KEYS && keymap->keys[binding][i]; i++)
            meanings |= keymap->keys[binding][i] == key ? BINDING_BIT(binding) : 0;
    }
    return meanings;
}

/* The binding that has the key already, where this one would hold too. */
static Binding rival_for(const Keymap *keymap, Binding binding, SDL_Scancode key)
{
    Bindings meanings = keymap_meanings(keymap, key);
    for (Binding other = BIND_NONE + 1; other < BINDING_COUNT; other++) {
        if (meanings & BINDING_BIT(other) &&
            binding_info[other].scope & binding_info[binding].scope)
            return other;
    }
    return BIND_NONE;
}

Err keymap_choose(Keymap *keymap, Binding binding, const char *names, Fault *fault)
{
    if (keymap->chosen[binding])
        return fault_set(fault, ERR_MALFORMED, "is set for the second time.");
    keymap->chosen[binding] = true;
    if (SDL_strcasecmp(names, "none") == 0)
        return ERR_NONE;
    for (int32_t count = 0; names; count++) {
        Line name;
        names = take_name(names, &name);
        if (!*name.text)
            return fault_set(fault, ERR_MALFORMED,
                             "lacks a key. Write none for no key, and Comma, Semicolon or Hash "
                             "for those marks.");
        SDL_Scancode key = key_named(name.text);
        if (!key)
            return fault_set(fault, ERR_MALFORMED,
                             "takes keys such as K, F2 or Space, with commas between, and "
                             "\"%.60s\" is none.",
                             name.text);
        if (key >= SDL_SCANCODE_LCTRL && key <= SDL_SCANCODE_RGUI)
            return fault_set(fault, ERR_MALFORMED, "cannot have %s, which only changes other keys.",
                             name_of(key));
        Binding rival = rival_for(keymap, binding, key);
        if (rival)
            return fault_set(fault, ERR_MALFORMED, "cannot have %s, which %s has already.",
                             name_of(key), binding_info[rival].name);
        if (count == MAX_BOUND_KEYS)
            return fault_set(fault, ERR_MALFORMED, "takes up to %d keys.", MAX_BOUND_KEYS);
        keymap->keys[binding][count] = key;
    }
    return ERR_NONE;
}

void keymap_complete(Keymap *keymap)
{
    for (Binding binding = BIND_NONE + 1; binding < BINDING_COUNT; binding++) {
        const char *names = keymap->chosen[binding] ? NULL : binding_info[binding].usual;
        for (int32_t count = 0; names;) {
            Line name;
            names = take_name(names, &name);
            if (!rival_for(keymap, binding, key_named(name.text)))
                keymap->keys[binding][count++] = key_named(name.text);
        }
    }
}

Line keymap_names(const Keymap *keymap, Binding binding)
{
    Line names = {0};
    for (int32_t i = 0; i < MAX_BOUND_KEYS && keymap->keys[binding][i]; i++)
        line_join(&names, ", ", name_of(keymap->keys[binding][i]));
    return *names.text ? names : line_format("none");
}

Line keymap_keycap(const Keymap *keymap, Binding binding)
{
    static const char *const phrases[SDL_NUM_SCANCODES] = {
        [SDL_SCANCODE_RETURN] = "keycap.Enter",
        [SDL_SCANCODE_SPACE] = "keycap.Space",
        [SDL_SCANCODE_PAGEUP] = "keycap.PageUp",
        [SDL_SCANCODE_PAGEDOWN] = "keycap.PageDown",
    };
    static const char *const signs[SDL_NUM_SCANCODES] = {
        [SDL_SCANCODE_ESCAPE] = "Esc", [SDL_SCANCODE_UP] = "↑",    [SDL_SCANCODE_LEFT] = "←",
        [SDL_SCANCODE_DOWN] = "↓",     [SDL_SCANCODE_RIGHT] = "→",
    };
    SDL_Scancode key = keymap->keys[binding][0];
    if (phrases[key])
        return say(phrases[key]);
    if (signs[key])
        return line_format("%s", signs[key]);
    const char *printed = SDL_GetKeyName(SDL_GetKeyFromScancode(key));
    return line_format("%s", *printed ? printed : SDL_GetScancodeName(key));
}
