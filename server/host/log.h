/* The operator's log, on stderr. Any thread may write to it. */
#ifndef SKEP_HOST_LOG_H
#define SKEP_HOST_LOG_H

#include "protocol/base.h"

typedef enum LogLevel { LOG_INFO, LOG_ERROR } LogLevel;

/* From now on each line is {time, level, message}. Only before there is a second thread. */
void log_as_json(void);

/* Writes one line, with the time before it and its control characters made plain. Past a few lines
 * a second the rest are dropped and counted, so that a fault cannot fill the disk. */
void log_write(LogLevel level, const char *format, ...) PRINTF_LIKE(2, 3);
#define log_line(...) log_write(LOG_INFO, __VA_ARGS__)
#define log_error(...) log_write(LOG_ERROR, __VA_ARGS__)

#endif
