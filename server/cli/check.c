/* skepd check: lists a pack's faults, or gives its hash. */
#include <stdio.h>
#include <stdlib.h>

#include "cli/cli.h"
#include "pack/survey.h"
#include "protocol/json.h"

/* Gives the pack back, or frees it if a campaign has a fault. Only this command searches, so that
 * no server or verifier ever waits for that. */
static Pack *survey_all(Pack *pack, const PackListener *faults, SurveyListener *tell, void *context)
{
    if (!pack || survey_campaigns(pack, faults, tell, context))
        return pack;
    pack_free(pack);
    return NULL;
}

static void collect_line(void *lines, const char *line)
{
    put_text(batch_next(lines), line);
}

static void collect_survey(void *surveys, const char *hub, const Survey *survey)
{
    Buffer *out = batch_next(surveys);
    put_text(out, hub);
    put_map(out, 3);
    put_int_at(out, "states", survey->states);
    put_int_at(out, "sure", survey->sure_states);
    put_bool_at(out, "complete", !survey->gave_up);
}

static void print_fault(void *context UNUSED, const char *line)
{
    fprintf(stderr, "%s\n", line);
}

static void print_survey(void *context UNUSED, const char *hub, const Survey *survey)
{
    if (survey->gave_up)
        printf("Campaign %s: only the first %d states were searched for a dead end.\n", hub,
               survey->states);
    else
        printf("Campaign %s: no dead end in %d states. From %d, quests alone lead to an ending.\n",
               hub, survey->states, survey->sure_states);
}

static void print_untranslated(void *context UNUSED, const char *place)
{
    printf("Not translated: %s\n", place);
}

static Pack *check_as_json(const char *folder)
{
    Pack *pack = NULL;
    Batch faults = {0}, surveys = {0}, untranslated = {0};
    PackListener listener = {collect_line, &faults};
    Fault fault;
    if (pack_from_directory(folder, &listener, &pack, &fault) && !faults.count)
        collect_line(&faults, fault.message);
    pack = survey_all(pack, &listener, collect_survey, &surveys);
    if (pack)
        pack_tell_untranslated(pack, collect_line, &untranslated);
    Buffer report = {0};
    put_map(&report, (pack ? 4U : 2U) + (untranslated.count > 0));
    put_bool_at(&report, "valid", pack);
    if (pack) {
        put_bin_at(&report, "hash", hash_bytes(pack_hash(pack)));
        put_text(&report, "campaigns");
        put_batch_map(&report, &surveys);
    }
    put_text(&report, "faults");
    put_batch_array(&report, &faults);
    if (untranslated.count) {
        put_text(&report, "untranslated");
        put_batch_array(&report, &untranslated);
    }
    json_print(buffer_bytes(&report));
    buffer_free(&report);
    buffer_free(&faults.bytes);
    buffer_free(&surveys.bytes);
    buffer_free(&untranslated.bytes);
    return pack;
}

static Pack *check_as_text(const Arguments *arguments, const char *folder)
{
    Pack *pack = survey_all(cli_read_pack(arguments, folder), &(PackListener){print_fault},
                            print_survey, NULL);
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
