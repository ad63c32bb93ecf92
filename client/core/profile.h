/* What a player keeps between games, in $XDG_CONFIG_HOME/skep or else ~/.config/skep: the file
 * `key`, which is who they are, the file `name`, which they offer to a server that is new, and
 * skep-sdl's settings. */
#ifndef SKEP_CLIENT_CORE_PROFILE_H
#define SKEP_CLIENT_CORE_PROFILE_H

#include <limits.h>

#include "protocol/file.h"
#include "protocol/keys.h"
#include "protocol/name.h"

/* The row of a program's flags that names another key file. */
#define KEY_FLAG                                                                          \
    {                                                                                     \
        "key", "FILE", "Your key (default: ~/.config/skep/key)", .from_environment = true \
    }

typedef struct KeyFile {
    char path[PATH_MAX];
    bool usual; /* the player did not name it, so it may not have been made yet */
    bool exists;
} KeyFile;

/* `given` is the value of --key, or NULL. */
Err profile_find_key(const char *given, KeyFile *file, Fault *fault);
/* Makes a new identity and saves it. Never overwrites. */
Err profile_make_key(const KeyFile *file, Identity *identity, Fault *fault);

/* Where any other of its files is, whether or not it exists. */
Err profile_find(const char *name, FilePath *path, Fault *fault);
/* Never overwrites. */
Err profile_create(const char *name, Bytes contents, Fault *fault);

bool profile_load_name(Name *name);
Err profile_save_name(const Name *name, Fault *fault);

#endif
