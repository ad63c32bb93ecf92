/* Golly's RLE files. What is written from one must be readable in its turn. */
#include "cli/rle.h"

#include "tests/fuzz/fuzz.h"

void fuzz(Bytes input)
{
    Pattern pattern = {0}, again = {0};
    Buffer written = {0};
    Fault fault;
    if (!rle_read(input, &pattern, &fault)) {
        rle_write(&pattern, &written);
        CHECK(!rle_read(buffer_bytes(&written), &again, &fault));
    }
    buffer_free(&written);
    pattern_free(&pattern);
    pattern_free(&again);
}
