#include "sim/view/witness.h"

#include "sim/world/fog.h"

static bool witnesses(const World *world, int32_t team, const Event *event)
{
    Audience audience = event_info[event->type].audience;
    if (audience == AUDIENCE_SERVER)
        return false;
    if (audience == AUDIENCE_EVERYONE || event->team == team)
        return true;
    /* A building may be in sight while its origin is dark. */
    bool befell_known = fog_known_id(event->piece, team) && hex_equal(event->piece->at, event->at);
    return audience == AUDIENCE_WITNESSES && (befell_known || fog_is_lit(world, team, event->at));
}

void witness_event(World *world, const Event *event)
{
    for (int32_t team = 0; team < world->team_count; team++) {
        if (!witnesses(world, team, event))
            continue;
        Report report = {
            .type = event->type,
            .at = event->at,
            .from = fog_is_lit(world, team, event->from) ? event->from : event->at,
            .piece = fog_known_id(event->piece, team),
            .other = fog_known_id(event->other, team),
            .subject = event->subject,
            .amount = event->amount,
        };
        if (report.piece) {
            report.kind = event->piece->kind;
            report.team = event->piece->team;
        }
        ARRAY_PUSH(world->noticed[team].reports, report);
    }
}
