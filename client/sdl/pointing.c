/* The cursor on the map, by pointer or by keys, and what a click there means. */
#include "client/sdl/play.h"

static bool is_aimable(const Value *offer)
{
    return offer_asks(offer, "tile") && wire_is_absent(wire_get(offer, "refusal"));
}

/* What a plain click seeks among the selected piece's actions. */
typedef enum Need { NEED_NOTHING, NEED_ATTACK, NEED_TOOL } Need;

static bool is_handy(const Play *play, const Value *offer)
{
    return value_flag(wire_get(offer_subject(play, offer).value, "art"), "handy");
}

/* The first of those actions that can be aimed, from that place in its menu on. */
static const Value *action_from(const Play *play, Need need, size_t first)
{
    const Value *offers = query_get(&play->piece_menu, "offers");
    for (size_t i = first; i < wire_length(offers); i++) {
        const Value *offer = wire_at(offers, i);
        if (is_aimable(offer) && value_is(wire_at(wire_get(offer, "subject"), 0), "actions") &&
            (need == NEED_ATTACK || is_handy(play, offer)))
            return offer;
    }
    return NULL;
}

/* Rock, or a neutral piece that is not simply walked over. */
static bool invites_work(const Play *play, const Piece *target)
{
    const Entry *terrain = catalogue_at(&play->catalogue, SECTION_TERRAINS,
                                        state_tile(play->view, LAYER_TERRAIN, play->pointed));
    if (value_int(wire_get(terrain->value, "rock"), "hardness"))
        return true;
    const Entry *kind = target ? piece_kind(play, target) : NULL;
    return kind && target->team == TEAM_NEUTRAL && kind->class != CLASS_UNIT &&
           (kind->capacity || !value_flag(kind->value, "slight"));
}

static Need need_pointed(const Play *play)
{
    const Piece *selected = piece_find(play, play->selected);
    if (!play->pointing || kept_value(&play->aimed) || !selected ||
        piece_kind(play, selected)->is_racer)
        return NEED_NOTHING;
    const Piece *target = piece_next_at(play, play->pointed, NULL);
    if (target && piece_is_foe(play, target))
        return NEED_ATTACK;
    return invites_work(play, target) && action_from(play, NEED_TOOL, 0) ? NEED_TOOL : NEED_NOTHING;
}

/* The offer that a click on a bare tile would complete. */
static const Value *offer_in_hand(const Play *play)
{
    if (kept_value(&play->aimed))
        return kept_value(&play->aimed);
    const Piece *selected = piece_find(play, play->selected);
    const Value *first = wire_at(query_get(&play->piece_menu, "offers"), 0);
    return selected && piece_is(play, selected, CLASS_UNIT) && is_aimable(first) ? first : NULL;
}

/* The offer that a click on the pointed tile would complete. Without one, the click selects. */
static const Value *offer_pointed(const Play *play)
{
    Need need = need_pointed(play);
    if (need)
        return action_from(play, need, play->passed_over);
    const Piece *target = piece_next_at(play, play->pointed, NULL);
    const Piece *selected = piece_find(play, play->selected);
    /* A worker's first offer is aimed at our own buildings, a fighter's at open ground, and a
     * racer's at any tile, since racers share them. */
    bool selects = target && target->seat == play->match.seat &&
                   !(selected && piece_kind(play, selected)->is_racer) &&
                   !(selected && selected->work && piece_is(play, target, CLASS_BUILDING));
    return play->pointing && (kept_value(&play->aimed) || !selects) ? offer_in_hand(play) : NULL;
}

static void point_at(Play *play, Hex tile)
{
    if (!hex_equal(tile, play->pointed))
        play->passed_over = 0;
    play->pointed = tile;
    play->pointing = !play->ui->inert && extent_holds(play->view->extent, tile);
}

void pointing_jump(Play *play, Hex tile)
{
    play->by_keys = true;
    point_at(play, tile);
    camera_keep_in_view(&play->camera, tile);
}

static void click_pointed(Play *play)
{
    const Value *offer = offer_pointed(play);
    play->striking = offer && need_pointed(play);
    if (offer) {
        if (!play->striking)
            play_choose_at(play, offer, play->pointed);
        return;
    }
    Hex tile = play->pointed;
    const Piece *next = piece_next_at(play, tile, NULL);
    for (const Piece *piece = next; piece; piece = piece_next_at(play, tile, piece)) {
        if (piece->id == play->selected)
            next = piece_next_at(play, tile, piece);
    }
    play_select(play, next ? next->id : 0);
}

static bool preview_serves(const Play *play, Need need)
{
    if (query_get(&play->preview, "refusal"))
        return false;
    const Value *hits = query_get(&play->preview, "hits");
    for (size_t i = 0; i < wire_length(hits); i++) {
        if (value_int(wire_at(hits, i), "most") > 0)
            return true;
    }
    return need == NEED_TOOL;
}

/* Only the server knows which action hurts a foe or works a tile, so each is previewed in turn. If
 * none does, the last one stands, and its refusal says why. */
static void seek_action(Play *play)
{
    Need need = need_pointed(play);
    const Value *offer = need ? offer_pointed(play) : NULL;
    play->striking &= offer != NULL;
    if (!offer || query_is_busy(&play->preview) || query_is_busy(&play->piece_menu))
        return;
    size_t next = offer - wire_at(query_get(&play->piece_menu, "offers"), 0) + 1;
    if (!preview_serves(play, need) && action_from(play, need, next)) {
        play->passed_over = next;
        ui_wake_in(play->ui, 0);
    } else if (play->striking) {
        play->striking = false;
        play_choose_at(play, offer, play->pointed);
    }
}

/* Up and down zigzag, and so keep to one column of the screen. */
static Hex step_asked(Ui *ui, Hex from)
{
    int32_t down = ui_pressed(ui, BIND_CURSOR_DOWN) - ui_pressed(ui, BIND_CURSOR_UP);
    int32_t right = ui_pressed(ui, BIND_CURSOR_RIGHT) - ui_pressed(ui, BIND_CURSOR_LEFT);
    return (Hex){right + from.r / 2 - (from.r + down) / 2, down};
}

static void follow_keys(Play *play)
{
    Ui *ui = play->ui;
    Box box = play->camera.box;
    bool in_sight = play->pointing && camera_sees(&play->camera, play->pointed, 0);
    Pixel middle = {box.x + box.w / 2, box.y + box.h / 2};
    Hex from = in_sight ? play->pointed : camera_tile(&play->camera, middle);
    Hex to = hex_add(from, step_asked(ui, from));
    if (!hex_equal(from, to) && extent_holds(play->view->extent, to)) {
        ui->focus.button = 0;
        pointing_jump(play, to);
    }
}

static void follow_pointer(Play *play, bool clicked)
{
    Ui *ui = play->ui;
    play->by_keys &= !clicked && !ui->input.pointer_moved;
    if (play->by_keys) {
        point_at(play, play->pointed);
        return;
    }
    point_at(play, camera_tile(&play->camera, clicked ? ui->act.at : ui->input.pointer));
    play->pointing &= clicked || ui_points_at(ui, play->camera.box);
}

void pointing_take_input(Play *play)
{
    Ui *ui = play->ui;
    play->striking &= match_is_online(&play->match);
    bool clicked = ui_clicked(ui, play->camera.box);
    if (!play->striking) {
        follow_pointer(play, clicked);
        follow_keys(play);
    }
    if ((clicked || ui_pressed(ui, BIND_CONFIRM)) && play->pointing)
        click_pointed(play);
    if (ui_pressed(ui, BIND_CANCEL))
        play_step_back(play);
    if (ui_pressed(ui, BIND_ROTATE))
        play->rotation = (play->rotation + 1) % HEX_DIRECTIONS;
}

static void ask_preview(Play *play, Query *query, const Value *offer, const Hex *tile)
{
    if (!offer || offer_asks(offer, "text")) {
        query_clear(query);
        return;
    }
    Batch fields = {0};
    put_text(batch_next(&fields), "cmd");
    offer_write(play, offer, tile, NULL, &fields.bytes);
    query_ask(query, play->match.client, "preview", &fields);
}

void pointing_ask_previews(Play *play)
{
    ask_preview(play, &play->options, offer_in_hand(play), NULL);
    ask_preview(play, &play->preview, offer_pointed(play), &play->pointed);
    seek_action(play);
}
