# skep_embed(TARGET SYMBOL BASE_DIR FILE...) compiles files into a target as
#
#     const EmbeddedFiles SYMBOL;      (see protocol/base.h)
#
# Each is named by its path below BASE_DIR, and is followed by a NUL that its size leaves out.

if(NOT CMAKE_SCRIPT_MODE_FILE)
    function(skep_embed target symbol base)
        set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
        add_custom_command(
            OUTPUT ${output}
            COMMAND ${CMAKE_COMMAND} -Dsymbol=${symbol} -Dbase=${base} -Doutput=${output}
                    "-Dfiles=${ARGN}" -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            COMMENT "Embedding ${symbol}"
            VERBATIM)
        target_sources(${target} PRIVATE ${output})
    endfunction()
    return()
endif()

list(SORT files)
set(arrays "")
set(rows "")
set(count 0)
foreach(path IN LISTS files)
    file(RELATIVE_PATH name ${base} ${path})
    file(READ ${path} digits HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
    string(APPEND arrays "static const uint8_t file_${count}[] = {${bytes}0};\n")
    string(APPEND rows "    {\"${name}\", {file_${count}, sizeof file_${count} - 1}},\n")
    math(EXPR count "${count} + 1")
endforeach()
file(WRITE ${output} "#include \"protocol/base.h\"\n${arrays}"
     "static const EmbeddedFile files[] = {\n${rows}};\n"
     "const EmbeddedFiles ${symbol} = {files, ${count}};\n")
