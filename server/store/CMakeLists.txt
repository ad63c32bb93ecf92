pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET GLOBAL sqlite3>=3.37)
pkg_check_modules(LIBPQ REQUIRED IMPORTED_TARGET GLOBAL libpq>=14)

add_library(skep_store STATIC
    attempts.c backup.c boards.c chat.c conduct.c dailies.c disputes.c erasure.c journals.c
    leases.c matches.c open.c perform.c placings.c players.c ranks.c ratings.c registers.c runs.c
    saves.c schedule.c server.c sql.c sweep.c writer.c)
target_sources(skep_store PRIVATE
    dialect.c libpq.c move.c pipeline.c postgres.c postgres_open.c sqlite.c)
target_include_directories(skep_store PRIVATE ${LIBPQ_INCLUDE_DIRS})
target_link_libraries(skep_store PUBLIC skep_ports PkgConfig::LIBUV
                      PRIVATE PkgConfig::SQLITE ${CMAKE_DL_LIBS})

set(folder ${PROJECT_SOURCE_DIR}/schema/migrations)
file(GLOB migrations CONFIGURE_DEPENDS ${folder}/*.sql)
skep_embed(skep_store migration_files ${folder} ${migrations})
