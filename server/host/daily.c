/* A daily's day. Until it closes, nothing that holds the seed is sent. After it, nothing is played.
 */
#include "host/match.h"

/* Midnight is by the wall clock, which may be set, and alarms are not. So it is looked at again. */
enum { LONGEST_WAIT_MS = 5000 };

void daily_follow(Match *match)
{
    const MatchRecord *record = &match->saved.record;
    if (!match->is_sealed || host_seals(match->host, record->closes_ms))
        return;
    match->is_sealed = false;
    EACH_SESSION (session, match) {
        if (record->ended_ms && session->feed == FEED_LIVE)
            match_send_over(match, session);
    }
}

bool daily_is_overdue(const Match *match)
{
    const MatchRecord *record = &match->saved.record;
    return record->closes_ms && !match->is_sealed && record_is_running(record);
}

int64_t daily_next(const Match *match, int64_t alarm)
{
    if (!match->is_sealed || LIST_EMPTY(&match->audience))
        return alarm;
    int64_t wait_ms = match->saved.record.closes_ms - host_now_ms(match->host);
    int64_t next = host_uptime(match->host) + int_clamp(wait_ms, 0, LONGEST_WAIT_MS);
    return alarm && alarm < next ? alarm : next;
}
