/* How a piece fights by itself, on what it knows. Wasps, guards and towers all use this, so it is
 * part of the rules. Hints and bots borrow it on a view. */
#ifndef SKEP_SIM_WORLD_TACTICS_H
#define SKEP_SIM_WORLD_TACTICS_H

#include "sim/kernel/formula.h"

typedef struct Strike {
    Ref action; /* 0 if there is nothing worth doing */
    Hex tile;
    int32_t worth; /* in hundredths of a point of health */
} Strike;

/* Harm to foes and help to friends, less twice the harm to friends. */
int32_t tactics_worth(const Scope *scope, const ActionDef *def);

/* The best of its ready actions, aimed at a piece that it knows. Left to itself, a piece never
 * spends its colony's resources: pass `thrifty`. */
Strike tactics_best_strike(const World *world, const Piece *piece, bool thrifty);

/* The foe that it would go for, among those that it knows within `radius` of a tile, or NULL. */
const Piece *tactics_prey(const World *world, const Piece *piece, Hex centre, int32_t radius);
bool tactics_sees_prey(const World *world, const Piece *piece);

/* Strikes, and closes in on prey within `radius` of a tile, until its points are spent. `prey` is
 * what tactics_prey gives now. The piece may be gone afterwards. */
void tactics_fight(World *world, const Piece *piece, const Piece *prey, Hex centre, int32_t radius);

/* Turns to what it has bumped into unawares, or it would do so for ever. `obstacle` may be NULL. */
void tactics_face_obstacle(World *world, const Piece *piece, const Piece *obstacle);

/* Heads for its next waypoint, and stops when it comes upon prey that `halts` accepts. */
void tactics_patrol(World *world, const Piece *piece,
                    bool (*halts)(const World *world, const Piece *piece));

#endif
