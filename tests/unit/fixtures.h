/* What the tests of the protocol and the server share. Link skep_json. */
#ifndef SKEP_TESTS_FIXTURES_H
#define SKEP_TESTS_FIXTURES_H

#include <ftw.h>
#include <stdio.h>

#include "protocol/json.h"
#include "protocol/keys.h"
#include "tests/unit/test.h"

/* A string literal, which may hold NULs. */
#define LITERAL(text) ((Bytes){(const uint8_t *)(text), sizeof(text) - 1})
/* JSON, written without quoting its quotes. */
#define JSON(...) #__VA_ARGS__

/* `call` is given `&fault`, and must refuse with `err` and a message that holds `part`. */
#define assert_refused(call, err, part)                     \
    do {                                                    \
        Fault fault = {0};                                  \
        assert_string_equal(err_code(call), err_code(err)); \
        assert_int_equal(fault.code, err);                  \
        assert_contains(fault.message, part);               \
    } while (0)

#define assert_ok(call)                    \
    do {                                   \
        Fault fault = {0};                 \
        if ((call) != ERR_NONE)            \
            fail_msg("%s", fault.message); \
    } while (0)

/* A decoded value that owns its bytes. */
typedef struct Parsed {
    Buffer bytes;
    Document document;
} Parsed;

static inline Parsed parse_wire(Buffer bytes)
{
    Parsed parsed = {bytes};
    assert_ok(wire_decode(buffer_bytes(&bytes), WIRE_SERVER_LIMITS, &parsed.document, &fault));
    return parsed;
}

static inline Parsed parse_json(const char *json)
{
    Buffer bytes = {0};
    assert_ok(json_to_wire(bytes_of(json), &bytes, &fault));
    return parse_wire(bytes);
}

static inline void parsed_free(Parsed *parsed)
{
    wire_free(&parsed->document);
    buffer_free(&parsed->bytes);
}

/* Compares MessagePack with JSON, whatever the spaces in that. */
static inline void assert_json(Bytes encoded, const char *json)
{
    Parsed expected = parse_json(json);
    Buffer texts[2] = {0};
    json_from_wire(encoded, &texts[0]);
    json_from_value(&expected.document.root, &texts[1]);
    for (int32_t i = 0; i < 2; i++)
        buffer_append(&texts[i], "", 1);
    assert_string_equal((char *)texts[0].data, (char *)texts[1].data);
    for (int32_t i = 0; i < 2; i++)
        buffer_free(&texts[i]);
    parsed_free(&expected);
}

/* The same identity for the same number, in every run. */
static inline Identity test_identity(int32_t number)
{
    return identity_from_seed((uint8_t[KEY_BYTES]){(uint8_t)number, (uint8_t)(number >> 8)});
}

typedef struct Path {
    char text[256];
} Path;

static inline Path folder_new(void)
{
    Path folder = {P_tmpdir "/skep-test-XXXXXX"};
    assert_non_null(mkdtemp(folder.text));
    return folder;
}

static inline Path path_in(const Path *folder, const char *name)
{
    Path path;
    assert_in_range(snprintf(path.text, sizeof path.text, "%s/%s", folder->text, name), 0,
                    sizeof path.text - 1);
    return path;
}

static inline int remove_entry(const char *path, const struct stat *status UNUSED, int type UNUSED,
                               struct FTW *walk UNUSED)
{
    return remove(path);
}

static inline void folder_remove(const Path *folder)
{
    assert_int_equal(nftw(folder->text, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
}

#endif
