/* skep-sdl: its command line, and the files that it starts from. */
#include <unistd.h>

#include "client/core/profile.h"
#include "client/sdl/app.h"
#include "protocol/ini_file.h"
#include "protocol/program.h"

#define SETTINGS_FILE "sdl.ini"

static Err read_settings(const char *path, Settings *settings, Fault *fault)
{
    Buffer text = {0};
    Err err = file_read(path, MAX_INI_BYTES, &text, fault);
    if (!err)
        err = settings_parse(path, buffer_bytes(&text), settings, fault);
    buffer_free(&text);
    return err;
}

/* The usual file is made at the first start, so that there is one to edit. The game needs none, so
 * a folder that cannot be written is no reason to stop. */
static Err load_settings(const char *given, Settings *settings, Fault *fault)
{
    if (given)
        return read_settings(given, settings, fault);
    FilePath path;
    TRY(profile_find(SETTINGS_FILE, &path, fault));
    if (access(path.text, F_OK) == 0)
        return read_settings(path.text, settings, fault);
    TRY(settings_parse(path.text, bytes_of(""), settings, fault));
    Buffer text = {0};
    settings_write(settings, &text);
    Fault unsaved;
    if (profile_create(SETTINGS_FILE, buffer_bytes(&text), &unsaved))
        fprintf(stderr, "skep-sdl: %s\n", unsaved.message);
    buffer_free(&text);
    return ERR_NONE;
}

static int show_settings(const Settings *settings)
{
    Buffer text = {0};
    settings_write(settings, &text);
    fwrite(text.data, 1, text.size, stdout);
    buffer_free(&text);
    return EXIT_SUCCESS;
}

static Err load_identity(const char *given, Identity *identity, Fault *fault)
{
    KeyFile file;
    TRY(profile_find_key(given, &file, fault));
    return file.usual && !file.exists ? profile_make_key(&file, identity, fault)
                                      : identity_load(file.path, identity, fault);
}

static int run(const Arguments *arguments)
{
    App app = {.describing = arguments_switch(arguments, "describe")};
    const char *url = arguments_operand(arguments, 0);
    Fault fault;
    if (address_parse(url ? url : DEFAULT_SERVER_URL, &app.address, &fault))
        return program_misuse(arguments, "%s", fault.message);
    if (load_settings(arguments_text(arguments, "settings"), &app.settings, &fault))
        return program_fail(arguments, &fault);
    if (arguments_switch(arguments, "show-settings"))
        return show_settings(&app.settings);
    language_choose(app.settings.language);

    const char *mark = url ? strstr(url, INVITATION_MARK) : NULL;
    if (mark)
        app.invitation = line_format("%s", mark + strlen(INVITATION_MARK));
    if (arguments_text(arguments, "invite"))
        app.invite = line_format("%s", arguments_text(arguments, "invite"));
    Name name;
    if (profile_load_name(&name))
        app.name = line_format("%s", name.text);
    app.asks_name = !*app.name.text || arguments_switch(arguments, "ask-name");
    if (load_identity(arguments_text(arguments, "key"), &app.identity, &fault) ||
        app_run(&app, &fault))
        return program_fail(arguments, &fault);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    static const Flag flags[] = {
        KEY_FLAG,
        INVITE_FLAG,
        {"settings", "FILE", "Settings and keys (default: ~/.config/skep/" SETTINGS_FILE ")"},
        {"show-settings", NULL, "Check the settings, print them as a file, and stop"},
        {"ask-name", NULL, "Ask for a name again, for a server that does not know you yet"},
        {"describe", NULL, "Print what the window shows, as a line of JSON at each change"},
    };
    static const Subcommand play = {
        .operands = "[URL]", .most_operands = 1, .flags = SLICE(flags), .run = run};
    static const Program program = {"skep-sdl",
                                    "Play Skep on the server at URL (default: " DEFAULT_SERVER_URL
                                    "), or follow an invitation.",
                                    .fallback = &play};
    return program_main(&program, argc, argv);
}
