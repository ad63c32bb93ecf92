/* The pieces of the view: which is what, and which is where. */
#include "client/sdl/play.h"

const Piece *piece_find(const Play *play, Id id)
{
    return table_get(&play->view->tables[TABLE_PIECE], id);
}

const Entry *piece_kind(const Play *play, const Piece *piece)
{
    return catalogue_at(&play->catalogue, SECTION_PIECES, piece->kind);
}

bool piece_is(const Play *play, const Piece *piece, PieceClass class)
{
    return piece_kind(play, piece)->class == class;
}

Tier piece_tier(const Play *play, const Piece *piece)
{
    if (piece_is(play, piece, CLASS_UNIT))
        return piece->work || piece->workplace ? TIER_WORKER : TIER_FIGHTER;
    return piece_is(play, piece, CLASS_BUILDING) ? TIER_BUILDING : TIER_PROP;
}

bool piece_is_idle(const Play *play, const Piece *piece)
{
    return piece->seat == play->match.seat && piece_tier(play, piece) == TIER_FIGHTER &&
           piece->order == ORDER_NONE && piece->points > 0;
}

bool piece_is_foe(const Play *play, const Piece *piece)
{
    return piece->team != play->match.team && piece->team != TEAM_NEUTRAL;
}

bool piece_is_threat(const Play *play, const Piece *piece)
{
    return piece_is_foe(play, piece) && piece_tier(play, piece) == TIER_FIGHTER;
}

int32_t piece_tiles(const Play *play, const Piece *piece, Hex tiles[MAX_PIECE_TILES])
{
    const Value *shape = wire_get(piece_kind(play, piece)->value, "shape");
    int32_t count = 0;
    tiles[count++] = piece->at;
    for (size_t i = 0; i < wire_length(shape) && count < MAX_PIECE_TILES; i++) {
        Hex offset;
        if (tile_read(wire_at(shape, i), 0, &offset) && !hex_equal(offset, (Hex){0}))
            tiles[count++] = hex_add(piece->at, hex_rotate(offset, piece->facing));
    }
    return count;
}

static bool covers(const Play *play, const Piece *piece, Hex tile)
{
    Hex tiles[MAX_PIECE_TILES];
    for (int32_t i = piece_tiles(play, piece, tiles) - 1; i >= 0; i--) {
        if (hex_equal(tiles[i], tile))
            return true;
    }
    return false;
}

static int64_t interest_of(const Play *play, const Piece *piece)
{
    return ((int64_t)piece_tier(play, piece) << 32) - piece->id;
}

const Piece *piece_next_at(const Play *play, Hex tile, const Piece *after)
{
    const Piece *best = NULL;
    EACH_ROW (Piece, piece, play->view) {
        if (covers(play, piece, tile) &&
            (!after || interest_of(play, piece) < interest_of(play, after)) &&
            (!best || interest_of(play, piece) > interest_of(play, best)))
            best = piece;
    }
    return best;
}

const Piece *piece_next_that(const Play *play, PieceTest *test, Id after)
{
    const Piece *next = NULL;
    EACH_ROW (Piece, piece, play->view) {
        bool better = !next || (next->id <= after && piece->id > after);
        if (better && test(play, piece))
            next = piece;
    }
    return next;
}

int32_t pieces_count(const Play *play, PieceTest *test)
{
    int32_t count = 0;
    EACH_ROW (Piece, piece, play->view)
        count += test(play, piece);
    return count;
}

Line piece_energy(const Play *play, const Piece *piece)
{
    const Entry *kind = piece_kind(play, piece);
    if (kind->capacity)
        return SAY("piece.charges", with_number("charges", piece->charges),
                   with_number("capacity", kind->capacity));
    if (kind->needs)
        return SAY("piece.supply", with_number("supply", piece->supply),
                   with_number("needs", kind->needs));
    return (Line){0};
}

Colour side_colour(const Play *play, int32_t team, int32_t seat)
{
    const Palette *palette = play->ui->palette;
    if (team == play->match.team)
        return seat == play->match.seat ? palette->own : palette->ally;
    return palette->teams[int_clamp(team, 0, TEAM_NEUTRAL)];
}
