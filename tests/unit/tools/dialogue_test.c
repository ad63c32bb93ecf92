/* Conversations, as a player reads and answers them. */
#include <stdio.h>

#include "bot/bot.h"
#include "sim/inside.h"
#include "sim/world/tally.h"
#include "tests/unit/test.h"
#include "tests/unit/tools/scripted.h"

static Pack *pack;
static Sim *sim;

static int forget(void **state UNUSED)
{
    sim_free(sim);
    pack_free(pack);
    sim = NULL;
    pack = NULL;
    return 0;
}

static Pack *load(const char *script, const char *german)
{
    Buffer faults = {0};
    Pack *loaded = scripted_load(bytes_of(script), german, &faults);
    assert_string_equal(faults.data, "");
    buffer_free(&faults);
    return loaded;
}

static void begin(const char *script)
{
    forget(NULL);
    pack = load(script, NULL);
    sim = scripted_start(pack, 1);
}

static Bytes text_at(const Value *map, const char *key)
{
    Bytes text = bytes_of("");
    wire_text(wire_get(map, key), &text);
    return text;
}

/* Such as "ann: Tea? |1 Yes |3 No", or "-" if nobody talks. */
static const char *shown_by(const Pack *looks, const char *language, int32_t seat)
{
    static char shown[1000];
    Buffer bytes = {0}, text = {0};
    Document document;
    pack_write_conversation(pack, looks, pack_language(looks, bytes_of(language)), sim, seat,
                            &bytes);
    assert_int_equal(wire_decode(buffer_bytes(&bytes), WIRE_SERVER_LIMITS, &document, NULL), 0);
    const Value *moment = &document.root, *options = wire_get(moment, "options");
    buffer_print(&text, "%.*s%s%.*s", BYTES_ARG(text_at(moment, "speaker")), options ? ": " : "-",
                 BYTES_ARG(text_at(moment, "text")));
    for (size_t i = 0; i < wire_length(options); i++) {
        int32_t option = 0;
        wire_int32(wire_get(wire_at(options, i), "option"), 1, 9, &option);
        buffer_print(&text, " |%d %.*s", option, BYTES_ARG(text_at(wire_at(options, i), "text")));
    }
    (void)snprintf(shown, sizeof shown, "%.*s", BYTES_ARG(buffer_bytes(&text)));
    wire_free(&document);
    buffer_free(&bytes);
    buffer_free(&text);
    return shown;
}

#define assert_shown(text) assert_string_equal(shown_by(pack, "", 0), text)

static Err try_answer(int32_t seat, int32_t option, Fault *fault)
{
    Command command = command_named("answer");
    command.amount = option;
    return sim_submit(sim, seat, &command, fault);
}

/* Each answer is given to a game that has just been saved and loaded. */
static void answer(int32_t option)
{
    Buffer saved = {0};
    Sim *loaded;
    Hash before = sim_hash(sim);
    sim_save(sim, &saved);
    assert_int_equal(sim_load(sim_setup(sim), buffer_bytes(&saved), &loaded, NULL), ERR_NONE);
    buffer_free(&saved);
    sim_free(sim);
    sim = loaded;
    Hash after = sim_hash(sim);
    assert_memory_equal(&before, &after, sizeof before);
    assert_int_equal(try_answer(0, option, NULL), ERR_NONE);
}

static void assert_refused(int32_t seat, int32_t option, const char *message)
{
    Fault fault;
    Hash before = sim_hash(sim);
    assert_int_equal(try_answer(seat, option, &fault), ERR_NOT_ALLOWED);
    assert_string_equal(fault.message, message);
    Hash after = sim_hash(sim);
    assert_memory_equal(&before, &after, sizeof before);
}

static void end_turn(void)
{
    Command command = command_named("end_turn");
    assert_int_equal(sim_submit(sim, 0, &command, NULL), ERR_NONE);
}

static int32_t variable(const char *id)
{
    return tally_get(sim_world(sim), 0,
                     rules_find(pack_rules(pack), SECTION_TALLIES, bytes_of(id)));
}

static const char tea[] = "variable cups\n"
                          "== start\n"
                          "> A kettle sings.\n"
                          "= ask\n"
                          "Ann: Tea? You have had {cups}.\n"
                          "* Please.\n"
                          "    set cups += 1\n"
                          "    -> ask\n"
                          "* [if cups >= 2] I am full.\n"
                          "    Ann: So you are.\n"
                          "* [once] Is it nettle? -> ask\n"
                          "Ann: Good night.\n";

TEST(a_conversation_goes_a_line_at_a_time_and_branches_meet_again)
{
    begin(tea);
    assert_shown(": A kettle sings.");
    answer(0);
    assert_shown("ann: Tea? You have had 0. |1 Please. |3 Is it nettle?");
    answer(3);
    assert_shown("ann: Tea? You have had 0. |1 Please.");
    answer(1);
    answer(1);
    assert_shown("ann: Tea? You have had 2. |1 Please. |2 I am full.");
    answer(2);
    assert_shown("ann: So you are.");
    answer(0);
    assert_shown("ann: Good night.");
    assert_int_equal(variable("talks"), 0);
    answer(0);
    assert_shown("-");
    assert_int_equal(variable("talks"), 1);
}

TEST(only_an_option_on_offer_can_be_taken)
{
    begin(tea);
    assert_refused(0, 1, "That option is not on offer.");
    answer(0);
    answer(3);
    assert_refused(0, 0, "Choose one of the options.");
    for (int32_t option = 2; option <= MAX_CHOICE_OPTIONS; option++)
        assert_refused(0, option, "That option is not on offer.");
}

TEST(a_teammate_neither_reads_nor_answers)
{
    pack = load(tea, NULL);
    sim = scripted_start(pack, 2);
    assert_shown(": A kettle sings.");
    assert_string_equal(shown_by(pack, "", 1), "-");
    assert_refused(1, 0, "Nobody is waiting for an answer.");
}

TEST(an_option_goes_when_its_price_can_no_longer_be_paid)
{
    begin("== start\n"
          "* [if stock(honey) >= 7] Dear\n"
          "* [if stock(honey) >= 6] Cheap\n"
          "> Too late.\n");
    assert_shown(":  |1 Dear |2 Cheap");
    end_turn();
    assert_shown(":  |2 Cheap");
    assert_refused(0, 1, "That option is not on offer.");
    end_turn();
    assert_shown(": Too late.");
}

TEST(a_trigger_runs_after_the_line_before_it_and_before_the_next_condition)
{
    begin("== start\n"
          "Ann: Five, please.\n"
          "trigger pay\n"
          "if stock(honey) = 7\n"
          "  Ann: Well?\n"
          "else if stock(honey) = 2\n"
          "  Ann: Thank you.\n"
          "else\n"
          "  Ann: What?\n");
    assert_int_equal(sim_world(sim)->seats[0]->stock[0], 7);
    answer(0);
    assert_shown("ann: Thank you.");
    answer(0);
    assert_shown("-");
}

TEST(the_crew_speaks_only_if_it_is_there)
{
    begin("== start\n"
          "Shade: Boo.\n"
          "Ghosts: Boo!\n"
          "Crew: Here.\n"
          "[if present(shade)] Ann: Brr.\n"
          "[if not present(ghosts) and present(crew)] Regent: All clear.\n");
    assert_shown("regent: Here.");
    answer(0);
    assert_shown("regent: All clear.");
}

TEST(a_second_conversation_waits_and_one_that_is_running_is_not_begun_again)
{
    begin("== start\ntrigger again\n-> rest\n== rest\nRegent: First.\n");
    assert_shown("regent: First.");
    answer(0);
    assert_int_equal(variable("talks"), 1);
    assert_shown("ann: …");
    answer(0);
    assert_shown("-");
}

TEST(expressions_mean_what_they_say)
{
    static const struct {
        const char *text;
        int32_t value;
    } cases[] = {{"not a = 2", 1},           {"not a = 3", 0},      {"not 0 and 0", 0},
                 {"not (0 and 0)", 1},       {"not not a", 1},      {"0 or not 0 or 0", 1},
                 {"max(not 1, 5) + 1", 6},   {"a - 1", 2},          {"a-b", 9},
                 {"TRUE + Tally(A) * 2", 7}, {"a ≥ 3 AND turn", 1}, {"−2 * -a", 6}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        char script[200];
        (void)snprintf(script, sizeof script,
                       "variable a, a-b, x\n== start\nset a = 3\nset a-b = 9\nset x = 100\n"
                       "set x -= %s\n",
                       cases[i].text);
        begin(script);
        if (variable("x") != 100 - cases[i].value)
            fail_msg("%s is %d", cases[i].text, 100 - variable("x"));
    }
}

TEST(signs_in_text_are_kept)
{
    begin("== start\nAnn: “10:30” # \\{a} \\-> b\\\\ C:\\d [e] {\n* \\[sighs] Fine\n");
    assert_shown("ann: “10:30” # {a} -> b\\ C:\\d [e] { |1 [sighs] Fine");
}

TEST(a_loop_that_says_nothing_is_cut_off)
{
    const char *const bodies[] = {"set n += 1", "trigger pay"};
    for (int32_t i = 0; i < COUNT_OF(bodies); i++) {
        char script[200];
        (void)snprintf(script, sizeof script,
                       "variable n\n== start\n= top\n%s\n[if n >= 0] -> top\n> Out.\n", bodies[i]);
        begin(script);
        assert_shown("-");
        assert_int_equal(variable("talks"), 1);
        assert_false(sim_is_over(sim));
    }
}

TEST(a_bot_finds_the_way_out_of_a_loop)
{
    begin("variable key\n== start\n= hall\n"
          "* Wait -> hall\n* Search\n  * Nothing -> hall\n  * The key\n    set key = 1\n"
          "    -> hall\n* [if key] Leave\n");
    bot_play(sim, (const Bot *[]){bot_strongest()}, NULL, NULL);
    assert_int_equal(variable("talks"), 1);
}

TEST(a_bot_plays_on_if_the_way_out_never_opens)
{
    begin("variable key\n== start\n= hall\n* Wait -> hall\n* [if key] Leave\n");
    bot_play(sim, (const Bot *[]){bot_strongest()}, NULL, NULL);
    assert_true(sim_is_over(sim));
    assert_int_equal(variable("talks"), 0);
}

TEST(a_translation_is_used_where_it_has_the_line)
{
    pack = load("== start\nAnn: Tea?\n* Yes\n* No\n", "== start\nAnn: Tee?\n* Ja\n*\n");
    sim = scripted_start(pack, 1);
    assert_string_equal(shown_by(pack, "de-AT", 0), "ann: Tee? |1 Ja |2 No");
    assert_string_equal(shown_by(pack, "fr", 0), "ann: Tea? |1 Yes |2 No");
}

TEST(an_old_match_takes_new_words_only_where_they_fit)
{
    begin("== start\nAnn: Tea?\n* Yes\n* No\n");
    Pack *reworded = load("== start\nAnn: Coffee?\n* [if turn] Aye\n* Nay\n", NULL);
    Pack *rewritten = load("== start\nRegent: A secret.\n* Yes\n* No\n", NULL);
    assert_string_equal(shown_by(reworded, "", 0), "ann: Coffee? |1 Aye |2 Nay");
    assert_string_equal(shown_by(rewritten, "", 0), "ann: … |1 … |2 …");
    pack_free(reworded);
    pack_free(rewritten);
}

#define CASE(name) cmocka_unit_test_teardown(name, forget)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_conversation_goes_a_line_at_a_time_and_branches_meet_again),
        CASE(only_an_option_on_offer_can_be_taken),
        CASE(a_teammate_neither_reads_nor_answers),
        CASE(an_option_goes_when_its_price_can_no_longer_be_paid),
        CASE(a_trigger_runs_after_the_line_before_it_and_before_the_next_condition),
        CASE(the_crew_speaks_only_if_it_is_there),
        CASE(a_second_conversation_waits_and_one_that_is_running_is_not_begun_again),
        CASE(expressions_mean_what_they_say),
        CASE(signs_in_text_are_kept),
        CASE(a_loop_that_says_nothing_is_cut_off),
        CASE(a_bot_finds_the_way_out_of_a_loop),
        CASE(a_bot_plays_on_if_the_way_out_never_opens),
        CASE(a_translation_is_used_where_it_has_the_line),
        CASE(an_old_match_takes_new_words_only_where_they_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
