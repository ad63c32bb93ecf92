#include "client/sdl/lobby.h"

#include "client/sdl/catalogue.h"

enum { HEAD_PX = 76, MOST_WIDTH_PX = 1120, LIST_EVERY_MS = 2000 };

void lobby_close(Lobby *lobby)
{
    query_clear(&lobby->scenarios);
    query_clear(&lobby->matches);
    if (lobby->client)
        client_forget(lobby->client, lobby);
    *lobby = (Lobby){lobby->ui, lobby->client};
}

bool lobby_is_busy(const Lobby *lobby)
{
    return lobby->creating || query_is_busy(&lobby->scenarios);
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
    ui_heading(lobby->ui, column, "Scenarios");
    const Value *scenarios = query_get(&lobby->scenarios, "scenarios");
    for (size_t i = 0; i < wire_length(scenarios); i++) {
        const Value *scenario = wire_at(scenarios, i);
        int32_t least = value_int(scenario, "min_seats"), most = value_int(scenario, "max_seats");
        Line seats =
            most == 1 ? line_format("1 player") : line_format("%d to %d players", least, most);
        Line name = name_of(scenario);
        if (ui_button(lobby->ui, column,
                      (Button){name.text, seats.text, .chosen = i == lobby->scenario})) {
            lobby->scenario = i;
            lobby->seats = 0;
            memset(lobby->choices, 0, sizeof lobby->choices);
        }
    }
}

static void draw_options(Lobby *lobby, Column *column, const Value *options)
{
    enum { ACROSS = 3 };
    for (size_t i = 0; i < SDL_min(wire_length(options), MAX_LOBBY_OPTIONS); i++) {
        ui_heading(lobby->ui, column, name_of(wire_at(options, i)).text);
        const Value *choices = wire_get(wire_at(options, i), "choices");
        Box row = {0};
        for (int32_t j = 0; wire_at(choices, j); j++) {
            if (j % ACROSS == 0)
                row = column_take(column, BUTTON_PX);
            Line id = line_at(wire_at(choices, j), "id"), name = name_of(wire_at(choices, j));
            bool chosen = strcmp(id.text, choice_of(lobby, options, i).text) == 0;
            if (ui_button_at(lobby->ui, box_part(row, j % ACROSS, ACROSS),
                             (Button){name.text, .chosen = chosen}))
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
    ui_heading(lobby->ui, column, "Players");
    Box row = column_take(column, BUTTON_PX);
    for (int32_t seats = least; seats <= most; seats++) {
        Line label = line_format("%d", seats);
        if (ui_button_at(lobby->ui, box_part(row, seats - least, most - least + 1),
                         (Button){label.text, .chosen = seats == lobby->seats}))
            lobby->seats = seats;
    }
}

static void draw_kinds(Lobby *lobby, Column *column, const Value *scenario)
{
    static const struct {
        RunKind kind;
        const char *name, *about;
    } kinds[] = {{KIND_SET_SEED, "Set seed", "Ranked by turns"},
                 {KIND_CASUAL, "Casual", "Not ranked"},
                 {KIND_BLIND, "Blind", "A secret seed, ranked by time"},
                 {KIND_DAILY, "Daily", "One attempt, ranked by score"}};
    ui_heading(lobby->ui, column, "Kind");
    Box row = {0};
    for (int32_t i = 0; i < COUNT_OF(kinds) && has_kind(scenario, kinds[i].kind); i++) {
        if (i % 2 == 0)
            row = column_take(column, 43);
        Button button = {kinds[i].name, kinds[i].about,
                         .chosen = kinds[i].kind == kind_of(lobby, scenario)};
        if (ui_button_at(lobby->ui, box_part(row, i % 2, 2), button)) {
            lobby->kind = kinds[i].kind;
            lobby->has_kind = true;
        }
    }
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
        ui_heading(ui, column, "Seed");
        ui_field(ui, column, &lobby->seed,
                 kind == KIND_SET_SEED ? line_at(scenario, "featured_seed").text : "A new island");
    }
    column->y += MARGIN_PX;
    bool ready = lobby->client->state == CLIENT_READY && !lobby->creating;
    Button start = {"Start", .key = SDLK_RETURN, .primary = true, .dim = !ready};
    if (ui_button_at(ui, column_take(column, 40), start) && ready)
        create(lobby, scenario);
}

static Line title_of(const Lobby *lobby, const Value *match)
{
    Line id = line_at(match, "scenario");
    const Value *scenarios = query_get(&lobby->scenarios, "scenarios");
    for (size_t i = 0; i < wire_length(scenarios); i++) {
        if (value_is(wire_get(wire_at(scenarios, i), "id"), id.text))
            return name_of(wire_at(scenarios, i));
    }
    return name_from_id(id.text);
}

static void draw_match(Lobby *lobby, Column *column, const Value *match)
{
    const Value *state = wire_get(match, "state"), *names = wire_get(match, "players");
    Line players = {0};
    for (size_t i = 0; i < wire_length(names); i++)
        line_join(&players, ", ", line_of_name(wire_at(names, i)).text);
    Line progress = line_format("%d of %d", value_int(match, "taken"), value_int(match, "seats"));
    if (!value_is(state, "waiting"))
        progress = value_is(state, "over") ? line_format("over")
                                           : line_format("turn %d", value_int(match, "turn"));
    if (value_flag(match, "your_turn") && value_int(match, "seats") > 1)
        progress = line_format("your turn");
    if (value_flag(match, "unsigned"))
        progress = line_format("won, not signed");
    const char *verb = !value_flag(match, "seated") ? "Join"
                       : value_is(state, "over")    ? "See"
                                                    : "Resume";
    Line label = line_format("%s %s", verb, title_of(lobby, match).text);
    if (ui_button(lobby->ui, column, (Button){label.text, players.text, progress.text}))
        lobby->match = line_at(match, "match");
}

static void draw_matches(Lobby *lobby, Column *column)
{
    ui_heading(lobby->ui, column, "Matches");
    const Value *matches = query_get(&lobby->matches, "matches");
    for (size_t i = 0; i < wire_length(matches); i++) {
        const Value *match = wire_at(matches, i);
        if (value_flag(match, "seated") || value_flag(match, "open"))
            draw_match(lobby, column, match);
    }
    if (matches && wire_length(matches) == 0)
        ui_paragraph(lobby->ui, column, FONT_BODY, COLOUR_MUTED,
                     "Your own matches will be listed here, and any that wait for players.");
}

void lobby_frame(Lobby *lobby)
{
    Ui *ui = lobby->ui;
    const Client *client = lobby->client;
    query_ask(&lobby->scenarios, lobby->client, "scenarios", NULL);
    query_ask(&lobby->matches, lobby->client, "list", NULL);
    query_refresh(&lobby->matches, LIST_EVERY_MS);

    int32_t width = int_min(ui->window.w - 2 * MARGIN_PX, MOST_WIDTH_PX);
    int32_t left = (ui->window.w - width) / 2;
    canvas_shape(ui->canvas, SHAPE_HEX, (Pixel){left + 18, 38}, 18, COLOUR_HONEY);
    canvas_shape(ui->canvas, SHAPE_HEX_OUTLINE, (Pixel){left + 18, 38}, 11, COLOUR_NIGHT);
    ui_label(ui, FONT_TITLE, (Pixel){left + 46, 22}, width, COLOUR_HONEY, "Skep");
    bool ready = client->state == CLIENT_READY;
    Line status =
        ready ? line_format("Playing as %s at %s", client->name.text, client->address.authority)
              : line_format("Reconnecting… %s", client->trouble.message);
    ui_label(ui, FONT_BODY, (Pixel){left + 136, 32}, width - 136, ready ? COLOUR_MUTED : COLOUR_BAD,
             status.text);

    static const struct {
        int32_t percent;
        void (*draw)(Lobby *lobby, Column *column);
    } parts[] = {{25, draw_scenarios}, {44, draw_setup}, {31, draw_matches}};
    Box box = {left, HEAD_PX, 0, ui->window.h - HEAD_PX - 2 * MARGIN_PX};
    for (int32_t i = 0; i < COUNT_OF(parts); i++) {
        box.w = (width - 2 * MARGIN_PX) * parts[i].percent / 100;
        Column column = ui_scroll_begin(ui, &lobby->scrolls[i], box);
        parts[i].draw(lobby, &column);
        ui_scroll_end(ui, &lobby->scrolls[i], &column);
        box.x += box.w + MARGIN_PX;
    }
}
