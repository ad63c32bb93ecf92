/* The real clocks and dice, and what the system says of this process. */
#ifndef SKEP_CLI_MACHINE_H
#define SKEP_CLI_MACHINE_H

#include "host/ports.h"

int64_t machine_time_ms(void);
int64_t machine_steady_us(void);
Ports machine_ports(Workers workers, Storage storage);
/* Has a worker give the system back the memory that is free. */
void machine_return_memory(Workers workers);
/* The process's memory, and the disk that holds `folder`, unless that is NULL. */
void machine_put_metrics(const char *folder, Buffer *out);

#endif
