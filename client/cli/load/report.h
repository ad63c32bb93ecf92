/* What `skep load` prints. */
#ifndef SKEP_CLIENT_CLI_LOAD_REPORT_H
#define SKEP_CLIENT_CLI_LOAD_REPORT_H

#include "client/cli/load/gauges.h"
#include "client/cli/load/party.h"

typedef struct Findings {
    const Plan *plan;
    const Tally *tally;
    Counts counts; /* while the commands were timed */
    int64_t time_us;
    int64_t own_cpu_us;
    bool has_gauges;
    Gauges before, after;
} Findings;

void report_print(const Findings *findings);
void report_print_json(const Findings *findings);

#endif
