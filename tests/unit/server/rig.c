/* The rig's side of the host's ports. */
#include "tests/unit/server/rig.h"

#include "host/replay.h"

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

static void queue_job(void *rig, Job job)
{
    ARRAY_PUSH(((Rig *)rig)->pending, (Pending){job});
}

static void queue_call(void *rig, StoreCall *call)
{
    ARRAY_PUSH(((Rig *)rig)->pending, (Pending){{NULL, call->done, call->context}, call});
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

static Luck draw_luck(Rig *rig, StoreVerb verb)
{
    Luck luck = rig->is_crashing ? LUCK_FAILED : rig->next_luck[verb];
    rig->next_luck[verb] = LUCK_GOOD;
    if (luck || test_random(&rig->seed, 100) >= rig->bad_luck_percent)
        return luck;
    if (verb == STORE_LOAD_MATCH)
        return test_random(&rig->seed, 2) ? LUCK_FAILED : LUCK_TORN_SNAPSHOT;
    return (Luck)(LUCK_FAILED + test_random(&rig->seed, 3));
}

static void perform(Rig *rig, StoreCall *call)
{
    Luck luck = draw_luck(rig, call->verb);
    rig->calls[call->verb]++;
    rig->lucks[luck]++;
    if (luck != LUCK_FAILED && luck != LUCK_UNSURE_LOST) {
        /* The SQL fails only if the host asks for what its own records forbid. */
        assert_int_not_equal(database_perform(rig->database, call), ERR_STORE_FAILED);
        follow_commit(rig, call);
    }
    if (luck == LUCK_TORN_SNAPSHOT)
        call->saved->snapshot.size /= 2;
    else if (luck)
        fault_format(&call->fault, luck == LUCK_FAILED ? ERR_STORE_FAILED : ERR_STORE_UNSURE,
                     "Bad luck.");
}

bool rig_step(Rig *rig)
{
    host_advance(rig->host);
    if (rig->pending.count == 0)
        return false;
    Pending *chosen = &rig->pending.items[test_random(&rig->seed, rig->pending.count)];
    Pending was = *chosen;
    chosen->has_run = true;
    if (was.has_run) {
        *chosen = rig->pending.items[--rig->pending.count];
        was.job.done(was.job.context);
    } else if (was.call) {
        perform(rig, was.call);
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

static void start_host(Rig *rig)
{
    Ports ports = {{read_clock, read_steady_clock, rig},
                   {draw_bytes, rig},
                   {queue_job, rig},
                   {queue_call, rig}};
    Sweep sweep = {0};
    assert_false(database_perform(rig->database, &(StoreCall){STORE_READ_UPTIME, .sweep = &sweep}));
    rig->host = host_new(
        &ports, &(HostConfig){test_identity(99), sweep.uptime, NULL, RIG_KEEP_DAYS * DAY_MS},
        rig->pack);
}

static void stop_host(Rig *rig)
{
    host_stop(rig->host);
    for (int32_t i = 0; i < rig->links.count; i++)
        link_drop(rig->links.items[i]);
    rig_settle(rig);
    host_free(rig->host);
    rig->now_ms += rig->downtime_ms;
}

void rig_restart(Rig *rig)
{
    stop_host(rig);
    start_host(rig);
}

void rig_crash(Rig *rig)
{
    rig->is_crashing = true;
    stop_host(rig);
    rig->is_crashing = false;
    start_host(rig);
}

void rig_wait(Rig *rig, int64_t time_ms)
{
    rig->now_ms += time_ms;
    rig_settle(rig);
}

Rig *rig_new(uint64_t seed)
{
    Rig *rig = memory_copy(&(Rig){seed, 1000000, pack_standard(), store_open_blank()}, sizeof(Rig));
    Bytes bytes = pack_bytes(rig->pack);
    PackRecord record = {*pack_hash(rig->pack)};
    buffer_append(&record.bytes, bytes.data, bytes.size);
    assert_false(database_perform(rig->database, &(StoreCall){STORE_ADD_PACK, .pack = &record}));
    buffer_free(&record.bytes);
    Identity identity = test_identity(99);
    assert_false(
        database_perform(rig->database, &(StoreCall){STORE_KEEP_KEY, .identity = &identity}));
    start_host(rig);
    return rig;
}

void rig_free(Rig *rig)
{
    stop_host(rig);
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
    static const Transport transport = {link_take, close_link, spend, check_host};
    Link *link = memory_copy(&(Link){rig, test_identity(player)}, sizeof(Link));
    ARRAY_PUSH(rig->links, link);
    link->session = host_connect(rig->host, &transport, link, (IpAddress){0});
    send_auth(link);
    return link;
}

void link_drop(Link *link)
{
    if (link->session)
        host_disconnect(link->session);
    link->session = NULL;
}
