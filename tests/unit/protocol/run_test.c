#include "protocol/run.h"

#include <sodium.h>

#include "tests/unit/fixtures.h"

/* A run for two, in its parts, which a test may spoil before they are put together. */
typedef struct Sample {
    RunFacts facts;
    int32_t commands, commanding_seat;
    Bytes pack;
    int32_t signers[MAX_SEATS]; /* test identities; 0 ends the list */
    bool has_foreign_receipt;
} Sample;

static Sample sample_new(void)
{
    return (Sample){.facts = {.pack = hash_of(LITERAL("rules")),
                              .scenario = LITERAL("first-wave"),
                              .seed = LITERAL("clover"),
                              .kind = KIND_SET_SEED,
                              .seat_count = 2,
                              .keys = {test_identity(1).key, test_identity(2).key},
                              .teams = {0, 1},
                              .result = {OUTCOME_WON, 14, -3},
                              .hash = {{9}}},
                    .commands = 3,
                    .pack = LITERAL("rules"),
                    .signers = {2, 1}};
}

static Buffer sample_write(const Sample *sample)
{
    Batch commands = {0};
    for (int32_t i = 0; i < sample->commands; i++) {
        put_array(batch_next(&commands), 2);
        put_int(&commands.bytes, sample->commanding_seat);
        put_map(&commands.bytes, 1);
        put_text_at(&commands.bytes, "do", "end_turn");
    }
    Buffer body = {0}, receipt = {0}, out = {0};
    run_body_write(&sample->facts, LITERAL("\x80"), &commands, &body);
    Hash digest = hash_of(buffer_bytes(&body));
    receipt_write(
        &(Receipt){sample->has_foreign_receipt ? hash_of(bytes_of("another run")) : digest, 30, 10,
                   20},
        &receipt);

    RunFile file = {buffer_bytes(&body), sample->pack, .receipt = buffer_bytes(&receipt)};
    Identity server = test_identity(99);
    file.notary = (Signer){server.key, receipt_sign(&server, file.receipt)};
    for (; sample->signers[file.signer_count]; file.signer_count++) {
        Identity signer = test_identity(sample->signers[file.signer_count]);
        file.signers[file.signer_count] = (Signer){signer.key, run_sign(&signer, &digest)};
    }
    run_file_write(&file, &out);
    buffer_free(&commands.bytes);
    buffer_free(&body);
    buffer_free(&receipt);
    return out;
}

static Err check_bytes(Bytes bytes, RunFile *file, Fault *fault)
{
    TRY(run_file_read(bytes, file, fault));
    RunBody body;
    Err err = run_body_read(file->body, &body, fault);
    if (!err)
        err = run_check_seals(file, &body.facts, fault);
    run_body_free(&body);
    return err;
}

/* Checks the sample, and then makes it sound again. */
static Err check(Sample *sample, Fault *fault)
{
    Buffer bytes = sample_write(sample);
    Err err = check_bytes(buffer_bytes(&bytes), &(RunFile){0}, fault);
    buffer_free(&bytes);
    *sample = sample_new();
    return err;
}

TEST(a_run_is_read_as_it_was_written)
{
    Sample sample = sample_new();
    Buffer bytes = sample_write(&sample);
    RunFile file;
    RunBody body;
    Receipt receipt;
    assert_ok(check_bytes(buffer_bytes(&bytes), &file, &fault));
    assert_ok(run_body_read(file.body, &body, &fault));
    assert_ok(receipt_read(file.receipt, &receipt, &fault));
    assert_true(bytes_are(body.facts.scenario, "first-wave"));
    assert_true(bytes_are(body.facts.seed, "clover"));
    assert_int_equal(body.facts.kind, KIND_SET_SEED);
    assert_true(result_equal(&body.facts.result, &sample.facts.result));
    assert_true(hash_equal(&body.facts.hash, &sample.facts.hash));
    assert_int_equal(body.facts.teams[1], 1);
    assert_int_equal(wire_length(body.commands), 3);
    assert_int_equal(run_seat_of(&body.facts, &file.signers[0].key), 1);
    assert_true(receipt.started_ms == 10 && receipt.ended_ms == 20 && receipt.received_ms == 30);
    run_body_free(&body);
    buffer_free(&bytes);
}

TEST(a_file_cut_off_anywhere_says_so)
{
    Sample sample = sample_new();
    Buffer bytes = sample_write(&sample);
    for (size_t size = 0; size < bytes.size; size++)
        assert_refused(check_bytes((Bytes){bytes.data, size}, &(RunFile){0}, &fault), ERR_MALFORMED,
                       "cut off");
    buffer_free(&bytes);
}

TEST(no_byte_can_change_unnoticed)
{
    Sample sample = sample_new();
    Buffer bytes = sample_write(&sample);
    for (size_t at = 0; at < bytes.size; at++) {
        bytes.data[at] ^= 1;
        RunFile file;
        /* A change to the word "receipt" leaves a sound run with no receipt. */
        if (check_bytes(buffer_bytes(&bytes), &file, NULL) == ERR_NONE)
            assert_int_equal(file.receipt.size, 0);
        bytes.data[at] ^= 1;
    }
    buffer_free(&bytes);
}

TEST(each_seal_is_checked)
{
    Sample sample = sample_new();
    sample.signers[0] = 0;
    assert_refused(check(&sample, &fault), ERR_BAD_SIGNATURE, "no signature");
    sample.signers[1] = 3;
    assert_refused(check(&sample, &fault), ERR_BAD_SIGNATURE, "has no seat");
    sample.signers[1] = 2;
    assert_refused(check(&sample, &fault), ERR_BAD_SIGNATURE, "given twice");
    sample.has_foreign_receipt = true;
    assert_refused(check(&sample, &fault), ERR_BAD_SIGNATURE, "another run");
    sample.pack = LITERAL("kinder rules");
    assert_refused(check(&sample, &fault), ERR_BAD_RUN, "pack");
    sample.signers[1] = 0;
    assert_ok(check(&sample, &fault));
}

TEST(a_body_keeps_to_its_form_and_limits)
{
    Sample sample = sample_new();
    sample.facts.keys[1] = sample.facts.keys[0];
    assert_refused(check(&sample, &fault), ERR_MALFORMED, "two of the run's seats");
    sample.facts.seat_count = 0;
    assert_refused(check(&sample, &fault), ERR_MALFORMED, "1 to 8 seats");
    sample.commanding_seat = 2;
    assert_refused(check(&sample, &fault), ERR_MALFORMED, "Command 1 ");
    sample.facts.result.outcome = OUTCOME_OPEN;
    assert_refused(check(&sample, &fault), ERR_MALFORMED, "won or lost");
    sample.commands = MAX_RUN_COMMANDS + 1;
    assert_refused(check(&sample, &fault), ERR_TOO_LARGE, "limit is 200000");
    sample.commands = MAX_RUN_COMMANDS;
    assert_ok(check(&sample, &fault));
}

TEST(another_kind_of_file_is_named_as_such)
{
    RunFile file;
    assert_refused(run_file_read(LITERAL("\x80"), &file, &fault), ERR_MALFORMED, "not a run file");
    assert_refused(run_file_read(LITERAL("{\"format\": 1}"), &file, &fault), ERR_MALFORMED,
                   "not a run file");
    assert_refused(run_file_read(LITERAL("\x81\xa6\x66ormat\x02"), &file, &fault), ERR_UNSUPPORTED,
                   "format 2");
}

int main(void)
{
    CHECK(sodium_init() >= 0);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_is_read_as_it_was_written),
        cmocka_unit_test(a_file_cut_off_anywhere_says_so),
        cmocka_unit_test(no_byte_can_change_unnoticed),
        cmocka_unit_test(each_seal_is_checked),
        cmocka_unit_test(a_body_keeps_to_its_form_and_limits),
        cmocka_unit_test(another_kind_of_file_is_named_as_such),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
