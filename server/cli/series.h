/* Many games by bots, on all cores. This plays them and prints nothing. What it gives depends on
 * neither the number of threads nor their timing. */
#ifndef SKEP_CLI_SERIES_H
#define SKEP_CLI_SERIES_H

#include "cli/cli.h"

typedef struct GameRecord {
    Result result; /* of seat 0's team */
    int32_t commands;
} GameRecord;

typedef struct Series {
    const BotGame *game;
    const char *seed_prefix; /* game i, from 0, has the seed PREFIX followed by i + 1 */
    int32_t count;
    GameRecord *records; /* room for `count` */
    /* Called on the caller's thread as games finish. May be NULL. */
    void (*on_progress)(int32_t finished, int32_t count);
} Series;

/* Refuses a prefix that does not make seeds. */
Err series_play(const Series *series, Fault *fault);

#endif
