/* The standard pack's arsenal and colony, and that it has all that the game promises. */
#include "sim/view/advice.h"
#include "tests/unit/rules/standard.h"

static const ScenarioDef *year(void)
{
    return DEF(pack_rules(pack), scenarios, ref(SECTION_SCENARIOS, "year"));
}

TEST(the_year_has_twelve_buildings_with_upgrades_and_twenty_topics_with_choices)
{
    const Rules *rules = pack_rules(pack);
    int32_t upgradable = 0, choices = 0;
    EACH_ITEM (Ref, kind, year()->builds)
        upgradable += DEF(rules, pieces, *kind)->upgrade != 0;
    EACH_ITEM (Ref, topic, year()->topics)
        choices += DEF(rules, topics, *topic)->excludes.count;
    assert_true(upgradable >= 12);
    assert_true(year()->topics.count >= 20 && choices >= 3);
    assert_int_equal(year()->calendar.seasons.count, 4);
    assert_int_equal(DEF(rules, options, ref(SECTION_OPTIONS, "difficulty"))->choices.count, 3);
}

TEST(the_year_offers_sixteen_cards_with_cooldowns_and_some_burn)
{
    const Rules *rules = pack_rules(pack);
    int32_t offered = 0, burning = 0;
    EACH_REF (card, rules, cards) {
        bool granted = refs_hold(year()->colony.deck, card);
        EACH_ITEM (Ref, topic, year()->topics) {
            EACH_ITEM (Effect, effect, DEF(rules, topics, *topic)->effects)
                granted =
                    granted || (effect->type->subject == SECTION_CARDS && effect->subject == card);
        }
        assert_true(DEF(rules, cards, card)->cooldown > 0);
        offered += granted;
        burning += granted && DEF(rules, cards, card)->burns;
    }
    assert_true(offered >= 16);
    assert_in_range(burning, 2, offered / 2);
}

TEST(the_year_sends_every_kind_of_wasp_in_waves_that_grow)
{
    const char *const kinds[] = {"raider", "bomber",       "spitter",     "shield",
                                 "thief",  "wall-breaker", "hornet-queen"};
    int32_t sent[MAX_PIECES_REF + 1] = {0}, totals[2] = {0};
    for (int32_t seats = 1; seats <= 2; seats++) {
        begin("year", .seats = seats, .as_made = true);
        Scope scope = scope_of_game(world);
        int32_t last = 0;
        EACH_ITEM (WaveDef, wave, year()->waves) {
            int32_t size = 0;
            EACH_ITEM (SquadDef, squad, wave->squads) {
                size += formula_value(squad->count, &scope);
                sent[squad->kind] += formula_value(squad->count, &scope);
            }
            assert_true(size >= last);
            last = size;
            totals[seats - 1] += size;
        }
    }
    assert_true(totals[1] > totals[0]);
    for (int32_t i = 0; i < COUNT_OF(kinds); i++)
        assert_true(sent[ref(SECTION_PIECES, kinds[i])] > 0);
}

TEST(every_resource_profession_element_and_shape_is_there)
{
    const char *const resources[] = {"nectar", "pollen", "wax", "honey", "ore"};
    const char *const professions[] = {"forager", "builder", "nurse", "scholar",
                                       "guard",   "scout",   "miner"};
    const char *const elements[] = {"sting", "fire", "frost", "venom", "shock"};
    uint32_t shapes = 0, dealt = 0;
    EACH_ITEM (ActionDef, action, pack_rules(pack)->actions) {
        shapes |= 1U << action->shape;
        EACH_ITEM (Effect, effect, action->effects)
            dealt |= 1U << effect->element;
    }
    assert_int_equal(shapes, (2U << SHAPE_RECOIL) - 1);
    for (int32_t i = 0; i < COUNT_OF(elements); i++)
        assert_true(dealt & 1U << ref(SECTION_ELEMENTS, elements[i]));
    for (int32_t i = 0; i < COUNT_OF(resources); i++)
        assert_true(DEF(pack_rules(pack), resources, ref(SECTION_RESOURCES, resources[i]))->cap >
                    0);
    for (int32_t i = 0; i < COUNT_OF(professions); i++)
        assert_true(kind_def(professions[i])->tags & tag_bit(ref(SECTION_TAGS, "bee")));
}

TEST(a_start_has_perennials_and_makes_honey_once_it_can_fan)
{
    begin("year", .as_made = true);
    const Piece *post = piece(newest("forage-post"));
    int32_t perennials = 0;
    for (int32_t i = 0; i < hex_area(piece_kind(world, post)->jobs.reach); i++)
        perennials += tile_terrain(world, hex_spiral(post->at, i))->perennial;
    assert_true(perennials > 0);
    int32_t honey = ref(SECTION_RESOURCES, "honey") - 1;
    pass(2);
    assert_true(world->seats[0]->income[honey] < 0);
    assert_int_equal(heard_at(EVENT_STALLED, 0).subject, ref(SECTION_RECIPES, "honey"));
    Command build = command_named("build");
    build.subject = ref(SECTION_PIECES, "fanning-comb");
    assert_true(advice_suggest(sim_view(sim, 0), 0, &build));
    assert_int_equal(submit(0, &build), ERR_NONE);
    pass(5);
    assert_true(world->seats[0]->income[honey] > 0);
}

TEST(a_darters_bolt_sticks_and_its_piercing_bolt_goes_through)
{
    begin("yard");
    Id darter = put_sure("darter", 0, 5, 5), near = put("dummy", WILD, 7, 5),
       far = put("dummy", WILD, 8, 5);
    act(darter, "bolt", 8, 5);
    assert_blow(near, "bolt", "sting", 100);
    assert_int_equal(piece(newest("bolt"))->carrier, near);
    act(darter, "piercing-bolt", 8, 5);
    assert_blow(far, "piercing-bolt", "sting", 100);
    assert_int_equal(count_of("bolt"), 1);
    put("bolt", NEUTRAL, 5, 6);
    pass(1);
    assert_int_equal(piece(darter)->ammo, piece(darter)->max_ammo - 1);
}

TEST(a_guards_slash_needs_research_and_covers_friends_too)
{
    begin("yard");
    Id guard = put_sure("guard", 0, 5, 5);
    Id victims[] = {put("dummy", WILD, 6, 4), put("dummy", WILD, 6, 5), put("mate", 0, 5, 6)};
    refuse(ERR_LOCKED, "act piece=%d action=slash tile=6,5", guard);
    grant("swordplay");
    act(guard, "slash", 6, 5);
    for (int32_t i = 0; i < COUNT_OF(victims); i++)
        assert_blow(victims[i], "slash", "sting", 100);
}

TEST(a_shade_drains_essence_to_pay_for_its_dagger_which_only_wounds_the_boss)
{
    begin("yard");
    Id shade = put_sure("shade", 0, 5, 5), dummy = put("dummy", WILD, 6, 5);
    int32_t price = action_def("warp-dagger")->cost.of[ref(SECTION_RESOURCES, "essence") - 1];
    refuse(ERR_CANNOT_AFFORD, "act piece=%d action=warp-dagger tile=6,5", shade);
    act(shade, "drain", 6, 5);
    assert_true(stock(0, "essence") > 0);
    assert_int_equal(stock(0, "essence"), DUMMY_HEALTH - health(dummy));
    set_stock(0, "essence", 2 * price);
    act(shade, "warp-dagger", 6, 5);
    assert_false(stands(dummy));
    assert_at(shade, 6, 5);
    Id boss = put("hornet-queen", WILD, 8, 9), second = put("shade", 0, 5, 9);
    act(second, "warp-dagger", 8, 9);
    assert_in_range(health(boss), 1, piece(boss)->max_health - 1);
    assert_at(second, 5, 9);
    assert_int_equal(stock(0, "essence"), 0);
}

TEST(a_sappers_bomb_goes_off_when_it_is_hit_and_sets_off_the_next)
{
    begin("yard");
    act(put("sapper", 0, 5, 5), "bomb", 9, 5);
    act(put("sapper", 0, 13, 3), "bomb", 11, 5);
    act(put("sapper", 0, 15, 5), "wax-wall", 13, 5);
    Id dummy = put("dummy", WILD, 12, 5), wall = newest("wax-wall");
    act(put_sure("darter", 0, 6, 5), "bolt", 9, 5);
    assert_int_equal(count_of("bomb"), 0);
    assert_blow(dummy, "explode", "fire", 100 - action_def("explode")->falloff_percent);
    assert_true(health(wall) < kind_def("wax-wall")->stats[STAT_max_health]);
}

TEST(a_bumble_punches_chills_and_lays_a_platform)
{
    begin("yard");
    Id dummy = put("dummy", WILD, 6, 5), chilled = put("dummy", WILD, 7, 10),
       walker = put("bumble", 0, 5, 15);
    act(put_sure("bumble", 0, 5, 5), "punch", 6, 5);
    assert_blow(dummy, "punch", "sting", 100);
    assert_at(dummy, 6 + amount_of("punch", "push"), 5);
    assert_says_number(SECTION_ACTIONS, "punch", amount_of("punch", "push"));
    lay("lake", 6, 15);
    refuse(ERR_TILE_UNFIT, "move piece=%d tile=6,15", walker);
    act(walker, "platform", 6, 15);
    move(walker, 6, 15);
    assert_at(walker, 6, 15);
    act(put_sure("bumble", 0, 5, 10), "cold-draught", 6, 10);
    assert_blow(chilled, "cold-draught", "frost", 100);
    assert_status(chilled, "cold-draught", SECTION_ACTIONS, "cold-draught");
}

TEST(a_mender_heals_and_hardens_a_scout_smokes_and_the_queen_inspires)
{
    begin("yard");
    Id mender = put("mender", 0, 5, 5), mate = put("mate", 0, 7, 5),
       courtier = put("mate", 0, 22, 24);
    set_field(mate, health, 1);
    act(mender, "heal", 7, 5);
    assert_int_equal(health(mate), 1 + amount_of("heal", "heal"));
    act(mender, "propolis", 7, 5);
    assert_says_number(SECTION_ACTIONS, "propolis", piece(mate)->armour);
    assert_status(mate, "propolis", SECTION_ACTIONS, "propolis");
    act(put("scout", 0, 5, 10), "smoke", 8, 10);
    assert_int_equal(tile(LAYER_SMOKE, 9, 10), amount_of("smoke", "pour"));
    assert_says_number(SECTION_ACTIONS, "smoke", tile(LAYER_SMOKE, 9, 10));
    play("act piece=%d action=royal-command", newest("queen"));
    assert_says_number(SECTION_ACTIONS, "royal-command", piece(courtier)->power);
    assert_status(courtier, "royal-command", SECTION_ACTIONS, "royal-command");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_year_has_twelve_buildings_with_upgrades_and_twenty_topics_with_choices),
        cmocka_unit_test(the_year_offers_sixteen_cards_with_cooldowns_and_some_burn),
        cmocka_unit_test(the_year_sends_every_kind_of_wasp_in_waves_that_grow),
        cmocka_unit_test(every_resource_profession_element_and_shape_is_there),
        cmocka_unit_test(a_start_has_perennials_and_makes_honey_once_it_can_fan),
        cmocka_unit_test(a_darters_bolt_sticks_and_its_piercing_bolt_goes_through),
        cmocka_unit_test(a_guards_slash_needs_research_and_covers_friends_too),
        cmocka_unit_test(a_shade_drains_essence_to_pay_for_its_dagger_which_only_wounds_the_boss),
        cmocka_unit_test(a_sappers_bomb_goes_off_when_it_is_hit_and_sets_off_the_next),
        cmocka_unit_test(a_bumble_punches_chills_and_lays_a_platform),
        cmocka_unit_test(a_mender_heals_and_hardens_a_scout_smokes_and_the_queen_inspires),
    };
    return cmocka_run_group_tests(tests, use_standard_pack, end_games);
}
