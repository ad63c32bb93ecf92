#include "client/core/profile.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* With "" for `name`, it gives the folder itself. */
static Err path_of(const char *name, char path[PATH_MAX], Fault *fault)
{
    const char *config = getenv("XDG_CONFIG_HOME");
    const char *home = getenv("HOME");
    bool moved = config && *config == '/';
    if (!moved && (!home || !*home))
        return fault_set(fault, ERR_IO, "HOME is not set, so name a key file with --key.");
    if (snprintf(path, PATH_MAX, "%s%s/skep/%s", moved ? config : home, moved ? "" : "/.config",
                 name) >= PATH_MAX)
        return fault_set(fault, ERR_TOO_LARGE, "The path of your home folder is too long.");
    return ERR_NONE;
}

Err profile_find(const char *name, FilePath *path, Fault *fault)
{
    return path_of(name, path->text, fault);
}

static Err make_folder(Fault *fault)
{
    char path[PATH_MAX];
    TRY(path_of("", path, fault));
    return folder_create(path, fault);
}

Err profile_find_key(const char *given, KeyFile *file, Fault *fault)
{
    *file = (KeyFile){.usual = !given};
    if (!given)
        TRY(path_of("key", file->path, fault));
    else if (snprintf(file->path, PATH_MAX, "%s", given) >= PATH_MAX)
        return fault_set(fault, ERR_TOO_LARGE, "The path of the key file is too long.");
    file->exists = access(file->path, F_OK) == 0 || errno != ENOENT;
    return ERR_NONE;
}

Err profile_make_key(const KeyFile *file, Identity *identity, Fault *fault)
{
    if (file->usual)
        TRY(make_folder(fault));
    *identity = identity_generate();
    return identity_save(file->path, identity, fault);
}

bool profile_load_name(Name *name)
{
    char path[PATH_MAX];
    Buffer text = {0};
    bool found = !path_of("name", path, NULL) && !file_read(path, MAX_NAME_BYTES, &text, NULL) &&
                 !name_read(buffer_bytes(&text), name, NULL);
    buffer_free(&text);
    return found;
}

Err profile_save_name(const Name *name, Fault *fault)
{
    char path[PATH_MAX];
    TRY(make_folder(fault));
    TRY(path_of("name", path, fault));
    return file_write(path, bytes_of(name->text), fault);
}

Err profile_create(const char *name, Bytes contents, Fault *fault)
{
    char path[PATH_MAX];
    TRY(make_folder(fault));
    TRY(path_of(name, path, fault));
    return file_create_shared(path, contents, fault);
}
