#include "protocol/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static Err failed(const char *verb, const char *path, Fault *fault)
{
    Err err = errno == EEXIST ? ERR_EXISTS : ERR_IO;
    return fault_set(fault, err, "Cannot %s %s: %s.", verb, path, strerror(errno));
}

FilePath file_path(const char *format, ...)
{
    FilePath path;
    va_list values;
    va_start(values, format);
    (void)vsnprintf(path.text, sizeof path.text, format, values);
    va_end(values);
    return path;
}

Err file_read(const char *path, size_t limit_bytes, Buffer *out, Fault *fault)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return failed("read", path, fault);
    uint8_t block[16384];
    size_t total = 0;
    while (total <= limit_bytes && !feof(file) && !ferror(file)) {
        size_t size = fread(block, 1, sizeof block, file);
        buffer_append(out, block, size);
        total += size;
    }
    Err err = ferror(file) ? failed("read", path, fault) : ERR_NONE;
    (void)fclose(file);
    if (total > limit_bytes)
        return fault_set(fault, ERR_TOO_LARGE, "%s is longer than the limit of %zu bytes.", path,
                         limit_bytes);
    return err;
}

static Err write_and_close(int descriptor, const char *path, Bytes contents, Fault *fault)
{
    FILE *file = fdopen(descriptor, "wb");
    CHECK(file);
    bool whole = contents.size == 0 || fwrite(contents.data, contents.size, 1, file) == 1;
    /* A pipe or a terminal cannot be synced, and says so with EINVAL. */
    bool kept = whole && fflush(file) == 0 && (fsync(descriptor) == 0 || errno == EINVAL);
    Err err = kept ? ERR_NONE : failed("write", path, fault);
    (void)fclose(file);
    return err;
}

Err file_write(const char *path, Bytes contents, Fault *fault)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    return descriptor < 0 ? failed("write", path, fault)
                          : write_and_close(descriptor, path, contents, fault);
}

static Err create_file(const char *path, Bytes contents, mode_t mode, Fault *fault)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor < 0)
        return failed("create", path, fault);
    Err err = write_and_close(descriptor, path, contents, fault);
    if (err)
        (void)unlink(path);
    return err;
}

Err file_create_private(const char *path, Bytes contents, Fault *fault)
{
    return create_file(path, contents, 0600, fault);
}

Err file_create_shared(const char *path, Bytes contents, Fault *fault)
{
    return create_file(path, contents, 0666, fault);
}

static Err create_folders(const char *path, mode_t mode, Fault *fault)
{
    size_t size = strlen(path);
    char *part = memory_new(size + 1, 1);
    Err err = ERR_NONE;
    for (size_t end = 0; end < size && !err; end++) {
        part[end] = path[end];
        if ((path[end + 1] == '/' || end + 1 == size) && mkdir(part, mode) != 0 && errno != EEXIST)
            err = failed("make the folder", part, fault);
    }
    free(part);
    return err;
}

Err folder_create(const char *path, Fault *fault)
{
    return create_folders(path, 0700, fault);
}

Err folder_create_shared(const char *path, Fault *fault)
{
    return create_folders(path, 0777, fault);
}
