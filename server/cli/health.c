/* skepd health: asks the server that has the same settings for /readyz. */
#include <openssl/ssl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/settings.h"

enum { PATIENCE_S = 4 };

static void on_alarm(int number UNUSED)
{
    static const char complaint[] = "skepd: The server did not answer within 4 seconds.\n";
    (void)!write(STDERR_FILENO, complaint, sizeof complaint - 1);
    _exit(1);
}

/* It is this machine's own server, under a name that its certificate does not have. So that is not
 * checked, and nothing is sent that needs it. */
static BIO *dial(const char *target, bool is_secure)
{
    BIO *link = BIO_new_connect(target);
    CHECK(link);
    if (!is_secure)
        return link;
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    CHECK(context);
    link = BIO_push(BIO_new_ssl(context, true), link);
    SSL_CTX_free(context);
    return link;
}

static Err ask(const Arguments *arguments UNUSED, const Settings *settings, Fault *fault)
{
    bool has_own_port = settings->metrics_listen.port != NO_PORT;
    const Authority *address = has_own_port ? &settings->metrics_listen : &settings->listen;
    const char *host = listener_own_host(address->host);
    char target[MAX_HOST_BYTES + 16], answer[2048];
    (void)snprintf(target, sizeof target, strchr(host, ':') ? "[%s]:%d" : "%s:%d", host,
                   address->port);
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGALRM, on_alarm);
    alarm(PATIENCE_S);

    BIO *link = dial(target, settings->tls_cert && !has_own_port);
    size_t size = 0, more;
    if (BIO_puts(link, "GET /readyz HTTP/1.0\r\n\r\n") > 0) {
        while (size < sizeof answer - 1 &&
               BIO_read_ex(link, answer + size, sizeof answer - 1 - size, &more) == 1)
            size += more;
    }
    BIO_free_all(link);
    answer[size] = '\0';
    const char *body = strstr(answer, "\r\n\r\n");
    if (!body)
        return fault_set(fault, ERR_IO, "No server answers at %s.", target);
    if (strncmp(answer, "HTTP/1.1 200 ", 13) != 0)
        return fault_set(fault, ERR_IO, "The server is not ready: %.*s",
                         (int)strcspn(body + 4, "\n"), body + 4);
    puts("The server is ready.");
    return ERR_NONE;
}

static int run(const Arguments *arguments)
{
    return settings_run(arguments, ask);
}

const Subcommand health_subcommand = {"health",
                                      "Exit with 0 if the server that has these settings is ready",
                                      .flags = SETTING_FLAGS_UP_TO(tls_cert), .run = run};
