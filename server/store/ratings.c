/* Each scenario's ratings. They change in the commit that ends a match, so it counts once. */
#include "store/verbs.h"

#define STANDINGS                                                                      \
    "SELECT key, name, rating, deviation, volatility, games FROM ratings JOIN players" \
    " USING (key) WHERE scenario = ?"

static Standing read_standing(Rows *rows)
{
    Standing standing;
    sql_fixed(rows, standing.player.key.bytes, KEY_BYTES);
    sql_name(rows, &standing.player.name);
    standing.rating.rating = sql_real(rows, -1e6, 1e6);
    standing.rating.deviation = sql_real(rows, 1e-6, 1e6);
    standing.rating.volatility = sql_real(rows, 1e-6, 1e6);
    standing.games = sql_int32(rows, 1, INT32_MAX);
    return standing;
}

/* A key with no rating gets a new one, of no games. */
static Standing find_standing(Database *database, Bytes scenario, const PublicKey *key)
{
    Rows rows =
        SQL_QUERY(database, STANDINGS " AND key = ?", SQL_TEXT(scenario), SQL_BLOB(key_bytes(key)));
    return sql_next(&rows) ? read_standing(&rows) : (Standing){.rating = NEW_RATING};
}

/* A match is one rating period, with a bout against each rival. Two who both lost have no bout. */
void rate_match(Database *database, const MatchRecord *record, SeatSet winners)
{
    const Terms *terms = &record->terms;
    Bytes scenario = buffer_bytes(&terms->scenario);
    Rating before[MAX_SEATS];
    for (int32_t seat = 0; seat < terms->seat_count; seat++)
        before[seat] = find_standing(database, scenario, &record->holders[seat].player.key).rating;

    for (int32_t seat = 0; seat < terms->seat_count; seat++) {
        Bout bouts[MAX_SEATS];
        int32_t count = 0;
        for (int32_t rival = 0; rival < terms->seat_count; rival++) {
            bool won = winners & seat_bit(seat), rival_won = winners & seat_bit(rival);
            if (terms->teams[rival] != terms->teams[seat] && (won || rival_won))
                bouts[count++] = (Bout){before[rival], (1 + won - rival_won) / 2.0};
        }
        Rating after = glicko_update(before[seat], bouts, count);
        SQL_RUN(
            database,
            "INSERT INTO ratings VALUES (?, ?, ?3, ?4, ?5, 1) ON CONFLICT (scenario, key) DO UPDATE"
            " SET (rating, deviation, volatility, games) = (?3, ?4, ?5, ratings.games + 1)",
            SQL_TEXT(scenario), SQL_BLOB(key_bytes(&record->holders[seat].player.key)),
            SQL_REAL(after.rating), SQL_REAL(after.deviation), SQL_REAL(after.volatility));
    }
}

void store_read_ladder(Database *database, StoreCall *call)
{
    Ladder *ladder = call->ladder;
    for (int32_t i = 0; i < ladder->key_count; i++) {
        Standing standing = find_standing(database, ladder->scenario, &ladder->keys[i]);
        if (standing.games)
            ARRAY_PUSH(ladder->standings, standing);
    }
    if (ladder->key_count)
        return;
    /* By the least that the rating may be, so that one lucky game does not top the list. */
    Rows rows = SQL_QUERY(database, STANDINGS " ORDER BY 2 * deviation - rating, key LIMIT ?",
                          SQL_TEXT(ladder->scenario), SQL_INT(MAX_LADDER));
    while (sql_next(&rows))
        ARRAY_PUSH(ladder->standings, read_standing(&rows));
}
