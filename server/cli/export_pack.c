/* skepd export-pack: writes the standard pack's files out, for editing. */
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "protocol/file.h"

static bool holds_anything(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    bool found = false;
    for (const struct dirent *entry; !found && (entry = readdir(folder));)
        found = strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
    (void)closedir(folder);
    return found;
}

static Err write_file(const char *folder, const EmbeddedFile *file, Fault *fault)
{
    char *path;
    CHECK(asprintf(&path, "%s/%s", folder, file->name) >= 0);
    char *slash = strrchr(path, '/');
    *slash = '\0';
    Err err = folder_create_shared(path, fault);
    *slash = '/';
    if (!err)
        err = file_create_shared(path, file->bytes, fault);
    free(path);
    return err;
}

static Err write_pack(const char *folder, Fault *fault)
{
    if (holds_anything(folder))
        return fault_set(fault, ERR_EXISTS, "%s exists and is not empty. Name a new folder.",
                         folder);
    EACH_ITEM (EmbeddedFile, file, standard_pack_files)
        TRY(write_file(folder, file, fault));
    return ERR_NONE;
}

static int run(const Arguments *arguments)
{
    const char *folder = arguments_operand(arguments, 0);
    if (!folder[0])
        return program_misuse(arguments, "DIR cannot be empty.");
    Fault fault;
    if (write_pack(folder, &fault))
        return program_fail(arguments, &fault);
    printf("Wrote %d files to %s.\n", standard_pack_files.count, folder);
    return EXIT_SUCCESS;
}

const Subcommand export_pack_subcommand = {
    "export-pack", "Write the standard pack to a new folder, for editing", "DIR", 1, 1, .run = run};
