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
skep_bench(matter flood skep_gang)
skep_bench(turns skep_bot skep_pack)
