#include "client/sdl/lobby.h"

#include "client/sdl/catalogue.h"

enum { HEAD_PX = 68, MOST_WIDTH_PX = 1120, LIST_EVERY_MS = 2000 };

void lobby_close(Lobby *lobby)
{
    query_clear(&lobby->scenarios);
    query_clear(&lobby->matches);
    query_clear(&lobby->campaigns);
    query_clear(&lobby->leg);
    if (lobby->client)
        client_forget(lobby->client, lobby);
    *lobby = (Lobby){lobby->ui, lobby->client};
}

bool lobby_is_busy(const Lobby *lobby)
{
    return lobby->creating || query_is_busy(&lobby->scenarios) ||
           query_is_busy(&lobby->campaigns) || query_is_busy(&lobby->leg);
}

static Line name_of(const Value *entry)
{
    Line name = line_at(entry, "name");
    return *name.text ? name : name_from_id(line_at(entry, "id").text);
}

static Line choice_of(const Lobby *lobby, const Value *options, size_t index)
{
    return *lobby->choices[index].text ? lobby->choices[index]
                                       : line_at(wire_at(options, index), "default");
}

static bool is_drawn(RunKind kind)
{
    return kind == KIND_BLIND || kind == KIND_DAILY;
}

static bool has_kind(const Value *scenario, RunKind kind)
{
    return kind == KIND_CASUAL || (value_flag(scenario, "ranked") &&
                                   !(is_drawn(kind) && value_flag(scenario, "fixed_layout")));
}

static RunKind kind_of(const Lobby *lobby, const Value *scenario)
{
    RunKind kind = lobby->has_kind ? lobby->kind : KIND_SET_SEED;
    return has_kind(scenario, kind) ? kind : KIND_CASUAL;
}

static void on_created(void *owner, const Value *answer, const Fault *refusal)
{
    Lobby *lobby = owner;
    lobby->creating = false;
    lobby->match = line_at(answer, "match");
    if (refusal)
        ui_toast(lobby->ui, refusal->message);
}

static void create(Lobby *lobby, const Value *scenario)
{
    RunKind kind = kind_of(lobby, scenario);
    Line seed = kind == KIND_SET_SEED && !*lobby->seed.text ? line_at(scenario, "featured_seed")
                                                            : lobby->seed;
    Batch fields = {0};
    put_text_at(batch_next(&fields), "scenario", line_at(scenario, "id").text);
    put_text_at(batch_next(&fields), "kind", kind_name(kind));
    put_int_at(batch_next(&fields), "seats", lobby->seats);
    if (*seed.text && !is_drawn(kind))
        put_text_at(batch_next(&fields), "seed", seed.text);
    const Value *options = wire_get(scenario, "options");
    size_t count = SDL_min(wire_length(options), MAX_LOBBY_OPTIONS);
    put_text(batch_next(&fields), "options");
    put_map(&fields.bytes, count);
    for (size_t i = 0; i < count; i++)
        put_text_at(&fields.bytes, line_at(wire_at(options, i), "id").text,
                    choice_of(lobby, options, i).text);
    client_request(lobby->client, "create", &fields, on_created, lobby);
    lobby->creating = true;
}

static void draw_scenarios(Lobby *lobby, Column *column)
{
    ui_heading(lobby->ui, column, say("lobby.scenarios").text);
    const Value *scenarios = query_get(&lobby->scenarios, "scenarios");
    for (size_t i = 0; i < wire_length(scenarios); i++) {
        const Value *scenario = wire_at(scenarios, i);
        int32_t least = value_int(scenario, "min_seats"), most = value_int(scenario, "max_seats");
        Line seats = SAY(most == 1 ? "setup.solo" : "setup.players", with_number("least", least),
                         with_number("most", most));
        Button button = {name_of(scenario), seats, .chosen = i == lobby->scenario};
        if (ui_button(lobby->ui, column, &button)) {
            lobby->scenario = i;
            lobby->seats = 0;
            memset(lobby->choices, 0, sizeof lobby->choices);
        }
    }
}

static void draw_options(Lobby *lobby, Column *column, const Value *options)
{
    for (size_t i = 0; i < SDL_min(wire_length(options), MAX_LOBBY_OPTIONS); i++) {
        ui_heading(lobby->ui, column, name_of(wire_at(options, i)).text);
        const Value *choices = wire_get(wire_at(options, i), "choices");
        Row row = {0};
        for (size_t j = 0; j < wire_length(choices); j++) {
            Line id = line_at(wire_at(choices, j), "id");
            Button button = {name_of(wire_at(choices, j)),
                             .chosen = strcmp(id.text, choice_of(lobby, options, i).text) == 0};
            if (ui_row_button(lobby->ui, column, &row, &button))
                lobby->choices[i] = id;
        }
    }
}

static void draw_seats(Lobby *lobby, Column *column, const Value *scenario)
{
    int32_t least = int_clamp(value_int(scenario, "min_seats"), 1, MAX_SEATS);
    int32_t most = int_clamp(value_int(scenario, "max_seats"), least, MAX_SEATS);
    lobby->seats = int_clamp(lobby->seats, least, most);
    if (least == most)
        return;
    ui_heading(lobby->ui, column, say("setup.seats").text);
    Row row = {0};
    for (int32_t seats = least; seats <= most; seats++) {
        Button button = {line_format("%d", seats), .chosen = seats == lobby->seats};
        if (ui_row_button(lobby->ui, column, &row, &button))
            lobby->seats = seats;
    }
}

static void draw_kinds(Lobby *lobby, Column *column, const Value *scenario)
{
    static const struct {
        RunKind kind;
        const char *name, *about;
    } kinds[] = {{KIND_SET_SEED, "kind.set-seed", "sdl.kind.setSeedAbout"},
                 {KIND_CASUAL, "kind.casual", "sdl.kind.casualAbout"},
                 {KIND_BLIND, "kind.blind", "setup.blindAbout"},
                 {KIND_DAILY, "kind.daily", "setup.dailyAbout"}};
    ui_heading(lobby->ui, column, say("setup.kind").text);
    Row row = {0};
    Line about = {0};
    for (int32_t i = 0; i < COUNT_OF(kinds) && has_kind(scenario, kinds[i].kind); i++) {
        Button button = {say(kinds[i].name), .chosen = kinds[i].kind == kind_of(lobby, scenario)};
        if (button.chosen)
            about = say(kinds[i].about);
        if (ui_row_button(lobby->ui, column, &row, &button)) {
            lobby->kind = kinds[i].kind;
            lobby->has_kind = true;
        }
    }
    ui_paragraph(lobby->ui, column, FONT_NOTE, COLOUR_MUTED, about.text);
}

static void draw_setup(Lobby *lobby, Column *column)
{
    Ui *ui = lobby->ui;
    const Value *scenario = wire_at(query_get(&lobby->scenarios, "scenarios"), lobby->scenario);
    if (!scenario)
        return;
    ui_paragraph(ui, column, FONT_TITLE, COLOUR_TEXT, name_of(scenario).text);
    ui_paragraph(ui, column, FONT_BODY, COLOUR_MUTED, line_at(scenario, "about").text);
    draw_seats(lobby, column, scenario);
    draw_options(lobby, column, wire_get(scenario, "options"));
    if (value_flag(scenario, "ranked"))
        draw_kinds(lobby, column, scenario);
    RunKind kind = kind_of(lobby, scenario);
    if (!is_drawn(kind)) {
        Line usual =
            kind == KIND_SET_SEED ? line_at(scenario, "featured_seed") : say("setup.random");
        ui_heading(ui, column, say("setup.seed").text);
        ui_field(ui, column, &lobby->seed, usual.text);
    }
    column->y += GAP_PX;
    bool ready = lobby->client->state == CLIENT_READY && !lobby->creating;
    Button start = {say("setup.start"), .key = BIND_ACCEPT, .primary = true, .dim = !ready};
    if (ui_button_at(ui, column_take(column, BIG_BUTTON_PX), &start) && ready)
        create(lobby, scenario);
}

static Line title_of(const Lobby *lobby, const Value *match)
{
    Line id = line_at(match, "scenario");
    const Value *scenario = value_with_id(query_get(&lobby->scenarios, "scenarios"), id.text);
    return scenario ? name_of(scenario) : name_from_id(id.text);
}

static Line progress_of(const Value *match)
{
    const Value *state = wire_get(match, "state");
    if (value_flag(match, "unsigned"))
        return say("sdl.lobby.unsigned");
    if (value_flag(match, "your_turn") && value_int(match, "seats") > 1)
        return say("lobby.yourTurn");
    if (value_is(state, "waiting"))
        return SAY("lobby.waiting", with_number("taken", value_int(match, "taken")),
                   with_number("seats", value_int(match, "seats")));
    if (value_is(state, "over"))
        return say("lobby.over");
    return SAY("lobby.running", with_number("turn", value_int(match, "turn")));
}

static void draw_match(Lobby *lobby, Column *column, const Value *match)
{
    Line verb = say(value_is(wire_get(match, "state"), "over") ? "lobby.review" : "lobby.resume");
    if (!value_flag(match, "seated"))
        verb = say("lobby.join");
    Button button = {line_format("%s: %s", verb.text, title_of(lobby, match).text),
                     progress_of(match)};
    const Value *names = wire_get(match, "players");
    for (size_t i = 0; i < wire_length(names); i++)
        line_join(&button.note, i == 0 ? " · " : ", ", line_of_name(wire_at(names, i)).text);
    if (ui_button(lobby->ui, column, &button))
        lobby->match = line_at(match, "match");
}

static void draw_matches(Lobby *lobby, Column *column)
{
    slots_draw(lobby, column);
    ui_heading(lobby->ui, column, say("lobby.matches").text);
    const Value *matches = query_get(&lobby->matches, "matches");
    int32_t top = column->y;
    for (size_t i = 0; i < wire_length(matches); i++) {
        const Value *match = wire_at(matches, i);
        if (value_flag(match, "seated") || value_flag(match, "open"))
            draw_match(lobby, column, match);
    }
    if (matches && column->y == top)
        ui_paragraph(lobby->ui, column, FONT_BODY, COLOUR_MUTED, say("lobby.empty").text);
}

static void draw_head(Lobby *lobby, Box box)
{
    enum { LOGO_PX = 136 };
    Ui *ui = lobby->ui;
    const Client *client = lobby->client;
    Pixel logo = {box.x + 18, box.y + box.h / 2};
    canvas_shape(ui->canvas, SHAPE_HEX, logo, 18, COLOUR_HONEY);
    canvas_shape(ui->canvas, SHAPE_HEX_OUTLINE, logo, 11, COLOUR_NIGHT);
    ui_label(ui, FONT_TITLE, (Pixel){logo.x + 28, logo.y - 16}, COLOUR_HONEY, say("app.name").text);
    bool ready = client->state == CLIENT_READY;
    Line status = ready ? SAY("lobby.player", with_text("name", client->name.text))
                        : say("sdl.link.reconnecting");
    line_join(&status, " · ", ready ? client->address.authority : client->trouble.message);
    Column column = {box.x + LOGO_PX, logo.y, box.w - LOGO_PX};
    column.y -= text_height(ui, FONT_BODY, column.width, status.text) / 2;
    ui_paragraph(ui, &column, FONT_BODY, ready ? COLOUR_MUTED : ui->palette->bad, status.text);
}

void lobby_frame(Lobby *lobby)
{
    static const struct {
        int32_t percent;
        void (*draw)(Lobby *lobby, Column *column);
    } parts[] = {{25, draw_scenarios}, {46, draw_setup}, {29, draw_matches}};
    Ui *ui = lobby->ui;
    if (*lobby->hub.text) {
        draw_head(lobby, (Box){MARGIN_PX, ui->screen.y, ui->screen.w - 2 * MARGIN_PX, HEAD_PX});
        slots_follow(lobby);
        return;
    }
    Batch fields = {0};
    put_text_at(batch_next(&fields), "language", language_chosen().code);
    query_ask(&lobby->scenarios, lobby->client, "scenarios", &fields);
    query_ask(&lobby->matches, lobby->client, "list", NULL);
    query_refresh(&lobby->matches, LIST_EVERY_MS);

    Box screen = ui->screen;
    int32_t width = int_min(screen.w - 2 * MARGIN_PX, MOST_WIDTH_PX);
    Box box = {(screen.w - width) / 2, screen.y + HEAD_PX, 0, screen.h - HEAD_PX - MARGIN_PX};
    draw_head(lobby, (Box){box.x, screen.y, width, HEAD_PX});
    for (int32_t i = 0; i < COUNT_OF(parts); i++) {
        box.w = (width - 2 * MARGIN_PX) * parts[i].percent / 100;
        Column column = ui_scroll_begin(ui, &lobby->scrolls[i], box);
        parts[i].draw(lobby, &column);
        ui_scroll_end(ui, &lobby->scrolls[i], &column);
        box.x += box.w + MARGIN_PX;
    }
}
