#include "tests/unit/server/faulty_disk.h"

#include <sqlite3.h>

#include "protocol/base.h"

/* The real file system has one set of methods for a database, and another for its log. */
typedef struct Methods {
    sqlite3_io_methods faulty; /* first, so that one is the other */
    const sqlite3_io_methods *real;
} Methods;

static struct {
    sqlite3_vfs faulty, *real;
    Methods methods[2];
    int32_t skip, count, syncs;
    bool has_failed;
} disk;

static const sqlite3_io_methods *real_methods(const sqlite3_file *file)
{
    return ((const Methods *)file->pMethods)->real;
}

static bool fails_now(void)
{
    if (disk.count == 0 || disk.skip-- > 0)
        return false;
    disk.count--;
    disk.has_failed = true;
    return true;
}

static int write_file(sqlite3_file *file, const void *data, int size, sqlite3_int64 offset)
{
    if (!fails_now())
        return real_methods(file)->xWrite(file, data, size, offset);
    real_methods(file)->xWrite(file, data, size / 2, offset);
    return SQLITE_FULL;
}

static int sync_file(sqlite3_file *file, int flags)
{
    disk.syncs++;
    return fails_now() ? SQLITE_IOERR_FSYNC : real_methods(file)->xSync(file, flags);
}

static int open_file(sqlite3_vfs *vfs UNUSED, const char *name, sqlite3_file *file, int flags,
                     int *opened_flags)
{
    int status = disk.real->xOpen(disk.real, name, file, flags, opened_flags);
    if (status != SQLITE_OK)
        return status;
    Methods *methods = &disk.methods[(flags & SQLITE_OPEN_MAIN_DB) != 0];
    *methods = (Methods){*file->pMethods, file->pMethods};
    methods->faulty.xWrite = write_file;
    methods->faulty.xSync = sync_file;
    file->pMethods = &methods->faulty;
    return SQLITE_OK;
}

void disk_install(void)
{
    disk.real = sqlite3_vfs_find(NULL);
    disk.faulty = *disk.real;
    disk.faulty.zName = "faulty";
    disk.faulty.xOpen = open_file;
    CHECK(sqlite3_vfs_register(&disk.faulty, true) == SQLITE_OK);
}

void disk_fail(int32_t skip, int32_t count)
{
    disk.skip = skip;
    disk.count = count;
    disk.has_failed = false;
}

bool disk_heal(void)
{
    disk.count = 0;
    return disk.has_failed;
}

int32_t disk_syncs(void)
{
    return disk.syncs;
}
