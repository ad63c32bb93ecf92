add_library(skep_faulty_disk STATIC faulty_disk.c)
target_link_libraries(skep_faulty_disk PUBLIC skep_protocol PkgConfig::SQLITE)

add_library(skep_stores STATIC stores.c)
target_link_libraries(skep_stores PUBLIC skep_store skep_json PkgConfig::CMOCKA PkgConfig::LIBPQ)

add_library(skep_store_calls STATIC store_calls.c)
target_link_libraries(skep_store_calls PUBLIC skep_stores)

skep_test(store SOURCES store_test.c LIBRARIES skep_store_calls)
skep_test(spool SOURCES spool_test.c LIBRARIES skep_store_calls)
skep_test(ranks SOURCES ranks_test.c LIBRARIES skep_store_calls)
skep_test(store_faults SOURCES store_faults_test.c LIBRARIES skep_store_calls skep_faulty_disk)
skep_test(store_races ON_POSTGRES SOURCES store_races_test.c LIBRARIES skep_store_calls)
skep_test_on_postgres(store)
skep_test_on_postgres(ranks)
skep_test(net SOURCES net_test.c LIBRARIES skep_net skep_json)

add_library(skep_rig STATIC rig.c rig_link.c)
target_link_libraries(skep_rig PUBLIC skep_host skep_stores PRIVATE PkgConfig::SQLITE)

skep_test(host SOURCES host_test.c LIBRARIES skep_rig)
skep_test(timers SOURCES timers_test.c LIBRARIES skep_rig)
skep_test(soak SOURCES soak_test.c LIBRARIES skep_rig)
skep_test(nodes SOURCES nodes_test.c LIBRARIES skep_rig)
skep_test(identity SOURCES identity_test.c LIBRARIES skep_ports skep_json)
skep_test(batches SOURCES batches_test.c LIBRARIES skep_batches)
