#include "protocol/reason.h"
#include "tools/schemagen/schemagen.h"

static const char *const audience_names[] = {
    [AUDIENCE_EVERYONE] = "everyone",
    [AUDIENCE_WITNESSES] = "witnesses",
    [AUDIENCE_TEAM] = "its team",
};

static const char *const reach_sentences[] = {
    [REACH_PUBLIC] = "Every team gets every row.",
    [REACH_OWNED] = "A row goes to its owner alone.",
    [REACH_SIGHTED] = "A row goes to its owner, and to the teams that see it.",
};

static void print_values(const FieldInfo *field)
{
    if (field->words) {
        for (int i = 0; field->words->items[i]; i++)
            printf("%s%d `%s`", i ? ", " : "", i, field->words->items[i]);
    } else if (field->section != SECTION_NONE) {
        printf("entry of `%s`", section_info[field->section].name);
    } else if (field->type == FIELD_HEX) {
        printf("q, r");
    } else if (field->type == FIELD_PIECE) {
        printf("piece id");
    } else {
        printf("%d to %d", field->min, field->max);
    }
}

static void print_table(TableId id)
{
    const TableInfo *table = &table_info[id];
    printf("\n### `%s` (table %d)\n\n%s %s Row limit: %d.\n\n", table->name, table->tag, table->doc,
           reach_sentences[table->reach], table->limit);
    puts("| Tag | Field | Values | Sent to | Meaning |\n|---|---|---|---|---|");
    EACH_FIELD (field, id) {
        if (field->audience == AUDIENCE_SERVER)
            continue;
        printf("| %d", field->tag);
        if (field->slots > 1)
            printf("-%d", field->tag + field->slots - 1);
        printf(" | `%s` | ", field->name);
        print_values(field);
        printf(" | %s | %s |\n", audience_names[field->audience], field->doc);
    }
}

static void print_layers(void)
{
    puts("\n## Layers\n\n| Tag | Layer | Values | Meaning |\n|---|---|---|---|");
    for (int i = 0; i < LAYER_COUNT; i++) {
        const LayerInfo *layer = &layer_info[i];
        if (layer->audience != AUDIENCE_SERVER)
            printf("| %d | `%s` | 0 to %d | %s |\n", layer->tag, layer->name, layer->max,
                   layer->doc);
    }
}

static void print_events(void)
{
    puts("\n## Events\n\n| Tag | Event | Sent to | `subject` is in | Meaning |\n"
         "|---|---|---|---|---|");
    for (int tag = 0; tag < EVENT_COUNT; tag++) {
        const EventInfo *event = &event_info[tag];
        if (!event->name || event->audience == AUDIENCE_SERVER)
            continue;
        printf("| %d | `%s` | %s | ", tag, event->name, audience_names[event->audience]);
        if (event->subject != SECTION_NONE)
            printf("`%s`", section_info[event->subject].name);
        printf(" | %s |\n", event->doc);
    }
}

static void print_errors(void)
{
    puts("\n## Error codes\n\nA code is permanent. Its message often says more than this "
         "default.\n\n"
         "| Code | Default message |\n|---|---|");
    for (int i = 1; i < ERR_COUNT; i++)
        printf("| `%s` | %s |\n", err_code((Err)i), err_sentence((Err)i));
}

static void print_reasons(void)
{
    puts("\n## Reasons\n\nA refusal with a `reason` has one of its `values` for each name in "
         "braces.\n[protocol.md](protocol.md#languages) says how to use them.\n\n"
         "| Reason | Code | Message |\n|---|---|---|");
    for (const ReasonInfo *info = reason_info + 1; info < reason_info + REASON_COUNT; info++)
        printf("| `%s` | `%s` | %s |\n", info->word, err_code(info->err), info->sentence);
}

void reference_print(void)
{
    puts("# Reference\n\n"
         "Every table, field, layer, event and error code that a client can receive.\n"
         "[views.md](views.md) says how they are encoded. This page is generated from schema/ by\n"
         "`cmake --build build --target reference`.\n\n## Tables");
    for (int i = 0; i < TABLE_COUNT; i++)
        print_table(i);
    print_layers();
    print_events();
    print_errors();
    print_reasons();
}
