add_library(corpus STATIC corpus.c scramble.c)
target_link_libraries(corpus PUBLIC skep_bot skep_pack skep_json PkgConfig::CMOCKA)

skep_test(replay SOURCES replay_test.c LIBRARIES corpus)
skep_test(fog SOURCES fog_test.c LIBRARIES corpus)
skep_test(islands SOURCES islands_test.c LIBRARIES corpus)
skep_test(host_commands SOURCES host_commands_test.c LIBRARIES corpus)
skep_test(hints SOURCES hints_test.c LIBRARIES corpus)

add_executable(trace trace.c)
set_target_properties(trace PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(trace PRIVATE corpus)
add_test(NAME compilers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compilers.sh ${PROJECT_BINARY_DIR}/compilers)
set_tests_properties(replay fog compilers PROPERTIES TIMEOUT 14400)

add_library(impure STATIC impure.c)
target_link_libraries(impure PRIVATE skep_protocol)
# The sanitizers add calls and globals of their own.
if(NOT SKEP_SANITIZE)
    foreach(library skep_sim impure)
        add_test(NAME purity_${library}
                 COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/purity.sh $<TARGET_FILE:${library}>
                         $<TARGET_FILE:skep_protocol>)
    endforeach()
    set_tests_properties(purity_impure PROPERTIES PASS_REGULAR_EXPRESSION
                         "calls fprintf.*calls fwrite.*calls time.*has writable .bss")
endif()
