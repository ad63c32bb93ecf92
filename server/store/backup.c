#include "store/backup.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "protocol/file.h"
#include "store/sqlite.h"

enum { STEPS_BETWEEN_LOOKS = 10000 };

static int is_stopped(void *stop)
{
    return stop && atomic_load((atomic_bool *)stop);
}

/* SQLite's stepped backup starts again at each write, and so never ends on a busy server. */
static Err vacuum_into(const char *source, const char *draft, atomic_bool *stop, Fault *fault)
{
    Database *reader = sqlite_new();
    Err err = sqlite_connect(reader, source, fault);
    if (!err) {
        sqlite3_progress_handler(as_sqlite(reader)->connection, STEPS_BETWEEN_LOOKS, is_stopped,
                                 stop);
        SQL_RUN(reader, "VACUUM INTO ?", SQL_TEXT(bytes_of(draft)));
    }
    if (!err && reader->failure)
        err = fault_set(fault, ERR_IO, "Cannot copy %s: %s.", source, reader->cause);
    database_close(reader);
    return err;
}

static bool sync_path(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    bool synced = descriptor >= 0 && fsync(descriptor) == 0;
    if (descriptor >= 0)
        (void)close(descriptor);
    return synced;
}

/* Network file systems mostly have the second way alone, and FAT the first. */
static bool move_unless_taken(const char *from, const char *to)
{
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0 ||
           (errno == EINVAL && link(from, to) == 0);
}

static Err publish(const char *draft, const char *target, Fault *fault)
{
    FilePath folder = file_path("%s", target);
    if (sync_path(draft) && move_unless_taken(draft, target) && sync_path(dirname(folder.text)))
        return ERR_NONE;
    return fault_set(fault, ERR_IO, "Cannot write %s: %s.", target, strerror(errno));
}

Err backup_make(const char *folder, const char *target, atomic_bool *stop, Fault *fault)
{
    FilePath source = sqlite_path("%s/skep.db", folder),
             draft = sqlite_path("%s" DRAFT_MARK "XXXXXX", target);
    if (access(source.text, R_OK) != 0)
        return fault_set(fault, ERR_IO, "Cannot read %s: %s.", source.text, strerror(errno));
    if (access(target, F_OK) == 0)
        return fault_set(fault, ERR_EXISTS, "%s exists already.", target);
    int descriptor = mkostemp(draft.text, O_CLOEXEC);
    if (descriptor < 0)
        return fault_set(fault, ERR_IO, "Cannot write %s: %s.", target, strerror(errno));
    (void)close(descriptor);
    Err err = vacuum_into(source.text, draft.text, stop, fault);
    if (!err)
        err = publish(draft.text, target, fault);
    (void)unlink(draft.text);
    return err;
}
