file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(skep_sim STATIC ${sources})
target_include_directories(skep_sim PUBLIC ${PROJECT_SOURCE_DIR}/server)
target_link_libraries(skep_sim PUBLIC skep_protocol)
