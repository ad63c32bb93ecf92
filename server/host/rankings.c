#include "host/rankings.h"

#include <stdlib.h>

Board board_of(const Terms *terms, int64_t closes_ms)
{
    Board board = {*terms, terms->kind == KIND_DAILY ? closes_ms : 0};
    if (terms->kind != KIND_SET_SEED)
        board.terms.seed = (Buffer){0};
    return board;
}

Hash board_hash(const Board *board)
{
    const Terms *terms = &board->terms;
    Buffer parts = {0};
    put_bin(&parts, hash_bytes(&terms->pack));
    put_string(&parts, buffer_bytes(&terms->scenario));
    put_text(&parts, kind_name(terms->kind));
    put_string(&parts, buffer_bytes(&terms->seed));
    put_raw(&parts, buffer_bytes(&terms->options));
    put_int(&parts, terms->seat_count);
    put_int(&parts, board->closes_ms);
    Hash hash = hash_prefixed("skep-board-1", buffer_bytes(&parts));
    buffer_free(&parts);
    return hash;
}

BoardPlace place_of(RunKind kind, const Result *result, int64_t time_ms)
{
    if (kind == KIND_BLIND)
        return (BoardPlace){time_ms, -(int64_t)result->score};
    if (kind == KIND_DAILY)
        return (BoardPlace){-(int64_t)result->score, result->turns};
    return (BoardPlace){result->turns, -(int64_t)result->score};
}

int32_t place_score(RunKind kind, BoardPlace place)
{
    return -int_clamp(kind == KIND_DAILY ? place.major : place.minor, -MAX_AMOUNT, MAX_AMOUNT);
}

static const char *const review_names[REVIEW_COUNT] = {"none", "reviewed", "struck"};

const char *review_name(Review review)
{
    return review_names[review];
}

bool review_read(Bytes name, Review *review)
{
    for (Review each = 0; each < REVIEW_COUNT; each++) {
        if (bytes_are(name, review_names[each])) {
            *review = each;
            return true;
        }
    }
    return false;
}

void stored_run_free(StoredRun *run)
{
    buffer_free(&run->file);
    buffer_free(&run->times);
}

void run_notes_free(RunNotes *notes)
{
    terms_free(&notes->terms);
    for (int32_t i = 0; i < notes->signer_count; i++)
        buffer_free(&notes->signers[i].credit.splits);
}

void career_free(Career *career)
{
    for (int32_t i = 0; i < career->bests.count; i++)
        terms_free(&career->bests.items[i].board.terms);
    free(career->bests.items);
    free(career->blind.items);
    free(career->strikes.items);
}
