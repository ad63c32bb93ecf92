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

Err replay_submit(Sim *sim, Journal *journal, int32_t seat, const Command *command, Fault *fault)
{
    int32_t turn = sim_turn(sim);
    TRY(sim_submit(sim, seat, command, fault));
    replay_note(journal, sim, seat, command)->turn = turn;
    return ERR_NONE;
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

/* Reads and applies the command at `index`, and names it in a refusal. `journal` may be NULL. */
static Err play(Sim *sim, Journal *journal, int32_t index, int32_t seat, const Value *value,
                Fault *fault)
{
    Command command;
    Fault cause;
    if (command_read(sim_setup(sim)->rules, value, &command, &cause) ||
        (journal ? replay_submit(sim, journal, seat, &command, &cause)
                 : sim_submit(sim, seat, &command, &cause)))
        return fault_set(fault, ERR_BAD_RUN, "Command %d, in turn %d, is refused. %s", index + 1,
                         sim_turn(sim), cause.message);
    return ERR_NONE;
}

Err replay_entry(Sim *sim, const Journal *journal, int32_t index, Fault *fault)
{
    Document entry;
    TRY(wire_decode(journal_command(journal, index), RUN_BODY_LIMITS, &entry, fault));
    Err err = play(sim, NULL, index, journal->entries.items[index].seat, &entry.root, fault);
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
    /* A campaign's commands carry bundles, which only the host may make. */
    if (setup_init(setup, pack_rules(pack), facts->scenario, &cause) ||
        terms_check_alone(setup, &cause) || setup_seed(setup, facts->seed, &cause) ||
        setup_options(setup, body->options, &cause) ||
        setup_seats(setup, facts->seat_count, facts->teams, &cause))
        return fault_set(fault, ERR_BAD_RUN, "The run's game cannot be set up. %s", cause.message);
    return ERR_NONE;
}

Err replay_commands(Sim *sim, const Value *commands, Journal *journal, Fault *fault)
{
    for (size_t i = 0; i < wire_length(commands); i++) {
        const Value *entry = wire_at(commands, i);
        int32_t seat;
        if (!wire_int32(wire_at(entry, 0), NO_SEAT, MAX_SEATS, &seat))
            return fault_set(fault, ERR_BAD_RUN, "Command %zu is not [seat, cmd].", i + 1);
        TRY(play(sim, journal, (int32_t)i, seat, wire_at(entry, 1), fault));
    }
    return ERR_NONE;
}

Hash replay_hash_moves(const Terms *terms, const Journal *journal)
{
    Terms game = *terms;
    game.kind = KIND_SET_SEED;
    Batch parts = {0};
    terms_write(&game, &parts.bytes);
    for (int32_t seat = 0; seat < terms->seat_count; seat++)
        put_int(&parts.bytes, terms->teams[seat]);
    journal_write(journal, &parts);
    Hash moves = hash_prefixed("skep-moves-1", buffer_bytes(&parts.bytes));
    buffer_free(&parts.bytes);
    return moves;
}

static Err judge(const Sim *sim, const Pack *pack, RunKind kind, Verdict *verdict, Fault *fault)
{
    const Setup *setup = &verdict->setup;
    if (!sim_is_over(sim))
        return fault_set(fault, ERR_BAD_RUN, "The commands stop in turn %d, before the game ends.",
                         sim_turn(sim));
    for (int32_t seat = 0; seat < setup->seat_count; seat++) {
        verdict->results[seat] = sim_result(sim, setup->teams[seat]);
        verdict->is_won = verdict->is_won || verdict->results[seat].outcome == OUTCOME_WON;
    }
    for (int32_t team = 0; team < setup_team_count(setup); team++)
        verdict->splits[team] = splits_of(sim, team, &verdict->journal);
    verdict->terms = terms_of(pack, kind, setup);
    verdict->hash = sim_hash(sim);
    verdict->ranked = verdict->is_won && terms_check_board(setup, kind, NULL) == ERR_NONE;
    verdict->moves = replay_hash_moves(&verdict->terms, &verdict->journal);
    return ERR_NONE;
}

Err replay_play(const RunBody *body, const Pack *pack, Parallel parallel, Verdict *verdict,
                Fault *fault)
{
    TRY(read_setup(body, pack, &verdict->setup, fault));
    Sim *sim = sim_new(&verdict->setup);
    sim_set_parallel(sim, parallel);
    sim_unwatch(sim);
    Err err = replay_commands(sim, body->commands, &verdict->journal, fault);
    if (err)
        verdict->refused_turn = sim_turn(sim);
    else
        err = judge(sim, pack, body->facts.kind, verdict, fault);
    sim_free(sim);
    return err;
}

Err replay_verify(const RunBody *body, const Pack *pack, Parallel parallel, Verdict *verdict,
                  Fault *fault)
{
    TRY(replay_play(body, pack, parallel, verdict, fault));
    Result real = verdict->results[0], claimed = body->facts.result;
    if (!result_equal(&real, &claimed))
        return fault_set(fault, ERR_BAD_RUN,
                         "The run claims the result %s in %d turns with %d points, and its "
                         "commands lead to %s in %d turns with %d points.",
                         outcome_words.items[claimed.outcome], claimed.turns, claimed.score,
                         outcome_words.items[real.outcome], real.turns, real.score);
    if (!hash_equal(&verdict->hash, &body->facts.hash))
        return fault_set(fault, ERR_BAD_RUN,
                         "The run's hash is not that of the state that its commands lead to.");
    return ERR_NONE;
}

void verdict_free(Verdict *verdict)
{
    journal_free(&verdict->journal);
    terms_free(&verdict->terms);
}
