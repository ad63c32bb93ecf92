/* skep admin recheck: has the server play its ranked runs again under the installed pack. */
#include <stdio.h>

#include "client/cli/admin.h"
#include "protocol/json.h"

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

Err admin_recheck(Errand *errand, Fault *fault)
{
    Batch carried = {0}, left = {0};
    Kept answer = {0};
    Err err;
    int32_t after = 0;
    do {
        Batch fields = {0};
        put_int_at(batch_next(&fields), "after", after);
        err = remote_ask(errand->client, "recheck", &fields, &answer, fault);
        after = value_int(kept_value(&answer), "next");
        if (after)
            note_rechecked(kept_value(&answer), errand->as_json, &carried, &left);
    } while (after);
    if (!err)
        print_rechecked(&carried, &left, errand->as_json);
    kept_set(&answer, NULL);
    buffer_free(&carried.bytes);
    buffer_free(&left.bytes);
    return err;
}
