#include "tests/unit/tools/modded.h"

#include <stdio.h>

#include "protocol/json.h"
#include "tests/unit/test.h"

static void add_line(void *faults, const char *line)
{
    buffer_append(faults, line, strlen(line));
    buffer_append(faults, "\n", 1);
}

Pack *modded_load(EmbeddedFiles files, Buffer *faults)
{
    ARRAY_OF(EmbeddedFile) all = {0};
    EACH_ITEM (EmbeddedFile, standard, standard_pack_files) {
        bool replaced = false;
        EACH_ITEM (EmbeddedFile, file, files)
            replaced |= strcmp(file->name, standard->name) == 0;
        if (!replaced)
            ARRAY_PUSH(all, *standard);
    }
    EACH_ITEM (EmbeddedFile, file, files)
        ARRAY_PUSH(all, *file);
    Pack *pack = NULL;
    Fault fault = {0};
    Err err = pack_from_files((EmbeddedFiles){all.items, all.count},
                              &(PackListener){add_line, faults}, &pack, &fault);
    assert_int_equal(err, faults->size ? ERR_BAD_PACK : ERR_NONE);
    assert_int_equal(fault.code, err);
    buffer_append(faults, "", 1);
    free(all.items);
    return pack;
}

Err modded_command(Sim *sim, int32_t seat, Fault *fault, const char *format, ...)
{
    char text[400];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    Buffer encoded = {0};
    Document document;
    Command command;
    assert_int_equal(json_to_wire(bytes_of(text), &encoded, NULL), ERR_NONE);
    assert_int_equal(wire_decode(buffer_bytes(&encoded), WIRE_CLIENT_LIMITS, &document, NULL),
                     ERR_NONE);
    assert_int_equal(command_read(sim_setup(sim)->rules, &document.root, &command, NULL), ERR_NONE);
    wire_free(&document);
    buffer_free(&encoded);
    return sim_submit(sim, seat, &command, fault);
}
