#include "protocol/layer.h"
#include "protocol/reason.h"
#include "tools/schemagen/schemagen.h"

static void print_constants(void)
{
    printf("export const CHUNK_SIDE = %d;\n", CHUNK_SIDE);
    printf("export const TEAM_WILD = %d;\n", TEAM_WILD);
    printf("export const TEAM_NEUTRAL = %d;\n", TEAM_NEUTRAL);
    puts("export type Hex = readonly [q: number, r: number];");
    printf("export type Section =");
    for (int i = 1; i < SECTION_COUNT; i++)
        printf(" | \"%s\"", section_info[i].name);
    printf(";\nexport type ErrorCode =");
    for (int i = 1; i < ERR_COUNT; i++)
        printf(" | \"%s\"", err_code((Err)i));
    printf(";\nexport type RefusalReason =");
    for (int i = 1; i < REASON_COUNT; i++)
        printf(" | \"%s\"", reason_info[i].word);
    puts(";");
}

static void print_words(const Words *words)
{
    printf("export const %sWords = [", words->name);
    for (const char *const *item = words->items; *item; item++)
        printf("\"%s\", ", *item);
    printf("] as const;\nexport type %s = (typeof %sWords)[number];\n", words->name, words->name);
}

static const char *field_type(const FieldInfo *field)
{
    if (field->words)
        return field->words->name;
    if (field->type == FIELD_HEX)
        return "Hex";
    return field->type == FIELD_MANY ? "readonly number[]" : "number";
}

static void print_row_type(TableId id)
{
    const TableInfo *table = &table_info[id];
    printf("\n/** %s */\nexport interface %s {\n  readonly id: number;\n", table->doc, table->type);
    EACH_FIELD (field, id) {
        if (field->audience != AUDIENCE_SERVER)
            printf("  /** %s */\n  readonly %s: %s;\n", field->doc, field->name, field_type(field));
    }
    puts("}");
}

static void print_table_tags(TableId id)
{
    const TableInfo *table = &table_info[id];
    printf("  { name: \"%s\", tag: %d, fields: [\n", table->name, table->tag);
    EACH_FIELD (field, id) {
        if (field->audience == AUDIENCE_SERVER)
            continue;
        printf("    { name: \"%s\", tag: %d", field->name, field->tag);
        if (field->type == FIELD_HEX || field->type == FIELD_MANY)
            printf(", slots: %d", field->slots);
        if (field->words)
            printf(", words: %sWords", field->words->name);
        puts(" },");
    }
    puts("  ] },");
}

static void print_tables(void)
{
    for (int i = 0; i < TABLE_COUNT; i++)
        print_row_type(i);
    puts("\nexport interface Rows {");
    for (int i = 0; i < TABLE_COUNT; i++)
        printf("  %s: %s;\n", table_info[i].name, table_info[i].type);
    puts("}\n\n"
         "export interface FieldTags {\n"
         "  name: string; tag: number; slots?: number; words?: readonly string[];\n"
         "}\n"
         "export const tables: { name: keyof Rows; tag: number; fields: FieldTags[] }[] = [");
    for (int i = 0; i < TABLE_COUNT; i++)
        print_table_tags(i);
    puts("];");
}

static void print_layers(void)
{
    puts("\nexport const layerTags = {");
    for (int i = 0; i < LAYER_COUNT; i++) {
        if (layer_info[i].audience != AUDIENCE_SERVER)
            printf("  %s: %d,\n", layer_info[i].name, layer_info[i].tag);
    }
    puts("} as const;\nexport type Layer = keyof typeof layerTags;");
}

static void print_events(void)
{
    printf("\nexport type EventName =");
    for (int tag = 0; tag < EVENT_COUNT; tag++) {
        if (event_info[tag].name)
            printf(" | \"%s\"", event_info[tag].name);
    }
    puts(";\nexport const eventTypes: Record<number, { name: EventName; section?: Section }> = {");
    for (int tag = 0; tag < EVENT_COUNT; tag++) {
        const EventInfo *event = &event_info[tag];
        if (!event->name)
            continue;
        printf("  %d: { name: \"%s\"", tag, event->name);
        if (event->subject != SECTION_NONE)
            printf(", section: \"%s\"", section_info[event->subject].name);
        puts(" },");
    }
    puts("};");
}

void typescript_print(void)
{
    puts("// Generated from schema/ by tools/schemagen. Do not edit.\n");
    print_constants();
    for (const Words *const *words = all_words; *words; words++)
        print_words(*words);
    print_tables();
    print_layers();
    print_events();
}
