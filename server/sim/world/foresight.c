#include "sim/world/foresight.h"

#include "sim/world/conduction.h"
#include "sim/world/stats.h"

/* High, since a preview is answered while a player waits. */
enum { EFFECT_FUEL = 5000 };

struct Foresight {
    const World *view;
    Preview *preview;
    Layer *covered; /* the tiles that are marked as area */
    Mark path;      /* for the tiles that a piece passes */
    int32_t chance; /* that what is being looked at happens at all */
    bool doubtful;  /* it also takes a lucky roll for damage */
};

static Hit *hit_on(const Foresight *foresight, const Piece *piece)
{
    for (int32_t i = 0; i < foresight->preview->hits.count; i++) {
        if (foresight->preview->hits.items[i].piece->id == piece->id)
            return &foresight->preview->hits.items[i];
    }
    return NULL;
}

static int32_t sum(int32_t a, int32_t b)
{
    return int_clamp((int64_t)a + b, -MAX_AMOUNT, MAX_AMOUNT);
}

/* `loss.piece` may be a copy that stands for the piece later on. With `same_roll`, the loss comes
 * exactly when the one before it does. */
static void add_loss(const Foresight *foresight, Hit loss, bool same_roll)
{
    Hit *hit = hit_on(foresight, loss.piece);
    loss.piece = FIND(Piece, foresight->view, loss.piece->id);
    loss.least = foresight->doubtful ? int_min(loss.least, 0) : loss.least;
    if (!hit) {
        if (loss.piece)
            ARRAY_PUSH(foresight->preview->hits, loss);
        return;
    }
    bool likelier = loss.chance > hit->chance;
    bool counts = likelier || loss.chance == 100 || (same_roll && loss.chance == hit->chance);
    hit->least = sum(likelier ? 0 : hit->least, counts ? loss.least : 0);
    hit->most = sum(hit->most, loss.most);
    hit->chance = int_max(hit->chance, loss.chance);
}

/* Gives whether the effect would carry the piece off. */
static bool foresee_on(Impact impact, const Effect *effect, const Piece *piece, Foresight foresight)
{
    impact.scope.target = piece;
    if (!piece || !formula_holds(effect->condition, &impact.scope))
        return false;
    if (impact.action && effect->whom == WHOM_TARGETS)
        foresight.chance =
            foresight.chance * action_hit_chance(impact.action, impact.scope.self, piece) / 100;
    Hit loss = {piece, foresight.chance, .touched = true};
    if (effect->type->forecast && !effect->type->foresee)
        effect->type->forecast(&impact, effect, &loss);
    if (loss.most || loss.least || (impact.action && effect->whom == WHOM_TARGETS))
        add_loss(&foresight, loss, true);
    return effect->type->foresee && effect->type->foresee(&impact, effect, &foresight);
}

static bool foresee_at(Impact impact, const Effect *effect, Hex tile, Foresight *foresight)
{
    impact.scope.at = tile;
    return effect->type->foresee && formula_holds(effect->condition, &impact.scope) &&
           effect->type->foresee(&impact, effect, foresight);
}

static bool foresee_effects(const Impact *impact, Effects effects, Foresight *foresight)
{
    bool carried = false;
    EACH_ITEM (Effect, effect, effects) {
        if (impact->depth > MAX_EFFECT_DEPTH || !world_burn(foresight->view, EFFECT_FUEL))
            break;
        if (effect->type->warn)
            effect->type->warn(impact, effect, foresight->preview);
        if (effect->type->grain == ONCE) {
            carried |= foresee_at(*impact, effect, impact->scope.at, foresight);
        } else if (effect->type->grain == PER_TILE) {
            EACH_ITEM (Hex, tile, impact->tiles)
                carried |= foresee_at(*impact, effect, *tile, foresight);
        } else if (effect->whom == WHOM_SELF) {
            carried |= foresee_on(*impact, effect, impact->scope.self, *foresight);
        } else if (effect->whom == WHOM_TARGETS) {
            EACH_ITEM (PieceEntry, target, impact->targets)
                carried |= foresee_on(*impact, effect, *target, *foresight);
        }
    }
    return carried;
}

static void cover(Hexes tiles, Foresight *foresight)
{
    EACH_ITEM (Hex, tile, tiles) {
        if (!layer_get(foresight->covered, *tile))
            preview_mark(foresight->preview, MARK_AREA, *tile);
        layer_set(foresight->covered, *tile, 1);
    }
}

static void foresee_conduction(const Impact *cause, Foresight *foresight)
{
    Conduction conduction;
    conduction_find(cause, knower_in(&cause->scope), &conduction);
    Impact impact = conduction_impact(cause, &conduction);
    cover(impact.tiles, foresight);
    EACH_ITEM (Effect, effect, cause->action->effects) {
        if (conduction_carries(&conduction, effect))
            foresee_effects(&impact, (Effects){effect, 1}, foresight);
    }
}

void foresee_action(const Scope *scope, const ActionDef *def, int32_t depth, Foresight *foresight)
{
    Area area;
    action_area(scope, knower_in(scope), def, &area);
    EACH_ITEM (Step, step, area.flight) {
        if (!action_needs_direction(def) && step != course_end(&area.flight))
            preview_mark(foresight->preview, MARK_PATH, step->to);
    }
    Impact impact = action_impact(scope, def, &area);
    impact.depth = depth;
    cover(impact.tiles, foresight);
    foresee_effects(&impact, def->effects, foresight);
    foresee_conduction(&impact, foresight);
}

static bool foresee_entry(const Piece *piece, const Step *step, Effects effects, int32_t depth,
                          Foresight *foresight)
{
    Piece *there = row_suppose(piece, sizeof *piece);
    there->at = step->to;
    there->facing = step->facing;
    there->size = step->size;
    there->mode = step->mode;
    const Piece *target = there;
    Impact impact = travel_entry(foresight->view, &target, step, depth);
    bool carried = foresee_effects(&impact, effects, foresight);
    row_free_supposed(there);
    return carried;
}

/* Gives whether a tile on the way would carry the piece off its course. */
static bool foresee_course(const Piece *piece, const Course *course, int32_t depth,
                           Foresight *foresight)
{
    const World *view = foresight->view;
    EACH_ITEM (Step, step, *course) {
        preview_mark(foresight->preview, foresight->path, step->to);
        if (step->fall && !step->occupant && !piece_kind(view, piece)->inert)
            add_loss(foresight, (Hit){piece, foresight->chance, step->fall, step->fall}, true);
        const TerrainDef *terrain = known_terrain(view, ALL_KNOWING, step->to);
        if (!terrain || !terrain->enter.count || step->aloft || step->occupant)
            continue;
        if (foresee_entry(piece, step, terrain->enter, depth, foresight))
            return true;
    }
    return false;
}

/* What an earlier effect is sure to kill is not thrown. */
bool foresee_fling(const Impact *cause, const Fling *fling, Foresight *foresight)
{
    const Piece *piece = fling->piece;
    const Hit *before = piece ? hit_on(foresight, piece) : NULL;
    if (!piece || (before && before->least >= piece->health))
        return false;
    Course course;
    travel_plot(foresight->view, knower_in(&cause->scope), fling, &course);
    if (foresee_course(piece, &course, cause->depth, foresight))
        return true;
    int32_t hurt = travel_toll(fling, &course) - course_falls(&course);
    const Piece *obstacle = course.barred.occupant;
    if (hurt && !(course.count && course_end(&course)->in_pit)) {
        add_loss(foresight, (Hit){piece, foresight->chance, hurt, hurt}, true);
        if (obstacle && !piece_kind(foresight->view, obstacle)->inert)
            add_loss(foresight, (Hit){obstacle, foresight->chance, hurt, hurt}, false);
    }
    return true;
}

static void foresee_triggers(const Piece *piece, EventType on, int32_t depth, Foresight *foresight)
{
    Event event = event_of_piece(on, piece);
    Impact impact = {scope_of_piece(foresight->view, piece), .tiles = {&piece->at, 1},
                     .depth = depth};
    impact.scope.event = &event;
    EACH_ITEM (Trigger, trigger, piece_kind(foresight->view, piece)->triggers) {
        if (trigger->on == on && !piece->site && formula_holds(trigger->condition, &impact.scope))
            foresee_effects(&impact, trigger->effects, foresight);
    }
}

/* Follows up each piece that could die, since its end may be a blast that ends others. */
static void foresee_chain(Foresight foresight, int32_t depth)
{
    bool *ended = memory_new((size_t)table_info[TABLE_PIECE].limit, sizeof *ended);
    for (int32_t i = 0, links = 0; i < foresight.preview->hits.count && links < MAX_FORESEEN_LINKS;
         i++) {
        Hit hit = foresight.preview->hits.items[i];
        if (ended[i] || hit.most < hit.piece->health ||
            !piece_kind(foresight.view, hit.piece)->triggers.count)
            continue;
        ended[i] = true;
        links++;
        foresight.chance = hit.chance;
        foresight.doubtful = hit.least < hit.piece->health;
        foresee_triggers(hit.piece, EVENT_DIED, depth, &foresight);
        i = -1; /* an earlier hit may have become deadly */
    }
    free(ended);
}

void foresee_fuse(const Impact *cause, Placement placement, Foresight *foresight)
{
    const World *view = foresight->view;
    if (cause->depth || !DEF(view->rules, pieces, placement.kind)->fuse_turns)
        return;
    Piece like = {.kind = placement.kind,
                  .team = placement.team,
                  .seat = placement.seat,
                  .at = placement.at,
                  .facing = placement.facing,
                  .growth = impact_size(cause) - 1};
    Piece *piece = row_suppose(&like, sizeof like);
    stats_compute(view, piece);
    Preview later = {0};
    Foresight then = {view, &later, foresight->covered, MARK_LATER, 100};
    foresee_triggers(piece, EVENT_VANISHED, 1, &then);
    foresee_chain(then, 1);
    EACH_ITEM (MarkedTile, marked, later.marks)
        preview_mark(foresight->preview, marked->mark == MARK_RISK ? MARK_RISK : MARK_FUSE,
                     marked->tile);
    preview_free(&later);
    row_free_supposed(piece);
}

void action_preview(const Scope *scope, const ActionDef *def, Preview *preview)
{
    if (action_check_aim(scope, def, NULL)) {
        preview_mark(preview, MARK_BAD, scope->at);
        return;
    }
    Layer covered = {scope->world->state.extent};
    Foresight foresight = {scope->world, preview, &covered, MARK_PATH, 100};
    foresee_action(scope, def, 0, &foresight);
    foresee_chain(foresight, 1);
    layer_free(&covered);
}

void route_preview(const World *view, const Piece *piece, const Route *route, Preview *preview)
{
    Layer covered = {view->state.extent};
    Foresight foresight = {view, preview, &covered, MARK_PATH, 100};
    Walker walker = walker_of(view, piece);
    Step last = step_start(view, &walker, piece->at, piece->facing);
    Route taken = *route;
    int32_t now = travel_foresee(piece, route, &preview->points);
    for (int32_t i = 0; i < taken.count; i++) {
        Course course;
        course_of_stride(view, &walker, &last, taken.items[i].direction, &course);
        foresight.path = i < now ? MARK_PATH : MARK_LATER;
        if (foresee_course(piece, &course, 0, &foresight))
            taken.count = i + 1;
        last = taken.items[i];
    }
    travel_foresee(piece, &taken, &preview->points);
    layer_free(&covered);
}
