add_executable(packdoc json_schema.c main.c reference.c)
set_target_properties(packdoc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(packdoc PRIVATE skep_pack PkgConfig::JANSSON)

# Both are committed, so that they can be used without a build. Tests keep them current.
add_custom_target(pack-reference
    COMMAND packdoc schema > ${PROJECT_SOURCE_DIR}/schema/pack.schema.json
    COMMAND packdoc reference > ${PROJECT_SOURCE_DIR}/docs/pack-reference.md
    COMMENT "Writing schema/pack.schema.json and docs/pack-reference.md")
