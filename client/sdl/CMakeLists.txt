pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2 SDL2_ttf fontconfig)

add_library(skep_sdl STATIC
    board.c
    camera.c
    canvas.c
    catalogue.c
    dialogs.c
    figures.c
    hud.c
    input.c
    lobby.c
    news.c
    offers.c
    panel.c
    pieces.c
    play.c
    ui.c)
target_link_libraries(skep_sdl PUBLIC skep_client PkgConfig::SDL m)
# SDL.h would bring in every intrinsic, which doubles the time to check a file.
target_compile_definitions(skep_sdl PUBLIC SDL_DISABLE_IMMINTRIN_H)

add_executable(skep-sdl main.c)
target_link_libraries(skep-sdl PRIVATE skep_sdl skep_json)
install(TARGETS skep-sdl)
