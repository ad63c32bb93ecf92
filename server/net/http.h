/* One HTTP request and its response. http.c reads, routes.c decides, and response.c writes. */
#ifndef SKEP_NET_HTTP_H
#define SKEP_NET_HTTP_H

#include "net/peer.h"

enum { MAX_QUERY_FIELDS = 32, MAX_URL_BYTES = 4096 };
enum { BODY_MS = 60 * 1000 }; /* to send a request's body, or to read a response */

typedef struct Route Route;

struct Exchange {
    Net *net;
    Peer *peer;         /* NULL once the socket has let go */
    int32_t references; /* its socket, the host while it is asked, and `watch` */
    const Route *route;
    bool wants_head_only;
    bool is_reading;

    char url[MAX_URL_BYTES]; /* the decoded path and query fields, each with a NUL after it */
    const char *fields[MAX_QUERY_FIELDS];
    int32_t field_count;
    BoardQuery board;
    Buffer request_body;

    Buffer headers, own_body;
    Err outcome;
    Bytes unsent[2]; /* of the headers and the body */
    int descriptor;  /* a second one of the socket's, for `watch` */
    uv_poll_t watch; /* its `data` is NULL until there is a response */
};

struct Route {
    const char *path; /* one that ends with a slash takes whatever follows it */
    bool posts;       /* it takes POST and a body, and otherwise GET and HEAD */
    Rate rate;
    void (*serve)(Exchange *exchange);
};

/* routes.c */
const Route *routes_match(const Peer *peer, const char *path);

/* board_routes.c */
void serve_board(Exchange *exchange);
void serve_history(Exchange *exchange);
void serve_splits(Exchange *exchange);

/* A request header's value, or "" if it is absent or very long. Only until the host is asked. */
typedef struct HeaderText {
    char text[512];
} HeaderText;
HeaderText http_header(const Exchange *exchange, enum lws_token_indexes header);

/* What follows the route's own path. */
const char *http_rest_of_path(const Exchange *exchange);
/* What follows "NAME=" in a query's field, or NULL if it has another name. */
const char *http_value_in(const char *field, const char *name);
/* The value of the query's last field of that name, or empty. */
Bytes http_field(const Exchange *exchange, const char *name);

/* Refuses a browser that a page of some other site has sent here. */
Err http_check_origin(const Exchange *exchange, Fault *fault);

void http_stop_reading(Exchange *exchange);
void exchange_release(Exchange *exchange);

/* response.c. Headers are added before the response, whose body must outlive the exchange. */
void http_add_header(Exchange *exchange, const char *name, const char *value);
void http_respond(Exchange *exchange, int status, const char *type, Bytes body);
void http_respond_json(Exchange *exchange, int status, Bytes encoded);
void http_refuse(Exchange *exchange, const Fault *fault);
/* Tells a client that has asked first to send its body. */
void http_continue(Exchange *exchange);
/* Once, when the socket lets go. */
void response_close(Exchange *exchange);

/* Marks the exchange as the host's, and gives an asker that calls `give` with it. */
Asker http_asker(Exchange *exchange, void (*give)(void *exchange, Answer answer));
/* For `give` to call first. False if there is no more to do: the socket has gone, and so has the
 * exchange, or the answer was a refusal and has been passed on. */
bool http_take_answer(Exchange *exchange, Answer answer);
void http_give_json(void *exchange, Answer answer);

#endif
