/* The orders of events that a real socket gives only by luck. This file stands in for connection.c,
 * and plays the server's part by hand. */
#include "tests/unit/test.h"

#include <sodium.h>

#include "client/core/match.h"
#include "client/core/query.h"
#include "protocol/json.h"
#include "protocol/run.h"

static struct Connection {
    ConnectionListener listener;
    Kept last; /* that the client sent */
    int32_t sent, drops;
    bool stopped;
    Address address;
    int64_t silence_ms;
} wire;

static Client *client;
static Match match;
static Fault refused;

Err connection_new(UNUSED const Address *address, ConnectionListener listener,
                   Connection **connection, UNUSED Fault *fault)
{
    wire = (Connection){.listener = listener};
    *connection = &wire;
    return ERR_NONE;
}

void connection_free(Connection *connection)
{
    kept_set(&connection->last, NULL);
}

void connection_poll(UNUSED Connection *connection)
{
}

void connection_trust(UNUSED Connection *connection)
{
}

void connection_send(Connection *connection, Bytes message)
{
    Document document;
    assert_int_equal(wire_decode(message, WIRE_CLIENT_LIMITS, &document, NULL), ERR_NONE);
    kept_set(&connection->last, &document.root);
    wire_free(&document);
    connection->sent++;
}

void connection_drop(Connection *connection, UNUSED const char *why)
{
    connection->drops++;
}

void connection_stop(Connection *connection)
{
    connection->stopped = true;
}

void connection_move(Connection *connection, const Address *node)
{
    connection->address = *node;
}

const Address *connection_address(const Connection *connection)
{
    return &connection->address;
}

int64_t connection_silence_ms(const Connection *connection)
{
    return connection->silence_ms;
}

bool connection_is_open(UNUSED const Connection *connection)
{
    return true;
}

static void deliver(Buffer message)
{
    wire.listener.on_message(wire.listener.context, buffer_bytes(&message));
    buffer_free(&message);
    match_poll(&match);
}

static void push(const char *json)
{
    Buffer message = {0};
    assert_int_equal(json_to_wire(bytes_of(json), &message, NULL), ERR_NONE);
    deliver(message);
}

static int32_t sent_int(const char *key)
{
    return value_int(kept_value(&wire.last), key);
}

/* Answers the last request, which must be of that type. */
static void answer(const char *type, const char *pairs)
{
    assert_string_equal(line_at(kept_value(&wire.last), "t").text, type);
    push(line_format("{\"re\": %d, %s}", sent_int("id"), pairs).text);
}

#define OK "\"t\": \"ok\""
#define REFUSAL(code) "\"t\": \"error\", \"code\": \"" code "\", \"message\": \"No.\""

static void greet(void)
{
    static const Nonce nonce;
    Buffer hello = {0};
    put_map(&hello, 4);
    put_int_at(&hello, "patience_ms", 1000);
    put_text_at(&hello, "t", "hello");
    put_int_at(&hello, "protocol", 1);
    put_bin_at(&hello, "nonce", (Bytes){nonce.bytes, NONCE_BYTES});
    deliver(hello);
    answer("auth", OK ", \"name\": \"Ann\"");
}

static void join(int32_t seq)
{
    greet();
    answer("join", line_format(OK ", \"seat\": 0, \"seq\": %d", seq).text);
    push("{\"t\": \"snapshot\", \"n\": 0, \"size\": [4, 4], \"rows\": [[1, 31, 1, 7]]}");
}

static void lose(int32_t code)
{
    wire.listener.on_lost(wire.listener.context, code, "Lost.");
}

static Err command(void)
{
    return match_command(&match, bytes_of("\x81\xa2\x64o\xa1x"), NULL);
}

static void on_view(UNUSED void *context, UNUSED const Value *message)
{
}

static void on_refusal(UNUSED void *context, const Fault *refusal)
{
    refused = *refusal;
}

static int enter(UNUSED void **state)
{
    Identity identity = identity_generate();
    client_new(&(Address){0}, &identity, &(Name){"Ann"}, &client, NULL);
    match_enter(&match, client, "m", (MatchListener){NULL, on_view, on_refusal});
    refused = (Fault){0};
    join(4);
    return 0;
}

static int leave(UNUSED void **state)
{
    match_leave(&match);
    client_free(client);
    return 0;
}

TEST(a_command_that_never_arrived_is_sent_again_for_its_own_turn)
{
    assert_int_equal(command(), ERR_NONE);
    lose(0);
    assert_int_equal(command(), ERR_BUSY);
    join(4);
    assert_int_equal(sent_int("seq"), 5);
    assert_int_equal(sent_int("turn"), 7);
    answer("cmd", OK);
    assert_false(match_is_waiting(&match));
}

TEST(a_command_whose_ok_was_lost_is_not_applied_twice)
{
    assert_int_equal(command(), ERR_NONE);
    lose(0);
    join(5);
    assert_false(match_is_waiting(&match));
    assert_int_equal(sent_int("seq"), 0);
    assert_int_equal(command(), ERR_NONE);
    assert_int_equal(sent_int("seq"), 6);
}

TEST(a_refused_command_uses_no_seq)
{
    assert_int_equal(command(), ERR_NONE);
    answer("cmd", REFUSAL("no_route"));
    assert_int_equal(refused.code, ERR_NO_ROUTE);
    assert_int_equal(command(), ERR_NONE);
    assert_int_equal(sent_int("seq"), 5);
}

TEST(a_command_is_kept_while_the_store_is_unsure_of_it)
{
    assert_int_equal(command(), ERR_NONE);
    answer("cmd", REFUSAL("store_unsure"));
    assert_int_equal(refused.code, ERR_NONE);
    assert_int_equal(wire.drops, 1);
    lose(0);
    join(4);
    assert_int_equal(sent_int("seq"), 5);
}

TEST(a_missed_delta_starts_over_from_a_snapshot)
{
    push("{\"t\": \"delta\", \"n\": 2}");
    assert_int_equal(wire.drops, 1);
    assert_int_equal(command(), ERR_NOT_JOINED);
    lose(0);
    join(4);
    assert_int_equal(command(), ERR_NONE);
}

TEST(a_replaced_client_does_not_fight_for_the_seat)
{
    lose(1001);
    assert_false(wire.stopped);
    join(4);
    lose(4001);
    assert_true(wire.stopped);
    assert_int_equal(client->state, CLIENT_STOPPED);
}

TEST(a_digest_of_some_other_run_is_not_signed)
{
    Hash digest = hash_of(bytes_of("another run"));
    Buffer over = {0};
    put_map(&over, 3);
    put_text_at(&over, "t", "over");
    put_bin_at(&over, "digest", hash_bytes(&digest));
    put_bin_at(&over, "body", bytes_of("this run"));
    deliver(over);
    assert_int_equal(match_submit(&match, NULL), ERR_BAD_RUN);
}

/* Joins again, and is given the commitment to that seed. */
static void rejoin_committed_to(const char *seed)
{
    Hash commitment = seed_commitment(bytes_of(seed));
    lose(0);
    greet();
    Buffer reply = {0};
    put_map(&reply, 3);
    put_text_at(&reply, "t", "ok");
    put_int_at(&reply, "re", sent_int("id"));
    put_bin_at(&reply, "commitment", hash_bytes(&commitment));
    deliver(reply);
}

static void end_on(const char *seed)
{
    Buffer body = {0}, over = {0};
    RunFacts facts = {.scenario = bytes_of("any"),
                      .seed = bytes_of(seed),
                      .seat_count = 1,
                      .result = {OUTCOME_WON, 1}};
    run_body_write(&facts, bytes_of("\x80"), &(Batch){0}, &body);
    Hash digest = hash_of(buffer_bytes(&body));
    put_map(&over, 3);
    put_text_at(&over, "t", "over");
    put_bin_at(&over, "digest", hash_bytes(&digest));
    put_bin_at(&over, "body", buffer_bytes(&body));
    deliver(over);
    buffer_free(&body);
}

TEST(a_seed_is_held_to_the_first_commitment)
{
    rejoin_committed_to("drawn");
    assert_int_equal(match.seed_proof, SEED_SEALED);
    rejoin_committed_to("swapped");
    end_on("swapped");
    assert_int_equal(match.seed_proof, SEED_SWAPPED);
    assert_int_equal(match_submit(&match, NULL), ERR_BAD_RUN);
    end_on("drawn");
    assert_int_equal(match.seed_proof, SEED_PROVEN);
    assert_int_equal(match_submit(&match, NULL), ERR_NONE);
}

static void ask(Query *query, int32_t piece)
{
    Batch fields = {0};
    put_int_at(batch_next(&fields), "piece", piece);
    query_ask(query, client, "menu", &fields);
}

TEST(a_query_skips_to_the_latest_question_and_shows_no_older_answer)
{
    Query query = {0};
    int32_t before = wire.sent;
    for (int32_t piece = 1; piece <= 9; piece++)
        ask(&query, piece);
    answer("menu", OK ", \"offers\": []");
    assert_null(query_get(&query, "offers"));
    ask(&query, 9);
    assert_int_equal(sent_int("piece"), 9);
    answer("menu", OK ", \"offers\": []");
    ask(&query, 9);
    assert_non_null(query_get(&query, "offers"));
    assert_int_equal(wire.sent - before, 2);
    query_clear(&query);
}

TEST(a_match_is_followed_to_its_node_with_the_command_that_waits)
{
    assert_int_equal(command(), ERR_NONE);
    lose(1012);
    greet();
    answer("join", REFUSAL("moved") ", \"url\": \"http://n2.example:7542\"");
    assert_string_equal(wire.address.authority, "n2.example:7542");
    wire.listener.on_lost(wire.listener.context, 0, "");
    assert_false(client->trouble.code || match.failure.code);
    join(4);
    assert_int_equal(sent_int("seq"), 5);
}

TEST(a_node_with_another_scheme_is_not_dialled)
{
    lose(0);
    greet();
    answer("join", REFUSAL("moved") ", \"url\": \"https://n2.example\"");
    assert_string_equal(wire.address.authority, "");
    assert_int_equal(match.failure.code, ERR_BAD_HOST);
}

static void stay_silent(int64_t silence_ms)
{
    wire.silence_ms = silence_ms;
    client_poll(client);
}

TEST(a_silent_node_is_asked_for_an_echo_and_then_given_up)
{
    stay_silent(1000);
    answer("echo", OK);
    stay_silent(0);
    /* As after the program itself has stood still. */
    stay_silent(60000);
    stay_silent(60999);
    assert_int_equal(wire.drops, 0);
    stay_silent(61000);
    assert_int_equal(wire.drops, 1);
}

#define IN_A_MATCH(test) cmocka_unit_test_setup_teardown(test, enter, leave)

int main(void)
{
    CHECK(sodium_init() >= 0);
    const struct CMUnitTest tests[] = {
        IN_A_MATCH(a_command_that_never_arrived_is_sent_again_for_its_own_turn),
        IN_A_MATCH(a_command_whose_ok_was_lost_is_not_applied_twice),
        IN_A_MATCH(a_refused_command_uses_no_seq),
        IN_A_MATCH(a_command_is_kept_while_the_store_is_unsure_of_it),
        IN_A_MATCH(a_missed_delta_starts_over_from_a_snapshot),
        IN_A_MATCH(a_replaced_client_does_not_fight_for_the_seat),
        IN_A_MATCH(a_match_is_followed_to_its_node_with_the_command_that_waits),
        IN_A_MATCH(a_node_with_another_scheme_is_not_dialled),
        IN_A_MATCH(a_silent_node_is_asked_for_an_echo_and_then_given_up),
        IN_A_MATCH(a_digest_of_some_other_run_is_not_signed),
        IN_A_MATCH(a_seed_is_held_to_the_first_commitment),
        IN_A_MATCH(a_query_skips_to_the_latest_question_and_shows_no_older_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
