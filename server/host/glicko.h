/* Mark Glickman's Glicko-2 rating system. A rating is no part of a game, so this may use floating
 * point. */
#ifndef SKEP_HOST_GLICKO_H
#define SKEP_HOST_GLICKO_H

#include "protocol/base.h"

typedef struct Rating {
    double rating, deviation, volatility;
} Rating;

#define NEW_RATING ((Rating){1500, 350, 0.06})

typedef struct Bout {
    Rating opponent; /* as it was before the period */
    double score;    /* 1 for a win, 0.5 for a draw and 0 for a loss */
} Bout;

/* After one rating period with these bouts. With none, only the deviation grows. */
Rating glicko_update(Rating before, const Bout *bouts, int32_t count);

#endif
