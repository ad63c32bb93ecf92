#include "tests/properties/flood.h"

#include <stdio.h>

#include "sim/world/matter.h"
#include "sim/world/piece.h"
#include "sim/world/spots.h"
#include "tests/unit/test.h"

static const char flood_json[] =
    "{\"scenarios\": {\"flood\": {\"turns\": 10000, \"featured_seed\": \"flood\","
    "  \"calendar\": {\"day_turns\": 2, \"season_days\": 4, \"seasons\": [\"summer\", \"winter\"]},"
    "  \"map\": {\"width\": %d, \"height\": %d, \"paints\": ["
    "    {\"terrain\": \"flood-bed\", \"height\": \"4 + noise(70, 4)\"},"
    "    {\"terrain\": \"rock\", \"outline\": \"noise(23, 20) + 13\"},"
    "    {\"terrain\": \"flood-bed\", \"outline\": \"circle(0, 0, 9)\"}]}}},"
    "\"terrains\": {\"flood-bed\": {\"like\": \"floor\", \"tags\": null}},"
    "\"pieces\": {\"flood-idol\": {\"vital\": true, \"inert\": true, \"stats\": {\"awareness\": "
    "9}}}}";

Pack *flood_pack(int32_t side)
{
    char json[sizeof flood_json + 20];
    (void)snprintf(json, sizeof json, flood_json, side, side);
    ARRAY_OF(EmbeddedFile) files = {0};
    EACH_ITEM (EmbeddedFile, file, standard_pack_files)
        ARRAY_PUSH(files, *file);
    ARRAY_PUSH(files, (EmbeddedFile){"zz.json", bytes_of(json)});
    Pack *pack;
    CHECK(!pack_from_files((EmbeddedFiles){files.items, files.count}, NULL, &pack, NULL));
    free(files.items);
    return pack;
}

Ref flood_ref(const World *world, Section section, const char *id)
{
    Ref ref = rules_find(world->rules, section, bytes_of(id));
    CHECK(ref);
    return ref;
}

Sim *flood_begin(const Pack *pack, int32_t number)
{
    Setup setup;
    CHECK(!setup_init(&setup, pack_rules(pack), bytes_of("flood"), NULL));
    (void)snprintf(setup.seed, sizeof setup.seed, "flood-%d", number);
    Sim *sim = sim_new(&setup);
    World *world = sim_world(sim);
    Placement idol = {flood_ref(world, SECTION_PIECES, "flood-idol"), 0, 0, map_centre(world)};
    CHECK(piece_add(world, idol));
    sim_publish(sim);
    return sim;
}

void flood_pass(Sim *sim)
{
    Command end_turn = command_named("end_turn");
    CHECK(!sim_submit(sim, 0, &end_turn, NULL));
}

static void pour_around(World *world, Hex centre, uint64_t *luck)
{
    Ref material = 1 + test_random(luck, world->rules->materials.count);
    int32_t most = test_random(luck, 4) ? 40 : MAX_DEPTH + 1;
    for (int32_t i = hex_area(test_random(luck, 4)); i-- > 0;) {
        Column column = matter_get(world, hex_spiral(centre, i));
        column_pour(world, &column, material, test_random(luck, most));
        matter_set(world, hex_spiral(centre, i), &column);
    }
}

void flood_disturb(Sim *sim, uint64_t *luck)
{
    World *world = sim_world(sim);
    Hex tile = {test_random(luck, world->state.extent.width)};
    tile.r = test_random(luck, world->state.extent.height);
    Placement wall = {flood_ref(world, SECTION_PIECES, "wax-wall"), TEAM_NEUTRAL, NO_SEAT, tile};
    int32_t choice = test_random(luck, 8);
    if (choice < 2) {
        tile_set_terrain(world, tile, 1 + test_random(luck, world->rules->terrains.count));
    } else if (choice == 2) {
        tile_set(world, LAYER_HEIGHT, tile, test_random(luck, 9));
    } else if (choice == 3) {
        for (int32_t i = 0; i < 4; i++, wall.at.q++)
            piece_add(world, wall);
    } else {
        pour_around(world, tile, luck);
    }
    sim_publish(sim);
}
