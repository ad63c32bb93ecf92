/* What must hold between an entry's keys, or between entries, for the sim to trust them. A key that
 * had a fault of its own is zero here, and is passed over. */
#include <stdio.h>
#include <string.h>

#include "pack/loader.h"
#include "sim/world/charge.h"
#include "sim/world/piece.h"

static void require(Loader *loader, bool holds, const char *key, const char *sentence)
{
    size_t mark = loader_enter(loader, key);
    if (!holds)
        loader_fault(loader, "%s", sentence);
    loader_leave(loader, mark);
}

static const KindDef *kind_at(const Loader *loader, Ref kind)
{
    return DEF(&loader->pack->rules, pieces, kind);
}

static bool is_damaged(const Loader *loader, Section section, Ref ref)
{
    return loader_damage(loader, section, rules_id(&loader->pack->rules, section, ref));
}

typedef enum Sort { A_BUILDING, A_UNIT, A_WORKER } Sort;

static void require_kind(Loader *loader, Ref ref, Sort sort, const char *key)
{
    if (!ref || is_damaged(loader, SECTION_PIECES, ref))
        return;
    const KindDef *kind = kind_at(loader, ref);
    const bool holds[] = {kind->class == CLASS_BUILDING, kind->class == CLASS_UNIT && kind->mode,
                          kind->worker};
    const char *const names[] = {"a building", "a unit with a mode", "a worker"};
    char sentence[100];
    (void)snprintf(sentence, sizeof sentence, "\"%s\" is not %s.", kind->id, names[sort]);
    require(loader, holds[sort], key, sentence);
}

static void require_distinct(Loader *loader, Refs refs, const char *key)
{
    bool repeats = false;
    for (int32_t i = 1; i < refs.count; i++)
        repeats |= refs_hold((Refs){refs.items, i}, refs.items[i]);
    require(loader, !repeats, key, "An id is listed twice.");
}

static void check_shape(Loader *loader, const KindDef *kind)
{
    Hexes shape = kind->shape;
    require(loader, !shape.count || kind->class == CLASS_BUILDING, "shape",
            "Only a building has a shape.");
    require(loader, !shape.count || hex_equal(shape.items[0], (Hex){0}), "shape",
            "It must begin with [0, 0].");
    for (int32_t i = 1; i < shape.count; i++) {
        require(loader, hex_distance(shape.items[i], (Hex){0}) <= MAX_SHAPE_RADIUS, "shape",
                "A tile is more than 2 steps from [0, 0].");
        for (int32_t j = 0; j < i; j++)
            require(loader, !hex_equal(shape.items[i], shape.items[j]), "shape",
                    "A tile is listed twice.");
    }
}

static void check_energy(Loader *loader, const KindDef *kind)
{
    const EnergyDef *energy = &kind->energy;
    require(loader, !kind->holds || kind->class == CLASS_PROP, "holds",
            "Only a prop holds up the roof.");
    require(loader, !energy->solar || energy->needs == 1, "energy.solar",
            "Lamplight is worth one charge, so `needs` must be 1.");
    require(loader, !energy->seeks || (energy->capacity && kind->class == CLASS_UNIT),
            "energy.seeks", "Only a unit with a capacity fetches charges.");
    if (!energy->spills || is_damaged(loader, SECTION_PIECES, energy->spills))
        return;
    const KindDef *spilt = kind_at(loader, energy->spills);
    require(loader,
            spilt->class == CLASS_PROP && spilt->slight && !spilt->mode && !spilt->energy.spills &&
                spilt->energy.capacity >= energy->capacity,
            "energy.spills",
            "This must be a slight prop with no mode, with room for as many charges, that spills "
            "none itself.");
}

static void check_piece(Loader *loader, const KindDef *kind)
{
    bool building = kind->class == CLASS_BUILDING;
    check_shape(loader, kind);
    check_energy(loader, kind);
    require(loader, !(building && kind->slight), "slight", "A building cannot be slight.");
    require(loader, !kind->worker || (kind->slight && kind->class == CLASS_UNIT), "worker",
            "A worker must be a unit, and slight, so that it can enter buildings.");
    require(loader,
            building || !(kind->upgrade || kind->trains.count || kind->jobs.slots ||
                          kind->jobs.labour || kind->jobs.researches),
            "class", "Only a building has an upgrade, jobs or units to raise.");
    require(loader,
            !kind->upgrade || is_damaged(loader, SECTION_PIECES, kind->upgrade) ||
                kinds_take_same_room(kind, kind_at(loader, kind->upgrade)),
            "upgrade", "An upgrade must be a building of the same shape.");
    require(loader, !kind->mode || !DEF(&loader->pack->rules, modes, kind->mode)->passing, "mode",
            "No kind can have a passing mode as its own.");
    require(loader, !kind->portal || (kind->class == CLASS_PROP && kind->slight && kind->inert),
            "portal", "A portal must be a prop, slight and inert.");
    bool flits = kind->slight && kind->class == CLASS_UNIT && !kind->worker &&
                 (kind->mode || loader_damage(loader, SECTION_PIECES, kind->id));
    require(loader, !kind->racer || flits, "racer",
            "A racer must be a slight unit with a mode, and no worker.");
    require(loader, !kind->flock.radius || (flits && !kind->racer), "flock",
            "Only a slight unit with a mode flocks, and no worker or racer does.");
    require(loader, !kind->prize.worth || (kind->slight && kind->class == CLASS_PROP), "prize",
            "A prize must be a slight prop.");
    require_distinct(loader, kind->actions, "actions");
    require_kind(loader, kind->jobs.profession, A_WORKER, "jobs.profession");
    EACH_ITEM (Ref, trained, kind->trains)
        require_kind(loader, *trained, A_UNIT, "trains");
}

static void check_mode(Loader *loader, const ModeDef *mode)
{
    require(loader, mode->passing || !(mode->aloft || mode->ground || mode->passes_all), "passing",
            "Only a passing mode can be aloft, pass over all, or borrow another's ground.");
    require(loader, mode->aloft || !mode->passes_all, "passes_all",
            "Only a mode that is aloft passes over all.");
}

static void check_action(Loader *loader, const ActionDef *action)
{
    require(loader, action->shape == SHAPE_RECOIL || !(action->least || action->charge), "shape",
            "Only a `recoil` has `least` and `charge`.");
    require(loader, action->least <= action->range, "least", "This is more than the range.");
}

static bool is_rock(const Loader *loader, Ref terrain)
{
    return DEF(&loader->pack->rules, terrains, terrain)->rock.hardness > 0;
}

static void require_rock(Loader *loader, Ref terrain, const char *key)
{
    require(loader,
            !terrain || is_rock(loader, terrain) || is_damaged(loader, SECTION_TERRAINS, terrain),
            key, "This must be a terrain with hardness.");
}

static void check_rock(Loader *loader, const TerrainDef *terrain)
{
    const RockDef *rock = &terrain->rock;
    bool damaged = loader_damage(loader, SECTION_TERRAINS, terrain->id);
    require(loader, !rock->hardness || rock->leaves || damaged, "rock.leaves",
            "Rock must leave a terrain.");
    require_rock(loader, rock->hollow, "rock.hollow");
}

static void check_figures(Loader *loader, const PrefabDef *prefab)
{
    size_t in_prefab = loader_enter(loader, "pieces");
    EACH_ITEM (FigureDef, figure, prefab->pieces) {
        if (!figure->kind || is_damaged(loader, SECTION_PIECES, figure->kind))
            continue;
        const EnergyDef *energy = &kind_at(loader, figure->kind)->energy;
        size_t in_pieces = loader_enter_item(loader, (size_t)(figure - prefab->pieces.items));
        require(loader, figure->charges <= energy->capacity, "charges",
                "This is more than the capacity of its kind.");
        require(loader, hex_equal(figure->wire, (Hex){0}) || energy_takes_wire(energy), "wire",
                "Only a device that is not solar, or a unit that seeks, takes a wire.");
        loader_leave(loader, in_pieces);
    }
    loader_leave(loader, in_prefab);
}

static void check_prefab(Loader *loader, const PrefabDef *prefab)
{
    bool known[UINT8_MAX + 1] = {[' '] = true};
    EACH_ITEM (LegendDef, legend, prefab->legend) {
        require(loader, legend->id[0] > ' ' && legend->id[0] <= '~' && !legend->id[1], "legend",
                "A mark is one printable ASCII character.");
        known[(uint8_t)legend->id[0]] = true;
        require_rock(loader, legend->roof, "legend");
    }
    check_figures(loader, prefab);
    loader_check_rows(loader, prefab->rows, known);
}

void loader_check_rows(Loader *loader, Texts rows, const bool known[UINT8_MAX + 1])
{
    size_t in_prefab = loader_enter(loader, "rows");
    for (int32_t r = 0; r < rows.count; r++) {
        Text row = rows.items[r];
        int32_t x = 0;
        while (row[x] && known[(uint8_t)row[x]] && (row[x] == ' ' || (x + r) % 2 == 0))
            x++;
        size_t in_rows = loader_enter_item(loader, (size_t)r);
        if (row[x] && !known[(uint8_t)row[x]])
            loader_fault(loader, "The mark in column %d is not in the legend.", x);
        else if (row[x])
            loader_fault(loader,
                         "Column %d is between two tiles. This row's marks go in %s columns.", x,
                         r % 2 ? "odd" : "even");
        loader_leave(loader, in_rows);
    }
    loader_leave(loader, in_prefab);
}

static void check_map(Loader *loader, const ScenarioDef *scenario)
{
    const MapDef *map = &scenario->map;
    const Rules *rules = &loader->pack->rules;
    const PaintDef *first = map->paints.items;
    bool damaged = loader_damage(loader, SECTION_SCENARIOS, scenario->id);
    require(loader,
            !map->paints.count ||
                ((first->terrain || damaged) && !first->outline && !first->over && !first->buried),
            "map.paints[0]", "The first paint must lay a terrain everywhere.");
    bool open = true;
    for (int32_t mode = 0; map->road && mode < rules->modes.count; mode++)
        open = open &&
               (DEF(rules, terrains, map->road)->cost[mode] || rules->modes.items[mode].passing);
    require(loader, open || is_damaged(loader, SECTION_TERRAINS, map->road), "map.road",
            "Every mode must be able to enter a road.");
}

static void check_research_on_offer(Loader *loader, const ScenarioDef *scenario)
{
    const Rules *rules = &loader->pack->rules;
    size_t mark = loader_enter(loader, "topics");
    EACH_ITEM (Ref, topic, scenario->topics) {
        EACH_ITEM (Ref, needed, DEF(rules, topics, *topic)->needs) {
            if (!refs_hold(scenario->topics, *needed))
                loader_fault(loader, "\"%s\" needs \"%s\", which is not on offer.",
                             DEF(rules, topics, *topic)->id, DEF(rules, topics, *needed)->id);
        }
    }
    loader_leave(loader, mark);
}

static void check_scenario(Loader *loader, const ScenarioDef *scenario)
{
    const ColonyDef *colony = &scenario->colony;
    const CalendarDef *calendar = &scenario->calendar;
    bool is_race =
        scenario->race.tracks.count || loader_damage(loader, SECTION_SCENARIOS, scenario->id);
    require(loader, scenario->min_seats <= scenario->max_seats, "max_seats",
            "This is less than min_seats.");
    require(loader, !scenario->contest || scenario->min_seats > 1 || is_race, "min_seats",
            "A contest takes 2 seats or more, unless it is a race.");
    require(loader, !(scenario->contest && scenario->sandbox), "sandbox",
            "A sandbox cannot be a contest.");
    require(loader, colony->work_percent + colony->home_percent <= 100, "colony.home_percent",
            "With work_percent, this comes to more than 100.");
    require(loader, calendar->night_turns < int_max(1, calendar->day_turns), "calendar.night_turns",
            "This must be less than day_turns.");
    require(loader, !scenario->rooms.count || scenario->max_seats == 1, "rooms",
            "Rooms are for one seat.");
    check_map(loader, scenario);
    loader_check_race(loader, scenario);
    check_research_on_offer(loader, scenario);
    require_kind(loader, colony->worker, A_WORKER, "colony.worker");
    require_kind(loader, colony->builder, A_WORKER, "colony.builder");
    EACH_ITEM (Ref, kind, scenario->builds)
        require_kind(loader, *kind, A_BUILDING, "builds");
    EACH_ITEM (WaveDef, wave, scenario->waves) {
        require(loader, wave == scenario->waves.items || wave[-1].date < wave->date, "waves",
                "Each wave's date must be later than the one before.");
        EACH_ITEM (SquadDef, squad, wave->squads)
            require_kind(loader, squad->kind, A_UNIT, "waves");
    }
    require_distinct(loader, scenario->options, "options");
    require_distinct(loader, scenario->builds, "builds");
    require_distinct(loader, scenario->topics, "topics");
    require_distinct(loader, scenario->objectives, "objectives");
    require_distinct(loader, scenario->scores, "scores");
    require_distinct(loader, calendar->seasons, "calendar.seasons");
}

/* These two note what the sim would otherwise work out again and again. */

static void note_stores(Loader *loader UNUSED, const KindDef *kind)
{
    ((KindDef *)kind)->has_stores = amounts_any(&kind->stores);
}

static void note_events_heard(Loader *loader UNUSED, const ScenarioDef *scenario)
{
    EACH_ITEM (Trigger, trigger, scenario->triggers)
        ((ScenarioDef *)scenario)->hears[trigger->on] = true;
}

/* These two also turn a name into a number, now that what it refers to is known. */

static void check_option(Loader *loader, const OptionDef *option)
{
    int32_t matches = 0;
    for (int32_t i = 0; option->usual_id && i < option->choices.count; i++) {
        if (strcmp(option->choices.items[i], option->usual_id) == 0) {
            ((OptionDef *)option)->usual = i;
            matches++;
        }
    }
    require(loader, matches == 1 || !option->usual_id, "default",
            "This must be exactly one of the choices.");
}

static void check_hint(Loader *loader, const HintDef *hint)
{
    require(loader, hint->solves || !hint->before, "before", "This needs `solves`.");
    if (!hint->command)
        return;
    const Argument *subject = command_argument(hint->command, SLOT_SUBJECT);
    if (subject && hint->subject_id)
        ((HintDef *)hint)->subject =
            rules_find(&loader->pack->rules, subject->section, bytes_of(hint->subject_id));
    bool chooses_subject = hint->command->suggest && command_argument(hint->command, SLOT_PIECE);
    require(loader, hint->subject || !hint->subject_id || loader_excuses(loader, hint->subject_id),
            "subject", "The command takes no such id.");
    require(loader, hint->subject_id || !subject || chooses_subject, "subject",
            "The command needs one.");
}

void loader_check_entries(Loader *loader)
{
    const Rules *rules = &loader->pack->rules;
    CHECK_EACH(ACTIONS, actions, check_action)
    CHECK_EACH(MODES, modes, check_mode)
    CHECK_EACH(HINTS, hints, check_hint)
    CHECK_EACH(OPTIONS, options, check_option)
    CHECK_EACH(PIECES, pieces, check_piece)
    CHECK_EACH(PREFABS, prefabs, check_prefab)
    CHECK_EACH(SCENARIOS, scenarios, check_scenario)
    CHECK_EACH(PIECES, pieces, note_stores)
    CHECK_EACH(SCENARIOS, scenarios, note_events_heard)
    loader_check_matter(loader);
    loader_check_campaigns(loader);
    CHECK_EACH(TERRAINS, terrains, check_rock)
    CHECK_EACH(STRETCHES, stretches, loader_check_stretch)
    CHECK_EACH(THEMES, themes, loader_check_theme)
    CHECK_EACH(TRACKS, tracks, loader_check_track)
}
