#include "sim/kernel/arena.h"

#include <stdlib.h>
#include <string.h>

void *arena_new(Arena *arena, size_t count, size_t size)
{
    void *memory = memory_new(count, size);
    ARRAY_PUSH(*arena, memory);
    return memory;
}

char *arena_text(Arena *arena, Bytes text)
{
    char *copy = arena_new(arena, text.size + 1, 1);
    if (text.size)
        memcpy(copy, text.data, text.size);
    return copy;
}

void arena_free(Arena *arena)
{
    EACH_ITEM (void *, memory, *arena)
        free(*memory);
    free(arena->items);
    *arena = (Arena){0};
}
