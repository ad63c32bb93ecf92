/* Whatever a pack holds, it either gets faults, or can be played, saved and loaded again.
 *
 * `test_mutated_packs FIRST COUNT` plays those cases alone, and prints what each changed. */
#include "bot/bot.h"
#include "protocol/json.h"
#include "protocol/text.h"
#include "sim/handover.h"
#include "sim/inside.h"
#include "tests/unit/test.h"
#include "tests/unit/tools/modded.h"
#include "tests/unit/tools/mutate.h"

enum {
    ROUNDS = 8,
    CHANGES_A_ROUND = 6,
    TURNS = 14,
    MOST_TURN_COMMANDS = 2000,
    SANDBOX_PIECES = 40
};

static int32_t first_case, case_count;
static bool verbose;

/* All the rules in one object. */
static json_t *source_of(const Pack *pack)
{
    Buffer text = {0};
    json_from_wire(pack_bytes(pack), &text);
    json_t *source = json_loadb((const char *)text.data, text.size, 0, NULL);
    buffer_free(&text);
    return source;
}

static Pack *load_source(json_t *source)
{
    char *text = json_dumps(source, JSON_COMPACT);
    EmbeddedFile file = {"all.json", bytes_of(text)};
    Pack *pack = NULL;
    Fault fault = {0};
    if (pack_from_files((EmbeddedFiles){&file, 1}, NULL, &pack, &fault))
        assert_true(fault.code == ERR_BAD_PACK && text_is_plain(bytes_of(fault.message)));
    free(text);
    return pack;
}

static void assert_decodes(Buffer *encoded)
{
    Document document;
    assert_int_equal(wire_decode(buffer_bytes(encoded), WIRE_SERVER_LIMITS, &document, NULL),
                     ERR_NONE);
    wire_free(&document);
    buffer_free(encoded);
}

static Sim *reloaded(const Sim *sim)
{
    Buffer saved = {0};
    sim_save(sim, &saved);
    Sim *loaded = NULL;
    Fault fault;
    if (sim_load(sim_setup(sim), buffer_bytes(&saved), &loaded, &fault))
        fail_msg("%s", fault.message);
    buffer_free(&saved);
    return loaded;
}

/* Brings pieces that no bot would make into each other's reach. */
static void crowd_sandbox(uint64_t *seed, Sim *sim)
{
    const World *world = sim_world(sim);
    for (int32_t i = 0; world->scenario->sandbox && i < SANDBOX_PIECES; i++) {
        Text kind = world->rules->pieces.items[test_random(seed, world->rules->pieces.count)].id;
        int32_t q = world->seats[0]->home.q + test_random(seed, 13) - 6;
        int32_t r = world->seats[0]->home.r + test_random(seed, 13) - 6;
        modded_command(sim, 0, NULL, "{\"do\": \"%s\", \"kind\": \"%s\", \"tile\": [%d, %d]}",
                       i % 3 ? "place" : "place_foe", kind, q, r);
    }
}

static bool goes_on(const Sim *sim)
{
    return !sim_is_over(sim) && !(setup_is_hub(sim_setup(sim)) && handover_awaited(sim));
}

/* A copy that is loaded at the start of each turn must keep step. A hub's turn stops where it sends
 * its crew away, since a mission is a scenario of its own. */
static void play_turn(Sim *sim)
{
    Sim *copy = reloaded(sim);
    int32_t turn = sim_turn(sim), commands = 0;
    for (int32_t seat = 0; sim_turn(sim) == turn && goes_on(sim);
         seat = (seat + 1) % sim_setup(sim)->seat_count) {
        if (++commands > MOST_TURN_COMMANDS)
            fail_msg("A turn of %s does not end", sim_world(sim)->scenario->id);
        if (!sim_awaits(sim, seat))
            continue;
        Command command = bot_decide(bot_strongest(), sim, seat);
        Buffer preview = {0};
        sim_preview(sim, seat, &command, 0, &preview);
        assert_decodes(&preview);
        assert_int_equal(sim_submit(sim, seat, &command, NULL), ERR_NONE);
        assert_int_equal(sim_submit(copy, seat, &command, NULL), ERR_NONE);
    }
    Hash hash = sim_hash(sim), copy_hash = sim_hash(copy);
    assert_memory_equal(&hash, &copy_hash, sizeof hash);
    sim_free(copy);
    Buffer menu = {0};
    sim_menu(sim, 0, 0, 0, &menu);
    assert_decodes(&menu);
}

static void play(uint64_t *seed, const Pack *pack, Ref ref, int32_t turns)
{
    Buffer out = {0};
    pack_write_catalogue(pack, pack, OWN_LANGUAGE, &out);
    assert_decodes(&out);
    pack_write_scenarios(pack, OWN_LANGUAGE, &out);
    assert_decodes(&out);

    const ScenarioDef *scenario = DEF(pack_rules(pack), scenarios, ref);
    Setup setup;
    assert_int_equal(setup_init(&setup, pack_rules(pack), bytes_of(scenario->id), NULL), ERR_NONE);
    int32_t seats = int_min(scenario->min_seats + test_random(seed, 2), scenario->max_seats);
    assert_int_equal(setup_seats(&setup, seats, NULL, NULL), ERR_NONE);
    Sim *sim = sim_new(&setup);
    crowd_sandbox(seed, sim);
    while (goes_on(sim) && sim_turn(sim) <= turns)
        play_turn(sim);
    sim_free(reloaded(sim));
    sim_free(sim);
}

/* Each entry is as likely as another, but for the scenario that will be played. */
static void change_entry(uint64_t *seed, const Rules *rules, json_t *source, Ref scenario)
{
    Section section = SECTION_SCENARIOS;
    Ref ref = scenario;
    for (int32_t seen = 0, other = test_random(seed, 5) ? 1 : SECTION_COUNT; other < SECTION_COUNT;
         other++) {
        int32_t count = section_specs[other]->keys.count ? rules_count(rules, (Section)other) : 0;
        if (count && test_random(seed, seen += count) < count) {
            section = (Section)other;
            ref = 1 + test_random(seed, count);
        }
    }
    mutate_by_format(seed, rules, source, section, ref);
}

static void print_changes(json_t *before, json_t *after)
{
    for (Section section = SECTION_NONE + 1; section < SECTION_COUNT; section++) {
        const char *name = section_info[section].name, *id;
        json_t *entry;
        json_object_foreach (json_object_get(after, name), id, entry) {
            char *text = json_dumps(entry, JSON_COMPACT);
            if (!json_equal(entry, json_object_get(json_object_get(before, name), id)))
                print_error("  %s.%s: %s\n", name, id, text);
            free(text);
        }
    }
}

/* Changes pile up, and a round of them is taken back if the pack then has faults. */
static bool play_case(int32_t number, const Pack *standard, json_t *original)
{
    uint64_t seed = (uint64_t)number;
    const Rules *rules = pack_rules(standard);
    Ref scenario = 1 + number % rules->scenarios.count;
    json_t *source = json_incref(original);
    Pack *pack = NULL;
    for (int32_t round = 0; round < ROUNDS; round++) {
        json_t *changed = json_deep_copy(source);
        for (int32_t i = 0; i < CHANGES_A_ROUND; i++)
            change_entry(&seed, rules, changed, scenario);
        Pack *loaded = load_source(changed);
        json_decref(loaded ? source : changed);
        if (loaded) {
            pack_free(pack);
            pack = loaded;
            source = changed;
        }
    }
    if (verbose) {
        print_error("case %d, in %s\n", number, DEF(rules, scenarios, scenario)->id);
        print_changes(original, source);
    }
    bool played = pack;
    if (pack)
        play(&seed, pack, scenario, TURNS);
    pack_free(pack);
    json_decref(source);
    return played;
}

TEST(a_pack_of_extreme_values_can_be_played)
{
    Pack *standard = pack_standard();
    json_t *original = source_of(standard);
    int32_t played = 0;
    for (int32_t i = 0; i < case_count; i++)
        played += play_case(first_case + i, standard, original);
    assert_true(played > case_count / 2);
    json_decref(original);
    pack_free(standard);
}

static void play_briefly(uint64_t *seed, Pack *pack)
{
    if (pack)
        play(seed, pack, 1 + test_random(seed, pack_rules(pack)->scenarios.count), 1);
    pack_free(pack);
}

TEST(a_value_of_any_type_in_any_place_gets_a_fault_or_can_be_played)
{
    Pack *standard = pack_standard();
    int32_t refused = 0, count = 4 * case_count;
    for (int32_t i = 0; i < count; i++) {
        uint64_t seed = 4 * (uint64_t)first_case + (uint64_t)i;
        json_t *source = source_of(standard);
        for (int32_t changes = 0; changes <= i % 3; changes++)
            mutate_blindly(&seed, source);
        Pack *pack = load_source(source);
        refused += !pack;
        play_briefly(&seed, pack);
        json_decref(source);
    }
    assert_true(refused > count / 2);
    pack_free(standard);
}

TEST(a_garbled_file_gets_a_fault_or_can_be_played)
{
    int32_t refused = 0, count = 4 * case_count;
    for (int32_t i = 0; i < count; i++) {
        uint64_t seed = 4 * (uint64_t)first_case + (uint64_t)i;
        EmbeddedFile file =
            standard_pack_files.items[test_random(&seed, standard_pack_files.count)];
        Buffer text = {0}, faults = {0};
        buffer_append(&text, file.bytes.data, file.bytes.size);
        mutate_text(&seed, &text);
        file.bytes = buffer_bytes(&text);
        Pack *pack = modded_load((EmbeddedFiles){&file, 1}, &faults);
        refused += !pack;
        play_briefly(&seed, pack);
        buffer_free(&text);
        buffer_free(&faults);
    }
    assert_true(refused > count / 2);
}

int main(int argc, char **argv)
{
    case_count = test_cases(10, 300);
    verbose = argc == 3;
    if (verbose && !(text_to_int(bytes_of(argv[1]), 0, MAX_TURNS, &first_case) &&
                     text_to_int(bytes_of(argv[2]), 1, MAX_TURNS, &case_count)))
        return EXIT_FAILURE;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pack_of_extreme_values_can_be_played),
        cmocka_unit_test(a_value_of_any_type_in_any_place_gets_a_fault_or_can_be_played),
        cmocka_unit_test(a_garbled_file_gets_a_fault_or_can_be_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
