#include "client/sdl/input.h"

#include <math.h>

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

static Bindings those_that_repeat(Bindings meanings)
{
    for (Binding binding = BIND_NONE + 1; binding < BINDING_COUNT; binding++) {
        if (!binding_info[binding].repeats)
            meanings &= ~BINDING_BIT(binding);
    }
    return meanings;
}

static void take_key(Input *input, const SDL_KeyboardEvent *event)
{
    SDL_Keysym key = event->keysym;
    if (key.mod & KMOD_CTRL && key.sym == SDLK_v) {
        char *pasted = SDL_GetClipboardText();
        pasted[strcspn(pasted, "\r\n")] = '\0';
        queue(input, (Act){ACT_KEY, .text = line_format("%s", pasted)});
        SDL_free(pasted);
    }
    bool modifies = key.scancode >= SDL_SCANCODE_LCTRL && key.scancode <= SDL_SCANCODE_RGUI;
    if (modifies || key.mod & (KMOD_CTRL | KMOD_LALT | KMOD_GUI))
        return;
    Bindings meanings = keymap_meanings(input->keymap, key.scancode);
    input->held |= meanings;
    Act act = {ACT_KEY, .shifted = key.mod & KMOD_SHIFT,
               .meanings = event->repeat ? those_that_repeat(meanings) : meanings,
               .erases = key.sym == SDLK_BACKSPACE};
    if (!event->repeat || act.meanings || act.erases)
        queue(input, act);
}

static Pixel place_of(const Input *input, int32_t x, int32_t y)
{
    return (Pixel){(int)floor(x * input->px_per_point), (int)floor(y * input->px_per_point)};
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
    input->pointer_inside = input->pointer_moved = true;
}

static void take_button(Input *input, const SDL_MouseButtonEvent *event)
{
    input->pointer = place_of(input, event->x, event->y);
    input->pointer_inside = true;
    bool clicked = input->pressed && !input->dragging && event->state == SDL_RELEASED;
    input->pressed = event->state == SDL_PRESSED;
    input->dragging = false;
    if (input->pressed)
        input->pressed_at = input->pointer;
    if (clicked && event->button == SDL_BUTTON_LEFT)
        queue(input,
              (Act){ACT_CLICK, .at = input->pressed_at, .shifted = SDL_GetModState() & KMOD_SHIFT});
    if (clicked && event->button == SDL_BUTTON_RIGHT)
        queue(input, (Act){ACT_KEY, .meanings = BINDING_BIT(BIND_CANCEL)});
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
    case SDL_KEYUP:
        input->held &= ~keymap_meanings(input->keymap, event->key.keysym.scancode);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE)
            input->pointer_inside = false;
        break;
    case SDL_RENDER_TARGETS_RESET:
        input->picture_losses++;
        break;
    case SDL_TEXTINPUT:
        take_text(input, event->text.text);
        break;
    case SDL_MOUSEMOTION:
        take_motion(input, place_of(input, event->motion.x, event->motion.y));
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
