#include "sim/systems/construction/site.h"

#include "protocol/reason.h"
#include "sim/kernel/formula.h"
#include "sim/world/fog.h"
#include "sim/world/piece.h"
#include "sim/world/tile.h"

/* How far from the colony's start a suggestion looks. */
enum { SUGGEST_RADIUS = 9 };

static const KindDef *kind_of(const World *view, const Command *command)
{
    return DEF(view->rules, pieces, command->subject);
}

/* A site is solid at once. In a rival's phase it must not be thrown in the way of a unit that is
 * about to move, or the quicker click would win. */
static Err check_right_of_way(const World *view, Hex tile, Fault *fault)
{
    if (view->game->acting_team == view->viewer)
        return ERR_NONE;
    EACH_PIECE (piece, view) {
        if (piece->team == view->game->acting_team && !piece_kind(view, piece)->slight &&
            hex_distance(piece->at, tile) <= piece->max_points * piece->speed)
            return fault_because_of(fault, REASON_RIVAL_NEAR, FILL_TILE(tile),
                                    FILL_ENTRY(pieces, piece_kind(view, piece)->id));
    }
    return ERR_NONE;
}

/* A lit tile hides nothing, so a site that passes here fits in the world too. */
static Err check_tile(const World *view, const Command *command, Hex tile, Fault *fault)
{
    if (extent_holds(view->state.extent, tile) && !fog_is_lit(view, view->viewer, tile))
        return fault_set(fault, ERR_TILE_UNSEEN, "Tile %d, %d is not in sight.", tile.q, tile.r);
    TRY(kind_check_tile(view, kind_of(view, command), tile, fault));
    return check_right_of_way(view, tile, fault);
}

static bool anchors_colony(const World *view, const Piece *piece)
{
    return piece_is_built(view, piece) || piece_kind(view, piece)->vital;
}

static Err check_reach(const World *view, int32_t seat, Hex tile, Fault *fault)
{
    int32_t reach = view->scenario->colony.build_reach;
    EACH_OWNED (piece, view, seat) {
        if (anchors_colony(view, piece) && piece_is_within(view, piece, tile, reach))
            return ERR_NONE;
    }
    return fault_because_of(fault, REASON_FAR_FROM_HOME, FILL_TILE(tile), FILL_NUMBER(reach));
}

static Err check_neighbours(const World *view, const Command *command, Fault *fault)
{
    const KindDef *kind = kind_of(view, command);
    if (!kind->beside)
        return ERR_NONE;
    Footprint footprint = kind_footprint(kind, command->tile, command->rotation);
    EACH_ITEM (Hex, tile, footprint) {
        for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++) {
            const TerrainDef *terrain = tile_terrain(view, hex_step(*tile, direction, 1));
            if (terrain && terrain->tags & tag_bit(kind->beside))
                return ERR_NONE;
        }
    }
    return fault_because_of(fault, REASON_NOT_BESIDE, FILL_TILE(command->tile),
                            FILL_ENTRY(tags, DEF(view->rules, tags, kind->beside)->id),
                            FILL_ENTRY(pieces, kind->id));
}

Err site_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    Footprint footprint = kind_footprint(kind_of(view, command), command->tile, command->rotation);
    EACH_ITEM (Hex, tile, footprint)
        TRY(check_tile(view, command, *tile, fault));
    TRY(check_neighbours(view, command, fault));
    return check_reach(view, seat, command->tile, fault);
}

static void mark_options(const World *view, int32_t seat, const Command *command, Preview *preview)
{
    Layer marked = {view->state.extent};
    EACH_OWNED (piece, view, seat) {
        int32_t radius = view->scenario->colony.build_reach + MAX_SHAPE_RADIUS;
        for (int32_t i = 0; anchors_colony(view, piece) && i < hex_area(radius); i++) {
            Command aimed = command_aimed(*command, hex_spiral(piece->at, i));
            if (!layer_get(&marked, aimed.tile) && !site_check(view, seat, &aimed, NULL))
                preview_mark(preview, MARK_OPTION, aimed.tile);
            layer_set(&marked, aimed.tile, 1);
        }
    }
    layer_free(&marked);
}

void site_preview(const World *view, int32_t seat, const Command *command, Preview *preview)
{
    if (!command->aimed) {
        mark_options(view, seat, command, preview);
        return;
    }
    bool misplaced =
        check_neighbours(view, command, NULL) || check_reach(view, seat, command->tile, NULL);
    Footprint footprint = kind_footprint(kind_of(view, command), command->tile, command->rotation);
    EACH_ITEM (Hex, tile, footprint) {
        bool bad = misplaced || check_tile(view, command, *tile, NULL);
        if (extent_holds(view->state.extent, *tile))
            preview_mark(preview, bad ? MARK_BAD : MARK_AREA, *tile);
    }
}

static int32_t forage_at(const World *view, Hex tile)
{
    const TerrainDef *terrain = tile_terrain(view, tile);
    return terrain && terrain->perennial ? 3 : tile_get(view, LAYER_FLOWERS, tile) != 0;
}

/* Flowers within reach, where those that another post reaches count for less. */
static int32_t forage_around(const World *view, Hex centre, int32_t reach)
{
    int32_t total = 0;
    EACH_IN_DISC (tile, centre, reach) {
        int32_t worth = 4 * forage_at(view, tile);
        if (!worth)
            continue;
        EACH_PIECE (piece, view) {
            int32_t theirs = piece_kind(view, piece)->jobs.reach;
            if (theirs && hex_distance(piece->at, tile) <= theirs)
                worth /= 2;
        }
        total += worth;
    }
    return total;
}

/* Foragers go to the flowers and towers towards the next wave. All else keeps close to home. */
static int32_t site_worth(const World *view, int32_t seat, const Command *command)
{
    const KindDef *kind = kind_of(view, command);
    Scope scope = scope_of_seat(view, seat);
    scope.at = command->tile;
    if (kind->site_worth)
        return formula_value(kind->site_worth, &scope);
    Hex home = view->seats[seat]->home;
    int32_t worth = -4 * hex_distance(home, command->tile);
    Footprint footprint = kind_footprint(kind, command->tile, command->rotation);
    EACH_ITEM (Hex, tile, footprint)
        worth -= 4 * forage_at(view, *tile);
    if (kind->jobs.reach)
        worth += forage_around(view, command->tile, kind->jobs.reach);
    if (kind->actions.count && view->game->wave_date)
        worth -= 3 * hex_distance(hex_step(home, view->game->wave_direction, SUGGEST_RADIUS),
                                  command->tile);
    return worth;
}

/* The most that a site can be worth, so far from home. */
static int32_t worth_at_best(const KindDef *kind, int32_t distance)
{
    return kind->site_worth || kind->jobs.reach ? INT32_MAX : -4 * distance;
}

bool site_suggest(const World *view, int32_t seat, Command *command)
{
    if (!command_is_legal(view, seat, command))
        return false;
    int32_t best = INT32_MIN, rotations = kind_of(view, command)->shape.count ? HEX_DIRECTIONS : 1;
    Command tried = *command;
    for (int32_t i = 0; i < hex_area(SUGGEST_RADIUS); i++) {
        Hex home = view->seats[seat]->home;
        tried = command_aimed(tried, hex_spiral(home, i));
        if (best >= worth_at_best(kind_of(view, command), hex_distance(home, tried.tile)))
            break;
        tried.rotation = 0;
        while (tried.rotation < rotations && site_check(view, seat, &tried, NULL))
            tried.rotation++;
        int32_t worth = tried.rotation < rotations ? site_worth(view, seat, &tried) : INT32_MIN;
        if (worth > best) {
            best = worth;
            *command = tried;
        }
    }
    return command->aimed;
}
