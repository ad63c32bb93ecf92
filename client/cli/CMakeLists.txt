add_executable(skep admin.c api.c board.c decree.c dispute.c duration.c keygen.c main.c recheck.c
               register.c remote.c submit.c
               load/gauges.c load/load.c load/party.c load/report.c load/tally.c)
target_link_libraries(skep PRIVATE skep_client skep_json)
install(TARGETS skep)
