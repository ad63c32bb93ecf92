/* skepd import-miro: prints a Miro board's dialogue trees in the text format. */
#include <stdio.h>
#include <stdlib.h>

#include "cli/cli.h"
#include "cli/miro/miro.h"
#include "protocol/file.h"

static int run(const Arguments *arguments)
{
    const char *path = arguments_operand(arguments, 0);
    Buffer board = {0}, dialogue = {0}, notes = {0};
    Fault fault, cause;
    Err err = file_read(path, MAX_BOARD_BYTES, &board, &fault);
    if (!err && miro_import(buffer_bytes(&board), &dialogue, &notes, &cause))
        err = fault_set(&fault, cause.code, "%s: %s", path, cause.message);
    if (notes.size)
        (void)fwrite(notes.data, 1, notes.size, stderr);
    if (!err)
        (void)fwrite(dialogue.data, 1, dialogue.size, stdout);
    buffer_free(&board);
    buffer_free(&dialogue);
    buffer_free(&notes);
    return err ? program_fail(arguments, &fault) : EXIT_SUCCESS;
}

const Subcommand import_miro_subcommand = {
    "import-miro", "Print a Miro board's dialogue trees in the text format", "BOARD.json", 1, 1,
    .run = run};
