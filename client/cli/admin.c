/* skep admin: the acts of a key that the server's --admins names. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/cli/cli.h"
#include "client/core/line.h"
#include "protocol/json.h"

typedef struct Act {
    const char *name, *operands;
    int32_t operand_count;
    /* One or the other: a ruling on a run, or an act that reads answers. */
    const char *review, *done;
    Err (*perform)(Client *client, bool as_json, Fault *fault);
} Act;

static void print_disputes(const Value *disputes)
{
    if (wire_length(disputes) == 0)
        printf("No report is open.\n");
    for (size_t i = 0; i < wire_length(disputes); i++) {
        const Value *dispute = wire_at(disputes, i);
        printf("%s  %s, turn %d, by %s\n    %s\n", line_at(dispute, "run").text,
               line_at(dispute, "scenario").text, value_int(dispute, "turn"),
               line_of_name(wire_get(dispute, "name")).text, line_at(dispute, "reason").text);
    }
}

static Err list_disputes(Client *client, bool as_json, Fault *fault)
{
    Kept answer = {0};
    TRY(remote_ask(client, "disputes", &(Batch){0}, &answer, fault));
    const Value *disputes = wire_get(kept_value(&answer), "disputes");
    Buffer json = {0};
    if (as_json && disputes) {
        json_from_value(disputes, &json);
        printf("{\"disputes\":%.*s}\n", BYTES_ARG(buffer_bytes(&json)));
    } else {
        print_disputes(disputes);
    }
    buffer_free(&json);
    kept_set(&answer, NULL);
    return ERR_NONE;
}

static void note_rechecked(const Value *answer, bool as_json, Batch *carried, Batch *left)
{
    Line run = line_at(answer, "run"), scenario = line_at(answer, "scenario");
    Line reason = line_at(answer, "reason");
    if (value_flag(answer, "carried")) {
        put_text(batch_next(carried), run.text);
        return;
    }
    put_map(batch_next(left), 3);
    put_text_at(&left->bytes, "run", run.text);
    put_text_at(&left->bytes, "scenario", scenario.text);
    put_text_at(&left->bytes, "reason", reason.text);
    if (!as_json)
        printf("%s  %s: %s\n", run.text, scenario.text, reason.text);
}

static void print_rechecked(const Batch *carried, const Batch *left, bool as_json)
{
    Buffer report = {0};
    put_map(&report, 2);
    put_text(&report, "carried");
    put_batch_array(&report, carried);
    put_text(&report, "left");
    put_batch_array(&report, left);
    if (as_json)
        json_print(buffer_bytes(&report));
    else
        printf("Carried over: %zu. Left on their old boards: %zu.\n", carried->count, left->count);
    buffer_free(&report);
}

static Err recheck(Client *client, bool as_json, Fault *fault)
{
    Batch carried = {0}, left = {0};
    Kept answer = {0};
    Err err;
    int32_t after = 0;
    do {
        Batch fields = {0};
        put_int_at(batch_next(&fields), "after", after);
        err = remote_ask(client, "recheck", &fields, &answer, fault);
        after = value_int(kept_value(&answer), "next");
        if (after)
            note_rechecked(kept_value(&answer), as_json, &carried, &left);
    } while (after);
    if (!err)
        print_rechecked(&carried, &left, as_json);
    kept_set(&answer, NULL);
    buffer_free(&carried.bytes);
    buffer_free(&left.bytes);
    return err;
}

static const Act acts[] = {
    {"disputes", "", 0, .perform = list_disputes},
    {"review", " RUN", 1, "reviewed", "The run is marked as reviewed."},
    {"strike", " RUN REASON", 2, "struck", "The run is struck from its boards."},
    {"undo", " RUN", 1, "none", "The run is neither struck nor reviewed now."},
    {"recheck", "", 0, .perform = recheck},
};

static int rule(const Arguments *arguments, const Act *act)
{
    Batch fields = {0};
    put_text_at(batch_next(&fields), "run", arguments_operand(arguments, 1));
    put_text_at(batch_next(&fields), "review", act->review);
    if (arguments_operand(arguments, 2))
        put_text_at(batch_next(&fields), "reason", arguments_operand(arguments, 2));
    return remote_tell(arguments, "review", &fields, act->done);
}

static int perform(const Arguments *arguments, const Act *act)
{
    int32_t given = 0;
    while (arguments_operand(arguments, given + 1))
        given++;
    if (given != act->operand_count)
        return program_misuse(arguments, "It goes: skep admin %s%s", act->name, act->operands);
    if (act->review)
        return rule(arguments, act);
    Client *client;
    Fault fault;
    int status = remote_open(arguments, &client);
    if (status != EXIT_SUCCESS)
        return status;
    if (act->perform(client, arguments_switch(arguments, "json"), &fault))
        status = program_fail(arguments, &fault);
    client_free(client);
    return status;
}

static int run(const Arguments *arguments)
{
    const char *name = arguments_operand(arguments, 0);
    for (int32_t i = 0; i < COUNT_OF(acts); i++) {
        if (strcmp(name, acts[i].name) == 0)
            return perform(arguments, &acts[i]);
    }
    return program_misuse(arguments, "There is no act called \"%s\".", name);
}

static const Flag flags[] = {SERVER_FLAG, KEY_FLAG, JSON_FLAG};

const Subcommand admin_subcommand = {
    .name = "admin",
    .summary = "Moderate runs, or carry them over to a new pack",
    .operands = "disputes | review RUN | strike RUN REASON | undo RUN | recheck",
    .least_operands = 1,
    .most_operands = 3,
    .flags = SLICE(flags),
    .run = run,
};
