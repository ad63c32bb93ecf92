#include "sim/view/advice.h"
#include "sim/view/refusal.h"

void preview_mark(Preview *preview, Mark mark, Hex tile)
{
    ARRAY_PUSH(preview->marks, (MarkedTile){mark, tile});
}

void preview_options(const World *view, int32_t seat, const Command *command, Hex centre,
                     int32_t radius, Preview *preview)
{
    for (int32_t i = 0; i < hex_area(radius); i++) {
        Command aimed = command_aimed(*command, hex_spiral(centre, i));
        if (command_is_legal(view, seat, &aimed))
            preview_mark(preview, MARK_OPTION, aimed.tile);
    }
}

void preview_free(Preview *preview)
{
    free(preview->marks.items);
    free(preview->hits.items);
    *preview = (Preview){0};
}

Err advice_preview(const World *view, int32_t seat, const Command *command, Preview *preview,
                   Fault *fault)
{
    Command unaimed = *command;
    unaimed.aimed = false;
    bool on_map = !command->aimed || extent_holds(view->state.extent, command->tile);
    if (command->type->preview && on_map && command_is_legal(view, seat, &unaimed))
        command->type->preview(view, seat, command, preview);
    return command_check(view, seat, command, fault);
}

void advice_write_preview(const World *view, int32_t seat, const Command *command, size_t more,
                          Buffer *out)
{
    Preview preview = {0};
    Fault fault;
    bool refused = advice_preview(view, seat, command, &preview, &fault) != ERR_NONE;
    put_map(out, more + 2 + refused + (preview.points != 0));
    put_text(out, "marks");
    put_array(out, (size_t)preview.marks.count);
    EACH_ITEM (MarkedTile, marked, preview.marks) {
        put_array(out, 3);
        put_int(out, marked->mark);
        put_int(out, marked->tile.q);
        put_int(out, marked->tile.r);
    }
    put_text(out, "hits");
    put_array(out, (size_t)preview.hits.count);
    EACH_ITEM (Hit, hit, preview.hits) {
        put_map(out, 4);
        put_int_at(out, "piece", hit->piece->id);
        put_int_at(out, "chance", hit->chance);
        put_int_at(out, "least", hit->least);
        put_int_at(out, "most", hit->most);
    }
    if (refused)
        put_refusal(out, &fault);
    if (preview.points)
        put_int_at(out, "points", preview.points);
    preview_free(&preview);
}
