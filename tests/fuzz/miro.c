/* A Miro board, or with a first byte of '!' the titles of four cards, since a change to JSON
 * seldom leaves it whole. What is imported must pass the pack's check. */
#include <stdio.h>
#include <string.h>

#include "cli/miro/miro.h"
#include "tests/fuzz/fuzz.h"
#include "tests/unit/tools/scripted.h"

enum { CARDS = 4 };

/* Two bytes say which cards are connected. */
static void write_board(Bytes input, Buffer *json)
{
    uint32_t connected = input.data[1] | (uint32_t)input.data[2] << 8;
    Bytes rest = {input.data + 3, input.size - 3}, title;
    for (int32_t id = 0; id < CARDS && fuzz_next(&rest, &title); id++) {
        buffer_print(json, "{\"id\": %d, \"type\": \"card\", \"data\": {\"title\": \"", id);
        for (size_t at = 0; at < title.size; at++) {
            uint8_t byte = title.data[at];
            buffer_print(json, byte < ' ' || byte == '"' || byte == '\\' ? "\\u%04x" : "%c", byte);
        }
        buffer_print(json, "\"}}");
    }
    for (int32_t i = 0; i < CARDS * CARDS; i++) {
        if (connected >> i & 1)
            buffer_print(json,
                         "{\"id\": %d, \"startItem\": {\"id\": %d}, \"endItem\": {\"id\": %d}}",
                         100 + i, i / CARDS, i % CARDS);
    }
}

void fuzz(Bytes input)
{
    Buffer json = {0}, script = {0}, notes = {0}, faults = {0};
    Fault fault;
    if (input.size > 3 && input.data[0] == '!') {
        write_board(input, &json);
        input = buffer_bytes(&json);
    }
    if (!miro_import(input, &script, &notes, &fault)) {
        /* The test's pack needs a "start", and has an "epilogue". */
        Bytes text = buffer_bytes(&script);
        bool clashes = memmem(text.data, text.size, "\n== epilogue\n", strlen("\n== epilogue\n"));
        if (!memmem(text.data, text.size, "\n== start\n", strlen("\n== start\n")))
            buffer_print(&script, "== start\n-> end\n");
        Pack *pack = scripted_load(buffer_bytes(&script), NULL, &faults);
        (void)fputs((const char *)faults.data, stderr);
        CHECK(pack || clashes);
        pack_free(pack);
    }
    buffer_free(&json);
    buffer_free(&script);
    buffer_free(&notes);
    buffer_free(&faults);
}
