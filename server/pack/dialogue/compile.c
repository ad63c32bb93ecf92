/* Compiles one conversation's lines to steps. Blocks are made by indenting, and become jumps. */
#include <string.h>

#include "pack/dialogue/script.h"

/* A jump whose place is not known until the whole passage has been read. */
typedef struct Leap {
    json_t *step;
    Name name;
    int32_t line;
} Leap;

typedef ARRAY_OF(json_t *) Steps;

typedef struct Compiler {
    Loader *loader;
    ScriptLines lines; /* those still to be read */
    int32_t depth;
    Compiled out;
    json_t *labels; /* the step of each */
    ARRAY_OF(Leap) leaps;
} Compiler;

static void compile_block(Compiler *compiler, Bytes indent);

static json_t *here(const Compiler *compiler)
{
    return json_integer((json_int_t)json_array_size(compiler->out.steps));
}

static json_t *add_step(Compiler *compiler, const char *beat, int32_t line)
{
    json_t *step = json_pack("{ss}", "do", beat);
    json_array_append_new(compiler->out.steps, step);
    json_array_append_new(compiler->out.lines, json_integer(line));
    json_array_append_new(compiler->out.wordings, json_null());
    return step;
}

/* Points the steps at the one that comes next, and forgets them. */
static void land(const Compiler *compiler, Steps *steps)
{
    for (int32_t i = 0; i < steps->count; i++)
        json_object_set_new(steps->items[i], "to", here(compiler));
    free(steps->items);
}

static ScriptLine take_line(Compiler *compiler)
{
    compiler->lines.count--;
    script_at(compiler->loader, compiler->lines.items->number);
    compiler->out.faulty |= compiler->lines.items->faulty;
    return *compiler->lines.items++;
}

static bool is_deeper(Bytes indent, Bytes than)
{
    return indent.size > than.size && bytes_equal(text_before(indent, than.size), than);
}

/* The text of the next line if it is indented just so, and otherwise none. */
static Bytes peek(const Compiler *compiler, Bytes indent)
{
    const ScriptLine *line = compiler->lines.items;
    return compiler->lines.count && bytes_equal(line->indent, indent) && !line->faulty
               ? line->text
               : bytes_of("");
}

/* Compiles the lines that are indented under one. False if there are none. */
static bool compile_body(Compiler *compiler, Bytes indent)
{
    if (!compiler->lines.count || !is_deeper(compiler->lines.items->indent, indent))
        return false;
    if (++compiler->depth <= MAX_SCRIPT_DEPTH) {
        compile_block(compiler, compiler->lines.items->indent);
    } else {
        take_line(compiler);
        loader_fault(compiler->loader, "This is nested more than %d deep. Jump to a label.",
                     MAX_SCRIPT_DEPTH);
        while (compiler->lines.count && is_deeper(compiler->lines.items->indent, indent))
            take_line(compiler);
    }
    compiler->depth--;
    return true;
}

static void refuse_indent(const Compiler *compiler)
{
    script_at(compiler->loader, compiler->lines.items->number);
    loader_fault(compiler->loader,
                 "This is indented unlike the lines above it. Indent only under an "
                 "option, \"if\" or \"else\", and do not mix tabs and spaces.");
}

/* Takes "[if ...]" and "[once]" off the start of a line, and puts them in its step. */
static void take_guards(Compiler *compiler, Bytes *text, json_t *step)
{
    while (take_mark(text, "[")) {
        size_t close = text_find(*text, "]");
        Bytes guard = text_trim(text_before(*text, close));
        if (close == text->size)
            loader_fault(compiler->loader, "This \"[\" is not closed.");
        else if (take_word(&guard, "once") && !guard.size)
            json_object_set_new(step, "once", json_true());
        else if (json_object_get(step, "if") || !take_word(&guard, "if"))
            loader_fault(compiler->loader, "Brackets here hold one \"if ...\", or \"once\". For "
                                           "text that starts with one, write \\[.");
        else
            json_object_set_new(step, "if", script_formula(compiler->loader, guard));
        *text = text_trim_start(text_after(*text, close + (close < text->size)));
    }
}

static json_t *add_jump(Compiler *compiler, Bytes name, int32_t line)
{
    Leap leap = {add_step(compiler, "jump", line), .line = line};
    if (script_name(compiler->loader, name, "label or conversation", &leap.name))
        ARRAY_PUSH(compiler->leaps, leap);
    return leap.step;
}

/* Cuts "-> name" off the end of a line. The name has no `data` if there is no arrow. */
static Bytes cut_jump(Bytes *text)
{
    for (size_t at = 0; at < text->size; at += text->data[at] == '\\' ? 2 : 1) {
        Bytes name = text_after(*text, at);
        if (take_arrow(&name)) {
            *text = text_trim(text_before(*text, at));
            return name;
        }
    }
    return (Bytes){0};
}

static void word_last_step(Compiler *compiler, Bytes wording, size_t most)
{
    if (wording.size > most)
        loader_fault(compiler->loader, "This says more than %zu bytes. Split it.", most);
    for (Bytes rest = wording; rest.size;) {
        Stretch stretch = wording_take(&rest);
        Name name;
        if (stretch.is_variable)
            script_find(compiler->loader, SECTION_TALLIES, stretch.text, "variable", &name);
    }
    json_array_set_new(compiler->out.wordings, json_array_size(compiler->out.wordings) - 1,
                       json_stringn((const char *)wording.data, wording.size));
}

static bool take_bullet(Bytes *text)
{
    return take_mark(text, "*") || take_mark(text, "•");
}

static bool is_option(Bytes text)
{
    return take_bullet(&text);
}

/* The options come first, then a jump for when none is offered, and then what each leads to. */
static void compile_choice(Compiler *compiler, Bytes indent)
{
    size_t first = json_array_size(compiler->out.steps);
    Compiler ahead = *compiler;
    ARRAY_OF(Bytes) jumps = {0};
    while (is_option(peek(&ahead, indent))) {
        ScriptLine line = take_line(&ahead);
        take_bullet(&line.text);
        take_guards(compiler, &line.text, add_step(compiler, "option", line.number));
        ARRAY_PUSH(jumps, cut_jump(&line.text));
        word_last_step(compiler, line.text, MAX_OPTION_BYTES);
        while (ahead.lines.count && is_deeper(ahead.lines.items->indent, indent))
            take_line(&ahead);
    }
    Steps exits = {0};
    for (int32_t i = 0; i < jumps.count; i++) {
        ARRAY_PUSH(exits, add_step(compiler, "jump", 0));
        json_object_set_new(json_array_get(compiler->out.steps, first + (size_t)i), "to",
                            here(compiler));
        ScriptLine line = take_line(compiler);
        if (jumps.items[i].data)
            add_jump(compiler, jumps.items[i], line.number);
        compile_body(compiler, indent);
        while (compiler->lines.count && is_deeper(compiler->lines.items->indent, indent)) {
            refuse_indent(compiler);
            compile_body(compiler, indent);
        }
    }
    land(compiler, &exits);
    free(jumps.items);
}

static Bytes without_colon(Bytes text)
{
    return text.size && text.data[text.size - 1] == ':' ? text_before(text, text.size - 1) : text;
}

static void compile_branch(Compiler *compiler, Bytes indent)
{
    if (!compile_body(compiler, indent))
        loader_fault(compiler->loader, "Indent the lines that belong to this, below it.");
}

/* "if", any number of "else if", and perhaps "else". */
static void compile_if(Compiler *compiler, Bytes indent)
{
    Steps exits = {0};
    for (bool goes_on = true; goes_on;) {
        ScriptLine line = take_line(compiler);
        Bytes text = without_colon(line.text);
        take_word(&text, "else");
        if (!take_word(&text, "if")) {
            if (text.size)
                loader_fault(compiler->loader, "Only \"if\" can follow \"else\" on its line.");
            compile_branch(compiler, indent);
            break;
        }
        json_t *test = add_step(compiler, "unless", line.number);
        json_object_set_new(test, "if", script_formula(compiler->loader, text));
        compile_branch(compiler, indent);
        Bytes next = without_colon(peek(compiler, indent));
        goes_on = take_word(&next, "else");
        if (goes_on)
            ARRAY_PUSH(exits, add_step(compiler, "jump", 0));
        json_object_set_new(test, "to", here(compiler));
    }
    land(compiler, &exits);
}

static void compile_label(Compiler *compiler, Bytes text)
{
    Name name;
    if (!script_name(compiler->loader, text, "label", &name))
        return;
    if (strcmp(name.text, "end") == 0 || json_object_get(compiler->labels, name.text))
        loader_fault(compiler->loader, "The label \"%s\" is taken.", name.text);
    json_object_set_new(compiler->labels, name.text, here(compiler));
}

/* "name = value", "name += value" or "name -= value". */
static json_t *compile_set(Compiler *compiler, Bytes text, int32_t line)
{
    json_t *step = add_step(compiler, "set", line);
    size_t equals = text_find(text, "=");
    if (equals == text.size || !equals) {
        loader_fault(compiler->loader, "Write this as \"set NAME = VALUE\", or with += or -=.");
        return step;
    }
    char sign = (char)text.data[equals - 1];
    bool adds = sign == '+' || sign == '-';
    Name name;
    if (!script_find(compiler->loader, SECTION_TALLIES, text_trim(text_before(text, equals - adds)),
                     "variable", &name))
        return step;
    json_t *value = script_formula(compiler->loader, text_after(text, equals + 1));
    json_object_set_new(step, "variable", json_string(name.text));
    if (value && adds)
        json_object_set_new(
            step, "value",
            json_sprintf("tally(%s)%c(%s)", name.text, sign, json_string_value(value)));
    else
        json_object_set(step, "value", value);
    json_decref(value);
    return step;
}

static json_t *compile_trigger(Compiler *compiler, Bytes text, int32_t line)
{
    json_t *step = add_step(compiler, "trigger", line);
    Name name;
    if (script_name(compiler->loader, text, "trigger", &name))
        json_object_set_new(step, "signal", json_string(name.text));
    return step;
}

/* "Speaker: text" or "> text". A jump at its end has the same guards. */
static json_t *compile_speech(Compiler *compiler, Bytes text, int32_t line, json_t *guards)
{
    json_t *step = add_step(compiler, "say", line);
    if (!take_mark(&text, ">")) {
        size_t colon = text_find(text, ":");
        Name name;
        if (colon == text.size) {
            loader_fault(compiler->loader, "Who says this? Start it with \"Name:\", with \">\" for "
                                           "narration, or with \"*\" for an option.");
            return step;
        }
        if (script_find(compiler->loader, SECTION_SPEAKERS, text_before(text, colon), "speaker",
                        &name))
            json_object_set_new(step, "speaker", json_string(name.text));
        text = text_trim_start(text_after(text, colon + 1));
    }
    Bytes jump = cut_jump(&text);
    word_last_step(compiler, text, MAX_LOOK_BYTES);
    if (jump.data)
        json_object_update(add_jump(compiler, jump, line), guards);
    return step;
}

static void compile_line(Compiler *compiler)
{
    ScriptLine line = take_line(compiler);
    Bytes text = line.text, bare = without_colon(text);
    if (line.faulty)
        return;
    if (take_mark(&text, "=")) {
        compile_label(compiler, text);
        return;
    }
    if (take_word(&bare, "else")) {
        loader_fault(compiler->loader, "This \"else\" has no \"if\" above it, indented alike.");
        compile_body(compiler, line.indent);
        return;
    }
    json_t *guards = json_object();
    take_guards(compiler, &text, guards);
    if (is_option(text))
        loader_fault(compiler->loader, "An option's brackets go after its \"*\".");
    else if (take_arrow(&text))
        json_object_update(add_jump(compiler, text, line.number), guards);
    else if (take_word(&text, "set"))
        json_object_update(compile_set(compiler, text, line.number), guards);
    else if (take_word(&text, "trigger"))
        json_object_update(compile_trigger(compiler, text, line.number), guards);
    else
        json_object_update(compile_speech(compiler, text, line.number, guards), guards);
    json_decref(guards);
}

static void compile_block(Compiler *compiler, Bytes indent)
{
    while (compiler->lines.count) {
        const ScriptLine *line = compiler->lines.items;
        if (compiler->depth && is_deeper(indent, line->indent))
            return;
        Bytes text = peek(compiler, line->indent);
        if (!bytes_equal(line->indent, indent)) {
            refuse_indent(compiler);
            if (compile_body(compiler, indent))
                continue;
            indent = line->indent;
        }
        if (is_option(text))
            compile_choice(compiler, indent);
        else if (take_word(&text, "if"))
            compile_if(compiler, indent);
        else
            compile_line(compiler);
    }
}

/* A name is the end, or else a label of this conversation, or else another conversation. */
static void resolve(Compiler *compiler, const Leap *leap)
{
    const char *name = leap->name.text;
    json_t *dialogues = json_object_get(compiler->loader->source, "dialogues");
    if (strcmp(name, "end") == 0) {
        json_object_set_new(leap->step, "to", here(compiler));
    } else if (json_object_get(compiler->labels, name)) {
        json_object_set(leap->step, "to", json_object_get(compiler->labels, name));
    } else if (json_object_get(dialogues, name)) {
        json_object_set_new(leap->step, "dialogue", json_string(name));
    } else {
        Guess guess = {name};
        json_t *known[] = {compiler->labels, dialogues};
        guess_offer(&guess, "end");
        for (int32_t i = 0; i < COUNT_OF(known) && compiler->loader->fault_count < MAX_FAULTS_KEPT;
             i++) {
            for (void *at = json_object_iter(known[i]); at;
                 at = json_object_iter_next(known[i], at))
                guess_offer(&guess, json_object_iter_key(at));
        }
        script_at(compiler->loader, leap->line);
        loader_unknown(compiler->loader, "label or conversation", &guess);
    }
}

Compiled script_compile(Loader *loader, const Passage *passage)
{
    Compiler compiler = {loader, passage->lines, .out = {json_array(), json_array(), json_array()},
                         .labels = json_object()};
    int32_t losses = loader->fault_count + loader->excused_count;
    script_at(loader, passage->heading);
    if (passage->lines.count > 2 * MAX_DIALOGUE_STEPS) {
        loader_fault(loader, "This conversation is too long. Split it, and jump to the rest.");
    } else {
        if (passage->lines.count)
            compile_block(&compiler, passage->lines.items->indent);
        EACH_ITEM (Leap, leap, compiler.leaps)
            resolve(&compiler, leap);
    }
    size_t count = json_array_size(compiler.out.steps);
    compiler.out.faulty |= loader->fault_count + loader->excused_count > losses;
    if (count > MAX_DIALOGUE_STEPS || (!count && !compiler.out.faulty)) {
        script_at(loader, passage->heading);
        loader_fault(loader, "A conversation has 1 to %d steps, and this has %zu.",
                     MAX_DIALOGUE_STEPS, count);
        compiler.out.faulty = true;
    }
    json_decref(compiler.labels);
    free(compiler.leaps.items);
    return compiler.out;
}
