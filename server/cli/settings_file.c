/* The INI file of settings. */
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "cli/settings.h"
#include "protocol/ini_file.h"

static Err add(Written *written, SettingIndex index, const char *value, Fault *fault)
{
    const char *name = setting_flags[index].name;
    if (written->text.size && !setting_is_list(index))
        return fault_set(fault, ERR_MALFORMED, "%s is set for the second time.", name);
    if (written->text.size)
        written->text.data[written->text.size - 1] = ',';
    buffer_append(&written->text, value, strlen(value) + 1);
    (void)snprintf(written->from.text, sizeof written->from.text, "the file's %s", name);
    if (setting_check(index, value, fault))
        return fault_set(fault, ERR_MALFORMED, "%s %s", name, fault->message);
    return ERR_NONE;
}

static Err take(void *context, IniPair pair, Fault *fault)
{
    Written *written = context;
    if (pair.section[0] && strcasecmp(pair.section, "skepd") != 0)
        return fault_set(fault, ERR_MALFORMED,
                         "This is under [%s], and the only section is [skepd].", pair.section);
    SettingIndex index = SETTING_config + 1;
    while (index < SETTING_COUNT && !ini_name_is(pair.name, setting_flags[index].name))
        index++;
    if (index == SETTING_COUNT)
        return fault_set(fault, ERR_MALFORMED, "There is no setting called \"%.80s\" for a file.",
                         pair.name);
    return pair.value[0] ? add(&written[index], index, pair.value, fault) : ERR_NONE;
}

Err settings_parse_file(const char *path, Bytes text, Written written[SETTING_COUNT], Fault *fault)
{
    return ini_file_parse(path, text, take, written, fault);
}
