/* Many small allocations with one owner, freed together. Empty when zeroed. */
#ifndef SKEP_SIM_KERNEL_ARENA_H
#define SKEP_SIM_KERNEL_ARENA_H

#include "protocol/base.h"

typedef ARRAY_OF(void *) Arena;

/* Zeroed, like memory_new. */
void *arena_new(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
/* A copy that ends in a NUL. */
char *arena_text(Arena *arena, Bytes text);
void arena_free(Arena *arena);

#endif
