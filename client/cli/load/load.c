/* `skep load`: gathers the parties, paces their commands, and audits them. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "client/cli/cli.h"
#include "client/cli/load/report.h"
#include "protocol/json.h"

enum { MAX_MATCHES = 16384, MAX_RATE = 1000, MAX_STAGGER = 1000, MAX_SECONDS = 24 * 60 * 60 };
/* More at once would only queue on the server, against its time to log in. */
enum { MAX_BUSY_PARTIES = 32, SILENCE_S = 30 };

typedef struct Load {
    Plan plan;
    Address monitor;
    Swarm *swarm;
    Party *parties;
    Tally tally;
    Findings findings;
} Load;

#define EACH_PARTY(party, load) \
    for (Party *party = (load)->parties; party < (load)->parties + (load)->plan.matches; party++)

static void gather(Load *load, Party *party)
{
    party_gather(party, (int32_t)(party - load->parties) % load->plan.stagger, &load->plan,
                 &load->tally, load->swarm);
}

static void audit(Load *load UNUSED, Party *party)
{
    party_audit(party);
}

/* Brings every party that has not failed to the `goal`. Those at `start` are moved by `send_off`,
 * a few at a time, and the others are on their way. */
static void bring_all(Load *load, Stage start, void (*send_off)(Load *, Party *), Stage goal)
{
    static const Fault silence = {ERR_IO, "The server has stopped answering."};
    load->tally.heard_us = swarm_now_us();
    for (int32_t busy = 1; busy > 0 && (start != STAGE_ABSENT || !load->tally.failures);) {
        swarm_serve(load->swarm);
        bool is_silent = swarm_now_us() - load->tally.heard_us > (int64_t)SILENCE_S * 1000000;
        busy = 0;
        EACH_PARTY (party, load) {
            if (party->stage == goal || party->stage == STAGE_FAILED)
                continue;
            if (is_silent)
                party_fail(party, &silence);
            else if (party->stage == start && busy < MAX_BUSY_PARTIES)
                send_off(load, party);
            busy++;
        }
    }
}

/* The parties' commands are spread evenly over each period. */
static void play(Load *load)
{
    const Plan *plan = &load->plan;
    int64_t start_us = swarm_now_us(), end_us = start_us + (int64_t)plan->seconds * 1000000;
    clock_t own_start = clock();
    load->tally.counts = (Counts){0};
    EACH_PARTY (party, load)
        party->due_us = start_us + (party - load->parties) * 1000000 / plan->rate / plan->matches;
    for (int64_t now_us = start_us; now_us < end_us && load->tally.failures < plan->matches;) {
        swarm_serve(load->swarm);
        now_us = swarm_now_us();
        EACH_PARTY (party, load) {
            if (party->stage == STAGE_READY && party->due_us <= now_us && party->due_us < end_us)
                party_play(party);
        }
    }
    bring_all(load, STAGE_FAILED, NULL, STAGE_READY);
    load->findings.counts = load->tally.counts;
    load->findings.time_us = swarm_now_us() - start_us;
    load->findings.own_cpu_us = (int64_t)(clock() - own_start) * 1000000 / CLOCKS_PER_SEC;
}

static Err read_gauges(const Load *load, Gauges *gauges, Fault *fault)
{
    return load->findings.has_gauges ? gauges_read(&load->monitor, gauges, fault) : ERR_NONE;
}

/* A failure once the commands have begun is a finding, and not an error. */
static Err measure(Load *load, Fault *fault)
{
    const Plan *plan = &load->plan;
    Findings *findings = &load->findings;
    TRY(read_gauges(load, &findings->before, fault));
    fprintf(stderr, "Seating %d players.\n", plan->matches * plan->seats);
    bring_all(load, STAGE_ABSENT, gather, STAGE_READY);
    const Fault *failure = &load->tally.first_failure;
    bool may_be_limited = failure->code == ERR_RATE_LIMITED || failure->code == ERR_IO;
    if (failure->code)
        return fault_set(fault, failure->code, "%s%s", failure->message,
                         may_be_limited ? " Does skepd run there, with --no-rate-limit?" : "");
    fprintf(stderr, "Playing for %d s.\n", plan->seconds);
    TRY(read_gauges(load, &findings->before, fault));
    play(load);
    findings->has_gauges = findings->has_gauges && !read_gauges(load, &findings->after, NULL);
    bring_all(load, STAGE_READY, audit, STAGE_AUDITED);
    return ERR_NONE;
}

static int conduct(const Arguments *arguments, Load *load)
{
    const Plan *plan = &load->plan;
    Fault fault;
    if (swarm_new(&plan->address, plan->matches * plan->seats, party_listener, &load->swarm,
                  &fault))
        return program_fail(arguments, &fault);
    load->parties = memory_new((size_t)plan->matches, sizeof(Party));
    Err err = measure(load, &fault);
    swarm_free(load->swarm);
    free(load->parties);
    if (err)
        return program_fail(arguments, &fault);
    (arguments_switch(arguments, "json") ? report_print_json : report_print)(&load->findings);
    return load->tally.failures ? program_fail(arguments, &load->tally.first_failure)
                                : EXIT_SUCCESS;
}

static bool add_command(const Arguments *arguments, const char *json, Script *script)
{
    Buffer encoded = {0};
    Document document = {0};
    bool is_map = !json_to_wire(bytes_of(json), &encoded, NULL) &&
                  !wire_decode(buffer_bytes(&encoded), WIRE_CLIENT_LIMITS, &document, NULL) &&
                  wire_is_map(&document.root);
    if (is_map) {
        ARRAY_PUSH(*script, (Kept){0});
        kept_set(&script->items[script->count - 1], &document.root);
    } else {
        program_misuse(arguments, "A command is JSON, such as {\"do\": \"end_turn\"}, not %.100s",
                       json);
    }
    wire_free(&document);
    buffer_free(&encoded);
    return is_map;
}

static bool read_script(const Arguments *arguments, const char *flag, Script *script)
{
    const char *json;
    for (int32_t i = 0; (json = arguments_each(arguments, flag, i)); i++) {
        if (!add_command(arguments, json, script))
            return false;
    }
    return true;
}

static void script_free(Script *script)
{
    while (script->count)
        kept_set(&script->items[--script->count], NULL);
    free(script->items);
}

/* If it is false, it has said why. */
static bool read_plan(const Arguments *arguments, Load *load)
{
    Plan *plan = &load->plan;
    const char *monitor = arguments_text(arguments, "metrics");
    Fault fault;
    if (address_parse(arguments_text(arguments, "server"), &plan->address, &fault) ||
        (monitor && address_parse(monitor, &load->monitor, &fault))) {
        program_misuse(arguments, "%s", fault.message);
        return false;
    }
    load->findings = (Findings){plan, &load->tally, .has_gauges = monitor != NULL};
    plan->scenario = arguments_operand(arguments, 0);
    plan->seed = arguments_text(arguments, "seed");
    return arguments_int(arguments, "matches", 1, MAX_MATCHES, &plan->matches) &&
           arguments_int(arguments, "seats", 1, MAX_SEATS, &plan->seats) &&
           arguments_int(arguments, "rate", 1, MAX_RATE, &plan->rate) &&
           arguments_int(arguments, "seconds", 1, MAX_SECONDS, &plan->seconds) &&
           arguments_int(arguments, "stagger", 1, MAX_STAGGER, &plan->stagger) &&
           read_script(arguments, "first", &plan->opening) &&
           read_script(arguments, "command", &plan->cycle) &&
           (plan->cycle.count || add_command(arguments, "{\"do\":\"end_turn\"}", &plan->cycle));
}

static int run(const Arguments *arguments)
{
    Load *load = memory_new(1, sizeof *load);
    int status = read_plan(arguments, load) ? conduct(arguments, load) : EXIT_USAGE;
    script_free(&load->plan.opening);
    script_free(&load->plan.cycle);
    free(load);
    return status;
}

static const Flag flags[] = {
    {"server", "URL", "A server of your own, with --no-rate-limit and data that can be thrown away",
     .required = true},
    {"metrics", "URL", "Its metrics-listen address, to report its processor time and memory"},
    {"matches", "N", "Matches at once. One that ends is followed by another", "100"},
    {"seats", "N", "Connections in each", "2"},
    {"rate", "N", "Commands a second in each, from the seats whose turn it is", "1"},
    {"seconds", "N", "How long to play, once all are seated", "10"},
    {"stagger", "N", "Start matches 0 to N - 1 commands in, so that their rounds end apart", "1"},
    {"seed", "TEXT", "The seed of every match (default: the server draws one for each)"},
    {"command", "JSON", "What to give instead of ending turns; several are given in rotation"},
    {"first", "JSON", "A command to give once, as a match begins; may be repeated"},
    JSON_FLAG,
};

const Subcommand load_subcommand = {
    .name = "load",
    .summary = "Play many matches at once, and report how the server bears it",
    .operands = "SCENARIO",
    .least_operands = 1,
    .most_operands = 1,
    .flags = SLICE(flags),
    .run = run,
};
