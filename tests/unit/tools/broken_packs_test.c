/* Each kind of broken pack gets a line with the file, the place and the cause, and no others. */
#include <stdio.h>

#include "pack/format.h"
#include "tests/unit/test.h"
#include "tests/unit/tools/modded.h"

/* These tests write ' for ", in files and in faults. The caller frees it. */
static char *requoted(const char *text)
{
    char *copy = memory_copy(text, strlen(text) + 1);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    return copy;
}

/* `files` is names and contents in turn, and ends with NULL. */
static char *faults_of(const char *const *files)
{
    EmbeddedFile added[4];
    int32_t count = 0;
    for (; *files; files += 2)
        added[count++] = (EmbeddedFile){files[0], bytes_of(requoted(files[1]))};
    Buffer faults = {0};
    pack_free(modded_load((EmbeddedFiles){added, count}, &faults));
    while (count--)
        free((void *)added[count].bytes.data);
    return (char *)faults.data;
}

static void assert_faults_in(const char *const *files, const char *expected)
{
    char *faults = faults_of(files), *lines = requoted(expected);
    assert_string_equal(faults, lines);
    free(faults);
    free(lines);
}

static void assert_faults(const char *json, const char *expected)
{
    assert_faults_in((const char *[]){"mod.json", json, NULL}, expected);
}

static void assert_a_fault_has(const char *json, const char *part)
{
    char *faults = faults_of((const char *[]){"mod.json", json, NULL});
    assert_contains(faults, part);
    free(faults);
}

TEST(bad_json_is_placed_by_line_and_column)
{
    assert_a_fault_has("{\n 'tags': {\n  'new': {},\n }\n}",
                       "mod.json: line 4, column 2: This is not JSON");
    assert_a_fault_has("", "mod.json: line 1, column 0: This is not JSON");
    assert_a_fault_has("{'tags': {'\xe9': {}}}",
                       "mod.json: line 1, column 11: This is not JSON in UTF-8");
    assert_a_fault_has("{'tags': {'a': {}, 'a': {}}}", "duplicate object key");
    assert_a_fault_has("[]", "mod.json: A pack's file is an object of sections");
    assert_faults("{'tags': [[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]}",
                  "mod.json: It is nested more than 16 deep.\n");
}

TEST(a_byte_order_mark_and_crlf_are_no_fault)
{
    assert_faults("\xef\xbb\xbf{\r\n'tags': {'new': {}}\r\n}\r\n\r\n", "");
}

TEST(rock_and_wiring_that_cannot_work_are_refused)
{
    assert_faults("{'terrains': {'a': {'rock': {'hardness': 1, 'hollow': 'floor'}}}}",
                  "mod.json: terrains.a.rock.leaves: Rock must leave a terrain.\n"
                  "mod.json: terrains.a.rock.hollow: This must be a terrain with hardness.\n");
    assert_a_fault_has("{'pieces': {'a': {'holds': 1}}}", "Only a prop holds up the roof.");
    assert_a_fault_has("{'pieces': {'a': {'energy': {'solar': true}}}}", "`needs` must be 1");
    assert_a_fault_has("{'pieces': {'a': {'energy': {'seeks': 1}}}}", "a unit with a capacity");
    assert_a_fault_has("{'pieces': {'a': {'energy': {'spills': 'cell'}}}}", "a slight prop");
    assert_faults(
        "{'prefabs': {'a': {'pieces': [{'kind': 'cell', 'at': [0, 0], 'charges': 2}]}}}",
        "mod.json: prefabs.a.pieces[0].charges: This is more than the capacity of its kind.\n");
    assert_a_fault_has(
        "{'prefabs': {'a': {'pieces': [{'kind': 'cell', 'at': [0, 0], 'wire': [1, 0]}]}}}",
        "takes a wire");
    assert_a_fault_has("{'scenarios': {'a': {'like': 'dim-hollow', 'max_seats': 2}}}",
                       "Rooms are for one seat.");
}

TEST(only_a_slight_prop_can_be_stuck)
{
    assert_faults(
        "{'pieces': {'a': {'slight': true}, 'b': {'class': 'prop'}, 'c': {'like': 'bolt'}},"
        "'actions': {'a': {'effects': [{'do': 'stick', 'piece': 'a'},"
        "{'do': 'stick', 'piece': 'b'}, {'do': 'stick', 'piece': 'c'}]}}}",
        "mod.json: actions.a.effects[0].piece: 'a' is not a slight prop.\n"
        "mod.json: actions.a.effects[1].piece: 'b' is not a slight prop.\n");
}

TEST(a_misspelt_key_gets_a_guess)
{
    assert_faults("{'peices': {}}",
                  "mod.json: peices: There is no section 'peices'. Did you mean 'pieces'?\n");
    assert_faults(
        "{'pieces': {'a': {'Slight': true, 'colour': 1, 'stats': {'sped': 1}}}}",
        "mod.json: pieces.a: There is no key 'Slight'. Did you mean 'slight'?\n"
        "mod.json: pieces.a: There is no key 'colour'.\n"
        "mod.json: pieces.a.stats.sped: There is no stat 'sped'. Did you mean 'speed'?\n");
    assert_faults(
        "{'actions': {'a': {'effects': [{'do': 'hael'}, {'do': 'heal', 'amout': 1}]}}}",
        "mod.json: actions.a.effects[0]: There is no effect 'hael'. Did you mean 'heal'?\n"
        "mod.json: actions.a.effects[1]: There is no key 'amout'. Did you mean 'amount'?\n"
        "mod.json: actions.a.effects[1]: This needs 'amount'.\n");
    assert_faults("{'tags': {'a': {}}, 'text': {'tags': {'a': {'nmae': 'A'}}}}",
                  "mod.json: text.tags.a.nmae: There is no key 'nmae'. Did you mean 'name'?\n");
}

TEST(a_null_does_not_hide_a_misspelt_key)
{
    assert_faults(
        "{'pieces': {'a': {'like': 'guard', 'soldeir': null, 'stats': {'evasoin': null}, "
        "'triggers': {'lost': null}}}}",
        "mod.json: pieces.a: There is no key 'soldeir'. Did you mean 'soldier'?\n"
        "mod.json: pieces.a.stats.evasoin: There is no stat 'evasoin'. Did you mean 'evasion'?\n"
        "mod.json: pieces.a.triggers.lost: There is nothing here for null to take away.\n");
    assert_faults("{'pieces': {'a': {'like': 'guard', 'vital': null, 'stats': {'housing': null}, "
                  "'stores': {'wax': null}, 'mind': {'prey': null}}}}",
                  "");
    assert_faults("{'cards': {'a': {'action': 'sting', 'cooldown': null}}}",
                  "mod.json: cards.a.cooldown: This must be a whole number from 0 to 1000.\n");
}

TEST(a_dangling_name_is_found_wherever_it_is)
{
    assert_faults("{'cards': {'a': {'action': 'stinng'}}}",
                  "mod.json: cards.a.action: There is no action 'stinng'. Did you mean 'sting'?\n");
    assert_faults(
        "{'pieces': {'a': {'tags': ['bee', 'unheard-of'], 'cost': {'hunny': 1}}}}",
        "mod.json: pieces.a.tags[1]: There is no tag 'unheard-of'.\n"
        "mod.json: pieces.a.cost.hunny: There is no resource 'hunny'. Did you mean 'honey'?\n");
    assert_faults("{'scores': {'a': {'points': '2 * count(gnat)'}}}",
                  "mod.json: scores.a.points: There is no 'gnat' in tags, at column 11.\n");
    assert_faults("{'scenarios': {'a': {'like': 'yaer'}}}",
                  "mod.json: scenarios.a.like: There is no entry 'yaer'. Did you mean 'year'?\n");
    assert_faults("{'art': {'pieces': {'unheard-of': {}}}}",
                  "mod.json: art.pieces.unheard-of: There is no entry 'unheard-of'.\n");
}

TEST(a_number_must_be_whole_and_in_range)
{
    static const char *const numbers[] = {"-1", "17", "2.5", "'3'", "4294967297", "1e30"};
    for (int32_t i = 0; i < COUNT_OF(numbers); i++) {
        char json[100];
        (void)snprintf(json, sizeof json, "{'actions': {'a': {'like': 'sting', 'range': %s}}}",
                       numbers[i]);
        assert_faults(json,
                      "mod.json: actions.a.range: This must be a whole number from 0 to 16.\n");
    }
    assert_faults("{'actions': {'a': {'like': 'sting', 'range': 16}}}", "");
    assert_faults("{'actions': {'a': {'like': 'sting', 'range': 16.0}}}", "");
    assert_faults("{'scenarios': {'a': {'like': 'year', 'map': {'width': 1001}}}}",
                  "mod.json: scenarios.a.map.width: This must be a whole number from 1 to 1000.\n");
}

TEST(a_cycle_names_its_members)
{
    assert_faults("{'topics': {'a': {'work': 1, 'needs': ['b']}, 'b': {'work': 1, 'needs': ['c']},"
                  " 'c': {'work': 1, 'needs': ['a']}, 'd': {'work': 1, 'needs': ['a', 'd']}}}",
                  "mod.json: topics.a.needs: These topics need each other in a cycle: a, b, c.\n"
                  "mod.json: topics.d.needs: These topics need each other in a cycle: d.\n");
    assert_faults("{'actions': {'a': {'effects': [{'do': 'act', 'action': 'a'}]}}}",
                  "mod.json: actions.a.effects: These actions start each other in a cycle: a.\n");
    assert_faults("{'cards': {'a': {'like': 'b'}, 'b': {'like': 'a'}}}",
                  "mod.json: cards.a.like: This goes round in a circle, or more than 16 deep.\n"
                  "mod.json: cards.b.like: This goes round in a circle, or more than 16 deep.\n");
}

#define SEESAW(condition)                                                                \
    "{'pieces': {'a': {'triggers': {"                                                    \
    "'down': {'on': 'healed', " condition "'effects': [{'do': 'damage', 'amount': 1}]}," \
    "'up': {'on': 'hurt', 'effects': [{'do': 'heal', 'amount': 1}]}}}}}"

TEST(triggers_that_feed_each_other_are_named)
{
    assert_faults(SEESAW(""),
                  "mod.json: pieces.a.triggers.down: These triggers feed each other for "
                  "ever: a.down, a.up. Give one an 'if'.\n");
    assert_faults(SEESAW("'if': 'night', "), "");
    assert_faults("{'scenarios': {'a': {'like': 'year', 'triggers': {'breed': {'on': 'appeared',"
                  " 'effects': [{'do': 'summon', 'piece': 'guard', 'amount': 1}]}}}}}",
                  "mod.json: scenarios.a.triggers.breed: These triggers feed each other for ever: "
                  "a.breed. Give one an 'if'.\n");
}

TEST(an_id_is_defined_once_and_keys_must_agree)
{
    assert_faults("{'pieces': {'guard': {}}}",
                  "mod.json: pieces.guard: This is defined in bees.json too.\n");
    assert_faults("{'scenarios': {'a': {'like': 'year', 'min_seats': 3, 'max_seats': 2, 'builds': "
                  "['guard']}}}",
                  "mod.json: scenarios.a.max_seats: This is less than min_seats.\n"
                  "mod.json: scenarios.a.builds: 'guard' is not a building.\n");
}

TEST(faults_of_every_kind_come_in_one_go)
{
    const char *several = "{'cards': {'a': {'action': 'nothing', 'burn': true, 'cooldown': -1}},"
                          " 'topics': {'a': {'work': 1, 'needs': ['a']}}}",
               *seesaw = SEESAW("");
    char *faults = faults_of((const char *[]){"one.json", "{'tags': {'new': {},}}", "two.json",
                                              several, "three.json", seesaw, NULL});
    static const char *const places[] = {
        "one.json: line 1, column 21: ", "two.json: cards.a: ",
        "two.json: cards.a.action: ",    "two.json: cards.a.cooldown: ",
        "two.json: topics.a.needs: ",    "three.json: pieces.a.triggers.down: "};
    const char *line = faults;
    for (int32_t i = 0; i < COUNT_OF(places); i++, line += strcspn(line, "\n") + 1)
        assert_memory_equal(line, places[i], strlen(places[i]));
    assert_string_equal(line, "");
    free(faults);
}

TEST(a_file_that_is_not_json_brings_no_blame_on_those_that_use_it)
{
    int32_t number = 0, stride = test_cases(5, 1);
    EACH_ITEM (EmbeddedFile, file, standard_pack_files) {
        if (!pack_reads_file(file->name) || strstr(file->name, ".dialogue") || number++ % stride)
            continue;
        char *text = memory_copy(file->bytes.data, file->bytes.size + 1);
        text[0] = ',';
        char *faults = faults_of((const char *[]){file->name, text, NULL});
        assert_memory_equal(faults, file->name, strlen(file->name));
        assert_string_equal(faults + strcspn(faults, "\n"), "\n");
        free(faults);
        free(text);
    }
}

TEST(modes_portals_and_recoils_must_hang_together)
{
    assert_faults_in((const char *[]){"a.json",
                                      "{'actions': {'a': {'like': 'thruster', 'least': 12},"
                                      " 'b': {'like': 'sting', 'charge': 1}},"
                                      " 'modes': {'c': {'passing': true, 'passes_all': true}},"
                                      " 'pieces': {'d': {'mode': 'glide'}, 'e': {'portal': true}}}",
                                      NULL},
                     "a.json: actions.a.least: This is more than the range.\n"
                     "a.json: actions.b.shape: Only a `recoil` has `least` and `charge`.\n"
                     "a.json: modes.c.passes_all: Only a mode that is aloft passes over all.\n"
                     "a.json: pieces.d.mode: No kind can have a passing mode as its own.\n"
                     "a.json: pieces.e.portal: A portal must be a prop, slight and inert.\n");
}

TEST(a_fault_is_told_where_it_was_written_and_not_where_it_leads)
{
    const char *heirs = "{'pieces': {'a': {'like': 'b'}, 'b': {'like': 'c', 'work': 0},"
                        " 'school': {'class': 'building', 'trains': ['a']}}}";
    assert_faults_in((const char *[]){"heirs.json", heirs, "base.json",
                                      "{'pieces': {'c': {'mode': 'burrow'}}}", NULL},
                     "heirs.json: pieces.b.work: This must be a whole number from 1 to 1000000.\n"
                     "base.json: pieces.c.mode: There is no mode 'burrow'.\n");
}

TEST(a_fault_carries_no_control_characters)
{
    assert_faults("{'\\u001b[2J\\n%s': 1}", "mod.json: ?[2J?%s: There is no section '?[2J?%s'.\n");
}

/* `start`, then `count` items that are a prefix, a number and a suffix, and then `end`. */
static char *repeated(const char *start, const char *prefix, const char *suffix, int32_t count,
                      const char *end)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    assert_non_null(out);
    for (int32_t i = 0; i < count; i++)
        (void)fprintf(out, "%s%s%d%s", i ? "," : start, prefix, i, suffix);
    (void)fputs(end, out);
    (void)fclose(out);
    return text;
}

TEST(a_pack_past_a_limit_is_told_the_limit)
{
    const struct {
        char *json;
        const char *fault;
    } cases[] = {
        {repeated("{'pieces': {", "'p", "': {}", MAX_PIECES_REF, "}}"), "and the limit is 1024."},
        {repeated("{'tags': {'a': {'x': [", "", "", 300000, "]}}}"), "and the limit is 1048576."},
        {repeated("{'tags': {'a': {", "'k", "': 0", 20000, "}}}"),
         "\nThere are more faults than these.\n"},
    };
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_a_fault_has(cases[i].json, cases[i].fault);
        free(cases[i].json);
    }
    char *heirs = repeated("]}, ", "'p", "': {'like': 'a'}", 600, "}}");
    char *json = repeated("{'pieces': {'a': {'x': [", "", "", 1000, heirs);
    assert_a_fault_has(json, "the pack has more than 500000 values.");
    free(json);
    free(heirs);
}

TEST(a_translation_is_checked_like_the_text)
{
    assert_faults("{'translations': {'fr': {'pieces': {'gaurd': {'name': 'Garde'}}}}}",
                  "mod.json: translations.fr.pieces.gaurd: There is no entry 'gaurd'. Did you mean "
                  "'guard'?\n");
    assert_a_fault_has("{'translations': {'fr': {'options': {'difficulty': {'choices': "
                       "{'hrad': 'Dur'}}}}}}",
                       "Did you mean \"hard\"?");
    assert_faults("{'translations': {'French': {}}}",
                  "mod.json: translations.French: A language is two or three lower-case letters, "
                  "such as 'de'.\n");
}

/* `keys` are those of a cue besides its voice. */
static void assert_cue_fault(const char *keys, const char *fault)
{
    char json[256], line[256];
    (void)snprintf(json, sizeof json, "{'sound': {'cues': {'a': {'voice': 'bell', %s}}}}", keys);
    (void)snprintf(line, sizeof line, "mod.json: sound.cues.a%s\n", fault);
    assert_faults(json, line);
}

TEST(a_bad_tune_is_placed_by_its_step)
{
    assert_cue_fault("'event': 'won', 'notes': 'C4 | H4'",
                     ".notes: Step 2, 'H4', is not a note such as C4, F#3 or Bb5, a chord such as "
                     "C4+E4, '.' or '-'.");
    assert_cue_fault("'event': 'won', 'notes': 'C4 . -'",
                     ".notes: The '-' at step 3 has no note to hold.");
    assert_cue_fault("'event': 'won', 'notes': 'C4+D4+E4+F4+G4+A4+B4'",
                     ".notes: The chord at step 1 has more than 6 notes.");
    assert_cue_fault("'event': 'won', 'notes': '|'", ".notes: A tune needs a step.");
}

TEST(matter_that_makes_no_sense_is_a_fault)
{
    assert_faults("{'materials': {'glass': {'form': 'solid', 'density': 9, 'flow': 1}}}",
                  "mod.json: materials.glass.flow: A solid cannot flow.\n");
    assert_faults("{'materials': {'mist': {'form': 'gas', 'density': 9, 'leaves': 'water'}}}",
                  "mod.json: materials.mist.leaves: This needs a lifetime.\n");
    assert_a_fault_has("{'materials': {'a': {}, 'b': {}, 'c': {}}}", "the limit is 10");
    assert_a_fault_has("{'reactions': {'a': {'on': ['land']}}}", "must take or give something");
    assert_a_fault_has("{'reactions': {'a': {'gives': {'water': 1}}}}", "must name the terrain");
    assert_a_fault_has("{'reactions': {'a': {'like': 'boil', 'below': 100}}}", "No temperature");
}

TEST(sound_that_could_never_play_is_a_fault)
{
    assert_cue_fault("'event': 'acted', 'subjects': ['stnig'], 'notes': 'C4'",
                     ".subjects: There is no action 'stnig'. Did you mean 'sting'?");
    assert_cue_fault("'event': 'died', 'subjects': ['sting'], 'notes': 'C4'",
                     ".subjects: The event 'died' has no subject.");
    assert_cue_fault("'event': 'cancelled', 'notes': 'C4'",
                     ": No client hears of the event 'cancelled'.");
    assert_cue_fault("'event': 'won', 'side': 'own', 'notes': 'C4'",
                     ": The event 'won' has no piece and no side.");
    assert_faults(
        "{'sound': {'layers': {'a': {'voice': 'bel', 'notes': 'C4'}}}}",
        "mod.json: sound.layers.a.voice: There is no voice 'bel'. Did you mean 'bell'?\n");
    assert_a_fault_has("{'sound': {'layers': {'a': {'voice': 'bell', 'notes': 'C4', "
                       "'danger_from': 60, 'danger_to': 50}}}}",
                       "sound.layers.a: It would never play");
    assert_a_fault_has("{'sound': {'tempo': 100}}", "Only one file may name the tempo.");
}

TEST(a_track_must_close_and_fit_its_map_and_its_themes)
{
    assert_faults(
        "{'tracks': {'a': {'layout': ['start', 'gate', 'bend']}}}",
        "mod.json: tracks.a.layout: The lap ends at [14, 7] from its start, heading 1. It "
        "must end at [0, 0], heading 0.\n");
    assert_a_fault_has("{'tracks': {'a': {'layout': ['hairpin', 'hairpin', 'hairpin']}}}",
                       "The first stretch needs a checkpoint");
    assert_faults("{'stretches': {'a': {'rows': ['. .'], 'checkpoint': '|'}}}",
                  "mod.json: stretches.a.checkpoint: The rows have this mark 0 times, and it takes "
                  "1 to 16.\n");
    assert_a_fault_has("{'scenarios': {'a': {'like': 'circuit', 'map': {'width': 20}}}}",
                       "does not fit on the map.");
    assert_a_fault_has("{'themes': {'a': {'like': 'garden', 'legend': {'?': null}}},"
                       " 'scenarios': {'a': {'like': 'circuit', 'race': {'themes': ['a']}}}}",
                       "lacks the mark '?'");
    assert_a_fault_has("{'scenarios': {'a': {'like': 'circuit', 'race': {'racer': 'queen'}}}}",
                       "A race needs a piece that has `racer`.");
    assert_a_fault_has("{'pieces': {'a': {'like': 'racer', 'slight': false}}}",
                       "A racer must be a slight unit");
    assert_a_fault_has("{'pieces': {'a': {'like': 'swallow', 'mode': null}}}",
                       "Only a slight unit with a mode flocks");
}

TEST(what_a_hub_offers_is_checked)
{
    assert_a_fault_has("{'letters': {'a': {'hub': 'year'}}}", "letters.a.hub: ");
    assert_faults("{'meals': {'a': {'needs': ['pignut', 'rosehip']}}}",
                  "mod.json: meals.a.needs: Two of these are for the same chore, which takes only "
                  "one.\n");
    assert_a_fault_has("{'pieces': {'a': {'class': 'prop'}}, 'stations': {'a': {'hub': "
                       "'long-winter', 'piece': 'a', 'at': [0, 0], 'rolls': 3}}}",
                       "stations.a.piece: What rolls needs a mode");
    assert_a_fault_has(
        "{'bargains': {'a': {'hub': 'long-winter', 'triggers': {'breed': {'on': "
        "'appeared', 'effects': [{'do': 'summon', 'piece': 'guard', 'amount': 1}]}}}}}",
        "bargains.a.triggers.breed: These triggers feed each other for ever");
    char json[MAX_PARAGRAPH_BYTES + 200];
    for (int32_t over = 0; over <= 1; over++) {
        (void)snprintf(json, sizeof json,
                       "{'letters': {'a': {'hub': 'long-winter'}}, 'text': {'letters': {'a': "
                       "{'body': 'Dear Burr,\\n%0*d'}}}}",
                       MAX_PARAGRAPH_BYTES + over, 0);
        assert_faults(json,
                      over ? "mod.json: text.letters.a.body: This must be text of at most 4000 "
                             "bytes, in paragraphs of at most 380.\n"
                           : "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_json_is_placed_by_line_and_column),
        cmocka_unit_test(a_byte_order_mark_and_crlf_are_no_fault),
        cmocka_unit_test(only_a_slight_prop_can_be_stuck),
        cmocka_unit_test(a_misspelt_key_gets_a_guess),
        cmocka_unit_test(rock_and_wiring_that_cannot_work_are_refused),
        cmocka_unit_test(a_null_does_not_hide_a_misspelt_key),
        cmocka_unit_test(a_dangling_name_is_found_wherever_it_is),
        cmocka_unit_test(a_number_must_be_whole_and_in_range),
        cmocka_unit_test(a_cycle_names_its_members),
        cmocka_unit_test(triggers_that_feed_each_other_are_named),
        cmocka_unit_test(an_id_is_defined_once_and_keys_must_agree),
        cmocka_unit_test(faults_of_every_kind_come_in_one_go),
        cmocka_unit_test(a_file_that_is_not_json_brings_no_blame_on_those_that_use_it),
        cmocka_unit_test(modes_portals_and_recoils_must_hang_together),
        cmocka_unit_test(a_fault_is_told_where_it_was_written_and_not_where_it_leads),
        cmocka_unit_test(a_fault_carries_no_control_characters),
        cmocka_unit_test(a_pack_past_a_limit_is_told_the_limit),
        cmocka_unit_test(a_translation_is_checked_like_the_text),
        cmocka_unit_test(a_bad_tune_is_placed_by_its_step),
        cmocka_unit_test(matter_that_makes_no_sense_is_a_fault),
        cmocka_unit_test(sound_that_could_never_play_is_a_fault),
        cmocka_unit_test(a_track_must_close_and_fit_its_map_and_its_themes),
        cmocka_unit_test(what_a_hub_offers_is_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
