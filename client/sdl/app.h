/* The window's loop, and the way from the player's name to the lobby and a match. */
#ifndef SKEP_CLIENT_SDL_APP_H
#define SKEP_CLIENT_SDL_APP_H

#include "client/sdl/lobby.h"
#include "client/sdl/play.h"

/* The caller sets the first group of members, and zeroes the rest. */
typedef struct App {
    Settings settings;
    Address address;
    Identity identity;
    Line name, invite;
    Line invitation; /* the match that the URL names, until it has been entered */
    bool asks_name, describing;

    Ui ui;
    Client *client; /* NULL until the player has given a name */
    int32_t notice; /* the number of the last one that was put on show */
    uint64_t notice_until_ms;
    Lobby lobby;
    Play *play; /* NULL in the lobby */
    Scroll dialog;
    Buffer described;
} App;

/* Opens the window, and returns once the player has closed it. */
Err app_run(App *app, Fault *fault);
/* Whether an answer is due that the player's next act may depend on. */
bool app_is_busy(const App *app);
/* Prints the frame that has just been made as a line of JSON, unless it is like the last. */
void app_describe(App *app);

#endif
