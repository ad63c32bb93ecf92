/* The standard pack with more files in it, as a modder would have it. */
#ifndef SKEP_TESTS_MODDED_H
#define SKEP_TESTS_MODDED_H

#include "pack/pack.h"

/* A file with the name of a standard one takes its place. Gives NULL if there are faults, and
 * appends a line for each to `faults`, and then a NUL. */
Pack *modded_load(EmbeddedFiles files, Buffer *faults);

/* Submits a command that is written in JSON. */
Err modded_command(Sim *sim, int32_t seat, Fault *fault, const char *format, ...) PRINTF_LIKE(4, 5);

#endif
