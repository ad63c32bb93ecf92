#include "host/likeness.h"

#include <unicode/unorm2.h>
#include <unicode/uspoof.h>
#include <unicode/ustring.h>

/* One code point can fold to 18, and the steps together come nowhere near this. */
enum { MAX_UNITS = 128 * MAX_NAME_POINTS };

typedef struct Units {
    UChar items[MAX_UNITS];
    int32_t count;
} Units;

static Units fold_case(const Units *text, UErrorCode *status)
{
    Units folded;
    const UNormalizer2 *normalizer = unorm2_getNFKCCasefoldInstance(status);
    folded.count =
        unorm2_normalize(normalizer, text->items, text->count, folded.items, MAX_UNITS, status);
    return folded;
}

static Units fold_look(const USpoofChecker *checker, const Units *text, UErrorCode *status)
{
    Units folded;
    folded.count =
        uspoof_getSkeleton(checker, 0, text->items, text->count, folded.items, MAX_UNITS, status);
    return folded;
}

/* As UTF-8, since a store outlives a machine's byte order. A page shows a run of spaces as one. */
static Hash hash_units(const Units *text, UErrorCode *status)
{
    char bytes[3 * MAX_UNITS];
    int32_t size = 0, kept = 0;
    u_strToUTF8(bytes, sizeof bytes, &size, text->items, text->count, status);
    CHECK(U_SUCCESS(*status));
    for (int32_t i = 0; i < size; i++) {
        if (bytes[i] != ' ' || (kept && bytes[kept - 1] != ' '))
            bytes[kept++] = bytes[i];
    }
    return hash_of((Bytes){(const uint8_t *)bytes, (size_t)kept});
}

Likeness likeness_of(const Name *name)
{
    UErrorCode status = U_ZERO_ERROR;
    USpoofChecker *checker = uspoof_open(&status);
    Units text;
    u_strFromUTF8(text.items, MAX_UNITS, &text.count, name->text, -1, &status);
    Likeness likeness;
    for (int32_t i = 0; i < NAME_FOLDS; i++) {
        Units lower = fold_case(&text, &status), folded = fold_look(checker, &lower, &status);
        likeness.folds[i] = hash_units(&folded, &status);
        /* The second fold goes by look first, while capitals are still capitals. */
        text = fold_look(checker, &text, &status);
    }
    uspoof_close(checker);
    return likeness;
}
