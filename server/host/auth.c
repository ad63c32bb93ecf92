/* Logging in: a key proves itself by signing this connection's nonce and the host that it dialled.
 */
#include <stdlib.h>

#include "host/messages.h"

typedef struct Login {
    Request *request;
    StoreCall call;
    Player player;
} Login;

static void on_registered(void *context)
{
    Login *login = context;
    Request *request = login->request;
    if (login->call.fault.code) {
        request_refuse(request, &login->call.fault);
    } else {
        request->session->player = login->player;
        request->session->authenticated = true;
        Packet *reply = request_reply(request, 1);
        put_text_at(&reply->buffer, "name", login->player.name.text);
        request_finish(request, reply);
    }
    free(login);
}

Err on_auth(Request *request, Fault *fault)
{
    Session *session = request->session;
    if (session->authenticated)
        return fault_set(fault, ERR_ALREADY_DONE, "This connection has logged in already.");
    Player player;
    Signature signature;
    Bytes name, dialled;
    TRY(request_fixed(request, "key", player.key.bytes, KEY_BYTES, fault));
    TRY(request_fixed(request, "sig", signature.bytes, SIGNATURE_BYTES, fault));
    TRY(request_text(request, "name", &name, fault));
    TRY(request_text(request, "host", &dialled, fault));
    TRY(name_read(name, &player.name, fault));
    TRY(session->transport->check_host(session->link, dialled, fault));
    if (!auth_is_signed(&player.key, &session->nonce, dialled, &signature))
        return fault_set(fault, ERR_BAD_SIGNATURE,
                         "The signature is not that key's, for this nonce and host.");

    Login *login = memory_new(1, sizeof *login);
    *login = (Login){request, .player = player};
    host_store(session->host, &login->call,
               (StoreCall){STORE_REGISTER, .player = &login->player, on_registered, login});
    return ERR_NONE;
}
