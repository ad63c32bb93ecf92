# libFuzzer needs clang, and these are worth little without the sanitizers.
if(NOT SKEP_FUZZ)
    return()
endif()

add_library(skep_fuzz OBJECT fuzz.c)
target_link_libraries(skep_fuzz PUBLIC skep_subcommands skep_scripted)

add_test(NAME fuzz_seeds COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/seeds.mjs seeds)
set_tests_properties(fuzz_seeds PROPERTIES LABELS fuzz FIXTURES_SETUP seeds
                     ENVIRONMENT SKEP_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

# The test is a short pass from a fixed seed. tests/fuzz/run.sh goes on for as long as it is told.
function(skep_fuzzer name runs)
    add_executable(fuzz_${name} ${name}.c)
    set_target_properties(fuzz_${name} PROPERTIES
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_link_libraries(fuzz_${name} PRIVATE skep_fuzz)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_test(NAME fuzz_${name}
             COMMAND sh -c "rm -rf ${name} && mkdir ${name} && \"$0\" -seed=1 -runs=${runs} -close_fd_mask=3 ${name} seeds/${name}"
                     $<TARGET_FILE:fuzz_${name}>)
    set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz FIXTURES_REQUIRED seeds)
endfunction()

skep_fuzzer(commands 300)
skep_fuzzer(deltas 5000)
skep_fuzzer(dialogue 1000)
skep_fuzzer(messages 200)
skep_fuzzer(miro 1000)
skep_fuzzer(packs 1000)
skep_fuzzer(rle 2000)
skep_fuzzer(runs 1000)
skep_fuzzer(saves 1000)
skep_fuzzer(settings 5000)
