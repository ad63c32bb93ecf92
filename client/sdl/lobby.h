/* The screen between matches: start one, or join one. */
#ifndef SKEP_CLIENT_SDL_LOBBY_H
#define SKEP_CLIENT_SDL_LOBBY_H

#include "client/core/query.h"
#include "client/sdl/controls.h"
#include "protocol/run.h"

enum { MAX_LOBBY_OPTIONS = 16 };

/* Fresh when zeroed but for its first two members. It must not move until it is closed. */
typedef struct Lobby {
    Ui *ui;
    Client *client;
    Line match; /* the one to enter, once the player has chosen */
    Line hub;   /* a campaign to go on with, until the server has named its match */

    Query scenarios, matches, campaigns, leg;
    Line doomed; /* the slot whose deletion waits for a second click */
    size_t scenario;
    Line choices[MAX_LOBBY_OPTIONS]; /* empty for an option's default */
    int32_t seats;
    RunKind kind; /* that was chosen, if `has_kind` */
    bool has_kind, creating;
    Line seed;
    Scroll scrolls[3];
} Lobby;

void lobby_frame(Lobby *lobby);
bool lobby_is_busy(const Lobby *lobby);
/* Frees all that it holds, and leaves it fresh. */
void lobby_close(Lobby *lobby);

/* slots.c */
void slots_draw(Lobby *lobby, Column *column);
/* Turns `hub` into `match`, or into a toast. */
void slots_follow(Lobby *lobby);

#endif
