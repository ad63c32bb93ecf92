# Benchmarks print figures and assert none, so CTest does not run them. run.sh builds this target.
add_custom_target(benchmarks)
add_dependencies(benchmarks skepd skep)

function(skep_bench name)
    add_executable(bench_${name} ${name}.c)
    set_target_properties(bench_${name} PROPERTIES
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_link_libraries(bench_${name} PRIVATE ${ARGN})
    add_dependencies(benchmarks bench_${name})
endfunction()

skep_bench(boards skep_store PkgConfig::SQLITE)
skep_bench(entries skep_store_calls)

add_library(stage STATIC stage.c)
target_compile_definitions(stage PRIVATE STAGES_PATH="${CMAKE_CURRENT_SOURCE_DIR}/stages.json")
target_link_libraries(stage PUBLIC skep_pack)
skep_bench(camps stage)
target_compile_definitions(bench_camps PRIVATE HOST_PACK_PATH="${CMAKE_CURRENT_SOURCE_DIR}/host/pack")
skep_bench(commands stage skep_host)
skep_bench(crowd stage)
skep_bench(games stage skep_bot)
skep_bench(matter flood skep_gang)
skep_bench(verify stage skep_host)

pkg_check_modules(TCOD IMPORTED_TARGET libtcod)
if(TCOD_FOUND)
    skep_bench(tcod stage PkgConfig::TCOD PkgConfig::CMOCKA)
endif()
