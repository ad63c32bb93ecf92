file(GLOB suites CONFIGURE_DEPENDS *.test.mjs)
foreach(suite IN LISTS suites)
    get_filename_component(name ${suite} NAME_WE)
    add_test(NAME sdl_${name} COMMAND ${NODE_PROGRAM} ${suite})
    set_tests_properties(sdl_${name} PROPERTIES LABELS sdl TIMEOUT 600
                         ENVIRONMENT SKEP_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
