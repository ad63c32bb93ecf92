#include "protocol/base.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void check_failed(const char *condition, const char *file, int line)
{
    (void)fprintf(stderr, "%s:%d: check failed: %s\n", file, line, condition);
    abort();
}

void *memory_new(size_t count, size_t size)
{
    void *memory = count && size ? calloc(count, size) : calloc(1, 1);
    CHECK(memory);
    return memory;
}

void *memory_resize(void *memory, size_t size)
{
    memory = realloc(memory, size ? size : 1);
    CHECK(memory);
    return memory;
}

void *memory_copy(const void *data, size_t size)
{
    void *copy = memory_resize(NULL, size);
    return size ? memcpy(copy, data, size) : copy;
}

void *memory_double(void *items, int32_t count, int32_t *capacity, size_t size)
{
    CHECK(count < INT32_MAX / 2);
    *capacity = int_max(int_max(8, *capacity), count * 2);
    return memory_resize(items, (size_t)*capacity * size);
}

Bytes bytes_of(const char *text)
{
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

int bytes_compare(Bytes a, Bytes b)
{
    size_t shared = a.size < b.size ? a.size : b.size;
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : int_compare((int64_t)a.size, (int64_t)b.size);
}

bool bytes_equal(Bytes a, Bytes b)
{
    return a.size == b.size && bytes_compare(a, b) == 0;
}

bool bytes_are(Bytes bytes, const char *text)
{
    return bytes_equal(bytes, bytes_of(text));
}

void buffer_grow(Buffer *buffer, size_t more)
{
    buffer->capacity = (buffer->size + more) * 2 + 64;
    buffer->data = memory_resize(buffer->data, buffer->capacity);
}

void buffer_append(Buffer *buffer, const void *data, size_t size)
{
    if (size == 0)
        return;
    memcpy(buffer_room(buffer, size), data, size);
    buffer->size += size;
}

void buffer_print(Buffer *buffer, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    int size = vsnprintf(NULL, 0, format, values);
    va_end(values);
    CHECK(size >= 0);
    char *text = memory_new((size_t)size + 1, 1);
    va_start(values, format);
    (void)vsnprintf(text, (size_t)size + 1, format, values);
    va_end(values);
    buffer_append(buffer, text, (size_t)size);
    free(text);
}

Bytes buffer_bytes(const Buffer *buffer)
{
    return (Bytes){buffer->data, buffer->size};
}

void buffer_free(Buffer *buffer)
{
    free(buffer->data);
    *buffer = (Buffer){0};
}
