/* Questions that a formula can ask about the setup and the pieces. Each other system declares the
 * functions for its own state. */
#include "sim/kernel/dice.h"
#include "sim/kernel/system.h"
#include "sim/world/piece.h"
#include "sim/world/sight.h"
#include "sim/world/spots.h"

FUNCTION(seats)
{
    return scope->world->setup.seat_count;
}

FUNCTION(option)
{
    Refs options = scope->world->scenario->options;
    for (int32_t i = 0; i < options.count; i++) {
        if (options.items[i] == arguments[0])
            return scope->world->setup.options[i];
    }
    return DEF(scope->world->rules, options, arguments[0])->usual;
}

/* A view has no dice. */
FUNCTION(roll)
{
    if (scope->world->viewer != NO_TEAM || arguments[0] < 1)
        return 0;
    return dice_roll(scope->world, (Roll){"formula", scope->from, scope->at, arguments[0]},
                     arguments[0]);
}

static bool has_tag(const Scope *scope, const Piece *piece, Ref tag)
{
    return piece && piece_has_tag(scope->world, piece, tag_bit(tag));
}

FUNCTION(is)
{
    return has_tag(scope, scope->target, arguments[0]);
}

FUNCTION(kind)
{
    return scope->target && scope->target->kind == arguments[0];
}

FUNCTION(other_is)
{
    return scope->event && has_tag(scope, scope->event->other, arguments[0]);
}

FUNCTION(wild)
{
    return scope->target && scope->target->team == TEAM_WILD;
}

FUNCTION(friendly)
{
    return scope->target && scope->target->team == scope->team;
}

FUNCTION(hostile)
{
    return scope->target && teams_are_foes(scope->target->team, scope->team);
}

FUNCTION(by_us)
{
    return scope->event && scope->event->other && scope->event->other->team == scope->team;
}

FUNCTION(health_percent)
{
    return scope->target ? scope->target->health * 100 / scope->target->max_health : 0;
}

FUNCTION(ammo_spent)
{
    return scope->target ? scope->target->max_ammo - scope->target->ammo : 0;
}

FUNCTION(event_amount)
{
    return scope->event ? scope->event->amount : 0;
}

static bool is_ours(const Scope *scope, const Piece *piece)
{
    return scope->seat == NO_SEAT ? piece->team == scope->team : piece->seat == scope->seat;
}

FUNCTION(count)
{
    int32_t total = 0;
    SCAN_PIECES (piece, scope->world)
        total += is_ours(scope, piece) && !piece->site && has_tag(scope, piece, arguments[0]);
    return total;
}

FUNCTION(planned)
{
    int32_t total = count(scope, arguments);
    EACH_ROW (Task, task, &scope->world->state) {
        bool ours =
            scope->seat == NO_SEAT ? id_owner(task->id) == scope->team : task->seat == scope->seat;
        bool adds = task->type == TASK_BUILD || task->type == TASK_TRAIN;
        total += world_burn(scope->world, 1) && ours && adds &&
                 DEF(scope->world->rules, pieces, task->kind)->tags & tag_bit(arguments[0]);
    }
    return total;
}

FUNCTION(owned)
{
    int32_t total = 0;
    SCAN_PIECES (piece, scope->world)
        total += is_ours(scope, piece) && piece->kind == arguments[0];
    return total;
}

FUNCTION(foes_in_sight)
{
    int32_t total = 0;
    EACH_PIECE (piece, scope->world) {
        total += teams_are_foes(scope->team, piece->team) &&
                 !piece_kind(scope->world, piece)->inert &&
                 knows_piece(scope->world, (Knower){scope->team, scope->self}, piece);
    }
    return total;
}

FUNCTION(standing_on)
{
    int32_t total = 0;
    EACH_PIECE (piece, scope->world) {
        const Piece *solid = solid_at(scope->world, piece->at);
        total +=
            has_tag(scope, piece, arguments[0]) && solid && solid != piece && is_ours(scope, solid);
    }
    return total;
}

static const Function functions[] = {
    {"seats", seats, .pure = true, .doc = "How many seats the match has."},
    {"option", option, 1, SECTION_OPTIONS, true, "The place of the option's choice, from 0."},
    {"roll", roll, 1, .pure = true,
     .doc = "A number from 0 to one less than the argument, by tile and turn. 0 in a preview."},
    {"is", is, 1, SECTION_TAGS, .doc = "Whether the target has the tag."},
    {"kind", kind, 1, SECTION_PIECES, .doc = "Whether the target is of that kind."},
    {"other_is", other_is, 1, SECTION_TAGS, .doc = "Whether the event's `other` has the tag."},
    {"wild", wild, .doc = "Whether the target is on the wasps' side."},
    {"friendly", friendly, .doc = "Whether the target is on our team."},
    {"hostile", hostile, .doc = "Whether the target is our foe."},
    {"by_us", by_us, .doc = "Whether the event's `other` is on our team."},
    {"health_percent", health_percent, .doc = "The target's health, in percent of its full."},
    {"ammo_spent", ammo_spent, .doc = "Shots that the target lacks."},
    {"amount", event_amount, .doc = "The event's `amount`."},
    {"count", count, 1, SECTION_TAGS, .doc = "Our finished pieces with the tag."},
    {"planned", planned, 1, SECTION_TAGS, .doc = "The same, and those being built or raised."},
    {"owned", owned, 1, SECTION_PIECES, .doc = "Our pieces of that kind, finished or not."},
    {"foes_in_sight", foes_in_sight, .doc = "Foes that we know of."},
    {"standing_on", standing_on, 1, SECTION_TAGS,
     .doc = "Props with the tag on which one of our pieces stands."},
};

const System questions_system = {.name = "questions", .functions = SLICE(functions)};
