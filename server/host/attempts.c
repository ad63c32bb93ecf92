/* A match as an attempt at a board: its splits, its segments, and how it ends for each player. */
#include <stdio.h>

#include "host/match.h"
#include "host/messages.h"
#include "host/splits.h"
#include "host/terms.h"

bool match_is_attempt(const Match *match)
{
    const MatchRecord *record = &match->saved.record;
    return !record->inherited && !record_bots(record) &&
           terms_check_board(&match->setup, record->terms.kind, NULL) == ERR_NONE;
}

static SeatSet seats_resigned(const Match *match)
{
    const Journal *journal = &match->saved.journal;
    Command resign = command_named("resign");
    Buffer encoded = {0};
    command_write(match->setup.rules, &resign, &encoded);
    SeatSet seats = 0;
    for (int32_t i = 0; i < journal->entries.count; i++) {
        if (bytes_equal(journal_command(journal, i), buffer_bytes(&encoded)))
            seats |= seat_bit(journal->entries.items[i].seat);
    }
    buffer_free(&encoded);
    return seats;
}

void attempt_note_ending(Match *match)
{
    Progress *progress = &match->progress;
    if (!progress->ends || !match_is_attempt(match))
        return;
    progress->won = progress->winners;
    progress->lost = record_people(&match->saved.record) & ~progress->won & ~seats_resigned(match);
}

static Label label_of(const char *id)
{
    Label label;
    (void)snprintf(label.text, sizeof label.text, "%s", id);
    return label;
}

static void note_times_of(Match *match, int32_t seat)
{
    const Journal *journal = &match->saved.journal;
    Splits splits = splits_of(match->sim, match->setup.teams[seat], journal);
    Split last = {"", 0};
    int64_t last_ms = 0;
    EACH_ITEM (Split, split, splits) {
        int64_t time_ms = split_time_ms(split, journal, match->saved.record.started_ms);
        if (split->entry >= match->progress.first)
            ARRAY_PUSH(match->progress.segments,
                       (Segment){seat, label_of(last.objective), label_of(split->objective),
                                 split->turn - last.turn, int64_max(0, time_ms - last_ms)});
        last = *split;
        last_ms = time_ms;
    }
    if (!(match->progress.won & seat_bit(seat)))
        return;
    Credit win = {seat, sim_result(match->sim, match->setup.teams[seat])};
    splits_write(&splits, journal, match->saved.record.started_ms, &win.splits);
    ARRAY_PUSH(match->progress.timed_wins, win);
}

void attempt_note_times(Match *match)
{
    /* An objective is met only as a round is judged. */
    bool was_judged =
        match->progress.ends || match->situation.turn != match->saved.record.tempo.turn;
    if (!was_judged || !match_is_attempt(match) || match->bot_has_moved)
        return;
    for (int32_t seat = 0; seat < match->setup.seat_count; seat++)
        note_times_of(match, seat);
}

Err query_splits(const Match *match, const Request *request, Buffer *out, Fault *fault UNUSED)
{
    const Journal *journal = &match->saved.journal;
    Splits splits = splits_of(match->sim, request->session->team, journal);
    put_map(out, REPLY_PAIRS + 1);
    put_text(out, "splits");
    splits_write(&splits, journal, record_timed_from(&match->saved.record), out);
    return ERR_NONE;
}
