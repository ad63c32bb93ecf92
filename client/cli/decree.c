/* The acts of `skep admin` that take one request, and change something. */
#include <stdio.h>

#include "client/cli/admin.h"
#include "protocol/json.h"

static void print_json(const Value *answer)
{
    Batch pairs = {0};
    put_bool_at(batch_next(&pairs), "ok", true);
    for (size_t i = 0; i < wire_pairs(answer); i++) {
        Bytes key = wire_key(answer, i);
        if (bytes_are(key, "t") || bytes_are(key, "re"))
            continue;
        put_string(batch_next(&pairs), key);
        put_value(&pairs.bytes, wire_value(answer, i));
    }
    Buffer map = {0};
    put_batch_map(&map, &pairs);
    json_print(buffer_bytes(&map));
    buffer_free(&map);
    buffer_free(&pairs.bytes);
}

/* A name finds a player whose own only looks like it, so this says who it was. */
static void print_outcome(const Act *act, const Value *answer)
{
    static const char *const facts[][2] = {{"ban", "Ban number"},
                                           {"disconnected", "Connections closed"},
                                           {"told", "Connections told"}};
    PublicKey key;
    if (wire_get(answer, "code")) {
        puts(line_at(answer, "code").text);
        return;
    }
    printf("%s", act->done);
    if (wire_fixed(wire_get(answer, "key"), key.bytes, KEY_BYTES))
        printf(" %s", key_fingerprint(&key).text);
    if (!wire_is_absent(wire_get(answer, "name")))
        printf(" (%s)", line_of_name(wire_get(answer, "name")).text);
    printf(".\n");
    for (int32_t i = 0; i < COUNT_OF(facts); i++) {
        if (wire_get(answer, facts[i][0]))
            printf("%s: %d\n", facts[i][1], value_int(answer, facts[i][0]));
    }
}

static Err send_act(Errand *errand, const char *type, const char *field, Fault *fault)
{
    const Act *act = errand->act;
    Kept answer = {0};
    put_text_at(batch_next(&errand->fields), field, act->name ? act->name : act->phrase.word);
    TRY(remote_ask(errand->client, type, &errand->fields, &answer, fault));
    if (errand->as_json)
        print_json(kept_value(&answer));
    else
        print_outcome(act, kept_value(&answer));
    kept_set(&answer, NULL);
    return ERR_NONE;
}

Err admin_decree(Errand *errand, Fault *fault)
{
    return send_act(errand, "admin", "act", fault);
}

Err admin_rule(Errand *errand, Fault *fault)
{
    return send_act(errand, "review", "review", fault);
}
