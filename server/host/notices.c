/* What a match sends unasked, other than its deltas. */
#include "host/match.h"

void match_put_commitment(const MatchRecord *record, Buffer *out)
{
    Hash commitment = hash_prefixed("skep-seed-1", buffer_bytes(&record->terms.seed));
    put_bin_at(out, "commitment", hash_bytes(&commitment));
}

static void put_seat(const Match *match, int32_t seat, Buffer *out)
{
    const MatchRecord *record = &match->saved.record;
    if (seat >= record->taken) {
        put_nil(out);
        return;
    }
    put_map(out, 4);
    put_text_at(out, "name", record->players[seat].name.text);
    put_bin_at(out, "key", key_bytes(&record->players[seat].key));
    put_int_at(out, "team", record->terms.teams[seat]);
    put_bool_at(out, "online", match->sessions[seat] != NULL);
}

void match_send_roster(Match *match)
{
    const MatchRecord *record = &match->saved.record;
    Packet *packet = packet_new();
    Buffer *out = &packet->buffer;
    put_map(out, 4);
    put_text_at(out, "t", "roster");
    put_text_at(out, "match", match->id.text);
    put_bool_at(out, "started", record->started_ms != 0);
    put_text(out, "seats");
    put_array(out, (size_t)record->terms.seat_count);
    for (int32_t seat = 0; seat < record->terms.seat_count; seat++)
        put_seat(match, seat, out);
    for (int32_t seat = 0; seat < record->taken; seat++) {
        if (match->sessions[seat])
            session_send(match->sessions[seat], packet);
    }
    packet_release(packet);
    match->roster_is_stale = false;
}

void match_send_over(const Match *match, int32_t seat)
{
    Result result = sim_result(match->sim, match->saved.record.terms.teams[seat]);
    Packet *packet = packet_new();
    Buffer *out = &packet->buffer;
    put_map(out, 5);
    put_text_at(out, "t", "over");
    put_text_at(out, "match", match->id.text);
    put_text(out, "result");
    result_write(&result, out);
    put_bin_at(out, "digest", hash_bytes(&match->digest));
    put_bin_at(out, "body", buffer_bytes(&match->body));
    session_send(match->sessions[seat], packet);
    packet_release(packet);
}

void match_send_view(const Match *match, int32_t seat)
{
    int32_t team = match->saved.record.terms.teams[seat];
    Packet *packet = packet_new();
    snapshot_write(sim_view_state(match->sim, team), 2, &packet->buffer);
    put_text_at(&packet->buffer, "t", "snapshot");
    put_int_at(&packet->buffer, "n", match->n[team]);
    session_send(match->sessions[seat], packet);
    packet_release(packet);
    if (sim_is_over(match->sim))
        match_send_over(match, seat);
}
