pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2 SDL2_ttf fontconfig)

add_library(skep_sdl STATIC
    app.c
    banners.c
    bar.c
    bindings.c
    board.c
    camera.c
    canvas.c
    catalogue.c
    colour.c
    controls.c
    conversation.c
    describe.c
    dialogs.c
    figure_table.c
    figures.c
    flashes.c
    ground.c
    home.c
    hub.c
    input.c
    labels.c
    links.c
    lobby.c
    matter.c
    menu.c
    news.c
    offers.c
    orders.c
    panel.c
    pieces.c
    play.c
    pointing.c
    portrait.c
    race.c
    result.c
    room.c
    settings.c
    shapes.c
    slots.c
    sprites.c
    status.c
    tiles.c
    tokens.c
    ui.c
    window.c)
target_link_libraries(skep_sdl PUBLIC skep_client skep_ini PkgConfig::SDL m PRIVATE skep_json)
# SDL.h would bring in every intrinsic, which doubles the time to check a file.
target_compile_definitions(skep_sdl PUBLIC SDL_DISABLE_IMMINTRIN_H)

add_executable(skep-sdl main.c)
target_link_libraries(skep-sdl PRIVATE skep_sdl)
install(TARGETS skep-sdl)
