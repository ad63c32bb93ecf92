#include "tests/unit/tools/scripted.h"

#include "sim/kernel/setup.h"

#define JSON(...) #__VA_ARGS__

// clang-format off
static const char yard[] = JSON({
    "engine": 1,
    "modes": {"walk": {}},
    "terrains": {"grass": {"cost": {"walk": 1}}},
    "resources": {"honey": {"start": 7, "cap": 99, "drain": 1}},
    "pieces": {
        "queen": {"mode": "walk", "vital": true, "stats": {"max_health": 9}},
        "ghost": {"like": "queen"}
    },
    "prefabs": {"nest": {"pieces": [{"kind": "queen", "at": [0, 0]}]}},
    "tallies": {"talks": {}},
    "objectives": {"never": {"progress": 0}},
    "signals": {"pay": {}, "again": {}},
    "speakers": {
        "ann": {},
        "regent": {"piece": "queen", "if": "with_us(queen)"},
        "shade": {"piece": "ghost", "if": "with_us(ghost)"},
        "crew": {"any_of": ["shade", "regent"]},
        "ghosts": {"any_of": ["shade"]}
    },
    "dialogues": {"epilogue": {"steps": [{"speaker": "ann"}]}},
    "scenarios": {"yard": {
        "turns": 20, "featured_seed": "s", "max_seats": 2, "objectives": ["never"],
        "map": {"width": 15, "height": 15, "paints": [{"terrain": "grass"}], "start": "nest",
                "start_distance": 4},
        "triggers": {
            "begin": {"on": "turn_began", "once": true,
                      "effects": [{"do": "talk", "dialogue": "start"}]},
            "pay": {"on": "signalled", "if": "signal(pay)",
                    "effects": [{"do": "give", "resource": "honey", "amount": -5}]},
            "again": {"on": "signalled", "if": "signal(again)",
                      "effects": [{"do": "talk", "dialogue": "start"},
                                  {"do": "talk", "dialogue": "epilogue"}]},
            "count": {"on": "talked", "if": "dialogue(start)",
                      "effects": [{"do": "tally", "tally": "talks", "amount": 1}]}
        }
    }}
});
// clang-format on

static void add_line(void *faults, const char *line)
{
    buffer_print(faults, "%s\n", line);
}

Pack *scripted_load(Bytes script, const char *german, Buffer *faults)
{
    EmbeddedFile files[] = {{"yard.json", bytes_of(yard)},
                            {"a.dialogue", script},
                            {"a.de.dialogue", bytes_of(german ? german : "")}};
    Pack *pack = NULL;
    (void)pack_from_files((EmbeddedFiles){files, german ? 3 : 2}, &(PackListener){add_line, faults},
                          &pack, NULL);
    buffer_append(faults, "", 1);
    return pack;
}

Sim *scripted_start(const Pack *pack, int32_t seats)
{
    Setup setup;
    CHECK(!setup_init(&setup, pack_rules(pack), bytes_of("yard"), NULL));
    CHECK(!setup_seats(&setup, seats, (int32_t[MAX_SEATS]){0}, NULL));
    return sim_new(&setup);
}
