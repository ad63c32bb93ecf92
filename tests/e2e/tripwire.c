/* Preloaded into skepd. Once the file TRIPWIRE_FILE is there, the process is killed at its write or
 * sync number TRIPWIRE_AT, from 1. Half of that write gets through. */
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool trips(void)
{
    static atomic_long count;
    const char *file = getenv("TRIPWIRE_FILE"), *at = getenv("TRIPWIRE_AT");
    return file && at && access(file, F_OK) == 0 && ++count == strtol(at, NULL, 10);
}

ssize_t pwrite64(int fd, const void *buf, size_t n, off64_t offset)
{
    bool is_last = trips();
    ssize_t written = syscall(SYS_pwrite64, fd, buf, is_last ? n / 2 : n, offset);
    if (is_last)
        (void)raise(SIGKILL);
    return written;
}

int fdatasync(int fildes)
{
    if (trips())
        (void)raise(SIGKILL);
    return (int)syscall(SYS_fdatasync, fildes);
}

int fsync(int fd)
{
    return fdatasync(fd);
}
