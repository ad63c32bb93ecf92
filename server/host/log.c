#include "host/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

#include "protocol/json.h"
#include "protocol/text.h"

enum { LINES_PER_SECOND = 10 };

/* Guarded by stderr's own lock. */
static time_t current_second;
static int64_t lines_this_second;

static bool is_json;

void log_as_json(void)
{
    is_json = true;
}

static void emit(LogLevel level, time_t now, const char *line)
{
    char stamp[32];
    (void)strftime(stamp, sizeof stamp, "%FT%TZ", gmtime_r(&now, &(struct tm){0}));
    if (!is_json) {
        (void)fprintf(stderr, "%s %s%s\n", stamp, level == LOG_ERROR ? "Error: " : "", line);
        return;
    }
    Buffer entry = {0}, json = {0};
    put_map(&entry, 3);
    put_text_at(&entry, "time", stamp);
    put_text_at(&entry, "level", level == LOG_ERROR ? "error" : "info");
    put_text_at(&entry, "message", line);
    json_from_wire(buffer_bytes(&entry), &json);
    (void)fprintf(stderr, "%.*s\n", BYTES_ARG(buffer_bytes(&json)));
    buffer_free(&entry);
    buffer_free(&json);
}

void log_write(LogLevel level, const char *format, ...)
{
    char line[512], note[64];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(line, sizeof line, format, values);
    va_end(values);
    text_make_plain(line);
    time_t now = time(NULL);

    flockfile(stderr);
    if (now != current_second) {
        (void)snprintf(note, sizeof note, "%lld more lines were dropped.",
                       (long long)(lines_this_second - LINES_PER_SECOND));
        if (lines_this_second > LINES_PER_SECOND)
            emit(LOG_INFO, now, note);
        current_second = now;
        lines_this_second = 0;
    }
    if (++lines_this_second <= LINES_PER_SECOND)
        emit(level, now, line);
    funlockfile(stderr);
}
