add_library(skep_net STATIC
    authority.c
    board_routes.c
    csv.c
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
    websocket.c)
target_link_libraries(skep_net PUBLIC skep_host PkgConfig::LIBUV PRIVATE skep_json PkgConfig::WEBSOCKETS)
