/* The end of a match: its score, the proof of its seed, and the way onto a board. */
#include "client/sdl/play.h"

static void draw_score(Play *play, Column *column, const Value *over)
{
    Ui *ui = play->ui;
    const Value *result = wire_get(over, "result"), *time = wire_get(over, "time_ms");
    EACH_ROW (Score, score, play->view)
        ui_pair(ui, column, COLOUR_MUTED,
                catalogue_at(&play->catalogue, SECTION_SCORES, score->def)->name.text,
                line_format("%d", score->points).text);
    ui_pair(ui, column, COLOUR_TEXT, say("hud.score").text, line_at(result, "score").text);
    ui_pair(ui, column, COLOUR_TEXT, say("sdl.result.turns").text, line_at(result, "turns").text);
    if (!wire_is_absent(time))
        ui_pair(ui, column, COLOUR_TEXT, say("sdl.result.time").text, line_of_time(time).text);
    column->y += GAP_PX;
}

static void draw_seed_proof(Play *play, Column *column)
{
    static const char *const phrases[] = {[SEED_SEALED] = "proof.sealed",
                                          [SEED_PROVEN] = "proof.proven",
                                          [SEED_SWAPPED] = "proof.swapped"};
    SeedProof proof = play->match.seed_proof;
    Colour colour = proof == SEED_SWAPPED ? play->ui->palette->bad : COLOUR_MUTED;
    if (phrases[proof])
        ui_paragraph(play->ui, column, FONT_BODY, colour, say(phrases[proof]).text);
}

static void draw_receipt(Ui *ui, Column *column, const Value *receipt)
{
    int32_t rank = value_int(receipt, "rank");
    Line text = say("results.unranked");
    if (rank)
        text = SAY(value_flag(receipt, "best") ? "results.ranked" : "results.notBest",
                   with_number("rank", rank));
    ui_paragraph(ui, column, FONT_STRONG, ui->palette->good, text.text);
    ui_paragraph(ui, column, (Font){10}, COLOUR_MUTED,
                 SAY("sdl.result.run", with_line("id", line_at(receipt, "run"))).text);
}

static void draw_submission(Play *play, Column *column)
{
    Button button = {say(play->match.submitting ? "sdl.result.verifying" : "results.submit"),
                     .key = BIND_SUBMIT, .primary = true, .about = say("sdl.result.about")};
    Fault fault;
    if (ui_button(play->ui, column, &button) && match_submit(&play->match, &fault))
        ui_toast(play->ui, fault.message);
}

Column result_dialog(Play *play)
{
    Ui *ui = play->ui;
    const Value *over = kept_value(&play->match.over), *receipt = kept_value(&play->match.receipt);
    bool won = value_is(wire_get(wire_get(over, "result"), "outcome"), "won");
    Column column =
        ui_dialog_begin(ui, &play->dialog_scroll, say(won ? "results.won" : "results.lost").text);
    draw_score(play, &column, over);
    draw_seed_proof(play, &column);
    if (receipt)
        draw_receipt(ui, &column, receipt);
    else
        draw_submission(play, &column);
    if (ui_button(ui, &column, &(Button){say("results.look"), .key = BIND_CANCEL}))
        play->result_hidden = true;
    dialog_draw_leave(play, &column);
    return column;
}
