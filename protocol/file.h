/* Whole files, read and written in one call. Each refusal names the path and the cause. */
#ifndef SKEP_PROTOCOL_FILE_H
#define SKEP_PROTOCOL_FILE_H

#include <limits.h>

#include "protocol/error.h"

typedef struct FilePath {
    char text[PATH_MAX + 1];
} FilePath;

/* One that does not fit is cut to a length that the system refuses. */
FilePath file_path(const char *format, ...) PRINTF_LIKE(1, 2);

/* Appends the file to `out`, which the caller frees even after a refusal. */
Err file_read(const char *path, size_t limit_bytes, Buffer *out, Fault *fault);

/* Creates the file, or replaces what it held. */
Err file_write(const char *path, Bytes contents, Fault *fault);

/* Creates a file of mode 0600. Refuses with ERR_EXISTS if there is one already. */
Err file_create_private(const char *path, Bytes contents, Fault *fault);

/* Makes a folder of mode 0700 and those above it, unless they exist. */
Err folder_create(const char *path, Fault *fault);

/* The same two, with whatever modes the umask allows. */
Err file_create_shared(const char *path, Bytes contents, Fault *fault);
Err folder_create_shared(const char *path, Fault *fault);

#endif
