#include "client/cli/load/gauges.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/core/http.h"

static bool read_sample(const char *page, const char *name, double scale, int64_t *out)
{
    char start[64];
    (void)snprintf(start, sizeof start, "\nskep_%s ", name);
    const char *line = strstr(page, start);
    double value = line ? strtod(line + strlen(start), NULL) * scale : -1;
    if (!(value >= 0 && value < 1e18))
        return false;
    *out = (int64_t)value;
    return true;
}

Err gauges_read(const Address *address, Gauges *gauges, Fault *fault)
{
    HttpAnswer answer;
    TRY(http_request(address, "/metrics", NULL, &answer, fault));
    buffer_append(&answer.body, "", 1);
    const char *page = (const char *)answer.body.data;
    bool is_whole = read_sample(page, "cpu_seconds_total", 1e6, &gauges->cpu_us) &&
                    read_sample(page, "commit_seconds_sum", 1e6, &gauges->commit_us) &&
                    read_sample(page, "commit_seconds_count", 1, &gauges->commits) &&
                    read_sample(page, "resident_memory_bytes", 1, &gauges->resident_bytes);
    buffer_free(&answer.body);
    if (is_whole)
        return ERR_NONE;
    return fault_set(fault, ERR_MALFORMED, "%.100s is not a Skep server's metrics-listen address.",
                     address->authority);
}
