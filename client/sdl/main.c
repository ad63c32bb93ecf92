/* skep-sdl: the window's loop, and the way from the player's name to the lobby and a match. */
#include "client/core/profile.h"
#include "client/sdl/lobby.h"
#include "client/sdl/play.h"
#include "protocol/json.h"
#include "protocol/program.h"

/* The socket is looked at between waits for SDL's events. With nothing new, a frame is still drawn
 * now and then, for what is due by the clock: a hint, or the lobby's list. */
enum { BUSY_POLL_MS = 2, QUIET_POLL_MS = 15, QUIET_FRAME_MS = 1000 };
enum { NOTICE_MS = 20000, NOTICE_TOP_PX = 130, NOTICE_WIDTH_PX = 560 };

typedef struct App {
    Ui ui;
    Address address;
    Identity identity;
    Line name, invite;
    Line invitation; /* the match that the URL names, until it has been entered */
    Client *client;  /* NULL until the player has given a name */
    int32_t notice;  /* the number of the last one that was put on show */
    uint64_t notice_until_ms;
    Lobby lobby;
    Play *play; /* NULL in the lobby */
    Scroll dialog;
    Buffer described;
} App;

static void leave_match(App *app)
{
    play_free(app->play);
    app->play = NULL;
}

static void hang_up(App *app)
{
    leave_match(app);
    lobby_close(&app->lobby);
    client_free(app->client);
    app->client = app->lobby.client = NULL;
    app->notice = 0;
    app->notice_until_ms = 0;
}

static void dial(App *app)
{
    hang_up(app);
    Name name;
    Fault fault;
    if (name_read(bytes_of(app->name.text), &name, &fault) ||
        client_new(&app->address, &app->identity, &name, &app->client, &fault) ||
        profile_save_name(&name, &fault))
        ui_toast(&app->ui, fault.message);
    if (app->client)
        client_offer_invite(app->client, app->invite.text);
    app->lobby.client = app->client;
}

static void draw_welcome(App *app)
{
    Ui *ui = &app->ui;
    Column column = ui_dialog_begin(ui, &app->dialog, "Welcome to Skep");
    ui_paragraph(ui, &column, FONT_BODY, COLOUR_TEXT,
                 "What shall other players and the leaderboards call you?");
    ui_field(ui, &column, &app->name, "Your name");
    if (ui_button(ui, &column, (Button){"Play", .key = SDLK_RETURN, .primary = true}))
        dial(app);
    ui_scroll_end(ui, &app->dialog, &column);
}

static void draw_dialling(App *app)
{
    Ui *ui = &app->ui;
    Fault trouble = app->client->trouble;
    bool stopped = app->client->state == CLIENT_STOPPED;
    Column column = ui_dialog_begin(ui, &app->dialog, stopped ? "Disconnected" : "Connecting…");
    ui_paragraph(ui, &column, FONT_BODY, trouble.code ? COLOUR_BAD : COLOUR_TEXT,
                 trouble.code ? trouble.message : app->address.authority);
    if (!stopped && trouble.code)
        ui_paragraph(ui, &column, FONT_BODY, COLOUR_MUTED,
                     "Still trying. Start a server with skepd, or name another: skep-sdl URL");
    if (trouble.code == ERR_NEEDS_INVITE)
        ui_field(ui, &column, &app->invite, "Your invite code");
    if (stopped &&
        ui_button(ui, &column, (Button){"Connect again", .key = SDLK_RETURN, .primary = true}))
        dial(app);
    ui_scroll_end(ui, &app->dialog, &column);
}

static void draw_notice(App *app)
{
    Ui *ui = &app->ui;
    if (!app->client || app->client->state == CLIENT_STOPPED)
        return;
    if (app->notice != app->client->notice.number)
        app->notice_until_ms = ui->now_ms + NOTICE_MS;
    app->notice = app->client->notice.number;
    if (ui->now_ms < app->notice_until_ms)
        ui_notice(ui, (Pixel){ui->window.w / 2, NOTICE_TOP_PX}, NOTICE_WIDTH_PX, 0x2c4a7df5,
                  app->client->notice.text);
}

/* Moves between screens, as the last frame or the server has decided. */
static void change_screen(App *app)
{
    if (!app->client)
        return;
    if (app->client->trouble.code == ERR_BAD_NAME || app->client->trouble.code == ERR_NAME_TAKEN) {
        ui_toast(&app->ui, app->client->trouble.message);
        hang_up(app);
        return;
    }
    if (app->play && (app->play->leaving || app->client->state == CLIENT_STOPPED))
        leave_match(app);
    if (*app->invitation.text && app->client->state == CLIENT_READY) {
        app->lobby.match = app->invitation;
        app->invitation = (Line){0};
    }
    if (*app->lobby.match.text) {
        app->play = play_new(&app->ui, app->client, app->lobby.match.text);
        lobby_close(&app->lobby);
    }
    if (app->play)
        match_poll(&app->play->match);
}

static void draw_frame(App *app, Act act)
{
    ui_begin(&app->ui, act);
    change_screen(app);
    if (!app->client)
        draw_welcome(app);
    else if (app->client->state == CLIENT_STOPPED || app->client->sign_ins == 0)
        draw_dialling(app);
    else if (app->play)
        play_frame(app->play);
    else
        lobby_frame(&app->lobby);
    draw_notice(app);
    ui_end(&app->ui);
    ui_wake_in(&app->ui, act.type == ACT_NONE ? QUIET_FRAME_MS : 0);
}

static bool is_busy(const App *app)
{
    return app->play ? play_is_busy(app->play) : lobby_is_busy(&app->lobby);
}

static void describe(App *app)
{
    Ui *ui = &app->ui;
    const Play *play = app->play;
    bool advising = play && (query_is_busy(&play->options) || query_is_busy(&play->preview));
    put_bool_at(batch_next(&ui->facts), "busy",
                is_busy(app) || advising || ui->input.act_count > 0);
    put_int_at(batch_next(&ui->facts), "inputs", ui->input.taken);
    put_text(batch_next(&ui->facts), "items");
    put_batch_array(&ui->facts.bytes, &ui->items);
    Buffer description = {0};
    put_batch_map(&description, &ui->facts);
    if (!bytes_equal(buffer_bytes(&description), buffer_bytes(&app->described))) {
        json_print(buffer_bytes(&description));
        fflush(stdout);
    }
    buffer_free(&app->described);
    app->described = description;
}

static void run_window(App *app)
{
    Ui *ui = &app->ui;
    while (!ui->input.quit) {
        bool ready = ui->input.act_count > 0 && !is_busy(app);
        bool due = ready || SDL_GetTicks64() >= ui->wake_ms;
        SDL_Event event;
        int32_t poll_ms = is_busy(app) ? BUSY_POLL_MS : QUIET_POLL_MS;
        for (int32_t wait_ms = due ? 0 : poll_ms; SDL_WaitEventTimeout(&event, wait_ms);
             wait_ms = 0) {
            input_take(&ui->input, &event);
            due = true;
        }
        due |= app->client && client_poll(app->client);
        if (!due)
            continue;

        /* A frame that takes an act, or finds that a layout has changed, is half old and half new.
         * It asks for the next at once, and is not shown. */
        bool settled = ui->wake_ms > ui->now_ms && !is_busy(app);
        draw_frame(app, settled ? input_next(&ui->input) : (Act){ACT_NONE});
        if (ui->wake_ms <= ui->now_ms)
            continue;
        canvas_present(ui->canvas);
        if (ui->describing)
            describe(app);
    }
}

static int run(const Arguments *arguments)
{
    App app = {.ui.describing = arguments_switch(arguments, "describe"), .lobby.ui = &app.ui};
    const char *url = arguments_operand(arguments, 0);
    Fault fault;
    if (address_parse(url ? url : DEFAULT_SERVER_URL, &app.address, &fault))
        return program_misuse(arguments, "%s", fault.message);
    const char *mark = url ? strstr(url, INVITATION_MARK) : NULL;
    if (mark)
        app.invitation = line_format("%s", mark + strlen(INVITATION_MARK));
    if (arguments_text(arguments, "invite"))
        app.invite = line_format("%s", arguments_text(arguments, "invite"));
    KeyFile file;
    if (profile_find_key(arguments_text(arguments, "key"), &file, &fault) ||
        (file.usual && !file.exists ? profile_make_key(&file, &app.identity, &fault)
                                    : identity_load(file.path, &app.identity, &fault)) ||
        canvas_new("Skep", &app.ui.canvas, &fault))
        return program_fail(arguments, &fault);

    Name name;
    if (profile_load_name(&name)) {
        app.name = line_format("%s", name.text);
        if (!arguments_switch(arguments, "ask-name"))
            dial(&app);
    }
    run_window(&app);
    hang_up(&app);
    buffer_free(&app.described);
    buffer_free(&app.ui.items.bytes);
    buffer_free(&app.ui.facts.bytes);
    canvas_free(app.ui.canvas);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    static const Flag flags[] = {
        KEY_FLAG,
        INVITE_FLAG,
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
