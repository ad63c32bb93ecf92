#include "client/core/refusal.h"

#include <string.h>
#include <time.h>

#include "client/core/phrase.h"
#include "client/core/value.h"
#include "protocol/reason.h"

/* The sentences of these codes leave out the cause, so the server's own is shown too. */
static const Err vague[] = {ERR_MALFORMED, ERR_TOO_LARGE,   ERR_IO,      ERR_UNSUPPORTED,
                            ERR_BAD_NAME,  ERR_BAD_KIND,    ERR_BAD_RUN, ERR_BAD_COMMAND,
                            ERR_BAD_HOST,  ERR_NOT_ALLOWED, ERR_BANNED};

static bool is_english(void)
{
    return strcmp(language_chosen().code, "en") == 0;
}

/* A value is a number, or [section, id]. */
static Line filling_of(const Value *value, const Value *catalogue)
{
    if (!wire_is_array(value))
        return line_of(value);
    Line id = line_of(wire_at(value, 1));
    const Value *entries = wire_get(catalogue, line_of(wire_at(value, 0)).text);
    Line name = line_at(value_with_id(entries, id.text), "name");
    return *name.text ? name : id;
}

static Line word_reason(const char *key, const Value *values, const Value *catalogue)
{
    Line names[MAX_FAULT_VALUES];
    Blank blanks[MAX_FAULT_VALUES + 1] = {0};
    for (size_t i = 0; i < wire_pairs(values) && i < MAX_FAULT_VALUES; i++) {
        names[i] = line_format("%.*s", BYTES_ARG(wire_key(values, i)));
        blanks[i] = with_line(names[i].text, filling_of(wire_value(values, i), catalogue));
    }
    return phrase_fill(key, blanks);
}

static Line word_code(const char *code, Line message)
{
    Line key = line_format("refusal.%s", code);
    if (is_english() || !phrase_exists(key.text))
        return message;
    for (int32_t i = 0; i < COUNT_OF(vague); i++) {
        if (strcmp(code, err_code(vague[i])) == 0)
            return SAY("refused.detail", with_line("sentence", say(key.text)),
                       with_line("detail", message));
    }
    return say(key.text);
}

Line refusal_text(const Value *refusal, const Value *catalogue)
{
    Line key = line_format("reason.%s", line_at(refusal, "reason").text);
    /* In English, all that the server's sentence lacks is the catalogue's names. */
    if (phrase_exists(key.text) && (catalogue || !is_english()))
        return word_reason(key.text, wire_get(refusal, "values"), catalogue);
    return word_code(line_at(refusal, "code").text, line_at(refusal, "message"));
}

Line fault_text(const Fault *fault)
{
    Buffer bytes = {0};
    fault_write(fault, 0, &bytes);
    Kept refusal = {0};
    kept_take(&refusal, &bytes);
    Line text = refusal_text(kept_value(&refusal), NULL);
    kept_set(&refusal, NULL);
    return text;
}

static Line deed_of(const Value *notice, const char *key)
{
    const int64_t century_ms = INT64_C(100) * 365 * 24 * 3600 * 1000;
    int64_t left_ms;
    if (!value_is(wire_get(notice, "kind"), "mute") ||
        !wire_int(wire_get(notice, "left_ms"), 1, century_ms, &left_ms))
        return say(key);
    time_t end = time(NULL) + left_ms / 1000;
    struct tm parts;
    Line moment;
    strftime(moment.text, sizeof moment.text, "%F %R", localtime_r(&end, &parts));
    return SAY("deed.muteUntil", with_line("time", moment));
}

void notice_write(const Value *notice, Buffer *out)
{
    Line key = line_format("deed.%s", line_at(notice, "kind").text);
    Bytes text = bytes_of(""), words = text;
    wire_text(wire_get(notice, "text"), &text);
    wire_text(wire_get(notice, "words"), &words);
    if (value_is(wire_get(notice, "kind"), "ban"))
        buffer_print(out, "%s", word_code(err_code(ERR_BANNED), line_at(notice, "text")).text);
    else if (is_english() || !phrase_exists(key.text))
        buffer_append(out, text.data, text.size);
    else
        buffer_print(out, "%s%s%.*s", deed_of(notice, key.text).text, words.size ? ": " : ".",
                     BYTES_ARG(words));
}
