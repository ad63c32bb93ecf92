#include "protocol/keys.h"

#include <sodium.h>
#include <sys/stat.h>

#include "protocol/file.h"
#include "tests/unit/fixtures.h"

/* RFC 8032's first Ed25519 vector. */
#define SEED "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60"
#define KEY "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"

static void assert_reads_as_the_key(Bytes text)
{
    Identity identity;
    assert_ok(identity_parse(text, &identity, &fault));
    assert_string_equal(key_hex(&identity.key).text, KEY);
}

TEST(the_hash_is_blake2b_with_32_bytes)
{
    static const char abc[] = "bddd813c634239723171ef3fee98579b94964e3bb1cb3e427262c8c068d52319";
    Hash whole = hash_of(bytes_of("abc")), joined = hash_prefixed("a", bytes_of("bc")), parsed;
    assert_string_equal(hash_hex(&whole).text, abc);
    assert_true(hash_equal(&whole, &joined));
    assert_true(hash_parse(bytes_of(abc), &parsed) && hash_equal(&whole, &parsed));
    assert_false(hash_parse(bytes_of(abc + 2), &parsed));
}

TEST(a_key_file_is_read_as_people_save_it)
{
    assert_reads_as_the_key(LITERAL(SEED));
    assert_reads_as_the_key(LITERAL("\xef\xbb\xbf\r\n\t" SEED " \r\n\r\n"));
    assert_reads_as_the_key(
        LITERAL("9D61B19DEFFD5A60BA844AF492EC2CC4\n4449C5697B326919703BAC031CAE7F60"));
    uint8_t wide[2 * sizeof SEED] = {0xff, 0xfe};
    for (size_t i = 0; i < sizeof SEED - 1; i++)
        wide[2 + 2 * i] = (uint8_t)SEED[i];
    assert_reads_as_the_key((Bytes){wide, sizeof wide});
}

TEST(what_is_not_a_key_is_refused_without_being_shown)
{
    Identity identity;
    assert_refused(identity_parse(LITERAL(""), &identity, &fault), ERR_BAD_KEY, "has 0");
    assert_refused(identity_parse(LITERAL(SEED KEY), &identity, &fault), ERR_BAD_KEY, "has 128");
    char text[] = SEED;
    text[63] = 'g';
    Fault fault;
    assert_int_equal(identity_parse(bytes_of(text), &identity, &fault), ERR_BAD_KEY);
    assert_null(strstr(fault.message, "9d61"));
}

TEST(a_saved_key_is_private_and_is_never_overwritten)
{
    Path folder = folder_new(), path = path_in(&folder, "key");
    Identity first = identity_generate(), second = identity_generate(), loaded;
    assert_refused(identity_load(path.text, &loaded, &fault), ERR_IO, path.text);
    assert_ok(identity_save(path.text, &first, &fault));
    assert_refused(identity_save(path.text, &second, &fault), ERR_EXISTS, path.text);
    assert_ok(identity_load(path.text, &loaded, &fault));
    assert_memory_equal(&loaded, &first, sizeof first);
    struct stat status;
    assert_int_equal(stat(path.text, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);

    static const uint8_t long_file[5000];
    assert_ok(file_write(path.text, (Bytes){long_file, sizeof long_file}, &fault));
    assert_refused(identity_load(path.text, &loaded, &fault), ERR_TOO_LARGE, "4096");
    assert_refused(identity_load(folder.text, &loaded, &fault), ERR_IO, "directory");
    folder_remove(&folder);
}

TEST(a_login_holds_for_one_key_nonce_and_host)
{
    Identity ada = test_identity(1), bob = test_identity(2);
    Nonce nonce = {{1}}, other = {{2}};
    Bytes host = bytes_of("bees.example:7537");
    Signature signature = auth_sign(&ada, &nonce, host);
    assert_true(auth_is_signed(&ada.key, &nonce, host, &signature));
    assert_false(auth_is_signed(&bob.key, &nonce, host, &signature));
    assert_false(auth_is_signed(&ada.key, &other, host, &signature));
    assert_false(auth_is_signed(&ada.key, &nonce, bytes_of("bees.example"), &signature));
}

TEST(a_signature_for_one_purpose_serves_no_other)
{
    Identity ada = test_identity(1);
    Hash digest = {{7}};
    Nonce nonce = {{7}};
    const Signature signatures[] = {auth_sign(&ada, &nonce, (Bytes){0}), run_sign(&ada, &digest),
                                    receipt_sign(&ada, hash_bytes(&digest))};
    for (int32_t i = 0; i < COUNT_OF(signatures); i++) {
        assert_int_equal(auth_is_signed(&ada.key, &nonce, (Bytes){0}, &signatures[i]), i == 0);
        assert_int_equal(run_is_signed(&ada.key, &digest, &signatures[i]), i == 1);
        assert_int_equal(receipt_is_signed(&ada.key, hash_bytes(&digest), &signatures[i]), i == 2);
    }
    /* Some verifiers take these zeros as a signature of anything. */
    assert_false(run_is_signed(&(PublicKey){{1}}, &digest, &(Signature){{1}}));
}

int main(void)
{
    CHECK(sodium_init() >= 0);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_is_blake2b_with_32_bytes),
        cmocka_unit_test(a_key_file_is_read_as_people_save_it),
        cmocka_unit_test(what_is_not_a_key_is_refused_without_being_shown),
        cmocka_unit_test(a_saved_key_is_private_and_is_never_overwritten),
        cmocka_unit_test(a_login_holds_for_one_key_nonce_and_host),
        cmocka_unit_test(a_signature_for_one_purpose_serves_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
