/* What must hold of dialogue for the sim to trust it, and for a player to get through it. It works
 * on the compiled steps, so it covers a pack that came in a run file too. */
#include "pack/loader.h"
#include "sim/world/conversation.h"

static void visit_step(Loader *loader, const DialogueDef *dialogue, int32_t index)
{
    loader_visit(loader, "dialogues", dialogue->id);
    loader_enter(loader, "steps");
    loader_enter_item(loader, (size_t)index);
}

static bool asks_presence(const Formula *formula)
{
    if (!formula || !formula->function)
        return false;
    bool asks = formula->function->section == SECTION_SPEAKERS;
    for (int32_t i = 0; i < formula->function->parameter_count; i++)
        asks = asks || asks_presence(formula->arguments[i]);
    return asks;
}

static void check_speaker(Loader *loader, const SpeakerDef *speaker)
{
    loader_visit(loader, "speakers", speaker->id);
    if (asks_presence(speaker->condition))
        loader_fault(loader, "A speaker's \"if\" cannot ask who is present. Use \"any_of\".");
    EACH_ITEM (Ref, ref, speaker->any_of) {
        const SpeakerDef *member = DEF(&loader->pack->rules, speakers, *ref);
        if (member->any_of.count)
            loader_fault(loader, "\"%s\" stands for others itself, so it cannot be in \"any_of\".",
                         member->id);
    }
}

static const char *step_fault(const DialogueDef *dialogue, const BeatDef *step)
{
    if (step->to > dialogue->steps.count)
        return "This leads past the end.";
    if (step->once && step->beat != BEAT_OPTION)
        return "Only an option can be \"once\".";
    if ((step->speaker && step->beat != BEAT_SAY) || (step->dialogue && step->beat != BEAT_JUMP))
        return "Only a line has a speaker, and only a jump a dialogue.";
    if ((step->beat == BEAT_SET && !step->variable) ||
        (step->beat == BEAT_TRIGGER && !step->signal))
        return "A \"set\" needs a variable, and a \"trigger\" a signal.";
    return NULL;
}

static bool check_steps(Loader *loader, const DialogueDef *dialogue)
{
    if (loader_damage(loader, SECTION_DIALOGUES, dialogue->id))
        return false;
    int32_t faults = loader->fault_count, options = 0, once = 0;
    for (int32_t i = 0; i < dialogue->steps.count; i++) {
        const BeatDef *step = &dialogue->steps.items[i];
        const char *cause = step_fault(dialogue, step);
        options = step->beat == BEAT_OPTION ? options + 1 : 0;
        once += step->once;
        visit_step(loader, dialogue, i);
        if (cause)
            loader_fault(loader, "%s", cause);
        if (options == MAX_CHOICE_OPTIONS + 1)
            loader_fault(loader, "A choice has at most %d options.", MAX_CHOICE_OPTIONS);
        if (step->once && once == MAX_ONCE_OPTIONS + 1)
            loader_fault(loader, "A conversation has at most %d options that are \"once\".",
                         MAX_ONCE_OPTIONS);
    }
    return loader->fault_count == faults;
}

/* The steps of all dialogues are the nodes of one graph, and node 0 is the end. */
typedef struct Edge {
    int32_t from, to;
} Edge;

typedef struct Flow {
    int32_t count;
    int32_t *first; /* the node of each dialogue's first step, by Ref */
    ARRAY_OF(Edge) edges;
} Flow;

static bool may_hold(const Formula *condition)
{
    return !condition || condition->function || condition->constant;
}

static bool may_fail(const Formula *condition)
{
    return condition && (condition->function || !condition->constant);
}

static void link_steps(Flow *flow, Ref ref, const DialogueDef *dialogue, int32_t from, int32_t to)
{
    int32_t base = flow->first[ref];
    ARRAY_PUSH(flow->edges, (Edge){base + from, to < dialogue->steps.count ? base + to : 0});
}

/* An option leads on to the next of its choice. The last leads past the choice only if there may
 * come a time when none is offered. */
static bool may_fall_through(const DialogueDef *dialogue, int32_t index)
{
    const BeatDef *step = &dialogue->steps.items[index];
    if (step->beat == BEAT_JUMP)
        return may_fail(step->condition);
    if (step->beat == BEAT_UNLESS)
        return may_hold(step->condition);
    if (step->beat != BEAT_OPTION || dialogue_choice_size(dialogue, index) > 1)
        return true;
    for (; step && step->beat == BEAT_OPTION; step = dialogue_step(dialogue, --index)) {
        if (!step->once && !may_fail(step->condition))
            return false;
    }
    return true;
}

static void link_dialogue(Flow *flow, Ref ref, const DialogueDef *dialogue)
{
    for (int32_t i = 0; i < dialogue->steps.count; i++) {
        const BeatDef *step = &dialogue->steps.items[i];
        bool leaps = step->beat == BEAT_UNLESS
                         ? may_fail(step->condition)
                         : (step->beat == BEAT_JUMP || step->beat == BEAT_OPTION) &&
                               may_hold(step->condition);
        if (may_fall_through(dialogue, i))
            link_steps(flow, ref, dialogue, i, i + 1);
        if (leaps && step->dialogue)
            ARRAY_PUSH(flow->edges, (Edge){flow->first[ref] + i, flow->first[step->dialogue]});
        else if (leaps)
            link_steps(flow, ref, dialogue, i, step->to);
    }
}

/* Marks all that the marked nodes lead to, or with `backwards` all that leads to them. */
static void spread(const Flow *flow, bool backwards, bool *marked)
{
    if (flow->edges.count == 0)
        return;
    int32_t *heads = memory_new((size_t)flow->count, sizeof *heads);
    int32_t *links = memory_new((size_t)flow->edges.count + 1, sizeof *links);
    for (int32_t i = 1; i <= flow->edges.count; i++) {
        Edge edge = flow->edges.items[i - 1];
        int32_t *head = &heads[backwards ? edge.to : edge.from];
        links[i] = *head;
        *head = i;
    }
    int32_t *stack = memory_new((size_t)flow->count, sizeof *stack), height = 0;
    for (int32_t node = 0; node < flow->count; node++) {
        if (marked[node])
            stack[height++] = node;
    }
    while (height) {
        for (int32_t i = heads[stack[--height]]; i; i = links[i]) {
            Edge edge = flow->edges.items[i - 1];
            int32_t next = backwards ? edge.from : edge.to;
            if (!marked[next])
                stack[height++] = next;
            marked[next] = true;
        }
    }
    free(stack);
    free(links);
    free(heads);
}

/* Names the first line of each stretch that is never reached, and each jump that closes a trap.
 * The jumps that join blocks have no line, and may well be out of reach. */
static void report(Loader *loader, const DialogueDef *dialogue, const bool *reached,
                   const bool *escapes)
{
    bool told = false;
    for (int32_t i = 0; i < dialogue->steps.count; i++) {
        const BeatDef *step = &dialogue->steps.items[i];
        visit_step(loader, dialogue, i);
        if (step->beat == BEAT_JUMP && !reached[i] && !loader_line(loader))
            continue;
        if (!reached[i] && !told)
            loader_fault(loader, "Nothing leads to this line.");
        told = !reached[i];
        bool leaps = step->beat != BEAT_SAY && step->beat != BEAT_SET && step->beat != BEAT_TRIGGER;
        if (reached[i] && !escapes[i] && leaps && (step->dialogue || step->to <= i))
            loader_fault(loader, "This goes round in a loop with no way out.");
    }
}

void loader_check_dialogue(Loader *loader)
{
    const Rules *rules = &loader->pack->rules;
    EACH_ITEM (SpeakerDef, speaker, rules->speakers)
        check_speaker(loader, speaker);

    /* A dialogue with a fault of its own stands for the end. */
    Flow flow = {1, memory_new((size_t)rules->dialogues.count + 1, sizeof(int32_t))};
    EACH_REF (ref, rules, dialogues) {
        const DialogueDef *dialogue = DEF(rules, dialogues, ref);
        if (check_steps(loader, dialogue) && dialogue->steps.count) {
            flow.first[ref] = flow.count;
            flow.count += dialogue->steps.count;
        }
    }
    bool *reached = memory_new((size_t)flow.count, sizeof *reached);
    bool *escapes = memory_new((size_t)flow.count, sizeof *escapes);
    EACH_REF (ref, rules, dialogues) {
        reached[flow.first[ref]] = true;
        if (flow.first[ref])
            link_dialogue(&flow, ref, DEF(rules, dialogues, ref));
    }
    escapes[0] = true;
    spread(&flow, false, reached);
    spread(&flow, true, escapes);
    EACH_REF (ref, rules, dialogues) {
        int32_t first = flow.first[ref];
        if (first)
            report(loader, DEF(rules, dialogues, ref), reached + first, escapes + first);
    }
    free(escapes);
    free(reached);
    free(flow.edges.items);
    free(flow.first);
}
