file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(skep_sim STATIC ${sources})
target_include_directories(skep_sim PUBLIC ${PROJECT_SOURCE_DIR}/server)
target_link_libraries(skep_sim PUBLIC skep_protocol)
# A row's slots are only as wide as their ranges.
if(SKEP_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL "Clang")
    target_compile_options(skep_sim PRIVATE -fsanitize=implicit-signed-integer-truncation
                                            -fno-sanitize-recover=all)
endif()
