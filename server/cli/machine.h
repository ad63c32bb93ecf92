/* The real clock, dice and threads, and what the system says of this process. */
#ifndef SKEP_CLI_MACHINE_H
#define SKEP_CLI_MACHINE_H

#include <uv.h>

#include "host/ports.h"

int64_t machine_time_ms(void);
/* Before anything has been given to libuv's workers. */
Ports machine_ports(uv_loop_t *loop, Storage storage);
/* Has a worker give the system back the memory that is free. */
void machine_return_memory(uv_loop_t *loop);
/* The process's memory, and the disk that holds `folder`, unless that is NULL. */
void machine_put_metrics(const char *folder, Buffer *out);

#endif
