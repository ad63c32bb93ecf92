/* The text over the map: above, what the game is waiting for, and below, what the cursor is on. */
#include "client/sdl/play.h"

static Line reconnection_of(const Play *play)
{
    Line text = say("sdl.link.reconnecting");
    line_join(&text, " ", play->match.client->trouble.message);
    if (match_is_waiting(&play->match))
        line_join(&text, " ", say("sdl.link.kept").text);
    return text;
}

static Line prompt_of(const Play *play, const Value *offer)
{
    Line text = SAY("aim.prompt", with_line("name", offer_label(play, offer)));
    if (offer_asks(offer, "rotation"))
        line_join(&text, " · ",
                  SAY("sdl.aim.rotate", with_line("key", ui_keycap(play->ui, BIND_ROTATE))).text);
    line_join(&text, " · ",
              SAY("sdl.aim.cancel", with_line("key", ui_keycap(play->ui, BIND_CANCEL))).text);
    return text;
}

static Line hint_of(const Play *play, const Value *hint)
{
    Entry entry = catalogue_find(&play->catalogue, "hints", line_at(hint, "id").text);
    Line text = SAY("sdl.hint", with_line("name", entry.name));
    line_join(&text, " — ", line_at(entry.value, "about").text);
    return text;
}

static Line awaited_of(const Play *play)
{
    Line players = {0};
    EACH_ROW (Seat, seat, play->view) {
        if (play_awaits(play, seat))
            line_join(&players, ", ", play_player_name(play, seat->number).text);
    }
    return *players.text ? SAY("hud.waitingFor", with_line("players", players)) : players;
}

static Line state_of(const Play *play)
{
    if (!match_is_online(&play->match))
        return reconnection_of(play);
    if (value_flag(kept_value(&play->match.clock), "paused"))
        return say("pause.paused");
    if (play->seat->out && !play->game->over)
        return say("hud.out");
    if (kept_value(&play->aimed))
        return prompt_of(play, kept_value(&play->aimed));
    if (wire_is_map(play_hint(play)))
        return hint_of(play, play_hint(play));
    return play_awaits(play, play->seat) ? (Line){0} : awaited_of(play);
}

static Line pointed_of(const Play *play)
{
    Scene scene = play_scene(play);
    const Piece *piece = piece_next_at(play, play->pointed, NULL);
    Line text = {0};
    if (piece) {
        text = piece_kind(play, piece)->name;
        if (!value_flag(piece_kind(play, piece)->value, "inert"))
            line_join(&text, " ", line_format("%d/%d", piece->health, piece->max_health).text);
        line_join(&text, " · ", piece_energy(play, piece).text);
    }
    line_join(&text, " · ", tile_text(&scene, play->pointed).text);
    return text;
}

void banners_draw(Play *play)
{
    Ui *ui = play->ui;
    if (ui->inert)
        return;
    ui_plaque(ui, &ui->stage, EDGE_TOP, COLOUR_SHADE, state_of(play).text);
    if (play->pointing)
        ui_plaque(ui, &ui->stage, EDGE_BOTTOM, COLOUR_SHADE, pointed_of(play).text);
}
