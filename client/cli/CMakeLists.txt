add_executable(skep admin.c api.c board.c dispute.c keygen.c main.c remote.c submit.c)
target_link_libraries(skep PRIVATE skep_client skep_json)
install(TARGETS skep)
