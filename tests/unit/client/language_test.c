/* Sentences, refusals and notices in the player's language. */
#include "tests/unit/test.h"

#include "client/core/phrase.h"
#include "client/core/refusal.h"
#include "client/core/value.h"
#include "protocol/reason.h"
#include "protocol/schema.h"

static void speak(const char *name)
{
    Language language;
    assert_true(language_find(name, &language));
    language_choose(language);
}

TEST(a_language_is_found_by_its_code_or_by_a_locale)
{
    static const char *const german[] = {"de", "DE", "de-AT", "de_DE.UTF-8", "de@euro"};
    Language language;
    for (int32_t i = 0; i < COUNT_OF(german); i++) {
        assert_true(language_find(german[i], &language));
        assert_string_equal(language.code, "de");
    }
    assert_false(language_find("d", &language));
    assert_false(language_find("", &language));
    assert_false(language_find("C.UTF-8", &language));
}

TEST(the_count_picks_the_plural)
{
    speak("de");
    assert_string_equal(SAY("offer.points", with_number("count", 1)).text, "1 Aktionspunkt");
    assert_string_equal(SAY("offer.points", with_number("count", 0)).text, "0 Aktionspunkte");
    assert_string_equal(SAY("offer.points", with_number("count", 11)).text, "11 Aktionspunkte");
}

TEST(what_fills_a_blank_stays_text)
{
    speak("en");
    Line text = SAY("offer.for", with_text("name", "{player} %s"), with_text("player", "{name}"));
    assert_string_equal(text.text, "{player} %s for {name}");
}

static void assert_worded(const char *family, const char *word)
{
    Line key = line_format("%s%s", family, word);
    if (!phrase_exists(key.text))
        fail_msg("There is no sentence for %s.", key.text);
}

TEST(each_word_of_the_schema_that_is_shown_has_a_sentence)
{
    for (Order order = ORDER_NONE + 1; order < ORDER_COUNT; order++)
        assert_worded("order.", order_words.items[order]);
    for (Stall stall = STALL_NONE + 1; stall < STALL_COUNT; stall++)
        assert_worded("stall.", stall_words.items[stall]);
    for (Mood mood = 0; mood < MOOD_COUNT; mood++)
        assert_worded("mood.", mood_words.items[mood]);
    for (TaskType type = 0; type < TASK_TYPE_COUNT; type++)
        assert_worded("task.", task_type_words.items[type]);
}

TEST(a_refusal_is_worded_by_its_reason_or_its_code_and_keeps_its_cause)
{
    speak("de");
    Fault fault;
    fault_because_of(&fault, REASON_NAME_LENGTH, FILL_NUMBER(24), FILL_NUMBER(30));
    assert_string_equal(fault_text(&fault).text,
                        "Ein Name hat 1 bis 24 Zeichen, und dieser hat 30.");
    fault_format(&fault, ERR_PAUSED, "Paused.");
    assert_string_equal(fault_text(&fault).text, say("refusal.paused").text);
    fault_format(&fault, ERR_MALFORMED, "No seq.");
    assert_non_null(strstr(fault_text(&fault).text, say("refusal.malformed").text));
    assert_non_null(strstr(fault_text(&fault).text, "No seq."));
}

/* Pairs of a key and a text, up to NULL. */
static void keep_map(Kept *kept, const char *const *pairs)
{
    Batch batch = {0};
    for (; *pairs; pairs += 2)
        put_text_at(batch_next(&batch), pairs[0], pairs[1]);
    Buffer bytes = {0};
    put_batch_map(&bytes, &batch);
    buffer_free(&batch.bytes);
    kept_take(kept, &bytes);
}

TEST(a_refusal_of_a_newer_server_is_shown_as_it_came)
{
    speak("de");
    Kept refusal = {0};
    keep_map(&refusal,
             (const char *[]){"code", "dark", "reason", "lamp", "message", "Dark.", NULL});
    assert_string_equal(refusal_text(kept_value(&refusal), NULL).text, "Dark.");
    kept_set(&refusal, NULL);
}

TEST(a_notice_is_translated_but_for_the_words_of_the_admin)
{
    speak("de");
    Kept notice = {0};
    keep_map(&notice, (const char *[]){"kind", "kick", "text", "Out: {x}", "words", "{x}", NULL});
    Buffer text = {0};
    notice_write(kept_value(&notice), &text);
    assert_true(bytes_are(buffer_bytes(&text), line_format("%s: {x}", say("deed.kick").text).text));
    buffer_free(&text);
    kept_set(&notice, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_language_is_found_by_its_code_or_by_a_locale),
        cmocka_unit_test(the_count_picks_the_plural),
        cmocka_unit_test(what_fills_a_blank_stays_text),
        cmocka_unit_test(each_word_of_the_schema_that_is_shown_has_a_sentence),
        cmocka_unit_test(a_refusal_is_worded_by_its_reason_or_its_code_and_keeps_its_cause),
        cmocka_unit_test(a_refusal_of_a_newer_server_is_shown_as_it_came),
        cmocka_unit_test(a_notice_is_translated_but_for_the_words_of_the_admin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
