#include "sim/systems/construction/site.h"

#include "protocol/reason.h"
#include "sim/kernel/formula.h"
#include "sim/world/fog.h"
#include "sim/world/piece.h"
#include "sim/world/tile.h"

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
    SCAN_OWNED (piece, view, seat) {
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

/* All that depends on its rotation. */
static Err check_ground(const World *view, const Command *command, Fault *fault)
{
    Footprint footprint = kind_footprint(kind_of(view, command), command->tile, command->rotation);
    EACH_ITEM (Hex, tile, footprint)
        TRY(check_tile(view, command, *tile, fault));
    return check_neighbours(view, command, fault);
}

Err site_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    TRY(check_ground(view, command, fault));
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

/* What the flowers around a colony's start are worth to a new post, summed along each row. Those
 * that another post reaches count for less. */
enum { PASTURE_RADIUS = SUGGEST_RADIUS + MAX_ACTION_RADIUS, PASTURE_SIDE = 2 * PASTURE_RADIUS + 1 };

typedef struct Pasture {
    Hex corner;
    int16_t before[PASTURE_SIDE][PASTURE_SIDE + 1]; /* the worth of the tiles west of each */
} Pasture;

static void survey_pasture(const World *view, Hex home, int32_t reach, Pasture *pasture)
{
    ARRAY_OF(const Piece *) posts = {0};
    SCAN_PIECES (piece, view) {
        if (piece_kind(view, piece)->jobs.reach)
            ARRAY_PUSH(posts, piece);
    }
    *pasture = (Pasture){hex_subtract(home, (Hex){PASTURE_RADIUS, PASTURE_RADIUS})};
    EACH_IN_DISC (tile, home, SUGGEST_RADIUS + reach) {
        int32_t worth = 4 * forage_at(view, tile);
        for (int32_t i = 0; worth && i < posts.count && world_burn(view, 1); i++) {
            if (hex_distance(posts.items[i]->at, tile) <=
                piece_kind(view, posts.items[i])->jobs.reach)
                worth /= 2;
        }
        Hex place = hex_subtract(tile, pasture->corner);
        pasture->before[place.r][place.q + 1] = (int16_t)worth;
    }
    for (int32_t r = 0; r < PASTURE_SIDE; r++) {
        for (int16_t *sum = pasture->before[r]; sum < &pasture->before[r][PASTURE_SIDE]; sum++)
            sum[1] = (int16_t)(sum[1] + sum[0]);
    }
    free(posts.items);
}

static int32_t forage_around(const Pasture *pasture, Hex centre, int32_t reach)
{
    Hex place = hex_subtract(centre, pasture->corner);
    int32_t total = 0;
    for (int32_t r = -reach; r <= reach; r++) {
        const int16_t *row = &pasture->before[place.r + r][place.q];
        total += row[reach - int_max(r, 0) + 1] - row[-reach - int_min(r, 0)];
    }
    return total;
}

/* Foragers go to the flowers and towers towards the next wave. All else keeps close to home. This
 * is the worth of a site that covers no flowers. */
static int32_t worth_at_best(const World *view, int32_t seat, const KindDef *kind,
                             const Pasture *pasture, Hex tile)
{
    Hex home = view->seats[seat]->home;
    int32_t worth = -4 * hex_distance(home, tile);
    if (kind->jobs.reach)
        worth += forage_around(pasture, tile, kind->jobs.reach);
    if (kind->actions.count && view->game->wave_date)
        worth -= 3 * hex_distance(hex_step(home, view->game->wave_direction, SUGGEST_RADIUS), tile);
    return worth;
}

static int32_t forage_under(const World *view, const Command *command)
{
    int32_t total = 0;
    Footprint footprint = kind_footprint(kind_of(view, command), command->tile, command->rotation);
    EACH_ITEM (Hex, tile, footprint)
        total += 4 * forage_at(view, *tile);
    return total;
}

/* Turns a site to the first rotation that fits. False if there is none. */
static bool turn_to_fit(const World *view, int32_t seat, Command *command)
{
    int32_t rotations = kind_of(view, command)->shape.count ? HEX_DIRECTIONS : 1;
    if (check_tile(view, command, command->tile, NULL))
        return false;
    for (command->rotation = 0; command->rotation < rotations; command->rotation++) {
        if (!check_ground(view, command, NULL))
            return !check_reach(view, seat, command->tile, NULL);
    }
    return false;
}

bool site_suggest(const World *view, int32_t seat, Command *command)
{
    if (!command_is_legal(view, seat, command))
        return false;
    const KindDef *kind = kind_of(view, command);
    Scope scope = scope_of_seat(view, seat);
    Pasture pasture;
    if (kind->jobs.reach)
        survey_pasture(view, scope.from, kind->jobs.reach, &pasture);
    /* For such a kind, the worth only falls along the spiral. */
    bool keeps_close = !kind->jobs.reach && !(kind->actions.count && view->game->wave_date);
    int32_t best = INT32_MIN;
    Command tried = command_aimed(*command, scope.from);
    EACH_IN_DISC (tile, scope.from, SUGGEST_RADIUS) {
        scope.at = tried.tile = tile;
        int32_t most =
            kind->site_worth ? INT32_MAX : worth_at_best(view, seat, kind, &pasture, tile);
        if (most <= best && keeps_close)
            break;
        if (most <= best || !turn_to_fit(view, seat, &tried))
            continue;
        int32_t worth = kind->site_worth ? formula_value(kind->site_worth, &scope)
                                         : most - forage_under(view, &tried);
        if (worth > best) {
            best = worth;
            *command = tried;
        }
    }
    return command->aimed;
}
