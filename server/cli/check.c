/* skepd check: lists a pack's faults, or gives its hash. */
#include <stdio.h>
#include <stdlib.h>

#include "cli/cli.h"
#include "protocol/json.h"

static void collect_line(void *lines, const char *line)
{
    put_text(batch_next(lines), line);
}

static void print_untranslated(void *context UNUSED, const char *place)
{
    printf("Not translated: %s\n", place);
}

static Pack *check_as_json(const char *folder)
{
    Pack *pack = NULL;
    Batch faults = {0};
    Fault fault;
    if (pack_from_directory(folder, &(PackListener){collect_line, &faults}, &pack, &fault) &&
        !faults.count)
        collect_line(&faults, fault.message);
    Batch untranslated = {0};
    if (pack)
        pack_tell_untranslated(pack, collect_line, &untranslated);
    Buffer report = {0};
    put_map(&report, 2U + (pack != NULL) + (untranslated.count > 0));
    put_bool_at(&report, "valid", pack);
    if (pack)
        put_bin_at(&report, "hash", hash_bytes(pack_hash(pack)));
    put_text(&report, "faults");
    put_batch_array(&report, &faults);
    if (untranslated.count) {
        put_text(&report, "untranslated");
        put_batch_array(&report, &untranslated);
    }
    json_print(buffer_bytes(&report));
    buffer_free(&report);
    buffer_free(&faults.bytes);
    buffer_free(&untranslated.bytes);
    return pack;
}

static Pack *check_as_text(const Arguments *arguments, const char *folder)
{
    Pack *pack = cli_read_pack(arguments, folder);
    if (pack) {
        pack_tell_untranslated(pack, print_untranslated, NULL);
        printf("No faults.\nHash: %s\n", hash_hex(pack_hash(pack)).text);
    }
    return pack;
}

static int run(const Arguments *arguments)
{
    const char *folder = arguments_operand(arguments, 0);
    Pack *pack = arguments_switch(arguments, "json") ? check_as_json(folder)
                                                     : check_as_text(arguments, folder);
    int status = pack ? EXIT_SUCCESS : EXIT_FAILURE;
    pack_free(pack);
    return status;
}

static const Flag flags[] = {JSON_FLAG};

const Subcommand check_subcommand = {
    "check", "Check a pack, and name the file and place of each fault", "DIR", 1, 1, SLICE(flags),
    run};
