/* A search of a campaign's quest graph, for a way of playing after which it cannot be finished.
 *
 * A state is the set of quests that have been won. A condition is worked out as far as that set
 * decides it. What it does not decide, such as a tally or the stock, is taken to be within the
 * player's reach. */
#ifndef SKEP_PACK_SURVEY_H
#define SKEP_PACK_SURVEY_H

#include "pack/pack.h"

enum { MAX_SURVEY_STATES = 100000 };

typedef struct Survey {
    int32_t states;
    int32_t sure_states; /* from which winning quests is all that it takes */
    int32_t faults;
    bool gave_up; /* there are more than MAX_SURVEY_STATES */
} Survey;

typedef void SurveyListener(void *context, const char *hub, const Survey *survey);

/* Tells `faults` of each dead end, and of each quest and ending that is never offered, as
 * "PLACE: cause". `tell` hears of each campaign that has none. False if any has one. */
bool survey_campaigns(const Pack *pack, const PackListener *faults, SurveyListener *tell,
                      void *context);

#endif
