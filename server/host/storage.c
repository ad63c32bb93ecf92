#include "host/storage.h"

#include <stdlib.h>

void terms_free(Terms *terms)
{
    buffer_free(&terms->scenario);
    buffer_free(&terms->seed);
    buffer_free(&terms->options);
}

void saved_match_free(SavedMatch *saved)
{
    terms_free(&saved->record.terms);
    journal_free(&saved->journal);
    buffer_free(&saved->snapshot);
    *saved = (SavedMatch){0};
}

void match_list_free(MatchList *list)
{
    for (int32_t i = 0; i < list->matches.count; i++)
        terms_free(&list->matches.items[i].terms);
    free(list->matches.items);
}
