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
    value.c)
target_link_libraries(skep_client PUBLIC skep_protocol PRIVATE PkgConfig::LIBUV PkgConfig::WEBSOCKETS)
