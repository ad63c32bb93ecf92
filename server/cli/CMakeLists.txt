add_library(skep_subcommands STATIC
    balance.c
    check.c
    cli.c
    export_pack.c
    meadow.c
    plot.c
    rle_read.c
    rle_write.c
    series.c
    serve.c
    sim.c
    spread.c
    survey.c
    verify.c)
target_link_libraries(skep_subcommands PUBLIC skep_net skep_store skep_json)

add_executable(skepd main.c)
target_link_libraries(skepd PRIVATE skep_subcommands skep_web)
install(TARGETS skepd)
