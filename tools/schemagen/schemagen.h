/* Prints the declarations under schema/ in other forms. Both leave out what the server never
 * sends. */
#ifndef SKEP_TOOLS_SCHEMAGEN_H
#define SKEP_TOOLS_SCHEMAGEN_H

#include <stdio.h>

#include "protocol/error.h"
#include "protocol/schema.h"

/* Every enumeration. Ends with NULL. */
extern const Words *const all_words[];

/* The browser client's types and tag tables. */
void typescript_print(void);

/* docs/reference.md */
void reference_print(void);

#endif
