#include <stdlib.h>

#include "client/cli/cli.h"
#include "client/core/http.h"
#include "protocol/json.h"

int caller_read(const Arguments *arguments, Caller *caller)
{
    Fault fault;
    if (address_parse(arguments_text(arguments, "server"), &caller->address, &fault))
        return program_misuse(arguments, "%s", fault.message);
    KeyFile file;
    const char *given = arguments_text(arguments, "key");
    caller->has_key = given || (!profile_find_key(NULL, &file, NULL) && file.exists);
    if (caller->has_key && identity_load(given ? given : file.path, &caller->identity, &fault))
        return program_fail(arguments, &fault);
    return EXIT_SUCCESS;
}

static Err read_answer(const Caller *caller, const HttpAnswer *http, Kept *answer, Fault *fault)
{
    Buffer encoded = {0};
    Document document = {0};
    if (!json_to_wire(buffer_bytes(&http->body), &encoded, NULL) &&
        !wire_decode(buffer_bytes(&encoded), WIRE_SERVER_LIMITS, &document, NULL))
        kept_set(answer, &document.root);
    wire_free(&document);
    buffer_free(&encoded);

    const Value *value = kept_value(answer);
    if (http->status / 100 == 2 && wire_is_map(value))
        return ERR_NONE;
    if (wire_get(value, "message"))
        return value_refusal(value, fault);
    return fault_set(fault, ERR_MALFORMED, "%.100s does not answer as a Skep server (HTTP %d).",
                     caller->address.authority, http->status);
}

Err caller_request(const Caller *caller, const char *path, const Bytes *body, Kept *answer,
                   bool *created, Fault *fault)
{
    HttpAnswer http;
    TRY(http_request(&caller->address, path, body, &http, fault));
    if (created)
        *created = http.status == 201;
    Err err = read_answer(caller, &http, answer, fault);
    buffer_free(&http.body);
    return err;
}
