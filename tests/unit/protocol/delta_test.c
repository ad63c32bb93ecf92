#include "protocol/mirror.h"
#include "tests/unit/fixtures.h"

static const Extent extent = {40, 20};

static void randomise_row(TableId table, void *row, uint64_t *seed)
{
    EACH_FIELD (field, table) {
        for (int32_t slot = 0; slot < field->slots; slot++) {
            const int32_t choices[] = {field->min, field->max, field->min / 2 + field->max / 2};
            if (test_random(seed, 4) != 0)
                continue;
            int32_t value = choices[test_random(seed, COUNT_OF(choices))];
            slot_set(row, field, slot, value);
            assert_int_equal(slot_get(row, field, slot), value);
        }
    }
}

/* Adds, edits or removes one row, and notes that in the delta. */
static void change_row(State *state, Delta *delta, TableId type, uint64_t *seed)
{
    Table *table = &state->tables[type];
    Id id = 1 + test_random(seed, int_min(6, table_info[type].limit));
    const void *row = table_get(table, id);
    if (row && test_random(seed, 3) == 0) {
        table_remove(table, row);
        delta_gone(delta, type, id);
        return;
    }
    AnyRow before;
    if (row)
        memcpy(&before, row, table_info[type].row_size);
    void *after = row ? table_edit(table, row) : table_add(table, id);
    randomise_row(type, after, seed);
    delta_row(delta, type, row ? &before : NULL, after);
}

static void change_chunk(State *state, Delta *delta, LayerId layer, uint64_t *seed)
{
    int32_t chunk = test_random(seed, extent_chunks(extent));
    uint8_t before[CHUNK_TILES], *tiles = layer_edit_chunk(&state->layers[0][layer], chunk);
    memcpy(before, tiles, sizeof before);
    for (int32_t i = test_random(seed, 5); i > 0; i--) {
        int32_t offset = test_random(seed, CHUNK_TILES);
        tiles[offset] = (uint8_t)test_random(seed, layer_info[layer].max + 1);
    }
    delta_chunk(delta, 0, layer, chunk, before, tiles);
}

/* Finishes a message that delta_write or snapshot_write began, applies it, and frees it. */
static void deliver(Mirror *mirror, Buffer out, const char *type, int32_t n)
{
    put_text_at(&out, "t", type);
    put_int_at(&out, "n", n);
    Parsed message = parse_wire(out);
    assert_ok(mirror_apply(mirror, &message.document.root, &fault));
    parsed_free(&message);
}

static void assert_same_state(const State *a, const State *b)
{
    assert_memory_equal(state_hash(a).bytes, state_hash(b).bytes, HASH_BYTES);
}

static void deliver_snapshot(Mirror *mirror, const State *state, int32_t n)
{
    Buffer out = {0};
    snapshot_write(state, 2, &out);
    deliver(mirror, out, "snapshot", n);
}

TEST(deltas_and_snapshots_both_lead_to_the_state)
{
    uint64_t seed = 1;
    State state;
    state_init(&state, extent, 1);
    Mirror follower = {0}, newcomer = {0};
    Delta delta = {0};
    deliver_snapshot(&follower, &state, 0);
    for (int32_t n = 1; n <= test_cases(150, 10000); n++) {
        for (TableId table = 0; table < TABLE_COUNT; table++)
            change_row(&state, &delta, table, &seed);
        for (LayerId layer = 0; layer < LAYER_COUNT; layer++)
            change_chunk(&state, &delta, layer, &seed);
        state_settle(&state);
        Buffer out = {0};
        delta_write(&delta, 2, &out);
        delta_clear(&delta);
        deliver(&follower, out, "delta", n);
        deliver_snapshot(&newcomer, &state, n);
        assert_same_state(&follower.state, &state);
        assert_same_state(&newcomer.state, &state);
    }
    delta_free(&delta);
    mirror_free(&follower);
    mirror_free(&newcomer);
    state_free(&state);
}

TEST(a_delta_holds_only_what_changed)
{
    Delta delta = {0};
    Piece before = {.id = 16, .at = {3, 4}, .health = 9}, after = before;
    uint8_t tiles[CHUNK_TILES] = {0};
    delta_row(&delta, TABLE_PIECE, &before, &after);
    delta_chunk(&delta, 0, LAYER_HEIGHT, 5, NULL, tiles);
    assert_true(delta_is_empty(&delta));

    after.at.r = 5;
    after.health = 0;
    tiles[17] = 1;
    tiles[19] = 2;
    delta_row(&delta, TABLE_PIECE, &before, &after);
    delta_chunk(&delta, 0, LAYER_HEIGHT, 5, NULL, tiles);
    Buffer out = {0};
    delta_write(&delta, 0, &out);
    assert_json(buffer_bytes(&out), "{\"rows\": [[4, 16, 5, 5, 7, 0]],"
                                    " \"tiles\": [[2, 5, 17, \"010002\"]]}");
    buffer_free(&out);
    delta_free(&delta);
}

/* Writes the events, plays them on the state, and sees that a mirror of it ends up the same. The
 * caller frees what was written. */
static Buffer tell(State *state, const Report *reports, int32_t count)
{
    Table *pieces = &state->tables[TABLE_PIECE];
    Mirror mirror = {0};
    deliver_snapshot(&mirror, state, 0);
    Delta delta = {0};
    for (const Report *report = reports; report < reports + count; report++) {
        const Piece *piece = table_get(pieces, report->piece);
        delta_event(&delta, report, piece);
        if (piece && report_changes_piece(report))
            report_play(report, table_edit(pieces, piece));
    }
    Buffer message = {0}, events = {0};
    delta_write(&delta, 2, &message);
    deliver(&mirror, message, "delta", 1);
    assert_same_state(&mirror.state, state);
    assert_int_equal(mirror.events.count, count);
    assert_memory_equal(mirror.events.items, reports, (size_t)count * sizeof *reports);
    put_batch_array(&events, &delta.events);
    delta_free(&delta);
    mirror_free(&mirror);
    return events;
}

static const Piece *add_piece(State *state, Id id)
{
    Piece *piece = table_add(&state->tables[TABLE_PIECE], id);
    *piece = (Piece){id, .kind = 2, .at = {3, 4}, .facing = 5, .health = 9, .max_health = 10};
    return piece;
}

TEST(a_step_is_one_number_and_other_events_are_differences)
{
    State state;
    state_init(&state, extent, 1);
    const Piece *first = add_piece(&state, 16), *second = add_piece(&state, 48);
    const Report reports[] = {{EVENT_MOVED, {3, 5}, {3, 4}, 48, 2, .amount = 1},
                              {EVENT_MOVED, {4, 4}, {3, 4}, 16, 2, .amount = 5},
                              {EVENT_HURT, {3, 5}, {3, 5}, 48, 2, .amount = 4},
                              {EVENT_HURT, {4, 4}, {4, 4}, 16, 2, .amount = 4}};
    Buffer events = tell(&state, reports, COUNT_OF(reports));
    assert_json(buffer_bytes(&events), "[37, -18, [32, -1, 0, 4], [-32]]");
    assert_true(hex_equal(first->at, (Hex){4, 4}) && first->facing == 5 && first->health == 5);
    assert_true(hex_equal(second->at, (Hex){3, 5}) && second->facing == 1);
    buffer_free(&events);
    state_free(&state);
}

TEST(any_events_are_read_as_they_were_written)
{
    static const Id ids[] = {0, 16, 30, 46, 64, MAX_ID - 1};
    static const EventType types[] = {EVENT_MOVED, EVENT_MOVED, EVENT_HURT, EVENT_HEALED,
                                      EVENT_DUG};
    static const int32_t amounts[] = {0, 1, 2, 3, 4, 5, INT32_MAX, -INT32_MAX};
    uint64_t seed = 2;
    State state;
    state_init(&state, extent, 1);
    for (int32_t i = 2; i < COUNT_OF(ids); i++)
        add_piece(&state, ids[i]);
    for (int32_t n = 0; n < test_cases(300, 30000); n++) {
        Report reports[8];
        for (Report *report = reports; report < reports + COUNT_OF(reports); report++) {
            *report = (Report){types[test_random(&seed, COUNT_OF(types))], .kind = 2};
            report->piece = ids[test_random(&seed, COUNT_OF(ids))];
            report->from = hex_spiral((Hex){3, 4}, test_random(&seed, 3));
            report->at = hex_spiral(report->from, test_random(&seed, 8));
            report->amount = amounts[test_random(&seed, COUNT_OF(amounts))];
            report->subject = test_random(&seed, 8) == 0;
        }
        Buffer events = tell(&state, reports, COUNT_OF(reports));
        buffer_free(&events);
    }
    state_free(&state);
}

TEST(the_hash_covers_every_slot_and_ignores_blank_chunks)
{
    State state;
    state_init(&state, extent, 1);
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        void *row = table_add(&state.tables[table], 1);
        Hash blank = state_hash(&state);
        EACH_FIELD (field, table) {
            for (int32_t slot = 0; slot < field->slots; slot++) {
                slot_set(row, field, slot, 1);
                assert_memory_not_equal(state_hash(&state).bytes, blank.bytes, HASH_BYTES);
                slot_set(row, field, slot, 0);
            }
        }
    }
    Hash before = state_hash(&state);
    layer_set(&state.layers[0][LAYER_SMOKE], (Hex){39, 19}, 1);
    assert_memory_not_equal(state_hash(&state).bytes, before.bytes, HASH_BYTES);
    layer_set(&state.layers[0][LAYER_SMOKE], (Hex){39, 19}, 0);
    assert_memory_equal(state_hash(&state).bytes, before.bytes, HASH_BYTES);
    state_free(&state);
}

TEST(tags_ascend_so_that_no_two_slots_share_one)
{
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        int32_t next = 1;
        EACH_FIELD (field, table) {
            assert_in_range(field->tag, next, INT32_MAX);
            next = field->tag + field->slots;
        }
    }
}

/* Gives a mirror that has had an empty snapshot the delta that follows it. */
static Err follow(const char *pairs, Fault *fault)
{
    char json[256];
    (void)snprintf(json, sizeof json, "{\"t\": \"delta\", %s}", pairs);
    Parsed messages[] = {parse_json("{\"t\": \"snapshot\", \"n\": 4, \"size\": [16, 16]}"),
                         parse_json(json)};
    Mirror mirror = {0};
    Err err = ERR_NONE;
    for (int32_t i = 0; i < COUNT_OF(messages); i++) {
        err = mirror_apply(&mirror, &messages[i].document.root, fault);
        assert_int_equal(mirror.ready, err == ERR_NONE);
        parsed_free(&messages[i]);
    }
    mirror_free(&mirror);
    return err;
}

TEST(a_reader_skips_unknown_tags_and_refuses_what_is_out_of_range)
{
    assert_ok(follow(
        "\"n\": 5, \"rows\": [[900, 1, 1, 1], [4, 16, 900, 1]], \"events\": [[0, 0, 0, 900]]",
        &fault));
    assert_refused(follow("\"n\": 6", &fault), ERR_MALFORMED, "does not follow");
    assert_refused(follow("\"n\": 5, \"rows\": [[4, 16, 6, 6]]", &fault), ERR_MALFORMED,
                   "piece.facing is not a number from 0 to 5");
    assert_refused(follow("\"n\": 5, \"rows\": [[4, 16, 6]]", &fault), ERR_MALFORMED, "rows");
    assert_refused(follow("\"n\": 5, \"rows\": [[1, 1], [1, 2]]", &fault), ERR_TOO_LARGE, "game");
    assert_refused(follow("\"n\": 5, \"events\": [12]", &fault), ERR_MALFORMED, "events");
    assert_refused(follow("\"n\": 5, \"events\": [[16]]", &fault), ERR_MALFORMED, "events");
    assert_refused(follow("\"n\": 5, \"gone\": 3", &fault), ERR_MALFORMED, "gone");
    assert_refused(follow("\"n\": 5, \"tiles\": [[1, 1, 0]]", &fault), ERR_MALFORMED, "tiles");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deltas_and_snapshots_both_lead_to_the_state),
        cmocka_unit_test(a_delta_holds_only_what_changed),
        cmocka_unit_test(a_step_is_one_number_and_other_events_are_differences),
        cmocka_unit_test(any_events_are_read_as_they_were_written),
        cmocka_unit_test(the_hash_covers_every_slot_and_ignores_blank_chunks),
        cmocka_unit_test(tags_ascend_so_that_no_two_slots_share_one),
        cmocka_unit_test(a_reader_skips_unknown_tags_and_refuses_what_is_out_of_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
