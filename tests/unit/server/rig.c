/* The rig's side of the host's ports. */
#include "tests/unit/server/rig.h"

#include "host/replay.h"
#include "store/sqlite.h"

static int64_t read_clock(void *rig)
{
    return ((Rig *)rig)->now_ms;
}

static int64_t read_steady_clock(void *rig)
{
    return read_clock(rig) * 1000;
}

static void draw_bytes(void *rig, uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)test_random(&((Rig *)rig)->seed, 256);
}

static void queue_job(void *context, Job job)
{
    RigNode *node = context;
    ARRAY_PUSH(node->rig->pending, (Pending){node, job});
}

static void queue_call(void *context, StoreCall *call)
{
    RigNode *node = context;
    ARRAY_PUSH(node->rig->pending, (Pending){node, {NULL, call->done, call->context}, call});
}

static void note_views(Shadow *shadow)
{
    for (int32_t team = 0; team < setup_team_count(sim_setup(shadow->sim)); team++)
        ARRAY_PUSH(shadow->views, state_hash(sim_view_state(shadow->sim, team)));
}

static void follow_progress(Shadow *shadow, const Progress *progress)
{
    for (int32_t i = progress->first; i < progress->journal->entries.count; i++) {
        const JournalEntry *entry = &progress->journal->entries.items[i];
        assert_ok(replay_entry(shadow->sim, progress->journal, i, &fault));
        if (entry->seat == NO_SEAT)
            shadow->time_outs++;
        else if (entry->by_bot)
            shadow->bot_moves++;
        else
            shadow->seq[entry->seat]++;
        note_views(shadow);
    }
}

static void follow_commit(Rig *rig, const StoreCall *call)
{
    if (call->verb == STORE_CREATE_MATCH) {
        Setup setup;
        assert_ok(terms_setup(&call->record->terms, rig->pack, &setup, &fault));
        rig->shadow = memory_copy(&(Shadow){call->record->id, sim_new(&setup)}, sizeof(Shadow));
        ARRAY_PUSH(rig->shadows, rig->shadow);
        note_views(rig->shadow);
    }
    for (int32_t i = 0; call->verb == STORE_APPEND && i < rig->shadows.count; i++) {
        if (strcmp(rig->shadows.items[i]->id.text, call->progress->match.text) == 0)
            follow_progress(rig->shadows.items[i], call->progress);
    }
}

static Luck draw_luck(const RigNode *node, StoreVerb verb)
{
    Rig *rig = node->rig;
    Luck luck = node->is_crashing || rig->store_is_away ? LUCK_FAILED : rig->next_luck[verb];
    rig->next_luck[verb] = LUCK_GOOD;
    if (luck || test_random(&rig->seed, 100) >= rig->bad_luck_percent)
        return luck;
    if (verb == STORE_LOAD_MATCH)
        return test_random(&rig->seed, 2) ? LUCK_FAILED : LUCK_TORN_SNAPSHOT;
    return (Luck)(LUCK_FAILED + test_random(&rig->seed, 3));
}

static void perform(const RigNode *node, StoreCall *call)
{
    Rig *rig = node->rig;
    Luck luck = draw_luck(node, call->verb);
    rig->calls[call->verb]++;
    rig->lucks[luck]++;
    if (luck != LUCK_FAILED && luck != LUCK_UNSURE_LOST) {
        /* The SQL fails only if the host asks for what its own records forbid. */
        assert_int_not_equal(database_perform(rig->database, call), ERR_STORE_FAILED);
        rig->fenced += call->lease && call->fault.code == ERR_MOVED;
        if (!call->fault.code)
            follow_commit(rig, call);
    }
    if (luck == LUCK_TORN_SNAPSHOT)
        call->saved->snapshot.size /= 2;
    else if (luck)
        fault_format(&call->fault, luck == LUCK_FAILED ? ERR_STORE_FAILED : ERR_STORE_UNSURE,
                     "Bad luck.");
}

static Pending *choose_pending(Rig *rig)
{
    int32_t count = rig->pending.count, first = count ? test_random(&rig->seed, count) : 0;
    for (int32_t i = 0; i < count; i++) {
        Pending *pending = &rig->pending.items[(first + i) % count];
        if (!pending->node->is_frozen)
            return pending;
    }
    return NULL;
}

bool rig_step(Rig *rig)
{
    for (int32_t i = 0; i < rig->node_count; i++) {
        if (rig->nodes[i].host && !rig->nodes[i].is_frozen)
            host_advance(rig->nodes[i].host);
    }
    Pending *chosen = choose_pending(rig);
    if (!chosen)
        return false;
    Pending was = *chosen;
    chosen->has_run = true;
    if (was.has_run) {
        *chosen = rig->pending.items[--rig->pending.count];
        was.job.done(was.job.context);
    } else if (was.call) {
        perform(was.node, was.call);
    } else {
        was.job.work(was.job.context);
    }
    return true;
}

void rig_settle(Rig *rig)
{
    for (int32_t steps = 0; rig_step(rig); steps++)
        assert_in_range(steps, 0, 100000);
}

void rig_node_start(RigNode *node)
{
    Rig *rig = node->rig;
    Ports ports = {{read_clock, read_steady_clock, rig},
                   {draw_bytes, rig},
                   {queue_job, node},
                   {queue_call, node}};
    Sweep sweep = {0};
    assert_false(database_perform(rig->database, &(StoreCall){STORE_READ_UPTIME, .sweep = &sweep}));
    Heartbeat beat = {.url = node->url, .uptime = sweep.uptime, .latest_uptime = sweep.uptime};
    /* One that is alone stays off the list, on either store, so that days can pass at once. */
    if (rig->node_count > 1)
        assert_false(database_perform(rig->database, &(StoreCall){STORE_BEAT, .beat = &beat}));
    HostConfig config = {test_identity(99),      beat.latest_uptime,     NULL,
                         RIG_KEEP_DAYS * DAY_MS, .node = beat.listed_as, .node_url = node->url};
    node->host = host_new(&ports, &config, rig->pack);
    beat_free(&beat);
}

void rig_node_stop(RigNode *node)
{
    Rig *rig = node->rig;
    node->is_frozen = false;
    host_stop(node->host);
    EACH_ITEM (Link *, link, rig->links) {
        if ((*link)->node == node)
            link_drop(*link);
    }
    rig_settle(rig);
    host_free(node->host);
    node->host = NULL;
    rig->now_ms += rig->downtime_ms;
}

void rig_node_crash(RigNode *node)
{
    node->is_crashing = true;
    rig_node_stop(node);
    node->is_crashing = false;
}

void rig_restart(Rig *rig)
{
    rig_node_stop(&rig->nodes[0]);
    rig_node_start(&rig->nodes[0]);
}

void rig_crash(Rig *rig)
{
    rig_node_crash(&rig->nodes[0]);
    rig_node_start(&rig->nodes[0]);
}

void rig_wait(Rig *rig, int64_t time_ms)
{
    rig->now_ms += time_ms;
    rig_settle(rig);
}

static Rig *rig_on(Database *database, uint64_t seed, int32_t node_count)
{
    Rig *rig = memory_copy(
        &(Rig){seed, 1000000, pack_standard(), database, .node_count = node_count}, sizeof(Rig));
    Bytes bytes = pack_bytes(rig->pack);
    PackRecord record = {*pack_hash(rig->pack)};
    buffer_append(&record.bytes, bytes.data, bytes.size);
    assert_false(database_perform(rig->database, &(StoreCall){STORE_ADD_PACK, .pack = &record}));
    buffer_free(&record.bytes);
    Identity identity = test_identity(99);
    assert_false(
        database_perform(rig->database, &(StoreCall){STORE_KEEP_KEY, .identity = &identity}));
    return rig;
}

static Rig *start_nodes(Rig *rig)
{
    for (int32_t i = 0; i < rig->node_count; i++) {
        rig->nodes[i] = (RigNode){rig, .url = {(char)('0' + i)}};
        rig_node_start(&rig->nodes[i]);
    }
    return rig;
}

Rig *rig_new(uint64_t seed)
{
    return start_nodes(rig_on(store_open_blank(), seed, 1));
}

static void give_julian_day(sqlite3_context *context, int count UNUSED,
                            sqlite3_value **values UNUSED)
{
    const Rig *rig = sqlite3_user_data(context);
    sqlite3_result_double(context, 2440587.5 + ((double)rig->now_ms + 0.5) / DAY_MS);
}

Rig *rig_new_cluster(uint64_t seed)
{
    Rig *rig = rig_on(database_open_in_memory(), seed, RIG_NODES);
    rig->database->is_shared = true;
    assert_int_equal(sqlite3_create_function(as_sqlite(rig->database)->connection, "julianday", 1,
                                             SQLITE_UTF8, rig, give_julian_day, NULL, NULL),
                     SQLITE_OK);
    return start_nodes(rig);
}

void rig_free(Rig *rig)
{
    for (int32_t i = 0; i < rig->node_count; i++) {
        if (rig->nodes[i].host)
            rig_node_stop(&rig->nodes[i]);
    }
    for (int32_t i = 0; i < rig->links.count; i++) {
        mirror_free(&rig->links.items[i]->mirror);
        parsed_free(&rig->links.items[i]->roster);
        parsed_free(&rig->links.items[i]->clock);
        free(rig->links.items[i]->sent.items);
        free(rig->links.items[i]);
    }
    for (int32_t i = 0; i < rig->shadows.count; i++) {
        sim_free(rig->shadows.items[i]->sim);
        free(rig->shadows.items[i]->views.items);
        free(rig->shadows.items[i]);
    }
    database_close(rig->database);
    pack_free(rig->pack);
    free(rig->links.items);
    free(rig->pending.items);
    free(rig->shadows.items);
    free(rig);
}

static void close_link(void *link, int32_t code, const char *reason UNUSED)
{
    ((Link *)link)->close_code = code;
}

static Err spend(void *link UNUSED, const PublicKey *key UNUSED, Rate rate UNUSED,
                 Fault *fault UNUSED)
{
    return ERR_NONE;
}

static Err check_host(void *link UNUSED, Bytes dialled UNUSED, Fault *fault UNUSED)
{
    return ERR_NONE;
}

Link *rig_connect(Rig *rig, int32_t player)
{
    return rig_connect_to(&rig->nodes[0], player);
}

Link *rig_connect_to(RigNode *node, int32_t player)
{
    Rig *rig = node->rig;
    static const Transport transport = {link_take, close_link, spend, check_host};
    Link *link = memory_copy(&(Link){rig, test_identity(player), node}, sizeof(Link));
    ARRAY_PUSH(rig->links, link);
    link->session = host_connect(node->host, &transport, link, (IpAddress){0});
    send_auth(link);
    return link;
}

void link_drop(Link *link)
{
    if (link->session)
        host_disconnect(link->session);
    link->session = NULL;
}
