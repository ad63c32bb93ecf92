/* Reading dialogue files: what is a fault, where it is told, and what makes no difference. */
#include "tests/unit/test.h"
#include "tests/unit/tools/scripted.h"

/* There must be one fault, and it must start so. */
static void assert_fault(const char *script, const char *german, const char *start)
{
    Buffer faults = {0};
    pack_free(scripted_load(bytes_of(script), german, &faults));
    const char *told = (const char *)faults.data;
    if (strncmp(told, start, strlen(start)) != 0 || strchr(told, '\n')[1])
        fail_msg("%s\ngave\n%s\nand not\n%s", script, told, start);
    buffer_free(&faults);
}

TEST(a_fault_names_its_line_and_is_told_once)
{
    static const char *const cases[][2] = {
        {"Anne: Hi.", "2: There is no speaker \"anne\". Did you mean \"ann\"?"},
        {"\r\n\rBeatrix: Hi.", "4: There is no speaker \"beatrix\". Declare it"},
        {"set trust = 1", "2: There is no variable \"trust\"."},
        {"> a\n* [if trust] b", "3: There is no variable \"trust\"."},
        {"> You have {coins}.", "2: There is no variable \"coins\"."},
        {"set talks = talks-1", "2: There is no variable \"talks-1\"."},
        {"set talks = 1,5", "2: Expected an operator"},
        {"set talks = 1.5", "2: An expression cannot go on with \".5\"."},
        {"set talks = 1 000", "2: Expected an operator"},
        {"set talks = “yes”", "2: An expression cannot go on with \"“yes”\"."},
        {"set talks 1", "2: Write this as"},
        {"> a\n[if luck(1)] > b", "3: Unknown function \"luck\""},
        {"[if stock(jam)] > b", "2: There is no \"jam\" in resources"},
        {"= again\n* a -> agian\n* b", "3: There is no label or conversation \"agian\". Did you"},
        {"> a\n-> end\n> b\n> c", "4: Nothing leads to this line."},
        {"* a -> end\n* b -> end\n> c", "4: Nothing leads to this line."},
        {"* a -> end\n  > b", "3: Nothing leads to this line."},
        {"if false\n  > a\n> b", "3: Nothing leads to this line."},
        {"if turn\n  -> end\nelse\n  -> end\n-> end", "6: Nothing leads to this line."},
        {"* a\n* b\n  = pit\n  > c\n  -> pit", "6: This goes round in a loop with no way out."},
        {"= a\n= A\n> b", "3: The label \"a\" is taken."},
        {"> a\n== Start\n> b", "3: The name \"start\" is taken, in a.dialogue."},
        {"> a\n== empty", "3: A conversation has 1 to 2000 steps, and this has 0."},
        {"Hello there.", "2: Who says this?"},
        {"Ann:", "2: This says nothing."},
        {"> a\n  > b\n> c", "3: This is indented unlike"},
        {"* a\n    > b\n\t> c", "4: This is indented unlike"},
        {"* a\n    > b\n  > c", "4: This is indented unlike"},
        {"if turn\n> a", "2: Indent the lines"},
        {"> a\nelse\n  > b", "3: This \"else\" has no \"if\""},
        {"* [sighs] Fine.", "2: Brackets here hold"},
        {"[once] > a", "2: Only an option can be \"once\"."},
        {"* 1\n* 2\n* 3\n* 4\n* 5\n* 6\n* 7\n* 8\n* 9\n* 10",
         "11: A choice has at most 9 options."},
        {"Ann: Gr\xfc\xdf dich.", "2: This is not UTF-8."},
    };
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer script = {0}, start = {0};
        buffer_print(&script, "== start\n%s%c", cases[i][0], 0);
        buffer_print(&start, "a.dialogue: line %s%c", cases[i][1], 0);
        assert_fault((char *)script.data, NULL, (char *)start.data);
        buffer_free(&script);
        buffer_free(&start);
    }
}

TEST(a_loop_through_several_conversations_is_found)
{
    Buffer faults = {0};
    assert_null(scripted_load(bytes_of("== start\n> a -> other\n== other\n* b\n  -> start"), NULL,
                              &faults));
    assert_string_equal(faults.data,
                        "a.dialogue: line 5: This goes round in a loop with no way out.\n"
                        "a.dialogue: line 2: This goes round in a loop with no way out.\n");
    buffer_free(&faults);
}

static const char plain[] = "speaker Old Mabel\n"
                            "variable trust\n"
                            "== start\n"
                            "= ask\n"
                            "Old Mabel: Well?\n"
                            "* [once] [if trust < 2 and not talks] Yes\n"
                            "    set trust += 1\n"
                            "    trigger ring-bell\n"
                            "    -> ask\n"
                            "* No\n"
                            "if trust == 1\n"
                            "    > She nods.\n"
                            "else\n"
                            "    -> end\n";

static bool hashes_as_plain(const char *script, const char *german)
{
    Buffer faults = {0};
    Pack *other = scripted_load(bytes_of(script), german, &faults);
    assert_string_equal(faults.data, "");
    Pack *usual = scripted_load(bytes_of(plain), NULL, &faults);
    bool same = bytes_equal(pack_bytes(usual), pack_bytes(other));
    pack_free(usual);
    pack_free(other);
    buffer_free(&faults);
    return same;
}

/* The caller frees it. */
static char *plain_with(const char *old, const char *new)
{
    Buffer text = {0};
    const char *rest = plain;
    assert_non_null(strstr(rest, old));
    for (const char *at; (at = strstr(rest, old)); rest = at + strlen(old))
        buffer_print(&text, "%.*s%s", (int)(at - rest), rest, new);
    buffer_print(&text, "%s%c", rest, 0);
    return (char *)text.data;
}

TEST(the_hash_follows_the_steps_and_not_the_words_or_the_typing)
{
    static const struct {
        const char *old, *new;
        bool same;
    } cases[] = {
        {"\n", "\r\n", true},
        {"\n", "\r", true},
        {"\n", " \t\n\n  # a remark\n// another\n", true},
        {"speaker Old", "\xef\xbb\xbfSPEAKER OLD", true},
        {"    ", "\t", true},
        {" ", "\xc2\xa0", true},
        {" ", "  ", true},
        {"trust", "Trust", true},
        {"ring-bell", "Ring Bell", true},
        {"== start", "=== Start ===", true},
        {"* ", "• ", true},
        {"->", "→", true},
        {"-> ", "–>", true},
        {"== 1", "=1:", true},
        {"else", "Else:", true},
        {"ask", "question", true},
        {"Mabel: Well?", "Mabel : “Out with it!”", true},
        {"< 2", "< 3", false},
        {"[once] ", "", false},
        {"> She", "Ann: She", false},
        {"ring-bell", "ring", false},
    };
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        char *script = plain_with(cases[i].old, cases[i].new);
        if (hashes_as_plain(script, NULL) != cases[i].same)
            fail_msg("\"%s\" for \"%s\"", cases[i].new, cases[i].old);
        free(script);
    }
    assert_true(hashes_as_plain(plain, plain));
}

TEST(a_translation_must_have_the_same_steps)
{
    static const char *const cases[][3] = {
        {"< 2", "< 3", "line 6: From here on, this differs from line 6 of a.dialogue."},
        {"    trigger ring-bell\n", "", "line 8: From here on, this differs from line 8 of"},
        {"> She nods.", "> Sie\n    > nickt.", "line 13: From here on, this differs from line 14"},
        {"Old Mabel: W", "\nAnn: W", "line 6: From here on, this differs from line 5 of"},
        {"-> ask", "-> end", "line 9: From here on, this differs from line 9 of"},
        {"== start", "== anfang", "line 3: There is no conversation \"anfang\" to translate."},
        {"variable trust", "variable vertrauen", "line 2: There is no variable \"vertrauen\"."},
    };
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        char *german = plain_with(cases[i][0], cases[i][1]);
        Buffer start = {0};
        buffer_print(&start, "a.de.dialogue: %s%c", cases[i][2], 0);
        assert_fault(plain, german, (char *)start.data);
        buffer_free(&start);
        free(german);
    }
}

TEST(the_rules_hold_no_words_and_load_again_without_them)
{
    Buffer faults = {0};
    Pack *pack = scripted_load(bytes_of(plain), NULL, &faults), *again;
    Bytes rules = pack_bytes(pack);
    assert_null(memmem(rules.data, rules.size, "nods", 4));
    assert_int_equal(pack_from_bytes(rules, &again, NULL), ERR_NONE);
    pack_free(again);
    pack_free(pack);
    buffer_free(&faults);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_names_its_line_and_is_told_once),
        cmocka_unit_test(a_loop_through_several_conversations_is_found),
        cmocka_unit_test(the_hash_follows_the_steps_and_not_the_words_or_the_typing),
        cmocka_unit_test(a_translation_must_have_the_same_steps),
        cmocka_unit_test(the_rules_hold_no_words_and_load_again_without_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
