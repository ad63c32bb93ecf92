add_library(skep_gang STATIC gang.c)
target_link_libraries(skep_gang PUBLIC skep_sim PkgConfig::LIBUV)

add_library(skep_subcommands STATIC
    balance.c
    check.c
    cli.c
    export_pack.c
    health.c
    machine.c
    meadow.c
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
target_link_libraries(skep_subcommands PUBLIC skep_gang skep_net skep_store skep_json PRIVATE skep_ini)

add_executable(skepd main.c)
target_link_libraries(skepd PRIVATE skep_subcommands skep_web)
install(TARGETS skepd)

add_custom_target(settings-reference
    COMMAND skepd --manual markdown > ${PROJECT_SOURCE_DIR}/docs/settings.md
    COMMENT "Writing docs/settings.md")
