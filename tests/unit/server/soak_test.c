/* Fifty matches at once on one host, or on three that also freeze and lose their store, played by
 * bots over connections that drop, stall and are doubled, with a store that fails and a server that
 * restarts and crashes. Some have timers, and some the host's own bots. All of it follows from one
 * seed: SKEP_SOAK_SEED=N plays that one. */
#include <sodium.h>

#include "bot/bot.h"
#include "host/replay.h"
#include "protocol/text.h"
#include "tests/unit/server/rig.h"

enum { MATCHES = 50, MAX_PEOPLE = 3 * MATCHES, SPELL_ROUNDS = 14 };

/* A client as docs/protocol.md describes one. It sends a command until it learns what came of it.
 */
typedef struct Person {
    int32_t number, seat;
    Shadow *shadow;
    Link *link;
    int32_t stalled;            /* for how many more of its moves it neither reads nor sends */
    bool has_command, has_sent; /* on this link */
    Command command;
    Journal acknowledged;
} Person;

typedef struct Soak {
    Rig *rig;
    Person people[MAX_PEOPLE];
    int32_t count, last_turn;
    int32_t restarts, doubled, stalls, moves;
    int32_t spell_cut; /* by how many rounds the present trouble ends early */
} Soak;

static bool answers(const RigNode *node)
{
    return node && node->host && !node->is_frozen;
}

/* Where it was sent, or else where a balancer would send it. */
static RigNode *choose_node(Soak *soak, const Person *person)
{
    Rig *rig = soak->rig;
    RigNode *node = person->link ? person->link->moved_to : NULL;
    soak->moves += answers(node);
    while (!answers(node))
        node = &rig->nodes[test_random(&rig->seed, rig->node_count)];
    return node;
}

static void dial(Soak *soak, Person *person)
{
    person->link = rig_connect_to(choose_node(soak, person), person->number);
    person->link->shadow = person->shadow;
    person->has_sent = false;
    send_join(person->link);
}

/* While nothing fails. */
static void join_calmly(Soak *soak, Person *person)
{
    for (int32_t tries = 0; tries == 0 || !person->link->is_joined; tries++) {
        assert_in_range(tries, 0, 1);
        dial(soak, person);
        rig_settle(soak->rig);
    }
}

static void add_match(Soak *soak, int32_t number)
{
    Rig *rig = soak->rig;
    bool is_contest = number % 25 == 1, has_bot = number % 6 == 4;
    int32_t seats = 1 + number % 3;
    char json[160];
    (void)snprintf(json, sizeof json,
                   "{\"scenario\": \"%s\", \"kind\": \"casual\", \"seats\": %d, \"timer\": %s}",
                   is_contest ? "skirmish" : "first-wave", seats,
                   number % 4 ? "null" : "{\"phase\": 5, \"bank\": 10}");
    send_json(rig_connect(rig, soak->count + 1), "create", json);
    rig_settle(rig);
    for (int32_t seat = 0; seat < seats - has_bot; seat++) {
        Person *person = &soak->people[soak->count++];
        *person = (Person){soak->count, seat, rig->shadow};
        join_calmly(soak, person);
        if (has_bot)
            send_json(person->link, "bot", "{\"seat\": 1, \"bot\": \"fair\"}");
        rig_settle(rig);
    }
}

static bool is_finished(const Soak *soak, const Person *person)
{
    return sim_is_over(person->shadow->sim) || sim_turn(person->shadow->sim) > soak->last_turn;
}

/* Once the link has nothing left to answer. */
static void learn_outcome(Person *person)
{
    const Link *link = person->link;
    Err err = link->sent.items[link->sent.count - 1].err;
    if (person->has_command && link->acknowledged > person->acknowledged.entries.count) {
        replay_note(&person->acknowledged, person->shadow->sim, person->seat, &person->command);
        person->has_command = false;
    } else if (person->has_sent && err != ERR_STORE_FAILED && err != ERR_STORE_UNSURE) {
        person->has_command = false;
    }
    assert_int_equal(link->acknowledged, person->acknowledged.entries.count);
}

static void play(Soak *soak, Person *person, int32_t copies)
{
    learn_outcome(person);
    if (!person->has_command) {
        if (is_finished(soak, person) || !sim_awaits(person->shadow->sim, person->seat))
            return;
        person->command = bot_decide(bot_strongest(), person->shadow->sim, person->seat);
    }
    person->has_command = person->has_sent = true;
    for (int32_t i = 0; i < copies; i++)
        send_command(person->link, person->acknowledged.entries.count + 1, &person->command);
}

static void move(Soak *soak, Person *person)
{
    Link *link = person->link;
    int32_t roll = test_random(&soak->rig->seed, 100);
    if (person->stalled) {
        /* It gives up on the socket, which the server still holds open. */
        if (--person->stalled == 0 && roll < 50)
            dial(soak, person);
    } else if (!link->session || link->close_code || (!link->is_joined && !link_is_waiting(link))) {
        dial(soak, person);
    } else if (link->node->is_frozen) {
        if (roll < 25)
            dial(soak, person);
        else if (!link_is_waiting(link))
            play(soak, person, 1);
    } else if (roll < 1) {
        link_drop(link);
    } else if (roll < 2) {
        soak->doubled++;
        dial(soak, person);
    } else if (roll < 3) {
        soak->stalls++;
        person->stalled = 1 + test_random(&soak->rig->seed, 20);
    } else if (!link_is_waiting(link)) {
        play(soak, person, roll < 15 ? 2 : 1);
    }
}

static void mend(Rig *rig)
{
    rig->store_is_away = false;
    for (int32_t i = 0; i < rig->node_count; i++) {
        rig->nodes[i].is_frozen = false;
        if (!rig->nodes[i].host)
            rig_node_start(&rig->nodes[i]);
    }
}

static void trouble_host(Soak *soak, int32_t round)
{
    if (round == 10 * (soak->restarts + 1) * (soak->restarts + 1))
        (soak->restarts++ % 2 ? rig_restart : rig_crash)(soak->rig);
}

static void freeze_at_work(Soak *soak, RigNode *node)
{
    for (Person *person = soak->people; person < soak->people + soak->count; person++) {
        if (person->link->node == node && !is_finished(soak, person))
            move(soak, person);
    }
    for (int32_t steps = 1 + test_random(&soak->rig->seed, 40); steps > 0; steps--)
        rig_step(soak->rig);
    node->is_frozen = true;
}

/* One thing at a time is wrong, for long enough or not quite long enough that a lease runs out. */
static void trouble_nodes(Soak *soak, int32_t round)
{
    Rig *rig = soak->rig;
    if (round % SPELL_ROUNDS == SPELL_ROUNDS - 1 - soak->spell_cut)
        mend(rig);
    if (round % SPELL_ROUNDS != 1)
        return;
    RigNode *node = soak->people[test_random(&rig->seed, soak->count)].link->node;
    int32_t spell = round / SPELL_ROUNDS % 5;
    bool is_brief = round > SPELL_ROUNDS && test_random(&rig->seed, 3) == 0;
    soak->spell_cut = is_brief ? test_random(&rig->seed, SPELL_ROUNDS - 3) : 0;
    if (spell == 0 || spell == 3) {
        freeze_at_work(soak, node);
    } else if (spell == 2) {
        rig->store_is_away = true;
    } else {
        soak->restarts++;
        (spell == 1 ? rig_node_crash : rig_node_stop)(node);
    }
}

static void storm(Soak *soak)
{
    Rig *rig = soak->rig;
    rig->bad_luck_percent = 5;
    for (int32_t round = 1, playing = 1; playing; round++) {
        assert_in_range(round, 0, 100000);
        playing = 0;
        for (Person *person = soak->people; person < soak->people + soak->count; person++) {
            if (is_finished(soak, person))
                continue;
            playing++;
            move(soak, person);
            for (int32_t steps = test_random(&rig->seed, 10); steps > 0; steps--)
                rig_step(rig);
        }
        rig->now_ms += test_random(&rig->seed, 20) ? 1000 : 50 * 1000;
        (rig->node_count > 1 ? trouble_nodes : trouble_host)(soak, round);
    }
    mend(rig);
    rig->bad_luck_percent = 0;
    rig_settle(rig);
}

/* The store holds each acknowledged command once and in order, and no other from that key. */
static void assert_kept(const Soak *soak, const Person *person)
{
    SavedMatch saved = {.record.id = person->shadow->id};
    assert_false(
        database_perform(soak->rig->database, &(StoreCall){STORE_LOAD_MATCH, .saved = &saved}));
    int32_t found = 0;
    for (int32_t i = 0; i < saved.journal.entries.count; i++) {
        const JournalEntry *entry = &saved.journal.entries.items[i];
        if (entry->seat != person->seat || entry->by_bot)
            continue;
        assert_true(found < person->acknowledged.entries.count);
        assert_true(bytes_equal(journal_command(&saved.journal, i),
                                journal_command(&person->acknowledged, found++)));
    }
    assert_int_equal(found, person->acknowledged.entries.count);
    saved_match_free(&saved);
}

static void soak_with(int32_t seed, Rig *(*make_rig)(uint64_t seed))
{
    print_message("SKEP_SOAK_SEED=%d\n", seed);
    Soak *soak = memory_new(1, sizeof *soak);
    Rig *rig = soak->rig = make_rig((uint64_t)seed);
    soak->last_turn = test_cases(10, 30);
    for (int32_t number = 0; number < MATCHES; number++)
        add_match(soak, number);
    storm(soak);

    for (int32_t beats = 0; beats < 2 * LEASE_MS / BEAT_MS; beats++)
        rig_wait(rig, BEAT_MS);
    int32_t commands = 0, time_outs = 0, bot_moves = 0;
    for (Person *person = soak->people; person < soak->people + soak->count; person++) {
        const Link *link = person->link;
        if (!link->session || link->close_code || !link->is_joined)
            join_calmly(soak, person);
        learn_outcome(person);
        assert_up_to_date(person->link);
        assert_kept(soak, person);
        commands += person->acknowledged.entries.count;
        journal_free(&person->acknowledged);
    }
    EACH_ITEM (Shadow *, shadow, rig->shadows) {
        time_outs += (*shadow)->time_outs;
        bot_moves += (*shadow)->bot_moves;
    }
    print_message(
        "%d commands, %d by the host's bots, %d time-outs, %d restarts, %d failed calls\n",
        commands, bot_moves, time_outs, soak->restarts, rig->lucks[LUCK_FAILED]);
    assert_true(time_outs && bot_moves && soak->restarts >= 2 && soak->doubled && soak->stalls);
    assert_true(rig->lucks[LUCK_UNSURE_LOST] && rig->lucks[LUCK_UNSURE_KEPT]);
    if (rig->node_count > 1) {
        print_message("%d moves to another node, %d fenced writes\n", soak->moves, rig->fenced);
        assert_true(soak->moves && rig->fenced);
    }
    rig_free(rig);
    free(soak);
}

static void soak_seeds(Rig *(*make_rig)(uint64_t seed))
{
    const char *chosen = getenv("SKEP_SOAK_SEED");
    int32_t seed = 1, last = test_cases(1, 5);
    if (chosen) {
        assert_true(text_to_int(bytes_of(chosen), 0, INT32_MAX - 1, &seed));
        last = seed;
    }
    for (; seed <= last; seed++)
        soak_with(seed, make_rig);
}

TEST(no_acknowledged_command_is_lost_or_doubled_and_every_mirror_is_true)
{
    soak_seeds(rig_new);
}

TEST(nor_on_three_nodes)
{
    soak_seeds(rig_new_cluster);
}

int main(void)
{
    CHECK(sodium_init() >= 0);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_acknowledged_command_is_lost_or_doubled_and_every_mirror_is_true),
        cmocka_unit_test(nor_on_three_nodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
