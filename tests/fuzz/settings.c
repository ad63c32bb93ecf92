/* The INI file of settings, and with it each kind of value. */
#include "cli/settings.h"

#include "tests/fuzz/fuzz.h"

void fuzz(Bytes input)
{
    Settings settings = {0};
    Fault fault;
    if (!settings_parse_file("skepd.ini", input, settings.written, &fault))
        settings_print(&settings);
    settings_free(&settings);
}
