/* Clients' messages, to a real host on a real store. Each part starts with a byte that picks one of
 * three connections, of which the last has not logged in. Ids and signatures cannot be guessed, so
 * runs of '@', '#' and '$' stand for the latest match, the latest run, and a signature for that. */
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "host/host.h"
#include "store/database.h"
#include "tests/fuzz/fuzz.h"

enum { LINKS = 3, MAX_PARTS = 48, INPUTS_PER_HOST = 200, STEPS_PER_PART = 200 };

typedef struct Link {
    Session *session;
    Identity identity;
    Nonce nonce;
} Link;

typedef struct Pending {
    Job job;
    StoreCall *call;
} Pending;

static struct {
    Database *database;
    Host *host;
    ARRAY_OF(Pending) pending;
    int64_t now_ms, draws, inputs;
    char match[MATCH_ID_DIGITS], run[2 * HASH_BYTES];
    Hash digest;
} world;

static int64_t read_clock(void *context UNUSED)
{
    return world.now_ms;
}

static int64_t read_steady_clock(void *context UNUSED)
{
    return world.now_ms * 1000;
}

static void draw_bytes(void *context UNUSED, uint8_t *bytes, size_t size)
{
    world.draws++;
    Hash seed = hash_of((Bytes){(const uint8_t *)&world.draws, sizeof world.draws});
    randombytes_buf_deterministic(bytes, size, seed.bytes);
}

static void queue_job(void *context UNUSED, Job job)
{
    ARRAY_PUSH(world.pending, (Pending){job});
}

static void queue_call(void *context UNUSED, StoreCall *call)
{
    ARRAY_PUSH(world.pending, (Pending){{NULL, call->done, call->context}, call});
}

/* Bots may have a long game to play, so it takes only so many steps. */
static void settle(int32_t steps)
{
    for (host_advance(world.host); world.pending.count && steps-- > 0; host_advance(world.host)) {
        Pending next = world.pending.items[--world.pending.count];
        if (next.call)
            CHECK(database_perform(world.database, next.call) != ERR_STORE_FAILED);
        else
            next.job.work(next.job.context);
        next.job.done(next.job.context);
    }
}

static void note_text(const Value *message, const char *key, char *out, size_t size)
{
    Bytes text;
    if (wire_text(wire_get(message, key), &text) && text.size == size)
        memcpy(out, text.data, size);
}

/* All that the host sends must be one well-formed map. */
static void take(void *context, Packet *packet)
{
    Link *link = context;
    Document document;
    CHECK(!wire_decode(packet_bytes(packet), WIRE_SERVER_LIMITS, &document, NULL));
    const Value *message = &document.root;
    wire_fixed(wire_get(message, "nonce"), link->nonce.bytes, NONCE_BYTES);
    wire_fixed(wire_get(message, "digest"), world.digest.bytes, HASH_BYTES);
    note_text(message, "match", world.match, sizeof world.match);
    note_text(message, "run", world.run, sizeof world.run);
    wire_free(&document);
}

static void close_link(void *link UNUSED, int32_t code UNUSED, const char *reason UNUSED)
{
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

static Identity identity_of(int32_t number)
{
    return identity_from_seed((uint8_t[KEY_BYTES]){(uint8_t)number});
}

/* To make one costs more than most inputs do, so it serves many. */
static void renew_host(void)
{
    static const Ports ports = {
        {read_clock, read_steady_clock}, {draw_bytes}, {queue_job}, {queue_call}};
    if (world.host) {
        host_stop(world.host);
        settle(INT32_MAX);
        host_free(world.host);
        database_close(world.database);
    }
    world.database = database_open_in_memory();
    HostConfig config = {identity_of(LINKS), .admins = {{identity_of(0).key}, 1}};
    PackRecord pack = {*pack_hash(fuzz_pack())};
    put_raw(&pack.bytes, pack_bytes(fuzz_pack()));
    CHECK(!database_perform(world.database, &(StoreCall){STORE_ADD_PACK, .pack = &pack}));
    buffer_free(&pack.bytes);
    world.host = host_new(&ports, &config, fuzz_pack());
}

static void log_in(Link *link)
{
    Signature signature = auth_sign(&link->identity, &link->nonce, bytes_of("fuzz"));
    Buffer auth = {0};
    put_map(&auth, 6);
    put_text_at(&auth, "t", "auth");
    put_int_at(&auth, "id", 0);
    put_text_at(&auth, "host", "fuzz");
    put_text_at(&auth, "name", key_fingerprint(&link->identity.key).text);
    put_bin_at(&auth, "key", key_bytes(&link->identity.key));
    put_bin_at(&auth, "sig", signature_bytes(&signature));
    host_receive(link->session, buffer_bytes(&auth));
    buffer_free(&auth);
}

static uint8_t *find_blank(Buffer *message, char mark, size_t size)
{
    char blank[SIGNATURE_BYTES];
    memset(blank, mark, sizeof blank);
    return message->size ? memmem(message->data, message->size, blank, size) : NULL;
}

static void send_part(Link *links, Bytes part)
{
    Link *link = &links[part.data[0] % LINKS];
    Buffer message = {0};
    buffer_append(&message, part.data + 1, part.size - 1);
    uint8_t *blank = find_blank(&message, '@', sizeof world.match);
    if (blank)
        memcpy(blank, world.match, sizeof world.match);
    blank = find_blank(&message, '#', sizeof world.run);
    if (blank)
        memcpy(blank, world.run, sizeof world.run);
    blank = find_blank(&message, '$', SIGNATURE_BYTES);
    if (blank)
        memcpy(blank, run_sign(&link->identity, &world.digest).bytes, SIGNATURE_BYTES);
    host_receive(link->session, buffer_bytes(&message));
    buffer_free(&message);
    /* The byte's high bits leave work unfinished, and let hours pass. */
    world.now_ms += part.data[0] & 0x40 ? DAY_MS / 4 : 1;
    settle(part.data[0] & 0x80 ? 1 : STEPS_PER_PART);
}

void fuzz(Bytes input)
{
    static const Transport transport = {take, close_link, spend, check_host};
    world.now_ms += DAY_MS;
    if (world.inputs++ % INPUTS_PER_HOST == 0)
        renew_host();
    Link links[LINKS];
    for (int32_t i = 0; i < LINKS; i++) {
        links[i].identity = identity_of(i);
        links[i].session = host_connect(world.host, &transport, &links[i], (IpAddress){0});
        if (i + 1 < LINKS)
            log_in(&links[i]);
    }
    settle(STEPS_PER_PART);
    Bytes part;
    for (int32_t count = 0; count < MAX_PARTS && fuzz_next(&input, &part); count++) {
        if (part.size)
            send_part(links, part);
    }
    for (int32_t i = 0; i < LINKS; i++)
        host_disconnect(links[i].session);
    settle(STEPS_PER_PART);
}
