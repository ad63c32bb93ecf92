/* Fifty matches at once on one host, played by bots over connections that drop, stall and are
 * doubled, with a store that fails and a server that restarts and crashes. Some have timers, and
 * some the host's own bots. All of it follows from one seed: SKEP_SOAK_SEED=N plays that one. */
#include <sodium.h>

#include "bot/bot.h"
#include "host/replay.h"
#include "protocol/text.h"
#include "tests/unit/server/rig.h"

enum { MATCHES = 50, MAX_PEOPLE = 3 * MATCHES };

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
    int32_t restarts, doubled, stalls;
} Soak;

static void dial(Soak *soak, Person *person)
{
    person->link = rig_connect(soak->rig, person->number);
    person->link->shadow = person->shadow;
    person->has_sent = false;
    send_join(person->link);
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
        dial(soak, person);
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
        if (round == 10 * (soak->restarts + 1) * (soak->restarts + 1))
            (soak->restarts++ % 2 ? rig_restart : rig_crash)(rig);
    }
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

static void soak_with(int32_t seed)
{
    print_message("SKEP_SOAK_SEED=%d\n", seed);
    Soak *soak = memory_new(1, sizeof *soak);
    Rig *rig = soak->rig = rig_new((uint64_t)seed);
    soak->last_turn = test_cases(10, 30);
    for (int32_t number = 0; number < MATCHES; number++)
        add_match(soak, number);
    storm(soak);

    rig_wait(rig, 5000);
    int32_t commands = 0, time_outs = 0, bot_moves = 0;
    for (Person *person = soak->people; person < soak->people + soak->count; person++) {
        const Link *link = person->link;
        if (!link->session || link->close_code || !link->is_joined)
            dial(soak, person);
        rig_settle(rig);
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
    rig_free(rig);
    free(soak);
}

TEST(no_acknowledged_command_is_lost_or_doubled_and_every_mirror_is_true)
{
    const char *chosen = getenv("SKEP_SOAK_SEED");
    int32_t seed = 1, last = test_cases(1, 5);
    if (chosen) {
        assert_true(text_to_int(bytes_of(chosen), 0, INT32_MAX - 1, &seed));
        last = seed;
    }
    for (; seed <= last; seed++)
        soak_with(seed);
}

int main(void)
{
    CHECK(sodium_init() >= 0);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_acknowledged_command_is_lost_or_doubled_and_every_mirror_is_true),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
