#include "host/save_file.h"

#include "host/replay.h"
#include "host/terms.h"

enum { SAVE_FORMAT = 1 };

void save_file_write(const Terms *terms, const Journal *journal, Buffer *out)
{
    put_map(out, TERMS_PAIRS + 3);
    put_int_at(out, "save", SAVE_FORMAT);
    terms_write(terms, out);
    put_text(out, "teams");
    put_array(out, (size_t)terms->seat_count);
    for (int32_t seat = 0; seat < terms->seat_count; seat++)
        put_int(out, terms->teams[seat]);
    Batch commands = {0};
    journal_write(journal, &commands);
    put_text(out, "commands");
    put_batch_array(out, &commands);
    buffer_free(&commands.bytes);
}

Err save_file_open(Bytes file, Document *document, Hash *pack, Fault *fault)
{
    Fault cause;
    if (file.size == 0 || !wire_starts_map(file.data[0]))
        return fault_set(fault, ERR_BAD_SAVE, "That is not a save file.");
    if (wire_decode(file, RUN_BODY_LIMITS, document, &cause))
        return fault_set(fault, ERR_BAD_SAVE, "The save cannot be read. %s", cause.message);
    const Value *root = &document->root;
    int64_t format;
    if (!wire_int(wire_get(root, "save"), 0, INT64_MAX, &format))
        return fault_set(fault, ERR_BAD_SAVE, "That is not a save file.");
    if (format != SAVE_FORMAT)
        return fault_set(fault, ERR_UNSUPPORTED, "The save is in format %lld, and this reads %d.",
                         (long long)format, SAVE_FORMAT);
    if (!wire_fixed(wire_get(root, "pack"), pack->bytes, HASH_BYTES) ||
        !wire_is_array(wire_get(root, "commands")))
        return fault_set(fault, ERR_BAD_SAVE, "The save lacks its pack or its commands.");
    return ERR_NONE;
}

static Err read_setup(const Value *root, const Pack *pack, Setup *setup, Fault *fault)
{
    Bytes scenario, seed;
    if (!wire_text(wire_get(root, "scenario"), &scenario) ||
        !wire_text(wire_get(root, "seed"), &seed))
        return fault_set(fault, ERR_BAD_SAVE, "It lacks its scenario or its seed.");
    TRY(setup_init(setup, pack_rules(pack), scenario, fault));
    TRY(terms_check_alone(setup, fault));
    TRY(setup_seed(setup, seed, fault));
    TRY(setup_options(setup, wire_get(root, "options"), fault));
    TRY(terms_read_seats(wire_get(root, "seats"), wire_get(root, "teams"), setup, fault));
    if (setup_team_count(setup) > 1)
        return fault_set(fault, ERR_BAD_SAVE, "It is of a contest.");
    return ERR_NONE;
}

static Err play(const Value *root, const Pack *pack, Sim **sim, Journal *journal, Fault *fault)
{
    Setup setup;
    TRY(read_setup(root, pack, &setup, fault));
    *sim = sim_new(&setup);
    TRY(replay_commands(*sim, wire_get(root, "commands"), journal, fault));
    return sim_is_over(*sim) ? fault_plain(fault, ERR_GAME_OVER) : ERR_NONE;
}

Err save_file_play(const Document *document, const Pack *pack, Sim **sim, Journal *journal,
                   Fault *fault)
{
    Fault cause;
    if (play(&document->root, pack, sim, journal, &cause))
        return fault_set(fault, ERR_BAD_SAVE, "The save cannot be played on. %s", cause.message);
    return ERR_NONE;
}
