/* From the choice of an offer to its command. */
#include "client/sdl/play.h"

enum { MOST_SKIPS = 20 };

void play_complete(Play *play, const Value *offer, Hex tile, const char *text)
{
    Buffer command = {0};
    offer_write(play, offer, &tile, text, &command);
    Fault fault;
    bool taken = match_command(&play->match, buffer_bytes(&command), &fault) == ERR_NONE;
    ui_toast(play->ui, taken ? "" : fault.message);
    buffer_free(&command);
    if (offer_does(offer, "read"))
        play->letter = line_at(wire_get(offer, "cmd"), "letter");
    play_put_off_hint(play);
    kept_set(&play->question, NULL);
    if (play->ui->act.shifted || offer_does(offer, "cook") || offer_does(offer, "kick"))
        return;
    play->group = (Line){0};
    kept_set(&play->aimed, NULL);
}

void play_choose_at(Play *play, const Value *offer, Hex tile)
{
    bool grave = offer_does(offer, "resign") || offer_does(offer, "call_wave") ||
                 offer_does(offer, "demolish") || offer_does(offer, "conclude") ||
                 offer_does(offer, "bargain");
    if (!offer_asks(offer, "text") && !grave) {
        play_complete(play, offer, tile, NULL);
        return;
    }
    kept_set(&play->question, offer);
    play->question_tile = tile;
    play->question_text = (Line){0};
}

static void aim(Play *play, const Value *offer)
{
    /* The tile that a hint lights may fit the building in the hint's rotation alone. */
    const Value *hinted = wire_get(play_hint(play), "cmd");
    if (offer_leads_to(offer, hinted))
        play->rotation = int_clamp(value_int(hinted, "rotation"), 0, HEX_DIRECTIONS - 1);
    kept_set(&play->aimed, offer);
}

void play_choose(Play *play, const Value *offer)
{
    Line refusal = play_refusal(play, offer);
    if (*refusal.text) {
        ui_toast(play->ui, refusal.text);
        return;
    }
    play->ui->focus.button = 0;
    if (offer_asks(offer, "tile"))
        aim(play, offer);
    else
        play_choose_at(play, offer, (Hex){0});
}

void play_select(Play *play, Id piece)
{
    const Piece *selected = piece_find(play, piece);
    if (selected)
        play->followed = selected->at;
    play->selected = piece;
    play->passed_over = 0;
    play->group = (Line){0};
    play->panel_scroll.offset_px = 0;
    play->ui->focus.button = 0;
    kept_set(&play->aimed, NULL);
}

void play_select_idle(Play *play)
{
    const Piece *next = piece_next_that(play, piece_is_idle, play->selected);
    if (!next)
        return;
    play_select(play, next->id);
    pointing_jump(play, next->at);
}

static bool is_own(const Play *play, const Piece *piece)
{
    return piece->seat == play->match.seat;
}

void play_select_lone(Play *play)
{
    if (pieces_count(play, is_own) != 1)
        return;
    const Piece *lone = piece_next_that(play, is_own, 0);
    play_select(play, lone->id);
    camera_keep_in_view(&play->camera, lone->at);
}

void play_open(Play *play, Id piece, const char *sort)
{
    play_select(play, piece);
    play->group = line_format("%s", sort);
}

void play_step_back(Play *play)
{
    if (kept_value(&play->aimed))
        kept_set(&play->aimed, NULL);
    else
        play_select(play, *play->group.text ? play->selected : 0);
}

void play_skip(Play *play)
{
    const Value *offer = offer_find(&play->colony_menu, "end_turn");
    if (offer && play_awaits(play, play->seat)) {
        play_choose(play, offer);
        play->skips_left = MOST_SKIPS - 1;
    }
}

void play_go_on_skipping(Play *play)
{
    if (play->ui->act.type != ACT_NONE || pieces_count(play, piece_is_threat) > 0 ||
        play_conversation(play))
        play->skips_left = 0;
    int32_t left = play->skips_left;
    if (left > 0 && !play_is_busy(play) && !match_is_waiting(&play->match) &&
        play_awaits(play, play->seat)) {
        play_skip(play);
        play->skips_left = left - 1;
    }
}
