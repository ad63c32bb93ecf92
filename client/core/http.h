/* One HTTP request to a server's API, waited for. */
#ifndef SKEP_CLIENT_CORE_HTTP_H
#define SKEP_CLIENT_CORE_HTTP_H

#include "client/core/address.h"

typedef struct HttpAnswer {
    int32_t status;
    Buffer body; /* the caller frees it */
} HttpAnswer;

/* A POST, or with NULL for `body` a GET. It succeeds if a whole answer of any status came. */
Err http_request(const Address *address, const char *path, const Bytes *body, HttpAnswer *answer,
                 Fault *fault);

/* Appends text to a path, with all but letters, digits and "-._~" as %XX. */
void http_escape(Buffer *path, Bytes text);

#endif
