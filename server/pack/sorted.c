/* JSON in the one order that a pack's hash and its Refs depend on: keys by their bytes. */
#include <string.h>

#include "pack/loader.h"

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const Text *)a, *(const Text *)b);
}

json_t *object_in(json_t *parent, const char *key)
{
    if (!json_object_get(parent, key))
        json_object_set_new(parent, key, json_object());
    return json_object_get(parent, key);
}

Names names_of(json_t *object)
{
    Names names = {0};
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        ARRAY_PUSH(names, json_object_iter_key(at));
    if (names.count)
        qsort(names.items, (size_t)names.count, sizeof *names.items, compare_names);
    return names;
}

void put_sorted(Buffer *out, json_t *json)
{
    if (json_is_object(json)) {
        Names names = names_of(json);
        put_map(out, (size_t)names.count);
        EACH_ITEM (Text, name, names) {
            put_text(out, *name);
            put_sorted(out, json_object_get(json, *name));
        }
        free(names.items);
    } else if (json_is_array(json)) {
        put_array(out, json_array_size(json));
        for (size_t i = 0; i < json_array_size(json); i++)
            put_sorted(out, json_array_get(json, i));
    } else if (json_is_string(json)) {
        put_text(out, json_string_value(json));
    } else if (json_is_real(json)) {
        put_value(out, &(Value){MSGPACK_OBJECT_FLOAT64, {.f64 = json_real_value(json)}});
    } else if (json_is_integer(json)) {
        put_int(out, json_integer_value(json));
    } else if (json_is_boolean(json)) {
        put_bool(out, json_is_true(json));
    } else {
        put_nil(out);
    }
}
