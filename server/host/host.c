#include <stdlib.h>
#include <string.h>

#include "host/match.h"
#include "host/shelf.h"

Host *host_new(const Ports *ports, const HostConfig *config, const Pack *pack)
{
    Host *host = memory_new(1, sizeof *host);
    *host = (Host){.ports = *ports, .config = *config, .pack = pack};
    host->steady_start_ms = host_steady_us(host) / 1000;
    host->next_sweep = host_uptime(host) + HOST_TICK_MS;
    host->node = (Node){config->node, host_uptime(host), host_uptime(host) + LEASE_MS, .count = 1};
    STAILQ_INIT(&host->awake);
    TAILQ_INIT(&host->idle);
    TAILQ_INIT(&host->viewings);
    lane_init(&host->verifying, "runs are waiting to be verified");
    lane_init(&host->stepping, "replays are waiting to take a step");
    lane_init(&host->showing, "replays are waiting to be shown");
    shelf_init(host);
    return host;
}

const char *registration_name(Registration registration)
{
    static const char *const names[REGISTRATION_COUNT] = {"open", "invite", "closed"};
    return names[registration];
}

void host_set_admins(Host *host, const Admins *admins)
{
    host->config.admins = *admins;
}

void host_put_metrics(const Host *host, Buffer *out)
{
    int32_t players = 0;
    for (const Session *at = LIST_FIRST(&host->sessions); at; at = LIST_NEXT(at, host_link))
        players += at->authenticated && at->link;
    metrics_gauge(out, "players", "Connections that have logged in.", players);
    metrics_gauge(out, "matches", "Matches in memory.", host->match_count);
    metrics_gauge(out, "matches_active", "Those that have a connection, or work to do.",
                  host_matches_active(host));
    metrics_gauge(out, "replays", "Open replays.", host->viewing_count);
    metrics_gauge(out, "verify_queue_length", "Runs that wait to be verified.",
                  host->verifying.waiting);
    metrics_gauge(out, "replay_queue_length", "Replays and ghosts that wait for a worker.",
                  host->showing.waiting + host->stepping.waiting);
    metrics_histogram(out, "command_seconds", "From a command's arrival to its answer.",
                      &host->command_times);
    metrics_histogram(out, "verify_seconds", "From a run's arrival to its answer.",
                      &host->verify_times);
    metrics_outcomes(out, "requests_total", "Answers on WebSockets.", &host->answers);
    metrics_outcomes(out, "verifications_total", "Runs that were taken in, by their answers.",
                     &host->verdicts);
    node_put_metrics(&host->node, out);
}

void host_stop(Host *host)
{
    host->is_stopping = true;
    sessions_close(host, CLOSE_STOPPING, "The server is stopping.");
    matches_wake(host);
}

void host_free(Host *host)
{
    host_advance(host);
    matches_evict(host, INT64_MAX);
    CHECK(host->match_count == 0 && host->verifying.running == 0 && host->viewing_count == 0);
    shelf_free(host);
    node_free(&host->node);
    free(host->sweep.due.items);
    free(host->sweep.expired.items);
    free(host);
}

void host_wake(Host *host, Actor *actor)
{
    if (!actor->awake)
        STAILQ_INSERT_TAIL(&host->awake, actor, link);
    actor->awake = true;
}

bool host_advance(Host *host)
{
    host_tick(host);
    bool acted = !STAILQ_EMPTY(&host->awake);
    while (!STAILQ_EMPTY(&host->awake)) {
        Actor *actor = STAILQ_FIRST(&host->awake);
        STAILQ_REMOVE_HEAD(&host->awake, link);
        actor->awake = false;
        actor->act(actor->owner);
    }
    matches_evict(host, host_now_ms(host));
    return node_advance(host) || acted;
}

int32_t host_matches_in_memory(const Host *host)
{
    return host->match_count;
}

int32_t host_matches_active(const Host *host)
{
    return host->match_count - host->idle_count;
}

int64_t host_now_ms(const Host *host)
{
    return host->ports.clock.now_ms(host->ports.clock.context);
}

int64_t host_steady_us(const Host *host)
{
    return host->ports.clock.steady_us(host->ports.clock.context);
}

int64_t host_uptime(const Host *host)
{
    return host->config.uptime + 1 + host_steady_us(host) / 1000 - host->steady_start_ms;
}

int64_t host_shared_uptime(const Host *host)
{
    return host_uptime(host) + host->node.uptime_lead;
}

bool host_seals(const Host *host, int64_t closes_ms)
{
    return host_now_ms(host) < closes_ms;
}

int64_t host_midnight_ms(const Host *host)
{
    return (host_now_ms(host) / DAY_MS + 1) * DAY_MS;
}

bool host_has_admin(const Host *host, const PublicKey *key)
{
    EACH_ITEM (PublicKey, admin, host->config.admins) {
        if (key_equal(admin, key))
            return true;
    }
    return false;
}

void host_draw(const Host *host, uint8_t *bytes, size_t size)
{
    host->ports.entropy.fill(host->ports.entropy.context, bytes, size);
}

void host_draw_hex(const Host *host, char *text, size_t size)
{
    Hash drawn;
    host_draw(host, drawn.bytes, HASH_BYTES);
    memcpy(text, hash_hex(&drawn).text, size - 1);
    text[size - 1] = '\0';
}

void host_work(const Host *host, Job job)
{
    host->ports.workers.run(host->ports.workers.context, job);
}

void host_store(const Host *host, StoreCall *slot, StoreCall call)
{
    *slot = call;
    slot->now_ms = call.now_ms ? call.now_ms : host_now_ms(host);
    slot->sender = host->node.number;
    host->ports.storage.submit(host->ports.storage.context, slot);
}

void asker_answer(Asker asker, const Fault *fault, Buffer *body)
{
    bool failed = fault && fault->code;
    asker.give(asker.context, (Answer){failed ? fault : NULL, buffer_bytes(body)});
    buffer_free(body);
}
