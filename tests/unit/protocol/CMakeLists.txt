skep_test(hex SOURCES hex_test.c LIBRARIES skep_protocol)
foreach(name delta keys name run wire)
    skep_test(${name} SOURCES ${name}_test.c LIBRARIES skep_json)
endforeach()
