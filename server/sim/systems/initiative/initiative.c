/* Initiative. Pieces that play themselves do so in order of speed, with what points they have left,
 * and every piece is made ready again at dawn. */
#include "sim/kernel/dice.h"
#include "sim/kernel/system.h"
#include "sim/world/piece.h"

typedef struct Entrant {
    const Piece *piece;
    int32_t luck; /* settles equal speeds, since ids would always favour the first team */
} Entrant;

static int compare_entrants(const void *left, const void *right)
{
    const Entrant *a = left, *b = right;
    if (a->piece->speed != b->piece->speed)
        return int_compare(b->piece->speed, a->piece->speed);
    return a->luck != b->luck ? int_compare(a->luck, b->luck)
                              : int_compare(a->piece->id, b->piece->id);
}

static void take_turns(World *world)
{
    ARRAY_OF(Entrant) entrants = {.capacity = world->state.tables[TABLE_PIECE].rows.count};
    SCAN_PIECES (piece, world) {
        if (piece->max_points && !piece->site && !piece_kind(world, piece)->worker)
            ARRAY_PUSH(entrants, (Entrant){piece, dice_roll(world, (Roll){"initiative", piece->at},
                                                            MAX_AMOUNT)});
    }
    if (entrants.count)
        qsort(entrants.items, (size_t)entrants.count, sizeof(Entrant), compare_entrants);
    ARRAY_OF(const System *) pilots = {0};
    EACH_SYSTEM (system) {
        if (system->autopilot)
            ARRAY_PUSH(pilots, system);
    }
    EACH_ITEM (Entrant, entrant, entrants) {
        for (int32_t i = 0; i < pilots.count; i++) {
            if (piece_stands(entrant->piece) && world_burn(world, 1))
                pilots.items[i]->autopilot(world, entrant->piece);
        }
        events_settle(world);
    }
    free(pilots.items);
    free(entrants.items);
}

static void make_ready(World *world)
{
    SCAN_PIECES (piece, world) {
        if (!piece->max_points || piece->site)
            continue;
        Piece *ready = EDIT(Piece, world, piece);
        ready->points = piece->max_points;
        ready->stride = ready->deeds = 0;
        for (int32_t slot = 0; slot < MAX_PIECE_ACTIONS; slot++)
            ready->cooldown[slot] -= piece->cooldown[slot] > 0;
    }
}

const System initiative_system = {
    .name = "initiative",
    .phase = {[PHASE_ACT] = take_turns, [PHASE_DAWN] = make_ready},
};
