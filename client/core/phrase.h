/* The sentences of client/text/LANGUAGE/, which the browser shows too. They are compiled in. The
 * language is the process's, as a locale is, and English until another is chosen.
 *
 *     SAY("hud.wave", with_number("wave", 2), with_number("count", 5), ...)
 *
 * tests/sdl/phrases.test.mjs checks each key in the source, so write it out in full. */
#ifndef SKEP_CLIENT_CORE_PHRASE_H
#define SKEP_CLIENT_CORE_PHRASE_H

#include "client/core/line.h"

typedef struct Language {
    char code[8]; /* such as "de" */
} Language;

/* The languages that there are, as "de, en". */
Line language_list(void);
/* Takes a code in either case, or a locale such as "de_AT.UTF-8". */
bool language_find(const char *name, Language *language);
/* The one that the locale asks for, or else English. */
Language language_of_locale(void);
void language_choose(Language language);
Language language_chosen(void);

/* What stands for `{name}` in a sentence. */
typedef struct Blank {
    const char *name;
    Line text;
} Blank;

Blank with_text(const char *name, const char *text);
Blank with_line(const char *name, Line text);
Blank with_number(const char *name, int64_t number);

/* A sentence with two forms is singular if `count` is 1. What fills a blank is never searched for
 * more. A key that the language lacks gives the English, and one that has none gives itself. */
#define SAY(key, ...) phrase_fill(key, (const Blank[]){__VA_ARGS__, {NULL}})
Line phrase_fill(const char *key, const Blank *blanks);
/* For a sentence with no blanks. */
Line say(const char *key);
/* For a word of schema/words.def, whose key is the family's prefix and then the word. */
Line say_word(const char *family, const char *word);
/* For 0 to 5, clockwise from east. */
Line say_direction(int32_t direction);
bool phrase_exists(const char *key);

/* Refuses with a sentence. Gives `err`. */
#define fault_say(fault, err, sentence) fault_set(fault, err, "%s", (sentence).text)

#endif
