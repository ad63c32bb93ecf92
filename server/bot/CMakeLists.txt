file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(skep_bot STATIC ${sources})
target_link_libraries(skep_bot PUBLIC skep_sim)
