/* Figures for the operator, and Prometheus's text format for them. Each part of the server keeps
 * its own, and writes them when it is asked. */
#ifndef SKEP_HOST_METRICS_H
#define SKEP_HOST_METRICS_H

#include "protocol/error.h"

enum { HISTOGRAM_BOUNDS = 14 };

/* Of durations. Empty when zeroed. */
typedef struct Histogram {
    int64_t counts[HISTOGRAM_BOUNDS + 1];
    int64_t total_us;
} Histogram;

/* How often each answer was given. That of ERR_NONE is called "ok". */
typedef struct Outcomes {
    int64_t counts[ERR_COUNT];
} Outcomes;

void histogram_add(Histogram *histogram, int64_t time_us);

/* Each name gets "skep_" before it. */
void metrics_gauge(Buffer *out, const char *name, const char *help, int64_t value);
void metrics_counter(Buffer *out, const char *name, const char *help, int64_t value);
/* A counter of time. */
void metrics_seconds(Buffer *out, const char *name, const char *help, int64_t time_us);
void metrics_histogram(Buffer *out, const char *name, const char *help, const Histogram *histogram);
/* A counter with the label `code`. Every code is there from the start, so its first rise shows. */
void metrics_outcomes(Buffer *out, const char *name, const char *help, const Outcomes *outcomes);

#endif
