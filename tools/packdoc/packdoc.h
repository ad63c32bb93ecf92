/* Describes the format of a pack on stdout, from the tables that the reader itself goes by. */
#ifndef SKEP_TOOLS_PACKDOC_H
#define SKEP_TOOLS_PACKDOC_H

#include <stdio.h>

#include "pack/format.h"
#include "sim/kernel/system.h"

/* schema/pack.schema.json, for editors. */
void json_schema_print(void);
/* docs/pack-reference.md, for people. */
void reference_print(void);

/* The field of a Piece that holds a stat, which has its range and its meaning. */
const FieldInfo *stat_field(int32_t stat);

#endif
