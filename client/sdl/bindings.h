/* Which keys mean what. Keys go by their place, and are named as on a US keyboard, so that WASD
 * sits well on any layout. Only the window shows the letters of the player's own. */
#ifndef SKEP_CLIENT_SDL_BINDINGS_H
#define SKEP_CLIENT_SDL_BINDINGS_H

#include <SDL.h>

#include "client/core/line.h"

enum { MAX_BOUND_KEYS = 4, CHOICE_KEYS = 10 };

typedef enum Binding {
    BIND_NONE,
    BIND_CURSOR_UP,
    BIND_CURSOR_LEFT,
    BIND_CURSOR_DOWN,
    BIND_CURSOR_RIGHT,
    BIND_CONFIRM,
    BIND_CANCEL,
    BIND_FOCUS,
    BIND_CHOICE, /* the first of CHOICE_KEYS */
    BIND_BUILD = BIND_CHOICE + CHOICE_KEYS,
    BIND_TRAIN,
    BIND_RESEARCH,
    BIND_ROTATE,
    BIND_UNDO,
    BIND_NEXT_IDLE,
    BIND_NEXT_FOE,
    BIND_END_TURN,
    BIND_SKIP_TURNS,
    BIND_HINT,
    BIND_PAN_UP,
    BIND_PAN_LEFT,
    BIND_PAN_DOWN,
    BIND_PAN_RIGHT,
    BIND_ZOOM_IN,
    BIND_ZOOM_OUT,
    BIND_OVERVIEW,
    BIND_HOME,
    BIND_PAGE_UP,
    BIND_PAGE_DOWN,
    BIND_FULL_SCREEN,
    BIND_MENU,
    BIND_ACCEPT,
    BIND_LEAVE,
    BIND_COPY_LINK,
    BIND_SUBMIT,
    BINDING_COUNT
} Binding;

/* A set of bindings. */
typedef uint64_t Bindings;
#define BINDING_BIT(binding) ((Bindings)1 << (binding))

/* Where a binding holds. Two may share a key if they never hold at once. */
typedef enum Scope { SCOPE_MAP = 1, SCOPE_DIALOG = 2, SCOPE_ALL = 3 } Scope;

typedef struct BindingInfo {
    const char *name, *usual; /* as the file of settings has them */
    Scope scope;
    const char *help; /* a phrase's key, or NULL if that of the row above covers it */
    bool repeats;     /* while its key is held. No command does, so none is given by accident. */
} BindingInfo;

extern const BindingInfo binding_info[BINDING_COUNT];

/* Has no keys when zeroed. */
typedef struct Keymap {
    SDL_Scancode keys[BINDING_COUNT][MAX_BOUND_KEYS]; /* each ends early at a 0 */
    bool chosen[BINDING_COUNT];                       /* by the player */
} Keymap;

/* Takes names of keys with commas between, or "none". A refusal reads on from the binding's name.
 */
Err keymap_choose(Keymap *keymap, Binding binding, const char *names, Fault *fault);
/* Gives each of the other bindings those of its usual keys that are still free. */
void keymap_complete(Keymap *keymap);

Bindings keymap_meanings(const Keymap *keymap, SDL_Scancode key);
/* In the form that keymap_choose takes. */
Line keymap_names(const Keymap *keymap, Binding binding);
/* What is printed on the binding's first key, or nothing if it has none. */
Line keymap_keycap(const Keymap *keymap, Binding binding);

#endif
