/* The first pass over a dialogue file: its lines, declarations and headings. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "pack/dialogue/script.h"
#include "protocol/text.h"

enum { MAX_LINE_BYTES = 2 * MAX_LOOK_BYTES + 100, LONGEST_QUOTE = 60 };

void script_at(Loader *loader, int32_t line)
{
    (void)snprintf(loader->place, sizeof loader->place, "line %d", line);
    loader->parent[0] = '\0';
    loader->entry_length = 0;
}

bool script_name(Loader *loader, Bytes text, const char *what, Name *name)
{
    if (name_from(text, name))
        return true;
    if (text.size)
        loader_fault(loader,
                     "\"%.*s\" cannot name a %s. Use up to %d Latin letters, digits, '-' and '_', "
                     "and start with a letter.",
                     int_min((int32_t)text.size, LONGEST_QUOTE), (const char *)text.data, what,
                     MAX_ID_BYTES);
    else
        loader_fault(loader, "The name of a %s is missing.", what);
    return false;
}

bool script_find(Loader *loader, Section section, Bytes text, const char *what, Name *name)
{
    if (!script_name(loader, text, what, name))
        return false;
    json_t *entries = json_object_get(loader->source, section_info[section].name);
    if (json_object_get(entries, name->text))
        return true;
    if (loader_excuses(loader, name->text))
        return false;
    Guess guess = {name->text};
    for (void *at = json_object_iter(entries); at && loader->fault_count < MAX_FAULTS_KEPT;
         at = json_object_iter_next(entries, at))
        guess_offer(&guess, json_object_iter_key(at));
    if (guess.best)
        loader_unknown(loader, what, &guess);
    else
        loader_fault(loader, "There is no %s \"%s\". Declare it with the line \"%s %s\".", what,
                     name->text, what, name->text);
    return false;
}

/* Takes a line off the text, whichever of LF, CRLF and CR ends it. */
static Bytes take_line(Bytes *text)
{
    size_t size = 0;
    while (size < text->size && text->data[size] != '\n' && text->data[size] != '\r')
        size++;
    Bytes line = text_before(*text, size);
    *text = text_after(*text, size);
    bool two = text->size >= 2 && memcmp(text->data, "\r\n", 2) == 0;
    *text = text_after(*text, two ? 2 : text->size > 0);
    return line;
}

static bool is_legible(Loader *loader, Bytes text)
{
    bool plain = true;
    for (Bytes rest = text; plain && rest.size;) {
        size_t tab = text_find(rest, "\t");
        plain = text_is_plain(text_before(rest, tab));
        rest = text_after(rest, tab + (tab < rest.size));
    }
    if (!text_is_utf8(text))
        loader_fault(loader, "This is not UTF-8. Save the file in that encoding.");
    else if (!plain)
        loader_fault(loader, "This holds a control character.");
    else if (text.size > MAX_LINE_BYTES)
        loader_fault(loader, "A line has at most %d bytes.", MAX_LINE_BYTES);
    return plain && text.size <= MAX_LINE_BYTES;
}

/* What JSON says of an entry, or an earlier file, stands. */
static void declare(Loader *loader, const Script *script, Section section, Bytes text,
                    const char *what, Name *name)
{
    if (script->language[0])
        script_find(loader, section, text, what, name);
    else if (script_name(loader, text, what, name))
        object_in(object_in(loader->source, section_info[section].name), name->text);
}

/* "speaker Mabel", or "speaker mabel: Old Mabel". */
static void declare_speaker(Loader *loader, const Script *script, Bytes text)
{
    size_t colon = text_find(text, ":");
    Bytes shown = colon < text.size ? text_trim(text_after(text, colon + 1)) : text;
    int32_t losses = loader->fault_count + loader->excused_count;
    Name name;
    declare(loader, script, SECTION_SPEAKERS, text_before(text, colon), "speaker", &name);
    if (shown.size > MAX_LOOK_BYTES || !text_is_plain(shown))
        loader_fault(loader, "A speaker's name has no tab, and at most %d bytes.", MAX_LOOK_BYTES);
    if (loader->fault_count + loader->excused_count > losses)
        return;
    json_t *looks = loader->pack->looks;
    json_t *own = script->language[0]
                      ? object_in(object_in(looks, "translations"), script->language)
                      : object_in(looks, "text");
    json_t *entry = object_in(object_in(own, "speakers"), name.text);
    if (json_is_object(entry) && !json_object_get(entry, "name"))
        json_object_set_new(entry, "name", json_stringn((const char *)shown.data, shown.size));
}

static void declare_variables(Loader *loader, const Script *script, Bytes text)
{
    do {
        size_t comma = text_find(text, ",");
        Name name;
        declare(loader, script, SECTION_TALLIES, text_trim(text_before(text, comma)), "variable",
                &name);
        text = text_after(text, comma + (comma < text.size));
    } while (text.size);
}

/* "== name", with any number of further signs before it and after it. */
static void add_passage(Loader *loader, Script *script, Bytes text, int32_t number)
{
    while (take_mark(&text, "="))
        continue;
    while (text.size && text.data[text.size - 1] == '=')
        text.size--;
    Passage passage = {.heading = number};
    if (!script_name(loader, text_trim(text), "conversation", &passage.id))
        passage.id = (Name){""};
    ARRAY_PUSH(script->passages, passage);
}

static void add_line(Loader *loader, Script *script, Bytes whole, int32_t number)
{
    ScriptLine line = {number, .text = text_trim(whole)};
    line.indent = text_before(whole, whole.size - text_trim_start(whole).size);
    Bytes rest = line.text;
    if (!rest.size || take_mark(&rest, "#") || take_mark(&rest, "//"))
        return;
    script_at(loader, number);
    line.faulty = !is_legible(loader, line.text);
    if (line.faulty)
        rest.size = 0;
    if (take_mark(&rest, "==")) {
        add_passage(loader, script, rest, number);
    } else if (take_word(&rest, "speaker")) {
        declare_speaker(loader, script, rest);
    } else if (take_word(&rest, "variable")) {
        declare_variables(loader, script, rest);
    } else if (script->passages.count) {
        ARRAY_PUSH(script->lines, line);
        script->passages.items[script->passages.count - 1].lines.count++;
    } else if (!line.faulty) {
        loader_fault(loader, "This is in no conversation. Begin one with a line such as "
                             "\"== greeting\".");
    }
}

/* "intro.de.dialogue" is German. */
static void find_language(Script *script)
{
    const char *end = strrchr(script->file, '.'), *start = end;
    while (start > script->file && isalpha((unsigned char)start[-1]))
        start--;
    if (start == script->file || start[-1] != '.' || end - start < 2 || end - start > 3)
        return;
    for (int32_t i = 0; start + i < end; i++)
        script->language[i] = (char)tolower((unsigned char)start[i]);
}

bool script_is_translation(const char *file)
{
    Script script = {file};
    find_language(&script);
    return script.language[0];
}

static bool admits_language(Loader *loader, const char *language)
{
    json_t *languages = object_in(loader->pack->looks, "translations");
    if (json_object_get(languages, language) || json_object_size(languages) < MAX_TRANSLATIONS)
        return object_in(languages, language);
    loader_fault(loader, "A pack has at most %d translations.", MAX_TRANSLATIONS);
    return false;
}

void script_split(Loader *loader, const EmbeddedFile *file, Script *script)
{
    *script = (Script){file->name};
    find_language(script);
    loader->file = file->name;
    script_at(loader, 1);
    Bytes text = file->bytes;
    if (text.size && memchr(text.data, 0, text.size)) {
        loader_fault(loader, "This looks like UTF-16, or like no text. Save the file as UTF-8.");
        return;
    }
    if (script->language[0] && !admits_language(loader, script->language))
        return;
    if (text.size >= 3 && memcmp(text.data, "\xef\xbb\xbf", 3) == 0)
        text = text_after(text, 3);
    for (int32_t number = 1; text.size; number++)
        add_line(loader, script, take_line(&text), number);

    int32_t first = 0;
    for (int32_t i = 0; i < script->passages.count && script->lines.count; i++) {
        script->passages.items[i].lines.items = script->lines.items + first;
        first += script->passages.items[i].lines.count;
    }
}

void script_free(Script *script)
{
    free(script->lines.items);
    free(script->passages.items);
}
