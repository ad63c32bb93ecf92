/* Orders: moving, and the standing orders by which a player's fighters play themselves. */
#ifndef SKEP_SIM_SYSTEMS_ORDERS_H
#define SKEP_SIM_SYSTEMS_ORDERS_H

#include "sim/kernel/system.h"

/* Gives a standing order, whose tile is the goal of a move or the post of a guard. */
void order_give(World *world, const Piece *piece, Order order, Hex tile);

/* For any command that sends a unit to a tile. */
Err move_check(const World *view, int32_t seat, const Command *command, Fault *fault);
void move_preview(const World *view, int32_t seat, const Command *command, Preview *preview);
void move_offer(const World *view, int32_t seat, Command blank, Menu *menu);
/* Unless it is aimed already: towards the nearest foe that is known, as far as a unit gets now. */
bool move_suggest(const World *view, int32_t seat, Command *command);

void move_apply(World *world, int32_t seat, const Command *command);
/* Goes on with an order to move, as far as its points last. */
void move_continue(World *world, const Piece *piece);

Err undo_check(const World *view, int32_t seat, const Command *command, Fault *fault);
void undo_apply(World *world, int32_t seat, const Command *command);
/* Any command but `undo` makes the last move final. */
void undo_forget(World *world, int32_t seat, const Command *command);
/* So does an ally's action, or a unit could step out of a blast or up to a healer for nothing. */
void undo_forget_team(World *world, const Event *event);

#endif
