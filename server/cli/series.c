#include "cli/series.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

typedef struct Crew {
    const Series *series;
    Survey *survey;
    uv_mutex_t survey_lock;
    atomic_int next;
    uv_sem_t finished;
} Crew;

static Err setup_game(const Series *series, int32_t index, Setup *setup, Fault *fault)
{
    char seed[2 * MAX_SEED_BYTES];
    (void)snprintf(seed, sizeof seed, "%s%d", series->seed_prefix, index + 1);
    *setup = series->game->setup;
    return setup_seed(setup, bytes_of(seed), fault);
}

static void play_game(Crew *crew, int32_t index)
{
    Setup setup;
    CHECK(setup_game(crew->series, index, &setup, NULL) == ERR_NONE);
    GameLog *log = game_log_play(&setup, crew->series->game->bots);
    uv_mutex_lock(&crew->survey_lock);
    survey_add(crew->survey, log);
    uv_mutex_unlock(&crew->survey_lock);
    game_log_free(log);
}

static void work(void *context)
{
    Crew *crew = context;
    for (int32_t index; (index = atomic_fetch_add(&crew->next, 1)) < crew->series->count;) {
        play_game(crew, index);
        uv_sem_post(&crew->finished);
    }
}

Err series_play(const Series *series, Survey *survey, Fault *fault)
{
    /* The last seed is the longest. */
    TRY(setup_game(series, series->count - 1, &(Setup){0}, fault));
    Crew crew = {series, survey};
    CHECK(uv_mutex_init(&crew.survey_lock) == 0);
    CHECK(uv_sem_init(&crew.finished, 0) == 0);
    int32_t thread_count = int_clamp(sysconf(_SC_NPROCESSORS_ONLN), 1, series->count);
    uv_thread_t *threads = memory_new((size_t)thread_count, sizeof *threads);
    for (int32_t i = 0; i < thread_count; i++)
        CHECK(uv_thread_create(&threads[i], work, &crew) == 0);
    for (int32_t finished = 1; finished <= series->count; finished++) {
        uv_sem_wait(&crew.finished);
        if (series->on_progress)
            series->on_progress(finished, series->count);
    }
    for (int32_t i = 0; i < thread_count; i++)
        CHECK(uv_thread_join(&threads[i]) == 0);
    free(threads);
    uv_mutex_destroy(&crew.survey_lock);
    uv_sem_destroy(&crew.finished);
    return ERR_NONE;
}
