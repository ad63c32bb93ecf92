/* The keys of materials and reactions, and what must hold between them. */
#include "pack/format_matter.h"

#include "pack/keys.h"
#include "pack/loader.h"

static const char *const form_words[] = {"solid", "grain", "liquid", "gas", NULL};

// clang-format off
#define T MaterialDef
static const Key material_keys[] = {
    KEY(form, "A solid or a grain bears a traveller, and adds to the tile's height. A gas takes "
        "up no room, and moves only with the wind.", WORD(form_words), REQUIRED),
    KEY(density, "It lies under whatever is lighter.", INT(1, 100000), 1, REQUIRED),
    KEY(flow, "The most measures that leave a tile at once. Gas drifts once a round, and the rest "
        "flow four times. With 0 it stays put.", INT(0, MAX_DEPTH)),
    KEY(slope, "The steepest drop to a neighbour, in measures, at which it rests. A step of "
        "height is 16. With 1 it finds its level.", INT(1, MAX_DEPTH), 1),
    KEY(lifetime, "A tile loses one measure in so many rounds, or with 0 none.", INT(0, 1000)),
    KEY(leaves, "What that measure turns into.", REF(MATERIALS)),
    KEY(temperature, "The degrees to which it brings the tile where it is poured or made. 0 "
        "leaves the tile as it is.", DEGREES),
    KEY(terrain, "What a tile counts as under it. The lightest that is deep enough decides.",
        REF(TERRAINS)),
    KEY(deep, "The measures from which it does so.", INT(1, MAX_DEPTH), 1),
    KEY(blinds, "It blocks sight, and not bolts.", FORM_FLAG),
    KEY(conducts, "An element whose effects run through it, from tile to tile.", REF(ELEMENTS)),
};
const Spec material_spec = {"material", sizeof(T), SLICE(material_keys),
                            "Something that lies on tiles, to a depth of up to 255 measures."};
#undef T

#define T ReactionDef
static const Key reaction_keys[] = {
    KEY(takes, "What it needs and uses up, each time. With nothing, it is a spring.", MEASURES),
    KEY(gives, "What it makes, each time. With nothing, it is a drain.", MEASURES),
    KEY(rate, "The most times that it runs on a tile in a round.", INT(1, MAX_DEPTH), 1),
    KEY(on, "It runs only on terrain with one of these tags. Without any, it also runs at once "
        "where an effect pours or heats.", FORM_TAGS),
    KEY(above, "It runs only where it is warmer than this.", DEGREES, -MAX_DEGREES),
    KEY(below, "It runs only where it is colder than this.", DEGREES, MAX_DEGREES),
    KEY(thin, "It runs only where what it takes is no deeper than this.",
        INT(1, MAX_DEPTH), MAX_DEPTH),
    KEY(up_to, "It stops where what it gives is this deep.", INT(1, MAX_DEPTH), MAX_DEPTH),
    KEY(announced, "It raises the event `reacted` on each tile.", FORM_FLAG),
};
const Spec reaction_spec = {"reaction", sizeof(T), SLICE(reaction_keys),
                            "A change of matter on one tile. They run in the order of their ids."};
#undef T
// clang-format on

static void require(Loader *loader, bool holds, const char *key, const char *sentence)
{
    size_t mark = loader_enter(loader, key);
    if (!holds)
        loader_fault(loader, "%s", sentence);
    loader_leave(loader, mark);
}

static void check_material(Loader *loader, const MaterialDef *def)
{
    require(loader, def->form != MATTER_SOLID || !def->flow, "flow", "A solid cannot flow.");
    require(loader, def->lifetime || !def->leaves, "leaves", "This needs a lifetime.");
}

static Materials materials_in(const Measures *measures)
{
    Materials set = 0;
    for (int32_t i = 0; i < MAX_MATERIALS; i++)
        set |= (Materials)(measures->of[i] != 0) << i;
    return set;
}

static void check_reaction(Loader *loader, const ReactionDef *def)
{
    require(loader, def->taken || def->given, "takes", "A reaction must take or give something.");
    require(loader, def->taken || def->on, "on",
            "A reaction that takes nothing must name the terrain that it springs from.");
    require(loader, def->below - def->above > 1, "below", "No temperature lies between the two.");
}

static void add_stratum(Rules *rules, Ref material)
{
    Strata *strata = &rules->strata;
    int32_t density = DEF(rules, materials, material)->density, at = strata->count++;
    for (; at && DEF(rules, materials, strata->items[at - 1])->density < density; at--)
        strata->items[at] = strata->items[at - 1];
    strata->items[at] = material;
}

static void place_reaction(Rules *rules, Ref reaction)
{
    const ReactionDef *def = DEF(rules, reactions, reaction);
    ReactionSet bit = (ReactionSet)1 << (reaction - 1);
    rules->reactions_anywhere |= def->on ? 0 : bit;
    EACH_REF (ref, rules, terrains) {
        TerrainDef *terrain = (TerrainDef *)DEF(rules, terrains, ref);
        if (!def->on || def->on & terrain->tags) {
            terrain->reactions |= bit;
            terrain->springs |= !def->taken;
        }
    }
}

void loader_check_matter(Loader *loader)
{
    Rules *rules = &loader->pack->rules;
    EACH_REF (ref, rules, materials) {
        const MaterialDef *def = DEF(rules, materials, ref);
        if (def->form != MATTER_GAS)
            add_stratum(rules, ref);
        rules->conducted[def->conducts] = true;
        loader_visit(loader, "materials", def->id);
        if (!loader_damage(loader, SECTION_MATERIALS, def->id))
            check_material(loader, def);
    }
    EACH_ITEM (TerrainDef, terrain, rules->terrains)
        rules->conducted[terrain->conducts] = true;
    EACH_REF (ref, rules, reactions) {
        ReactionDef *def = (ReactionDef *)DEF(rules, reactions, ref);
        def->taken = materials_in(&def->takes);
        def->given = materials_in(&def->gives);
        loader_visit(loader, "reactions", def->id);
        if (!loader_damage(loader, SECTION_REACTIONS, def->id))
            check_reaction(loader, def);
        place_reaction(rules, ref);
    }
}
