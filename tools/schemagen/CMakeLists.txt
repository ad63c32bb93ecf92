add_executable(schemagen main.c reference.c typescript.c)
set_target_properties(schemagen PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(schemagen PRIVATE skep_protocol)

# The page is committed, so that it can be read without a build. A test keeps it current.
add_custom_target(reference
    COMMAND schemagen reference > ${PROJECT_SOURCE_DIR}/docs/reference.md
    COMMENT "Writing docs/reference.md")
