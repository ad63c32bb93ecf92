add_library(skep_gang STATIC gang.c)
target_link_libraries(skep_gang PUBLIC skep_sim PkgConfig::LIBUV)

add_library(skep_batches STATIC crew.c pace.c)
target_link_libraries(skep_batches PUBLIC skep_host PkgConfig::LIBUV)

pkg_check_modules(GUMBO REQUIRED IMPORTED_TARGET gumbo)
add_library(skep_miro STATIC miro/html.c miro/lines.c miro/read.c miro/trees.c)
target_link_libraries(skep_miro PUBLIC skep_pack PRIVATE PkgConfig::GUMBO PkgConfig::JANSSON m)

add_library(skep_subcommands STATIC
    balance.c
    check.c
    cli.c
    export_pack.c
    health.c
    import_miro.c
    machine.c
    meadow.c
    pattern.c
    plot.c
    rle_read.c
    rle_write.c
    series.c
    serve.c
    settings.c
    settings_file.c
    sim.c
    spread.c
    survey.c
    upkeep.c
    verify.c)
target_link_libraries(skep_subcommands
    PUBLIC skep_batches skep_gang skep_miro skep_net skep_store skep_json PRIVATE skep_ini)

add_executable(skepd main.c)
target_link_libraries(skepd PRIVATE skep_subcommands skep_web)
install(TARGETS skepd)

add_custom_target(settings-reference
    COMMAND skepd --manual markdown > ${PROJECT_SOURCE_DIR}/docs/settings.md
    COMMENT "Writing docs/settings.md")
