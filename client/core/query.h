/* A question whose answer a screen shows, such as a menu or a preview. The screen says at every
 * frame what it wants to know, and the query asks only when that, or the world, has changed. One
 * request is under way at a time, so a moving cursor never floods a slow connection. */
#ifndef SKEP_CLIENT_CORE_QUERY_H
#define SKEP_CLIENT_CORE_QUERY_H

#include "client/core/client.h"

/* Has no question when zeroed. It must not move once it has one. */
typedef struct Query {
    Kept answer;
    Fault refusal;

    Client *client;
    Batch fields;
    bool waiting;
    bool superseded; /* what it is waiting for answers an earlier question */
    bool due;
    uint64_t not_before_ms;
} Query;

/* Frees `fields`, which may be NULL. Other fields than the last time drop the answer at once. */
void query_ask(Query *query, Client *client, const char *type, Batch *fields);
/* Keeps the answer until a fresh one comes, which is asked for after that long. */
void query_refresh(Query *query, int32_t delay_ms);
/* Drops the question and its answer, and frees all that it holds. */
void query_clear(Query *query);

/* Whether the answer that it has, if any, is about to be replaced. */
bool query_is_busy(const Query *query);
/* A key of the answer, or NULL. */
const Value *query_get(const Query *query, const char *key);

#endif
