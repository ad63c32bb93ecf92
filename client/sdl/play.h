/* The screen of a match: what the player is doing, and the server's advice on it. It knows no rule.
 * What can be done comes from `menu`, and what that would do from `preview` (docs/views.md).
 *
 * play.c turns acts into commands. The other files that include this each draw one part. */
#ifndef SKEP_CLIENT_SDL_PLAY_H
#define SKEP_CLIENT_SDL_PLAY_H

#include "client/core/match.h"
#include "client/core/query.h"
#include "client/sdl/camera.h"
#include "client/sdl/catalogue.h"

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

typedef struct Play {
    Ui *ui;
    Match match;
    Query catalogue_query;
    Catalogue catalogue;
    /* These point into the mirror. They are set at each frame that draws a map. */
    const State *view;
    const Game *game;
    const Seat *seat;

    Camera camera;
    bool pointing; /* the pointer is over `pointed`, a tile of the map */
    Hex pointed;
    size_t passed_over; /* offers that previews have shown to do the foe there no harm */
    bool striking;      /* that foe has been clicked, and the attack on it is still being sought */
    Id selected;
    Line group; /* the `do` whose offers the panel lists, or empty for its top level */
    Kept aimed; /* the offer that the next click on a tile completes */
    int32_t rotation;
    Kept question; /* an offer that waits for text or for consent, with these two: */
    Hex question_tile;
    Line question_text;
    Query colony_menu, piece_menu;
    Query options, preview; /* of the offer in hand: without a tile, and at `pointed` */

    ARRAY_OF(News) news;
    int32_t news_turn; /* in which the next event falls */
    ARRAY_OF(Flash) flashes;
    uint64_t commanded_ms; /* when the player last gave a command, or the turn began */
    int32_t skips_left;    /* turns that are yet to be ended unasked, unless news comes first */
    Scroll status_scroll, panel_scroll, dialog_scroll;
    bool paused, result_hidden, leaving;
} Play;

/* play.c */
Play *play_new(Ui *ui, Client *client, const char *match);
void play_free(Play *play);
void play_frame(Play *play);
/* Whether an answer is due that the player's next act may depend on. */
bool play_is_busy(const Play *play);
void play_choose(Play *play, const Value *offer);
/* Sends the offer's command, with what it asks for. */
void play_complete(Play *play, const Value *offer, Hex tile, const char *text);
void play_select(Play *play, Id piece);
void play_select_idle(Play *play);
/* Lists the colony's offers of one sort. */
void play_open(Play *play, const char *sort);
/* Ends this turn, and more after it until something needs attention. */
void play_skip(Play *play);
/* The server's hint, once the player has stalled or asked for it. Otherwise NULL. */
const Value *play_hint(const Play *play);
bool play_awaits(const Play *play, const Seat *seat);
Line play_player_name(const Play *play, int32_t seat);

/* pieces.c */
const Piece *piece_find(const Play *play, Id id);
const Entry *piece_kind(const Play *play, const Piece *piece);
bool piece_is(const Play *play, const Piece *piece, PieceClass class);
/* A unit that is steered by hand, unlike a worker, which runs itself. */
bool piece_is_fighter(const Play *play, const Piece *piece);
bool piece_is_idle(const Play *play, const Piece *piece);
bool piece_is_foe(const Play *play, const Piece *piece);
int32_t piece_tiles(const Play *play, const Piece *piece, Hex tiles[MAX_PIECE_TILES]);
/* Goes through what stands on a tile, likeliest target first. `after` is NULL to start. */
const Piece *piece_next_at(const Play *play, Hex tile, const Piece *after);
/* The player's own, their allies', or another team's. */
Colour side_colour(const Play *play, int32_t team, int32_t seat);
void pieces_draw(Play *play);

/* offers.c */
bool offer_asks(const Value *offer, const char *what);
bool offer_does(const Value *offer, const char *name);
/* Whether the offer, once it has what it asks for, may be that command. */
bool offer_leads_to(const Value *offer, const Value *command);
const Value *offer_find(const Query *menu, const char *name);
Entry offer_subject(const Play *play, const Value *offer);
Line offer_label(const Play *play, const Value *offer);
Line offer_price(const Play *play, const Value *offer);
/* With NULL for `tile` or `text`, the command goes without. */
void offer_write(const Play *play, const Value *offer, const Hex *tile, const char *text,
                 Buffer *out);
bool tile_read(const Value *array, size_t first, Hex *tile);

/* news.c */
void news_take(Play *play);
/* Where a piece is drawn, which trails its tile for a moment after it has moved. */
Pixel news_piece_place(const Play *play, const Piece *piece);
void news_draw_flashes(Play *play);

void board_draw(Play *play);
void hud_draw_bar(Play *play, Box box);
void hud_draw_status(Play *play, Box box);
void hud_draw_banner(Play *play);
void panel_draw(Play *play, Box box);
bool dialog_is_open(const Play *play);
void dialog_draw(Play *play);

#endif
