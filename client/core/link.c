#include "client/core/link.h"

#include <ctype.h>
#include <signal.h>
#include <string.h>

#include "client/core/phrase.h"

#define SUBPROTOCOL "skep.v1"

Err link_open(Link *link, const Address *address, lws_callback_function *callback, void *owner,
              Fault *fault)
{
    *link = (Link){.address = *address, .protocols = {{.name = SUBPROTOCOL, .callback = callback}}};
    int status = uv_loop_init(&link->loop);
    if (status < 0)
        return fault_set(fault, ERR_IO, "Cannot start networking: %s.", uv_strerror(status));
    uv_timer_init(&link->loop, &link->timer);
    link->timer.data = owner;

    if (address->secure && trust_open(&link->trust, link->address.host, fault)) {
        link_close(link);
        return ERR_IO;
    }

    signal(SIGPIPE, SIG_IGN);
    lws_set_log_level(0, NULL);
    void *loops[] = {&link->loop};
    struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = link->protocols,
        .foreign_loops = loops,
        .pcontext = &link->context,
        .provided_client_ssl_ctx = link->trust.context,
        /* Or it would follow $http_proxy, even to loopback: it does not read $no_proxy. */
        .http_proxy_address = "",
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN |
                   (address->secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
    };
    link->context = lws_create_context(&info);
    if (link->context)
        return ERR_NONE;
    link_close(link);
    return fault_set(fault, ERR_IO,
                     "Cannot start networking. Is libwebsockets-evlib-uv installed?");
}

void link_close(Link *link)
{
    uv_close((uv_handle_t *)&link->timer, NULL);
    /* The first call closes the library's handles, and the second frees it once they are gone. */
    if (link->context)
        lws_context_destroy(link->context);
    uv_run(&link->loop, UV_RUN_DEFAULT);
    if (link->context)
        lws_context_destroy(link->context);
    uv_loop_close(&link->loop);
    trust_close(&link->trust);
}

void link_aim(Link *link, const Address *address)
{
    CHECK(address->secure == link->address.secure);
    link->address = *address;
    CHECK(!address->secure || trust_expect(&link->trust, address->host));
}

struct lws *link_dial(Link *link, const char *method, const char *path, void *user)
{
    static const lws_retry_bo_t liveness = {.secs_since_valid_ping = 15,
                                            .secs_since_valid_hangup = 30};
    static const lws_retry_bo_t no_pings = {0};
    /* The name is for trust.c to check: the library cuts an IPv6 address at its first colon. */
    int tls = LCCSCF_USE_SSL | LCCSCF_SKIP_SERVER_CERT_HOSTNAME_CHECK;
    link->trust.objection = (Line){0};
    struct lws_client_connect_info info = {
        .context = link->context,
        .address = link->address.host,
        .port = link->address.port,
        .host = link->address.authority,
        .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (link->address.secure ? tls : 0),
        .alpn = "http/1.1",
        .method = method,
        .path = path,
        .protocol = method ? NULL : SUBPROTOCOL,
        .local_protocol_name = SUBPROTOCOL,
        .userdata = user,
        .retry_and_idle_policy = method || link->is_crowded ? &no_pings : &liveness,
    };
    return lws_client_connect_via_info(&info);
}

/* libwebsockets tells a cause only in words of its own, which differ between its versions. */
static Line explain(const char *cause)
{
    static const struct {
        const char *sign, *phrase;
    } causes[] = {
        {"getaddrinfo", "sdl.cause.name"},          {"dns", "sdl.cause.name"},
        {"timed out", "sdl.cause.silence"},         {"hs: ", "sdl.cause.stranger"},
        {"closed before", "sdl.cause.refused"},     {"conn fail", "sdl.cause.refused"},
        {"unable to connect", "sdl.cause.refused"},
    };
    if (!cause)
        return say("sdl.cause.refused");
    Line lower = line_format("%s", cause);
    for (char *letter = lower.text; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    for (int32_t i = 0; i < COUNT_OF(causes); i++) {
        if (strstr(lower.text, causes[i].sign))
            return say(causes[i].phrase);
    }
    return line_format("%s", cause);
}

Err link_unreachable(const Link *link, const char *cause, Fault *fault)
{
    Line address = line_format("%.100s", link->address.authority);
    if (*link->trust.objection.text)
        return fault_say(fault, ERR_IO,
                         SAY("sdl.certificate.refused", with_line("address", address),
                             with_line("cause", link->trust.objection)));
    return fault_say(fault, ERR_IO,
                     SAY("sdl.link.unreachable", with_line("address", address),
                         with_line("cause", explain(cause))));
}
