/* skepd verify: checks a run file by itself, with the pack that is inside it. */
#include <stdio.h>
#include <stdlib.h>

#include "cli/cli.h"
#include "cli/gang.h"
#include "host/replay.h"
#include "protocol/file.h"
#include "protocol/json.h"

typedef struct Audit {
    ARRAY_OF(PublicKey) server_keys; /* if there are any, the receipt must be by one */
    Buffer bytes;
    RunFile file;
    RunBody body;
    Receipt receipt;
    Pack *pack;
    Verdict verdict;
    Hash id;
    bool has_standard_pack;
} Audit;

static Err check_notary(const Audit *audit, Fault *fault)
{
    const RunFile *file = &audit->file;
    if (!file->receipt.size)
        return fault_set(fault, ERR_BAD_SIGNATURE, "The run has no receipt.");
    EACH_ITEM (PublicKey, key, audit->server_keys) {
        if (key_equal(&file->notary.key, key))
            return ERR_NONE;
    }
    return fault_set(fault, ERR_BAD_SIGNATURE, "The receipt is by %s, and not by that server.",
                     key_hex(&file->notary.key).text);
}

static Err examine(const char *path, Audit *audit, Fault *fault)
{
    RunFile *file = &audit->file;
    TRY(file_read(path, MAX_RUN_BYTES, &audit->bytes, fault));
    TRY(run_file_read(buffer_bytes(&audit->bytes), file, fault));
    TRY(run_body_read(file->body, &audit->body, fault));
    TRY(run_check_seals(file, &audit->body.facts, fault));
    if (file->receipt.size)
        TRY(receipt_read(file->receipt, &audit->receipt, fault));
    if (audit->server_keys.count)
        TRY(check_notary(audit, fault));
    Pack *pack;
    if (pack_from_bytes(file->pack, &pack, fault))
        return fault_set(fault, ERR_BAD_PACK, "The run's pack cannot be used. %s", fault->message);
    audit->pack = pack;
    Gang *gang = gang_new(GANG_OF_ALL_CORES);
    Err err = replay_verify(&audit->body, pack, gang_parallel(gang), &audit->verdict, fault);
    gang_free(gang);
    TRY(err);

    audit->id = hash_of(file->body);
    Pack *standard = pack_standard();
    audit->has_standard_pack = hash_equal(pack_hash(standard), &audit->body.facts.pack);
    pack_free(standard);
    return ERR_NONE;
}

static void put_valid(const Audit *audit, Buffer *out)
{
    const RunFile *file = &audit->file;
    Hash commitment = seed_commitment(audit->body.facts.seed);
    put_map(out, 6 + RESULT_PAIRS + TERMS_PAIRS);
    put_bool_at(out, "valid", true);
    cli_put_result(&audit->body.facts.result, &audit->body.facts.hash, out);
    put_bin_at(out, "run", hash_bytes(&audit->id));
    terms_write(&audit->verdict.terms, out);
    put_bin_at(out, "commitment", hash_bytes(&commitment));
    put_bool_at(out, "standard_pack", audit->has_standard_pack);
    put_text(out, "signers");
    put_array(out, (size_t)file->signer_count);
    for (int32_t i = 0; i < file->signer_count; i++)
        put_bin(out, key_bytes(&file->signers[i].key));
    put_text(out, "receipt");
    if (file->receipt.size) {
        put_map(out, 4);
        put_bool_at(out, "trusted", audit->server_keys.count > 0);
        put_int_or_nil_at(out, "time_ms", receipt_time_ms(&audit->receipt));
        put_bin_at(out, "key", key_bytes(&file->notary.key));
        put_int_at(out, "received", audit->receipt.received_ms);
    } else {
        put_nil(out);
    }
}

static void print_json(const Audit *audit, const Fault *fault)
{
    Buffer report = {0};
    if (fault) {
        const Verdict *verdict = &audit->verdict;
        put_map(&report, verdict->refused_turn ? 5 : 3);
        put_bool_at(&report, "valid", false);
        put_text_at(&report, "code", err_code(fault->code));
        put_text_at(&report, "reason", fault->message);
        if (verdict->refused_turn) {
            put_int_at(&report, "command", verdict->journal.entries.count + 1);
            put_int_at(&report, "turn", verdict->refused_turn);
        }
    } else {
        put_valid(audit, &report);
    }
    json_print(buffer_bytes(&report));
    buffer_free(&report);
}

/* A replay shows that the moves were legal. All else rests on whose receipt it has. */
static void print_receipt(const Audit *audit)
{
    const RunFile *file = &audit->file;
    RunKind kind = audit->body.facts.kind;
    long long time_ms = receipt_time_ms(&audit->receipt);
    Hash commitment = seed_commitment(audit->body.facts.seed);
    bool was_drawn = kind == KIND_BLIND || kind == KIND_DAILY;
    printf("Receipt: %s%s\n", file->receipt.size ? key_hex(&file->notary.key).text : "none",
           audit->server_keys.count ? " (that server's)" : "");
    if (time_ms)
        printf("Time:    %lld.%03lld s, by the receipt\n", time_ms / 1000, time_ms % 1000);
    if (was_drawn)
        printf("Shown:   %s, as the seed's commitment\n", hash_hex(&commitment).text);
    if (!audit->server_keys.count && (was_drawn || file->receipt.size))
        printf("Anyone can sign a receipt, or call a run blind or daily. To know that a server "
               "vouches for it, give --server-key.\n");
}

static void print_valid(const Audit *audit)
{
    const RunFacts *facts = &audit->body.facts;
    const RunFile *file = &audit->file;
    Buffer options = {0};
    json_from_wire(buffer_bytes(&audit->verdict.terms.options), &options);
    printf("Valid. ");
    cli_print_result(&facts->result);
    printf("Game:    %.*s, %s, %d seat%s, options %.*s\n", BYTES_ARG(facts->scenario),
           kind_name(facts->kind), facts->seat_count, facts->seat_count == 1 ? "" : "s",
           BYTES_ARG(buffer_bytes(&options)));
    printf("Seed:    %.*s\n", BYTES_ARG(facts->seed));
    printf("Hash:    %s\n", hash_hex(&facts->hash).text);
    printf("Run:     %s\n", hash_hex(&audit->id).text);
    printf("Pack:    %s\n", hash_hex(&facts->pack).text);
    for (int32_t i = 0; i < file->signer_count; i++)
        printf("Signer:  %s (seat %d)\n", key_hex(&file->signers[i].key).text,
               run_seat_of(facts, &file->signers[i].key));
    print_receipt(audit);
    if (!audit->has_standard_pack)
        printf("Its pack is not the standard one, so only a server that has installed that pack "
               "will rank it.\n");
    buffer_free(&options);
}

static int run(const Arguments *arguments)
{
    Audit audit = {0};
    const char *text;
    for (int32_t i = 0; (text = arguments_each(arguments, "server-key", i)); i++) {
        PublicKey key;
        if (!key_parse(bytes_of(text), &key)) {
            free(audit.server_keys.items);
            return program_misuse(arguments,
                                  "--server-key takes 64 hex digits, as /api/server gives.");
        }
        ARRAY_PUSH(audit.server_keys, key);
    }
    Fault fault;
    Err err = examine(arguments_operand(arguments, 0), &audit, &fault);
    if (arguments_switch(arguments, "json"))
        print_json(&audit, err ? &fault : NULL);
    else if (err)
        printf("Not valid. %s\n", fault.message);
    else
        print_valid(&audit);
    verdict_free(&audit.verdict);
    if (audit.pack)
        pack_free(audit.pack);
    run_body_free(&audit.body);
    buffer_free(&audit.bytes);
    free(audit.server_keys.items);
    return err ? EXIT_FAILURE : EXIT_SUCCESS;
}

static const Flag flags[] = {
    {"server-key", "HEX",
     "Require a receipt by the server that has this public key; repeat it for old keys"},
    JSON_FLAG,
};

const Subcommand verify_subcommand = {
    "verify", "Check a run file's signatures, and play it again", "FILE", 1, 1, SLICE(flags), run};
