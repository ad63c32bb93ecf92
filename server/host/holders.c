#include "host/holders.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

int32_t seat_of(const MatchRecord *record, const PublicKey *key)
{
    for (int32_t seat = 0; seat < record->terms.seat_count; seat++) {
        const Holder *holder = &record->holders[seat];
        if (holder_is_person(holder) && key_equal(&holder->player.key, key))
            return seat;
    }
    return NO_SEAT;
}

int32_t first_seat(SeatSet seats)
{
    return __builtin_ctz(seats);
}

Name holder_name(const Holder *holder)
{
    Name name = holder->player.name;
    if (holder_is_bot(holder))
        (void)snprintf(name.text, sizeof name.text, "%s bot", holder->bot);
    return name;
}

static SeatSet seats_where(const MatchRecord *record, bool (*test)(const Holder *holder))
{
    SeatSet seats = 0;
    for (int32_t seat = 0; seat < record->terms.seat_count; seat++)
        seats |= test(&record->holders[seat]) ? seat_bit(seat) : 0;
    return seats;
}

SeatSet record_people(const MatchRecord *record)
{
    return seats_where(record, holder_is_person);
}

SeatSet record_bots(const MatchRecord *record)
{
    return seats_where(record, holder_is_bot);
}

SeatSet record_free_seats(const MatchRecord *record)
{
    return seats_where(record, holder_is_nobody);
}

SeatSet record_open_seats(const MatchRecord *record)
{
    if (!record->started_ms)
        return record_free_seats(record);
    return record_is_running(record) && record->terms.kind == KIND_CASUAL ? record_bots(record) : 0;
}

bool record_is_running(const MatchRecord *record)
{
    return record->started_ms && !record->ended_ms;
}

bool record_is_gathering(const MatchRecord *record)
{
    RunKind kind = record->terms.kind;
    return !record->started_ms && (record->customs.has_lobby || record->customs.is_quick ||
                                   kind == KIND_BLIND || kind == KIND_DAILY);
}

int64_t record_timed_from(const MatchRecord *record)
{
    return record->inherited ? 0 : record->started_ms;
}

static bool came_late(const Holder *holder)
{
    return holder->since > 0;
}

bool record_is_rated(const MatchRecord *record)
{
    return record->customs.is_rated && !record_bots(record) && !seats_where(record, came_late);
}

bool record_is_owned_by(const MatchRecord *record, const PublicKey *key)
{
    return !record->customs.is_quick && key_equal(&record->owner, key);
}

bool record_bars(const MatchRecord *record, const PublicKey *key)
{
    for (int32_t i = 0; i < record->barred_count; i++) {
        if (key_equal(&record->barred[i], key))
            return true;
    }
    return false;
}

void record_bar(MatchRecord *record, const PublicKey *key)
{
    memmove(record->barred + 1, record->barred, sizeof record->barred - sizeof *key);
    record->barred[0] = *key;
    record->barred_count = int_min(record->barred_count + 1, MAX_BARRED);
}

bool invite_is(const Invite *invite, Bytes shown)
{
    if (!invite->text[0] || shown.size != INVITE_DIGITS)
        return false;
    int differences = 0;
    for (size_t i = 0; i < INVITE_DIGITS; i++)
        differences |= tolower(shown.data[i]) ^ invite->text[i];
    return differences == 0;
}

Err record_admit(const MatchRecord *record, const PublicKey *key, Bytes shown, Fault *fault)
{
    if (record_bars(record, key))
        return fault_plain(fault, ERR_BARRED);
    if (record->invite.text[0] && !record_is_owned_by(record, key) &&
        !invite_is(&record->invite, shown))
        return fault_plain(fault, ERR_NOT_INVITED);
    return ERR_NONE;
}

void record_put_customs(const MatchRecord *record, Buffer *out)
{
    const Customs *customs = &record->customs;
    put_bool_at(out, "lobby", customs->has_lobby);
    put_bool_at(out, "private", record->invite.text[0] != '\0');
    put_bool_at(out, "quick", customs->is_quick);
    put_bool_at(out, "live", customs->is_live);
    put_bool_at(out, "spectators", customs->has_spectators);
    put_bool_at(out, "rated", record_is_rated(record));
    put_text(out, "timer");
    if (customs->days) {
        put_map(out, 1);
        put_int_at(out, "days", customs->days);
    } else if (customs->phase_s) {
        put_map(out, 2);
        put_int_at(out, "phase", customs->phase_s);
        put_int_at(out, "bank", customs->bank_s);
    } else {
        put_nil(out);
    }
}
