pkg_check_modules(CLIENT_TLS REQUIRED IMPORTED_TARGET openssl>=3)

add_library(skep_client STATIC
    address.c
    client.c
    connection.c
    http.c
    line.c
    link.c
    match.c
    profile.c
    query.c
    trust.c
    value.c)
target_link_libraries(skep_client PUBLIC skep_protocol PRIVATE PkgConfig::CLIENT_TLS PkgConfig::LIBUV
                      PkgConfig::WEBSOCKETS)
