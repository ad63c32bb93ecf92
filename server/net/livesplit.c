/* LiveSplit's XML. Its segments have one order, so they are those of the personal best, in the
 * order in which that run met them. With no such run they are the scenario's objectives. */
#include <string.h>

#include "net/exports.h"

static Bytes text_at(const Value *map, const char *key)
{
    Bytes text = {0};
    wire_text(wire_get(map, key), &text);
    return text;
}

static int64_t number_at(const Value *map, const char *key)
{
    int64_t number = 0;
    wire_int(wire_get(map, key), 0, INT64_MAX, &number);
    return number;
}

/* XML has no way to write U+FFFE, U+FFFF or most control characters. */
static void print_escaped(Bytes text, Buffer *out)
{
    for (size_t i = 0; i < text.size; i++) {
        uint8_t byte = text.data[i];
        if (i >= 2 && byte >= 0xbe && text.data[i - 1] == 0xbf && text.data[i - 2] == 0xef)
            byte = 0xbd;
        if (byte < ' ')
            byte = ' ';
        if (strchr("<>&\"", byte))
            buffer_print(out, "&#%d;", byte);
        else
            buffer_append(out, &byte, 1);
    }
}

/* As .NET writes a TimeSpan. It writes nothing for a time that is not known. */
static void print_real_time(const Value *timed, Buffer *out)
{
    long long time_ms = number_at(timed, "time_ms"), seconds = time_ms / 1000;
    if (wire_is_absent(wire_get(timed, "time_ms")))
        return;
    buffer_print(out, "<RealTime>");
    if (seconds >= 24LL * 3600)
        buffer_print(out, "%lld.", seconds / 3600 / 24);
    buffer_print(out, "%02lld:%02lld:%02lld.%03lld0000</RealTime>", seconds / 3600 % 24,
                 seconds / 60 % 60, seconds % 60, time_ms % 1000);
}

static Bytes name_of(const Value *training, Bytes objective)
{
    const Value *objectives = wire_get(training, "objectives");
    for (size_t i = 0; i < wire_length(objectives); i++) {
        if (bytes_equal(text_at(wire_at(objectives, i), "id"), objective))
            return text_at(wire_at(objectives, i), "name");
    }
    return objective;
}

static const Value *best_segment(const Value *training, Bytes previous, Bytes objective)
{
    const Value *segments = wire_get(training, "segments");
    for (size_t i = 0; i < wire_length(segments); i++) {
        const Value *segment = wire_at(segments, i);
        if (bytes_equal(text_at(segment, "previous"), previous) &&
            bytes_equal(text_at(segment, "objective"), objective))
            return segment;
    }
    return NULL;
}

static void print_segments(const Value *training, Buffer *out)
{
    bool has_best = wire_length(wire_get(training, "splits")) > 0;
    const Value *splits = wire_get(training, has_best ? "splits" : "objectives");
    Bytes previous = {0};
    for (size_t i = 0; i < wire_length(splits); i++) {
        Bytes objective = text_at(wire_at(splits, i), has_best ? "objective" : "id");
        buffer_print(out, "    <Segment>\n      <Name>");
        print_escaped(name_of(training, objective), out);
        buffer_print(out, "</Name>\n      <Icon />\n"
                          "      <SplitTimes><SplitTime name=\"Personal Best\">");
        print_real_time(wire_at(splits, i), out);
        buffer_print(out, "</SplitTime></SplitTimes>\n      <BestSegmentTime>");
        print_real_time(best_segment(training, previous, objective), out);
        buffer_print(out, "</BestSegmentTime>\n      <SegmentHistory />\n    </Segment>\n");
        previous = objective;
    }
}

static void print_variable(Bytes name, Bytes value, Buffer *out)
{
    if (value.size == 0)
        return;
    buffer_print(out, "      <Variable name=\"");
    print_escaped(name, out);
    buffer_print(out, "\">");
    print_escaped(value, out);
    buffer_print(out, "</Variable>\n");
}

static void print_metadata(const Value *training, Buffer *out)
{
    buffer_print(out, "  <Metadata>\n    <Run id=\"\" />\n"
                      "    <Platform usesEmulator=\"False\" />\n    <Region />\n    <Variables>\n");
    print_variable(bytes_of("seed"), text_at(training, "seed"), out);
    print_variable(bytes_of("day"), text_at(training, "day"), out);
    const Value *options = wire_get(training, "options");
    for (size_t i = 0; i < wire_pairs(options); i++) {
        Bytes choice = {0};
        wire_text(wire_value(options, i), &choice);
        print_variable(wire_key(options, i), choice, out);
    }
    buffer_print(
        out, "      <Variable name=\"seats\">%lld</Variable>\n    </Variables>\n  </Metadata>\n",
        (long long)number_at(training, "seats"));
}

void export_lss(const Value *training, Buffer *out)
{
    buffer_print(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<Run version=\"1.7.0\">\n"
                      "  <GameIcon />\n  <GameName>Skep</GameName>\n  <CategoryName>");
    print_escaped(text_at(training, "name"), out);
    buffer_print(out, " (%.*s)</CategoryName>\n", BYTES_ARG(text_at(training, "kind")));
    print_metadata(training, out);
    buffer_print(out,
                 "  <Offset>00:00:00</Offset>\n  <AttemptCount>%lld</AttemptCount>\n"
                 "  <AttemptHistory />\n  <Segments>\n",
                 (long long)number_at(training, "attempts"));
    print_segments(training, out);
    buffer_print(out, "  </Segments>\n  <AutoSplitterSettings />\n</Run>\n");
}
