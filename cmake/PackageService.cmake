# cpack runs this on the staged files. It adds what only the .deb has, at paths that no prefix moves.
set(root ${CPACK_TEMPORARY_DIRECTORY})
set(debian ${CMAKE_CURRENT_LIST_DIR}/../deploy/debian)
file(COPY ${debian}/skepd.service DESTINATION ${root}/lib/systemd/system NO_SOURCE_PERMISSIONS)
file(COPY ${debian}/skepd.ini DESTINATION ${root}/etc/skep NO_SOURCE_PERMISSIONS)
file(COPY ${debian}/install-certificate.sh DESTINATION ${root}/usr/share/skep)

file(GLOB pages ${root}/usr/share/man/man6/*.6)
execute_process(COMMAND gzip -9 --no-name ${pages} COMMAND_ERROR_IS_FATAL ANY)
