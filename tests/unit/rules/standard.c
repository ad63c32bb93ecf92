#include "tests/unit/rules/standard.h"

int use_standard_pack(void **state UNUSED)
{
    use_pack(
        standard_pack_files,
        bytes_of(
            "{\"scenarios\": {\"yard\": {\"turns\": 100, \"featured_seed\": \"yard\", \"map\": "
            "{\"width\": 25, \"height\": 25, \"paints\": [{\"terrain\": \"grass\"}]}}},"
            "\"pieces\": {\"dummy\": {\"tags\": [\"wasp\", \"ordinary\"], \"mode\": \"fly\", "
            "\"stats\": {\"max_health\": 1000, \"size\": 1}},"
            "\"mate\": {\"like\": \"dummy\", \"tags\": [\"bee\", \"soldier\"]}}}"));
    return 0;
}

const ActionDef *action_def(const char *action)
{
    return DEF(pack_rules(pack), actions, ref(SECTION_ACTIONS, action));
}

const KindDef *kind_def(const char *kind)
{
    return DEF(pack_rules(pack), pieces, ref(SECTION_PIECES, kind));
}

const ModifierDef *modifier_def(const Effect *effect)
{
    return DEF(pack_rules(pack), modifiers, effect->subject);
}

const Effect *effect_of(const char *action, const char *type)
{
    EACH_ITEM (Effect, effect, action_def(action)->effects) {
        if (strcmp(effect->type->name, type) == 0)
            return effect;
    }
    fail_msg("The action %s has no %s.", action, type);
    abort();
}

int32_t amount_of(const char *action, const char *type)
{
    Scope scope = scope_of_game(world);
    return formula_value(effect_of(action, type)->amount, &scope);
}

void assert_blow(Id dummy, const char *action, const char *element, int32_t percent)
{
    int32_t amount = amount_of(action, "damage"), spread = effect_of(action, "damage")->spread;
    assert_int_equal(effect_of(action, "damage")->element, ref(SECTION_ELEMENTS, element));
    assert_in_range(DUMMY_HEALTH - health(dummy), ((amount - spread) * percent + 50) / 100,
                    ((amount + spread) * percent + 50) / 100);
    assert_true(health(dummy) < DUMMY_HEALTH);
}

void assert_status(Id bearer, const char *action, Section section, const char *id)
{
    const Effect *effect = effect_of(action, "modify");
    assert_int_equal(piece(bearer)->status[0], effect->subject);
    assert_says_number(section, id, effect->turns);
    pass(effect->turns - 1);
    assert_int_equal(piece(bearer)->status[0], effect->subject);
    pass(1);
    assert_int_equal(piece(bearer)->status[0], 0);
}

typedef struct About {
    char text[512];
} About;

static About about(Section section, const char *id)
{
    Buffer bytes = {0};
    pack_write_catalogue(pack, pack, OWN_LANGUAGE, &bytes);
    Parsed catalogue = parse_wire(bytes);
    const Value *entries = wire_get(&catalogue.document.root, section_info[section].name);
    Bytes text = {0};
    assert_true(
        wire_text(wire_get(wire_at(entries, (size_t)ref(section, id) - 1), "about"), &text));
    About copy;
    (void)snprintf(copy.text, sizeof copy.text, "%.*s", BYTES_ARG(text));
    parsed_free(&catalogue);
    return copy;
}

void assert_says(Section section, const char *id, const char *words)
{
    About said = about(section, id);
    assert_contains(said.text, words);
}

void assert_says_number(Section section, const char *id, int32_t number)
{
    const char *const names[] = {"zero", "one", "two",   "three", "four",
                                 "five", "six", "seven", "eight", "nine"};
    About said = about(section, id), words = said;
    for (char *rest = words.text, *word; (word = strsep(&rest, " .,%"));) {
        if ((number && strtol(word, NULL, 10) == number) ||
            (number >= 0 && number < COUNT_OF(names) && strcasecmp(word, names[number]) == 0))
            return;
    }
    fail_msg("The description of %s, \"%s\", does not say %d.", id, said.text, number);
}

Id put_sure(const char *kind, int32_t seat, int32_t q, int32_t r)
{
    Id id = put(kind, seat, q, r);
    set_field(id, accuracy, 1000);
    return id;
}
