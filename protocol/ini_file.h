/* INI files of settings, on inih, as people and their editors write them. This is the target
 * skep_ini, apart from skep_protocol. */
#ifndef SKEP_PROTOCOL_INI_FILE_H
#define SKEP_PROTOCOL_INI_FILE_H

#include "protocol/error.h"

enum { MAX_INI_BYTES = 64 * 1024 };

typedef struct IniPair {
    const char *section; /* empty before the first */
    const char *name;    /* ASCII */
    const char *value;   /* UTF-8, without its quotes. It may be empty. */
} IniPair;

typedef Err IniReader(void *context, IniPair pair, Fault *fault);

/* Gives each pair to `read`, and stops at the first refusal, which it prefixes with the path and
 * the line. The text need not end with a NUL. */
Err ini_file_parse(const char *path, Bytes text, IniReader *read, void *context, Fault *fault);

/* Whether `given` is a name such as "some-name", in either case, and with '_' or '-'. */
bool ini_name_is(const char *given, const char *name);

#endif
