#include "client/sdl/settings.h"

#include "protocol/ini_file.h"
#include "protocol/text.h"

typedef struct Setting Setting;

/* A refusal reads on from the setting's name. */
typedef Err Parser(const Setting *setting, const char *text, void *field, Fault *fault);

struct Setting {
    const char *name, *usual;
    Parser *parse;
    size_t offset;
    const char *help;
    int32_t least, most;
};

static bool is_auto(const char *text)
{
    return SDL_strcasecmp(text, "auto") == 0;
}

static Err parse_language(UNUSED const Setting *setting, const char *text, void *field,
                          Fault *fault)
{
    *(Language *)field = language_of_locale();
    if (is_auto(text) || language_find(text, field))
        return ERR_NONE;
    return fault_set(fault, ERR_MALFORMED, "takes %s or auto, not \"%.60s\".", language_list().text,
                     text);
}

static Err parse_switch(UNUSED const Setting *setting, const char *text, void *field, Fault *fault)
{
    if (text_to_bool(text, field))
        return ERR_NONE;
    return fault_set(fault, ERR_MALFORMED, "takes true or false, not \"%.60s\".", text);
}

static Err parse_number(const Setting *setting, const char *text, void *field, Fault *fault)
{
    bool may_be_auto = is_auto(setting->usual);
    *(int32_t *)field = 0;
    if ((may_be_auto && is_auto(text)) ||
        text_to_int(bytes_of(text), setting->least, setting->most, field))
        return ERR_NONE;
    return fault_set(fault, ERR_MALFORMED, "takes %sa whole number from %d to %d, not \"%.60s\".",
                     may_be_auto ? "auto or " : "", setting->least, setting->most, text);
}

#define LANGUAGE(field) parse_language, offsetof(Settings, field)
#define SWITCH(field) parse_switch, offsetof(Settings, field)
#define NUMBER(field) parse_number, offsetof(Settings, field)

static const Setting table[] = {
    {"language", "auto", LANGUAGE(language), "A code such as en or de, or auto for the locale's"},
    {"colour-blind", "false", SWITCH(colour_blind), "Blue and orange in place of green and red"},
    {"reduced-motion", "false", SWITCH(reduced_motion), "Pieces and the camera jump, not glide"},
    {"scale", "auto", NUMBER(scale_percent), "The size of text and buttons, in percent", 50, 400},
    {"width", "1280", NUMBER(width_px), "The window's first width", LEAST_WIDTH_PX, 8192},
    {"height", "760", NUMBER(height_px), "The window's first height", LEAST_HEIGHT_PX, 8192},
    {"full-screen", "false", SWITCH(full_screen), "Start with the whole screen"},
    {"pan-speed", "100", NUMBER(pan_percent), "How fast the map moves, in percent", 25, 300},
    {"zoom-speed", "100", NUMBER(zoom_percent), "How far one step zooms, in percent", 25, 300},
    {"edge-pan", "true", SWITCH(edge_pan), "The pointer moves the map from the window's edges"},
    {"follow", "true", SWITCH(follow), "The camera follows the selected unit"},
    {"hint-seconds", "8", NUMBER(hint_seconds), "The pause before a hint is shown", 0, 3600},
};
_Static_assert(COUNT_OF(table) == SETTING_COUNT, "Each setting has a row.");

static Err parse(Settings *settings, const Setting *setting, const char *text, Fault *fault)
{
    return setting->parse(setting, text, (char *)settings + setting->offset, fault);
}

static Err take_setting(Settings *settings, IniPair pair, Fault *fault)
{
    for (int32_t i = 0; i < SETTING_COUNT; i++) {
        if (!ini_name_is(pair.name, table[i].name))
            continue;
        if (*settings->written[i].text)
            return fault_set(fault, ERR_MALFORMED, "%s is set for the second time.", table[i].name);
        if (parse(settings, &table[i], pair.value, fault))
            return fault_set(fault, ERR_MALFORMED, "%s %s", table[i].name, fault->message);
        settings->written[i] = line_format("%s", pair.value);
        SDL_strlwr(settings->written[i].text);
        return ERR_NONE;
    }
    return fault_set(fault, ERR_MALFORMED, "There is no setting called \"%.60s\" in [settings].",
                     pair.name);
}

static Err take_keys(Keymap *keymap, IniPair pair, Fault *fault)
{
    for (Binding binding = BIND_NONE + 1; binding < BINDING_COUNT; binding++) {
        const char *name = binding_info[binding].name;
        if (!ini_name_is(pair.name, name))
            continue;
        if (keymap_choose(keymap, binding, pair.value, fault))
            return fault_set(fault, ERR_MALFORMED, "%s %s", name, fault->message);
        return ERR_NONE;
    }
    return fault_set(fault, ERR_MALFORMED, "There is nothing called \"%.60s\" in [keys].",
                     pair.name);
}

static Err take(void *context, IniPair pair, Fault *fault)
{
    Settings *settings = context;
    if (ini_name_is(pair.section, "keys"))
        return take_keys(&settings->keymap, pair, fault);
    if (ini_name_is(pair.section, "settings") || !*pair.section)
        return take_setting(settings, pair, fault);
    return fault_set(fault, ERR_MALFORMED,
                     "This is under [%.60s], and the sections are [settings] and [keys].",
                     pair.section);
}

Err settings_parse(const char *path, Bytes text, Settings *settings, Fault *fault)
{
    *settings = (Settings){.path = line_format("%s", path)};
    for (int32_t i = 0; i < SETTING_COUNT; i++)
        CHECK(parse(settings, &table[i], table[i].usual, NULL) == ERR_NONE);
    TRY(ini_file_parse(path, text, take, settings, fault));
    keymap_complete(&settings->keymap);
    return ERR_NONE;
}

static void write_pair(Buffer *out, const char *name, const char *value, const char *usual)
{
    buffer_print(out, "%s%s = %s\n", strcmp(value, usual) == 0 ? "# " : "", name, value);
}

void settings_write(const Settings *settings, Buffer *out)
{
    buffer_print(out, "## Settings of skep-sdl. To change one, take the # from before its name.\n"
                      "\n[settings]\n");
    for (int32_t i = 0; i < SETTING_COUNT; i++) {
        const Setting *setting = &table[i];
        const char *written = settings->written[i].text;
        buffer_print(out, "\n## %s", setting->help);
        if (setting->most)
            buffer_print(out, ": %d to %d", setting->least, setting->most);
        buffer_print(out, "\n");
        write_pair(out, setting->name, *written ? written : setting->usual, setting->usual);
    }

    buffer_print(out,
                 "\n[keys]\n"
                 "## Up to %d keys with commas between, or none. Keys go by their place, and are\n"
                 "## named as on a US keyboard: K, 7, F2, Home, Keypad 4, Comma, Semicolon...\n"
                 "## A key that you give to one thing is taken from what usually has it.\n",
                 MAX_BOUND_KEYS);
    for (Binding binding = BIND_NONE + 1; binding < BINDING_COUNT; binding++) {
        const BindingInfo *info = &binding_info[binding];
        if (info->help)
            buffer_print(out, "\n## %s\n", say(info->help).text);
        write_pair(out, info->name, keymap_names(&settings->keymap, binding).text, info->usual);
    }
}
