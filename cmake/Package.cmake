# `cpack` makes a .deb of what `cmake --install` installs. The programs need no file beside them.

install(FILES LICENSE TYPE DOC RENAME copyright)
# `sudo cmake --install` leaves this list to root, and cpack could then not write it again.
install(CODE "file(REMOVE \"${PROJECT_BINARY_DIR}/install_manifest.txt\")")

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Skep project")
set(CPACK_PACKAGE_DESCRIPTION
    "Skep is a turn-based bee colony and tactical combat game on a hex island.
This package has its server, with the browser client inside, and its native clients.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, so dpkg-shlibdeps cannot find them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, libwebsockets-evlib-uv")
if(SKEP_SDL)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", fonts-dejavu-core")
endif()
include(CPack)
