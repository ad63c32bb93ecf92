# Benchmarks print figures and assert none, so CTest does not run them.
add_executable(bench_turns turns.c)
set_target_properties(bench_turns PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(bench_turns PRIVATE skep_bot skep_pack)
