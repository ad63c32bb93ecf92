#include <stdio.h>
#include <string.h>

#include "cli/rle.h"
#include "protocol/text.h"

typedef struct Reader {
    Bytes rest, line; /* what is left of the file after this line, and of this line */
    int32_t line_number;
    bool placed;
    int32_t left, top; /* Golly's coordinates of the pattern's corner */
    Pattern *pattern;
    Fault *fault;
} Reader;

static Bytes split_off(Bytes *text, size_t size)
{
    Bytes start = {text->data, size};
    *text = (Bytes){text->data + size, text->size - size};
    return start;
}

/* Takes bytes for as long as they are, or are not, in a set. */
static Bytes take_while(Bytes *text, const char *set, bool inside)
{
    size_t size = 0;
    while (size < text->size && (text->data[size] && strchr(set, text->data[size])) == inside)
        size++;
    return split_off(text, size);
}

/* Passes over blanks first, and has no regard to letter case. */
static bool take(Bytes *text, const char *word)
{
    take_while(text, " \t", true);
    size_t size = strlen(word);
    bool found = text->size >= size && strncasecmp((const char *)text->data, word, size) == 0;
    split_off(text, found ? size : 0);
    return found;
}

static bool is_blank(Bytes *text)
{
    return take(text, "") && !text->size;
}

static bool take_int(Bytes *text, int32_t least, int32_t *out)
{
    return !is_blank(text) &&
           text_to_int(take_while(text, "-0123456789", true), least, MAX_AMOUNT, out);
}

static bool next_line(Reader *reader)
{
    Bytes *rest = &reader->rest;
    if (!rest->size)
        return false;
    size_t size = 0;
    while (size < rest->size && rest->data[size] != '\r' && rest->data[size] != '\n')
        size++;
    reader->line = split_off(rest, size);
    reader->line_number++;
    split_off(rest, rest->size >= 2 && memcmp(rest->data, "\r\n", 2) == 0 ? 2 : rest->size > 0);
    return true;
}

/* Golly also reads S23/B3, B3S23 and 23/3. They are respelt for the meadow's own reader. */
static Err read_counts(Bytes text, LifeRule *rule, Fault *fault)
{
    Bytes rest = text;
    bool born_first = take(&rest, "B");
    bool lettered = born_first || take(&rest, "S");
    Bytes first = take_while(&rest, "012345678", true);
    bool slashed = take(&rest, "/");
    bool parted = lettered ? take(&rest, born_first ? "S" : "B") : slashed;
    Bytes second = take_while(&rest, "012345678", true);
    bool hexagonal = take(&rest, "H");
    Bytes born = born_first ? first : second, survives = born_first ? second : first;
    char respelt[40];
    int size = snprintf(respelt, sizeof respelt, "B%.*s/S%.*s%s", BYTES_ARG(born),
                        BYTES_ARG(survives), hexagonal ? "H" : "");
    bool understood = parted && is_blank(&rest) && size < (int)sizeof respelt;
    return life_rule_read(understood ? bytes_of(respelt) : text, rule, fault);
}

static Err read_rule(Bytes text, Pattern *pattern, Fault *fault)
{
    take(&text, "");
    TRY(read_counts(take_while(&text, ":", false), &pattern->rule, fault));
    if (!take(&text, ":"))
        return ERR_NONE;
    Bytes grid = text;
    pattern->torus = take(&text, "T");
    bool known = (pattern->torus || take(&text, "P")) && take_int(&text, 0, &pattern->x.size);
    pattern->y.size = pattern->x.size;
    if (!known || (take(&text, ",") && !take_int(&text, 0, &pattern->y.size)) || !is_blank(&text))
        return fault_set(fault, ERR_UNSUPPORTED,
                         "The grid must be a torus such as :T70,50 or a plane such as :P70,50, and "
                         "not \":%.*s\".",
                         BYTES_ARG(grid));
    if (pattern->x.size > MAX_MAP_SIDE || pattern->y.size > MAX_MAP_SIDE)
        return fault_set(fault, ERR_TOO_LARGE, "A grid has at most %d x %d cells.", MAX_MAP_SIDE,
                         MAX_MAP_SIDE);
    return ERR_NONE;
}

/* Two sorts of comment have a meaning: "#CXRLE Pos=X,Y", and an old way to give the rule. */
static Err read_comment(Reader *reader)
{
    Bytes *line = &reader->line;
    if (line->size > 2 && memcmp(line->data, "r ", 2) == 0 && take(line, "r"))
        return read_rule(*line, reader->pattern, reader->fault);
    for (bool extended = take(line, "CXRLE"); extended && !is_blank(line);) {
        if (!take(line, "Pos")) {
            take_while(line, " \t", false);
            continue;
        }
        reader->placed = take(line, "=") && take_int(line, -MAX_AMOUNT, &reader->left) &&
                         take(line, ",") && take_int(line, -MAX_AMOUNT, &reader->top);
        if (!reader->placed)
            return fault_set(reader->fault, ERR_MALFORMED, "A position looks like Pos=-3,12.");
    }
    return ERR_NONE;
}

/* Golly's grids are centred on 0. Along an unbounded axis, ours is centred on the pattern. */
static void lay_axis(Axis *axis, int32_t start, int32_t length)
{
    axis->bounded = axis->size > 0;
    axis->size = axis->bounded ? axis->size : MAX_MAP_SIDE;
    axis->first = (axis->bounded ? 0 : start + length / 2) - axis->size / 2;
}

static bool axis_fits(const Axis *axis, int32_t length)
{
    return length > 0 && (!axis->size || length <= axis->size);
}

static Err read_header(Reader *reader)
{
    Bytes *line = &reader->line;
    Pattern *pattern = reader->pattern;
    int32_t width = 0, height = 0;
    bool sized = take(line, "x") && take(line, "=") && take_int(line, 0, &width) &&
                 take(line, ",") && take(line, "y") && take(line, "=") &&
                 take_int(line, 0, &height);
    take(line, ",");
    if (sized && take(line, "rule") && take(line, "="))
        TRY(read_rule(*line, pattern, reader->fault));
    else if (!sized || !is_blank(line))
        return fault_set(reader->fault, ERR_MALFORMED,
                         "Expected a header such as \"x = 3, y = 3, rule = B3/S23:T70,50\".");
    /* With no position, a pattern goes in the middle of a grid, or else in its corner. */
    if (!reader->placed && (pattern->x.size || pattern->y.size)) {
        bool fits = axis_fits(&pattern->x, width) && axis_fits(&pattern->y, height);
        reader->left = -((fits ? width : pattern->x.size) / 2);
        reader->top = -((fits ? height : pattern->y.size) / 2);
    }
    lay_axis(&pattern->x, reader->left, width);
    lay_axis(&pattern->y, reader->top, height);
    pattern_clear(pattern);
    return ERR_NONE;
}

/* Where the next run goes, from the pattern's corner, and the count read for it so far. */
typedef struct Pen {
    int64_t column, row, count;
} Pen;

static Err draw_run(Reader *reader, const Pen *pen, int64_t length)
{
    Pattern *pattern = reader->pattern;
    int64_t q = pen->column + reader->left - pattern->x.first;
    int64_t r = pattern->y.size - 1 - (pen->row + reader->top - pattern->y.first);
    if (q < 0 || q + length > pattern->x.size || r < 0 || r >= pattern->y.size)
        return fault_set(reader->fault, ERR_TOO_LARGE, "A live cell is outside the %d x %d grid.",
                         pattern->x.size, pattern->y.size);
    pattern_sow(pattern, (Hex){(int32_t)q, (int32_t)r}, (int32_t)length);
    return ERR_NONE;
}

static Err read_symbol(Reader *reader, Pen *pen, uint8_t symbol)
{
    if (symbol >= '0' && symbol <= '9') {
        pen->count = pen->count * 10 + symbol - '0';
        return pen->count <= MAX_AMOUNT
                   ? ERR_NONE
                   : fault_set(reader->fault, ERR_TOO_LARGE, "A count is over %d.", MAX_AMOUNT);
    }
    int64_t length = pen->count ? pen->count : 1;
    if (symbol == 'o' || symbol == 'A')
        TRY(draw_run(reader, pen, length));
    else if (symbol != 'b' && symbol != '.' && symbol != '$')
        return fault_set(reader->fault, ERR_MALFORMED,
                         "Expected b, o, $, ! or a count, and not \"%c\".", symbol ? symbol : '?');
    *pen = symbol == '$' ? (Pen){0, pen->row + length} : (Pen){pen->column + length, pen->row};
    return ERR_NONE;
}

static Err read_lines(Reader *reader)
{
    Pen pen = {0};
    bool headed = false;
    while (next_line(reader)) {
        Bytes *line = &reader->line;
        if (take(line, "#")) {
            TRY(headed ? ERR_NONE : read_comment(reader));
        } else if (headed) {
            for (size_t i = 0; i < line->size; i++) {
                if (line->data[i] == '!')
                    return ERR_NONE;
                if (line->data[i] != ' ' && line->data[i] != '\t')
                    TRY(read_symbol(reader, &pen, line->data[i]));
            }
        } else if (!is_blank(line)) {
            TRY(read_header(reader));
            headed = true;
        }
    }
    return fault_set(reader->fault, ERR_MALFORMED, "The file ends before %s.",
                     headed ? "the \"!\" that closes a pattern" : "any pattern");
}

Err rle_read(Bytes text, Pattern *pattern, Fault *fault)
{
    *pattern = (Pattern){0};
    CHECK(life_rule_read(bytes_of("B3/S23"), &pattern->rule, NULL) == ERR_NONE);
    Fault cause;
    Reader reader = {text, .pattern = pattern, .fault = &cause};
    take(&reader.rest, "\xef\xbb\xbf");
    Err err = read_lines(&reader);
    return err ? fault_set(fault, err, "line %d: %s", int_max(1, reader.line_number), cause.message)
               : ERR_NONE;
}
