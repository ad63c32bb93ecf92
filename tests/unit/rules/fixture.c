#include "tests/unit/rules/fixture.h"

#include "protocol/text.h"
#include "sim/kernel/system.h"
#include "sim/view/advice.h"
#include "sim/world/fog.h"

enum { CORNER = 24, MAX_LINE = 400 };

Pack *pack;
Sim *sim;
World *world;
Fault refusal;

static Preview last_preview;
static ARRAY_OF(Report) reports;

static void print_fault(void *context UNUSED, const char *line)
{
    print_error("%s\n", line);
}

static const PackListener listener = {print_fault};

int end_games(void **state UNUSED)
{
    sim_free(sim);
    if (pack)
        pack_free(pack);
    sim = NULL;
    pack = NULL;
    return 0;
}

void use_pack(EmbeddedFiles base, Bytes json)
{
    end_games(NULL);
    ARRAY_OF(EmbeddedFile) files = {0};
    EACH_ITEM (EmbeddedFile, file, base)
        ARRAY_PUSH(files, *file);
    ARRAY_PUSH(files, (EmbeddedFile){"zz.json", json});
    assert_ok(pack_from_files((EmbeddedFiles){files.items, files.count}, &listener, &pack, &fault));
    free(files.items);
}

void begin_game(Opening opening)
{
    if (!pack)
        assert_ok(pack_from_files(test_pack_files, &listener, &pack, &fault));
    Setup setup;
    assert_ok(setup_init(&setup, pack_rules(pack), bytes_of(opening.scenario), &fault));
    if (opening.seats)
        assert_ok(setup_seats(&setup, opening.seats, opening.teams, &fault));
    if (opening.seed)
        assert_ok(setup_seed(&setup, bytes_of(opening.seed), &fault));
    sim_free(sim);
    sim = sim_new(&setup);
    world = sim_world(sim);
    if (!opening.as_made) {
        fog_set_revealed(world, !opening.fog);
        for (int32_t seat = 0; seat < setup.seat_count; seat++)
            put("queen", seat, CORNER - seat, CORNER);
    }
    forget_events();
}

Ref ref(Section section, const char *id)
{
    Ref found = rules_find(pack_rules(pack), section, bytes_of(id));
    if (!found)
        fail_msg("There is no \"%s\" in %s.", id, section_info[section].name);
    return found;
}

static void take_reports(void)
{
    EACH_ITEM (Report, report, sim_delta(sim, 0)->reports)
        ARRAY_PUSH(reports, *report);
}

void publish(void)
{
    events_settle(world);
    systems_run(world, PHASE_TIDY);
    sim_publish(sim);
    take_reports();
}

Id put(const char *kind, int32_t seat, int32_t q, int32_t r)
{
    Placement placement = {ref(SECTION_PIECES, kind), TEAM_NEUTRAL, NO_SEAT, {q, r}};
    if (seat == WILD) {
        placement.team = TEAM_WILD;
    } else if (seat != NEUTRAL) {
        placement.team = seat_team(world, seat);
        placement.seat = seat;
    }
    const Piece *added = piece_add(world, placement);
    CHECK(added);
    events_settle(world);
    EDIT(Piece, world, added)->order = ORDER_NONE;
    publish();
    return added->id;
}

void lay(const char *terrain, int32_t q, int32_t r)
{
    tile_set_terrain(world, (Hex){q, r}, ref(SECTION_TERRAINS, terrain));
    publish();
}

void set_tile(LayerId layer, int32_t q, int32_t r, int32_t value)
{
    tile_set(world, layer, (Hex){q, r}, value);
    publish();
}

void set_stock(int32_t seat, const char *resource, int32_t amount)
{
    EDIT(Seat, world, world->seats[seat])->stock[ref(SECTION_RESOURCES, resource) - 1] = amount;
    publish();
}

void grant(const char *topic)
{
    ADD(Finding, world, 0)->topic = ref(SECTION_TOPICS, topic);
    publish();
}

static void put_argument(Buffer *out, const char *value)
{
    const char *comma = strchr(value, ',');
    int32_t number;
    if (comma) {
        put_array(out, 2);
        put_int(out, strtol(value, NULL, 10));
        put_int(out, strtol(comma + 1, NULL, 10));
    } else if (text_to_int(bytes_of(value), 0, INT32_MAX, &number)) {
        put_int(out, number);
    } else {
        put_text(out, value);
    }
}

PRINTF_LIKE(2, 0) static Err read_command(Command *command, const char *format, va_list arguments)
{
    char line[MAX_LINE], *rest = line;
    assert_in_range(vsnprintf(line, sizeof line, format, arguments), 1, sizeof line - 1);
    Batch pairs = {0};
    put_text_at(batch_next(&pairs), "do", strsep(&rest, " "));
    while (rest) {
        const char *key = strsep(&rest, "=");
        CHECK(rest);
        put_text(batch_next(&pairs), key);
        if (strcmp(key, "text") == 0)
            put_text(&pairs.bytes, strsep(&rest, ""));
        else
            put_argument(&pairs.bytes, strsep(&rest, " "));
    }
    Buffer bytes = {0};
    put_batch_map(&bytes, &pairs);
    buffer_free(&pairs.bytes);
    Parsed parsed = parse_wire(bytes);
    Err err = command_read(world->rules, &parsed.document.root, command, &refusal);
    parsed_free(&parsed);
    return err;
}

/* Reading a snapshot checks every value. */
static void assert_in_ranges(void)
{
    Buffer bytes = {0};
    snapshot_write(&world->state, 0, &bytes);
    Parsed snapshot = parse_wire(bytes);
    State state = {0};
    assert_ok(snapshot_read(&state, world->state.plane_count, &snapshot.document.root, &fault));
    state_free(&state);
    parsed_free(&snapshot);
}

static Err preview_command(int32_t seat, const Command *command)
{
    preview_free(&last_preview);
    return advice_preview(sim_view(sim, seat_team(world, seat)), seat, command, &last_preview,
                          NULL);
}

Err submit(int32_t seat, const Command *command)
{
    Hash before = sim_hash(sim);
    Err foretold = preview_command(seat, command);
    Err err = sim_submit(sim, seat, command, &refusal);
    /* Only a preview may leave out a tile or a text. */
    if (err != ERR_BAD_COMMAND)
        assert_string_equal(err_code(foretold), err_code(err));
    if (err) {
        Hash after = sim_hash(sim);
        assert_memory_equal(&before, &after, sizeof before);
        return err;
    }
    take_reports();
    assert_in_ranges();
    return ERR_NONE;
}

Err attempt(int32_t seat, const char *format, ...)
{
    Command command;
    va_list arguments;
    va_start(arguments, format);
    Err err = read_command(&command, format, arguments);
    va_end(arguments);
    return err ? err : submit(seat, &command);
}

void act(Id actor, const char *action, int32_t q, int32_t r)
{
    play("act piece=%d action=%s tile=%d,%d", actor, action, q, r);
}

void move(Id unit, int32_t q, int32_t r)
{
    play("move piece=%d tile=%d,%d", unit, q, r);
}

void pass(int32_t rounds)
{
    for (int32_t last = sim_turn(sim) + rounds; sim_turn(sim) < last && !sim_is_over(sim);) {
        int32_t seat = 0;
        while (!sim_awaits(sim, seat))
            seat++;
        play_as(seat, "end_turn");
    }
}

const Preview *foresee(const char *format, ...)
{
    Command command;
    va_list arguments;
    va_start(arguments, format);
    Err err = read_command(&command, format, arguments);
    va_end(arguments);
    CHECK(!err);
    preview_command(0, &command);
    return &last_preview;
}

int32_t marks(const Preview *preview, Mark mark)
{
    int32_t count = 0;
    EACH_ITEM (MarkedTile, marked, preview->marks)
        count += marked->mark == mark;
    return count;
}

bool is_marked(const Preview *preview, Mark mark, int32_t q, int32_t r)
{
    EACH_ITEM (MarkedTile, marked, preview->marks) {
        if (marked->mark == mark && hex_equal(marked->tile, (Hex){q, r}))
            return true;
    }
    return false;
}

void assert_hit(const Preview *preview, Id id, int32_t chance, int32_t least, int32_t most)
{
    EACH_ITEM (Hit, hit, preview->hits) {
        if (hit->piece->id == fog_known_id(piece(id), 0)) {
            assert_int_equal(hit->chance, chance);
            assert_int_equal(hit->least, least);
            assert_int_equal(hit->most, most);
            return;
        }
    }
    fail_msg("The preview has no hit on the %s.", kind_of(id));
}

int32_t heard(EventType type)
{
    int32_t count = 0;
    EACH_ITEM (Report, report, reports)
        count += report->type == type;
    return count;
}

Report heard_at(EventType type, int32_t index)
{
    EACH_ITEM (Report, report, reports) {
        if (report->type == type && index-- == 0)
            return *report;
    }
    fail_msg("Too few \"%s\" events were heard.", event_info[type].name);
    return (Report){0};
}

void forget_events(void)
{
    reports.count = 0;
}

const Piece *piece(Id id)
{
    const Piece *found = FIND(Piece, world, id);
    assert_non_null(found);
    return found;
}

bool stands(Id id)
{
    return FIND(Piece, world, id);
}

int32_t health(Id id)
{
    return stands(id) ? piece(id)->health : 0;
}

const char *kind_of(Id id)
{
    return piece_kind(world, piece(id))->id;
}

bool in_sight(Id id)
{
    return FIND(Piece, sim_view(sim, 0), fog_known_id(piece(id), 0));
}

int32_t count_of(const char *kind)
{
    int32_t count = 0;
    EACH_ROW (Piece, row, &world->state)
        count += row->kind == ref(SECTION_PIECES, kind);
    return count;
}

Id newest(const char *kind)
{
    Id id = 0;
    EACH_ROW (Piece, row, &world->state)
        id = row->kind == ref(SECTION_PIECES, kind) ? row->id : id;
    assert_true(id);
    return id;
}

int32_t stock(int32_t seat, const char *resource)
{
    return world->seats[seat]->stock[ref(SECTION_RESOURCES, resource) - 1];
}

int32_t tile(LayerId layer, int32_t q, int32_t r)
{
    return tile_get(world, layer, (Hex){q, r});
}

int32_t known(LayerId layer, int32_t q, int32_t r)
{
    return tile_get(sim_view(sim, 0), layer, (Hex){q, r});
}

const char *terrain_at(int32_t q, int32_t r)
{
    return rules_id(world->rules, SECTION_TERRAINS, tile(LAYER_TERRAIN, q, r));
}

const Task *first_task(void)
{
    return table_first(&world->state.tables[TABLE_TASK]);
}

const Card *card_in(Pile pile, const char *card)
{
    EACH_ROW (Card, row, &world->state) {
        if (row->pile == (int32_t)pile && row->def == ref(SECTION_CARDS, card))
            return row;
    }
    return NULL;
}
