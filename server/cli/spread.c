#include "cli/spread.h"

#include <stdlib.h>
#include <string.h>

void spread_add(Spread *spread, int32_t value)
{
    int32_t low = 0;
    for (int32_t high = spread->bins.count; low < high;) {
        int32_t middle = (low + high) / 2;
        if (spread->bins.items[middle].value < value)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == spread->bins.count || spread->bins.items[low].value != value) {
        ARRAY_PUSH(spread->bins, (SpreadBin){0});
        SpreadBin *bin = &spread->bins.items[low];
        memmove(bin + 1, bin, (size_t)(spread->bins.count - 1 - low) * sizeof *bin);
        *bin = (SpreadBin){value};
    }
    spread->bins.items[low].count++;
    spread->count++;
}

int32_t spread_at(const Spread *spread, int32_t percent)
{
    CHECK(spread->count > 0);
    const SpreadBin *bin = spread->bins.items;
    for (int64_t rank = (spread->count - 1) * percent / 100; rank >= bin->count; bin++)
        rank -= bin->count;
    return bin->value;
}

void spread_free(Spread *spread)
{
    free(spread->bins.items);
}
