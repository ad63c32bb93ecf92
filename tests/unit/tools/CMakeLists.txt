add_library(skep_modded STATIC modded.c)
target_link_libraries(skep_modded PUBLIC skep_pack skep_bot skep_json PkgConfig::CMOCKA)

skep_test(broken_packs SOURCES broken_packs_test.c LIBRARIES skep_modded)
skep_test(save_as SOURCES save_as_test.c LIBRARIES skep_modded)
skep_test(mutated_packs SOURCES mutated_packs_test.c mutate.c
          LIBRARIES skep_modded PkgConfig::JANSSON)

add_library(skep_scripted STATIC scripted.c)
target_link_libraries(skep_scripted PUBLIC skep_pack skep_bot)
skep_test(dialogue SOURCES dialogue_test.c LIBRARIES skep_scripted)
skep_test(script SOURCES script_test.c LIBRARIES skep_scripted)
