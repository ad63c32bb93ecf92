pkg_check_modules(OPENSSL REQUIRED IMPORTED_TARGET GLOBAL openssl>=3)

add_library(skep_net STATIC
    authority.c
    board_routes.c
    csv.c
    door.c
    hosts.c
    http.c
    listener.c
    livesplit.c
    net.c
    rates.c
    response.c
    routes.c
    site.c
    status.c
    tls.c
    websocket.c)
target_link_libraries(skep_net PUBLIC skep_host PkgConfig::LIBUV PkgConfig::OPENSSL
                      PRIVATE skep_json PkgConfig::WEBSOCKETS)
