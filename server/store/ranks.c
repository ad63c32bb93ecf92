/* SQL counts rows by visiting them, so a rank deep in a large board would cost the whole board.
 * `spans` is a counted skip list over `bests`: one row in 16 ends a span of level 1, one in 256
 * also ends one of level 2, and so on. A span holds the number of rows since the last of its level.
 * A position is then the sum of about 16 spans on each level, and of about 16 rows. */
#include "store/ranks.h"

enum { LEVELS = 4, BITS_PER_LEVEL = 4, STRIDE = 32 };

#define SPAN_IS "ranking = ? AND level = ? AND (" PLACE_COLUMNS ")"

BoardPlace read_place(Rows *rows)
{
    BoardPlace place;
    place.major = sql_int(rows);
    place.minor = sql_int(rows);
    place.arrival = sql_int32(rows, 1, INT32_MAX);
    place.seat = sql_int32(rows, 0, MAX_SEATS - 1);
    return place;
}

/* The highest level on which it ends a span. A hash spreads them whatever the scores. */
static int32_t height_of(BoardPlace place)
{
    const uint32_t arrival = (uint32_t)place.arrival;
    const uint8_t bytes[] = {(uint8_t)arrival, (uint8_t)(arrival >> 8), (uint8_t)(arrival >> 16),
                             (uint8_t)(arrival >> 24), (uint8_t)place.seat};
    Hash hash = hash_of((Bytes){bytes, sizeof bytes});
    int32_t height = 0;
    while (height < LEVELS && hash.bytes[height] % (1 << BITS_PER_LEVEL) == 0)
        height++;
    return height;
}

/* By level, the rows in the spans that end before a place. Level 0 counts every row before it. */
typedef struct Descent {
    int64_t passed[LEVELS + 1];
} Descent;

static bool is_before(BoardPlace a, BoardPlace b)
{
    if (a.major != b.major)
        return a.major < b.major;
    if (a.minor != b.minor)
        return a.minor < b.minor;
    return a.arrival != b.arrival ? a.arrival < b.arrival : a.seat < b.seat;
}

/* Moves `from` along a level to the last that ends before `place`, and gives the rows passed. The
 * queries have no upper bound, as PostgreSQL would scan on through all that tie with its first
 * column. */
static int64_t walk(Database *database, int64_t ranking, int32_t level, BoardPlace *from,
                    BoardPlace place)
{
    const char *text = level ? "SELECT entries, " PLACE_COLUMNS " FROM spans WHERE " SPAN_IS
                               " > (?, ?, ?, ?) ORDER BY " PLACE_COLUMNS " LIMIT ?"
                             : "SELECT 1, " PLACE_COLUMNS " FROM bests WHERE ranking = ?1"
                               " AND (" PLACE_COLUMNS ") > (?3, ?4, ?5, ?6)"
                               " ORDER BY " PLACE_COLUMNS " LIMIT ?7";
    int64_t passed = 0;
    Rows rows;
    do {
        rows = SQL_QUERY(database, text, SQL_INT(ranking), SQL_INT(level), PLACE_VALUES(*from),
                         SQL_INT(STRIDE));
        while (sql_next(&rows)) {
            int64_t entries = sql_int(&rows);
            BoardPlace end = read_place(&rows);
            if (!is_before(end, place))
                return passed;
            passed += entries;
            *from = end;
        }
    } while (rows.passed == STRIDE);
    return passed;
}

static Descent descend(Database *database, int64_t ranking, BoardPlace place)
{
    Descent descent;
    BoardPlace from = BOARD_TOP;
    int64_t passed = 0;
    for (int32_t level = LEVELS; level >= 0; level--) {
        passed += walk(database, ranking, level, &from, place);
        descent.passed[level] = passed;
    }
    return descent;
}

int64_t ranks_count_before(Database *database, int64_t ranking, BoardPlace place)
{
    return descend(database, ranking, place).passed[0];
}

int64_t ranks_total(Database *database, int64_t ranking)
{
    return sql_number(
        SQL_QUERY(database, "SELECT entries FROM totals WHERE ranking = ?", SQL_INT(ranking)));
}

int64_t ranks_rank_of(Database *database, int64_t ranking, BoardPlace place)
{
    place.seat = 0;
    return ranks_count_before(database, ranking, place) + 1;
}

/* The rows at the bottom are in no span, and then nothing changes. */
static void grow_next_span(Database *database, int64_t ranking, int32_t level, BoardPlace place,
                           int64_t change)
{
    Rows rows = SQL_QUERY(database,
                          "SELECT " PLACE_COLUMNS " FROM spans WHERE " SPAN_IS
                          " > (?, ?, ?, ?) ORDER BY " PLACE_COLUMNS " LIMIT 1",
                          SQL_INT(ranking), SQL_INT(level), PLACE_VALUES(place));
    if (!sql_next(&rows))
        return;
    BoardPlace end = read_place(&rows);
    SQL_RUN(database, "UPDATE spans SET entries = entries + ? WHERE " SPAN_IS " = (?, ?, ?, ?)",
            SQL_INT(change), SQL_INT(ranking), SQL_INT(level), PLACE_VALUES(end));
}

static void add_row(Database *database, int64_t ranking, const PublicKey *key, BoardPlace place)
{
    int32_t height = height_of(place);
    Descent descent = height ? descend(database, ranking, place) : (Descent){0};
    for (int32_t level = 1; level <= LEVELS; level++) {
        int64_t entries = level <= height ? descent.passed[0] - descent.passed[level] + 1 : 0;
        if (entries)
            SQL_RUN(database, "INSERT INTO spans VALUES (?, ?, ?, ?, ?, ?, ?)", SQL_INT(ranking),
                    SQL_INT(level), PLACE_VALUES(place), SQL_INT(entries));
        grow_next_span(database, ranking, level, place, 1 - entries);
    }
    SQL_RUN(database,
            "INSERT INTO bests SELECT ?1, ?2, ?3, ?4, ?5, ?6, (SELECT name FROM players WHERE key "
            "= ?6), " RUN_COLUMNS " FROM runs WHERE arrival = ?4",
            SQL_INT(ranking), PLACE_VALUES(place), SQL_BLOB(key_bytes(key)));
}

static void drop_row(Database *database, int64_t ranking, const PublicKey *key, BoardPlace place)
{
    for (int32_t level = 1; level <= LEVELS; level++) {
        int64_t entries = sql_number(SQL_QUERY(
            database, "DELETE FROM spans WHERE " SPAN_IS " = (?, ?, ?, ?) RETURNING entries",
            SQL_INT(ranking), SQL_INT(level), PLACE_VALUES(place)));
        grow_next_span(database, ranking, level, place, entries - 1);
    }
    SQL_RUN(database, "DELETE FROM bests WHERE key = ? AND ranking = ?", SQL_BLOB(key_bytes(key)),
            SQL_INT(ranking));
}

bool ranks_find(Database *database, int64_t ranking, const PublicKey *key, BoardPlace *place)
{
    Rows rows =
        SQL_QUERY(database, "SELECT " PLACE_COLUMNS " FROM bests WHERE key = ? AND ranking = ?",
                  SQL_BLOB(key_bytes(key)), SQL_INT(ranking));
    if (!sql_next(&rows))
        return false;
    *place = read_place(&rows);
    return true;
}

void ranks_set(Database *database, int64_t ranking, const PublicKey *key, const BoardPlace *place)
{
    BoardPlace held;
    bool is_there = ranks_find(database, ranking, key, &held);
    if (is_there && place && held.arrival == place->arrival)
        return;
    if (is_there)
        drop_row(database, ranking, key, held);
    if (place)
        add_row(database, ranking, key, *place);
    if (is_there != (place != NULL))
        SQL_RUN(database,
                "INSERT INTO totals VALUES (?, ?2)"
                " ON CONFLICT (ranking) DO UPDATE SET entries = totals.entries + ?2",
                SQL_INT(ranking), SQL_INT(place ? 1 : -1));
}

void ranks_copy_run(Database *database, int32_t arrival)
{
    SQL_RUN(database,
            "UPDATE bests SET (review, video) = (SELECT review, video FROM runs WHERE arrival = ?1)"
            " WHERE key IN (SELECT key FROM signatures WHERE run = ?1) AND run = ?1",
            SQL_INT(arrival));
}

void ranks_copy_name(Database *database, const PublicKey *key)
{
    SQL_RUN(database,
            "UPDATE bests SET name = (SELECT name FROM players WHERE key = ?1) WHERE key = ?1",
            SQL_BLOB(key_bytes(key)));
}
