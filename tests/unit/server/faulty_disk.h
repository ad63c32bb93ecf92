/* Makes SQLite's real files fail on demand, by standing in as its default file system. */
#ifndef SKEP_TESTS_FAULTY_DISK_H
#define SKEP_TESTS_FAULTY_DISK_H

#include <stdbool.h>
#include <stdint.h>

/* Before the first database is opened. */
void disk_install(void);

/* Lets `skip` more writes and syncs pass, and then fails `count` of them. */
void disk_fail(int32_t skip, int32_t count);
/* Ends that, and says whether anything failed. */
bool disk_heal(void);

int32_t disk_syncs(void);

#endif
