/* A player's name: 1 to 24 code points in any script, with nothing in it that cannot be seen. */
#ifndef SKEP_PROTOCOL_NAME_H
#define SKEP_PROTOCOL_NAME_H

#include "protocol/error.h"

enum { MAX_NAME_POINTS = 24, MAX_NAME_BYTES = 4 * MAX_NAME_POINTS };

typedef struct Name {
    char text[MAX_NAME_BYTES + 1];
} Name;

/* Drops the spaces around the name, and refuses with ERR_BAD_NAME if what is left is not one. */
Err name_read(Bytes text, Name *name, Fault *fault);

#endif
