#include "host/board_form.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "host/terms.h"
#include "protocol/text.h"

typedef struct DayText {
    char text[32];
} DayText;

/* Splits off what comes before the first `mark`, or all of it. */
static Bytes take_until(Bytes *text, char mark)
{
    const uint8_t *found = text->size ? memchr(text->data, mark, text->size) : NULL;
    Bytes head = {text->data, found ? (size_t)(found - text->data) : text->size};
    *text = found ? (Bytes){found + 1, text->size - head.size - 1} : (Bytes){0};
    return head;
}

/* The UTC date of the day that closes then, or empty for 0. */
static DayText day_text(int64_t closes_ms)
{
    DayText day = {""};
    struct tm date;
    if (closes_ms && gmtime_r(&(time_t){(closes_ms - DAY_MS) / 1000}, &date))
        (void)strftime(day.text, sizeof day.text, "%Y-%m-%d", &date);
    return day;
}

static Err read_day(Bytes text, int64_t *closes_ms, Fault *fault)
{
    Bytes rest = text;
    int32_t year, month, day;
    if (text_to_int(take_until(&rest, '-'), 1970, 9999, &year) &&
        text_to_int(take_until(&rest, '-'), 1, 12, &month) && text_to_int(rest, 1, 31, &day)) {
        struct tm date = {.tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = day};
        *closes_ms = (int64_t)timegm(&date) * 1000 + DAY_MS;
        if (date.tm_mday == day)
            return ERR_NONE;
    }
    return fault_set(fault, ERR_MALFORMED, "\"day\" is a date such as 2027-01-31.");
}

static Err read_setup(const BoardQuery *query, const Pack *pack, Setup *setup, Fault *fault)
{
    TRY(setup_init(setup, pack_rules(pack), query->scenario, fault));
    if (query->seed.size)
        TRY(setup_seed(setup, query->seed, fault));
    for (int32_t i = 0; i < query->option_count; i++) {
        Bytes choice = query->options[i], name = take_until(&choice, '=');
        TRY(setup_option(setup, name, choice, fault));
    }
    int32_t seats = setup->seat_count;
    if (query->seats.size && !text_to_int(query->seats, 1, MAX_SEATS, &seats))
        return fault_set(fault, ERR_BAD_SEATS, "\"seats\" is a number from 1 to %d.", MAX_SEATS);
    return setup_seats(setup, seats, NULL, fault);
}

Err board_read_query(const Host *host, const BoardQuery *query, const Pack *pack, Terms *terms,
                     Board *board, Fault *fault)
{
    Setup setup;
    RunKind kind;
    int64_t closes_ms = host_midnight_ms(host);
    TRY(read_setup(query, pack, &setup, fault));
    TRY(kind_read(query->kind, &kind, fault));
    /* A sandbox can be played on a set seed, so it has that board, which stays empty. */
    if (kind != KIND_SET_SEED)
        TRY(terms_check_board(&setup, kind, fault));
    if (query->day.size)
        TRY(read_day(query->day, &closes_ms, fault));
    *terms = terms_of(pack, kind, &setup);
    *board = board_of(terms, closes_ms);
    return ERR_NONE;
}

void board_write(const Host *host, const Board *board, Bytes daily_seed, Buffer *out)
{
    bool is_sealed = host_seals(host, board->closes_ms);
    Terms shown = board->terms;
    Buffer seed = {0};
    if (daily_seed.size && !is_sealed) {
        buffer_append(&seed, daily_seed.data, daily_seed.size);
        shown.seed = seed;
    }
    terms_write(&shown, out);
    buffer_free(&seed);
    Hash commitment = seed_commitment(daily_seed);
    put_text_or_nil_at(out, "commitment", daily_seed.size ? hash_hex(&commitment).text : "");
    put_text_or_nil_at(out, "day", day_text(board->closes_ms).text);
    put_bool_at(out, "sealed", is_sealed);
}

void player_write(const Player *player, Buffer *out)
{
    HashHex fingerprint = key_fingerprint(&player->key);
    put_text_at(out, "name", player->name.text[0] ? player->name.text : fingerprint.text);
    put_bin_at(out, "key", key_bytes(&player->key));
}

void board_write_entry(const Host *host, const Board *board, const BoardRow *row, Buffer *out)
{
    put_int_or_nil_at(out, "rank", row->rank);
    player_write(&row->player, out);
    put_int_at(out, "turns", row->turns);
    put_int_at(out, "score", place_score(board->terms.kind, row->place));
    put_int_or_nil_at(out, "time_ms", row->time_ms);
    put_text_at(out, "run", hash_hex(&row->run).text);
    put_int_at(out, "received", row->received_ms);
    put_bool_at(out, "reviewed", row->review == REVIEW_REVIEWED);
    put_bool_at(out, "carried", !hash_equal(&row->pack, &board->terms.pack));
    put_text_or_nil_at(out, "video", host_seals(host, board->closes_ms) ? "" : row->video);
}

void cursor_write(const BoardPlace *place, Buffer *out)
{
    char text[80];
    (void)snprintf(text, sizeof text, "%lld.%lld.%d.%d", (long long)place->major,
                   (long long)place->minor, place->arrival, place->seat);
    put_text(out, text);
}

Err cursor_read(Bytes text, BoardPlace *place, Fault *fault)
{
    if (text_to_int64(take_until(&text, '.'), INT32_MIN, INT64_MAX / 2, &place->major) &&
        text_to_int64(take_until(&text, '.'), INT32_MIN, INT32_MAX, &place->minor) &&
        text_to_int(take_until(&text, '.'), 0, INT32_MAX, &place->arrival) &&
        text_to_int(text, 0, MAX_SEATS, &place->seat))
        return ERR_NONE;
    return fault_set(fault, ERR_MALFORMED, "\"after\" takes the \"next\" of an earlier page.");
}
