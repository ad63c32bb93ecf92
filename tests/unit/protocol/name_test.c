#include "protocol/name.h"

#include "protocol/text.h"
#include "tests/unit/fixtures.h"

TEST(a_name_may_be_in_any_script_and_is_kept_as_it_is)
{
    static const char *const names[] = {"A", "Zoë O'Hara", "ミツバチ",        "نحلة",
                                        "🐝", "मधुमक्खी",     "<b>\"; DROP --%s"};
    for (int32_t i = 0; i < COUNT_OF(names); i++) {
        Name name;
        assert_ok(name_read(bytes_of(names[i]), &name, &fault));
        assert_string_equal(name.text, names[i]);
    }
}

TEST(its_length_is_in_code_points_without_the_spaces_around_it)
{
    Name name;
    assert_ok(name_read(bytes_of("  Ada "), &name, &fault));
    assert_string_equal(name.text, "Ada");
    assert_refused(name_read(bytes_of("   "), &name, &fault), ERR_BAD_NAME, "this has 0");

    Buffer bees = {0};
    for (int32_t i = 0; i < MAX_NAME_POINTS; i++)
        buffer_append(&bees, "🐝", 4);
    assert_ok(name_read(buffer_bytes(&bees), &name, &fault));
    assert_int_equal(strlen(name.text), MAX_NAME_BYTES);
    buffer_append(&bees, "a", 1);
    assert_refused(name_read(buffer_bytes(&bees), &name, &fault), ERR_BAD_NAME, "this has 25");
    buffer_free(&bees);
}

TEST(what_cannot_be_seen_is_refused_by_its_number)
{
    const struct {
        Bytes text;
        const char *cause;
    } cases[] = {
        {LITERAL("x\0y"), "U+0000"},           {LITERAL("x\ny"), "U+000A"},
        {LITERAL("\x1b[2J"), "U+001B"},        {LITERAL("x\xc2\x85"), "U+0085"},
        {LITERAL("x\xc2\xa0y"), "U+00A0"},     {LITERAL("x\xc2\xady"), "U+00AD"},
        {LITERAL("x\xe2\x80\x8by"), "U+200B"}, {LITERAL("x\xe2\x80\x8fy"), "U+200F"},
        {LITERAL("x\xe2\x80\xa8y"), "U+2028"}, {LITERAL("\xe2\xa0\x80"), "U+2800"},
        {LITERAL("\xe3\x85\xa4"), "U+3164"},   {LITERAL("\xef\xbb\xbfx"), "U+FEFF"},
        {LITERAL("\xc0\xaf"), "UTF-8"},        {LITERAL("\xed\xa0\x80"), "UTF-8"},
        {LITERAL("x\xe3\x83"), "UTF-8"},
    };
    for (int32_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(name_read(cases[i].text, &(Name){0}, &fault), ERR_BAD_NAME, cases[i].cause);
}

TEST(a_message_that_is_cut_short_stays_valid_text)
{
    char long_word[400] = "";
    for (size_t i = 0; i + 2 < sizeof long_word; i += 2)
        memcpy(long_word + i, (uint8_t[]){0xc3, 0xa9}, 2);
    Fault fault;
    fault_format(&fault, ERR_MALFORMED, "%s", long_word);
    assert_int_equal(strlen(fault.message), sizeof fault.message - 1);
    assert_true(text_is_plain(bytes_of(fault.message)));
}

TEST(a_number_is_digits_and_nothing_else)
{
    int32_t number;
    assert_true(text_to_int(bytes_of("-2147483648"), INT32_MIN, INT32_MAX, &number));
    assert_true(number == INT32_MIN);
    static const char *const others[] = {"",    "-",   "+1",         " 1",
                                         "1e3", "0x1", "2147483648", "99999999999999999999"};
    for (int32_t i = 0; i < COUNT_OF(others); i++)
        assert_false(text_to_int(bytes_of(others[i]), INT32_MIN, INT32_MAX, &number));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_may_be_in_any_script_and_is_kept_as_it_is),
        cmocka_unit_test(its_length_is_in_code_points_without_the_spaces_around_it),
        cmocka_unit_test(what_cannot_be_seen_is_refused_by_its_number),
        cmocka_unit_test(a_message_that_is_cut_short_stays_valid_text),
        cmocka_unit_test(a_number_is_digits_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
