#include <stdio.h>
#include <stdlib.h>

#include "client/cli/cli.h"
#include "client/core/line.h"
#include "protocol/file.h"
#include "protocol/json.h"
#include "protocol/run.h"

/* Adds the caller's signature if they played a seat and have not signed yet. */
static void countersign(const Caller *caller, const RunFacts *facts, RunFile *file)
{
    if (!caller->has_key)
        return;
    const Identity *identity = &caller->identity;
    if (run_seat_of(facts, &identity->key) == NO_SEAT) {
        fprintf(stderr, "Your key has no seat in this run, so only its signers are credited.\n");
        return;
    }
    Hash digest = hash_of(file->body);
    if (!run_file_is_signed_by(file, &identity->key) && file->signer_count < MAX_SEATS)
        file->signers[file->signer_count++] = (Signer){identity->key, run_sign(identity, &digest)};
}

/* Refuses here what is plainly not a run, which saves the upload and lets us name the file. */
static Err prepare(const Caller *caller, const char *path, Buffer *upload, Fault *fault)
{
    Buffer bytes = {0};
    RunFile file;
    RunBody body = {0};
    Fault cause;
    Err err = file_read(path, MAX_RUN_BYTES, &bytes, fault);
    if (!err && (run_file_read(buffer_bytes(&bytes), &file, &cause) ||
                 run_body_read(file.body, &body, &cause)))
        err = fault_set(fault, cause.code, "%s: %s", path, cause.message);
    if (!err) {
        countersign(caller, &body.facts, &file);
        run_file_write(&file, upload);
    }
    run_body_free(&body);
    buffer_free(&bytes);
    return err;
}

static void print_entry(const Value *answer, bool created)
{
    Line rank = line_at(answer, "rank");
    printf("Run %s %s, and is %s%s.\n", line_at(answer, "run").text,
           created ? "was verified" : "was there already", *rank.text ? "at rank " : "not ranked",
           rank.text);
}

static int run(const Arguments *arguments)
{
    Caller caller;
    int status = caller_read(arguments, &caller);
    if (status == EXIT_SUCCESS && arguments_text(arguments, "invite")) {
        /* An upload has no login, and it is a login that registers a key. */
        Client *client;
        status = remote_open(arguments, &client);
        client_free(client);
    }
    if (status != EXIT_SUCCESS)
        return status;
    Buffer upload = {0};
    Kept answer = {0};
    bool created;
    Fault fault;
    if (prepare(&caller, arguments_operand(arguments, 0), &upload, &fault) ||
        caller_request(&caller, "/api/runs", &(Bytes){upload.data, upload.size}, &answer, &created,
                       &fault))
        status = program_fail(arguments, &fault);
    else if (arguments_switch(arguments, "json"))
        json_print(buffer_bytes(&answer.bytes));
    else
        print_entry(kept_value(&answer), created);
    kept_set(&answer, NULL);
    buffer_free(&upload);
    return status;
}

static const Flag flags[] = {SERVER_FLAG, KEY_FLAG, INVITE_FLAG, JSON_FLAG};

const Subcommand submit_subcommand = {
    .name = "submit",
    .summary = "Upload a run file, signing it if you played a seat",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .flags = SLICE(flags),
    .run = run,
};
