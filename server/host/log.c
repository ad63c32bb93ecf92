#include "host/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

#include "protocol/text.h"

enum { LINES_PER_SECOND = 10 };

/* Guarded by stderr's own lock. */
static time_t current_second;
static int64_t lines_this_second;

void log_line(const char *format, ...)
{
    char line[512], stamp[32];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(line, sizeof line, format, values);
    va_end(values);
    text_make_plain(line);
    time_t now = time(NULL);
    (void)strftime(stamp, sizeof stamp, "%FT%TZ", gmtime_r(&now, &(struct tm){0}));

    flockfile(stderr);
    if (now != current_second) {
        if (lines_this_second > LINES_PER_SECOND)
            (void)fprintf(stderr, "%s %lld more lines were dropped.\n", stamp,
                          (long long)(lines_this_second - LINES_PER_SECOND));
        current_second = now;
        lines_this_second = 0;
    }
    if (++lines_this_second <= LINES_PER_SECOND)
        (void)fprintf(stderr, "%s %s\n", stamp, line);
    funlockfile(stderr);
}
