/* skepd serve: the one place where the host is given its real clock, threads, store and sockets. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/crew.h"
#include "cli/gang.h"
#include "cli/machine.h"
#include "cli/pace.h"
#include "cli/settings.h"
#include "host/log.h"
#include "host/metrics.h"
#include "store/backup.h"
#include "store/schedule.h"
#include "store/writer.h"

extern const EmbeddedFiles web_files;

enum { STOP_WITHIN_MS = 4000 };

enum { RETURN_MEMORY_MS = 15 * 1000 };
static const int stop_signals[] = {SIGINT, SIGTERM};

typedef struct Server {
    const Arguments *arguments;
    Settings settings;
    Pack *pack;
    Hosts hosts;
    Tls tls;
    NetConfig net_config;
    HostConfig config;
    char lan_url[64];
    Database *database;

    uv_loop_t loop;
    uv_prepare_t before_sleep;
    uv_timer_t ticker, pacer, last_call;
    uv_signal_t signals[COUNT_OF(stop_signals)], hangup;
    Crew *crew;
    Pace pace;
    Writer *writer;
    Host *host;
    Net *net;
    Schedule backups;

    int64_t started_ms, tick_due_us, ticks;
    Histogram lag;
} Server;

static void put_metrics(void *context, Buffer *out)
{
    Server *server = context;
    metrics_gauge(out, "start_timestamp_seconds", "When the server started",
                  server->started_ms / 1000);
    metrics_histogram(out, "loop_lag_seconds", "How late a timer fires on the loop", &server->lag);
    net_put_metrics(server->net, out);
    host_put_metrics(server->host, out);
    writer_put_metrics(server->writer, out);
    schedule_put_metrics(&server->backups, out);
    machine_put_metrics(server->settings.store ? NULL : server->settings.data, out);
}

static void on_batch_due(uv_timer_t *handle UNUSED)
{
}

static void release_if_due(Server *server)
{
    int64_t now_us = machine_steady_us();
    int32_t held = crew_held(server->crew);
    if (!held || now_us < server->pace.due_us)
        return;
    pace_note_batch(&server->pace, held, host_matches_active(server->host), now_us);
    crew_release(server->crew);
}

/* With no result to wait for, even messages are left to gather, and are then read together. */
static void await_next_batch(Server *server)
{
    int64_t left_us = int64_max(0, server->pace.due_us - machine_steady_us());
    if (left_us && !crew_is_busy(server->crew) && !writer_is_busy(server->writer)) {
        usleep((useconds_t)left_us);
        uv_update_time(&server->loop);
        left_us = 0;
    }
    if (crew_held(server->crew))
        uv_timer_start(&server->pacer, on_batch_due, (uint64_t)(left_us + 999) / 1000, 0);
    else
        uv_timer_stop(&server->pacer);
}

/* The other threads are set to work first, since sending takes a while. */
static void on_before_sleep(uv_prepare_t *handle)
{
    Server *server = handle->data;
    host_advance(server->host);
    release_if_due(server);
    writer_release(server->writer);
    net_flush(server->net);
    await_next_batch(server);
}

/* It also ends the loop's sleep, for the host's clocks. */
static void on_tick(uv_timer_t *handle)
{
    Server *server = handle->data;
    int64_t late_us = machine_steady_us() - server->tick_due_us;
    if (server->tick_due_us)
        histogram_add(&server->lag, late_us > 0 ? late_us : 0);
    server->tick_due_us = (int64_t)(uv_now(&server->loop) + HOST_TICK_MS) * 1000;
    schedule_tick(&server->backups, &server->loop);
    if (++server->ticks % (RETURN_MEMORY_MS / HOST_TICK_MS) == 0)
        machine_return_memory(crew_workers(server->crew));
}

static Err reload(Server *server, const Settings *fresh, Fault *fault)
{
    if (server->tls.holder && (!fresh->tls_cert || !fresh->tls_key))
        return fault_set(fault, ERR_MALFORMED, "TLS is turned off only by a restart.");
    if (!server->tls.holder && fresh->tls_cert)
        return fault_set(fault, ERR_MALFORMED, "TLS is turned on only by a restart.");
    if (server->tls.holder)
        TRY(tls_load(&server->tls, fresh->tls_cert, fresh->tls_key, fault));
    host_set_admins(server->host, &fresh->admins);
    log_line("Reloaded %sthe admins, of whom there are %d.",
             server->tls.holder ? "the certificate and " : "", fresh->admins.count);
    for (SettingIndex index = 0; index < SETTING_COUNT; index++) {
        bool is_reloaded =
            index == SETTING_admins || index == SETTING_tls_cert || index == SETTING_tls_key;
        if (!is_reloaded && !bytes_equal(buffer_bytes(&fresh->written[index].text),
                                         buffer_bytes(&server->settings.written[index].text)))
            log_line("The new value of %s waits for a restart.", setting_flags[index].name);
    }
    return ERR_NONE;
}

static void on_hangup(uv_signal_t *handle, int number UNUSED)
{
    Server *server = handle->data;
    Settings fresh;
    Fault fault;
    if (settings_read(server->arguments, &fresh, &fault) || reload(server, &fresh, &fault))
        log_error("Nothing was reloaded. %s", fault.message);
    settings_free(&fresh);
}

/* Nobody has been told of anything that is not on the disk, so this loses no more than a crash. */
static void on_last_call(uv_timer_t *handle UNUSED)
{
    log_line("Stopped without waiting for the work that is left, which nobody was told is done.");
    _exit(EXIT_SUCCESS);
}

/* With its handlers gone, a second signal ends the process at once. */
static void on_stop(uv_signal_t *handle, int number UNUSED)
{
    Server *server = handle->data;
    log_line("Stopping.");
    for (int32_t i = 0; i < COUNT_OF(stop_signals); i++)
        uv_close((uv_handle_t *)&server->signals[i], NULL);
    uv_timer_start(&server->last_call, on_last_call, STOP_WITHIN_MS, 0);
    schedule_stop(&server->backups);
    host_stop(server->host);
    net_stop(server->net);
}

/* The last thing to finish on the loop may leave the host with more to start. */
static void run_dry(Server *server)
{
    do {
        crew_release(server->crew);
        writer_release(server->writer);
        uv_run(&server->loop, UV_RUN_DEFAULT);
    } while (host_advance(server->host) || crew_held(server->crew) ||
             writer_is_busy(server->writer));
}

/* Only the signals that stop it keep the loop running. */
static void run_until_stopped(Server *server)
{
    uv_loop_t *loop = &server->loop;
    uv_handle_t *watchers[] = {(uv_handle_t *)&server->before_sleep, (uv_handle_t *)&server->ticker,
                               (uv_handle_t *)&server->pacer, (uv_handle_t *)&server->last_call,
                               (uv_handle_t *)&server->hangup};
    uv_prepare_init(loop, &server->before_sleep);
    uv_timer_init(loop, &server->ticker);
    uv_timer_init(loop, &server->pacer);
    uv_timer_init(loop, &server->last_call);
    CHECK(uv_signal_init(loop, &server->hangup) == 0);
    for (int32_t i = 0; i < COUNT_OF(watchers); i++) {
        watchers[i]->data = server;
        uv_unref(watchers[i]);
    }
    uv_prepare_start(&server->before_sleep, on_before_sleep);
    uv_timer_start(&server->ticker, on_tick, 0, HOST_TICK_MS);
    uv_signal_start(&server->hangup, on_hangup, SIGHUP);
    for (int32_t i = 0; i < COUNT_OF(stop_signals); i++) {
        CHECK(uv_signal_init(loop, &server->signals[i]) == 0);
        server->signals[i].data = server;
        uv_signal_start(&server->signals[i], on_stop, stop_signals[i]);
    }

    const NetConfig *net = &server->net_config;
    if (server->config.url)
        log_line("Listening at %s.", net->listener.url);
    if (server->config.node)
        log_line("As a node, it has players sent to %s.", server->config.node_url);
    if (net->monitor_listener.descriptor >= 0)
        log_line("Metrics are at %s/metrics.", net->monitor_listener.url);
    printf("%s\n", server->config.url ? server->config.url : net->listener.url);
    (void)fflush(stdout);
    run_dry(server);
    for (int32_t i = 0; i < COUNT_OF(watchers); i++)
        uv_close(watchers[i], NULL);
}

static Err run_loop(Server *server, Fault *fault)
{
    uv_loop_t *loop = &server->loop;
    CHECK(uv_loop_init(loop) == 0);
    server->writer = writer_start(loop, server->database);
    server->crew = crew_start(loop);
    Ports ports = machine_ports(crew_workers(server->crew), writer_storage(server->writer));
    Gang *gang = gang_new(GANG_OF_ALL_CORES);
    ports.parallel = gang_parallel(gang);
    server->host = host_new(&ports, &server->config, server->pack);
    schedule_start(&server->backups);
    Err err = net_start(loop, server->host, &server->net_config, &server->net, fault);
    if (!err)
        run_until_stopped(server);
    host_stop(server->host);
    run_dry(server);
    crew_stop(server->crew);
    writer_stop(server->writer);
    uv_run(loop, UV_RUN_DEFAULT);
    net_free(server->net);
    host_free(server->host);
    gang_free(gang);
    CHECK(uv_loop_close(loop) == 0);
    return err;
}

/* Gives the store the pack, and takes from it the server's key, its uptime and this node's lease.
 */
static Err prepare_store(Server *server, const char *place, Fault *fault)
{
    Bytes bytes = pack_bytes(server->pack);
    PackRecord pack = {*pack_hash(server->pack)};
    buffer_append(&pack.bytes, bytes.data, bytes.size);
    Sweep sweep = {0};
    Heartbeat beat = {.url = server->config.node_url};
    server->config.identity = identity_generate();
    StoreCall calls[] = {{STORE_KEEP_KEY, .identity = &server->config.identity},
                         {STORE_READ_UPTIME, .sweep = &sweep},
                         {STORE_ADD_PACK, .pack = &pack, .now_ms = machine_time_ms()},
                         {STORE_BEAT, .beat = &beat}};
    Err err = ERR_NONE;
    for (int32_t i = 0; i < COUNT_OF(calls) && !err; i++) {
        if (database_perform(server->database, &calls[i]))
            err = fault_set(fault, ERR_IO, "Cannot keep data in %s. %s", place,
                            calls[i].fault.message);
    }
    server->config.uptime = int64_max(sweep.uptime, beat.latest_uptime);
    server->config.node = beat.listed_as;
    server->net_config.has_nodes = beat.listed_as != 0;
    beat_free(&beat);
    buffer_free(&pack.bytes);
    return err;
}

static Bytes web_build(void)
{
    EACH_ITEM (EmbeddedFile, file, web_files) {
        if (strcmp(file->name, "build.txt") == 0)
            return file->bytes;
    }
    return bytes_of(SKEP_VERSION);
}

static void configure(Server *server)
{
    const Settings *settings = &server->settings;
    server->started_ms = machine_time_ms();
    server->config = (HostConfig){
        .url = settings->public_url,
        .keep_matches_ms = (int64_t)settings->keep_days * DAY_MS,
        .keep_saves_ms = (int64_t)settings->keep_saves_days * DAY_MS,
        .admins = settings->admins,
        .registration = settings->registration,
        .quota_bytes = (int64_t)settings->quota_mib << 20,
        .build = web_build(),
    };
    server->net_config = (NetConfig){
        .monitor_listener.descriptor = -1,
        .tls = settings->tls_cert ? &server->tls : NULL,
        .hosts = &server->hosts,
        .proxies = &settings->proxies,
        .max_connections = settings->max_connections,
        .max_per_address = settings->max_per_address,
        .put_metrics = put_metrics,
        .context = server,
        .site = web_files,
        .no_rate_limit = settings->no_rate_limit,
    };
    server->backups.data = settings->data;
    server->backups.folder = settings->backup_dir ? file_path("%s", settings->backup_dir)
                                                  : file_path("%s/backups", settings->data);
    server->backups.interval_s = (int64_t)settings->backup_hours * 3600;
    server->backups.keep = settings->backup_keep;
}

static Err open_ports(Server *server, Fault *fault)
{
    const Settings *settings = &server->settings;
    NetConfig *net = &server->net_config;
    TRY(hosts_init(&server->hosts, settings->hosts, settings->public_url, fault));
    if (net->tls)
        TRY(tls_load(net->tls, settings->tls_cert, settings->tls_key, fault));
    Authority address =
        settings->lan ? (Authority){.port = settings->listen.port} : settings->listen;
    TRY(listener_open(&address, net->tls != NULL, &net->listener, fault));
    if (settings->metrics_listen.port != NO_PORT)
        TRY(listener_open(&settings->metrics_listen, false, &net->monitor_listener, fault));
    if (!settings->public_url && settings->lan) {
        TRY(listener_lan_url(&net->listener, server->lan_url, sizeof server->lan_url, fault));
        server->config.url = server->lan_url;
    }
    server->config.node_url = server->config.url ? server->config.url : net->listener.url;
    return ERR_NONE;
}

static Err serve(Server *server, Fault *fault)
{
    const char *url = server->settings.store, *place = url ? "PostgreSQL" : server->settings.data;
    /* A closed pipe or a file size limit is then an error from write, which is handled. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    (void)signal(SIGHUP, SIG_IGN); /* until there is something to reload */
    if (server->settings.logs_json)
        log_as_json();
    configure(server);
    /* The ports come first, so that a start that fails on them leaves nothing behind. */
    TRY(open_ports(server, fault));
    TRY(url ? database_connect(url, &server->database, fault)
            : database_open(place, &server->database, fault));
    Err err = prepare_store(server, place, fault);
    if (!err) {
        log_line("skepd %s has its data in %s, the key %s and the pack %.12s.", SKEP_VERSION, place,
                 key_hex(&server->config.identity.key).text,
                 hash_hex(pack_hash(server->pack)).text);
        err = run_loop(server, fault);
    }
    database_close(server->database);
    return err;
}

static int run_with_settings(Server *server)
{
    const Settings *settings = &server->settings;
    if (!settings->tls_cert != !settings->tls_key)
        return program_misuse(server->arguments, "tls-cert and tls-key are given together.");
    if (settings->store && settings->backup_hours)
        return program_misuse(server->arguments,
                              "backup-hours is for SQLite, so set it to 0. " POSTGRES_BACKUPS);
    if (arguments_switch(server->arguments, "print-config")) {
        settings_print(settings);
        return EXIT_SUCCESS;
    }
    server->pack =
        settings->pack ? cli_read_pack(server->arguments, settings->pack) : pack_standard();
    if (!server->pack)
        return EXIT_FAILURE;
    Fault fault;
    Err err = serve(server, &fault);
    if (err && settings->logs_json)
        log_error("%s", fault.message);
    else if (err)
        program_fail(server->arguments, &fault);
    tls_free(&server->tls);
    hosts_free(&server->hosts);
    pack_free(server->pack);
    return err ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int run(const Arguments *arguments)
{
    Server server = {arguments};
    Fault fault;
    int status = settings_read(arguments, &server.settings, &fault)
                     ? program_misuse(arguments, "%s", fault.message)
                     : run_with_settings(&server);
    settings_free(&server.settings);
    return status;
}

const Subcommand serve_subcommand = {"serve", "Host matches, boards and the browser client",
                                     .flags = SLICE(setting_flags), .run = run};
