#include "host/replay.h"

#include <string.h>

JournalEntry *replay_note(Journal *journal, const Sim *sim, int32_t seat, const Command *command)
{
    Buffer encoded = {0};
    command_write(sim_setup(sim)->rules, command, &encoded);
    JournalEntry *entry = journal_add(journal, seat, buffer_bytes(&encoded));
    buffer_free(&encoded);
    return entry;
}

void replay_write_body(const Sim *sim, const Terms *terms, const PublicKey *keys,
                       const Journal *journal, Buffer *out)
{
    RunFacts facts = {.pack = terms->pack,
                      .scenario = buffer_bytes(&terms->scenario),
                      .seed = buffer_bytes(&terms->seed),
                      .kind = terms->kind,
                      .seat_count = terms->seat_count,
                      .result = sim_result(sim, terms->teams[0]),
                      .hash = sim_hash(sim)};
    memcpy(facts.keys, keys, (size_t)terms->seat_count * sizeof *keys);
    memcpy(facts.teams, terms->teams, sizeof facts.teams);
    Batch commands = {0};
    journal_write(journal, &commands);
    run_body_write(&facts, buffer_bytes(&terms->options), &commands, out);
    buffer_free(&commands.bytes);
}

/* Reads and applies the command at `index`, and names it in a refusal. */
static Err play(Sim *sim, int32_t index, int32_t seat, const Value *value, Command *command,
                Fault *fault)
{
    Fault cause;
    if (command_read(sim_setup(sim)->rules, value, command, &cause) ||
        sim_submit(sim, seat, command, &cause))
        return fault_set(fault, ERR_BAD_RUN, "Command %d, in turn %d, is refused. %s", index + 1,
                         sim_turn(sim), cause.message);
    return ERR_NONE;
}

Err replay_entry(Sim *sim, const Journal *journal, int32_t index, Fault *fault)
{
    Document entry;
    TRY(wire_decode(journal_command(journal, index), WIRE_CLIENT_LIMITS, &entry, fault));
    Command command;
    Err err = play(sim, index, journal->entries.items[index].seat, &entry.root, &command, fault);
    wire_free(&entry);
    return err;
}

Err replay_journal(Sim *sim, const Journal *journal, int32_t first, Fault *fault)
{
    for (int32_t i = first; i < journal->entries.count; i++)
        TRY(replay_entry(sim, journal, i, fault));
    return ERR_NONE;
}

static Err read_setup(const RunBody *body, const Pack *pack, Setup *setup, Fault *fault)
{
    const RunFacts *facts = &body->facts;
    Fault cause;
    if (setup_init(setup, pack_rules(pack), facts->scenario, &cause) ||
        setup_seed(setup, facts->seed, &cause) || setup_options(setup, body->options, &cause) ||
        setup_seats(setup, facts->seat_count, facts->teams, &cause))
        return fault_set(fault, ERR_BAD_RUN, "The run's game cannot be set up. %s", cause.message);
    return ERR_NONE;
}

static Err play_commands(Sim *sim, const Value *commands, Journal *journal, Fault *fault)
{
    for (size_t i = 0; i < wire_length(commands); i++) {
        const Value *entry = wire_at(commands, i);
        int32_t seat;
        CHECK(wire_int32(wire_at(entry, 0), NO_SEAT, MAX_SEATS, &seat));
        Command command;
        TRY(play(sim, (int32_t)i, seat, wire_at(entry, 1), &command, fault));
        replay_note(journal, sim, seat, &command);
    }
    return ERR_NONE;
}

static Err check_ending(const Sim *sim, const RunFacts *facts, Fault *fault)
{
    if (!sim_is_over(sim))
        return fault_set(fault, ERR_BAD_RUN, "The commands stop in turn %d, before the game ends.",
                         sim_turn(sim));
    Result real = sim_result(sim, facts->teams[0]), claimed = facts->result;
    if (!result_equal(&real, &claimed))
        return fault_set(fault, ERR_BAD_RUN,
                         "The run claims the result %s in %d turns with %d points, and its "
                         "commands lead to %s in %d turns with %d points.",
                         outcome_words.items[claimed.outcome], claimed.turns, claimed.score,
                         outcome_words.items[real.outcome], real.turns, real.score);
    Hash hash = sim_hash(sim);
    if (!hash_equal(&hash, &facts->hash))
        return fault_set(fault, ERR_BAD_RUN,
                         "The run's hash is not that of the state that its commands lead to.");
    return ERR_NONE;
}

static Hash hash_moves(const Terms *terms, const Journal *journal)
{
    Batch parts = {0};
    terms_write(terms, &parts.bytes);
    for (int32_t seat = 0; seat < terms->seat_count; seat++)
        put_int(&parts.bytes, terms->teams[seat]);
    journal_write(journal, &parts);
    Hash moves = hash_prefixed("skep-moves-1", buffer_bytes(&parts.bytes));
    buffer_free(&parts.bytes);
    return moves;
}

static Verdict verdict_of(const Sim *sim, const Pack *pack, RunKind kind, const Journal *journal)
{
    const Setup *setup = sim_setup(sim);
    Verdict verdict = {.terms = terms_of(pack, kind, setup)};
    bool won = false;
    for (int32_t seat = 0; seat < setup->seat_count; seat++) {
        verdict.results[seat] = sim_result(sim, setup->teams[seat]);
        won = won || verdict.results[seat].outcome == OUTCOME_WON;
    }
    verdict.ranked = won && kind != KIND_CASUAL && setup_is_ranked(setup);
    verdict.moves = hash_moves(&verdict.terms, journal);
    return verdict;
}

Err replay_verify(const RunBody *body, const Pack *pack, Verdict *verdict, Fault *fault)
{
    Setup setup;
    TRY(read_setup(body, pack, &setup, fault));
    Sim *sim = sim_new(&setup);
    Journal journal = {0};
    Err err = play_commands(sim, body->commands, &journal, fault);
    if (!err)
        err = check_ending(sim, &body->facts, fault);
    if (!err)
        *verdict = verdict_of(sim, pack, body->facts.kind, &journal);
    journal_free(&journal);
    sim_free(sim);
    return err;
}
