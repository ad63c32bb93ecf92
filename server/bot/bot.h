/* Computer players. A bot reads its team's view and nothing else, and keeps no memory of its own,
 * so one can take over any seat at any moment. Its moves are logged like a person's, which leaves
 * bots free to change between versions. */
#ifndef SKEP_BOT_BOT_H
#define SKEP_BOT_BOT_H

#include "sim/sim.h"

typedef struct Bot Bot;

/* NULL if there is none by that name. */
const Bot *bot_find(const char *name);
const Bot *bot_strongest(void);
/* For a player who is away. It puts idle fighters on guard, and spends nothing. */
const Bot *bot_stand_in(void);
/* The bots in turn, for help texts. NULL past the last. */
const Bot *bot_at(int32_t index);
const char *bot_name(const Bot *bot);

/* The next command for a seat that the game awaits. It is always legal, and a run of them always
 * ends its turn. */
Command bot_decide(const Bot *bot, Sim *sim, int32_t seat);

/* Stands in for the host of a campaign's hub: gives the outcome of the mission that it awaits, as
 * this bot plays it, or closes a campaign that is finished or has dragged on. False if it is the
 * player's move, or no hub. The command borrows `bytes`. */
bool bot_host(const Bot *bot, Sim *sim, Buffer *bytes, Command *command);

/* As sim_menu. The colony's menu also gets the hints that tell what a bot would do next. */
void bot_menu(Sim *sim, int32_t seat, Id piece, size_t more, Buffer *out);

/* Told of each command after it has been applied. */
typedef void BotObserver(void *context, const Sim *sim, int32_t seat, const Command *command);

/* Plays to the end, with seated[seat] in each seat. `observer` may be NULL. */
void bot_play(Sim *sim, const Bot *const *seated, BotObserver *observer, void *context);

#endif
