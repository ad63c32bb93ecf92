/* What every file needs: checks, memory, byte strings and small arithmetic. */
#ifndef SKEP_PROTOCOL_BASE_H
#define SKEP_PROTOCOL_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include "schema/limits.h"

/* Stops the process on a mistake of ours, in release builds too. No input may reach one. */
#define CHECK(condition) ((condition) ? (void)0 : check_failed(#condition, __FILE__, __LINE__))
_Noreturn void check_failed(const char *condition, const char *file, int line);

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define UNUSED __attribute__((unused))
#define ALWAYS_INLINE inline __attribute__((always_inline))

#define COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

/* A constant run of items, and the initialiser that makes one from an array. */
#define SLICE_OF(Type)     \
    struct {               \
        const Type *items; \
        int32_t count;     \
    }
#define SLICE(array)           \
    {                          \
        array, COUNT_OF(array) \
    }

/* A growing array, empty when zeroed. Its owner frees `items`. */
#define ARRAY_OF(Type)           \
    struct {                     \
        Type *items;             \
        int32_t count, capacity; \
    }
#define ARRAY_MAKE_ROOM(array) \
    ((array).items =           \
         memory_grow((array).items, (array).count, &(array).capacity, sizeof *(array).items))
#define ARRAY_PUSH(array, ...) \
    (ARRAY_MAKE_ROOM(array), (array).items[(array).count] = __VA_ARGS__, (void)(array).count++)
/* The same for an item that the caller then fills in: gives its address. */
#define ARRAY_ADD(array) (ARRAY_MAKE_ROOM(array), &(array).items[(array).count++])

/* Empties it, and gives its memory back. */
#define ARRAY_FREE(array) \
    (free((array).items), (array).items = NULL, (void)((array).count = (array).capacity = 0))

/* The same for one that will be filled again: its next item finds as much room as it had. */
#define ARRAY_REST(array) (free((array).items), (array).items = NULL, (void)((array).count = 0))

/* Loops over a slice or an array. */
#define EACH_ITEM(Type, item, list)                                                           \
    for (Type const *item = (list).items; (list).count && item < (list).items + (list).count; \
         item++)

/* Every collection has a limit, so running out of memory is not an input error: these abort.
 * What they return is released with free(), and only memory_new zeroes it. */
void *memory_new(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_copy(const void *data, size_t size) __attribute__((returns_nonnull));
void *memory_double(void *items, int32_t count, int32_t *capacity, size_t size)
    __attribute__((returns_nonnull));

/* As realloc. The new room is not zeroed. */
void *memory_resize(void *memory, size_t size) __attribute__((returns_nonnull));

/* Makes room for item number `count`. The new room is not zeroed. */
static inline void *memory_grow(void *items, int32_t count, int32_t *capacity, size_t size)
{
    return items && count < *capacity ? items : memory_double(items, count, capacity, size);
}

/* Bytes that someone else owns. Text in one has no NUL: print it with "%.*s", BYTES_ARG(text). */
typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;
#define BYTES_ARG(bytes) (int)(bytes).size, (const char *)(bytes).data

Bytes bytes_of(const char *text);
bool bytes_equal(Bytes a, Bytes b);
bool bytes_are(Bytes bytes, const char *text);
int bytes_compare(Bytes a, Bytes b);

/* Bytes that grow. Empty when zeroed. */
typedef struct Buffer {
    uint8_t *data;
    size_t size, capacity;
} Buffer;

void buffer_grow(Buffer *buffer, size_t more);

/* Gives the end of the bytes, with room for `more` after it. The caller adds to `size`. */
static inline uint8_t *buffer_room(Buffer *buffer, size_t more)
{
    if (!buffer->data || more > buffer->capacity - buffer->size)
        buffer_grow(buffer, more);
    return buffer->data + buffer->size;
}

void buffer_append(Buffer *buffer, const void *data, size_t size);
/* Appends text, without a NUL. */
void buffer_print(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
Bytes buffer_bytes(const Buffer *buffer);
void buffer_free(Buffer *buffer);

/* Files compiled into a program by skep_embed (cmake/Embed.cmake), sorted by name. */
typedef struct EmbeddedFile {
    const char *name;
    Bytes bytes;
} EmbeddedFile;
typedef SLICE_OF(EmbeddedFile) EmbeddedFiles;

static inline int32_t int_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t int_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int64_t int64_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int32_t int_clamp(int64_t value, int32_t least, int32_t most)
{
    return value < least ? least : value > most ? most : (int32_t)value;
}

/* Clears the lowest bit that is set, of which there must be one, and gives its number. */
static inline int32_t bits_take(uint64_t *bits)
{
    int32_t lowest = __builtin_ctzll(*bits);
    *bits &= *bits - 1;
    return lowest;
}

static inline int int_compare(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

#endif
