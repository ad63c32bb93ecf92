#include <string.h>
#include <strings.h>

#include "pack/loader.h"
#include "protocol/json.h"

static bool ends_with(const char *name, const char *end)
{
    return strlen(name) >= strlen(end) && strcasecmp(name + strlen(name) - strlen(end), end) == 0;
}

bool file_is_script(const char *name)
{
    return ends_with(name, ".dialogue");
}

bool pack_reads_file(const char *name)
{
    return file_is_script(name) || (ends_with(name, ".json") && !ends_with(name, ".schema.json"));
}

static void load(Loader *loader, EmbeddedFiles files)
{
    if (!loader_gather(loader, files))
        return;
    put_sorted(&loader->pack->bytes, loader->source);
    if (loader->pack->bytes.size > MAX_PACK_BYTES) {
        loader_fault(loader, "Its rules come to %zu bytes, and the limit is %d.",
                     loader->pack->bytes.size, MAX_PACK_BYTES);
        return;
    }
    if (!loader->unread_ids && !json_object_size(json_object_get(loader->source, "scenarios")))
        loader_fault(loader, "It has no scenario.");
    if (!loader_inherit(loader))
        return;
    loader_read(loader);
    loader_check_entries(loader);
    loader_check_dialogue(loader);
    loader_check_loops(loader);
    loader->pack->languages = names_of(json_object_get(loader->pack->looks, "translations"));
    loader_check_looks(loader);
    loader_check_sound(loader);
}

Err pack_from_files(EmbeddedFiles files, const PackListener *listener, Pack **pack, Fault *fault)
{
    Loader loader = {
        memory_new(1, sizeof(Pack)), json_object(),         json_object(), json_object(),
        .faults = json_object(),     .lines = json_object()};
    loader.pack->entries = json_object();
    loader.pack->looks = json_object();
    load(&loader, files);
    loader_tell(&loader, listener, fault);
    json_decref(loader.source);
    json_decref(loader.damage);
    json_decref(loader.unread_ids);
    json_decref(loader.faults);
    json_decref(loader.origins);
    json_decref(loader.lines);
    if (loader.fault_count) {
        pack_free(loader.pack);
        return ERR_BAD_PACK;
    }
    loader.pack->hash = hash_of(pack_bytes(loader.pack));
    *pack = loader.pack;
    return ERR_NONE;
}

/* It goes by way of JSON, so that there is one reader. It keeps the bytes that it came as. */
Err pack_from_bytes(Bytes bytes, Pack **pack, Fault *fault)
{
    Document document;
    Fault cause;
    if (wire_decode(bytes, (WireLimits){MAX_PACK_BYTES, MAX_PACK_BYTES, MAX_PACK_DEPTH + 1},
                    &document, &cause))
        return fault_set(fault, ERR_BAD_PACK, "The pack cannot be read. %s", cause.message);
    Buffer text = {0};
    json_from_value(&document.root, &text);
    wire_free(&document);
    EmbeddedFile file = {"pack.json", buffer_bytes(&text)};
    Err err = pack_from_files((EmbeddedFiles){&file, 1}, NULL, pack, fault);
    buffer_free(&text);
    if (err)
        return err;
    buffer_free(&(*pack)->bytes);
    buffer_append(&(*pack)->bytes, bytes.data, bytes.size);
    (*pack)->hash = hash_of(bytes);
    return ERR_NONE;
}

Pack *pack_standard(void)
{
    Pack *pack;
    CHECK(pack_from_files(standard_pack_files, NULL, &pack, NULL) == ERR_NONE);
    return pack;
}

void pack_free(Pack *pack)
{
    if (!pack)
        return;
    arena_free(&pack->arena);
    buffer_free(&pack->bytes);
    json_decref(pack->entries);
    json_decref(pack->looks);
    free(pack->languages.items);
    free(pack);
}

const Rules *pack_rules(const Pack *pack)
{
    return &pack->rules;
}

Bytes pack_bytes(const Pack *pack)
{
    return buffer_bytes(&pack->bytes);
}

const Hash *pack_hash(const Pack *pack)
{
    return &pack->hash;
}
