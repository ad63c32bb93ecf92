# The browser client, bundled by esbuild and compiled into skepd as `web_files`.

find_program(NODE_PROGRAM node REQUIRED)
find_program(NPM_PROGRAM npm REQUIRED)

# npm writes this file last, so it stands for the whole of node_modules.
set(modules ${PROJECT_SOURCE_DIR}/node_modules/.package-lock.json)
add_custom_command(
    OUTPUT ${modules}
    COMMAND ${NPM_PROGRAM} ci --include=dev --ignore-scripts --loglevel=error
    DEPENDS ${PROJECT_SOURCE_DIR}/package-lock.json
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMENT "Installing the npm packages"
    VERBATIM)

set(generated ${CMAKE_CURRENT_SOURCE_DIR}/src/generated)
add_custom_command(
    OUTPUT ${generated}/schema.ts
    COMMAND ${CMAKE_COMMAND} -E make_directory ${generated}
    COMMAND schemagen typescript > ${generated}/schema.ts
    DEPENDS schemagen
    COMMENT "Generating the TypeScript schema"
    VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.css src/*.tsx src/game/*.ts src/net/*.ts
     src/scene/*.ts src/text/*.ts src/ui/*.ts src/sound/*.ts src/*.glsl src/*.html src/*.svg
     ../text/*.json)
set(site ${CMAKE_CURRENT_BINARY_DIR}/site)
set(files ${site}/build.txt)
foreach(name index.html app.js app.css icon.svg)
    list(APPEND files ${site}/${name} ${site}/${name}.gz)
endforeach()
add_custom_command(
    OUTPUT ${files}
    COMMAND ${NODE_PROGRAM} build.mjs ${site}
    DEPENDS build.mjs catalogues.mjs ${sources} ${generated}/schema.ts ${modules}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Bundling the browser client"
    VERBATIM)

add_library(skep_web STATIC)
target_link_libraries(skep_web PUBLIC skep_protocol)
skep_embed(skep_web web_files ${site} ${files})
