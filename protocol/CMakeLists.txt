# msgpack-c's pkg-config name is msgpack up to 4.x, and msgpack-c from 6.x.
pkg_search_module(MSGPACK REQUIRED IMPORTED_TARGET msgpack-c msgpack)
# Debian 13's names the relative folder "include", which CMake refuses.
list(FILTER MSGPACK_INCLUDE_DIRS INCLUDE REGEX "^/")
set_property(TARGET PkgConfig::MSGPACK PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${MSGPACK_INCLUDE_DIRS})
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)

add_library(skep_protocol STATIC
    base.c
    delta_read.c
    delta_write.c
    error.c
    file.c
    hash.c
    help.c
    hex.c
    keys.c
    layer.c
    manual.c
    mirror.c
    name.c
    program.c
    reason.c
    report.c
    result.c
    run.c
    schema.c
    state.c
    table.c
    text.c
    wire_read.c
    wire_write.c
    words.c)
target_include_directories(skep_protocol PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(skep_protocol PUBLIC PkgConfig::MSGPACK PkgConfig::SODIUM PkgConfig::UTF8PROC)

pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
add_library(skep_json STATIC json.c)
target_link_libraries(skep_json PUBLIC skep_protocol PRIVATE PkgConfig::JANSSON)

pkg_check_modules(INIH REQUIRED IMPORTED_TARGET GLOBAL inih)
add_library(skep_ini STATIC ini_file.c)
target_link_libraries(skep_ini PUBLIC skep_protocol PRIVATE PkgConfig::INIH)
