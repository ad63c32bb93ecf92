/* One function for each verb of host/storage.h. It runs inside a transaction, and may be run again
 * if that fails. It refuses by setting the call's fault, and only before it has written anything.
 */
#ifndef SKEP_STORE_VERBS_H
#define SKEP_STORE_VERBS_H

#include "store/sql.h"

typedef void Verb(Database *database, StoreCall *call);

/* server.c */
Verb store_probe, store_keep_key, store_add_pack, store_load_pack;
/* players.c */
Verb store_register, store_rename, store_find_player;
/* ratings.c */
Verb store_read_ladder;
void rate_match(Database *database, const MatchRecord *record, SeatSet winners);
/* matches.c */
Verb store_create_match, store_find_quick, store_amend, store_append, store_resume_match;
Verb store_load_match, store_list_matches;
/* chat.c */
Verb store_add_chat, store_add_report;
void read_chat(Database *database, SavedMatch *saved);
/* saves.c */
Verb store_add_save, store_load_save, store_drop_save, store_list_saves;
/* sweep.c */
Verb store_read_uptime, store_sweep, store_drop_match;
/* runs.c */
Verb store_enter_run, store_load_run, store_read_board;

#define ID_VALUE(id) SQL_TEXT(((Bytes){(const uint8_t *)(id)->text, MATCH_ID_DIGITS}))
/* A time, which is NULL in the database where it is 0 in memory. */
#define TIME_VALUE(time) ((time) ? SQL_INT(time) : SQL_NULL)

/* The columns in which matches and runs keep their terms, and the values for them. */
#define TERMS_COLUMNS "pack, scenario, kind, seed, options, teams"
#define TERMS_VALUES(terms)                                                                   \
    SQL_BLOB(hash_bytes(&(terms)->pack)), SQL_TEXT(buffer_bytes(&(terms)->scenario)),         \
        SQL_TEXT(bytes_of(kind_name((terms)->kind))), SQL_TEXT(buffer_bytes(&(terms)->seed)), \
        SQL_BLOB(buffer_bytes(&(terms)->options)),                                            \
        SQL_BLOB(team_bytes(terms, (uint8_t[MAX_SEATS]){0}))

static inline Bytes team_bytes(const Terms *terms, uint8_t *room)
{
    for (int32_t seat = 0; seat < terms->seat_count; seat++)
        room[seat] = (uint8_t)terms->teams[seat];
    return (Bytes){room, (size_t)terms->seat_count};
}

#endif
