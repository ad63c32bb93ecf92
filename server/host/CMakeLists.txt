# What a store or a transport needs in order to serve a host. It holds no rule.
add_library(skep_ports STATIC journal.c log.c metrics.c packet.c range.c rankings.c storage.c)
target_include_directories(skep_ports PUBLIC ${PROJECT_SOURCE_DIR}/server)
target_link_libraries(skep_ports PUBLIC skep_protocol)

add_library(skep_host STATIC
    admin.c
    amend.c
    attempts.c
    audience.c
    auth.c
    board_form.c
    boards.c
    bulletin.c
    campaign.c
    chat.c
    chores.c
    create.c
    daily.c
    disputes.c
    edicts.c
    dossier.c
    fork.c
    ghost.c
    holders.c
    host.c
    intake.c
    ladder.c
    lane.c
    listing.c
    load.c
    lobby.c
    match.c
    messages.c
    node.c
    notices.c
    play.c
    queries.c
    recheck.c
    records.c
    registers.c
    replay.c
    restart.c
    resume.c
    save_file.c
    saves.c
    seats.c
    session.c
    shelf.c
    slots.c
    spectators.c
    splits.c
    sweep.c
    terms.c
    timers.c
    viewing.c)
target_link_libraries(skep_host PUBLIC skep_ports skep_bot skep_pack PRIVATE m)

# What a store needs in order to tell names apart and to rate players.
pkg_check_modules(ICU REQUIRED IMPORTED_TARGET icu-i18n icu-uc)
target_sources(skep_ports PRIVATE glicko.c likeness.c)
target_link_libraries(skep_ports PRIVATE skep_json PkgConfig::ICU m)
