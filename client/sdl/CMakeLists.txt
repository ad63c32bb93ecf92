pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2 SDL2_ttf fontconfig)

add_executable(skep-sdl
    board.c
    camera.c
    canvas.c
    catalogue.c
    dialogs.c
    hud.c
    input.c
    lobby.c
    main.c
    news.c
    offers.c
    panel.c
    pieces.c
    play.c
    ui.c)
target_link_libraries(skep-sdl PRIVATE skep_client skep_json PkgConfig::SDL m)
install(TARGETS skep-sdl)
