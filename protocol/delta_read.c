#include "protocol/delta.h"

#include <string.h>

static Err bad_entry(Fault *fault, const char *list)
{
    return fault_set(fault, ERR_MALFORMED, "An entry of \"%s\" is not well formed.", list);
}

/* Reads the [table, id] with which an entry starts. `*table` is NULL if its tag is unknown. */
static bool read_row_name(State *state, const Value *entry, Table **table, Id *id)
{
    int32_t tag;
    if (!wire_int32(wire_at(entry, 0), 1, INT32_MAX, &tag) ||
        !wire_int32(wire_at(entry, 1), 1, MAX_ID, id))
        return false;
    *table = NULL;
    for (TableId type = 0; type < TABLE_COUNT; type++) {
        if (table_info[type].tag == tag)
            *table = &state->tables[type];
    }
    return true;
}

static Err apply_gone(State *state, const Value *entry, Fault *fault)
{
    Table *table;
    Id id;
    if (!read_row_name(state, entry, &table, &id))
        return bad_entry(fault, "gone");
    const void *row = table ? table_get(table, id) : NULL;
    if (row)
        table_remove(table, row);
    return ERR_NONE;
}

static Err apply_row(State *state, const Value *entry, Fault *fault)
{
    Table *table;
    Id id;
    if (!read_row_name(state, entry, &table, &id) || wire_length(entry) % 2)
        return bad_entry(fault, "rows");
    if (!table)
        return ERR_NONE;
    const TableInfo *info = &table_info[table->type];
    const void *known = table_get(table, id);
    void *row = known ? table_edit(table, known) : table_add(table, id);
    if (!row)
        return fault_set(fault, ERR_TOO_LARGE, "There are more than %d %s rows.", info->limit,
                         info->name);
    for (size_t i = 2; i < wire_length(entry); i += 2) {
        int32_t tag, value;
        if (!wire_int32(wire_at(entry, i), 1, INT32_MAX, &tag))
            return bad_entry(fault, "rows");
        const FieldInfo *field = table_find_field(table->type, tag);
        if (!field)
            continue;
        if (!wire_int32(wire_at(entry, i + 1), field->min, field->max, &value))
            return fault_set(fault, ERR_MALFORMED, "%s.%s is not a number from %d to %d.",
                             info->name, field->name, field->min, field->max);
        slot_set(row, field, tag - field->tag, value);
    }
    return ERR_NONE;
}

static Err apply_tiles(State *state, const Value *entry, Fault *fault)
{
    int32_t tag, chunk, first, plane = 0;
    Bytes tiles;
    if (!wire_int32(wire_at(entry, 0), 1, INT32_MAX, &tag) ||
        !wire_int32(wire_at(entry, 1), 0, extent_chunks(state->extent) - 1, &chunk) ||
        !wire_int32(wire_at(entry, 2), 0, CHUNK_TILES - 1, &first) ||
        !wire_bin(wire_at(entry, 3), &tiles) || tiles.size > (size_t)(CHUNK_TILES - first) ||
        (wire_at(entry, 4) && !wire_int32(wire_at(entry, 4), 0, state->plane_count - 1, &plane)))
        return bad_entry(fault, "tiles");
    for (LayerId layer = 0; layer < LAYER_COUNT; layer++) {
        if (layer_info[layer].tag != tag)
            continue;
        uint8_t *target = layer_edit_chunk(&state->layers[plane][layer], chunk) + first;
        for (size_t i = 0; i < tiles.size; i++) {
            if (tiles.data[i] > layer_info[layer].max)
                return fault_set(fault, ERR_MALFORMED, "A tile's %s is above %d.",
                                 layer_info[layer].name, layer_info[layer].max);
            target[i] = tiles.data[i];
        }
    }
    return ERR_NONE;
}

static Err play_events(State *state, const Value *list, Reports *events, Fault *fault)
{
    if (list && !wire_is_array(list))
        return bad_entry(fault, "events");
    Table *pieces = &state->tables[TABLE_PIECE];
    Report report = {0};
    for (size_t i = 0; i < wire_length(list); i++) {
        if (!report_read(&report, wire_at(list, i), pieces))
            return bad_entry(fault, "events");
        const Piece *piece = report_changes_piece(&report) ? table_get(pieces, report.piece) : NULL;
        if (piece)
            report_play(&report, table_edit(pieces, piece));
        if (events && report.type < EVENT_COUNT && event_info[report.type].name)
            ARRAY_PUSH(*events, report);
    }
    return ERR_NONE;
}

Err delta_apply(State *state, const Value *message, Reports *events, Fault *fault)
{
    static const struct {
        const char *key;
        Err (*apply)(State *state, const Value *entry, Fault *fault);
    } parts[] = {{"gone", apply_gone}, {"rows", apply_row}, {"tiles", apply_tiles}};

    TRY(play_events(state, wire_get(message, "events"), events, fault));
    for (int32_t part = 0; part < COUNT_OF(parts); part++) {
        const Value *list = wire_get(message, parts[part].key);
        if (list && !wire_is_array(list))
            return bad_entry(fault, parts[part].key);
        for (size_t i = 0; i < wire_length(list); i++)
            TRY(parts[part].apply(state, wire_at(list, i), fault));
    }
    state_settle(state);
    return ERR_NONE;
}

Err snapshot_read(State *state, int32_t plane_count, const Value *message, Fault *fault)
{
    const Value *size = wire_get(message, "size");
    Extent extent = {0};
    bool sized = wire_int32(wire_at(size, 0), 1, MAX_MAP_SIDE, &extent.width) &&
                 wire_int32(wire_at(size, 1), 1, MAX_MAP_SIDE, &extent.height);
    state_init(state, extent, plane_count);
    return sized ? delta_apply(state, message, NULL, fault) : bad_entry(fault, "size");
}
