/* Puts words to the place that a conversation has reached. No other line leaves the server. */
#include <stdio.h>
#include <string.h>

#include "pack/dialogue/script.h"
#include "pack/looks.h"
#include "sim/inside.h"
#include "sim/world/conversation.h"
#include "sim/world/tally.h"

static json_t *wordings_in(const Pack *pack, Language language, const char *id)
{
    const char *tag = language == OWN_LANGUAGE ? "" : pack->languages.items[language - 1];
    return json_object_get(json_object_get(json_object_get(pack->looks, "wordings"), tag), id);
}

/* A match may be older than the pack that has the words. They are of use while the same speakers
 * speak, and the options stand, in the same places. */
static bool words_fit(const Pack *pack, const DialogueDef *played, const Pack *looks)
{
    Ref ref = rules_find(&looks->rules, SECTION_DIALOGUES, bytes_of(played->id));
    const DialogueDef *worded = ref ? DEF(&looks->rules, dialogues, ref) : NULL;
    if (!worded || worded->steps.count != played->steps.count)
        return false;
    for (int32_t i = 0; i < played->steps.count; i++) {
        const BeatDef *a = &played->steps.items[i], *b = &worded->steps.items[i];
        if (a->beat != b->beat || !a->speaker != !b->speaker ||
            (a->speaker && strcmp(DEF(&pack->rules, speakers, a->speaker)->id,
                                  DEF(&looks->rules, speakers, b->speaker)->id) != 0))
            return false;
    }
    return true;
}

typedef struct Teller {
    const World *view;
    json_t *own, *translated;
} Teller;

static void put_wording(const Teller *teller, int32_t step, Buffer *out)
{
    json_t *wording = json_array_get(teller->translated, (size_t)step);
    if (!json_string_length(wording))
        wording = json_array_get(teller->own, (size_t)step);
    Buffer text = {0};
    for (Bytes rest = bytes_of(json_is_string(wording) ? json_string_value(wording) : "…");
         rest.size;) {
        Stretch stretch = wording_take(&rest);
        Name name;
        if (stretch.is_variable && name_from(stretch.text, &name)) {
            const World *view = teller->view;
            Ref tally = rules_find(view->rules, SECTION_TALLIES, bytes_of(name.text));
            buffer_print(&text, "%d", tally_get(view, view->viewer, tally));
        } else {
            buffer_append(&text, stretch.text.data, stretch.text.size);
        }
    }
    put_string_at(out, "text", buffer_bytes(&text));
    buffer_free(&text);
}

static void put_options(const Teller *teller, const Conversation *conversation, Buffer *out)
{
    Batch options = {0};
    for (int32_t option = 1; option <= MAX_CHOICE_OPTIONS; option++) {
        if (!conversation_offers(conversation, option))
            continue;
        put_map(batch_next(&options), 2);
        put_int_at(&options.bytes, "option", option);
        put_wording(teller, conversation->next + option - 1, &options.bytes);
    }
    put_text(out, "options");
    put_batch_array(out, &options);
    buffer_free(&options.bytes);
}

void pack_write_conversation(const Pack *pack, const Pack *looks, Language language, Sim *sim,
                             int32_t seat, Buffer *out)
{
    Teller teller = {sim_view(sim, sim_setup(sim)->teams[seat])};
    const Conversation *conversation = conversation_of(teller.view, seat);
    if (!conversation || !conversation->waiting) {
        put_nil(out);
        return;
    }
    const DialogueDef *dialogue = DEF(&pack->rules, dialogues, conversation->def);
    if (words_fit(pack, dialogue, looks)) {
        teller.own = wordings_in(looks, OWN_LANGUAGE, dialogue->id);
        teller.translated = wordings_in(looks, language, dialogue->id);
    }
    put_map(out, 3U + 2U * (conversation->line != 0) + (conversation->speaker != 0));
    put_int_at(out, "row", conversation->id);
    put_int_at(out, "answers", conversation->answers);
    if (conversation->speaker)
        put_text_at(out, "speaker", DEF(&pack->rules, speakers, conversation->speaker)->id);
    if (conversation->line) {
        put_int_at(out, "line", conversation->line);
        put_wording(&teller, conversation->line - 1, out);
    }
    put_options(&teller, conversation, out);
}

void wordings_tell_untranslated(const Pack *pack, Language language,
                                void (*tell)(void *context, const char *place), void *context)
{
    const char *tag = pack->languages.items[language - 1];
    EACH_ITEM (DialogueDef, dialogue, pack->rules.dialogues) {
        json_t *own = wordings_in(pack, OWN_LANGUAGE, dialogue->id);
        json_t *translated = wordings_in(pack, language, dialogue->id);
        int32_t lacking = 0;
        for (size_t i = 0; i < json_array_size(own); i++)
            lacking += json_is_string(json_array_get(own, i)) &&
                       !json_string_length(json_array_get(translated, i));
        char place[4 * MAX_ID_BYTES];
        (void)snprintf(place, sizeof place, "translations.%s.dialogues.%s (%d line%s)", tag,
                       dialogue->id, lacking, lacking == 1 ? "" : "s");
        if (lacking)
            tell(context, place);
    }
}
