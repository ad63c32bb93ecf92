#include "net/tls.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <string.h>
#include <time.h>

static Err refuse(const char *what, const char *path, Fault *fault)
{
    unsigned long cause = ERR_get_error();
    ERR_clear_error();
    if (ERR_SYSTEM_ERROR(cause))
        return fault_set(fault, ERR_IO, "Cannot read %s: %s.", path,
                         strerror(ERR_GET_REASON(cause)));
    const char *reason = ERR_reason_error_string(cause);
    return fault_set(fault, ERR_MALFORMED, "%s is not %s (%s).", path, what,
                     reason ? reason : "no reason given");
}

static Err fill(SSL_CTX *holder, const char *certificate_path, const char *key_path, Fault *fault)
{
    /* Without a passphrase, OpenSSL would wait for one at the terminal. */
    static char no_passphrase[] = "";
    SSL_CTX_set_default_passwd_cb_userdata(holder, no_passphrase);
    ERR_clear_error();
    if (SSL_CTX_use_certificate_chain_file(holder, certificate_path) != 1)
        return refuse("a usable certificate in PEM form", certificate_path, fault);
    if (SSL_CTX_use_PrivateKey_file(holder, key_path, SSL_FILETYPE_PEM) != 1 ||
        SSL_CTX_check_private_key(holder) != 1)
        return refuse("the certificate's key, in PEM form with no passphrase", key_path, fault);
    return ERR_NONE;
}

Err tls_load(Tls *tls, const char *certificate_path, const char *key_path, Fault *fault)
{
    SSL_CTX *holder = SSL_CTX_new(TLS_server_method());
    CHECK(holder);
    Err err = fill(holder, certificate_path, key_path, fault);
    if (err) {
        SSL_CTX_free(holder);
        return err;
    }
    struct tm end = {0};
    (void)ASN1_TIME_to_tm(X509_get0_notAfter(SSL_CTX_get0_certificate(holder)), &end);
    tls_free(tls);
    *tls = (Tls){holder, timegm(&end)};
    return ERR_NONE;
}

void tls_free(Tls *tls)
{
    SSL_CTX_free(tls->holder);
}

static int on_handshake(SSL *connection, void *context)
{
    SSL_CTX *holder = ((const Tls *)context)->holder;
    STACK_OF(X509) *chain = NULL;
    SSL_CTX_get0_chain_certs(holder, (void *)&chain);
    return SSL_use_cert_and_key(connection, SSL_CTX_get0_certificate(holder),
                                SSL_CTX_get0_privatekey(holder), chain, true);
}

void tls_supply(Tls *tls, SSL_CTX *context)
{
    SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION);
    /* Tickets resume a session with no memory of ours. */
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    CHECK(SSL_CTX_set_cipher_list(context, "ECDHE+AESGCM:ECDHE+CHACHA20") == 1);
    SSL_CTX_set_cert_cb(context, on_handshake, tls);
}
