/* One function for each verb of host/storage.h. It runs inside a transaction, and may be run again
 * if that fails. It refuses by setting the call's fault, and only before it has written anything.
 */
#ifndef SKEP_STORE_VERBS_H
#define SKEP_STORE_VERBS_H

#include "store/sql.h"

typedef void Verb(Database *database, StoreCall *call);

/* server.c */
Verb store_probe, store_keep_key, store_add_pack, store_load_pack, store_rotate_key,
    store_read_heritage;
/* players.c */
Verb store_register, store_rename, store_find_player;
/* Empty for a key that has never logged in. */
Name find_name(Database *database, const PublicKey *key);
/* Refuses in the call's fault. */
Err set_name(Database *database, const Player *player, StoreCall *call);
/* Reads a key and a name. */
void read_player(Rows *rows, Player *player);
/* conduct.c */
Verb store_note, store_admit, store_redeem, store_invite, store_ban, store_unban, store_mute;
void note_deed(Database *database, const Deed *deed, int64_t now_ms);
/* Refuses in the call's fault. */
Err check_bans(Database *database, const PublicKey *key, const IpAddress *address, StoreCall *call);
Err check_quota(Database *database, const PublicKey *key, int64_t more_bytes, int64_t quota_bytes,
                Fault *fault);
/* erasure.c */
Verb store_erase;
/* registers.c */
Verb store_read_register;
/* ratings.c */
Verb store_read_ladder;
void rate_match(Database *database, const MatchRecord *record, SeatSet winners);
/* matches.c */
Verb store_create_match, store_find_quick, store_amend, store_append, store_resume_match;
Verb store_load_match, store_list_matches;
void insert_record(Database *database, const MatchRecord *record, int64_t now_ms);
Verb store_begin_campaign, store_list_campaigns;
/* Reads TERMS_COLUMNS. */
void read_terms(Rows *rows, Terms *terms);
/* leases.c */
Verb store_beat, store_retire, store_claim;
/* Refuses the call with ERR_MOVED, or else keeps any claim waiting until the transaction ends. */
void require_lease(Database *database, const Lease *lease);
void post_edict(Database *database, const Edict *edict, int64_t sender);
bool has_live_nodes(Database *database);
/* dailies.c */
Verb store_create_daily;
/* Gives the daily's attempt to those who have a seat in it, unless one has used theirs. */
Err seat_entrants(Database *database, const MatchRecord *record, Fault *fault);
/* Leaves `seed` alone if that day has none. */
void read_daily_seed(Database *database, const Terms *terms, int64_t closes_ms, Buffer *seed);
/* attempts.c */
Verb store_read_training;
void begin_attempts(Database *database, const MatchRecord *record);
void advance_attempts(Database *database, const Progress *progress, int64_t now_ms);
void read_blind_attempts(Database *database, Career *career);
/* chat.c */
Verb store_add_chat, store_add_report;
void read_chat(Database *database, SavedMatch *saved);
/* saves.c */
Verb store_add_save, store_load_save, store_drop_save, store_list_saves;
/* journals.c */
enum { CROWD_CALLS = 8, REAM_ENTRIES = 16, MAX_SPOOL_ROWS = 1 << 16, SPOOL_STEP_ROWS = 256 };
void insert_entries(Database *database, const Progress *progress, int64_t epoch, int64_t now_ms);
/* Takes the place of that in a crowded commit, unless it gives false. */
bool spool_entries(Database *database, const Progress *progress, int64_t epoch, int64_t now_ms);
/* If the spool has more than `if_over` rows, files the oldest `by_rows`, and any past its limit. */
void spool_shorten(Database *database, int64_t if_over, int64_t by_rows);
/* Deletes at once the rows of matches that are gone, which would otherwise wait for their turn. */
void spool_drop_orphans(Database *database);
/* The record has been read. */
void read_journal(Database *database, SavedMatch *saved);
/* sweep.c */
Verb store_read_uptime, store_sweep, store_drop_match;
/* runs.c */
Verb store_enter_run, store_load_run, store_describe_run;
/* Its arrival number, or 0 and a refusal. */
int32_t find_run(Database *database, const Hash *id, Fault *fault);
void claim_moves(Database *database, const Progress *progress);
void read_review(Rows *rows, Review *review);
void read_splits(Rows *rows, Buffer *splits);
/* placings.c */
Verb store_find_stranded, store_carry_run;
/* A board's number. find_board gives 0 for one that nobody has played on. */
int64_t find_board(Database *database, const Board *board);
int64_t make_board(Database *database, const Board *board);
void add_placing(Database *database, int64_t board, const PublicKey *key, BoardPlace place);
void drop_placings(Database *database, const PublicKey *key);
/* Brings the rankings and records up to a change in the run's placings or review. */
void settle_run(Database *database, int32_t arrival);
/* boards.c */
Verb store_read_board, store_read_history, store_read_career;
/* disputes.c */
Verb store_link_video, store_add_dispute, store_list_disputes, store_review_run;

#define ID_VALUE(id) SQL_TEXT(((Bytes){(const uint8_t *)(id)->text, MATCH_ID_DIGITS}))
/* The match ?1, if it has the epoch ?2. Otherwise it is NULL, which no row can be written under. */
#define FENCED_MATCH "(SELECT id FROM matches WHERE id = ?1 AND epoch = ?2)"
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
    CHECK(terms->seat_count <= MAX_SEATS);
    for (int32_t seat = 0; seat < terms->seat_count; seat++)
        room[seat] = (uint8_t)terms->teams[seat];
    return (Bytes){room, (size_t)terms->seat_count};
}

#endif
