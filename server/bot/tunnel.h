/* Ways through a mine, on foot and by digging, that keep clear of what is about to fall or blow. */
#ifndef SKEP_BOT_TUNNEL_H
#define SKEP_BOT_TUNNEL_H

#include "sim/kernel/world.h"

typedef struct Digger {
    const World *view;
    const Piece *piece;
    int32_t power;  /* the hardness that one blow takes off, or 0 to keep to open ground */
    bool reckless;  /* it crosses tiles that are in peril */
    bool overtakes; /* it passes friends where its mode can, so `first` may be no place to stop */
} Digger;

typedef struct Tunnel {
    bool found;
    Hex first;    /* the tile to step on or to dig, which is `from` if that is a goal */
    int32_t cost; /* in tiles walked, with a blow counted as the tiles that its point would buy */
} Tunnel;

typedef bool TunnelGoal(const void *context, Hex tile);

/* The cheapest way to any goal. It may end on a tile that was never seen, and crosses none. */
Tunnel tunnel_find(const Digger *digger, Hex from, TunnelGoal *is_goal, const void *context);

/* The action that a kind sets off when its fuse runs out, or NULL. */
const ActionDef *kind_blast(const World *view, const KindDef *kind);
/* Whether its roof falls this round, or a burning fuse can reach it. */
bool tile_is_in_peril(const World *view, Hex tile);

#endif
