#include "cli/cli.h"

int main(int argc, char **argv)
{
    static const SubcommandEntry subcommands[] = {
        &serve_subcommand,      &health_subcommand,      &backup_subcommand,
        &rotate_key_subcommand, &move_subcommand,        &sim_subcommand,
        &verify_subcommand,     &balance_subcommand,     &export_pack_subcommand,
        &check_subcommand,      &import_miro_subcommand, &meadow_subcommand};
    static const Program program = {"skepd", "The Skep game server, and the tools that go with it.",
                                    SLICE(subcommands), &serve_subcommand};
    return program_main(&program, argc, argv);
}
