/* The text format of dialogue (docs/dialogue.md). A file is split into lines, and each of its
 * conversations is compiled to an entry of `dialogues`, which is then read like any other, and a
 * list of wordings, which is no part of the rules. */
#ifndef SKEP_PACK_DIALOGUE_SCRIPT_H
#define SKEP_PACK_DIALOGUE_SCRIPT_H

#include "pack/dialogue/words.h"
#include "pack/loader.h"

enum { MAX_SCRIPT_DEPTH = 32 };

/* A line that is neither blank nor a comment. */
typedef struct ScriptLine {
    int32_t number;
    Bytes indent;
    Bytes text; /* with no blank space at either end */
    bool faulty;
} ScriptLine;
typedef SLICE_OF(ScriptLine) ScriptLines;

/* One conversation, from its heading to the next. */
typedef struct Passage {
    Name id;
    int32_t heading; /* the number of that line */
    ScriptLines lines;
} Passage;

typedef struct Script {
    const char *file;
    char language[4]; /* empty unless it is a translation */
    ARRAY_OF(ScriptLine) lines;
    ARRAY_OF(Passage) passages;
} Script;

bool script_is_translation(const char *file);
/* Reads the file's declarations into the pack, and finds its passages. */
void script_split(Loader *loader, const EmbeddedFile *file, Script *script);
void script_free(Script *script);

/* Three arrays with an item for each step. A step that only joins blocks has the line 0, and one
 * that says nothing has null for its wording. */
typedef struct Compiled {
    json_t *steps, *lines, *wordings;
    bool faulty;
} Compiled;

/* Every declaration and heading of the pack must have been read. The caller frees the arrays. */
Compiled script_compile(Loader *loader, const Passage *passage);

/* A writer's expression in the language of formulas, spelt in one way. NULL after a fault. */
json_t *script_formula(Loader *loader, Bytes text);

/* Makes a line of the present file the place of the faults that follow. */
void script_at(Loader *loader, int32_t line);
/* These give false after a fault. `what` is such as "speaker". */
bool script_name(Loader *loader, Bytes text, const char *what, Name *name);
bool script_find(Loader *loader, Section section, Bytes text, const char *what, Name *name);

#endif
