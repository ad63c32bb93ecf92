/* Each short cut that was taken for speed gives what the plain rule gives. */
#include "sim/systems/construction/site.h"
#include "sim/world/action.h"
#include "sim/world/field.h"
#include "sim/world/going.h"
#include "sim/world/life.h"
#include "sim/world/nearby.h"
#include "sim/world/route.h"
#include "sim/world/stakes.h"
#include "sim/world/stats.h"
#include "sim/world/straight.h"
#include "sim/world/tactics.h"
#include "tests/properties/corpus.h"
#include "tests/unit/test.h"

enum { COMMANDS_APART = 40, SAMPLES_A_GAME = 3 };

typedef void Check(const World *world, const Piece *piece, uint64_t *luck);

static void check_field(const World *world, const Piece *piece, uint64_t *luck)
{
    Piece eyes = *piece;
    eyes.awareness = test_random(luck, 6);
    eyes.view_distance = test_random(luck, MAX_SIGHT + 1);
    eyes.view_angle = int_min(360, 10 * test_random(luck, 44));
    eyes.facing = test_random(luck, HEX_DIRECTIONS);
    Disc tiles = {0}, seen = {0};
    for (int32_t i = 0; i < hex_area(int_max(eyes.awareness, eyes.view_distance)); i++) {
        Hex offset = hex_spiral((Hex){0}, i);
        uint64_t bit = (uint64_t)(test_random(luck, 4) > 0) << (MAX_SIGHT + offset.q);
        tiles.rows[MAX_SIGHT + offset.r] |= bit;
        if (bit && sight_sees(world, &eyes, hex_add(eyes.at, offset)))
            seen.rows[MAX_SIGHT + offset.r] |= bit;
    }
    field_keep_seen(world, &eyes, &tiles);
    assert_memory_equal(&tiles, &seen, sizeof seen);
}

/* Anywhere on the map, since its edges matter. */
static void check_disc(const World *world, const Piece *piece UNUSED, uint64_t *luck)
{
    const Layer *layer = &world->state.layers[0][LAYER_TERRAIN];
    Hex centre = {test_random(luck, layer->extent.width)};
    centre.r = test_random(luck, layer->extent.height);
    int32_t radius = test_random(luck, 12);
    uint8_t value = (uint8_t)test_random(luck, world->rules->terrains.count);
    Disc plain[2] = {0}, quick[2] = {0};
    bool any[2] = {false};
    EACH_IN_DISC (tile, centre, radius) {
        bool is_above = layer_get(layer, tile) > value;
        disc_add(&plain[is_above], hex_subtract(tile, centre));
        any[is_above] = true;
    }
    assert_int_equal(disc_not_above(layer, centre, radius, value, &quick[0]), any[0]);
    assert_int_equal(disc_above(layer, centre, radius, value, &quick[1]), any[1]);
    assert_memory_equal(quick, plain, sizeof plain);
}

static Going going_at(const World *world, const Walker *walker, Hex tile)
{
    Tract tract = tract_of(world, walker, chunk_of(world->state.extent, tile));
    return going_on(world, walker, &tract, chunk_offset(tile));
}

static void assert_same_step(Step a, Step b)
{
    assert_true(hex_equal(a.to, b.to) && a.cost == b.cost);
    assert_memory_equal(&a.occupant, &b.occupant,
                        offsetof(Step, in_pit) + sizeof a.in_pit - offsetof(Step, occupant));
}

static void check_going(const World *world, const Piece *piece, uint64_t *luck)
{
    Walker walker = walker_of(world, piece);
    walker.mode = 1 + test_random(luck, world->rules->modes.count);
    int32_t climb = DEF(world->rules, modes, walker.mode)->climb;
    for (int32_t i = 0; going_suits(world, &walker) && i < HEX_DIRECTIONS * hex_area(5); i++) {
        Hex from = hex_spiral(piece->at, i / HEX_DIRECTIONS), to = hex_step(from, i, 1);
        if (!extent_holds(world->state.extent, from) || !extent_holds(world->state.extent, to))
            continue;
        Going going = going_at(world, &walker, to);
        int32_t cost = going_cost(going_at(world, &walker, from), going, climb);
        if (cost == GOING_TRICKY)
            continue;
        Step plain = route_step(world, &walker, from, i % HEX_DIRECTIONS);
        assert_int_equal(plain.cost, cost);
        if (!cost)
            continue;
        Step quick;
        going_step(world, &walker, going, to, i % HEX_DIRECTIONS, &quick);
        assert_same_step(quick, plain);
    }
}

static void check_nearby(const World *world, const Piece *piece, uint64_t *luck)
{
    Traits traits = (Traits)test_random(luck, 2 * TRAIT_PICKUP);
    traits &= (Traits)test_random(luck, 2 * TRAIT_PICKUP);
    int32_t radius = test_random(luck, MAX_SIGHT);
    Nearby nearby;
    nearby_find(world, traits, piece->at, radius, &nearby);
    EACH_PIECE (other, world) {
        const KindDef *kind = piece_kind(world, other);
        bool sought = traits & team_bit(other->team) || (traits & TRAIT_SOLID && !kind->slight) ||
                      (traits & TRAIT_BARRIER && !kind->slight && kind->opaque) ||
                      (traits & TRAIT_PORTAL && kind->portal) ||
                      (traits & TRAIT_PICKUP && kind->pickup.action);
        if (sought && piece_distance(world, other, piece->at) <= radius)
            assert_ptr_equal(nearby_next(&nearby), other);
    }
    assert_null(nearby_next(&nearby));
}

/* The tiles around a piece are where others have just been. */
static void check_spots(const World *world, const Piece *piece, uint64_t *luck UNUSED)
{
    bool is_beside = false;
    for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++) {
        Hex tile = hex_step(piece->at, direction, 1);
        const Piece *solid = NULL;
        int32_t count = 0;
        EACH_ROW (Piece, other, &world->state) {
            bool covers = piece_is_within(world, other, tile, 0);
            solid = covers && !piece_kind(world, other)->slight ? other : solid;
            count += covers;
        }
        assert_int_equal(spots_on(world, tile).count, count);
        assert_ptr_equal(solid_at(world, tile), solid);
        assert_ptr_equal(barrier_at(world, tile),
                         solid && piece_kind(world, solid)->opaque ? solid : NULL);
        is_beside = is_beside || solid;
    }
    assert_int_equal(solid_is_beside(world, piece->at), is_beside);
}

static int32_t straight_ways, long_ways;

static void check_straight(const World *world, const Piece *piece, uint64_t *luck)
{
    Walker walker = walker_of(world, piece);
    walker.mode = 1 + test_random(luck, world->rules->modes.count);
    static const int32_t radii[] = {1, 2, 3, 4, 6, 8, 16, 36};
    for (int32_t i = 0; i < COUNT_OF(radii); i++) {
        Hex goal = hex_spiral(piece->at, test_random(luck, hex_area(radii[i])));
        int32_t within = test_random(luck, 2);
        Route straight, searched;
        if (!route_go_straight(world, &walker, piece->at, goal, within, &straight))
            continue;
        route_search(world, &walker, piece->at, goal, within, &searched);
        assert_true(searched.arrives && straight.arrives && straight.cost == searched.cost);
        assert_int_equal(straight.count, searched.count);
        for (int32_t step = 0; step < straight.count; step++)
            assert_same_step(straight.items[step], searched.items[step]);
        straight_ways += straight.count > 1;
        long_ways += straight.count > 24;
    }
}

/* Any piece tries any action, in its own hand and as a card. */
static void check_stakes(const World *world, const Piece *piece, uint64_t *luck)
{
    const ActionDef *def =
        DEF(world->rules, actions, 1 + test_random(luck, world->rules->actions.count));
    Stakes own, cards;
    bool any_own = stakes_in_reach(world, piece, def, &own);
    bool any_cards = stakes_of_team(world, piece->team, def, &cards);
    EACH_IN_DISC (tile, piece->at, def->shape == SHAPE_SELF ? 0 : action_range(def, piece)) {
        Scope scope = action_scope(world, piece, tile);
        if (!any_own || !stakes_may_be_hit(&own, &scope, def))
            assert_true(tactics_worth(&scope, def) <= 0);
        scope.self = NULL;
        if (!any_cards || !stakes_may_be_hit(&cards, &scope, def))
            assert_true(tactics_worth(&scope, def) <= 0);
    }
}

static int32_t strikes_found;

/* The plain rule aims each action at the nearest tile of each piece that it knows of. */
static void check_strike(const World *world, const Piece *piece, uint64_t *luck UNUSED)
{
    Strike plain = {0};
    EACH_ITEM (Ref, action, piece_kind(world, piece)->actions) {
        const ActionDef *def = DEF(world->rules, actions, *action);
        if (action_check_ready(world, piece, *action, NULL))
            continue;
        EACH_ROW (Piece, other, &world->state) {
            Scope scope = action_scope(world, piece, piece_nearest_tile(world, other, piece->at));
            bool is_aim =
                def->shape == SHAPE_SELF
                    ? other == piece
                    : piece_is_exposed(world, other) && knows_piece(world, knower_of(piece), other);
            int32_t worth =
                is_aim && !action_check_aim(&scope, def, NULL) ? tactics_worth(&scope, def) : 0;
            if (worth > plain.worth || (worth == plain.worth && *action == plain.action &&
                                        hex_compare(scope.at, plain.tile) < 0))
                plain = (Strike){*action, scope.at, worth};
        }
    }
    Strike quick = tactics_best_strike(world, piece, false);
    assert_memory_equal(&quick, &plain, sizeof plain);
    strikes_found += plain.action != 0;
}

/* A view lacks the modifiers of other teams. */
static void check_stats(const World *world, const Piece *piece, uint64_t *luck UNUSED)
{
    if (world->viewer != NO_TEAM)
        return;
    Piece plain;
    memcpy(&plain, piece, sizeof plain);
    stats_compute(world, &plain);
    assert_memory_equal(&plain, piece, sizeof plain);
}

/* Looking passes over the tiles that are lit for long enough, and lights the others by rows. */
static void check_looks(const Sim *sim, uint64_t *luck)
{
    Sim *quick = sim_copy(sim, sim_setup(sim)), *plain = sim_copy(sim, sim_setup(sim));
    World *world = sim_world(plain);
    EACH_ROW (Piece, piece, &sim_read(sim)->state) {
        if (!team_is_players(piece->team) || piece->site)
            continue;
        Piece eyes = *piece;
        eyes.at = hex_spiral(piece->at, test_random(luck, hex_area(6)));
        eyes.facing = test_random(luck, HEX_DIRECTIONS);
        if (!extent_holds(world->state.extent, eyes.at))
            continue;
        fog_look(sim_world(quick), &eyes);
        int32_t radius = int_max(eyes.awareness, eyes.view_distance), side = 2 * radius + 1;
        for (int32_t i = 0; i < side * side; i++) {
            Hex tile = hex_add(eyes.at, (Hex){i % side - radius, i / side - radius});
            if (sight_sees(world, &eyes, tile))
                fog_light(world, eyes.team, tile, world->scenario->fog_turns);
        }
    }
    Hash quickly = sim_hash(quick), plainly = sim_hash(plain);
    assert_true(hash_equal(&quickly, &plainly));
    sim_free(quick);
    sim_free(plain);
}

static int32_t forage_at(const World *view, Hex tile)
{
    const TerrainDef *terrain = tile_terrain(view, tile);
    return 4 * (terrain && terrain->perennial ? 3 : tile_get(view, LAYER_FLOWERS, tile) != 0);
}

/* For a kind with no `site_worth`, tile by tile. */
static int32_t site_worth(const World *view, const KindDef *kind, const Command *site)
{
    Hex home = view->seats[0]->home;
    int32_t worth = -4 * hex_distance(home, site->tile);
    for (int32_t i = 0; kind->jobs.reach && i < hex_area(kind->jobs.reach); i++) {
        Hex tile = hex_spiral(site->tile, i);
        int32_t forage = forage_at(view, tile);
        for (const Piece *post = table_first(&view->state.tables[TABLE_PIECE]); post && forage;
             post = table_next(&view->state.tables[TABLE_PIECE], post)) {
            int32_t reach = piece_kind(view, post)->jobs.reach;
            forage /= reach && hex_distance(post->at, tile) <= reach ? 2 : 1;
        }
        worth += forage;
    }
    if (kind->actions.count && view->game->wave_date)
        worth -= 3 * hex_distance(hex_step(home, view->game->wave_direction, SUGGEST_RADIUS),
                                  site->tile);
    for (int32_t i = 0; i < kind_tile_count(kind); i++)
        worth -= forage_at(view, kind_tile(kind, site->tile, site->rotation, i));
    return worth;
}

static int32_t sites_found;

/* The hint is the first of the best among all the sites that may be built. */
static void check_site(const World *view, uint64_t *luck)
{
    Refs builds = view->scenario->builds;
    if (!builds.count)
        return;
    Command hint = {command_type_find(bytes_of("build"))};
    hint.subject = builds.items[test_random(luck, builds.count)];
    const KindDef *kind = DEF(view->rules, pieces, hint.subject);
    if (kind->site_worth || !command_is_legal(view, 0, &hint))
        return;
    Command best = hint;
    int32_t most = INT32_MIN;
    EACH_IN_DISC (tile, view->seats[0]->home, SUGGEST_RADIUS) {
        Command site = command_aimed(hint, tile);
        while (site.rotation < HEX_DIRECTIONS && site_check(view, 0, &site, NULL))
            site.rotation++;
        if (site.rotation < HEX_DIRECTIONS && site_worth(view, kind, &site) > most) {
            most = site_worth(view, kind, &site);
            best = site;
        }
    }
    assert_int_equal(site_suggest(view, 0, &hint), best.aimed);
    assert_true(hex_equal(hint.tile, best.tile) && hint.rotation == best.rotation);
    sites_found += best.aimed;
}

static void check_each_piece(const World *world, uint64_t *luck)
{
    static Check *const checks[] = {check_field,  check_going, check_straight,
                                    check_nearby, check_spots, check_stakes,
                                    check_stats,  check_disc,  check_strike};
    EACH_ROW (Piece, piece, &world->state) {
        for (int32_t i = 0; i < COUNT_OF(checks); i++)
            checks[i](world, piece, luck);
        world->scratch->fuel_burnt = 0;
    }
}

TEST(what_is_asked_of_a_piece_is_as_the_plain_rules_have_it)
{
    Pack *pack = pack_standard();
    uint64_t luck = 0;
    for (int32_t number = 0; number < test_cases(pack_rules(pack)->scenarios.count, 200);
         number++) {
        Match match = match_begin(pack, number);
        for (int32_t i = 1, seat; i <= COMMANDS_APART * SAMPLES_A_GAME && !sim_is_over(match.sim);
             i++) {
            Command command = match_choose(&match, &seat);
            match_submit(&match, seat, &command, NULL);
            if (i % COMMANDS_APART == 0) {
                check_each_piece(sim_read(match.sim), &luck);
                check_each_piece(sim_view(match.sim, 0), &luck);
                check_site(sim_view(match.sim, 0), &luck);
                check_looks(match.sim, &luck);
            }
        }
        sim_free(match.sim);
    }
    assert_true(straight_ways > 100 && long_ways > 0 && sites_found > 0 && strikes_found > 0);
    pack_free(pack);
}

enum { STRIDE = 3, WORDS = 3 * LIFE_BLOCK, MARGIN = STRIDE + 1 };

static int32_t cell_at(const uint64_t *words, int32_t bit)
{
    return (int32_t)(words[bit / 64] >> bit % 64 & 1);
}

static void check_life(LifeStep *step, uint64_t *luck)
{
    static const int32_t around[] = {1,
                                     -1,
                                     64 * STRIDE,
                                     -64 * STRIDE,
                                     64 * STRIDE - 1,
                                     1 - 64 * STRIDE,
                                     64 * STRIDE + 1,
                                     -1 - 64 * STRIDE};
    LifeRule rule = {.hexagonal = test_random(luck, 2)};
    int32_t neighbours = rule.hexagonal ? HEX_DIRECTIONS : COUNT_OF(around);
    rule.born = (uint16_t)test_random(luck, 2 << neighbours);
    rule.survives = (uint16_t)test_random(luck, 2 << neighbours);
    uint64_t cells[WORDS + 2 * MARGIN] = {0}, next[WORDS];
    for (int32_t bit = 0, percent = test_random(luck, 100); bit < 64 * COUNT_OF(cells); bit++)
        cells[bit / 64] |= (uint64_t)(test_random(luck, 100) < percent) << bit % 64;
    step(rule, cells + MARGIN, STRIDE, WORDS, next);
    for (int32_t bit = 0; bit < 64 * WORDS; bit++) {
        int32_t count = 0, here = bit + 64 * MARGIN;
        for (int32_t i = 0; i < neighbours; i++)
            count += cell_at(cells, here + around[i]);
        assert_int_equal(cell_at(next, bit),
                         (cell_at(cells, here) ? rule.survives : rule.born) >> count & 1);
    }
}

TEST(portable_and_vector_code_step_any_rule_as_counting_does)
{
    for (uint64_t luck = 0, i = 0; i < 200; i++) {
        check_life(life_step, &luck);
#ifdef __x86_64__
        if (__builtin_cpu_supports("avx2"))
            check_life(life_step_avx2, &luck);
        if (__builtin_cpu_supports("avx512f"))
            check_life(life_step_avx512, &luck);
#endif
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_asked_of_a_piece_is_as_the_plain_rules_have_it),
        cmocka_unit_test(portable_and_vector_code_step_any_rule_as_counting_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
