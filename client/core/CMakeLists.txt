pkg_check_modules(CLIENT_TLS REQUIRED IMPORTED_TARGET openssl>=3)

add_library(skep_client STATIC
    address.c
    client.c
    connection.c
    http.c
    line.c
    link.c
    match.c
    phrase.c
    profile.c
    query.c
    refusal.c
    swarm.c
    trust.c
    value.c)
target_link_libraries(skep_client PUBLIC skep_protocol PRIVATE PkgConfig::CLIENT_TLS PkgConfig::LIBUV
                      PkgConfig::JANSSON PkgConfig::WEBSOCKETS)

set(text ${PROJECT_SOURCE_DIR}/client/text)
file(GLOB catalogues CONFIGURE_DEPENDS ${text}/*/*.json)
skep_embed(skep_client client_text_files ${text} ${catalogues})
