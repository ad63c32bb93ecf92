/* Runs the steps over the chunks that are awake.
 *
 * Chunks flow in four passes, by the parity of their column and row, so no two of a pass share a
 * border. Threads only fill windows. The map, the events and the fuel take them in chunk order. */
#include "sim/systems/materials/steps.h"

enum {
    PARITIES = 4,
    ALL_CHUNKS = -1,
    SPARE_ROOM = 4, /* times what is needed, past which it is given back */
    /* For fewer than this, waking a thread costs more than it saves. */
    FEWEST_SHARED_CHUNKS = 8,
};

static void flow_task(void *context, int32_t index)
{
    const Pass *pass = context;
    flow_step(pass, &pass->windows[index]);
}

static void air_task(void *context, int32_t index)
{
    const Pass *pass = context;
    air_step(pass, &pass->windows[index]);
}

static int32_t next_in_pass(const World *world, Stir stir, int32_t parity, int32_t chunk)
{
    int32_t across = extent_chunks_across(world->state.extent);
    while ((chunk = unrest_next(world, stir, chunk)) >= 0 && parity != ALL_CHUNKS &&
           chunk % across % 2 + chunk / across % 2 * 2 != parity)
        chunk++;
    return chunk;
}

static void give_up_room(Unrest *unrest)
{
    free(unrest->room);
    unrest->room = NULL;
    unrest->room_bytes = 0;
}

static Window *room_for(Unrest *unrest, int32_t count)
{
    size_t bytes = (size_t)count * sizeof(Window);
    if (bytes > unrest->room_bytes) {
        give_up_room(unrest);
        unrest->room = memory_resize(NULL, bytes);
        unrest->room_bytes = bytes;
    }
    return unrest->room;
}

static void run_pass(World *world, Pass *pass, Stir stir, int32_t parity, Layers *unshared)
{
    Extent extent = world->state.extent;
    if (world->unrest->sleepless)
        unrest_wake_box(world, stir, (Hex){0}, (Hex){extent.width, extent.height});
    int32_t most = 0, count = 0;
    for (int32_t chunk = 0; (chunk = next_in_pass(world, stir, parity, chunk)) >= 0; chunk++)
        most++;
    pass->windows = room_for(world->unrest, most);
    for (int32_t i = 0, chunk = 0; i < most; i++, chunk++) {
        Window *window = &pass->windows[count];
        window->chunk = chunk = next_in_pass(world, stir, parity, chunk);
        window->awake = unrest_take(world, stir, chunk);
        count += stir == STIR_AIR || world->unrest->sleepless ||
                 flow_may_start(world, chunk, &window->awake);
    }

    ParallelTask *task = stir == STIR_FLOW ? flow_task : air_task;
    if (world->parallel.run && count >= FEWEST_SHARED_CHUNKS) {
        world->parallel.run(world->parallel.self, count, task, pass);
    } else {
        for (int32_t i = 0; i < count; i++)
            task(pass, i);
    }

    for (int32_t i = 0; i < count; i++)
        window_merge(&pass->windows[i], world, unshared);
    world->unrest->chunks_stepped += count;
    /* The air's is the largest pass of a round. */
    if (stir == STIR_AIR && (size_t)count * sizeof(Window) < world->unrest->room_bytes / SPARE_ROOM)
        give_up_room(world->unrest);
}

static bool is_asleep(const World *world)
{
    return unrest_next(world, STIR_FLOW, 0) < 0 && unrest_next(world, STIR_AIR, 0) < 0 &&
           !world->unrest->sleepless;
}

void matter_step(World *world)
{
    if (!world->unrest)
        matter_wake_all(world);
    if (is_asleep(world)) {
        give_up_room(world->unrest);
        return;
    }
    Pass pass = {world, .walls = {true}};
    EACH_REF (terrain, world->rules, terrains) {
        pass.walls[terrain] = terrain_is_wall(DEF(world->rules, terrains, terrain));
        pass.sources[terrain] = terrain_is_source(DEF(world->rules, terrains, terrain));
        pass.springs[terrain] = DEF(world->rules, terrains, terrain)->springs;
    }
    int32_t chunks = extent_chunks(world->state.extent);
    Layers *unshared = memory_new((size_t)chunks, sizeof *unshared);

    for (int32_t flow = 0; flow < FLOWS_PER_ROUND; flow++) {
        pass.beat = world->game->turn * FLOWS_PER_ROUND + flow;
        for (int32_t parity = 0; parity < PARITIES; parity++)
            run_pass(world, &pass, STIR_FLOW, parity, unshared);
    }
    run_pass(world, &pass, STIR_AIR, ALL_CHUNKS, unshared);

    for (int32_t chunk = 0; chunk < chunks; chunk++) {
        for (Layers left = unshared[chunk]; left; left &= left - 1)
            tiles_share(world, (LayerId)__builtin_ctz(left), chunk);
    }
    free(unshared);
}

void matter_wake_all(World *world)
{
    if (!world->unrest)
        unrest_open(world);
    const Rules *rules = world->rules;
    const Layer *layers = world->state.layers[0];
    bool sources[MAX_TERRAINS_REF + 1] = {0};
    EACH_REF (terrain, rules, terrains)
        sources[terrain] = terrain_is_source(DEF(rules, terrains, terrain));
    for (int32_t chunk = 0; chunk < extent_chunks(world->state.extent); chunk++) {
        const uint8_t *terrains = layer_chunk(&layers[LAYER_TERRAIN], chunk);
        bool lively = layer_chunk(&layers[LAYER_HEAT], chunk);
        EACH_REF (material, rules, materials)
            lively = lively || layer_chunk(&layers[material_layer(material)], chunk);
        for (int32_t offset = 0; terrains && !lively && offset < CHUNK_TILES; offset++)
            lively = sources[terrains[offset]];
        Hex corner = chunk_tile(world->state.extent, chunk, 0);
        for (Stir stir = 0; lively && stir < STIR_COUNT; stir++)
            unrest_wake_box(world, stir, hex_subtract(corner, (Hex){1, 1}),
                            hex_add(corner, (Hex){CHUNK_SIDE, CHUNK_SIDE}));
    }
}
