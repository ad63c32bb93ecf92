#include "tests/fuzz/fuzz.h"

#include <sodium.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    CHECK(sodium_init() >= 0);
    fuzz((Bytes){data, size});
    return 0;
}

bool fuzz_next(Bytes *rest, Bytes *part)
{
    static const uint8_t gap[] = {0xc1, 0xc1, 0xc1};
    if (rest->size == 0)
        return false;
    const uint8_t *end = memmem(rest->data, rest->size, gap, sizeof gap);
    *part = (Bytes){rest->data, end ? (size_t)(end - rest->data) : rest->size};
    *rest = end ? (Bytes){end + sizeof gap, rest->size - part->size - sizeof gap} : (Bytes){0};
    return true;
}

const Pack *fuzz_pack(void)
{
    static Pack *pack;
    if (!pack)
        pack = pack_standard();
    return pack;
}
