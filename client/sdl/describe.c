/* --describe: what the window shows, for tests and other programs. docs/clients.md has the keys. */
#include <math.h>

#include "client/sdl/app.h"
#include "protocol/json.h"

static void put_pair_at(Buffer *out, const char *key, int32_t first, int32_t second)
{
    put_text(out, key);
    put_array(out, 2);
    put_int(out, first);
    put_int(out, second);
}

static void describe_pieces(const Play *play, Batch *facts)
{
    Batch pieces = {0};
    EACH_ROW (Piece, piece, play->view) {
        put_map(batch_next(&pieces), 4);
        put_int_at(&pieces.bytes, "id", piece->id);
        put_text_at(&pieces.bytes, "kind", line_at(piece_kind(play, piece)->value, "id").text);
        put_int_at(&pieces.bytes, "seat", piece->seat);
        put_pair_at(&pieces.bytes, "at", piece->at.q, piece->at.r);
    }
    put_text(batch_next(facts), "pieces");
    put_batch_array(&facts->bytes, &pieces);
    buffer_free(&pieces.bytes);
}

static void describe_map(const Play *play, Batch *facts)
{
    const Camera *camera = &play->camera;
    Pixel origin = camera_place(camera, (Hex){0});
    Pixel end = camera_place(camera, (Hex){camera->extent.width - 1, camera->extent.height - 1});
    Vector step = camera_step(camera);
    put_pair_at(batch_next(facts), "origin", origin.x, origin.y);
    put_pair_at(batch_next(facts), "end", end.x, end.y);
    put_pair_at(batch_next(facts), "step", (int32_t)lround(step.x), (int32_t)lround(step.y));
    put_pair_at(batch_next(facts), "corner", camera->box.x, camera->box.y);
    put_pair_at(batch_next(facts), "size", camera->box.w, camera->box.h);
    put_pair_at(batch_next(facts), "pointed", play->pointed.q, play->pointed.r);
    put_int_at(batch_next(facts), "n", play->match.mirror.n);
    put_int_at(batch_next(facts), "selected", play->selected);
    put_int_at(batch_next(facts), "rotation", play->rotation);
    describe_pieces(play, facts);
}

static bool is_settling(const App *app)
{
    const Play *play = app->play;
    if (app_is_busy(app) || app->ui.input.act_count > 0 || app->ui.input.held)
        return true;
    return play && (query_is_busy(&play->options) || query_is_busy(&play->preview) ||
                    camera_is_gliding(&play->camera));
}

void app_describe(App *app)
{
    Ui *ui = &app->ui;
    Batch facts = {0};
    CanvasCost cost = canvas_cost(ui->canvas);
    put_bool_at(batch_next(&facts), "busy", is_settling(app));
    put_int_at(batch_next(&facts), "inputs", ui->input.taken);
    put_pair_at(batch_next(&facts), "window", ui->window.w, ui->window.h);
    put_int_at(batch_next(&facts), "scale", canvas_window(ui->canvas)->scale_percent);
    put_int_at(batch_next(&facts), "frames", cost.frames);
    put_int_at(batch_next(&facts), "draws", cost.draws);
    put_int_at(batch_next(&facts), "cuts", ui->cuts);
    if (app->play && app->play->view)
        describe_map(app->play, &facts);
    put_text(batch_next(&facts), "items");
    put_batch_array(&facts.bytes, &ui->items);

    Buffer description = {0};
    put_batch_map(&description, &facts);
    buffer_free(&facts.bytes);
    if (!bytes_equal(buffer_bytes(&description), buffer_bytes(&app->described))) {
        json_print(buffer_bytes(&description));
        fflush(stdout);
    }
    buffer_free(&app->described);
    app->described = description;
}
