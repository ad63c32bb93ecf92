/* Requests on a WebSocket, one at a time and waited for. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "client/cli/cli.h"

enum { POLL_US = 500, RETRY_US = 500 * 1000, MOST_TRIES = 20, SIGN_IN_S = 20 };

typedef struct Awaited {
    Kept *answer;
    Fault *fault;
    bool has_come;
} Awaited;

static void await_news(Client *client)
{
    int32_t shown = client->notice.number;
    while (!client_poll(client))
        usleep(POLL_US);
    if (client->notice.number != shown)
        fprintf(stderr, "Notice: %s\n", client->notice.text);
}

int remote_open(const Arguments *arguments, Client **client)
{
    *client = NULL;
    Caller caller;
    int status = caller_read(arguments, &caller);
    if (status != EXIT_SUCCESS)
        return status;
    if (!caller.has_key)
        return program_fail(arguments, &(Fault){ERR_BAD_KEY, "This needs a key. Give --key, or "
                                                             "make one with skep keygen."});
    Name name = {0};
    memcpy(name.text, key_fingerprint(&caller.identity.key).text, FINGERPRINT_DIGITS);
    Fault fault;
    if (client_new(&caller.address, &caller.identity, &name, client, &fault))
        return program_fail(arguments, &fault);
    const char *invite = arguments_given(arguments, "invite", &(FlagName){""});
    if (invite)
        client_offer_invite(*client, invite);
    while ((*client)->state != CLIENT_READY && !(*client)->trouble.code)
        await_news(*client);
    if ((*client)->state == CLIENT_READY)
        return EXIT_SUCCESS;
    status = program_fail(arguments, &(*client)->trouble);
    client_free(*client);
    *client = NULL;
    return status;
}

static void on_reply(void *owner, const Value *answer, const Fault *refusal)
{
    static const Fault lost = {ERR_IO, "The connection was lost before the server answered."};
    Awaited *awaited = owner;
    awaited->has_come = true;
    kept_set(awaited->answer, answer);
    *awaited->fault = answer ? (Fault){0} : *(refusal ? refusal : &lost);
}

static Err ask_once(Client *client, const char *type, const Batch *fields, Kept *answer,
                    Fault *fault)
{
    if (client->state != CLIENT_READY)
        return fault_set(fault, ERR_IO, "%s", client->trouble.message);
    Batch copy = {.count = fields->count};
    put_raw(&copy.bytes, buffer_bytes(&fields->bytes));
    Awaited awaited = {answer, fault};
    client_request(client, type, &copy, on_reply, &awaited);
    while (!awaited.has_come)
        await_news(client);
    if (fault->code && client->state == CLIENT_STOPPED)
        *fault = client->trouble;
    return fault->code;
}

/* At the node that has the match, or back at the server's own address if that one is dead. */
static void await_sign_in(Client *client)
{
    uint64_t until_ns = uv_hrtime() + (uint64_t)SIGN_IN_S * 1000000000;
    bool has_strayed = false;
    while (client->state == CLIENT_DIALLING && uv_hrtime() < until_ns) {
        await_news(client);
        has_strayed = has_strayed || client->trouble.code;
    }
    if (has_strayed)
        usleep(RETRY_US);
}

Err remote_ask(Client *client, const char *type, Batch *fields, Kept *answer, Fault *fault)
{
    Err err = ask_once(client, type, fields, answer, fault);
    for (int32_t tries = 1; tries < MOST_TRIES && err_may_pass(err); tries++) {
        if (err == ERR_MOVED)
            await_sign_in(client);
        else
            usleep(RETRY_US);
        err = ask_once(client, type, fields, answer, fault);
    }
    buffer_free(&fields->bytes);
    return err;
}

int remote_tell(const Arguments *arguments, const char *type, Batch *fields, const char *done)
{
    Client *client;
    int status = remote_open(arguments, &client);
    if (!client) {
        buffer_free(&fields->bytes);
        return status;
    }
    Kept answer = {0};
    Fault fault;
    if (remote_ask(client, type, fields, &answer, &fault))
        status = program_fail(arguments, &fault);
    else
        puts(arguments_switch(arguments, "json") ? "{\"ok\":true}" : done);
    kept_set(&answer, NULL);
    client_free(client);
    return status;
}
