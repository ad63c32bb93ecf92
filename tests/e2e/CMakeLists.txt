# Each file runs the built programs over real sockets, in a Node.js process of its own.
file(GLOB suites CONFIGURE_DEPENDS *.test.mjs)
foreach(suite IN LISTS suites)
    get_filename_component(name ${suite} NAME_WE)
    add_test(NAME e2e_${name} COMMAND ${NODE_PROGRAM} ${suite})
    set_tests_properties(e2e_${name} PROPERTIES LABELS e2e TIMEOUT 600
                         ENVIRONMENT SKEP_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
set_tests_properties(e2e_balance PROPERTIES TIMEOUT 14400)
