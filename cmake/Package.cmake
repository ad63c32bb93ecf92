# `cmake --install` installs the components `programs`, which need no file beside them, and `manuals`.
# `cpack` makes a .deb of both, and adds the service in deploy/debian/.

install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES README.md TYPE DOC COMPONENT manuals)
install(DIRECTORY docs TYPE DOC COMPONENT manuals)
install(DIRECTORY deploy/monitoring deploy/proxy DESTINATION ${CMAKE_INSTALL_DOCDIR}/deploy
        USE_SOURCE_PERMISSIONS COMPONENT manuals)

# Installs what `PROGRAM --manual FORM` prints, as FOLDER/NAME.
function(skep_manual program form folder name)
    set(file ${PROJECT_BINARY_DIR}/manuals/${name})
    add_custom_command(OUTPUT ${file} DEPENDS ${program} VERBATIM
                       COMMAND ${program} --manual ${form} > ${file})
    add_custom_target(manual_${program}_${form} ALL DEPENDS ${file})
    install(FILES ${file} DESTINATION ${folder} COMPONENT manuals)
endfunction()

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/manuals)
foreach(program skepd skep skep-sdl)
    if(TARGET ${program} AND NOT CMAKE_CROSSCOMPILING)
        skep_manual(${program} man ${CMAKE_INSTALL_MANDIR}/man6 ${program}.6)
        skep_manual(${program} bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions ${program})
    endif()
endforeach()

# `sudo cmake --install` leaves this list to root, and cpack could then not write it again.
install(CODE "file(REMOVE \"${PROJECT_BINARY_DIR}/install_manifest.txt\")")

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Skep project")
set(CPACK_PACKAGE_DESCRIPTION
    "Skep is a turn-based bee colony and tactical combat game on a hex island.
This package has its server, with the browser client inside, and its native
clients.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are run or loaded at run time, so dpkg-shlibdeps cannot find them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "ca-certificates, init-system-helpers (>= 1.52), libpq5 (>= 14), libwebsockets-evlib-uv, passwd")
if(SKEP_SDL)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", fonts-dejavu-core")
endif()
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/PackageService.cmake)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA conffiles postinst postrm prerm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${PROJECT_SOURCE_DIR}/deploy/debian/)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
