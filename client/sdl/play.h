/* The screen of a match: what the player is doing, and the server's advice on it. It knows no rule.
 * What can be done comes from `menu`, and what that would do from `preview` (docs/views.md).
 *
 * orders.c and pointing.c turn acts into commands. The other files that include this each read or
 * draw one part. */
#ifndef SKEP_CLIENT_SDL_PLAY_H
#define SKEP_CLIENT_SDL_PLAY_H

#include "client/core/match.h"
#include "client/core/query.h"
#include "client/sdl/controls.h"
#include "client/sdl/ground.h"

enum { MAX_NEWS = 60, MAX_FLASHES = 128, MAX_PIECE_TILES = 64 };

typedef struct News {
    Line text;
    Colour colour;
    int32_t turn;
    bool placed; /* it befell a piece, at: */
    Hex at;
} News;

/* An event, while the board shows it. */
typedef struct Flash {
    Report report;
    uint64_t start_ms;
} Flash;

typedef struct Play Play;
/* Begins a dialog and fills it. Gives its column, which the caller ends. */
typedef Column Dialog(Play *play);

struct Play {
    Ui *ui;
    Match match;
    Query catalogue_query;
    Catalogue catalogue;
    /* These point into the mirror. They are set at each frame that draws a map. */
    const State *view;
    const Game *game;
    const Seat *seat;

    Camera camera;
    Ground ground;
    Hex followed;  /* where the selected piece was at the last frame */
    Id shown_foe;  /* the last that the player has asked to look at */
    bool pointing; /* the cursor is on `pointed`, a tile of the map */
    bool by_keys;  /* the keys have moved it since the pointer last did */
    Hex pointed;
    size_t passed_over; /* offers that previews have shown to be of no use there */
    bool striking;      /* it has been clicked, and the action for it is still being sought */
    bool arrived;       /* in the match or in a room, and its lone piece is yet to be selected */
    Id selected;
    Line group; /* the `do` whose offers the panel lists, or empty for its top level */
    Kept aimed; /* the offer that the next click on a tile completes */
    int32_t rotation;
    Kept question; /* an offer that waits for text or for consent, with these two: */
    Hex question_tile;
    Line question_text;
    Query colony_menu, piece_menu;
    Query moment;           /* the words for the conversation */
    Id set_aside;           /* the conversation that the player has left for later */
    Query options, preview; /* of the offer in hand: without a tile, and at `pointed` */

    ARRAY_OF(News) news;
    int32_t news_turn;      /* in which the next event falls */
    int32_t news_direction; /* from which the next wave to land comes */
    ARRAY_OF(Flash) flashes;
    uint64_t hint_ms;   /* when the player will have stalled */
    int32_t skips_left; /* turns that are yet to be ended unasked, unless news comes first */
    Scroll status_scroll, panel_scroll, dialog_scroll;
    Dialog *dialog; /* the one that is open, or NULL */
    bool in_menu, result_hidden, leaving;
    Line letter;   /* the id of the one that is being read */
    bool going_on; /* to whichever match its campaign is in now */
};

/* play.c */
Play *play_new(Ui *ui, Client *client, const char *match);
void play_free(Play *play);
void play_frame(Play *play);
/* Whether an answer is due that the player's next act may depend on. */
bool play_is_busy(const Play *play);
Scene play_scene(const Play *play);
/* The catalogue's entry for the match's scenario. */
const Value *play_scenario(const Play *play);
/* The server's hint, once the player has stalled or asked for it. Otherwise NULL. */
const Value *play_hint(const Play *play);
/* Starts the wait for the hint anew. */
void play_put_off_hint(Play *play);
bool play_awaits(const Play *play, const Seat *seat);
Line play_player_name(const Play *play, int32_t seat);
/* The `refusal` of an offer or a preview, in words. Empty if it has none. */
Line play_refusal(const Play *play, const Value *advice);

/* orders.c */
/* Gives the offer's command, or else takes it in hand or asks about it first. */
void play_choose(Play *play, const Value *offer);
/* The same for an offer that has its tile. */
void play_choose_at(Play *play, const Value *offer, Hex tile);
/* Sends the offer's command, with what it asks for. */
void play_complete(Play *play, const Value *offer, Hex tile, const char *text);
void play_select(Play *play, Id piece);
void play_select_idle(Play *play);
/* Selects the player's piece, if they have just one. */
void play_select_lone(Play *play);
/* Lists the offers of one sort, of a piece or with 0 of the colony. */
void play_open(Play *play, Id piece, const char *sort);
/* Lets go of the offer in hand, or else of the open list, or else of the selection. */
void play_step_back(Play *play);
/* Ends this turn, and more after it until something needs attention. */
void play_skip(Play *play);
void play_go_on_skipping(Play *play);

/* pointing.c */
void pointing_take_input(Play *play);
/* Puts the keys' cursor on a tile, and brings that into view. */
void pointing_jump(Play *play, Hex tile);
/* Keeps `options` and `preview` up with the cursor. The match must be online. */
void pointing_ask_previews(Play *play);

/* pieces.c */
typedef enum Tier { TIER_PROP, TIER_WORKER, TIER_BUILDING, TIER_FIGHTER } Tier;
typedef bool PieceTest(const Play *play, const Piece *piece);

const Piece *piece_find(const Play *play, Id id);
const Entry *piece_kind(const Play *play, const Piece *piece);
bool piece_is(const Play *play, const Piece *piece, PieceClass class);
/* A click goes to the highest on a tile. A fighter is steered by hand, and a worker runs itself. */
Tier piece_tier(const Play *play, const Piece *piece);
bool piece_is_idle(const Play *play, const Piece *piece);
bool piece_is_foe(const Play *play, const Piece *piece);
bool piece_is_threat(const Play *play, const Piece *piece);
int32_t piece_tiles(const Play *play, const Piece *piece, Hex tiles[MAX_PIECE_TILES]);
/* Goes through what stands on a tile, likeliest target first. `after` is NULL to start. */
const Piece *piece_next_at(const Play *play, Hex tile, const Piece *after);
/* Goes round and round those that pass a test. NULL if none does. */
const Piece *piece_next_that(const Play *play, PieceTest *test, Id after);
int32_t pieces_count(const Play *play, PieceTest *test);
/* What it holds and what it is supplied with, in words. Empty for most. */
Line piece_energy(const Play *play, const Piece *piece);
/* The player's own, their allies', or another team's. */
Colour side_colour(const Play *play, int32_t team, int32_t seat);

/* offers.c */
bool offer_asks(const Value *offer, const char *what);
bool offer_does(const Value *offer, const char *name);
/* Whether the offer, once it has what it asks for, may be that command. */
bool offer_leads_to(const Value *offer, const Value *command);
const Value *offer_find(const Query *menu, const char *name);
/* Makes the same offer for a tile of the player's choice. */
void offer_with_tile(const Value *offer, Kept *made);
Entry offer_command(const Play *play, const Value *offer);
Entry offer_subject(const Play *play, const Value *offer);
Line offer_label(const Play *play, const Value *offer);
Line offer_price(const Play *play, const Value *offer);
/* With NULL for `tile` or `text`, the command goes without. */
void offer_write(const Play *play, const Value *offer, const Hex *tile, const char *text,
                 Buffer *out);
bool tile_read(const Value *array, size_t first, Hex *tile);

/* conversation.c */
/* The one that waits for the player, or NULL. */
const Conversation *play_conversation(const Play *play);
/* Keeps `moment` up with the view. The match must be online. */
void conversation_ask(Play *play);
void conversation_draw_resume(Play *play, Column *column);

/* hub.c */
/* The id of the hub of the campaign that the match is a part of. Empty if there is none. */
Line play_hub(const Play *play);
bool play_is_hub(const Play *play);
/* Whether the offer names the quest or the landing that is planned. */
bool hub_has_chosen(const Play *play, const Value *offer);
void hub_draw_status(Play *play, Column *column);
void hub_draw_foot(Play *play, Column *column);
Dialog homecoming_dialog, letter_dialog;

/* home.c */
void home_draw_status(Play *play, Column *column);
/* What a bargain gives and takes. */
void home_draw_terms(Play *play, Column *column, const Entry *bargain);

/* news.c */
void news_take(Play *play);
void news_draw(Play *play, Column *column);

/* flashes.c */
void flashes_take(Play *play);
/* Where a piece is drawn, which trails its tile for a moment after it has moved. */
Pixel flashes_place(const Play *play, const Piece *piece);
void flashes_draw(Play *play);

/* links.c */
/* A portal stands on the side of its wall that it faces. */
Pixel portal_place(const Play *play, const Piece *portal);
void links_draw(Play *play);

/* race.c */
Hex racer_drift(const Piece *racer);
void race_draw_marks(Play *play);
void race_draw_status(Play *play, Column *column);

/* board.c. `percent` is of a tile's size. */
void board_mark(Play *play, Hex tile, Shape shape, int32_t percent, Colour colour);

/* Each of these is a file of that name. The bar gives its height. */
void board_draw(Play *play);
void tokens_draw(Play *play);
void banners_draw(Play *play);
int32_t bar_draw(Play *play, Box screen);
void status_draw(Play *play, Box box);
void panel_draw(Play *play, Box box);
void portrait_draw(Play *play, Column *column, const Piece *piece);

/* dialogs.c, and a file for each of the larger */
Dialog *dialog_due(const Play *play);
Dialog conversation_dialog, room_dialog, menu_dialog, result_dialog;
void dialog_draw_leave(Play *play, Column *column);

#endif
