#include "net/peer.h"

static const struct {
    int status;
    const char *phrase;
    Err errs[8];
} statuses[] = {
    {200, "OK"},
    {201, "Created"},
    {304, "Not Modified"},
    {403,
     "Forbidden",
     {ERR_SEALED, ERR_BANNED, ERR_NEEDS_INVITE, ERR_REGISTRATION_CLOSED, ERR_OVER_QUOTA,
      ERR_BAD_ORIGIN}},
    {404, "Not Found", {ERR_NOT_FOUND, ERR_NO_SUCH_SCENARIO}},
    {405, "Method Not Allowed", {ERR_BAD_METHOD}},
    {409, "Conflict", {ERR_REPEATED_RUN}},
    {411, "Length Required", {ERR_LENGTH_REQUIRED}},
    {413, "Content Too Large", {ERR_TOO_LARGE}},
    {422, "Unprocessable Content", {ERR_BAD_RUN, ERR_BAD_SIGNATURE, ERR_UNKNOWN_PACK}},
    {429, "Too Many Requests", {ERR_RATE_LIMITED}},
    {503, "Service Unavailable", {ERR_BUSY, ERR_STORE_FAILED, ERR_STORE_UNSURE}},
};

int http_status_of(Err err)
{
    for (int32_t i = 0; i < COUNT_OF(statuses); i++) {
        for (int32_t j = 0; j < COUNT_OF(statuses[i].errs); j++) {
            if (statuses[i].errs[j] == err)
                return statuses[i].status;
        }
    }
    return 400;
}

const char *http_status_phrase(int status)
{
    for (int32_t i = 0; i < COUNT_OF(statuses); i++) {
        if (statuses[i].status == status)
            return statuses[i].phrase;
    }
    return "Bad Request";
}
