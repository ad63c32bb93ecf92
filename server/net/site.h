/* The browser client's files, ready to be served. */
#ifndef SKEP_NET_SITE_H
#define SKEP_NET_SITE_H

#include "protocol/base.h"

typedef struct Page {
    const char *name, *type;
    Bytes plain, gzipped; /* the second may be empty */
    char etag[40];        /* weak, since it stands for both */
} Page;

typedef ARRAY_OF(Page) Site;

void site_init(Site *site, EmbeddedFiles files);
void site_free(Site *site);
/* By a URL's path. NULL if there is none. */
const Page *site_find(const Site *site, const char *path);

/* Whether an Accept-Encoding header allows gzip. */
bool accepts_gzip(const char *header);

#endif
