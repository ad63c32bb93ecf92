/* A pack as a folder of files. */
#include <errno.h>
#include <fts.h>
#include <string.h>
#include <sys/stat.h>

#include "pack/pack.h"
#include "protocol/file.h"

enum { MAX_FOLDER_ENTRIES = 4096, MAX_FOLDER_BYTES = 16 * 1024 * 1024 };

typedef struct Folder {
    ARRAY_OF(EmbeddedFile) files;
    int32_t entries;
    size_t bytes;
} Folder;

static int compare_entries(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static Err add_entry(Folder *folder, FTS *walk, FTSENT *entry, Fault *fault)
{
    if (entry->fts_level > 0 && entry->fts_name[0] == '.') {
        fts_set(walk, entry, FTS_SKIP);
        return ERR_NONE;
    }
    if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_NS || entry->fts_info == FTS_ERR)
        return fault_set(fault, ERR_IO, "Cannot read %s: %s.", entry->fts_path,
                         strerror(entry->fts_errno));
    if (entry->fts_level == 0 && !S_ISDIR(entry->fts_statp->st_mode))
        return fault_set(fault, ERR_IO, "%s is not a folder.", entry->fts_path);
    if (entry->fts_info != FTS_DP && ++folder->entries > MAX_FOLDER_ENTRIES)
        return fault_set(fault, ERR_TOO_LARGE,
                         "A pack's folder holds at most %d files and folders.", MAX_FOLDER_ENTRIES);
    if ((entry->fts_info != FTS_F && entry->fts_info != FTS_SLNONE) ||
        !pack_reads_file(entry->fts_name))
        return ERR_NONE;
    Buffer contents = {0};
    Err err = file_read(entry->fts_path, MAX_FOLDER_BYTES, &contents, fault);
    ARRAY_PUSH(folder->files, (EmbeddedFile){memory_copy(entry->fts_path, entry->fts_pathlen + 1U),
                                             buffer_bytes(&contents)});
    folder->bytes += contents.size;
    if (folder->bytes > MAX_FOLDER_BYTES)
        return fault_set(fault, ERR_TOO_LARGE, "A pack's files come to at most %d bytes.",
                         MAX_FOLDER_BYTES);
    return err;
}

Err pack_from_directory(const char *path, const PackListener *listener, Pack **pack, Fault *fault)
{
    FTS *walk =
        fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, compare_entries);
    if (!walk)
        return fault_set(fault, ERR_IO, "Cannot read \"%s\": %s.", path, strerror(errno));
    Folder folder = {0};
    Err err = ERR_NONE;
    for (FTSENT *entry; !err && (entry = fts_read(walk));)
        err = add_entry(&folder, walk, entry, fault);
    fts_close(walk);
    if (!err && !folder.files.count)
        err = fault_set(fault, ERR_BAD_PACK, "There is no .json file in %s.", path);
    if (!err)
        err = pack_from_files((EmbeddedFiles){folder.files.items, folder.files.count}, listener,
                              pack, fault);
    EACH_ITEM (EmbeddedFile, file, folder.files) {
        free((void *)file->name);
        free((void *)file->bytes.data);
    }
    free(folder.files.items);
    return err;
}
