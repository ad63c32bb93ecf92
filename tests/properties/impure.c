/* What purity.sh has to catch: a clock, output, a file by way of the protocol, and a global. */
#include <stdio.h>
#include <time.h>

#include "protocol/file.h"

long impure(void);

long impure(void)
{
    static long calls;
    (void)fprintf(stderr, "%d", file_write("file", bytes_of(""), NULL));
    return ++calls + time(NULL);
}
