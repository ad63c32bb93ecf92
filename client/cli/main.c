#include "client/cli/cli.h"

int main(int argc, char **argv)
{
    static const SubcommandEntry subcommands[] = {
        &keygen_subcommand, &submit_subcommand, &board_subcommand, &video_subcommand,
        &report_subcommand, &admin_subcommand,  &load_subcommand};
    static const Program program = {"skep", "Keys, runs and leaderboards, for a Skep server.",
                                    SLICE(subcommands)};
    return program_main(&program, argc, argv);
}
