# Each file runs the built programs over real sockets, in a Node.js process of its own.
file(GLOB suites CONFIGURE_DEPENDS *.test.mjs)
foreach(suite IN LISTS suites)
    get_filename_component(name ${suite} NAME_WE)
    add_test(NAME e2e_${name} COMMAND ${NODE_PROGRAM} ${suite})
    set_tests_properties(e2e_${name} PROPERTIES LABELS e2e TIMEOUT 600
                         ENVIRONMENT SKEP_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
set_tests_properties(e2e_balance PROPERTIES TIMEOUT 14400)

# Those that start a server run again on PostgreSQL: a few always, and the rest with `ctest -C Long`.
# The others are about SQLite's files, or start a PostgreSQL of their own.
foreach(suite IN LISTS suites)
    get_filename_component(name ${suite} NAME_WE)
    file(READ ${suite} text)
    if(NOT text MATCHES "start(Server|Moderated)" OR text MATCHES "startPostgres"
       OR name MATCHES "^(backups|disk|rewards)$")
        continue()
    endif()
    set(when CONFIGURATIONS Long)
    if(name MATCHES "^(erasure|ratings)$")
        set(when "")
    endif()
    add_test(NAME e2e_postgres_${name} ${when} COMMAND ${with_postgres} ${NODE_PROGRAM} ${suite})
    set_tests_properties(e2e_postgres_${name} PROPERTIES LABELS e2e TIMEOUT 3600
                         ENVIRONMENT SKEP_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()

# skepd as a later release would be: it has one migration more, and one engine more, under which
# blows are twice as hard. Its own files are linked ahead of the libraries, and so take their places.
function(skep_edit_copy file before after)
    set(source ${PROJECT_SOURCE_DIR}/${file})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
    file(READ ${source} text)
    string(REPLACE "${before}" "${after}" edited "${text}")
    if(edited STREQUAL text)
        message(FATAL_ERROR "${file} no longer has \"${before}\", which skepd-later edits.")
    endif()
    file(GENERATE OUTPUT later/${file} CONTENT "${edited}")
    target_sources(skepd-later PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/later/${file})
endfunction()

add_executable(skepd-later ${PROJECT_SOURCE_DIR}/server/cli/main.c)
skep_edit_copy(server/pack/gather.c "ENGINE_VERSION" "(ENGINE_VERSION + 1)")
skep_edit_copy(server/sim/systems/combat/combat.c "* power * share"
               "* power * (scope->world->rules->engine > ENGINE_VERSION ? 2 : 1) * share")
file(GLOB migrations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/schema/migrations/*.sql later.sql)
skep_embed(skepd-later migration_files ${PROJECT_SOURCE_DIR} ${migrations})
target_link_libraries(skepd-later PRIVATE skep_subcommands skep_web PkgConfig::JANSSON)
set_target_properties(skepd-later PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

add_library(tripwire MODULE tripwire.c)
target_compile_definitions(tripwire PRIVATE _GNU_SOURCE)
target_compile_options(tripwire PRIVATE -fno-sanitize=all)
target_link_options(tripwire PRIVATE -fno-sanitize=all)
set_target_properties(tripwire PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

add_executable(campaigner campaigner.c)
target_link_libraries(campaigner PRIVATE skep_bot skep_pack skep_json)
set_target_properties(campaigner PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
