/* Objectives and scores. Both are kept up to date after every command, but an objective is met,
 * and a game won, only when a round is judged. Runs last, after the fallen have been counted. */
#include "sim/kernel/round.h"
#include "sim/kernel/system.h"

static Scope scope_of_team(const World *world, int32_t team)
{
    return (Scope){world, team, NO_SEAT};
}

static void found(World *world)
{
    for (int32_t team = 0; team < world->team_count; team++) {
        EACH_ITEM (Ref, objective, world->scenario->objectives)
            ADD(Objective, world, team)->def = *objective;
        EACH_ITEM (Ref, score, world->scenario->scores)
            ADD(Score, world, team)->def = *score;
    }
}

static void measure(World *world, const Objective *objective)
{
    if (objective->turn)
        return;
    const ObjectiveDef *def = DEF(world->rules, objectives, objective->def);
    Scope scope = scope_of_team(world, id_owner(objective->id));
    int32_t goal = int_max(1, formula_value(def->goal, &scope));
    SET(Objective, world, objective, goal, goal);
    int32_t progress = int_clamp(formula_value(def->progress, &scope), 0, goal);
    SET(Objective, world, objective, progress, progress);
}

/* In a sandbox, or with no objective that it must meet, a team plays on until the last date. */
static bool judge_team(World *world, int32_t team)
{
    int32_t required = 0, met = 0;
    SCAN_ROWS (Objective, objective, &world->state) {
        if (id_owner(objective->id) != team)
            continue;
        measure(world, objective);
        if (!objective->turn && objective->progress == objective->goal) {
            EDIT(Objective, world, objective)->turn = world->game->turn;
            Event event = event_of_game(EVENT_OBJECTIVE_MET);
            event.team = team;
            event_raise(world, event, objective->def, 0);
        }
        if (!DEF(world->rules, objectives, objective->def)->optional) {
            required++;
            met += objective->turn != 0;
        }
    }
    return required && met == required && !world->scenario->sandbox;
}

static void judge(World *world)
{
    bool won = false, anyone_stands = false;
    for (int32_t team = 0; team < world->team_count; team++) {
        if (!team_stands(world, team)) {
            EDIT(Team, world, world->teams[team])->outcome = OUTCOME_LOST;
            continue;
        }
        anyone_stands = true;
        if (judge_team(world, team)) {
            EDIT(Team, world, world->teams[team])->outcome = OUTCOME_WON;
            won = true;
        }
    }
    if (won || !anyone_stands || world->game->date > world->game->date_limit)
        round_end_game(world);
}

static void tidy(World *world)
{
    SCAN_ROWS (Objective, objective, &world->state)
        measure(world, objective);
    int64_t totals[MAX_TEAMS] = {0};
    SCAN_ROWS (Score, score, &world->state) {
        Scope scope = scope_of_team(world, id_owner(score->id));
        int32_t points = formula_value(DEF(world->rules, scores, score->def)->points, &scope);
        SET(Score, world, score, points, points);
        totals[scope.team] += points;
    }
    for (int32_t team = 0; team < world->team_count; team++)
        SET(Team, world, world->teams[team], score,
            int_clamp(totals[team], -MAX_AMOUNT, MAX_AMOUNT));
}

FUNCTION(met)
{
    EACH_ROW (Objective, objective, &scope->world->state) {
        world_burn(scope->world, 1);
        if (objective->def == arguments[0] && id_owner(objective->id) == scope->team)
            return objective->turn != 0;
    }
    return 0;
}

FUNCTION(won)
{
    return scope->world->teams[scope->team]->outcome == OUTCOME_WON;
}

FUNCTION(turns_left)
{
    return scope->world->scenario->turns - scope->world->game->turn;
}

static const Function functions[] = {
    {"met", met, 1, SECTION_OBJECTIVES, .doc = "Whether our team has met the objective."},
    {"won", won, .doc = "Whether our team has won."},
    {"turns_left", turns_left, .doc = "The scenario's `turns`, less the rounds played."},
};

const System objectives_system = {
    .name = "objectives",
    .functions = SLICE(functions),
    .phase = {[PHASE_FOUND] = found, [PHASE_JUDGE] = judge, [PHASE_TIDY] = tidy},
};
