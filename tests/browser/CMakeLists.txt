# Each file plays the built skepd in Chromium, in a Node.js process of its own.
file(GLOB suites CONFIGURE_DEPENDS *.test.mjs)
foreach(suite IN LISTS suites)
    get_filename_component(name ${suite} NAME_WE)
    add_test(NAME browser_${name} COMMAND ${NODE_PROGRAM} ${suite})
    set_tests_properties(browser_${name} PROPERTIES LABELS browser TIMEOUT 900
                         ENVIRONMENT SKEP_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
