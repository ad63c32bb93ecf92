/* The rig's side of the host's ports. */
#include "tests/unit/server/rig.h"

#include "host/replay.h"

static int64_t read_clock(void *rig)
{
    return ((Rig *)rig)->now_ms;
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

static void note_view(Rig *rig)
{
    ARRAY_PUSH(rig->committed_views, state_hash(sim_view_state(rig->committed, 0)));
}

static void follow_commit(Rig *rig, const StoreCall *call)
{
    if (call->verb == STORE_CREATE_MATCH) {
        Setup setup;
        assert_null(rig->committed);
        assert_ok(terms_setup(&call->record->terms, rig->pack, &setup, &fault));
        rig->match = call->record->id;
        rig->committed = sim_new(&setup);
        note_view(rig);
    }
    if (call->verb != STORE_APPEND)
        return;
    Journal prefix = *call->progress->journal;
    for (int32_t i = call->progress->first; i < call->progress->journal->entries.count; i++) {
        prefix.entries.count = i + 1;
        assert_ok(replay_journal(rig->committed, &prefix, i, &fault));
        rig->committed_seq[prefix.entries.items[i].seat]++;
        note_view(rig);
    }
}

static Luck draw_luck(Rig *rig, StoreVerb verb)
{
    Luck luck = rig->next_luck[verb];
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
    Ports ports = {
        {read_clock, read_clock, rig}, {draw_bytes, rig}, {queue_job, rig}, {queue_call, rig}};
    Sweep sweep = {0};
    assert_false(database_perform(rig->database, &(StoreCall){STORE_READ_UPTIME, .sweep = &sweep}));
    rig->host = host_new(&ports, &(HostConfig){test_identity(99), sweep.uptime}, rig->pack);
}

static void stop_host(Rig *rig)
{
    host_stop(rig->host);
    for (int32_t i = 0; i < rig->links.count; i++)
        link_drop(rig->links.items[i]);
    rig_settle(rig);
    host_free(rig->host);
}

void rig_restart(Rig *rig)
{
    stop_host(rig);
    start_host(rig);
}

Rig *rig_new(uint64_t seed)
{
    Rig *rig =
        memory_copy(&(Rig){seed, 1000000, pack_standard(), database_open_in_memory()}, sizeof(Rig));
    Bytes bytes = pack_bytes(rig->pack);
    PackRecord record = {*pack_hash(rig->pack)};
    buffer_append(&record.bytes, bytes.data, bytes.size);
    assert_false(database_perform(rig->database, &(StoreCall){STORE_ADD_PACK, .pack = &record}));
    buffer_free(&record.bytes);
    start_host(rig);
    return rig;
}

void rig_free(Rig *rig)
{
    stop_host(rig);
    for (int32_t i = 0; i < rig->links.count; i++) {
        mirror_free(&rig->links.items[i]->mirror);
        free(rig->links.items[i]->sent.items);
        free(rig->links.items[i]);
    }
    sim_free(rig->committed);
    database_close(rig->database);
    pack_free(rig->pack);
    free(rig->links.items);
    free(rig->pending.items);
    free(rig->committed_views.items);
    free(rig);
}

static void close_link(void *link, int32_t code, const char *reason UNUSED)
{
    ((Link *)link)->close_code = code;
}

static Err spend(void *link UNUSED, Rate rate UNUSED, Fault *fault UNUSED)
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
    link->session = host_connect(rig->host, &transport, link);
    send_auth(link);
    return link;
}

void link_drop(Link *link)
{
    if (link->session)
        host_disconnect(link->session);
    link->session = NULL;
}
