#include "host/glicko.h"
#include "host/likeness.h"
#include "tests/unit/fixtures.h"

static Likeness likeness_of_text(const char *text)
{
    Name name;
    assert_ok(name_read(bytes_of(text), &name, &fault));
    return likeness_of(&name);
}

static bool are_alike(const char *first, const char *second)
{
    Likeness a = likeness_of_text(first), b = likeness_of_text(second);
    for (int32_t i = 0; i < NAME_FOLDS * NAME_FOLDS; i++) {
        if (hash_equal(&a.folds[i / NAME_FOLDS], &b.folds[i % NAME_FOLDS]))
            return true;
    }
    return false;
}

TEST(names_that_differ_in_case_or_pass_for_each_other_are_alike)
{
    const char *const pairs[][2] = {
        {"Maya", "MAYA"},
        {"Maya", "M\u0430y\u0430"},
        {"MAYA", "M\u0430y\u0430"},
        {"MAYA", "\u041cAY\u0410"},
        {"Maya", "\uff2d\uff41ya"},
        {"Zo\u00eb", "ZOE\u0308"},
        {"Ian", "lan"},
        {"Ian", "ian"},
        {"BOB", "B0B"},
        {"Stra\u00dfe", "STRASSE"},
        {"Queen Bee", "Queen  Bee"},
    };
    for (int32_t i = 0; i < COUNT_OF(pairs); i++) {
        if (!are_alike(pairs[i][0], pairs[i][1]))
            fail_msg("%s and %s", pairs[i][0], pairs[i][1]);
    }
}

TEST(other_names_in_any_script_are_not)
{
    const char *const names[] = {"Maya", "Mayo", "Zoe", "Zoë", "蜜蜂",
                                 "蜂蜜", "نحلة", "ian", "lan"};
    for (int32_t i = 0; i < COUNT_OF(names); i++) {
        for (int32_t j = 0; j < COUNT_OF(names); j++)
            assert_int_equal(are_alike(names[i], names[j]), i == j);
    }
}

TEST(the_name_that_folds_longest_fits)
{
    char text[MAX_NAME_BYTES + 1] = "";
    for (size_t i = 0; i < MAX_NAME_POINTS; i++)
        memcpy(text + 3 * i, "\ufdfa", 4);
    assert_false(are_alike(text, "Maya"));
}

/* Glickman rounds as he goes, and gives 1464.06, 151.52 and 0.05999. */
TEST(the_rating_reproduces_the_worked_example)
{
    const Bout bouts[] = {{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}};
    Rating after = glicko_update((Rating){1500, 200, 0.06}, bouts, COUNT_OF(bouts));
    assert_float_equal(after.rating, 1464.06, 0.01);
    assert_float_equal(after.deviation, 151.52, 0.01);
    assert_float_equal(after.volatility, 0.05999, 0.00001);
}

TEST(a_period_with_no_bouts_only_widens_the_deviation)
{
    Rating after = glicko_update((Rating){1600, 200, 0.06}, NULL, 0);
    assert_float_equal(after.rating, 1600, 0.001);
    assert_float_equal(after.deviation, 200.271, 0.001); /* hypot(200, 0.06 * 173.7178) */
    assert_float_equal(glicko_update(NEW_RATING, NULL, 0).deviation, 350, 0.001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_that_differ_in_case_or_pass_for_each_other_are_alike),
        cmocka_unit_test(other_names_in_any_script_are_not),
        cmocka_unit_test(the_name_that_folds_longest_fits),
        cmocka_unit_test(the_rating_reproduces_the_worked_example),
        cmocka_unit_test(a_period_with_no_bouts_only_widens_the_deviation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
