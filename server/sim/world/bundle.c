#include "sim/world/bundle.h"

#include <string.h>

#include "sim/world/stats.h"

typedef struct Kept {
    TableId table;
    Journey journey;
} Kept;

static const Kept kept_tables[] = {
#define KEPT(Type, journey) {(TableId)Type##_table, JOURNEY_##journey},
#include "schema/kept.def"
#undef KEPT
};

Ref bundle_read_ref(const Rules *rules, Section section, const Value *name)
{
    Bytes text;
    return wire_text(name, &text) ? rules_find(rules, section, text) : 0;
}

static bool is_zero(const void *row, const FieldInfo *field)
{
    for (int32_t slot = 0; slot < field->slots; slot++) {
        if (slot_get(row, field, slot))
            return false;
    }
    return true;
}

static void write_field(const Rules *rules, const void *row, const FieldInfo *field, Buffer *out)
{
    put_text(out, field->name);
    if (field->slots > 1)
        put_array(out, (size_t)field->slots);
    for (int32_t slot = 0; slot < field->slots; slot++) {
        int32_t value = slot_get(row, field, slot);
        if (field->section && value)
            put_text(out, rules_id(rules, field->section, value));
        else
            put_int(out, value);
    }
}

void bundle_write_row(const Rules *rules, TableId table, const void *row, Buffer *out)
{
    Batch pairs = {0};
    EACH_FIELD (field, table) {
        if (field->type != FIELD_PIECE && !is_zero(row, field))
            write_field(rules, row, field, batch_next(&pairs));
    }
    put_batch_map(out, &pairs);
    buffer_free(&pairs.bytes);
}

static int32_t read_slot(const Rules *rules, const FieldInfo *field, const Value *value)
{
    if (field->section)
        return bundle_read_ref(rules, field->section, value);
    int64_t number;
    if (field->type == FIELD_PIECE || !wire_int(value, INT64_MIN, INT64_MAX, &number))
        number = 0;
    return int_clamp(number, field->min, field->max);
}

bool bundle_read_row(const Rules *rules, TableId table, const Value *fields, void *row)
{
    EACH_FIELD (field, table) {
        const Value *value = wire_get(fields, field->name);
        for (int32_t slot = 0; slot < field->slots; slot++) {
            const Value *given = field->slots > 1 ? wire_at(value, (size_t)slot) : value;
            slot_set(row, field, slot, read_slot(rules, field, given));
        }
    }
    const FieldInfo *first = table_fields(table);
    return !first->section || slot_get(row, first, 0);
}

static bool travels(const World *world, TableId table, const void *row, Journey journey)
{
    if (table == TABLE_TALLY && journey != JOURNEY_HOME)
        return DEF(world->rules, tallies, ((const Tally *)row)->def)->kept;
    if (table == TABLE_MODIFIER)
        return !((const Modifier *)row)->piece && ((const Modifier *)row)->source == SOURCE_TIMER;
    return true;
}

void bundle_write_rows(const World *world, Journey journey, Buffer *out)
{
    Batch rows = {0};
    for (const Kept *kept = kept_tables; kept < kept_tables + COUNT_OF(kept_tables); kept++) {
        const Table *table = &world->state.tables[kept->table];
        for (const void *row = table_first(table); row; row = table_next(table, row)) {
            if (kept->journey < journey || !travels(world, kept->table, row, journey))
                continue;
            Buffer *entry = batch_next(&rows);
            put_array(entry, 3);
            put_text(entry, table_info[kept->table].name);
            put_int(entry, id_owner(row_id(row)));
            bundle_write_row(world->rules, kept->table, row, entry);
        }
    }
    put_batch_array(out, &rows);
    buffer_free(&rows.bytes);
}

static void drop_rows(World *world, TableId id, Journey journey)
{
    const Table *table = &world->state.tables[id];
    for (const void *row = table_first(table); row; row = table_next(table, row)) {
        if (!travels(world, id, row, journey))
            continue;
        if (id == TABLE_MODIFIER)
            modifier_remove(world, row);
        else
            world_remove(world, id, row);
    }
}

static void take_row(World *world, TableId table, Journey journey, const Value *entry)
{
    AnyRow like;
    memset(&like, 0, sizeof like);
    int32_t owner;
    if (!wire_int32(wire_at(entry, 1), 0, TEAM_NEUTRAL, &owner) || !world->teams[owner] ||
        !bundle_read_row(world->rules, table, wire_at(entry, 2), &like) ||
        !travels(world, table, &like, journey))
        return;
    if (table == TABLE_MODIFIER) {
        /* Its rounds are the hub's days, so it lasts for all of a mission. */
        if (journey != JOURNEY_HOME)
            like.modifier.turns = 0;
        modifier_add(world, owner, like.modifier);
        return;
    }
    void *row = world_add(world, table, owner);
    if (row) {
        like.id = row_id(row);
        memcpy(row, &like, table_info[table].row_size);
    }
}

void bundle_take_rows(World *world, Journey journey, const Value *rows)
{
    for (const Kept *kept = kept_tables; kept < kept_tables + COUNT_OF(kept_tables); kept++) {
        if (kept->journey < journey)
            continue;
        drop_rows(world, kept->table, journey);
        for (size_t i = 0; i < wire_length(rows) && world_burn(world, 1); i++) {
            const Value *entry = wire_at(rows, i);
            Bytes name;
            if (wire_text(wire_at(entry, 0), &name) &&
                bytes_are(name, table_info[kept->table].name))
                take_row(world, kept->table, journey, entry);
        }
    }
}

void bundle_write_stock(const World *world, int32_t seat, Buffer *out)
{
    put_map(out, (size_t)world->rules->resources.count);
    EACH_REF (resource, world->rules, resources)
        put_int_at(out, DEF(world->rules, resources, resource)->id,
                   world->seats[seat]->stock[resource - 1]);
}

Amounts bundle_read_stock(const Rules *rules, const Value *stock)
{
    Amounts amounts = {0};
    EACH_REF (resource, rules, resources) {
        int32_t amount;
        if (wire_int32(wire_get(stock, DEF(rules, resources, resource)->id), 0, MAX_AMOUNT,
                       &amount))
            amounts.of[resource - 1] = amount;
    }
    return amounts;
}
