#include "sim/view/witness.h"

#include "sim/world/fog.h"

/* A bit for each team. Those above the players' may be set too. */
static uint32_t witnesses(const World *world, const Event *event, uint32_t lit_for)
{
    Audience audience = event_info[event->type].audience;
    if (audience == AUDIENCE_EVERYONE)
        return UINT32_MAX;
    uint32_t teams = team_is_players(event->team) ? 1U << event->team : 0;
    if (audience == AUDIENCE_TEAM)
        return teams;
    teams |= lit_for;
    /* A building may be in sight while its origin is dark. */
    if (event->piece && hex_equal(event->piece->at, event->at)) {
        for (int32_t team = 0; team < world->team_count; team++)
            teams |= (uint32_t)(fog_known_id(event->piece, team) != 0) << team;
    }
    return teams;
}

void witness_event(World *world, const Event *event)
{
    if (event_info[event->type].audience == AUDIENCE_SERVER)
        return;
    uint64_t teams = witnesses(world, event, fog_lit_for(world, event->at));
    for (teams &= (1U << world->team_count) - 1; teams;) {
        int32_t team = bits_take(&teams);
        Id piece = fog_known_id(event->piece, team);
        Report report = {
            .type = event->type,
            .at = event->at,
            .from = fog_is_lit(world, team, event->from) ? event->from : event->at,
            .piece = piece,
            .kind = piece ? event->piece->kind : 0,
            .team = piece ? event->piece->team : 0,
            .other = fog_known_id(event->other, team),
            .subject = event->subject,
            .amount = event->amount,
        };
        ARRAY_PUSH(world->witnessed[team], (Testimony){report, event->piece});
    }
}
