#include "store/libpq.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <uv.h>

#include "host/log.h"

static Libpq functions;

static void *found(void *address)
{
    if (address)
        return address;
    log_error("A PostgreSQL store needs libpq 14 or later. %s.", dlerror());
    exit(EXIT_FAILURE);
}

static void load(void)
{
    void *library = found(dlopen("libpq.so.5", RTLD_NOW));
#define FIND(name) *(void **)&functions.name = found(dlsym(library, #name));
    LIBPQ_FUNCTIONS(FIND)
#undef FIND
}

const Libpq *libpq(void)
{
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, load);
    return &functions;
}
