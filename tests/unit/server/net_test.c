/* The parts of the net that need no socket. Host names here are only ever compared, as text. */

#include "net/hosts.h"
#include "net/rates.h"
#include "net/site.h"
#include "tests/unit/fixtures.h"

static bool allows(const char *list, const char *public_url, const char *dialled)
{
    Hosts hosts;
    assert_ok(hosts_init(&hosts, list, public_url, &fault));
    Err err = hosts_check(&hosts, bytes_of(dialled), NULL);
    hosts_free(&hosts);
    return err == ERR_NONE;
}

TEST(by_default_a_login_is_for_this_machine_or_a_private_address)
{
    static const char *const near[] = {"localhost",       "LocalHost.:80", "127.0.0.1:7537",
                                       "[::1]:1",         "10.1.2.3",      "172.31.255.255",
                                       "192.168.0.9:443", "[fd00::5]"};
    static const char *const others[] = {"bees.example",
                                         "127.0.0.1.example",
                                         "localhost.example",
                                         "172.32.0.1",
                                         "203.0.113.9",
                                         "[2001:db8::1]",
                                         "",
                                         "localhost:",
                                         "localhost:65536",
                                         "[::1",
                                         "a@localhost"};
    for (int32_t i = 0; i < COUNT_OF(near); i++)
        assert_true(allows(NULL, NULL, near[i]));
    for (int32_t i = 0; i < COUNT_OF(others); i++)
        assert_false(allows(NULL, NULL, others[i]));
    assert_true(allows(NULL, "https://Bees.example:8443/", "bees.example"));
}

TEST(a_list_of_hosts_replaces_the_default_and_may_name_ports)
{
    static const char list[] = " a.example, B.example:443,\r\n[2001:db8::1]:7537 ";
    assert_true(allows(list, NULL, "a.example:1234"));
    assert_true(allows(list, NULL, "b.example"));
    assert_true(allows(list, NULL, "[2001:DB8::1]:7537"));
    assert_true(allows(list, "http://c.example", "c.example"));
    assert_false(allows(list, NULL, "b.example:8443"));
    assert_false(allows(list, NULL, "127.0.0.1"));

    Hosts hosts;
    assert_refused(hosts_init(&hosts, "http://a.example", NULL, &fault), ERR_BAD_HOST,
                   "HOST[:PORT]");
    hosts_free(&hosts);
    assert_refused(hosts_init(&hosts, NULL, "https://a.example/skep", &fault), ERR_BAD_HOST,
                   "no path");
    hosts_free(&hosts);
}

static int32_t drain(Bucket *bucket, Rate rate, Spender spender, uint64_t now_ms)
{
    int32_t taken = 0;
    while (bucket_spend(bucket, rate, spender, now_ms, NULL) == ERR_NONE)
        taken++;
    return taken;
}

TEST(a_bucket_gives_its_burst_and_then_its_rate)
{
    static const struct {
        Rate rate;
        Spender spender;
        int32_t burst, count, seconds;
    } stated[] = {
        {RATE_MESSAGE, SPENDER_CONNECTION, 2000, 200, 1},
        {RATE_MESSAGE, SPENDER_KEY, 4000, 400, 1},
        {RATE_MESSAGE, SPENDER_ADDRESS, 20000, 2000, 1},
        {RATE_PREVIEW, SPENDER_KEY, 500, 100, 1},
        {RATE_PREVIEW, SPENDER_ADDRESS, 5000, 1000, 1},
        {RATE_LOOKUP, SPENDER_KEY, 250, 25, 1},
        {RATE_LOOKUP, SPENDER_ADDRESS, 500, 50, 1},
        {RATE_RECORD, SPENDER_KEY, 50, 30, 60},
        {RATE_RECORD, SPENDER_ADDRESS, 100, 2, 1},
        {RATE_CHAT, SPENDER_KEY, 30, 2, 1},
        {RATE_CHAT, SPENDER_ADDRESS, 300, 20, 1},
        {RATE_REGISTER, SPENDER_ADDRESS, 200, 10, 60},
    };
    for (int32_t i = 0; i < COUNT_OF(stated); i++) {
        Bucket bucket = {0};
        Rate rate = stated[i].rate;
        Spender spender = stated[i].spender;
        assert_int_equal(drain(&bucket, rate, spender, 5000), stated[i].burst);
        assert_refused(bucket_spend(&bucket, rate, spender, 5000, &fault), ERR_RATE_LIMITED,
                       stated[i].seconds == 1 ? "a second" : "a minute");
        assert_int_equal(drain(&bucket, rate, spender, 5000 + 1000 * stated[i].seconds),
                         stated[i].count);
        assert_int_equal(drain(&bucket, rate, spender, 9000000), stated[i].burst);
    }
}

static Origin *origin_of(Origins *origins, const char *text)
{
    IpAddress address;
    assert_true(ip_parse(bytes_of(text), &address));
    return origins_get(origins, &address);
}

TEST(a_household_counts_as_one_address_and_is_forgotten_once_it_is_quiet)
{
    Origins origins = {0};
    Origin *four = origin_of(&origins, "192.0.2.1"), *six = origin_of(&origins, "2001:db8::1");
    assert_ptr_equal(origin_of(&origins, "::ffff:192.0.2.1"), four);
    assert_ptr_not_equal(origin_of(&origins, "::ffff:192.0.2.2"), four);
    assert_ptr_equal(origin_of(&origins, "2001:db8::ffff:2"), six);
    assert_ptr_not_equal(origin_of(&origins, "2001:db8:0:1::1"), six);

    drain(&four->buckets[RATE_RECORD], RATE_RECORD, SPENDER_ADDRESS, 0);
    origins_sweep(&origins, 1000);
    assert_int_equal(drain(&origin_of(&origins, "192.0.2.1")->buckets[RATE_RECORD], RATE_RECORD,
                           SPENDER_ADDRESS, 1000),
                     2);
    origins_sweep(&origins, 60000);
    assert_true(LIST_EMPTY(&origins.all));
}

TEST(gzip_is_sent_only_to_those_who_take_it)
{
    assert_true(accepts_gzip("gzip, deflate, br"));
    assert_true(accepts_gzip("GZIP;q=0.5"));
    assert_true(accepts_gzip("gzip, br;q=0"));
    assert_false(accepts_gzip("br, gzip; q=0.0"));
    assert_false(accepts_gzip(""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(by_default_a_login_is_for_this_machine_or_a_private_address),
        cmocka_unit_test(a_list_of_hosts_replaces_the_default_and_may_name_ports),
        cmocka_unit_test(a_bucket_gives_its_burst_and_then_its_rate),
        cmocka_unit_test(a_household_counts_as_one_address_and_is_forgotten_once_it_is_quiet),
        cmocka_unit_test(gzip_is_sent_only_to_those_who_take_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
