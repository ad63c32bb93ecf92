add_library(skep_pack STATIC
    catalogue.c
    check.c
    check_races.c
    dialogue/check.c
    dialogue/compile.c
    dialogue/expression.c
    dialogue/gather.c
    dialogue/split.c
    dialogue/wording.c
    dialogue/words.c
    check_campaign.c
    directory.c
    export.c
    faults.c
    format.c
    format_dialogue.c
    format_flocks.c
    format_home.c
    format_campaign.c
    format_matter.c
    format_races.c
    format_travel.c
    format_caves.c
    gather.c
    inherit.c
    looks.c
    loops.c
    notes.c
    pack.c
    read.c
    sorted.c
    sound.c
    survey.c
    sound_format.c)
target_link_libraries(skep_pack PUBLIC skep_sim PRIVATE skep_json PkgConfig::JANSSON)

set(content ${PROJECT_SOURCE_DIR}/server/content)
file(GLOB_RECURSE content_files CONFIGURE_DEPENDS ${content}/*.json ${content}/*.dialogue)
skep_embed(skep_pack standard_pack_files ${content} ${content_files})
