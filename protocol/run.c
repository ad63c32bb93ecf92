#include "protocol/run.h"

enum { RUN_FORMAT = 1 };

#define ENVELOPE_LIMITS ((WireLimits){MAX_RUN_BYTES, 4096, MAX_MESSAGE_DEPTH})

static const char *const kind_names[KIND_COUNT] = {"casual", "set-seed", "blind", "daily"};

const char *kind_name(RunKind kind)
{
    return kind_names[kind];
}

Err kind_read(Bytes name, RunKind *kind, Fault *fault)
{
    for (*kind = 0; *kind < KIND_COUNT; (*kind)++) {
        if (bytes_are(name, kind_names[*kind]))
            return ERR_NONE;
    }
    return fault_plain(fault, ERR_BAD_KIND);
}

Hash seed_commitment(Bytes seed)
{
    return hash_prefixed("skep-seed-1", seed);
}

static Err lacks(const char *part, Fault *fault)
{
    return fault_set(fault, ERR_MALFORMED, "The run lacks %s.", part);
}

static Err decode(const char *part, Bytes bytes, WireLimits limits, Document *document,
                  Fault *fault)
{
    Fault cause;
    if (wire_decode(bytes, limits, document, &cause))
        return fault_set(fault, cause.code, "The %s cannot be read. %s", part, cause.message);
    return ERR_NONE;
}

static bool read_signer(const Value *map, Signer *signer)
{
    return wire_fixed(wire_get(map, "key"), signer->key.bytes, KEY_BYTES) &&
           wire_fixed(wire_get(map, "sig"), signer->signature.bytes, SIGNATURE_BYTES);
}

static Err read_envelope(const Value *root, RunFile *file, Fault *fault)
{
    int64_t format;
    if (!wire_int(wire_get(root, "format"), 0, INT64_MAX, &format))
        return fault_set(fault, ERR_MALFORMED, "That is not a run file: it has no format number.");
    if (format != RUN_FORMAT)
        return fault_set(fault, ERR_UNSUPPORTED, "The run is in format %lld, and this reads %d.",
                         (long long)format, RUN_FORMAT);
    if (!wire_bin(wire_get(root, "body"), &file->body) ||
        !wire_bin(wire_get(root, "pack"), &file->pack))
        return lacks("its body or its pack", fault);

    const Value *signatures = wire_get(root, "signatures");
    if (!wire_is_array(signatures) || wire_length(signatures) > MAX_SEATS)
        return lacks("a list of signatures, with at most one for each seat", fault);
    file->signer_count = (int32_t)wire_length(signatures);
    for (int32_t i = 0; i < file->signer_count; i++) {
        if (!read_signer(wire_at(signatures, (size_t)i), &file->signers[i]))
            return lacks("a 32-byte key and a 64-byte sig in one of its signatures", fault);
    }
    const Value *receipt = wire_get(root, "receipt");
    if (!wire_is_absent(receipt) && !(wire_bin(wire_get(receipt, "body"), &file->receipt) &&
                                      file->receipt.size && read_signer(receipt, &file->notary)))
        return lacks("the body, key or sig of its receipt", fault);
    return ERR_NONE;
}

Err run_file_read(Bytes bytes, RunFile *file, Fault *fault)
{
    *file = (RunFile){0};
    /* Otherwise a text file would be reported as one small number with stray bytes after it. */
    if (bytes.size && !wire_starts_map(bytes.data[0]))
        return fault_set(fault, ERR_MALFORMED, "That is not a run file.");
    Document document;
    TRY(decode("run file", bytes, ENVELOPE_LIMITS, &document, fault));
    Err err = read_envelope(&document.root, file, fault);
    wire_free(&document);
    return err;
}

bool run_file_is_signed_by(const RunFile *file, const PublicKey *key)
{
    for (int32_t i = 0; i < file->signer_count; i++) {
        if (key_equal(&file->signers[i].key, key))
            return true;
    }
    return false;
}

int32_t run_seat_of(const RunFacts *facts, const PublicKey *key)
{
    for (int32_t seat = 0; seat < facts->seat_count; seat++) {
        if (key_equal(&facts->keys[seat], key))
            return seat;
    }
    return NO_SEAT;
}

static Err read_seats(const Value *seats, RunFacts *facts, Fault *fault)
{
    if (wire_length(seats) < 1 || wire_length(seats) > MAX_SEATS)
        return fault_set(fault, ERR_MALFORMED, "A run has 1 to %d seats.", MAX_SEATS);
    for (size_t i = 0; i < wire_length(seats); i++) {
        const Value *seat = wire_at(seats, i);
        if (!wire_fixed(wire_get(seat, "key"), facts->keys[i].bytes, KEY_BYTES) ||
            !wire_int32(wire_get(seat, "team"), 0, MAX_TEAMS - 1, &facts->teams[i]))
            return lacks("the key or the team of a seat", fault);
        if (run_seat_of(facts, &facts->keys[i]) != NO_SEAT)
            return fault_set(fault, ERR_MALFORMED, "One key holds two of the run's seats.");
        facts->seat_count++;
    }
    return ERR_NONE;
}

static Err check_commands(const Value *commands, int32_t seat_count, Fault *fault)
{
    if (!wire_is_array(commands))
        return lacks("its commands", fault);
    if (wire_length(commands) > MAX_RUN_COMMANDS)
        return fault_set(fault, ERR_TOO_LARGE, "The run has %zu commands, and the limit is %d.",
                         wire_length(commands), MAX_RUN_COMMANDS);
    for (size_t i = 0; i < wire_length(commands); i++) {
        const Value *entry = wire_at(commands, i);
        int32_t seat;
        if (wire_length(entry) != 2 ||
            !wire_int32(wire_at(entry, 0), NO_SEAT, seat_count - 1, &seat))
            return fault_set(fault, ERR_MALFORMED,
                             "Command %zu is not [seat, cmd] for one of the run's seats.", i + 1);
    }
    return ERR_NONE;
}

Err run_body_read(Bytes bytes, RunBody *body, Fault *fault)
{
    *body = (RunBody){0};
    TRY(decode("run's body", bytes, RUN_BODY_LIMITS, &body->document, fault));
    const Value *root = &body->document.root;
    RunFacts *facts = &body->facts;
    Bytes kind;
    if (!wire_fixed(wire_get(root, "pack"), facts->pack.bytes, HASH_BYTES) ||
        !wire_fixed(wire_get(root, "hash"), facts->hash.bytes, HASH_BYTES))
        return lacks("the hash of its pack or of its final state", fault);
    if (!wire_text(wire_get(root, "scenario"), &facts->scenario) ||
        !wire_text(wire_get(root, "seed"), &facts->seed) ||
        !wire_text(wire_get(root, "kind"), &kind))
        return lacks("its scenario, kind or seed", fault);
    TRY(kind_read(kind, &facts->kind, fault));
    TRY(read_seats(wire_get(root, "seats"), facts, fault));
    TRY(result_read(wire_get(root, "result"), &facts->result, fault));
    body->options = wire_get(root, "options");
    body->commands = wire_get(root, "commands");
    return check_commands(body->commands, facts->seat_count, fault);
}

void run_body_free(RunBody *body)
{
    wire_free(&body->document);
}

static bool read_optional_time(const Value *value, int64_t *time_ms)
{
    return wire_is_absent(value) || wire_int(value, 0, INT64_MAX, time_ms);
}

Err receipt_read(Bytes bytes, Receipt *receipt, Fault *fault)
{
    *receipt = (Receipt){0};
    Document document;
    TRY(decode("receipt", bytes, ENVELOPE_LIMITS, &document, fault));
    const Value *root = &document.root;
    bool whole = wire_fixed(wire_get(root, "run"), receipt->run.bytes, HASH_BYTES) &&
                 wire_int(wire_get(root, "received"), 0, INT64_MAX, &receipt->received_ms) &&
                 read_optional_time(wire_get(root, "started"), &receipt->started_ms) &&
                 read_optional_time(wire_get(root, "ended"), &receipt->ended_ms);
    wire_free(&document);
    return whole ? ERR_NONE : lacks("the run's id or the time in its receipt", fault);
}

static void put_signer(Buffer *out, const Signer *signer)
{
    put_bin_at(out, "key", key_bytes(&signer->key));
    put_bin_at(out, "sig", signature_bytes(&signer->signature));
}

void run_file_write(const RunFile *file, Buffer *out)
{
    put_map(out, file->receipt.size ? 5 : 4);
    put_int_at(out, "format", RUN_FORMAT);
    put_bin_at(out, "body", file->body);
    put_bin_at(out, "pack", file->pack);
    put_text(out, "signatures");
    put_array(out, (size_t)file->signer_count);
    for (int32_t i = 0; i < file->signer_count; i++) {
        put_map(out, 2);
        put_signer(out, &file->signers[i]);
    }
    if (file->receipt.size) {
        put_text(out, "receipt");
        put_map(out, 3);
        put_bin_at(out, "body", file->receipt);
        put_signer(out, &file->notary);
    }
}

void run_body_write(const RunFacts *facts, Bytes options, const Batch *commands, Buffer *out)
{
    put_map(out, 9);
    put_bin_at(out, "pack", hash_bytes(&facts->pack));
    put_text(out, "scenario");
    put_string(out, facts->scenario);
    put_text_at(out, "kind", kind_name(facts->kind));
    put_text(out, "seed");
    put_string(out, facts->seed);
    put_text(out, "options");
    put_raw(out, options);
    put_text(out, "seats");
    put_array(out, (size_t)facts->seat_count);
    for (int32_t seat = 0; seat < facts->seat_count; seat++) {
        put_map(out, 2);
        put_bin_at(out, "key", key_bytes(&facts->keys[seat]));
        put_int_at(out, "team", facts->teams[seat]);
    }
    put_text(out, "commands");
    put_batch_array(out, commands);
    put_text(out, "result");
    result_write(&facts->result, out);
    put_bin_at(out, "hash", hash_bytes(&facts->hash));
}

void receipt_write(const Receipt *receipt, Buffer *out)
{
    put_map(out, receipt->ended_ms ? 4 : 2);
    put_bin_at(out, "run", hash_bytes(&receipt->run));
    put_int_at(out, "received", receipt->received_ms);
    if (receipt->ended_ms) {
        put_int_at(out, "started", receipt->started_ms);
        put_int_at(out, "ended", receipt->ended_ms);
    }
}

int64_t receipt_time_ms(const Receipt *receipt)
{
    return receipt->ended_ms ? int64_max(1, receipt->ended_ms - receipt->started_ms) : 0;
}

static Err check_receipt(const RunFile *file, const Hash *digest, Fault *fault)
{
    if (!receipt_is_signed(&file->notary.key, file->receipt, &file->notary.signature))
        return fault_set(fault, ERR_BAD_SIGNATURE, "The receipt's signature is wrong.");
    Receipt receipt;
    TRY(receipt_read(file->receipt, &receipt, fault));
    if (!hash_equal(&receipt.run, digest))
        return fault_set(fault, ERR_BAD_SIGNATURE, "The receipt is for another run.");
    return ERR_NONE;
}

Err run_check_seals(const RunFile *file, const RunFacts *facts, Fault *fault)
{
    Hash pack = hash_of(file->pack), digest = hash_of(file->body);
    if (!hash_equal(&pack, &facts->pack))
        return fault_set(fault, ERR_BAD_RUN, "The file's pack is not the one that its run names.");
    if (file->signer_count == 0)
        return fault_set(fault, ERR_BAD_SIGNATURE, "The run has no signature.");
    bool signed_for[MAX_SEATS] = {0};
    for (int32_t i = 0; i < file->signer_count; i++) {
        const Signer *signer = &file->signers[i];
        int32_t seat = run_seat_of(facts, &signer->key);
        const char *flaw = seat == NO_SEAT    ? "is by a key that has no seat in the run"
                           : signed_for[seat] ? "is given twice"
                           : !run_is_signed(&signer->key, &digest, &signer->signature)
                               ? "does not match the run"
                               : NULL;
        if (flaw)
            return fault_set(fault, ERR_BAD_SIGNATURE, "The signature of %s %s.",
                             key_fingerprint(&signer->key).text, flaw);
        signed_for[seat] = true;
    }
    return file->receipt.size ? check_receipt(file, &digest, fault) : ERR_NONE;
}
