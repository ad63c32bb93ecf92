#include "protocol/report.h"

#include <string.h>

/* A piece steps in one of six directions, and either turns that way or does not. */
enum { GAITS = 2 * HEX_DIRECTIONS };

/* In the order of an entry, in which those that most often differ come first. */
static const size_t members[] = {
    offsetof(Report, piece), offsetof(Report, amount),  offsetof(Report, other),
    offsetof(Report, type),  offsetof(Report, subject), offsetof(Report, at.q),
    offsetof(Report, at.r),  offsetof(Report, from.q),  offsetof(Report, from.r),
    offsetof(Report, kind),  offsetof(Report, team),
};
_Static_assert(sizeof(Report) == COUNT_OF(members) * sizeof(int32_t), "each is a 32-bit number");

static int64_t member_of(const Report *report, int32_t index)
{
    int32_t value;
    memcpy(&value, (const char *)report + members[index], sizeof value);
    return value;
}

/* Like the last, but where the piece is. */
static Report expectation(Report last, const Piece *piece)
{
    last.at = last.from = piece ? piece->at : (Hex){0};
    last.kind = piece ? piece->kind : 0;
    last.team = piece ? piece->team : 0;
    return last;
}

static Report step_of(const Piece *piece, int32_t gait)
{
    return (Report){EVENT_MOVED,
                    hex_step(piece->at, gait, 1),
                    piece->at,
                    piece->id,
                    piece->kind,
                    piece->team,
                    .amount = gait < HEX_DIRECTIONS ? gait : piece->facing};
}

/* The direction of a step between two tiles, or HEX_DIRECTIONS if they are not neighbours. */
static int32_t direction_of_step(Hex from, Hex to)
{
    enum { NONE = HEX_DIRECTIONS };
    static const uint8_t directions[3][3] = {{NONE, 4, 5}, {3, NONE, 0}, {2, 1, NONE}};
    uint32_t q = (uint32_t)to.q - (uint32_t)from.q + 1, r = (uint32_t)to.r - (uint32_t)from.r + 1;
    return q < 3 && r < 3 ? directions[r][q] : NONE;
}

static bool write_step(const Report *report, const Report *last, const Piece *piece, Buffer *out)
{
    if (report->type != EVENT_MOVED || !piece || id_owner(report->piece) != id_owner(last->piece))
        return false;
    int32_t direction = direction_of_step(piece->at, report->at);
    bool turns = report->amount == direction;
    if (direction == HEX_DIRECTIONS || !(turns || report->amount == piece->facing) ||
        !hex_equal(report->from, piece->at) || report->kind != piece->kind ||
        report->team != piece->team || report->other || report->subject)
        return false;
    int32_t gait = direction + (turns ? 0 : HEX_DIRECTIONS);
    put_int(out, ((int64_t)report->piece - last->piece) / ID_OWNERS * GAITS + gait);
    return true;
}

static void write_differences(const Report *report, const Report *last, const Piece *piece,
                              Buffer *out)
{
    Report expected = expectation(*last, piece);
    int64_t differences[COUNT_OF(members)];
    int32_t count = 0;
#pragma GCC unroll 16
    for (int32_t i = 0; i < COUNT_OF(members); i++) {
        differences[i] = member_of(report, i) - member_of(&expected, i);
        count = differences[i] ? i + 1 : count;
    }
    put_ints(out, differences, count);
}

void report_write(const Report *report, const Report *last, const Piece *piece, Buffer *out)
{
    if (!write_step(report, last, piece, out))
        write_differences(report, last, piece, out);
}

static bool read_step(Report *report, int64_t number, const Table *pieces)
{
    int32_t gait = (int32_t)((number % GAITS + GAITS) % GAITS);
    int64_t id = report->piece + (number - gait) / GAITS * ID_OWNERS;
    const Piece *piece = id > 0 && id <= MAX_ID ? table_get(pieces, (Id)id) : NULL;
    if (piece)
        *report = step_of(piece, gait);
    return piece != NULL;
}

bool report_read(Report *report, const Value *entry, const Table *pieces)
{
    int64_t number;
    if (wire_int(entry, INT32_MIN, INT32_MAX, &number))
        return read_step(report, number, pieces);
    for (int32_t i = 0; i < COUNT_OF(members); i++) {
        const Value *given = wire_at(entry, (size_t)i);
        int64_t expected = member_of(report, i), difference = 0;
        if (given && !wire_int(given, -INT32_MAX - expected, INT32_MAX - expected, &difference))
            return false;
        memcpy((char *)report + members[i], &(int32_t){(int32_t)(expected + difference)},
               sizeof(int32_t));
        if (members[i] == offsetof(Report, piece))
            *report = expectation(*report, table_get(pieces, report->piece));
    }
    return wire_is_array(entry) && (int32_t)report->type > 0;
}

void report_play(const Report *report, Piece *piece)
{
    if (report->type == EVENT_MOVED) {
        piece->at = (Hex){int_clamp(report->at.q, 0, MAX_MAP_SIDE - 1),
                          int_clamp(report->at.r, 0, MAX_MAP_SIDE - 1)};
        piece->facing = int_clamp(report->amount, 0, HEX_DIRECTIONS - 1);
    } else {
        int64_t gain = report->type == EVENT_HEALED ? report->amount : -(int64_t)report->amount;
        piece->health = int_clamp(piece->health + gain, 0, piece->max_health);
    }
}
