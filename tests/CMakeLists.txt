pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

set(with_postgres ${CMAKE_CURRENT_SOURCE_DIR}/postgres.sh run)

# skep_test(NAME [ON_POSTGRES] SOURCES file... LIBRARIES target...) is one cmocka program and its
# CTest entry.
function(skep_test name)
    cmake_parse_arguments(TEST "ON_POSTGRES" "" "SOURCES;LIBRARIES" ${ARGN})
    add_executable(test_${name} ${TEST_SOURCES})
    set_target_properties(test_${name} PROPERTIES
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_link_libraries(test_${name} PRIVATE ${TEST_LIBRARIES} PkgConfig::CMOCKA)
    if(TEST_ON_POSTGRES)
        skep_test_on_postgres(${name})
    else()
        add_test(NAME ${name} COMMAND test_${name})
        set_tests_properties(${name} PROPERTIES LABELS unit)
    endif()
endfunction()

# Runs such a program again, with PostgreSQL as its store.
function(skep_test_on_postgres name)
    add_test(NAME postgres_${name} COMMAND ${with_postgres} $<TARGET_FILE:test_${name}>)
    set_tests_properties(postgres_${name} PROPERTIES LABELS postgres)
endfunction()

add_subdirectory(unit/protocol)
add_subdirectory(unit/server)
add_subdirectory(unit/client)
add_subdirectory(unit/tools)
add_subdirectory(unit/rules)
add_subdirectory(properties)
add_subdirectory(bench)
add_subdirectory(fuzz)
add_subdirectory(e2e)
add_subdirectory(browser)

add_test(NAME settings_are_current
         COMMAND sh -c "\"$0\" --manual markdown | diff -u \"$1\" -" $<TARGET_FILE:skepd>
                 ${PROJECT_SOURCE_DIR}/docs/settings.md)
add_test(NAME reference_is_current
         COMMAND sh -c "\"$0\" reference | diff -u \"$1\" -" $<TARGET_FILE:schemagen>
                 ${PROJECT_SOURCE_DIR}/docs/reference.md)

add_subdirectory(layering)
if(SKEP_SDL)
    add_subdirectory(sdl)
endif()
add_test(NAME pack_reference_is_current
         COMMAND sh -c "\"$0\" reference | diff -u \"$1\" -" $<TARGET_FILE:packdoc>
                 ${PROJECT_SOURCE_DIR}/docs/pack-reference.md)
add_test(NAME pack_schema_is_current
         COMMAND sh -c "\"$0\" schema | diff -u \"$1\" -" $<TARGET_FILE:packdoc>
                 ${PROJECT_SOURCE_DIR}/schema/pack.schema.json)
