#include "cli/pace.h"

void pace_note_batch(Pace *pace, int32_t jobs, int32_t active_matches, int64_t now_us)
{
    pace->sample_jobs += jobs;
    int64_t sampled_us = now_us - pace->sample_began_us;
    if (sampled_us >= PACE_SAMPLE_US) {
        int64_t apart_us = sampled_us / pace->sample_jobs;
        bool is_worth_it = apart_us * PACE_LEAST_JOBS <= PACE_LONGEST_US;
        *pace = (Pace){
            .gathering_us =
                is_worth_it ? int_clamp(apart_us * PACE_WORTHY_JOBS, 0, PACE_LONGEST_US) : 0,
            .sample_began_us = now_us,
        };
    }
    pace->due_us = now_us + (active_matches >= PACE_CROWD_MATCHES ? pace->gathering_us : 0);
}
