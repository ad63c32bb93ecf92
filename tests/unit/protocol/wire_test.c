#include "protocol/wire.h"

#include "tests/unit/fixtures.h"

static Err decode(Bytes bytes, Fault *fault)
{
    Document document;
    Err err = wire_decode(bytes, WIRE_CLIENT_LIMITS, &document, fault);
    wire_free(&document);
    return err;
}

static void put_random(Buffer *out, uint64_t *seed, int32_t depth)
{
    static const uint8_t zeros[300];
    int32_t choice = test_random(seed, depth ? 8 : 6);
    size_t count = (size_t)test_random(seed, depth > 1 ? 4 : 20);
    if (choice == 0) {
        put_nil(out);
    } else if (choice == 1) {
        put_bool(out, count % 2);
    } else if (choice == 2) {
        put_int(out, (count % 2 ? INT64_MAX : INT64_MIN) / ((int64_t)1 << test_random(seed, 63)));
    } else if (choice == 3) {
        put_value(out, &(Value){MSGPACK_OBJECT_FLOAT64, {.f64 = (double)count / 3}});
    } else if (choice < 6) {
        (choice == 4 ? put_string : put_bin)(out, (Bytes){zeros, (size_t)test_random(seed, 300)});
    } else {
        (choice == 6 ? put_array : put_map)(out, count);
        for (size_t i = 0; i < count; i++) {
            if (choice == 7)
                put_text(out, (char[]){(char)('a' + i), '\0'});
            put_random(out, seed, depth - 1);
        }
    }
}

TEST(the_writer_gives_the_bytes_of_the_specification)
{
    Buffer out = {0};
    put_map(&out, 3);
    put_bool_at(&out, "a", true);
    put_int_at(&out, "b", -200);
    put_text(&out, "c");
    put_array(&out, 2);
    put_nil(&out);
    put_bin(&out, LITERAL("\0\1"));
    assert_true(bytes_equal(buffer_bytes(&out), LITERAL("\x83\xa1\x61\xc3\xa1\x62\xd1\xff\x38\xa1"
                                                        "\x63\x92\xc0\xc4\x02\x00\x01")));
    assert_json(buffer_bytes(&out), JSON({"a" : true, "b" : -200, "c" : [ null, "0001" ]}));
    buffer_free(&out);
}

TEST(a_value_comes_back_whole_and_no_part_of_it_is_one)
{
    for (uint64_t round = 0; round < (uint64_t)test_cases(300, 20000); round++) {
        uint64_t seed = round;
        Buffer bytes = {0}, again = {0};
        put_random(&bytes, &seed, 3);
        Parsed parsed = parse_wire(bytes);
        put_value(&again, &parsed.document.root);
        assert_true(bytes_equal(buffer_bytes(&again), buffer_bytes(&bytes)));
        for (size_t size = 0; size < bytes.size; size++)
            assert_refused(decode((Bytes){bytes.data, size}, &fault), ERR_MALFORMED, "cut off");
        buffer_free(&again);
        parsed_free(&parsed);
    }
}

TEST(damaged_bytes_are_refused_or_read_as_a_sound_value)
{
    int32_t refused = 0, rounds = test_cases(5000, 1000000);
    for (uint64_t round = 0; round < (uint64_t)rounds; round++) {
        uint64_t seed = round;
        Buffer bytes = {0};
        put_random(&bytes, &seed, 3);
        int32_t at = test_random(&seed, (int32_t)bytes.size);
        bytes.data[at] = (uint8_t)test_random(&seed, 256);
        /* An exact copy, so that the sanitizer sees a read past its end. */
        uint8_t *exact = memory_copy(bytes.data, bytes.size);
        if (decode((Bytes){exact, bytes.size}, NULL)) {
            refused++;
        } else {
            Buffer json = {0};
            json_from_wire(buffer_bytes(&bytes), &json);
            buffer_free(&json);
        }
        free(exact);
        buffer_free(&bytes);
    }
    assert_in_range(refused, rounds / 10, rounds - rounds / 10);
}

TEST(what_the_library_would_take_is_refused)
{
    assert_refused(decode(LITERAL("\xdd\x10\0\0\0"), &fault), ERR_MALFORMED, "cut off");
    assert_refused(decode(LITERAL("\xdf\xff\xff\xff\xff"), &fault), ERR_MALFORMED, "cut off");
    assert_refused(decode(LITERAL("\x01\x02\x03"), &fault), ERR_MALFORMED, "2 stray bytes");
    assert_refused(decode(LITERAL("\xa2\xc3\x28"), &fault), ERR_MALFORMED, "UTF-8");
    assert_refused(decode(LITERAL("\x81\xa1\xff\x01"), &fault), ERR_MALFORMED, "UTF-8");
    assert_refused(decode(LITERAL("\x82\xa1k\x01\xa1k\x02"), &fault), ERR_MALFORMED,
                   "\"k\" is given");
    assert_refused(decode(LITERAL("\x81\x01\x02"), &fault), ERR_MALFORMED, "not a string");
    assert_refused(decode(LITERAL("\xc1"), &fault), ERR_MALFORMED, "not MessagePack");
}

TEST(depth_and_size_are_taken_up_to_their_limits)
{
    static uint8_t bytes[MAX_MESSAGE_BYTES + 1];
    memset(bytes, 0x91, MAX_MESSAGE_DEPTH + 1);
    assert_ok(decode((Bytes){bytes + 1, MAX_MESSAGE_DEPTH + 1}, &fault));
    assert_refused(decode((Bytes){bytes, MAX_MESSAGE_DEPTH + 2}, &fault), ERR_TOO_LARGE, "16 deep");

    memcpy(bytes, (uint8_t[]){0xc5, 0xff, 0xfd}, 3);
    assert_ok(decode((Bytes){bytes, MAX_MESSAGE_BYTES}, &fault));
    bytes[2]++;
    assert_refused(decode((Bytes){bytes, sizeof bytes}, &fault), ERR_TOO_LARGE, "limit is 65536");
}

TEST(a_look_up_of_the_wrong_type_or_range_gives_nothing)
{
    Parsed parsed = parse_json(JSON({"n" : 7, "real" : 7.0, "text" : "7", "none" : null}));
    const Value *root = &parsed.document.root;
    int32_t number = 0;
    assert_false(wire_int32(wire_get(root, "n"), 0, 6, &number));
    assert_false(wire_int32(wire_get(root, "real"), 0, 9, &number));
    assert_false(wire_int32(wire_get(root, "text"), 0, 9, &number));
    assert_false(wire_int32(wire_at(wire_get(root, "missing"), 3), 0, 9, &number));
    assert_int_equal(number, 0);
    assert_true(wire_int32(wire_get(root, "n"), 7, 7, &number));
    assert_int_equal(number, 7);
    assert_true(wire_is_absent(wire_get(root, "none")));
    parsed_free(&parsed);

    Value huge = {MSGPACK_OBJECT_POSITIVE_INTEGER, {.u64 = UINT64_MAX}};
    assert_false(wire_int(&huge, INT64_MIN, INT64_MAX, &(int64_t){0}));
}

TEST(a_refusal_never_repeats_control_characters)
{
    assert_refused(decode(LITERAL("\x82\xa2\x1b\n\x01\xa2\x1b\n\x02"), &fault), ERR_MALFORMED,
                   "\"??\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_writer_gives_the_bytes_of_the_specification),
        cmocka_unit_test(a_value_comes_back_whole_and_no_part_of_it_is_one),
        cmocka_unit_test(damaged_bytes_are_refused_or_read_as_a_sound_value),
        cmocka_unit_test(what_the_library_would_take_is_refused),
        cmocka_unit_test(depth_and_size_are_taken_up_to_their_limits),
        cmocka_unit_test(a_look_up_of_the_wrong_type_or_range_gives_nothing),
        cmocka_unit_test(a_refusal_never_repeats_control_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
