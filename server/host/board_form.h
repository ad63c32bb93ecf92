/* Boards in public: which one a query names, and how one and its entries are written. */
#ifndef SKEP_HOST_BOARD_FORM_H
#define SKEP_HOST_BOARD_FORM_H

#include "host/core.h"

/* Gives the terms of a run that would go on that board, which the caller frees, and the board,
 * which borrows from them. */
Err board_read_query(const Host *host, const BoardQuery *query, const Pack *pack, Terms *terms,
                     Board *board, Fault *fault);

/* Writes BOARD_PAIRS pairs. `daily_seed` may be empty, and is shown only once its day has closed.
 */
enum { BOARD_PAIRS = 9 };
void board_write(const Host *host, const Board *board, Bytes daily_seed, Buffer *out);

/* Writes ENTRY_PAIRS pairs. */
enum { ENTRY_PAIRS = 11 };
void board_write_entry(const Host *host, const Board *board, const BoardRow *row, Buffer *out);
/* Writes `name` and `key`. A key that has never logged in goes by its fingerprint. */
void player_write(const Player *player, Buffer *out);

void cursor_write(const BoardPlace *place, Buffer *out);
Err cursor_read(Bytes text, BoardPlace *place, Fault *fault);

#endif
