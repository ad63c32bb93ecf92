#include <stdio.h>
#include <stdlib.h>

#include "client/cli/cli.h"
#include "client/core/line.h"
#include "protocol/json.h"

static int run(const Arguments *arguments)
{
    KeyFile file;
    Identity identity;
    Fault fault;
    if (profile_find_key(arguments_text(arguments, "key"), &file, &fault) ||
        profile_make_key(&file, &identity, &fault))
        return program_fail(arguments, &fault);

    fprintf(stderr, "Your key is in %s. Keep it to yourself, and keep a copy.\n",
            line_format("%s", file.path).text);
    if (!arguments_switch(arguments, "json")) {
        printf("%s\n", key_hex(&identity.key).text);
        return EXIT_SUCCESS;
    }
    Buffer out = {0};
    put_map(&out, 1);
    put_bin_at(&out, "key", key_bytes(&identity.key));
    json_print(buffer_bytes(&out));
    buffer_free(&out);
    return EXIT_SUCCESS;
}

static const Flag flags[] = {KEY_FLAG, JSON_FLAG};

const Subcommand keygen_subcommand = {
    .name = "keygen",
    .summary = "Make an identity, and print its public key",
    .flags = SLICE(flags),
    .run = run,
};
