#include "client/core/trust.h"

#include <openssl/err.h>
#include <openssl/x509v3.h>
#include <stdlib.h>

#include "client/core/phrase.h"

static Line objection_to(int error)
{
    switch (error) {
    case X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT:
        return say("sdl.certificate.selfSigned");
    case X509_V_ERR_SELF_SIGNED_CERT_IN_CHAIN:
    case X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT:
    case X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT_LOCALLY:
    case X509_V_ERR_UNABLE_TO_VERIFY_LEAF_SIGNATURE:
        return say("sdl.certificate.issuer");
    case X509_V_ERR_HOSTNAME_MISMATCH:
    case X509_V_ERR_IP_ADDRESS_MISMATCH:
        return say("sdl.certificate.name");
    case X509_V_ERR_CERT_HAS_EXPIRED:
        return say("sdl.certificate.expired");
    case X509_V_ERR_CERT_NOT_YET_VALID:
        return say("sdl.certificate.early");
    default:
        return line_format("%s", X509_verify_cert_error_string(error));
    }
}

static int verify(X509_STORE_CTX *chain, void *context)
{
    Trust *trust = context;
    bool is_sound = X509_verify_cert(chain) == 1;
    trust->objection = is_sound ? (Line){0} : objection_to(X509_STORE_CTX_get_error(chain));
    return is_sound;
}

bool trust_expect(const Trust *trust, const char *host)
{
    X509_VERIFY_PARAM *wanted = SSL_CTX_get0_param(trust->context);
    X509_VERIFY_PARAM_set_hostflags(wanted, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    if (X509_VERIFY_PARAM_set1_ip_asc(wanted, host))
        return X509_VERIFY_PARAM_set1_host(wanted, NULL, 0);
    return X509_VERIFY_PARAM_set1_ip(wanted, NULL, 0) &&
           X509_VERIFY_PARAM_set1_host(wanted, host, 0);
}

Err trust_open(Trust *trust, const char *host, Fault *fault)
{
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    *trust = (Trust){context};
    if (!context || !SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION) ||
        !SSL_CTX_set_default_verify_paths(context) || !trust_expect(trust, host))
        return fault_set(fault, ERR_IO, "Cannot start TLS.");
    /* The default paths include this file, but say nothing if it cannot be read. */
    const char *file = getenv("SSL_CERT_FILE");
    if (file && *file && !SSL_CTX_load_verify_file(context, file))
        return fault_set(fault, ERR_IO, "No certificate can be read from SSL_CERT_FILE, %.150s.",
                         file);
    ERR_clear_error();
    SSL_CTX_set_mode(context, SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER, NULL);
    SSL_CTX_set_cert_verify_callback(context, verify, trust);
    return ERR_NONE;
}

void trust_close(Trust *trust)
{
    SSL_CTX_free(trust->context);
    *trust = (Trust){0};
}
