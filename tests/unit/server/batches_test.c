/* How jobs are gathered, and how the crew gets through them. */
#include "cli/crew.h"
#include "cli/pace.h"
#include "tests/unit/test.h"

/* The wait after a batch, once jobs have come for a second, one every `apart_us`. */
static int64_t gathering_us(int64_t apart_us, int32_t matches)
{
    Pace pace = {0};
    int64_t waited_us = 0;
    for (int32_t now_us = 0, held = 1; now_us < 1000 * 1000; now_us += apart_us, held++) {
        if (now_us < pace.due_us)
            continue;
        pace_note_batch(&pace, held, matches, now_us);
        waited_us = pace.due_us - now_us;
        held = 0;
    }
    return waited_us;
}

TEST(only_a_crowd_with_many_commands_is_made_to_wait)
{
    assert_int_equal(gathering_us(100, PACE_CROWD_MATCHES - 1), 0);
    assert_int_equal(gathering_us(PACE_LONGEST_US / 2, 1000), 0);
    assert_int_equal(gathering_us(1000, PACE_CROWD_MATCHES), PACE_LONGEST_US);
    assert_int_equal(gathering_us(100, 1000), 100 * PACE_WORTHY_JOBS);
}

enum { SHORT_JOBS = 100 };

typedef struct Workshop {
    uv_loop_t loop;
    Crew *crew;
    uv_thread_t loop_thread;
    uv_sem_t all_reported;
    int32_t reported;
    bool long_job_reported;
} Workshop;

static void open_workshop(Workshop *shop)
{
    *shop = (Workshop){.loop_thread = uv_thread_self()};
    assert_int_equal(uv_loop_init(&shop->loop), 0);
    assert_int_equal(uv_sem_init(&shop->all_reported, 0), 0);
    shop->crew = crew_start(&shop->loop);
}

static void close_workshop(Workshop *shop)
{
    crew_stop(shop->crew);
    uv_run(&shop->loop, UV_RUN_DEFAULT);
    assert_int_equal(uv_loop_close(&shop->loop), 0);
    uv_sem_destroy(&shop->all_reported);
}

static bool is_on_loop(const Workshop *shop)
{
    uv_thread_t self = uv_thread_self();
    return uv_thread_equal(&self, &shop->loop_thread);
}

static void do_short_job(void *context)
{
    CHECK(!is_on_loop(context));
}

static void report_short_job(void *context)
{
    Workshop *shop = context;
    assert_true(is_on_loop(shop));
    if (++shop->reported == SHORT_JOBS)
        uv_sem_post(&shop->all_reported);
}

/* It would last for ever if it held a short one up. */
static void do_long_job(void *context)
{
    uv_sem_wait(&((Workshop *)context)->all_reported);
}

static void report_long_job(void *context)
{
    ((Workshop *)context)->long_job_reported = true;
}

TEST(jobs_wait_to_be_released_and_a_long_one_holds_up_none_before_it_or_after)
{
    static const int32_t places[] = {0, SHORT_JOBS / 2, SHORT_JOBS};
    for (int32_t i = 0; i < COUNT_OF(places); i++) {
        Workshop shop;
        open_workshop(&shop);
        Workers workers = crew_workers(shop.crew);
        for (int32_t job = 0; job <= SHORT_JOBS; job++)
            workers.run(workers.context, job == places[i]
                                             ? (Job){do_long_job, report_long_job, &shop}
                                             : (Job){do_short_job, report_short_job, &shop});
        uv_run(&shop.loop, UV_RUN_DEFAULT);
        assert_int_equal(shop.reported, 0);
        assert_int_equal(crew_held(shop.crew), SHORT_JOBS + 1);

        crew_release(shop.crew);
        assert_true(crew_is_busy(shop.crew));
        uv_run(&shop.loop, UV_RUN_DEFAULT);
        assert_int_equal(shop.reported, SHORT_JOBS);
        assert_true(shop.long_job_reported);
        assert_false(crew_is_busy(shop.crew));
        close_workshop(&shop);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_crowd_with_many_commands_is_made_to_wait),
        cmocka_unit_test(jobs_wait_to_be_released_and_a_long_one_holds_up_none_before_it_or_after),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
