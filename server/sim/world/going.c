#include "sim/world/going.h"

Going going_at_obstacle(const World *world, const Walker *walker, const Tract *tract,
                        int32_t offset, Going going)
{
    const Going tricky = {going.height, GOING_TRICKY};
    bool near_portal = tract->spots->row_traits[offset / CHUNK_SIDE] & TRAIT_PORTAL;
    if (!going.cost) {
        const TerrainDef *terrain =
            terrain_under_cover(world->rules, tract->terrain[offset], tract->cover[offset]);
        bool has_way = terrain->gap || terrain->pit || near_portal ||
                       mode_standing(world->rules, walker->mode, terrain);
        return has_way ? tricky : going;
    }
    const Piece *solid = walker->piece ? spots_find_solid(tract->spots, offset)->piece : NULL;
    if (!solid || solid->id == walker->piece->id || !knows_piece(world, walker->knower, solid))
        return going;
    going.holder = step_passes(world, walker, walker->mode, solid) ? HELD_PASSABLY : HELD_FAST;
    return going.holder == HELD_FAST && near_portal ? tricky : going;
}
