/* The operator's log, on stderr. Any thread may write to it. */
#ifndef SKEP_HOST_LOG_H
#define SKEP_HOST_LOG_H

#include "protocol/base.h"

/* Writes one line, with the time before it and its control characters made plain. Past a few lines
 * a second the rest are dropped and counted, so that a fault cannot fill the disk. */
void log_line(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
