#include "net/site.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/hash.h"

static const char *type_of(const char *name)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".json", "application/json"},
        {".gz", NULL},
    };
    const char *extension = strrchr(name, '.');
    for (int32_t i = 0; extension && i < COUNT_OF(types); i++) {
        if (strcmp(extension, types[i][0]) == 0)
            return types[i][1];
    }
    return "application/octet-stream";
}

void site_init(Site *site, EmbeddedFiles files)
{
    *site = (Site){0};
    EACH_ITEM (EmbeddedFile, file, files) {
        Page page = {file->name, type_of(file->name), file->bytes};
        if (!page.type)
            continue;
        size_t size = strlen(file->name);
        EACH_ITEM (EmbeddedFile, twin, files) {
            if (strncmp(twin->name, file->name, size) == 0 && strcmp(twin->name + size, ".gz") == 0)
                page.gzipped = twin->bytes;
        }
        Hash hash = hash_of(file->bytes);
        (void)snprintf(page.etag, sizeof page.etag, "W/\"%.32s\"", hash_hex(&hash).text);
        ARRAY_PUSH(*site, page);
    }
}

void site_free(Site *site)
{
    free(site->items);
}

const Page *site_find(const Site *site, const char *path)
{
    const char *name = path[0] && path[1] ? path + 1 : "index.html";
    EACH_ITEM (Page, page, *site) {
        if (strcmp(page->name, name) == 0)
            return page;
    }
    return NULL;
}

bool accepts_gzip(const char *header)
{
    const char *entry = strcasestr(header, "gzip");
    if (!entry)
        return false;
    const char *weight = strcasestr(entry, "q=");
    return !weight || weight > entry + strcspn(entry, ",") || strtod(weight + 2, NULL) > 0;
}
