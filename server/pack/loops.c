/* Finds what would go round for ever: research that needs itself, actions that start themselves,
 * and triggers that feed each other. Anything with an "if" or "once" may be meant to stop, so it is
 * left to the bound that holds in play. */
#include <stdio.h>
#include <string.h>

#include "pack/loader.h"

/* How one thing leads to another. A circle of nothing but SPENDING runs out of health or pieces. */
typedef enum Link { NO_LINK, SPENDING, FREE } Link;

typedef struct Graph Graph;
struct Graph {
    Loader *loader;
    int32_t count;
    Link (*link)(const Graph *graph, int32_t from, int32_t to);
    void (*report)(const Graph *graph, const int32_t *circle, int32_t length);
    const void *nodes;
};

/* Tarjan's search for strongly connected components. */
typedef struct Search {
    const Graph *graph;
    int32_t *order, *stack, visited, height;
} Search;

static bool has_free_link(const Graph *graph, const int32_t *nodes, int32_t count)
{
    for (int32_t i = 0; i < count * count; i++) {
        if (graph->link(graph, nodes[i / count], nodes[i % count]) == FREE)
            return true;
    }
    return false;
}

/* Gives the earliest order that can be reached from the node. */
static int32_t visit(Search *search, int32_t node)
{
    const Graph *graph = search->graph;
    int32_t base = search->height, lowest = search->order[node] = ++search->visited;
    search->stack[search->height++] = node;
    for (int32_t next = 0; next < graph->count; next++) {
        if (search->order[next] != INT32_MAX && graph->link(graph, node, next))
            lowest =
                int_min(lowest, search->order[next] ? search->order[next] : visit(search, next));
    }
    if (lowest < search->order[node])
        return lowest;
    if (has_free_link(graph, search->stack + base, search->height - base))
        graph->report(graph, search->stack + base, search->height - base);
    while (search->height > base)
        search->order[search->stack[--search->height]] = INT32_MAX;
    return INT32_MAX;
}

/* Reports each circle that can be reached from a node numbered `first` or more. */
static void find_circles(const Graph *graph, int32_t first)
{
    Search search = {graph, memory_new((size_t)graph->count + 1, sizeof(int32_t)),
                     memory_new((size_t)graph->count + 1, sizeof(int32_t))};
    for (int32_t node = first; node < graph->count; node++) {
        if (!search.order[node])
            visit(&search, node);
    }
    free(search.order);
    free(search.stack);
}

typedef struct List {
    char text[200];
} List;

static void list_add(List *list, const char *owner, const char *name)
{
    size_t used = strlen(list->text);
    (void)snprintf(list->text + used, sizeof list->text - used, "%s%s%s%s", used ? ", " : "",
                   owner ? owner : "", owner ? "." : "", name);
}

static void report_entries(const Graph *graph, const int32_t *circle, int32_t length)
{
    Section section = *(const Section *)graph->nodes;
    const Rules *rules = &graph->loader->pack->rules;
    List list = {""};
    for (int32_t i = 0; i < length; i++)
        list_add(&list, NULL, rules_id(rules, section, circle[i] + 1));
    loader_visit(graph->loader, section_info[section].name,
                 rules_id(rules, section, circle[0] + 1));
    loader_enter(graph->loader, section == SECTION_TOPICS ? "needs" : "effects");
    loader_fault(graph->loader, "These %s each other in a cycle: %s.",
                 section == SECTION_TOPICS ? "topics need" : "actions start", list.text);
}

static Link topic_link(const Graph *graph, int32_t from, int32_t to)
{
    return refs_hold(graph->loader->pack->rules.topics.items[from].needs, to + 1) ? FREE : NO_LINK;
}

static bool always_starts_action(const Effect *effect)
{
    return effect->type->subject == SECTION_ACTIONS && effect->subject && !effect->condition;
}

static Link action_link(const Graph *graph, int32_t from, int32_t to)
{
    EACH_ITEM (Effect, effect, graph->loader->pack->rules.actions.items[from].effects) {
        if (always_starts_action(effect) && effect->subject == to + 1)
            return FREE;
    }
    return NO_LINK;
}

/* A trigger that always fires, and the events that it raises. */
typedef struct Node {
    const Trigger *trigger;
    Section section;
    Text owner;
    Ref kind;                   /* 0 in a scenario or a bargain */
    uint8_t own[EVENT_COUNT];   /* the Link by which each befalls its own piece */
    uint8_t any[EVENT_COUNT];   /* the same for a piece of any kind */
    uint8_t heard[EVENT_COUNT]; /* the same for any piece at all, as a scenario hears it */
    uint8_t
        made[MAX_PIECES_REF + 1]; /* by kind: bit 0 if one appears, bit 1 if a piece becomes one */
} Node;
typedef ARRAY_OF(Node) Nodes;

static uint8_t made_bit(EventType event)
{
    return event == EVENT_APPEARED ? 1 : event == EVENT_CHANGED ? 2 : 0;
}

static void note_event(Node *node, uint8_t *links, EventType event, Link link)
{
    links[event] = (uint8_t)int_max(links[event], (int32_t)link);
    node->heard[event] = (uint8_t)int_max(node->heard[event], (int32_t)link);
}

static void note_effects(const Rules *rules, Node *node, Effects effects, bool in_action,
                         bool *started)
{
    EACH_ITEM (Effect, effect, effects) {
        const EffectType *type = effect->type;
        if (effect->condition || !type->raises)
            continue;
        bool own = type->grain != PER_PIECE || effect->whom == WHOM_SELF ||
                   (effect->whom == WHOM_TARGETS && !in_action);
        uint8_t *links = made_bit(type->raises) ? node->heard : own ? node->own : node->any;
        note_event(node, links, type->raises, type->spends ? SPENDING : FREE);
        if (type->raises == EVENT_HURT)
            note_event(node, links, EVENT_DIED, SPENDING);
        if (type->subject == SECTION_PIECES)
            node->made[effect->subject] |= made_bit(type->raises);
        if (always_starts_action(effect) && !started[effect->subject]) {
            started[effect->subject] = true;
            note_effects(rules, node, DEF(rules, actions, effect->subject)->effects, true, started);
        }
    }
}

static void add_nodes(const Rules *rules, Nodes *nodes, Triggers triggers, Section section,
                      Ref owner)
{
    Ref kind = section == SECTION_PIECES ? owner : 0;
    EACH_ITEM (Trigger, trigger, triggers) {
        bool started[MAX_ACTIONS_REF + 1] = {0};
        if (trigger->condition || trigger->once || !trigger->on)
            continue;
        ARRAY_PUSH(*nodes, (Node){trigger, section, rules_id(rules, section, owner), kind});
        note_effects(rules, &nodes->items[nodes->count - 1], trigger->effects, false, started);
    }
}

static Link trigger_link(const Graph *graph, int32_t from, int32_t to)
{
    const Node *a = (const Node *)graph->nodes + from, *b = (const Node *)graph->nodes + to;
    EventType event = b->trigger->on;
    if (!b->kind)
        return (Link)a->heard[event];
    if (a->made[b->kind] & made_bit(event))
        return FREE;
    /* In a scenario, the piece that the event befell may be of any kind. */
    return (Link)int_max(a->any[event], !a->kind || a->kind == b->kind ? a->own[event] : NO_LINK);
}

/* With a scenario's triggers in the graph, a circle of pieces' alone has been reported already. */
static void report_triggers(const Graph *graph, const int32_t *circle, int32_t length)
{
    const Node *nodes = graph->nodes, *blamed = NULL;
    bool in_scenario = !nodes[graph->count - 1].kind;
    List list = {""};
    for (int32_t i = 0; i < length; i++) {
        const Node *node = &nodes[circle[i]];
        list_add(&list, node->owner, node->trigger->id);
        if (!blamed && in_scenario == !node->kind)
            blamed = node;
    }
    if (!blamed)
        return;
    loader_visit(graph->loader, section_info[blamed->section].name, blamed->owner);
    loader_enter(graph->loader, "triggers");
    loader_enter(graph->loader, blamed->trigger->id);
    loader_fault(graph->loader, "These triggers feed each other for ever: %s. Give one an \"if\".",
                 list.text);
}

/* Finds the circles that an entry's triggers make with those of the pieces, which are `nodes`. */
static void check_beside(Loader *loader, Nodes *nodes, Triggers triggers, Section section, Ref ref)
{
    int32_t shared = nodes->count;
    add_nodes(&loader->pack->rules, nodes, triggers, section, ref);
    find_circles(&(Graph){loader, nodes->count, trigger_link, report_triggers, nodes->items},
                 shared);
    nodes->count = shared;
}

static void check_triggers(Loader *loader)
{
    const Rules *rules = &loader->pack->rules;
    int32_t total = 0;
    EACH_ITEM (KindDef, kind, rules->pieces)
        total += kind->triggers.count;
    EACH_ITEM (ScenarioDef, scenario, rules->scenarios)
        total += scenario->triggers.count;
    EACH_ITEM (BargainDef, bargain, rules->bargains)
        total += bargain->triggers.count;
    if (total > MAX_PACK_TRIGGERS) {
        loader_visit(loader, "", "triggers");
        loader_fault(loader, "There are %d, and the limit is %d.", total, MAX_PACK_TRIGGERS);
        return;
    }
    Nodes nodes = {0};
    EACH_REF (ref, rules, pieces)
        add_nodes(rules, &nodes, DEF(rules, pieces, ref)->triggers, SECTION_PIECES, ref);
    find_circles(&(Graph){loader, nodes.count, trigger_link, report_triggers, nodes.items}, 0);
    EACH_REF (ref, rules, scenarios)
        check_beside(loader, &nodes, DEF(rules, scenarios, ref)->triggers, SECTION_SCENARIOS, ref);
    EACH_REF (ref, rules, bargains)
        check_beside(loader, &nodes, DEF(rules, bargains, ref)->triggers, SECTION_BARGAINS, ref);
    free(nodes.items);
}

void loader_check_loops(Loader *loader)
{
    const Rules *rules = &loader->pack->rules;
    const Section topics = SECTION_TOPICS, actions = SECTION_ACTIONS;
    find_circles(&(Graph){loader, rules->topics.count, topic_link, report_entries, &topics}, 0);
    find_circles(&(Graph){loader, rules->actions.count, action_link, report_entries, &actions}, 0);
    check_triggers(loader);
}
