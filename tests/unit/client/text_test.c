/* Addresses as people type them, and text as servers send it. */
#include "tests/unit/test.h"

#include "client/core/address.h"
#include "client/core/line.h"
#include "protocol/text.h"

TEST(an_address_is_signed_as_a_browser_would_spell_it)
{
    static const struct {
        const char *url, *authority;
        int32_t port;
        bool secure;
    } cases[] = {
        {"http://127.0.0.1:7537/", "127.0.0.1:7537", 7537},
        {"hive", "hive:7537", 7537},
        {" Hive.Example:81 ", "hive.example:81", 81},
        {"HTTP://hive.example/#match=1", "hive.example", 80},
        {"https://hive.example:443", "hive.example", 443, true},
        {"wss://hive.example:80/ws", "hive.example:80", 80, true},
        {"ws://[::1]:9", "[::1]:9", 9},
    };
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        Address address;
        assert_int_equal(address_parse(cases[i].url, &address, NULL), ERR_NONE);
        assert_string_equal(address.authority, cases[i].authority);
        assert_int_equal(address.port, cases[i].port);
        assert_int_equal(address.secure, cases[i].secure);
    }
}

TEST(what_is_no_address_is_refused)
{
    static const char *const urls[] = {"",           "http://",      "ftp://hive",
                                       "hive:",      "hive:0",       "hive:65536",
                                       "me@hive:80", "[::1",         "::1",
                                       "two hives",  "hive\r\nX: y", "hive:99999999999999999999"};
    for (int32_t i = 0; i < COUNT_OF(urls); i++) {
        Fault fault;
        assert_int_equal(address_parse(urls[i], &(Address){0}, &fault), ERR_MALFORMED);
        assert_contains(fault.message, "is not a server's address");
    }
}

static Value text_value(const char *text)
{
    return (Value){MSGPACK_OBJECT_STR, {.str = {strlen(text), text}}};
}

TEST(a_line_is_plain_whatever_went_into_it)
{
    Value escape = text_value("a\x1b[2J\xc2\x9b\n");
    assert_string_equal(line_of(&escape).text, "a?[2J???");
    Line full = {0};
    for (int32_t i = 0; i < 300; i++)
        line_join(&full, "", "é");
    assert_int_equal(strlen(full.text), sizeof full.text - 1);
    assert_true(text_is_plain(bytes_of(full.text)));
}

TEST(a_name_that_could_reorder_the_line_is_not_shown)
{
    Value honest = text_value("Żofia 蜂"), reversing = text_value("Ann\xe2\x80\xae");
    assert_string_equal(line_of_name(&honest).text, "Żofia 蜂");
    assert_string_equal(line_of_name(&reversing).text, "?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_address_is_signed_as_a_browser_would_spell_it),
        cmocka_unit_test(what_is_no_address_is_refused),
        cmocka_unit_test(a_line_is_plain_whatever_went_into_it),
        cmocka_unit_test(a_name_that_could_reorder_the_line_is_not_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
