/* skepd serve: the one place where the host is given its real clock, threads, store and sockets. */
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "host/log.h"
#include "net/net.h"
#include "store/writer.h"

extern const EmbeddedFiles web_files;

enum { SPARE_WORKERS = 6, MAX_KEPT_DAYS = 36500 };

static const int stop_signals[] = {SIGINT, SIGTERM};

typedef struct Server {
    uv_loop_t loop;
    uv_prepare_t before_sleep;
    uv_timer_t ticker;
    uv_signal_t signals[COUNT_OF(stop_signals)];
    Pack *pack;
    Database *database;
    HostConfig config;
    char lan_url[64];
    Host *host;
    Net *net;
} Server;

static int64_t read_clock(void *context UNUSED)
{
    uv_timeval64_t now;
    CHECK(uv_gettimeofday(&now) == 0);
    return now.tv_sec * 1000 + now.tv_usec / 1000;
}

static int64_t read_steady_clock(void *context UNUSED)
{
    return (int64_t)(uv_hrtime() / 1000);
}

static void draw_bytes(void *context UNUSED, uint8_t *bytes, size_t size)
{
    randombytes_buf(bytes, size);
}

typedef struct Work {
    uv_work_t request; /* first, so that one is the other */
    Job job;
} Work;

static void on_work(uv_work_t *request)
{
    const Job *job = &((Work *)request)->job;
    job->work(job->context);
}

static void on_work_done(uv_work_t *request, int status UNUSED)
{
    Job job = ((Work *)request)->job;
    free(request);
    job.done(job.context);
}

/* One for each core, and some to spare so that replays and loads do not hold up commands. libuv
 * reads the number from the environment, where an operator's own comes first. */
static void size_workers(void)
{
    char count[24];
    (void)snprintf(count, sizeof count, "%ld", sysconf(_SC_NPROCESSORS_ONLN) + SPARE_WORKERS);
    CHECK(setenv("UV_THREADPOOL_SIZE", count, false) == 0);
}

static void run_job(void *loop, Job job)
{
    Work *work = memory_copy(&(Work){.job = job}, sizeof(Work));
    CHECK(uv_queue_work(loop, &work->request, on_work, on_work_done) == 0);
}

static void on_before_sleep(uv_prepare_t *handle)
{
    host_advance(((Server *)handle->data)->host);
}

/* It has only to end the loop's sleep. */
static void on_tick(uv_timer_t *handle UNUSED)
{
}

/* With its handlers gone, a second signal ends the process at once, which also loses nothing. */
static void on_signal(uv_signal_t *handle, int number UNUSED)
{
    Server *server = handle->data;
    log_line("Stopping.");
    for (int32_t i = 0; i < COUNT_OF(stop_signals); i++)
        uv_close((uv_handle_t *)&server->signals[i], NULL);
    host_stop(server->host);
    net_stop(server->net);
}

static void watch_loop(Server *server)
{
    uv_prepare_init(&server->loop, &server->before_sleep);
    server->before_sleep.data = server;
    uv_prepare_start(&server->before_sleep, on_before_sleep);
    uv_unref((uv_handle_t *)&server->before_sleep);
    uv_timer_init(&server->loop, &server->ticker);
    uv_timer_start(&server->ticker, on_tick, HOST_TICK_MS, HOST_TICK_MS);
    uv_unref((uv_handle_t *)&server->ticker);
    for (int32_t i = 0; i < COUNT_OF(stop_signals); i++) {
        CHECK(uv_signal_init(&server->loop, &server->signals[i]) == 0);
        server->signals[i].data = server;
        uv_signal_start(&server->signals[i], on_signal, stop_signals[i]);
    }
}

static Err run_loop(Server *server, const NetConfig *config, Fault *fault)
{
    const char *public_url = server->config.url;
    uv_loop_t *loop = &server->loop;
    size_workers();
    CHECK(uv_loop_init(loop) == 0);
    Writer *writer = writer_start(loop, server->database);
    Ports ports = {
        {read_clock, read_steady_clock}, {draw_bytes}, {run_job, loop}, writer_storage(writer)};
    server->host = host_new(&ports, &server->config, server->pack);

    Err err = net_start(loop, server->host, config, &server->net, fault);
    if (!err) {
        watch_loop(server);
        if (public_url)
            log_line("Listening at %s.", config->listener.url);
        printf("%s\n", public_url ? public_url : config->listener.url);
        (void)fflush(stdout);
        /* The last thing to finish on the loop may leave the host with more to start. */
        do
            uv_run(loop, UV_RUN_DEFAULT);
        while (host_advance(server->host));
        uv_close((uv_handle_t *)&server->before_sleep, NULL);
        uv_close((uv_handle_t *)&server->ticker, NULL);
    }
    host_stop(server->host);
    writer_stop(writer);
    uv_run(loop, UV_RUN_DEFAULT);
    net_free(server->net);
    host_free(server->host);
    CHECK(uv_loop_close(loop) == 0);
    return err;
}

/* Gives the store the pack, and takes the server's key and uptime from it. */
static Err prepare_store(Server *server, const char *folder, Fault *fault)
{
    Bytes bytes = pack_bytes(server->pack);
    PackRecord pack = {*pack_hash(server->pack)};
    buffer_append(&pack.bytes, bytes.data, bytes.size);
    Sweep sweep = {0};
    server->config.identity = identity_generate();
    StoreCall calls[] = {{STORE_KEEP_KEY, .identity = &server->config.identity},
                         {STORE_READ_UPTIME, .sweep = &sweep},
                         {STORE_ADD_PACK, .pack = &pack, .now_ms = read_clock(NULL)}};
    Err err = ERR_NONE;
    for (int32_t i = 0; i < COUNT_OF(calls) && !err; i++) {
        if (database_perform(server->database, &calls[i]))
            err = fault_set(fault, ERR_IO, "Cannot use the data folder %s. %s", folder,
                            calls[i].fault.message);
    }
    server->config.uptime = sweep.uptime;
    buffer_free(&pack.bytes);
    return err;
}

static Err serve(const Arguments *arguments, Server *server, const Authority *address,
                 const Hosts *hosts, Fault *fault)
{
    const char *folder = arguments_text(arguments, "data");
    NetConfig config = {.hosts = hosts,
                        .site = web_files,
                        .no_rate_limit = arguments_switch(arguments, "no-rate-limit")};
    /* The port comes first, so that a start that fails on it leaves nothing behind. */
    TRY(listener_open(address, &config.listener, fault));
    server->config.url = arguments_text(arguments, "public-url");
    if (!server->config.url && arguments_switch(arguments, "lan")) {
        TRY(listener_lan_url(&config.listener, server->lan_url, sizeof server->lan_url, fault));
        server->config.url = server->lan_url;
    }
    TRY(database_open(folder, &server->database, fault));
    Err err = prepare_store(server, folder, fault);
    if (!err) {
        log_line("skepd %s has its data in %s, the key %s and the pack %.12s.", SKEP_VERSION,
                 folder, key_hex(&server->config.identity.key).text,
                 hash_hex(pack_hash(server->pack)).text);
        err = run_loop(server, &config, fault);
    }
    database_close(server->database);
    return err;
}

static bool read_days(const Arguments *arguments, const char *flag, int64_t *time_ms)
{
    int32_t days = 0;
    bool fits = arguments_int(arguments, flag, 0, MAX_KEPT_DAYS, &days);
    *time_ms = (int64_t)days * 24 * 3600 * 1000;
    return fits;
}

static bool read_admins(const Arguments *arguments, HostConfig *config)
{
    static const char gaps[] = ", \t\r\n";
    const char *list = arguments_text(arguments, "admins");
    for (list += strspn(list, gaps); *list; list += strspn(list, gaps)) {
        Bytes entry = {(const uint8_t *)list, strcspn(list, gaps)};
        /* The entry is not repeated, since it may be most of a secret that was pasted by mistake.
         */
        if (config->admins.count == MAX_ADMINS ||
            !key_parse(entry, &config->admins.items[config->admins.count])) {
            program_misuse(arguments,
                           "--admins takes up to %d public keys of 64 hex digits, and entry %d "
                           "does not fit.",
                           MAX_ADMINS, config->admins.count + 1);
            return false;
        }
        config->admins.count++;
        list += entry.size;
    }
    return true;
}

static int run(const Arguments *arguments)
{
    const char *listen = arguments_text(arguments, "listen");
    Authority address;
    if (!authority_parse(bytes_of(listen), &address) || address.port == NO_PORT)
        return program_misuse(
            arguments, "--listen takes HOST:PORT, such as 0.0.0.0:7537 or [::]:7537, not \"%s\".",
            listen);
    if (arguments_switch(arguments, "lan"))
        address.host[0] = '\0';
    if (!arguments_text(arguments, "data")[0])
        return program_misuse(arguments, "--data needs the name of a folder.");
    /* A closed pipe or a file size limit is then an error from write, which is handled. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);

    Server server = {0};
    if (!read_days(arguments, "keep-days", &server.config.keep_matches_ms) ||
        !read_days(arguments, "keep-saves-days", &server.config.keep_saves_ms) ||
        !read_admins(arguments, &server.config))
        return EXIT_USAGE;
    Hosts hosts;
    Fault fault;
    int status = EXIT_FAILURE;
    if (hosts_init(&hosts, arguments_text(arguments, "hosts"),
                   arguments_text(arguments, "public-url"), &fault))
        status = program_misuse(arguments, "%s", fault.message);
    else
        server.pack = cli_load_pack(arguments);
    if (server.pack) {
        Err err = serve(arguments, &server, &address, &hosts, &fault);
        status = err ? program_fail(arguments, &fault) : EXIT_SUCCESS;
        pack_free(server.pack);
    }
    hosts_free(&hosts);
    return status;
}

static const Flag flags[] = {
    {"listen", "HOST:PORT", "Where to serve; port 0 picks a free one", "127.0.0.1:7537",
     .from_environment = true},
    {"lan", NULL, "Serve on every IPv4 interface, and print an address for friends",
     .from_environment = true},
    {"data", "DIR", "The folder for skep.db", "data", .from_environment = true},
    {"pack", "DIR", "Serve this pack in place of the standard one", .from_environment = true},
    {"public-url", "URL", "Where players reach the server", .from_environment = true},
    {"hosts", "LIST", "The host names that players may dial, with commas between",
     .from_environment = true},
    {"admins", "LIST", "The public keys that may moderate, with commas between", "",
     .from_environment = true},
    {"keep-days", "N", "Drop unranked matches that have not been played for so long; 0 never", "90",
     .from_environment = true},
    {"keep-saves-days", "N", "Drop saves that are so old; 0 never", "0", .from_environment = true},
    {"no-rate-limit", NULL, "Lift the rates and the caps on each address, for tests",
     .from_environment = true},
};

const Subcommand serve_subcommand = {"serve", "Host matches, boards and the browser client",
                                     .flags = SLICE(flags), .run = run};
