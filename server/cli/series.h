/* Many games by bots, on all cores. This plays them and prints nothing. What it gives depends on
 * neither the number of threads nor their timing. */
#ifndef SKEP_CLI_SERIES_H
#define SKEP_CLI_SERIES_H

#include "cli/cli.h"
#include "cli/survey.h"

typedef struct Series {
    const BotGame *game;
    const char *seed_prefix; /* game i, from 0, has the seed PREFIX followed by i + 1 */
    int32_t count;
    /* Called on the caller's thread as games finish. May be NULL. */
    void (*on_progress)(int32_t finished, int32_t count);
} Series;

/* Adds each game to `survey`. Refuses a prefix that does not make seeds. */
Err series_play(const Series *series, Survey *survey, Fault *fault);

#endif
