/* Run files (.skeprun), as docs/protocol.md lays them out. This module knows their form and their
 * signatures. Whether the commands lead to the result is for a replay to say. */
#ifndef SKEP_PROTOCOL_RUN_H
#define SKEP_PROTOCOL_RUN_H

#include "protocol/keys.h"
#include "protocol/result.h"

enum { MAX_VALUES_PER_COMMAND = 20 };
#define RUN_BODY_LIMITS                                                             \
    ((WireLimits){MAX_RUN_BYTES, (size_t)MAX_RUN_COMMANDS * MAX_VALUES_PER_COMMAND, \
                  MAX_MESSAGE_DEPTH})

typedef enum RunKind { KIND_CASUAL, KIND_SET_SEED, KIND_BLIND, KIND_DAILY, KIND_COUNT } RunKind;

const char *kind_name(RunKind kind);
Err kind_read(Bytes name, RunKind *kind, Fault *fault);

typedef struct Signer {
    PublicKey key;
    Signature signature;
} Signer;

/* What a server shows of a seed that it has drawn, until it may show the seed. */
Hash seed_commitment(Bytes seed);

/* The outer map. It owns none of its bytes. */
typedef struct RunFile {
    Bytes body, pack;
    Signer signers[MAX_SEATS];
    int32_t signer_count;
    Bytes receipt; /* the receipt's body; empty if there is no receipt */
    Signer notary; /* the server that signed it */
} RunFile;

/* The body, less its options and commands, which are read as values and written as bytes. */
typedef struct RunFacts {
    Hash pack;
    Bytes scenario, seed;
    RunKind kind;
    int32_t seat_count;
    PublicKey keys[MAX_SEATS];
    int32_t teams[MAX_SEATS];
    Result result;
    Hash hash;
} RunFacts;

typedef struct RunBody {
    RunFacts facts;
    const Value *options;
    const Value *commands; /* each is [seat, cmd], where the seat is -1 or one of the run's */
    Document document;
} RunBody;

/* Times are in Unix milliseconds. `started_ms` and `ended_ms` are 0 for a run that was uploaded. */
typedef struct Receipt {
    Hash run;
    int64_t received_ms, started_ms, ended_ms;
} Receipt;

/* What these read points into the bytes that they were given. run_body_free is always safe. */
Err run_file_read(Bytes bytes, RunFile *file, Fault *fault);
Err run_body_read(Bytes bytes, RunBody *body, Fault *fault);
void run_body_free(RunBody *body);
Err receipt_read(Bytes bytes, Receipt *receipt, Fault *fault);

void run_file_write(const RunFile *file, Buffer *out);
/* `options` is an encoded map. */
void run_body_write(const RunFacts *facts, Bytes options, const Batch *commands, Buffer *out);
void receipt_write(const Receipt *receipt, Buffer *out);

/* From the first snapshot to the last command, and at least 1. For an upload it is 0. */
int64_t receipt_time_ms(const Receipt *receipt);

/* Whether the file lists a signature by that key. run_check_seals says whether it is good. */
bool run_file_is_signed_by(const RunFile *file, const PublicKey *key);
/* The seat that a key holds, or NO_SEAT. */
int32_t run_seat_of(const RunFacts *facts, const PublicKey *key);

/* Checks that the file holds the pack that its body names, that each signature is good and is a
 * seat's, and that the receipt, if there is one, is good and is for this run. */
Err run_check_seals(const RunFile *file, const RunFacts *facts, Fault *fault);

#endif
