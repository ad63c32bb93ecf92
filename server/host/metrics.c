#include "host/metrics.h"

static const int64_t bounds_us[HISTOGRAM_BOUNDS] = {500,     1000,    2500,    5000,    10000,
                                                    25000,   50000,   100000,  250000,  500000,
                                                    1000000, 2500000, 5000000, 10000000};

void histogram_add(Histogram *histogram, int64_t time_us)
{
    int32_t bucket = 0;
    while (bucket < HISTOGRAM_BOUNDS && time_us > bounds_us[bucket])
        bucket++;
    histogram->counts[bucket]++;
    histogram->total_us += int64_max(0, time_us);
}

static void print_head(Buffer *out, const char *name, const char *type, const char *help)
{
    buffer_print(out, "# HELP skep_%s %s\n# TYPE skep_%s %s\n", name, help, name, type);
}

void metrics_gauge(Buffer *out, const char *name, const char *help, int64_t value)
{
    print_head(out, name, "gauge", help);
    buffer_print(out, "skep_%s %lld\n", name, (long long)value);
}

void metrics_counter(Buffer *out, const char *name, const char *help, int64_t value)
{
    print_head(out, name, "counter", help);
    buffer_print(out, "skep_%s %lld\n", name, (long long)value);
}

void metrics_seconds(Buffer *out, const char *name, const char *help, int64_t time_us)
{
    print_head(out, name, "counter", help);
    buffer_print(out, "skep_%s %.6f\n", name, (double)time_us / 1e6);
}

void metrics_histogram(Buffer *out, const char *name, const char *help, const Histogram *histogram)
{
    print_head(out, name, "histogram", help);
    long long count = 0;
    for (int32_t i = 0; i < HISTOGRAM_BOUNDS; i++) {
        count += histogram->counts[i];
        buffer_print(out, "skep_%s_bucket{le=\"%g\"} %lld\n", name, (double)bounds_us[i] / 1e6,
                     count);
    }
    count += histogram->counts[HISTOGRAM_BOUNDS];
    buffer_print(out, "skep_%s_bucket{le=\"+Inf\"} %lld\nskep_%s_sum %.6f\nskep_%s_count %lld\n",
                 name, count, name, (double)histogram->total_us / 1e6, name, count);
}

void metrics_outcomes(Buffer *out, const char *name, const char *help, const Outcomes *outcomes)
{
    print_head(out, name, "counter", help);
    for (Err err = ERR_NONE; err < ERR_COUNT; err++)
        buffer_print(out, "skep_%s{code=\"%s\"} %lld\n", name, err ? err_code(err) : "ok",
                     (long long)outcomes->counts[err]);
}
