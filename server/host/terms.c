#include "host/terms.h"

#include <string.h>

Terms terms_of(const Pack *pack, RunKind kind, const Setup *setup)
{
    Terms terms = {.pack = *pack_hash(pack), .kind = kind, .seat_count = setup->seat_count};
    const char *scenario = setup_scenario_id(setup);
    buffer_append(&terms.scenario, scenario, strlen(scenario));
    buffer_append(&terms.seed, setup->seed, strlen(setup->seed));
    setup_write_options(setup, &terms.options);
    memcpy(terms.teams, setup->teams, sizeof terms.teams);
    return terms;
}

Err terms_setup(const Terms *terms, const Pack *pack, Setup *setup, Fault *fault)
{
    TRY(setup_init(setup, pack_rules(pack), buffer_bytes(&terms->scenario), fault));
    TRY(setup_seed(setup, buffer_bytes(&terms->seed), fault));
    TRY(setup_seats(setup, terms->seat_count, terms->teams, fault));
    Document options;
    TRY(wire_decode(buffer_bytes(&terms->options), WIRE_CLIENT_LIMITS, &options, fault));
    Err err = setup_options(setup, &options.root, fault);
    wire_free(&options);
    return err;
}

Err terms_read_kind(Bytes name, RunKind *kind, Fault *fault)
{
    TRY(kind_read(name, kind, fault));
    if (*kind != KIND_CASUAL && *kind != KIND_SET_SEED)
        return fault_set(fault, ERR_UNSUPPORTED,
                         "This server hosts casual and set-seed play, and not %s.",
                         kind_name(*kind));
    return ERR_NONE;
}

void terms_write(const Terms *terms, Buffer *out)
{
    put_bin_at(out, "pack", hash_bytes(&terms->pack));
    put_text(out, "scenario");
    put_string(out, buffer_bytes(&terms->scenario));
    put_text_at(out, "kind", kind_name(terms->kind));
    put_text(out, "seed");
    put_string(out, buffer_bytes(&terms->seed));
    put_text(out, "options");
    put_raw(out, buffer_bytes(&terms->options));
    put_int_at(out, "seats", terms->seat_count);
}

Hash terms_board(const Terms *terms)
{
    Buffer pairs = {0};
    terms_write(terms, &pairs);
    Hash board = hash_prefixed("skep-board-1", buffer_bytes(&pairs));
    buffer_free(&pairs);
    return board;
}
