/* The parts of skep-sdl that need no window. */
#include "tests/unit/test.h"

#include "client/sdl/camera.h"
#include "client/sdl/catalogue.h"

TEST(a_click_anywhere_within_a_tile_picks_it_at_every_zoom)
{
    uint64_t seed = 1;
    for (int32_t i = 0; i < test_cases(20000, 1000000); i++) {
        Hex centre = {test_random(&seed, MAX_MAP_SIDE), 0};
        centre.r = test_random(&seed, MAX_MAP_SIDE);
        Camera camera = camera_at((Extent){MAX_MAP_SIDE, MAX_MAP_SIDE}, centre);
        camera.box = (Box){236, 50, 771, 709};
        int32_t radius = LEAST_FIGURED_PX + test_random(&seed, 60);
        camera.zoom_px = radius + test_random(&seed, 100) / 100.0;
        camera.at.x += test_random(&seed, 100) / 100.0;
        Hex tile = hex_spiral(centre, test_random(&seed, hex_area(30)));
        Pixel at = camera_place(&camera, tile);
        at.x += test_random(&seed, radius / 2 * 2 + 1) - radius / 2;
        at.y += test_random(&seed, radius / 2 * 2 + 1) - radius / 2;
        assert_true(hex_equal(camera_tile(&camera, at), tile));
    }
}

static Input usual_input(void)
{
    static Settings settings;
    assert_int_equal(settings_parse("sdl.ini", bytes_of(""), &settings, NULL), ERR_NONE);
    return (Input){&settings.keymap, .px_per_point = 1};
}

static void press_and_release(Input *input, Pixel from, Pixel to)
{
    SDL_Event event = {.button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT,
                                  .state = SDL_PRESSED, .x = from.x, .y = from.y}};
    input_take(input, &event);
    input_take(input, &(SDL_Event){.motion = {SDL_MOUSEMOTION, .x = to.x, .y = to.y}});
    event.button.type = SDL_MOUSEBUTTONUP;
    event.button.state = SDL_RELEASED;
    input_take(input, &event);
}

TEST(a_shaky_click_is_a_click_and_a_drag_is_not)
{
    Input input = usual_input();
    press_and_release(&input, (Pixel){100, 100}, (Pixel){102, 99});
    assert_int_equal(input_next(&input).type, ACT_CLICK);
    press_and_release(&input, (Pixel){100, 100}, (Pixel){140, 100});
    assert_int_equal(input_next(&input).type, ACT_NONE);
    assert_int_equal(input.dragged.x, 40);
}

TEST(a_held_enter_ends_one_turn)
{
    Input input = usual_input();
    for (int32_t i = 0; i < 5; i++)
        input_take(&input, &(SDL_Event){.key = {SDL_KEYDOWN, .repeat = i > 0,
                                                .keysym = {SDL_SCANCODE_RETURN, SDLK_RETURN}}});
    assert_int_equal(input.act_count, 1);
}

TEST(a_digit_key_is_one_act_and_goes_by_its_place)
{
    Input input = usual_input();
    input_take(&input, &(SDL_Event){.key = {SDL_KEYDOWN, .keysym = {SDL_SCANCODE_2, 0xe9}}});
    input_take(&input, &(SDL_Event){.text = {SDL_TEXTINPUT, .text = "é"}});
    Act act = input_next(&input);
    assert_int_equal(act.meanings, BINDING_BIT(BIND_CHOICE + 1));
    assert_string_equal(act.text.text, "é");
    assert_int_equal(input.act_count, 0);
}

TEST(what_a_pack_does_not_name_still_has_a_name)
{
    const Catalogue empty = {0};
    assert_string_equal(catalogue_find(&empty, "pieces", "wax-wall_2").name.text, "Wax wall 2");
    assert_string_equal(catalogue_at(&empty, SECTION_PIECES, 9)->name.text, "?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_click_anywhere_within_a_tile_picks_it_at_every_zoom),
        cmocka_unit_test(a_shaky_click_is_a_click_and_a_drag_is_not),
        cmocka_unit_test(a_held_enter_ends_one_turn),
        cmocka_unit_test(a_digit_key_is_one_act_and_goes_by_its_place),
        cmocka_unit_test(what_a_pack_does_not_name_still_has_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
