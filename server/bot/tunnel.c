#include "bot/tunnel.h"

#include "bot/mind.h"
#include "sim/world/roof.h"
#include "sim/world/route.h"
#include "sim/world/spots.h"
#include "sim/world/tile.h"

enum { MAX_TUNNEL_TILES = 2000 };

typedef struct Lead {
    Hex tile, first;
    int32_t cost;
} Lead;
typedef ARRAY_OF(Lead) Leads;

const ActionDef *kind_blast(const World *view, const KindDef *kind)
{
    EACH_ITEM (Trigger, trigger, kind->triggers) {
        const Effect *act = effects_find(trigger->effects, "act");
        if (kind->fuse_turns && trigger->on == EVENT_VANISHED && act)
            return DEF(view->rules, actions, act->subject);
    }
    return NULL;
}

bool tile_is_in_peril(const World *view, Hex tile)
{
    EACH_PIECE (piece, view) {
        const ActionDef *blast =
            piece->fuse_turns ? kind_blast(view, piece_kind(view, piece)) : NULL;
        if (blast && hex_distance(piece->at, tile) <= blast->radius)
            return true;
    }
    return tile_get(view, LAYER_CRACKS, tile) == ROOF_FALLING;
}

/* 0 if it cannot be done. */
static int32_t cost_of(const Digger *digger, Hex from, int32_t direction)
{
    const World *view = digger->view;
    Hex tile = hex_step(from, direction, 1);
    const TerrainDef *terrain = tile_terrain(view, tile);
    if (!terrain)
        return extent_holds(view->state.extent, tile);
    if (terrain->rock.hardness) {
        const Piece *occupant = solid_at(view, from);
        if (digger->overtakes && occupant && occupant != digger->piece)
            return 0;
        int32_t left = terrain->rock.hardness - tile_get(view, LAYER_WEAR, tile);
        return digger->power ? 1 + (left + digger->power - 1) / digger->power * digger->piece->speed
                             : 0;
    }
    Walker walker = walker_of(view, digger->piece);
    /* A tile that is dug comes down to the floor, so its height says nothing yet. */
    if (tile_rock(view, from))
        return terrain->cost[walker.mode - 1];
    Step step = route_step(view, &walker, from, direction);
    return hex_equal(step.to, tile) && (!step.occupant || digger->overtakes) && !step.fall
               ? step.cost
               : 0;
}

static Lead take_cheapest(Leads *leads)
{
    int32_t best = 0;
    for (int32_t i = 1; i < leads->count; i++)
        best = leads->items[i].cost < leads->items[best].cost ? i : best;
    Lead lead = leads->items[best];
    leads->items[best] = leads->items[--leads->count];
    return lead;
}

Tunnel tunnel_find(const Digger *digger, Hex from, TunnelGoal *is_goal, const void *context)
{
    const World *view = digger->view;
    Layer closed = {view->state.extent};
    Leads leads = {0};
    Tunnel tunnel = {0};
    ARRAY_PUSH(leads, (Lead){from, from});
    for (int32_t visited = 0; leads.count && !tunnel.found && visited < MAX_TUNNEL_TILES;) {
        Lead lead = take_cheapest(&leads);
        if (layer_get(&closed, lead.tile))
            continue;
        layer_set(&closed, lead.tile, 1);
        if (visited++ && !digger->reckless && tile_is_in_peril(view, lead.tile))
            continue;
        tunnel = (Tunnel){is_goal(context, lead.tile), lead.first, lead.cost};
        for (int32_t side = 0; tile_terrain(view, lead.tile) && side < HEX_DIRECTIONS; side++) {
            Hex tile = hex_step(lead.tile, side, 1);
            int32_t cost = layer_get(&closed, tile) ? 0 : cost_of(digger, lead.tile, side);
            if (cost)
                ARRAY_PUSH(leads, (Lead){tile, lead.cost ? lead.first : tile, lead.cost + cost});
        }
    }
    free(leads.items);
    layer_free(&closed);
    return tunnel;
}
