#include "host/storage.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

bool holder_is_person(const Holder *holder)
{
    return holder->player.name.text[0] != '\0';
}

bool holder_is_bot(const Holder *holder)
{
    return holder->bot[0] != '\0';
}

bool holder_is_nobody(const Holder *holder)
{
    return !holder_is_person(holder) && !holder_is_bot(holder);
}

void terms_free(Terms *terms)
{
    buffer_free(&terms->scenario);
    buffer_free(&terms->seed);
    buffer_free(&terms->options);
}

void progress_free(Progress *progress)
{
    buffer_free(&progress->snapshot);
    for (int32_t i = 0; i < progress->timed_wins.count; i++)
        buffer_free(&progress->timed_wins.items[i].splits);
    free(progress->timed_wins.items);
    free(progress->segments.items);
}

void saved_match_free(SavedMatch *saved)
{
    terms_free(&saved->record.terms);
    journal_free(&saved->journal);
    buffer_free(&saved->snapshot);
    free(saved->chat.items);
    *saved = (SavedMatch){0};
}

void beat_free(Heartbeat *beat)
{
    free(beat->released.items);
    free(beat->obeyed.items);
    free(beat->edicts.items);
}

void save_free(Save *save)
{
    buffer_free(&save->scenario);
    buffer_free(&save->file);
}

void match_list_free(MatchList *list)
{
    for (int32_t i = 0; i < list->matches.count; i++)
        terms_free(&list->matches.items[i].terms);
    free(list->matches.items);
}

TermText term_text(int64_t until_ms)
{
    TermText term = {""};
    struct tm date;
    if (until_ms != FOR_EVER && gmtime_r(&(time_t){until_ms / 1000}, &date))
        (void)strftime(term.text, sizeof term.text, " until %F %H:%M UTC", &date);
    return term;
}

bool match_id_equal(const MatchId *a, const MatchId *b)
{
    return strcmp(a->text, b->text) == 0;
}

bool record_is_in_campaign(const MatchRecord *record)
{
    return record->saga.hub.text[0];
}

bool record_is_hub(const MatchRecord *record)
{
    return match_id_equal(&record->saga.hub, &record->id);
}
