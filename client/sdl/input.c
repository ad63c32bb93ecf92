#include "client/sdl/input.h"

enum { DRAG_SLACK_PX = 6 };

static void queue(Input *input, Act act)
{
    if (input->act_count < MAX_QUEUED_ACTS)
        input->acts[input->act_count++] = act;
    input->taken++;
}

/* A key and its text are one act, or the key that opens a field would also type into it. */
static void take_text(Input *input, const char *text)
{
    Act *last = input->act_count > 0 ? &input->acts[input->act_count - 1] : NULL;
    if (last && last->type == ACT_KEY && !*last->text.text)
        last->text = line_format("%s", text);
    else
        queue(input, (Act){ACT_KEY, .text = line_format("%s", text)});
}

/* Digits and WASD go by where they are, so that they sit well on any layout. */
static SDL_Keycode key_of(SDL_Keysym key)
{
    static const SDL_Keycode by_place[SDL_NUM_SCANCODES] = {
        [SDL_SCANCODE_W] = SDLK_UP,
        [SDL_SCANCODE_A] = SDLK_LEFT,
        [SDL_SCANCODE_S] = SDLK_DOWN,
        [SDL_SCANCODE_D] = SDLK_RIGHT,
        [SDL_SCANCODE_KP_ENTER] = SDLK_RETURN,
        [SDL_SCANCODE_KP_PLUS] = SDLK_PLUS,
        [SDL_SCANCODE_KP_MINUS] = SDLK_MINUS,
        [SDL_SCANCODE_0] = SDLK_0,
    };
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_9)
        return SDLK_1 + (SDL_Keycode)(key.scancode - SDL_SCANCODE_1);
    if (key.sym == SDLK_EQUALS)
        return SDLK_PLUS;
    return by_place[key.scancode] ? by_place[key.scancode] : key.sym;
}

static void take_key(Input *input, const SDL_KeyboardEvent *event)
{
    if (event->keysym.mod & KMOD_CTRL && event->keysym.sym == SDLK_v) {
        char *pasted = SDL_GetClipboardText();
        pasted[strcspn(pasted, "\r\n")] = '\0';
        queue(input, (Act){ACT_KEY, .text = line_format("%s", pasted)});
        SDL_free(pasted);
    }
    SDL_Keycode key = key_of(event->keysym);
    /* A held key must not end turn after turn, or order the same thing many times. */
    bool commands = key == SDLK_RETURN || key == SDLK_f || (key >= SDLK_0 && key <= SDLK_9);
    if (!(event->keysym.mod & (KMOD_CTRL | KMOD_LALT | KMOD_GUI)) && !(event->repeat && commands))
        queue(input, (Act){ACT_KEY, .key = key});
}

static void take_motion(Input *input, Pixel to)
{
    if (input->pressed && !input->dragging &&
        abs(to.x - input->pressed_at.x) + abs(to.y - input->pressed_at.y) > DRAG_SLACK_PX) {
        input->dragging = true;
        input->pointer = input->pressed_at;
    }
    if (input->dragging) {
        input->dragged.x += to.x - input->pointer.x;
        input->dragged.y += to.y - input->pointer.y;
    }
    input->pointer = to;
}

static void take_button(Input *input, const SDL_MouseButtonEvent *event)
{
    input->pointer = (Pixel){event->x, event->y};
    bool clicked = input->pressed && !input->dragging && event->state == SDL_RELEASED;
    input->pressed = event->state == SDL_PRESSED;
    input->dragging = false;
    if (input->pressed)
        input->pressed_at = input->pointer;
    if (clicked && event->button == SDL_BUTTON_LEFT)
        queue(input,
              (Act){ACT_CLICK, .at = input->pressed_at, .shifted = SDL_GetModState() & KMOD_SHIFT});
    if (clicked && event->button == SDL_BUTTON_RIGHT)
        queue(input, (Act){ACT_KEY, .key = SDLK_ESCAPE});
}

void input_take(Input *input, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT:
        input->quit = true;
        break;
    case SDL_KEYDOWN:
        take_key(input, &event->key);
        break;
    case SDL_TEXTINPUT:
        take_text(input, event->text.text);
        break;
    case SDL_MOUSEMOTION:
        take_motion(input, (Pixel){event->motion.x, event->motion.y});
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        take_button(input, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        input->wheel += event->wheel.y;
        input->taken++;
        break;
    default:
        break;
    }
}

Act input_next(Input *input)
{
    if (input->act_count == 0)
        return (Act){ACT_NONE};
    Act act = input->acts[0];
    memmove(input->acts, input->acts + 1, --input->act_count * sizeof act);
    return act;
}
