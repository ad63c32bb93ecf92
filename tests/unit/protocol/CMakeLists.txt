skep_test(hex SOURCES hex_test.c LIBRARIES skep_protocol)
