cmake_minimum_required(VERSION 3.22)
project(skep VERSION 0.1.0 DESCRIPTION "An authoritative server for a bee colony game" LANGUAGES C)

option(SKEP_TESTS "Build the tests" ON)
option(SKEP_SDL "Build skep-sdl, which needs SDL2, SDL2_ttf and Fontconfig" ON)
option(SKEP_WERROR "Treat compiler warnings as errors" OFF)
option(SKEP_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(GNUInstallDirs)
include(cmake/Toolchain.cmake)
include(cmake/Embed.cmake)

# One target a folder. Each links only those above it, so the linker keeps the layering.
add_subdirectory(protocol)
add_subdirectory(tools/schemagen)
add_subdirectory(client/web)
add_subdirectory(server/sim)
add_subdirectory(server/pack)
add_subdirectory(server/host)
add_subdirectory(server/store)
add_subdirectory(server/net)
add_subdirectory(server/cli)
add_subdirectory(client/core)
add_subdirectory(client/cli)
if(SKEP_SDL)
    add_subdirectory(client/sdl)
endif()

if(SKEP_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

include(cmake/Package.cmake)
