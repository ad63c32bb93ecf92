#include "cli/miro/lines.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "pack/dialogue/words.h"
#include "pack/loader.h"
#include "protocol/text.h"

enum { LONGEST_SPEAKER = 36, MOST_SPEAKER_WORDS = 3 };

static bool take_keyword(Bytes *line, const char *word)
{
    Bytes rest = *line;
    if (take_word(line, word)) {
        take_mark(line, ":");
        return true;
    }
    if (!take_mark(&rest, word) || !take_mark(&rest, ":"))
        return false;
    *line = rest;
    return true;
}

bool line_is_effect(Bytes line)
{
    return take_keyword(&line, "trigger") || take_keyword(&line, "setvariable");
}

void page_indent(Page *page, int32_t depth)
{
    buffer_print(&page->text, "%*s", 4 * depth, "");
}

static Err declare(Page *page, const Note *note, Section section, const char *id, Bytes written)
{
    json_t *known = section == SECTION_SPEAKERS  ? page->speakers
                    : section == SECTION_TALLIES ? page->variables
                                                 : page->signals;
    if (!json_object_get(known, id))
        json_object_set_new(known, id, json_stringn((const char *)written.data, written.size));
    if (json_object_size(known) <= (size_t)section_info[section].limit)
        return ERR_NONE;
    return note_fault(note, page->fault, "A pack has at most %d %s.", section_info[section].limit,
                      section_info[section].name);
}

/* Ends the line with text in which no sign has a meaning. */
static Err add_wording(Page *page, const Note *note, Bytes text, size_t most)
{
    size_t start = page->text.size;
    for (size_t at = 0; at < text.size; at++) {
        Bytes rest = text_after(text, at);
        if (text.data[at] == '\\' || text.data[at] == '{' || (!at && text.data[0] == '[') ||
            take_arrow(&rest))
            buffer_print(&page->text, "\\");
        buffer_append(&page->text, text.data + at, 1);
    }
    if (page->text.size - start > most)
        return note_fault(note, page->fault, "This has more than %zu bytes in one paragraph.",
                          most);
    buffer_print(&page->text, "\n");
    return ERR_NONE;
}

Err page_add_option(Page *page, const Note *note, Bytes label, int32_t depth)
{
    page->steps += 2;
    page_indent(page, depth);
    buffer_print(&page->text, "* ");
    return add_wording(page, note, label, MAX_OPTION_BYTES);
}

/* One word that the format reads as a name wherever it stands: no sign or odd blank is in it. */
static bool is_name(Bytes word, Name *name)
{
    for (size_t at = 0; at < word.size; at++) {
        uint8_t byte = word.data[at];
        bool is_latin = byte >= 0xc3 && byte <= 0xc9 && ++at < word.size;
        if (!is_latin && !isalnum(byte) && byte != '_' && (byte != '-' || at + 1 == word.size))
            return false;
    }
    return word.size <= 2 * (size_t)MAX_ID_BYTES && name_from(word, name);
}

static Err add_trigger(Page *page, const Note *note, Bytes rest)
{
    Name name;
    if (!is_name(rest, &name))
        return note_fault(note, page->fault,
                          "Write \"Trigger NAME\", with one word of letters, digits, - and _. To "
                          "have this said, start it with a speaker.");
    buffer_print(&page->text, "trigger %.*s\n", BYTES_ARG(rest));
    return declare(page, note, SECTION_SIGNALS, name.text, rest);
}

static Err add_setting(Page *page, const Note *note, Bytes rest)
{
    Bytes written = text_before(rest, text_find(rest, " "));
    Bytes value = text_trim(text_after(rest, written.size));
    const char *sign = take_mark(&value, "+=") ? "+=" : take_mark(&value, "-=") ? "-=" : "=";
    if (!sign[1])
        take_mark(&value, "=");
    Bytes word = value;
    Name name;
    int32_t number;
    if (!is_name(written, &name) || !value.size)
        return note_fault(note, page->fault,
                          "Write \"SetVariable NAME VALUE\", with a name of letters, digits, - "
                          "and _.");
    bool is_truth = (take_word(&word, "true") || take_word(&word, "false")) && !word.size;
    if (!is_truth && !text_to_int(value, -MAX_AMOUNT, MAX_AMOUNT, &number))
        return note_fault(note, page->fault,
                          "A value is true, false or a whole number up to a billion. To add, write "
                          "\"SetVariable NAME += 1\".");
    buffer_print(&page->text, "set %.*s %s ", BYTES_ARG(written), sign);
    if (is_truth)
        buffer_print(&page->text, "%s\n", value.size == strlen("true") ? "true" : "false");
    else
        buffer_print(&page->text, "%d\n", number);
    return declare(page, note, SECTION_TALLIES, name.text, written);
}

/* A few words before a colon and a space. Empty if the line starts in another way. */
static Bytes take_speaker(Bytes *line)
{
    Bytes name = text_trim(text_before(*line, text_find(*line, ":")));
    size_t colon = text_find(*line, ": ");
    int32_t words = 1;
    bool fits =
        name.size <= LONGEST_SPEAKER && colon < line->size && colon == text_find(*line, ":");
    for (size_t at = 0; at < name.size; at++) {
        words += name.data[at] == ' ';
        fits = fits && !strchr(",;!?\"()[]{}<>", name.data[at]);
    }
    if (!fits || !name.size || words > MOST_SPEAKER_WORDS)
        return bytes_of("");
    *line = text_trim(text_after(*line, colon + 1));
    return name;
}

/* A name of several words goes by its id, since its first may be a keyword. One that makes no id
 * gets one from its hash. */
static Err add_speaker(Page *page, const Note *note, Bytes speaker)
{
    Name name;
    if (!name_from(speaker, &name)) {
        Hash hash = hash_of(speaker);
        (void)snprintf(name.text, sizeof name.text, "speaker-%.8s", hash_hex(&hash).text);
    }
    Name word;
    buffer_print(&page->text,
                 "%.*s: ", BYTES_ARG(is_name(speaker, &word) ? speaker : bytes_of(name.text)));
    return declare(page, note, SECTION_SPEAKERS, name.text, speaker);
}

/* A paragraph with no speaker has that of the one before it on the card. */
static Err add_line(Page *page, const Note *note, Bytes line, Bytes *speaker)
{
    if (take_keyword(&line, "trigger"))
        return add_trigger(page, note, line);
    if (take_keyword(&line, "setvariable"))
        return add_setting(page, note, line);
    Bytes own = take_speaker(&line);
    *speaker = own.size ? own : *speaker;
    if (speaker->size)
        TRY(add_speaker(page, note, *speaker));
    else
        buffer_print(&page->text, "> ");
    return add_wording(page, note, line, MAX_LOOK_BYTES);
}

Err page_add_lines(Page *page, const Note *note, int32_t first, int32_t depth)
{
    Bytes speaker = {0};
    for (int32_t i = first; i < note->lines.count; i++) {
        page->steps++;
        page_indent(page, depth);
        TRY(add_line(page, note, note->lines.items[i], &speaker));
    }
    return ERR_NONE;
}

void page_declare(const Page *page, Buffer *out)
{
    Names speakers = names_of(page->speakers), variables = names_of(page->variables);
    EACH_ITEM (Text, id, speakers)
        buffer_print(out, "speaker %s: %s\n", *id,
                     json_string_value(json_object_get(page->speakers, *id)));
    EACH_ITEM (Text, id, variables)
        buffer_print(out, "variable %s\n", *id);
    free(speakers.items);
    free(variables.items);
}
