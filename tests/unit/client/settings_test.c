/* skep-sdl's file of settings and keys. */
#include "tests/unit/test.h"

#include "client/sdl/settings.h"

static Settings settings_of(const char *text)
{
    Settings settings;
    Fault fault;
    if (settings_parse("sdl.ini", bytes_of(text), &settings, &fault))
        fail_msg("%s", fault.message);
    return settings;
}

static void assert_keys(const Settings *settings, Binding binding, const char *names)
{
    assert_string_equal(keymap_names(&settings->keymap, binding).text, names);
}

TEST(no_two_usual_keys_collide)
{
    Settings settings = settings_of("");
    for (Binding binding = BIND_NONE + 1; binding < BINDING_COUNT; binding++)
        assert_keys(&settings, binding, binding_info[binding].usual);
}

TEST(a_file_as_windows_saves_it_reads_like_a_clean_one)
{
    Settings settings =
        settings_of("\xef\xbb\xbf[Settings]\r\n\r\n  Language = DE \r\n"
                    "Edge_Pan = No\r\nscale=\"150\"\r\n[KEYS]\r\nbuild = k ,f2\r\n");
    assert_string_equal(settings.language.code, "de");
    assert_false(settings.edge_pan);
    assert_int_equal(settings.scale_percent, 150);
    assert_keys(&settings, BIND_BUILD, "K, F2");
}

TEST(a_chosen_key_is_taken_from_what_usually_has_it)
{
    Settings settings = settings_of("[keys]\nskip-turns = Enter\nundo = none\n");
    assert_keys(&settings, BIND_SKIP_TURNS, "Return");
    assert_keys(&settings, BIND_END_TURN, "Keypad Enter");
    assert_keys(&settings, BIND_ACCEPT, "Return, Keypad Enter");
    assert_keys(&settings, BIND_UNDO, "none");
}

TEST(what_is_written_reads_back_the_same)
{
    Settings first = settings_of("follow = off\nwidth = 900\n[keys]\nhome = W, Semicolon, Comma\n");
    Buffer text = {0};
    settings_write(&first, &text);
    buffer_append(&text, "", 1);
    Settings second = settings_of((const char *)text.data);
    buffer_free(&text);
    assert_false(second.follow);
    assert_int_equal(second.width_px, 900);
    assert_memory_equal(first.keymap.keys, second.keymap.keys, sizeof first.keymap.keys);
}

TEST(a_fault_names_the_line_and_the_cause)
{
    static const struct {
        const char *text, *cause;
    } cases[] = {
        {"\nlanguage = klingon", "language takes de, en or auto, not \"klingon\""},
        {"\nscale = 1.5", "from 50 to 400, not \"1.5\""},
        {"\nfolow = true", "no setting called \"folow\""},
        {"follow = true\nfollow = false", "second time"},
        {"[sound]\nvolume = 3", "[sound]"},
        {"[keys]\nbild = K", "nothing called \"bild\""},
        {"[keys]\nbuild = Ctrl+B", "\"Ctrl+B\" is none"},
        {"[keys]\nbuild =", "lacks a key"},
        {"[keys]\nbuild = Left Shift", "only changes other keys"},
        {"[keys]\nbuild = K, K", "which build has already"},
        {"[keys]\nbuild = G, J, K, O, P", "up to 4 keys"},
    };
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        Settings settings;
        Fault fault;
        assert_int_equal(settings_parse("sdl.ini", bytes_of(cases[i].text), &settings, &fault),
                         ERR_MALFORMED);
        if (!strstr(fault.message, "sdl.ini:2") || !strstr(fault.message, cases[i].cause))
            fail_msg("%s", fault.message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_two_usual_keys_collide),
        cmocka_unit_test(a_file_as_windows_saves_it_reads_like_a_clean_one),
        cmocka_unit_test(a_chosen_key_is_taken_from_what_usually_has_it),
        cmocka_unit_test(what_is_written_reads_back_the_same),
        cmocka_unit_test(a_fault_names_the_line_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
