#include "host/terms.h"

#include "protocol/reason.h"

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

Err terms_read_seats(const Value *seats, const Value *teams, Setup *setup, Fault *fault)
{
    bool has_teams = !wire_is_absent(teams);
    int64_t count = has_teams ? (int64_t)wire_length(teams) : setup->seat_count;
    if (!wire_is_absent(seats) && !wire_int(seats, INT64_MIN, INT64_MAX, &count))
        return fault_set(fault, ERR_MALFORMED, "\"seats\" must be a whole number.");
    int32_t numbers[MAX_SEATS] = {0};
    bool fits = wire_is_array(teams) && (int64_t)wire_length(teams) == count && count <= MAX_SEATS;
    for (int32_t seat = 0; fits && seat < count; seat++)
        fits = wire_int32(wire_at(teams, (size_t)seat), 0, MAX_TEAMS - 1, &numbers[seat]);
    if (has_teams && !fits)
        return fault_set(fault, ERR_BAD_SEATS,
                         "\"teams\" needs a number from 0 to %d for each of at most %d seats.",
                         MAX_TEAMS - 1, MAX_SEATS);
    return setup_seats(setup, count, has_teams ? numbers : NULL, fault);
}

Err terms_check_alone(const Setup *setup, Fault *fault)
{
    return setup_is_campaign(setup) ? fault_because(fault, REASON_CAMPAIGN_ONLY) : ERR_NONE;
}

Err terms_check_board(const Setup *setup, RunKind kind, Fault *fault)
{
    TRY(terms_check_alone(setup, fault));
    if (kind == KIND_CASUAL)
        return fault_set(fault, ERR_BAD_KIND, "Casual runs have no board.");
    if (!setup_is_ranked(setup))
        return fault_because_of(fault, REASON_SANDBOX_BOARD,
                                FILL_ENTRY(scenarios, setup_scenario_id(setup)));
    if (kind != KIND_SET_SEED && !setup_is_shuffled(setup))
        return fault_because_of(fault, REASON_FIXED_BOARD,
                                FILL_ENTRY(scenarios, setup_scenario_id(setup)));
    return ERR_NONE;
}

void terms_write(const Terms *terms, Buffer *out)
{
    put_bin_at(out, "pack", hash_bytes(&terms->pack));
    put_string_at(out, "scenario", buffer_bytes(&terms->scenario));
    put_text_at(out, "kind", kind_name(terms->kind));
    put_text(out, "seed");
    if (terms->seed.size)
        put_string(out, buffer_bytes(&terms->seed));
    else
        put_nil(out);
    put_text(out, "options");
    put_raw(out, buffer_bytes(&terms->options));
    put_int_at(out, "seats", terms->seat_count);
}
