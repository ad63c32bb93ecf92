#include "client/cli/load/report.h"

#include <stdio.h>

#include "protocol/json.h"

/* 0 where there is nothing to share it among. */
static double each(int64_t amount, int64_t count)
{
    return count ? (double)amount / (double)count : 0;
}

static void print_server(const Findings *findings)
{
    const Gauges *before = &findings->before, *after = &findings->after;
    int64_t cpu_us = after->cpu_us - before->cpu_us, commits = after->commits - before->commits;
    printf("Server     %.2f cores, or %.0f us a command, and %.0f MiB\n",
           each(cpu_us, findings->time_us), each(cpu_us, findings->counts.commands),
           each(after->resident_bytes, 1 << 20));
    printf("Commits    %.1f ms each, for %.1f commands\n",
           each(after->commit_us - before->commit_us, commits * 1000),
           each(findings->counts.commands, commits));
}

void report_print(const Findings *findings)
{
    const Plan *plan = findings->plan;
    const Tally *tally = findings->tally;
    const Counts *counts = &findings->counts;
    printf("Matches    %d at once with %d connections, and %lld played to the end\n", plan->matches,
           plan->matches * plan->seats, (long long)counts->matches_ended);
    printf("Commands   %.0f a second, of %d asked for\n",
           each(counts->commands * 1000000, findings->time_us), plan->matches * plan->rate);
    printf("Answered   half in %.1f ms, 99%% in %.1f ms, and all in %.1f ms\n",
           each(tally_wait_us(tally, 50), 1000), each(tally_wait_us(tally, 99), 1000),
           each(tally_wait_us(tally, 100), 1000));
    printf("Updates    %.0f a second, of %.0f bytes each\n",
           each(counts->updates * 1000000, findings->time_us),
           each(counts->update_bytes, counts->updates));
    if (findings->has_gauges)
        print_server(findings);
    printf("Generator  %.2f of the one core that it can use\n",
           each(findings->own_cpu_us, findings->time_us));
    if (tally->failures)
        printf("Failed     %d of the matches\n", tally->failures);
    else
        printf("Lost       nothing\n");
}

void report_print_json(const Findings *findings)
{
    const Plan *plan = findings->plan;
    const Gauges *before = &findings->before, *after = &findings->after;
    const struct {
        const char *key;
        int64_t value;
        bool is_gauged;
    } figures[] = {
        {"matches", plan->matches},
        {"connections", (int64_t)plan->matches * plan->seats},
        {"time_us", findings->time_us},
        {"commands_asked", (int64_t)plan->matches * plan->rate * plan->seconds},
        {"commands", findings->counts.commands},
        {"updates", findings->counts.updates},
        {"update_bytes", findings->counts.update_bytes},
        {"matches_ended", findings->counts.matches_ended},
        {"matches_failed", findings->tally->failures},
        {"median_us", tally_wait_us(findings->tally, 50)},
        {"p99_us", tally_wait_us(findings->tally, 99)},
        {"longest_us", tally_wait_us(findings->tally, 100)},
        {"generator_cpu_us", findings->own_cpu_us},
        {"server_cpu_us", after->cpu_us - before->cpu_us, true},
        {"server_memory_bytes", after->resident_bytes, true},
        {"commits", after->commits - before->commits, true},
        {"commit_us", after->commit_us - before->commit_us, true},
    };
    Batch pairs = {0};
    for (int32_t i = 0; i < COUNT_OF(figures); i++) {
        if (findings->has_gauges || !figures[i].is_gauged)
            put_int_at(batch_next(&pairs), figures[i].key, figures[i].value);
    }
    Buffer encoded = {0};
    put_batch_map(&encoded, &pairs);
    json_print(buffer_bytes(&encoded));
    buffer_free(&encoded);
    buffer_free(&pairs.bytes);
}
