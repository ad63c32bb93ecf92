#include "tests/unit/rules/gadgets.h"

#include "sim/world/stats.h"

static const char extra[] =
    "{'scenarios': {'yard': {'turns': 100, 'featured_seed': 'yard', 'map': {'width': 40,"
    "  'height': 40, 'paints': [{'terrain': 'grass', 'height': 1}]}}},"
    "'actions': {"
    "  'dart': {'like': 'bolt', 'ammo': 0, 'range': 8, 'effects': ["
    "    {'do': 'damage', 'amount': 10}, {'do': 'stick', 'piece': 'bolt', 'side': 'neutral'}]},"
    "  'skewer': {'shape': 'line', 'range': 16, 'effects': [{'do': 'damage', 'amount': 10}]},"
    "  'toss': {'like': 'lobbed-bomb', 'range': 6, 'cooldown': 0},"
    "  'hook': {'like': 'grapple', 'range': 8, 'cooldown': 0},"
    "  'ray': {'like': 'growth-ray', 'cooldown': 0},"
    "  'jet': {'like': 'thruster', 'cooldown': 0},"
    "  'sail': {'like': 'glide', 'cooldown': 0},"
    "  'buffet': {'range': 8, 'shape': 'bolt',"
    "    'effects': [{'do': 'push', 'amount': 4, 'collision': 2}]},"
    "  'dagger': {'like': 'warp-dagger', 'cost': null, 'range': 8}},"
    "'pieces': {"
    "  'dummy': {'tags': ['wasp', 'ordinary'], 'mode': 'fly', 'stats': {'max_health': 100}},"
    "  'plodder': {'like': 'dummy', 'mode': 'walk'},"
    "  'flier': {'mode': 'fly', 'stats': {'max_health': 100, 'max_points': 20, 'speed': 1,"
    "    'accuracy': 1000, 'size': 1, 'awareness': 3},"
    "    'actions': ['dart', 'toss', 'hook', 'ray', 'portal', 'dagger']},"
    "  'hiker': {'like': 'flier', 'mode': 'walk',"
    "    'actions': ['jet', 'sail', 'hook', 'buffet', 'skewer']}}}";

int use_gadgets(void **state UNUSED)
{
    static char json[sizeof extra];
    for (size_t i = 0; i < sizeof extra; i++)
        json[i] = (char)(extra[i] == '\'' ? '"' : extra[i]);
    use_pack(standard_pack_files, bytes_of(json));
    return 0;
}

void lay_row(const char *terrain, int32_t q, int32_t r, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        lay(terrain, q + i, r);
}

Id put_portal(int32_t seat, int32_t q, int32_t r, int32_t facing)
{
    lay("rock", q, r);
    Id portal = put("portal", seat, q, r);
    set_field(portal, facing, facing);
    return portal;
}

void resize(Id id, int32_t size)
{
    stats_resize(world, piece(id), size);
    events_settle(world);
    publish();
}

const char *mode_of(Id id)
{
    Ref mode = piece(id)->mode ? piece(id)->mode : piece_kind(world, piece(id))->mode;
    return rules_id(world->rules, SECTION_MODES, mode);
}

const char *mode_heard(int32_t index)
{
    Ref mode = heard_at(EVENT_MOVED, index).subject;
    return mode ? rules_id(world->rules, SECTION_MODES, mode) : "own";
}
