# No client holds a rule, and the server needs no window system.

function(check_layering program)
    set(map ${CMAKE_CURRENT_BINARY_DIR}/${program}.map)
    target_link_options(${program} PRIVATE LINKER:-Map=${map})
    list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE libraries)
    add_test(NAME layering_${program}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh $<TARGET_FILE:${program}> ${map} ${libraries})
endfunction()

set(rules skep_sim skep_pack skep_bot skep_host)
check_layering(skep ${rules})
if(SKEP_SDL)
    check_layering(skep-sdl ${rules})
    check_layering(skepd skep_sdl skep_client)
endif()

add_executable(planted_client planted.c)
set_target_properties(planted_client PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(planted_client PRIVATE skep_client skep_sim)
check_layering(planted_client skep_sim)
set_tests_properties(layering_planted_client PROPERTIES
                     PASS_REGULAR_EXPRESSION "links libskep_sim.*holds the code of libskep_sim")
