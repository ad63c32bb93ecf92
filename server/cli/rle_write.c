#include <stdio.h>
#include <string.h>

#include "cli/rle.h"

enum { LINE_WIDTH = 70 };

typedef struct Writer {
    Buffer *out;
    int column;
} Writer;

/* Columns and rows of the grid, from its top left. The far edges are not part of it. */
typedef struct Box {
    int32_t left, top, right, bottom;
} Box;

static bool is_alive(const Pattern *pattern, int32_t column, int32_t row)
{
    return pattern_is_alive(pattern, (Hex){column, pattern->y.size - 1 - row});
}

static Box live_box(const Pattern *pattern)
{
    Box box = {pattern->x.size, pattern->y.size};
    for (int32_t row = 0; row < pattern->y.size; row++) {
        for (int32_t column = 0; column < pattern->x.size; column++) {
            if (is_alive(pattern, column, row))
                box = (Box){int_min(box.left, column), int_min(box.top, row),
                            int_max(box.right, column + 1), row + 1};
        }
    }
    return box.right ? box : (Box){0};
}

static void write_text(Buffer *out, const char *text)
{
    buffer_append(out, text, strlen(text));
}

static void write_counts(Buffer *out, const char *prefix, uint16_t mask)
{
    write_text(out, prefix);
    for (int32_t count = 0; mask >> count; count++) {
        if (mask >> count & 1)
            write_text(out, (char[]){(char)('0' + count), '\0'});
    }
}

static void write_header(const Pattern *pattern, Box box, Buffer *out)
{
    const Axis *x = &pattern->x, *y = &pattern->y;
    char text[100];
    (void)snprintf(text, sizeof text,
                   "#CXRLE Pos=%d,%d\nx = %d, y = %d, rule = ", x->first + box.left,
                   y->first + box.top, box.right - box.left, box.bottom - box.top);
    write_text(out, text);
    write_counts(out, "B", pattern->rule.born);
    write_counts(out, "/S", pattern->rule.survives);
    write_text(out, pattern->rule.hexagonal ? "H" : "");
    (void)snprintf(text, sizeof text, ":%c%d,%d\n", pattern->torus ? 'T' : 'P',
                   x->bounded ? x->size : 0, y->bounded ? y->size : 0);
    write_text(out, x->bounded || y->bounded ? text : "\n");
}

static void write_run(Writer *writer, int32_t length, char symbol)
{
    if (!length)
        return;
    char run[16];
    int size = length > 1 ? snprintf(run, sizeof run, "%d%c", length, symbol)
                          : snprintf(run, sizeof run, "%c", symbol);
    if (writer->column + size > LINE_WIDTH) {
        write_text(writer->out, "\n");
        writer->column = 0;
    }
    write_text(writer->out, run);
    writer->column += size;
}

void rle_write(const Pattern *pattern, Buffer *out)
{
    Box box = live_box(pattern);
    write_header(pattern, box, out);
    Writer writer = {out};
    /* Line ends and dead cells are written only once a live cell follows them. */
    for (int32_t row = box.top, pen_row = row; row < box.bottom; row++) {
        for (int32_t start = box.left, pen_column = start; start < box.right; start++) {
            int32_t end = start;
            while (end < box.right && is_alive(pattern, end, row))
                end++;
            if (end == start)
                continue;
            write_run(&writer, row - pen_row, '$');
            write_run(&writer, start - pen_column, 'b');
            write_run(&writer, end - start, 'o');
            pen_row = row;
            start = pen_column = end;
        }
    }
    write_run(&writer, 1, '!');
    write_text(out, "\n");
}
