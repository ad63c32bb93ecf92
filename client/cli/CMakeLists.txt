add_executable(skep api.c board.c keygen.c main.c submit.c)
target_link_libraries(skep PRIVATE skep_client skep_json)
install(TARGETS skep)
