#include "tests/unit/rules/hub.h"

#include "sim/handover.h"
#include "sim/world/fog.h"
#include "sim/world/tally.h"

static Sim *waiting_hub;

void use_hub_pack_with(const char *sections)
{
    Buffer json = {0};
    buffer_print(
        &json,
        "{\"scenarios\": {\"drill\": {\"role\": \"mission\", \"turns\": 100, \"featured_seed\": "
        "\"drill\", \"map\": {\"width\": 25, \"height\": 25, \"paints\": [{\"terrain\": "
        "\"grass\"}]}}}, \"islands\": {\"drill\": {}},"
        "\"landings\": {\"drill\": {\"island\": \"drill\", \"at\": [5, 10]}},"
        "\"quests\": {\"drill\": {\"hub\": \"long-winter\", \"scenario\": \"drill\", \"island\": "
        "\"drill\", \"repeats\": true}},"
        "\"actions\": {\"tap\": {\"sure\": true, \"effects\": [{\"do\": \"damage\", \"amount\": "
        "5}]}},"
        "\"pieces\": {\"dummy\": {\"tags\": [\"wasp\"], \"mode\": \"fly\", \"stats\": "
        "{\"max_health\": 1000, \"size\": 1}},"
        "\"mate\": {\"like\": \"dummy\", \"tags\": [\"bee\"], \"stats\": {\"max_points\": 4, "
        "\"speed\": 2, \"awareness\": 2, \"view_distance\": 6, \"view_angle\": 120, \"regen\": 1}, "
        "\"actions\": [\"tap\", \"heal\", \"knock\"]}}%s}",
        sections);
    use_pack(standard_pack_files, buffer_bytes(&json));
    buffer_free(&json);
}

int use_hub_pack(void **state UNUSED)
{
    use_hub_pack_with("");
    return 0;
}

static void talk_through(void)
{
    for (int32_t tries = 0; world->state.tables[TABLE_CONVERSATION].rows.count; tries++) {
        assert_true(tries < 1000);
        if (attempt(0, "answer"))
            attempt(0, "answer option=%d", 1 + tries % 4);
    }
}

void begin_hub(void)
{
    sim_free(waiting_hub);
    waiting_hub = NULL;
    begin("long-winter", .as_made = true);
    talk_through();
    set_stock(0, "gold", 500);
}

void sleep_for(int32_t days)
{
    while (days--) {
        pass(1);
        talk_through();
    }
}

static void hand_over(Sim *to, Command command, Buffer *bytes)
{
    sim = to;
    world = sim_world(sim);
    assert_ok(sim_submit(sim, NO_SEAT, &command, &fault));
    buffer_free(bytes);
    talk_through();
}

void set_out(void)
{
    play("plan quest=drill");
    play("embark");
    waiting_hub = sim;
    Buffer bytes = {0};
    Setup setup = handover_setup(waiting_hub);
    hand_over(sim_new(&setup), handover_arrival(waiting_hub, &bytes), &bytes);
    fog_set_revealed(world, true);
}

void come_home(Outcome outcome)
{
    Sim *mission = sim;
    Buffer bytes = {0};
    EDIT(Team, world, world->teams[CAMPAIGN_TEAM])->outcome = outcome;
    hand_over(waiting_hub, handover_outcome(mission, &bytes), &bytes);
    waiting_hub = NULL;
    sim_free(mission);
}

void skip_quest(const char *quest)
{
    Ref def = ref(SECTION_QUESTS, quest);
    const Quest *known = campaign_quest(world, def);
    Quest *row = known ? EDIT(Quest, world, known) : ADD(Quest, world, CAMPAIGN_TEAM);
    row->def = def;
    row->wins++;
    publish();
    talk_through();
}

int32_t tally_of(const char *tally)
{
    return tally_get(world, CAMPAIGN_TEAM, ref(SECTION_TALLIES, tally));
}
