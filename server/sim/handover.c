#include "sim/handover.h"

#include "sim/inside.h"
#include "sim/systems/campaign/kept_map.h"
#include "sim/systems/campaign/parts.h"
#include "sim/world/bundle.h"

int32_t handover_awaited(const Sim *hub)
{
    const World *world = sim_read(hub);
    return world->game->suspended && !world->game->over ? campaign_row(world)->missions : 0;
}

/* An island is the same each time, and its seed does not give the hub's away. */
static void choose_seed(const World *hub, const IslandDef *island, Setup *setup)
{
    Buffer text = {0};
    buffer_print(&text, "%s %s", island->id, hub->setup.seed);
    Hash hash = hash_prefixed("skep-island-1", buffer_bytes(&text));
    text.size = 0;
    for (size_t i = 0; i < sizeof hash.bytes; i++)
        buffer_print(&text, "%02x", hash.bytes[i]);
    Bytes seed = island->seed ? bytes_of(island->seed) : buffer_bytes(&text);
    CHECK(setup_seed(setup, seed, NULL) == ERR_NONE);
    buffer_free(&text);
}

/* The setup follows the hub in each option that they share. */
static void share_options(const World *world, Setup *setup)
{
    Refs options = world->scenario->options;
    for (int32_t i = 0; i < options.count; i++) {
        const OptionDef *option = DEF(world->rules, options, options.items[i]);
        (void)setup_option(setup, bytes_of(option->id),
                           bytes_of(option->choices.items[world->setup.options[i]]), NULL);
    }
}

Setup handover_setup(const Sim *hub)
{
    const World *world = sim_read(hub);
    const Rules *rules = world->rules;
    const QuestDef *quest = planned_quest(world);
    Setup setup;
    CHECK(setup_init(&setup, rules, bytes_of(DEF(rules, scenarios, quest->scenario)->id), NULL) ==
          ERR_NONE);
    choose_seed(world, DEF(rules, islands, quest->island), &setup);
    share_options(world, &setup);
    return setup;
}

/* Begins a bundle, to which the caller adds `more` pairs. */
static void write_holdings(const World *world, Journey journey, size_t more, Buffer *out)
{
    put_map(out, 2 + more);
    put_text(out, "rows");
    bundle_write_rows(world, journey, out);
    put_text(out, "stock");
    bundle_write_stock(world, CAMPAIGN_SEAT, out);
}

static Command command_with(const char *name, const Buffer *bytes)
{
    Command command = command_named(name);
    command.bundle = buffer_bytes(bytes);
    return command;
}

Command handover_arrival(const Sim *hub, Buffer *bytes)
{
    const World *world = sim_read(hub);
    const QuestDef *quest = planned_quest(world);
    Buffer map = {0};
    if (quest->keeps_map)
        scrolls_read(world, quest->scenario, &map);
    write_holdings(world, JOURNEY_ALONG, map.size > 0, bytes);
    if (map.size)
        put_bin_at(bytes, "map", buffer_bytes(&map));
    buffer_free(&map);
    return command_with("arrive", bytes);
}

Command handover_outcome(const Sim *mission, Buffer *bytes)
{
    const World *world = sim_read(mission);
    const QuestDef *quest = planned_quest(world);
    bool keeps_map = quest && quest->keeps_map;
    write_holdings(world, JOURNEY_BACK, 2U + keeps_map, bytes);
    put_bool_at(bytes, "won", world->teams[CAMPAIGN_TEAM]->outcome == OUTCOME_WON);
    put_text(bytes, "crew");
    put_array(bytes, (size_t)world->state.tables[TABLE_MEMBER].rows.count);
    EACH_ROW (Member, member, &world->state)
        bundle_write_row(world->rules, TABLE_MEMBER, member, bytes);
    if (keeps_map) {
        Buffer map = {0};
        kept_map_write(world, &map);
        put_bin_at(bytes, "map", buffer_bytes(&map));
        buffer_free(&map);
    }
    Command command = command_with("collect", bytes);
    command.amount = campaign_row(world)->missions;
    return command;
}

bool handover_can_adopt(const Sim *hub, const Rules *rules, Setup *setup)
{
    const World *world = sim_read(hub);
    if (world->game->over || world->game->suspended ||
        world->state.tables[TABLE_CONVERSATION].rows.count ||
        setup_init(setup, rules, bytes_of(world->scenario->id), NULL) || !setup_is_hub(setup))
        return false;
    share_options(world, setup);
    return setup_seed(setup, bytes_of(world->setup.seed), NULL) == ERR_NONE;
}

Command handover_adoption(const Sim *hub, Buffer *bytes)
{
    const World *world = sim_read(hub);
    write_holdings(world, JOURNEY_HOME, 2, bytes);
    put_text(bytes, "game");
    bundle_write_row(world->rules, TABLE_GAME, world->game, bytes);
    put_text(bytes, "fired");
    put_array(bytes, (size_t)world->state.tables[TABLE_FIRED].rows.count);
    EACH_ROW (Fired, fired, &world->state) {
        put_array(bytes, 2);
        put_text(bytes, world->scenario->triggers.items[fired->trigger].id);
        put_int(bytes, fired->seat);
    }
    return command_with("adopt", bytes);
}

Milestones handover_milestones(const Sim *hub)
{
    const World *world = sim_read(hub);
    Ref ending = campaign_row(world)->ending;
    Milestones milestones = {0, handover_awaited(hub) ? planned_quest(world)->id : "",
                             ending ? DEF(world->rules, endings, ending)->id : ""};
    EACH_ROW (Quest, quest, &world->state)
        milestones.quests_done += quest->wins > 0;
    return milestones;
}
