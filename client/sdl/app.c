#include "client/sdl/app.h"

#include "client/core/profile.h"
#include "client/core/refusal.h"

/* The socket is looked at between waits for SDL's events. With nothing new, a frame is still made
 * now and then, for what is due by the clock: a hint, or the lobby's list. */
enum { BUSY_POLL_MS = 2, QUIET_POLL_MS = 15, QUIET_FRAME_MS = 1000 };
enum { NOTICE_MS = 20000, NOTICE_WIDTH_PX = 1000 };

static void leave_match(App *app)
{
    play_free(app->play);
    app->play = NULL;
    app->ui.focus.button = 0;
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
    ui_toast(&app->ui, "");
    Name name;
    Fault fault;
    if (name_read(bytes_of(app->name.text), &name, &fault) ||
        client_new(&app->address, &app->identity, &name, &app->client, &fault) ||
        profile_save_name(&name, &fault))
        ui_toast(&app->ui, fault_text(&fault).text);
    if (app->client)
        client_offer_invite(app->client, app->invite.text);
    app->lobby.client = app->client;
}

static void draw_welcome(App *app)
{
    Ui *ui = &app->ui;
    Column column = ui_dialog_begin(ui, &app->dialog, say("sdl.welcome").text);
    ui_paragraph(ui, &column, FONT_BODY, COLOUR_MUTED, say("app.tagline").text);
    ui_paragraph(ui, &column, FONT_BODY, COLOUR_TEXT, say("name.label").text);
    ui_field(ui, &column, &app->name, say("profile.name").text);
    if (ui_button(ui, &column, &(Button){say("name.submit"), .key = BIND_ACCEPT, .primary = true}))
        dial(app);
    ui_scroll_end(ui, &app->dialog, &column);
}

static void draw_dialling(App *app)
{
    Ui *ui = &app->ui;
    Fault trouble = app->client->trouble;
    bool stopped = app->client->state == CLIENT_STOPPED;
    const char *dialling = trouble.code ? "sdl.dial.failed" : "sdl.dial.title";
    Column column =
        ui_dialog_begin(ui, &app->dialog, say(stopped ? "dismissed.kick" : dialling).text);
    ui_paragraph(ui, &column, FONT_BODY, trouble.code ? ui->palette->bad : COLOUR_TEXT,
                 trouble.code ? trouble.message : app->address.authority);
    if (!stopped && trouble.code)
        ui_paragraph(ui, &column, FONT_BODY, COLOUR_MUTED, say("sdl.dial.advice").text);
    if (trouble.code == ERR_NEEDS_INVITE)
        ui_field(ui, &column, &app->invite, say("name.invite").text);
    Button again = {say("dismissed.retry"), .key = BIND_ACCEPT, .primary = true};
    if (stopped && ui_button(ui, &column, &again))
        dial(app);
    ui_scroll_end(ui, &app->dialog, &column);
}

/* It has a strip of its own at the top, so that it covers nothing. A click puts it away. */
static void draw_notice(App *app)
{
    Ui *ui = &app->ui;
    if (!app->client || app->client->state == CLIENT_STOPPED)
        return;
    if (app->notice != app->client->notice.number)
        app->notice_until_ms = ui->now_ms + NOTICE_MS;
    app->notice = app->client->notice.number;
    if (ui->now_ms >= app->notice_until_ms)
        return;
    const char *text = app->client->notice.text;
    int32_t most = int_min(ui->window.w - 2 * MARGIN_PX, NOTICE_WIDTH_PX);
    int32_t width = int_min(text_width(ui, FONT_BODY, text), most);
    Box strip = {0, 0, ui->window.w, text_height(ui, FONT_BODY, width, text) + 2 * GAP_PX};
    canvas_box(ui->canvas, strip, 0x2c4a7dff);
    Column column = {(strip.w - width) / 2, GAP_PX, width};
    ui_paragraph(ui, &column, FONT_BODY, COLOUR_TEXT, text);
    if (ui_clicked(ui, strip))
        app->notice_until_ms = 0;
    ui->screen = ui->stage = (Box){0, strip.h, strip.w, ui->window.h - strip.h};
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
    if (app->play && app->play->going_on) {
        app->lobby.hub = play_hub(app->play);
        leave_match(app);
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
        ui_toast(&app->ui, "");
    }
    if (app->play)
        match_poll(&app->play->match);
}

static void make_frame(App *app, Act act)
{
    Ui *ui = &app->ui;
    ui_begin(ui, act);
    change_screen(app);
    draw_notice(app);
    if (!app->client)
        draw_welcome(app);
    else if (app->client->state == CLIENT_STOPPED || app->client->sign_ins == 0)
        draw_dialling(app);
    else if (app->play)
        play_frame(app->play);
    else
        lobby_frame(&app->lobby);
    if (ui_pressed(ui, BIND_FULL_SCREEN))
        window_toggle_full_screen(canvas_window(ui->canvas));
    ui_overlays(ui);
    ui_end(ui);
    ui_wake_in(ui, act.type == ACT_NONE ? QUIET_FRAME_MS : 0);
}

bool app_is_busy(const App *app)
{
    return app->play ? play_is_busy(app->play) : lobby_is_busy(&app->lobby);
}

/* Waits a moment for SDL and the socket, and tells whether a frame is due. */
static bool await_news(App *app)
{
    Ui *ui = &app->ui;
    bool busy = app_is_busy(app);
    int64_t wait_ms = (int64_t)ui->wake_ms - (int64_t)SDL_GetTicks64();
    bool due = wait_ms <= 0 || (ui->input.act_count > 0 && !busy);
    wait_ms = due ? 0 : SDL_min(wait_ms, busy ? BUSY_POLL_MS : QUIET_POLL_MS);
    for (SDL_Event event; SDL_WaitEventTimeout(&event, (int)wait_ms); wait_ms = 0) {
        if (event.type == SDL_WINDOWEVENT)
            canvas_expose(ui->canvas);
        input_take(&ui->input, &event);
        due = true;
    }
    return (app->client && client_poll(app->client)) || due;
}

static void loop(App *app)
{
    Ui *ui = &app->ui;
    while (!ui->input.quit) {
        if (!await_news(app))
            continue;
        /* A frame that takes an act, or finds that a layout has changed, is half old and half new.
         * It asks for the next at once, and is not shown. */
        bool settled = ui->wake_ms > ui->now_ms && !app_is_busy(app);
        make_frame(app, settled ? input_next(&ui->input) : (Act){ACT_NONE});
        if (ui->wake_ms <= ui->now_ms)
            continue;
        canvas_present(ui->canvas);
        if (app->describing)
            app_describe(app);
    }
}

Err app_run(App *app, Fault *fault)
{
    const Settings *settings = &app->settings;
    app->ui = (Ui){.settings = settings,
                   .palette = settings->colour_blind ? &colour_blind_palette : &standard_palette,
                   .input = {&settings->keymap, .px_per_point = 1},
                   .describing = app->describing};
    app->lobby.ui = &app->ui;
    TRY(canvas_new(settings, &app->ui.canvas, fault));
    if (!app->asks_name)
        dial(app);
    loop(app);
    hang_up(app);
    buffer_free(&app->described);
    ui_free(&app->ui);
    canvas_free(app->ui.canvas);
    return ERR_NONE;
}
