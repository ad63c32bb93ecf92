/* skep video and skep report: what a player can add to a run. */
#include "client/cli/cli.h"

static int link_video(const Arguments *arguments)
{
    const char *url = arguments_operand(arguments, 1);
    Batch fields = {0};
    put_text_at(batch_next(&fields), "run", arguments_operand(arguments, 0));
    put_text_at(batch_next(&fields), "url", url);
    return remote_tell(arguments, "video", &fields,
                       url[0] ? "The video is linked." : "The run links no video now.");
}

static const Flag video_flags[] = {SERVER_FLAG, KEY_FLAG, INVITE_FLAG, JSON_FLAG};

const Subcommand video_subcommand = {
    .name = "video",
    .summary = "Link a video to a run that you signed, or with \"\" take the link away",
    .operands = "RUN URL",
    .least_operands = 2,
    .most_operands = 2,
    .flags = SLICE(video_flags),
    .run = link_video,
};

static int report(const Arguments *arguments)
{
    int32_t turn = 0;
    if (!arguments_int(arguments, "turn", 1, MAX_TURNS, &turn))
        return EXIT_USAGE;
    Batch fields = {0};
    put_text_at(batch_next(&fields), "run", arguments_operand(arguments, 0));
    put_int_at(batch_next(&fields), "turn", turn);
    put_text_at(batch_next(&fields), "reason", arguments_operand(arguments, 1));
    return remote_tell(arguments, "dispute", &fields, "The moderators have your report.");
}

static const Flag report_flags[] = {{"turn", "N", "The turn to look at", .required = true},
                                    SERVER_FLAG,
                                    KEY_FLAG,
                                    INVITE_FLAG,
                                    JSON_FLAG};

const Subcommand report_subcommand = {
    .name = "report",
    .summary = "Ask the moderators to look at a run",
    .operands = "RUN REASON",
    .least_operands = 2,
    .most_operands = 2,
    .flags = SLICE(report_flags),
    .run = report,
};
