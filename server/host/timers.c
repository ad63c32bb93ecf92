/* Turn timers, stand-ins and pauses.
 *
 * A phase's clock runs only while one of the players is there, so a match that all have left is as
 * they left it. A clock of days runs whenever the server does. Both follow its uptime. */
#include "host/match.h"
#include "host/messages.h"
#include "protocol/reason.h"

enum { STAND_IN_MS = 90 * 1000, SAVE_CLOCK_MS = 10 * 1000 };

/* 0 if there is no timer. */
static int64_t phase_ms(const Customs *customs)
{
    return customs->days ? (int64_t)customs->days * DAY_MS : customs->phase_s * 1000;
}

/* What the tempo's times are counted in. Only a clock of days goes on while no node has the match,
 * and only there does a leap not matter. */
static int64_t tempo_now(const Match *match)
{
    return match->saved.record.customs.days ? host_shared_uptime(match->host)
                                            : host_uptime(match->host);
}

static int64_t spent_ms(const Match *match)
{
    const Tempo *tempo = &match->saved.record.tempo;
    return tempo->spent_ms +
           (match->clock_runs ? int64_max(0, tempo_now(match) - tempo->marked) : 0);
}

/* How much of the phase may pass before the seat is timed out. */
static int64_t allowance_ms(const MatchRecord *record, int32_t seat)
{
    return phase_ms(&record->customs) + record->customs.bank_s * 1000 -
           record->tempo.overtime_ms[seat];
}

static bool should_run(const Match *match)
{
    const MatchRecord *record = &match->saved.record;
    return record->tempo.awaited && !record->tempo.is_paused &&
           (record->customs.days || (record->customs.phase_s && match->attended_since));
}

static void mark(Match *match)
{
    Tempo *tempo = &match->saved.record.tempo;
    tempo->spent_ms = spent_ms(match);
    tempo->marked = tempo_now(match);
    match->clock_runs = should_run(match);
}

void match_note_situation(Match *match)
{
    Situation situation = {sim_turn(match->sim)};
    for (int32_t seat = 0; seat < sim_setup(match->sim)->seat_count; seat++) {
        situation.in_play |= sim_seat_stands(match->sim, seat) ? seat_bit(seat) : 0;
        situation.awaited |= sim_awaits(match->sim, seat) ? seat_bit(seat) : 0;
    }
    match->situation = situation;
}

/* The people whose colonies stand, in a running match. */
static SeatSet players_in_play(const Match *match)
{
    const MatchRecord *record = &match->saved.record;
    return record_is_running(record) ? record_people(record) & match->situation.in_play : 0;
}

static SeatSet seats_online(const Match *match)
{
    SeatSet seats = 0;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++)
        seats |= match->sessions[seat] ? seat_bit(seat) : 0;
    return seats;
}

/* The seats whose absence is being counted. */
static SeatSet seats_missed(const Match *match)
{
    bool counts = match->saved.record.customs.is_live && match->attended_since;
    return counts ? players_in_play(match) & ~seats_online(match) : 0;
}

static int64_t stand_in_time(const Match *match, int32_t seat)
{
    int64_t left = match->left_at[seat];
    return (left > match->attended_since ? left : match->attended_since) + STAND_IN_MS;
}

void timer_load(Match *match)
{
    match->clock_runs = match->saved.record.customs.days && should_run(match);
    match->clock_is_unsaved = false;
}

void timer_follow(Match *match)
{
    int64_t now = host_uptime(match->host);
    if (!(players_in_play(match) & seats_online(match)))
        match->attended_since = 0;
    else if (!match->attended_since)
        match->attended_since = now;

    SeatSet missed = seats_missed(match), stood_in = 0;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++)
        stood_in |= now >= stand_in_time(match, seat) ? missed & seat_bit(seat) : 0;
    if (stood_in != match->stood_in)
        match->roster_is_stale = true;
    match->stood_in = stood_in;

    if (should_run(match) != match->clock_runs) {
        match->clock_is_unsaved = match->clock_runs;
        match->clock_is_stale = true;
        mark(match);
    }
}

/* Takes the time past the phase's own from the banks of those who have finished. */
static void charge(Match *match, SeatSet finished)
{
    MatchRecord *record = &match->saved.record;
    int64_t over = int64_max(0, spent_ms(match) - phase_ms(&record->customs));
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        int32_t *overtime = &record->tempo.overtime_ms[seat];
        if (finished & seat_bit(seat))
            *overtime = int_clamp(*overtime + over, 0, record->customs.bank_s * 1000);
    }
}

bool timer_settle(Match *match, bool saves_clock)
{
    MatchRecord *record = &match->saved.record;
    Tempo *tempo = &record->tempo;
    SeatSet awaited = match->situation.awaited;
    bool is_new_phase = match->situation.turn != tempo->turn || awaited & ~tempo->awaited;
    if (!is_new_phase && awaited == tempo->awaited && !saves_clock)
        return false;
    match->clock_is_stale = match->clock_is_stale || is_new_phase || awaited != tempo->awaited;
    charge(match, is_new_phase ? tempo->awaited : tempo->awaited & ~awaited);
    tempo->turn = match->situation.turn;
    tempo->awaited = awaited;
    if (!phase_ms(&record->customs))
        return true;
    mark(match);
    match->clock_is_unsaved = false;
    if (is_new_phase)
        tempo->spent_ms = 0;
    /* A bot's move is due at once, in case the server stops before it is made. */
    int64_t wait = awaited & record_bots(record) ? 0 : phase_ms(&record->customs) - tempo->spent_ms;
    tempo->due = record->customs.days && match->clock_runs ? tempo->marked + int64_max(0, wait) : 0;
    return true;
}

/* The awaited seats that are on the clock. Bots take no time. */
static SeatSet seats_timed(const Match *match)
{
    const MatchRecord *record = &match->saved.record;
    return match->clock_runs ? record->tempo.awaited & record_people(record) : 0;
}

SeatSet timer_overdue(const Match *match)
{
    SeatSet timed = seats_timed(match), overdue = 0;
    for (int32_t seat = 0; timed && seat < MAX_SEATS; seat++)
        overdue |= spent_ms(match) >= allowance_ms(&match->saved.record, seat) ? seat_bit(seat) : 0;
    return overdue & timed;
}

/* When a running phase is next written down, so that a crash gives little time back. Or 0. */
static int64_t saving_time(const Match *match)
{
    const MatchRecord *record = &match->saved.record;
    return match->clock_runs && record->customs.phase_s ? record->tempo.marked + SAVE_CLOCK_MS : 0;
}

bool timer_wants_saving(const Match *match)
{
    int64_t time = saving_time(match);
    return match->clock_is_unsaved || (time && host_uptime(match->host) >= time);
}

static int64_t earlier(int64_t time, int64_t other)
{
    return time && time < other ? time : other;
}

int64_t timer_next(const Match *match)
{
    const MatchRecord *record = &match->saved.record;
    SeatSet timed = seats_timed(match), missed = seats_missed(match) & ~match->stood_in;
    int64_t next = saving_time(match), began = host_uptime(match->host) - spent_ms(match);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (timed & seat_bit(seat))
            next = earlier(next, int64_max(1, began + allowance_ms(record, seat)));
        if (missed & seat_bit(seat))
            next = earlier(next, stand_in_time(match, seat));
    }
    return next;
}

static void put_times(const Match *match, Buffer *out)
{
    const MatchRecord *record = &match->saved.record;
    int64_t left = phase_ms(&record->customs) - spent_ms(match);
    put_int_at(out, "phase_ms", int64_max(0, left));
    put_text(out, "bank_ms");
    put_array(out, (size_t)record->terms.seat_count);
    for (int32_t seat = 0; seat < record->terms.seat_count; seat++) {
        int64_t bank = record->customs.bank_s * 1000 - record->tempo.overtime_ms[seat];
        bool drains = left < 0 && record->tempo.awaited & seat_bit(seat);
        put_int(out, int64_max(0, drains ? bank + left : bank));
    }
}

Packet *timer_packet(const Match *match)
{
    const MatchRecord *record = &match->saved.record;
    bool is_timed = phase_ms(&record->customs) > 0;
    Packet *packet = packet_new();
    Buffer *out = &packet->buffer;
    int64_t until_ms = record->ended_ms ? record->ended_ms : host_now_ms(match->host);
    put_map(out, is_timed ? 9 : 7);
    put_text_at(out, "t", "clock");
    put_text_at(out, "match", match->id.text);
    put_int_at(out, "turn", record->tempo.turn);
    put_int_at(out, "elapsed_ms", int64_max(0, until_ms - record->started_ms));
    put_bool_at(out, "paused", record->tempo.is_paused);
    put_bool_at(out, "running", match->clock_runs);
    put_text(out, "awaited");
    put_array(out, (size_t)__builtin_popcount(record->tempo.awaited));
    for (SeatSet seats = record->tempo.awaited; seats; seats &= seats - 1)
        put_int(out, first_seat(seats));
    if (is_timed)
        put_times(match, out);
    return packet;
}

bool timer_pause_is_agreed(const Match *match)
{
    SeatSet voters = players_in_play(match) & ~match->stood_in;
    for (SeatSet seats = voters; seats; seats &= seats - 1) {
        if (!match->saved.record.holders[first_seat(seats)].wants_pause)
            return false;
    }
    return voters != 0;
}

Err on_pause(Match *match, Request *request, Fault *fault)
{
    MatchRecord *record = &match->saved.record;
    int32_t voter = request->session->seat;
    bool wanted;
    TRY(request_bool(request, "on", &wanted, fault));
    if (!record_is_running(record))
        return fault_plain(fault, record->ended_ms ? ERR_GAME_OVER : ERR_NOT_STARTED);
    if (record->terms.kind == KIND_BLIND)
        return fault_because(fault, REASON_BLIND_PAUSE);
    if (!(match->situation.in_play & seat_bit(voter)))
        return fault_plain(fault, ERR_SEAT_OUT);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        Holder *holder = &record->holders[seat];
        holder->wants_pause = wanted && (seat == voter || holder->wants_pause);
    }
    record->tempo.is_paused = wanted && (record->tempo.is_paused || timer_pause_is_agreed(match));
    match_amend(match, request, NULL);
    return ERR_NONE;
}
