#include "client/core/phrase.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

extern const EmbeddedFiles client_text_files;

static const Language english = {"en"};
static Language chosen = {"en"};
static json_t *sentences; /* NULL until one is wanted */

static Language language_of(const EmbeddedFile *file)
{
    Language language = {0};
    size_t size = strcspn(file->name, "/");
    CHECK(size < sizeof language.code);
    memcpy(language.code, file->name, size);
    return language;
}

Line language_list(void)
{
    Line list = {0};
    Language last = {0};
    EACH_ITEM (EmbeddedFile, file, client_text_files) {
        if (strcmp(language_of(file).code, last.code) != 0)
            line_join(&list, ", ", language_of(file).code);
        last = language_of(file);
    }
    return list;
}

bool language_find(const char *name, Language *language)
{
    size_t size = strcspn(name, "_-.@");
    EACH_ITEM (EmbeddedFile, file, client_text_files) {
        Language known = language_of(file);
        if (strlen(known.code) == size && strncasecmp(known.code, name, size) == 0) {
            *language = known;
            return true;
        }
    }
    return false;
}

Language language_of_locale(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    Language language = english;
    for (int32_t i = 0; i < COUNT_OF(variables); i++) {
        const char *locale = getenv(variables[i]);
        if (locale && *locale) {
            language_find(locale, &language);
            break;
        }
    }
    return language;
}

void language_choose(Language language)
{
    chosen = language;
    json_decref(sentences);
    sentences = NULL;
}

Language language_chosen(void)
{
    return chosen;
}

static void load(Language language)
{
    EACH_ITEM (EmbeddedFile, file, client_text_files) {
        if (strcmp(language_of(file).code, language.code) != 0)
            continue;
        json_t *more = json_loadb((const char *)file->bytes.data, file->bytes.size, 0, NULL);
        CHECK(json_object_update_new(sentences, more) == 0);
    }
}

static const json_t *find(const char *key)
{
    if (!sentences) {
        sentences = json_object();
        load(english);
        load(chosen);
    }
    return json_object_get(sentences, key);
}

bool phrase_exists(const char *key)
{
    return find(key);
}

Blank with_text(const char *name, const char *text)
{
    return (Blank){name, line_format("%s", text)};
}

Blank with_line(const char *name, Line text)
{
    return (Blank){name, text};
}

Blank with_number(const char *name, int64_t number)
{
    return (Blank){name, line_format("%" PRId64, number)};
}

static const char *filling_of(const Blank *blanks, Bytes name)
{
    for (; blanks->name; blanks++) {
        if (bytes_are(name, blanks->name))
            return blanks->text.text;
    }
    return NULL;
}

Line phrase_fill(const char *key, const Blank *blanks)
{
    const json_t *sentence = find(key);
    const char *count = filling_of(blanks, bytes_of("count"));
    if (json_is_object(sentence))
        sentence = json_object_get(sentence, count && strcmp(count, "1") == 0 ? "one" : "other");

    Buffer filled = {0};
    for (const char *at = json_is_string(sentence) ? json_string_value(sentence) : key; *at;) {
        const char *end = *at == '{' ? strchr(at, '}') : NULL;
        const char *filling =
            end ? filling_of(blanks, (Bytes){(const uint8_t *)at + 1, end - at - 1}) : NULL;
        buffer_append(&filled, filling ? filling : at, filling ? strlen(filling) : 1);
        at = filling ? end + 1 : at + 1;
    }
    buffer_append(&filled, "", 1);
    Line line = line_format("%s", (const char *)filled.data);
    buffer_free(&filled);
    return line;
}

Line say(const char *key)
{
    return phrase_fill(key, &(Blank){NULL});
}

Line say_word(const char *family, const char *word)
{
    return say(line_format("%s%s", family, word).text);
}

Line say_direction(int32_t direction)
{
    return say_word("direction.", line_format("%d", direction).text);
}
