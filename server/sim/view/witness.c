#include "sim/view/witness.h"

#include "sim/world/fog.h"

static void testify(World *world, int32_t team, const Event *event, Id piece)
{
    bool saw_from = hex_equal(event->from, event->at) || fog_is_lit(world, team, event->from);
    *ARRAY_ADD(world->witnessed[team]) = (Testimony){
        .report = {.type = event->type,
                   .at = event->at,
                   .from = saw_from ? event->from : event->at,
                   .piece = piece,
                   .kind = piece ? event->piece->kind : 0,
                   .team = piece ? event->piece->team : 0,
                   .other = fog_known_id(event->other, team),
                   .subject = event->subject,
                   .amount = event->amount},
        .piece = event->piece,
    };
}

void witness_event(World *world, const Event *event)
{
    Audience audience = event_info[event->type].audience;
    const Piece *piece = event->piece;
    /* A building may be in sight while its origin is dark. And a piece on the board is known
     * wherever its tile is lit, which saves asking each team's plane. */
    bool by_piece = audience == AUDIENCE_WITNESSES && piece && hex_equal(piece->at, event->at);
    uint32_t teams = team_is_players(event->team) ? 1U << event->team : 0;
    if (audience == AUDIENCE_EVERYONE)
        teams = UINT32_MAX;
    else if (audience == AUDIENCE_WITNESSES && (!by_piece || row_is_gone(piece)))
        teams |= fog_lit_for(world, event->at);
    uint32_t knowers = by_piece ? fog_known_by(piece) : 0;
    for (uint64_t left = (teams | knowers) & ((1U << world->team_count) - 1); left;) {
        int32_t team = bits_take(&left);
        testify(world, team, event, fog_known_id(piece, team));
    }
}
