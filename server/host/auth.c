/* Who a connection is. A key proves itself by signing the connection's nonce and the host that it
 * dialled, and has one name at a time. */
#include <stdlib.h>

#include "host/bulletin.h"
#include "host/edicts.h"
#include "host/messages.h"

typedef struct Login {
    Request *request;
    StoreCall call;
    Admission admission;
    Bytes name;  /* as it was asked for */
    Edict edict; /* of a new name */
} Login;

static void finish(Login *login, const Fault *fault)
{
    Request *request = login->request;
    if (fault->code) {
        request_refuse(request, fault);
    } else {
        Session *session = request->session;
        bool is_arriving = !session->authenticated;
        session->player = login->admission.player;
        session->authenticated = true;
        Packet *reply = request_reply(request, 2);
        put_text_at(&reply->buffer, "name", login->admission.player.name.text);
        put_bool_at(&reply->buffer, "admin",
                    host_has_admin(session->host, &login->admission.player.key));
        request_finish(request, reply);
        if (is_arriving && session_check_voice(session, NULL))
            bulletin_send_mute(session, NULL);
    }
    free(login);
}

static void on_registered(void *context)
{
    Login *login = context;
    finish(login, &login->call.fault);
}

static Err register_key(Login *login, Fault *fault)
{
    const Session *session = login->request->session;
    if (!session->link)
        return fault_plain(fault, ERR_NOT_AUTHENTICATED);
    Admission *admission = &login->admission;
    Registration registration =
        admission->is_admin ? REGISTRATION_OPEN : session->host->config.registration;
    if (registration == REGISTRATION_CLOSED)
        return fault_plain(fault, ERR_REGISTRATION_CLOSED);
    TRY(name_read(login->name, &admission->player.name, fault));
    if (registration == REGISTRATION_INVITE && admission->invite.size == 0)
        return fault_plain(fault, ERR_NEEDS_INVITE);
    TRY(session_spend(session, RATE_REGISTER, fault));
    StoreCall call = {STORE_REGISTER, .player = &admission->player, on_registered, login};
    if (registration == REGISTRATION_INVITE)
        call = (StoreCall){STORE_REDEEM, .admission = admission, on_registered, login};
    host_store(session->host, &login->call, call);
    return ERR_NONE;
}

static void on_looked_up(void *context)
{
    Login *login = context;
    Fault fault = login->call.fault;
    login->request->session->muted_until_ms = login->admission.muted_until_ms;
    if (fault.code || login->admission.player.name.text[0] || register_key(login, &fault))
        finish(login, &fault);
}

Err on_auth(Request *request, Fault *fault)
{
    Session *session = request->session;
    if (session->authenticated)
        return fault_set(fault, ERR_ALREADY_DONE, "This connection has logged in already.");
    Player player = {0};
    Signature signature;
    Bytes name = {0}, invite = {0}, dialled;
    TRY(request_fixed(request, "key", player.key.bytes, KEY_BYTES, fault));
    TRY(request_fixed(request, "sig", signature.bytes, SIGNATURE_BYTES, fault));
    TRY(request_text(request, "name", &name, fault));
    TRY(request_text(request, "host", &dialled, fault));
    if (request_has(request, "invite"))
        TRY(request_text(request, "invite", &invite, fault));
    /* A key that has been moved to another device need not know its name. */
    if (name.size)
        TRY(name_read(name, &player.name, fault));
    TRY(session->transport->check_host(session->link, dialled, fault));
    if (!auth_is_signed(&player.key, &session->nonce, dialled, &signature))
        return fault_set(fault, ERR_BAD_SIGNATURE,
                         "The signature is not that key's, for this nonce and host.");

    Login *login = memory_new(1, sizeof *login);
    *login = (Login){
        request,
        .admission = {player, session->address, host_has_admin(session->host, &player.key), invite},
        name};
    host_store(session->host, &login->call,
               (StoreCall){STORE_ADMIT, .admission = &login->admission, on_looked_up, login});
    return ERR_NONE;
}

static void on_renamed(void *context)
{
    Login *login = context;
    if (!login->call.fault.code)
        edict_enforce(login->request->session->host, &login->edict, NULL);
    finish(login, &login->call.fault);
}

Err on_rename(Request *request, Fault *fault)
{
    Player player = request->session->player;
    Bytes name;
    TRY(request_text(request, "name", &name, fault));
    TRY(name_read(name, &player.name, fault));
    TRY(session_check_voice(request->session, fault));
    Login *login = memory_copy(&(Login){request, .admission = {player}}, sizeof(Login));
    login->edict = edict_of("take_name");
    login->edict.player = player;
    host_store(request->session->host, &login->call,
               (StoreCall){STORE_RENAME, .player = &login->admission.player, on_renamed, login,
                           .edict = &login->edict});
    return ERR_NONE;
}
