/* What a match does unasked, in order of urgency. */
#include "host/match.h"

static bool start_chore(Match *match)
{
    Tempo *tempo = &match->saved.record.tempo;
    if (daily_is_overdue(match)) {
        match_close(match);
    } else if (seats_free_absent(match)) {
        match_amend(match, NULL, NULL);
    } else if (!tempo->is_paused && timer_pause_is_agreed(match)) {
        /* The last who had not voted has fallen, or has a stand-in. */
        tempo->is_paused = true;
        match_amend(match, NULL, NULL);
    } else if (timer_overdue(match)) {
        match_play_unasked(match, timer_overdue(match));
    } else if (timer_wants_saving(match)) {
        match_save_clock(match);
    } else if (!spectators_prepare(match) && match_bots_awaited(match)) {
        match_play_unasked(match, 0);
    }
    return match->busy;
}

bool match_do_chore(Match *match)
{
    match_tell(match);
    if (host_uptime(match->host) < match->rests_until) {
        match->alarm = match->rests_until;
        return false;
    }
    match->alarm = daily_next(match, timer_next(match));
    if (!match->host->is_stopping)
        return start_chore(match);
    if (match->clock_is_unsaved)
        match_save_clock(match);
    return match->busy;
}
