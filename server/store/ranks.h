/* A ranking's rows in `bests`, kept so that a place's position takes logarithmic time. */
#ifndef SKEP_STORE_RANKS_H
#define SKEP_STORE_RANKS_H

#include "store/sql.h"

#define PLACE_COLUMNS "major, minor, run, seat"
#define PLACE_VALUES(place) \
    SQL_INT((place).major), SQL_INT((place).minor), SQL_INT((place).arrival), SQL_INT((place).seat)

/* What `bests` copies from `runs`. */
#define RUN_COLUMNS "id, pack, turns, time_ms, received_ms, review, video"

/* Reads PLACE_COLUMNS. */
BoardPlace read_place(Rows *rows);

static inline int64_t ranking_of(int64_t board, bool reviewed_only)
{
    return 2 * board + reviewed_only;
}

/* False if the key is not in the ranking. */
bool ranks_find(Database *database, int64_t ranking, const PublicKey *key, BoardPlace *place);
/* Moves the key there, or with NULL takes it out. */
void ranks_set(Database *database, int64_t ranking, const PublicKey *key, const BoardPlace *place);
int64_t ranks_total(Database *database, int64_t ranking);
int64_t ranks_count_before(Database *database, int64_t ranking, BoardPlace place);
/* The position, from 1, of the first signer of the same run. */
int64_t ranks_rank_of(Database *database, int64_t ranking, BoardPlace place);

/* For after a change to a run's review or video, and to a key's name. */
void ranks_copy_run(Database *database, int32_t arrival);
void ranks_copy_name(Database *database, const PublicKey *key);

#endif
