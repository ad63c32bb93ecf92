add_library(corpus STATIC corpus.c scramble.c)
target_link_libraries(corpus PUBLIC skep_bot skep_pack skep_json PkgConfig::CMOCKA)

skep_test(replay SOURCES replay_test.c LIBRARIES corpus)
skep_test(fog SOURCES fog_test.c LIBRARIES corpus)
skep_test(islands SOURCES islands_test.c LIBRARIES corpus)
skep_test(host_commands SOURCES host_commands_test.c LIBRARIES corpus)
skep_test(caves SOURCES caves_test.c LIBRARIES corpus)
skep_test(short_cuts SOURCES short_cuts_test.c LIBRARIES corpus)
skep_test(hints SOURCES hints_test.c LIBRARIES corpus)
skep_test(story SOURCES story_test.c LIBRARIES corpus)

add_library(flood STATIC flood.c)
target_link_libraries(flood PUBLIC skep_pack PkgConfig::CMOCKA)
skep_test(matter SOURCES matter_test.c LIBRARIES flood corpus)
skep_test(threads SOURCES threads_test.c LIBRARIES flood skep_gang)

# The same under ThreadSanitizer. Only the code that tasks run, or whose writes they read, is built
# again: these objects take the place of the libraries'. It cannot be mixed with AddressSanitizer.
if(NOT SKEP_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
    set(sim ${PROJECT_SOURCE_DIR}/server/sim)
    file(GLOB stepping CONFIGURE_DEPENDS ${sim}/systems/materials/*.c)
    skep_test(races LIBRARIES flood PkgConfig::LIBUV
              SOURCES threads_test.c ${stepping} ${sim}/world/matter.c ${sim}/world/spots.c
                      ${sim}/world/tile.c ${sim}/world/unrest.c
                      ${PROJECT_SOURCE_DIR}/protocol/layer.c ${PROJECT_SOURCE_DIR}/server/cli/gang.c)
    target_compile_options(test_races PRIVATE -fsanitize=thread -g)
    target_link_options(test_races PRIVATE -fsanitize=thread)
endif()

add_executable(trace trace.c)
set_target_properties(trace PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(trace PRIVATE corpus)
add_test(NAME compilers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compilers.sh ${PROJECT_BINARY_DIR}/compilers)
set_tests_properties(replay fog compilers PROPERTIES TIMEOUT 14400)

add_executable(fuel fuel.c)
set_target_properties(fuel PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(fuel PRIVATE skep_host)
add_test(NAME fuel COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fuel.sh $<TARGET_FILE:fuel>)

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
