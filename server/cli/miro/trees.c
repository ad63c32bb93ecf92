/* Finds a board's dialogue trees, and writes each as a conversation. What one arrow leads to is
 * written in place, and what several lead to gets a label. */
#include <stdio.h>
#include <string.h>

#include "cli/miro/lines.h"
#include "pack/dialogue/words.h"
#include "pack/loader.h"

/* What lies deeper gets a label, to stay legible. */
enum { DEEPEST = 6 };

/* A card as a conversation comes to it: from its first line, or from its second if the first was
 * the option that led there. */
typedef struct Stop {
    const Note *note;
    int32_t first;
} Stop;

typedef struct Way {
    Bytes label; /* empty unless it is an option */
    Stop to;
} Way;

typedef struct Visit {
    Stop stop;
    ARRAY_OF(Way) ways;
    int32_t arrivals, label;
    bool can_end;
} Visit;

typedef struct Walk {
    const Board *board;
    Page *page;
    int32_t *places;        /* for each Stop, its place in `visits` from 1 */
    ARRAY_OF(Visit) visits; /* the root's is the first */
    ARRAY_OF(int32_t) labelled;
} Walk;

static int32_t *place_of(const Walk *walk, Stop stop)
{
    return &walk->places[2 * (stop.note - walk->board->notes.items) + stop.first];
}

static Visit *visit_of(const Walk *walk, Stop stop)
{
    return &walk->visits.items[*place_of(walk, stop) - 1];
}

/* A card of triggers and settings that leads nowhere belongs to the card that points at it. */
static bool is_aside(const Arrow *arrow)
{
    const Note *note = arrow->to;
    bool aside =
        note && !note->heading && !note->arrows.count && note->lines.count && !arrow->caption.size;
    for (int32_t i = 0; aside && i < note->lines.count; i++)
        aside = line_is_effect(note->lines.items[i]);
    return aside;
}

static bool is_bare_option(const Note *note)
{
    return note->heading == HEADING_OPTION && !note->lines.count;
}

static Err check_note(const Note *note, Fault *fault)
{
    if (note->too_long)
        return note_fault(note, fault, "It has more than %d bytes of HTML.", MAX_CARD_BYTES);
    if (!note->heading && !note->lines.count)
        return note_fault(note, fault, "It has no text.");
    if (note->arrows.count && note->arrows.items[0].missing)
        return note_fault(note, fault, "A connector leads to item %s, which is not in the file.",
                          note->arrows.items[0].missing);
    return ERR_NONE;
}

static Err add_option(Visit *visit, const Arrow *arrow, Fault *fault)
{
    const Note *note = arrow->to;
    TRY(check_note(note, fault));
    bool has_label = note->lines.count && (note->heading || !line_is_effect(note->lines.items[0]));
    if (arrow->caption.size && note->heading != HEADING_OPTION)
        ARRAY_PUSH(visit->ways, (Way){arrow->caption, {note}});
    else if (has_label)
        ARRAY_PUSH(visit->ways, (Way){note->lines.items[0], {note, 1}});
    else
        return note_fault(note, fault,
                          "It is one of a choice, and has no words for the player to pick. Put an "
                          "option before it, or a caption on its connector.");
    if (visit->ways.count <= MAX_CHOICE_OPTIONS)
        return ERR_NONE;
    return note_fault(visit->stop.note, fault, "A choice has at most %d options.",
                      MAX_CHOICE_OPTIONS);
}

/* A bare "Option" among other options stands for those that it leads to. */
static Err add_options_of(Visit *visit, const Note *bare, Fault *fault)
{
    TRY(check_note(bare, fault));
    if (!bare->arrows.count)
        return note_fault(bare, fault, "It has no text, and leads to none.");
    EACH_ITEM (Arrow, arrow, bare->arrows)
        TRY(add_option(visit, arrow, fault));
    return ERR_NONE;
}

static Err find_ways(Visit *visit, Fault *fault)
{
    const Note *note = visit->stop.note;
    TRY(check_note(note, fault));
    if (note->heading == HEADING_OPTION && note->lines.count && !visit->stop.first)
        return add_option(visit, &(Arrow){(Note *)note}, fault);
    int32_t count = 0;
    EACH_ITEM (Arrow, arrow, note->arrows)
        count += !is_aside(arrow);
    EACH_ITEM (Arrow, arrow, note->arrows) {
        if (is_aside(arrow))
            continue;
        if (count == 1 && !is_bare_option(note))
            ARRAY_PUSH(visit->ways, (Way){.to = {arrow->to}});
        else if (is_bare_option(arrow->to))
            TRY(add_options_of(visit, arrow->to, fault));
        else
            TRY(add_option(visit, arrow, fault));
    }
    return ERR_NONE;
}

static void arrive(Walk *walk, Stop stop)
{
    if (!*place_of(walk, stop)) {
        ARRAY_PUSH(walk->visits, (Visit){stop});
        *place_of(walk, stop) = walk->visits.count;
    }
    visit_of(walk, stop)->arrivals++;
}

static Err too_long(const Walk *walk)
{
    return note_fault(walk->visits.items[0].stop.note, walk->page->fault,
                      "Its conversation has more than %d steps.", MAX_DIALOGUE_STEPS);
}

static Err explore(Walk *walk, const Note *root)
{
    arrive(walk, (Stop){root});
    for (int32_t i = 0; i < walk->visits.count; i++) {
        if (i == MAX_DIALOGUE_STEPS)
            return too_long(walk);
        TRY(find_ways(&walk->visits.items[i], walk->page->fault));
        for (int32_t way = 0; way < walk->visits.items[i].ways.count; way++)
            arrive(walk, walk->visits.items[i].ways.items[way].to);
    }
    return ERR_NONE;
}

/* The last card to be found that cannot end is in the loop, or closes it. */
static Err check_ways_out(Walk *walk)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (int32_t i = walk->visits.count - 1; i >= 0; i--) {
            Visit *visit = &walk->visits.items[i];
            bool can_end = !visit->ways.count;
            EACH_ITEM (Way, way, visit->ways)
                can_end = can_end || visit_of(walk, way->to)->can_end;
            changed = changed || can_end != visit->can_end;
            visit->can_end = can_end;
        }
    }
    for (int32_t i = walk->visits.count - 1; i >= 0; i--) {
        if (!walk->visits.items[i].can_end)
            return note_fault(walk->visits.items[i].stop.note, walk->page->fault,
                              "It leads round in a loop with no way out.");
    }
    return ERR_NONE;
}

static int32_t label_of(Walk *walk, Visit *visit)
{
    if (!visit->label) {
        ARRAY_PUSH(walk->labelled, (int32_t)(visit - walk->visits.items));
        visit->label = walk->labelled.count;
    }
    return visit->label;
}

/* With 0, to the end. */
static void write_jump(Page *page, int32_t label, int32_t depth)
{
    page->steps++;
    page_indent(page, depth);
    if (label)
        buffer_print(&page->text, "-> part-%d\n", label);
    else
        buffer_print(&page->text, "-> end\n");
}

static Err write_card(Page *page, const Visit *visit, int32_t depth)
{
    const Note *note = visit->stop.note;
    if (note->heading == HEADING_OPTION && note->lines.count && !visit->stop.first)
        return ERR_NONE;
    TRY(page_add_lines(page, note, visit->stop.first, depth));
    EACH_ITEM (Arrow, arrow, note->arrows) {
        if (is_aside(arrow) && page->steps <= MAX_DIALOGUE_STEPS)
            TRY(page_add_lines(page, arrow->to, 0, depth));
    }
    return ERR_NONE;
}

/* Every path ends in a jump, so none runs on into what is written below it. */
static Err write_from(Walk *walk, const Visit *visit, int32_t depth)
{
    Page *page = walk->page;
    TRY(write_card(page, visit, depth));
    if (page->steps > MAX_DIALOGUE_STEPS)
        return too_long(walk);
    if (!visit->ways.count)
        write_jump(page, 0, depth);
    EACH_ITEM (Way, way, visit->ways) {
        Visit *next = visit_of(walk, way->to);
        int32_t inner = depth + (way->label.size > 0);
        if (way->label.size)
            TRY(page_add_option(page, way->to.note, way->label, depth));
        if (next->arrivals > 1 || inner > DEEPEST)
            write_jump(page, label_of(walk, next), inner);
        else
            TRY(write_from(walk, next, inner));
    }
    return ERR_NONE;
}

static Err write_conversation(Walk *walk, const Note *root, const char *name)
{
    TRY(explore(walk, root));
    CHECK(walk->visits.items);
    TRY(check_ways_out(walk));
    Page *page = walk->page;
    page->steps = 0;
    buffer_print(&page->text, "\n== %s\n", name);
    if (walk->visits.items[0].arrivals > 1)
        label_of(walk, walk->visits.items);
    else
        TRY(write_from(walk, walk->visits.items, 0));
    for (int32_t i = 0; i < walk->labelled.count; i++) {
        buffer_print(&page->text, "\n= part-%d\n", i + 1);
        TRY(write_from(walk, &walk->visits.items[walk->labelled.items[i]], 0));
    }
    return page->steps > MAX_DIALOGUE_STEPS ? too_long(walk) : ERR_NONE;
}

/* Marks all that a card leads to. False if it was marked already. */
static bool flood(const Board *board, const Note *start, bool *marked)
{
    if (marked[start - board->notes.items])
        return false;
    ARRAY_OF(const Note *) stack = {0};
    ARRAY_PUSH(stack, start);
    marked[start - board->notes.items] = true;
    while (stack.count) {
        const Note *note = stack.items[--stack.count];
        EACH_ITEM (Arrow, arrow, note->arrows) {
            if (arrow->to && !marked[arrow->to - board->notes.items]) {
                marked[arrow->to - board->notes.items] = true;
                ARRAY_PUSH(stack, arrow->to);
            }
        }
    }
    free(stack.items);
    return true;
}

/* A root has nothing that leads to it, but for its own tree looping back. */
static void find_roots(const Board *board, bool *is_root)
{
    size_t count = (size_t)board->notes.count + 1;
    bool *marked = memory_new(count, sizeof *marked);
    EACH_ITEM (Note, note, board->notes)
        is_root[note - board->notes.items] =
            !note->arrows_in && note->arrows.count && flood(board, note, marked);
    bool *again = memory_copy(marked, count * sizeof *marked);
    ARRAY_OF(const Note *) starts = {0};
    const Heading order[] = {HEADING_DIALOG, HEADING_OPTION, HEADING_NONE};
    for (int32_t i = 0; i < COUNT_OF(order); i++) {
        EACH_ITEM (Note, note, board->notes) {
            if (note->heading == order[i] && note->arrows.count && flood(board, note, marked))
                ARRAY_PUSH(starts, note);
        }
    }
    /* A later start may lead to an earlier one, which is then no root. */
    for (int32_t i = starts.count - 1; i >= 0; i--)
        is_root[starts.items[i] - board->notes.items] = flood(board, starts.items[i], again);
    free(starts.items);
    free(again);
    free(marked);
}

/* A conversation that its card does not name is named for the card. */
static Err name_conversation(const Note *root, json_t *taken, Name *name, Fault *fault)
{
    char unnamed[2 * MAX_ID_BYTES];
    (void)snprintf(unnamed, sizeof unnamed, "dialog-%s", root->id);
    if (!name_from(root->name.size ? root->name : bytes_of(unnamed), name)) {
        Hash hash = hash_of(bytes_of(root->id));
        (void)snprintf(name->text, sizeof name->text, "dialog-%.12s", hash_hex(&hash).text);
    }
    if (json_object_get(taken, name->text) || strcmp(name->text, "end") == 0)
        return note_fault(root, fault, "The name \"%s\" is taken.", name->text);
    json_object_set_new(taken, name->text, json_null());
    if (json_object_size(taken) > MAX_DIALOGUES_REF)
        return note_fault(root, fault, "A pack has at most %d conversations.", MAX_DIALOGUES_REF);
    return ERR_NONE;
}

static Err write_tree(const Board *board, const Note *root, json_t *taken, Page *page)
{
    Name name;
    TRY(name_conversation(root, taken, &name, page->fault));
    Walk walk = {board, page, memory_new(2 * (size_t)board->notes.count, sizeof(int32_t))};
    Err err = write_conversation(&walk, root, name.text);
    EACH_ITEM (Visit, visit, walk.visits)
        free(visit->ways.items);
    free(walk.visits.items);
    free(walk.labelled.items);
    free(walk.places);
    if (!err && page->text.size > MAX_BOARD_BYTES)
        return note_fault(root, page->fault, "The dialogue comes to more than %d bytes.",
                          MAX_BOARD_BYTES);
    return err;
}

static Err write_trees(const Board *board, Page *page, Buffer *notes)
{
    bool *is_root = memory_new((size_t)board->notes.count + 1, sizeof *is_root);
    json_t *taken = json_object();
    find_roots(board, is_root);
    Err err = ERR_NONE;
    for (int32_t i = 0; !err && i < board->notes.count; i++) {
        const Note *note = &board->notes.items[i];
        Fault remark;
        if (is_root[i] && note->heading) {
            err = write_tree(board, note, taken, page);
        } else if (is_root[i]) {
            (void)note_fault(note, &remark,
                             "It is no \"Dialog\" or \"Option\", so its tree is left out.");
            buffer_print(notes, "%s\n", remark.message);
        }
    }
    if (!err && !json_object_size(taken))
        err = fault_set(page->fault, ERR_NOT_FOUND,
                        "No tree starts at a card titled \"Dialog\" or \"Option\". The file needs "
                        "the board's items, and its connectors too. It has %d cards.",
                        board->notes.count);
    json_decref(taken);
    free(is_root);
    return err;
}

Err miro_import(Bytes json, Buffer *out, Buffer *notes, Fault *fault)
{
    Board board = {0};
    Page page = {.speakers = json_object(), json_object(), json_object(), .fault = fault};
    Err err = board_read(json, &board, fault);
    if (!err)
        err = write_trees(&board, &page, notes);
    if (!err) {
        buffer_print(out, "# Imported from a Miro board.\n");
        page_declare(&page, out);
        buffer_append(out, page.text.data, page.text.size);
    }
    buffer_free(&page.text);
    json_decref(page.speakers);
    json_decref(page.variables);
    json_decref(page.signals);
    board_free(&board);
    return err;
}
