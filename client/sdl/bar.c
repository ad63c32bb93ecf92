/* The bar above the map: the date, the clock, the stores and the score. It takes more lines where
 * one is too short. */
#include "client/sdl/play.h"

enum { LINE_PX = 42, GAUGE_GAP_PX = 22, MAX_GAUGES = MAX_RESOURCES + 5 };

typedef struct Gauge {
    Line title, value, about;
    Colour colour;
    int32_t order, slot; /* of a store */
} Gauge;

typedef struct Gauges {
    Gauge items[MAX_GAUGES];
    int32_t count;
} Gauges;

static void add(Gauges *gauges, Gauge gauge)
{
    CHECK(gauges->count < MAX_GAUGES);
    gauges->items[gauges->count++] = gauge;
}

static void add_date(const Play *play, Gauges *gauges)
{
    const Game *game = play->game;
    if (play_is_hub(play)) {
        add(gauges, (Gauge){say("campaign.title"), SAY("hud.day", with_number("day", game->turn)),
                            .colour = COLOUR_MUTED});
        return;
    }
    const Entry *season = catalogue_at(&play->catalogue, SECTION_SEASONS, game->season);
    Line date = game->season ? season->name : (Line){0};
    if (game->day)
        line_join(&date, ", ",
                  SAY(game->night ? "hud.night" : "hud.day", with_number("day", game->day)).text);
    int32_t left = game->date_limit - game->date + 1;
    line_join(&date, " · ", SAY("hud.limit", with_number("count", left)).text);
    add(gauges, (Gauge){date, SAY("hud.turn", with_number("turn", game->turn)),
                        line_at(season->value, "about"), COLOUR_MUTED});
}

static void add_clock(const Play *play, Gauges *gauges)
{
    int64_t left_ms;
    if (!play_awaits(play, play->seat) || !match_time_left(&play->match, &left_ms))
        return;
    int64_t seconds = (left_ms + 999) / 1000;
    Line left = line_format("%d:%02d", (int)(seconds / 60), (int)(seconds % 60));
    if (seconds >= 3600)
        left = SAY("clock.hours", with_number("hours", seconds / 3600),
                   with_number("minutes", seconds / 60 % 60));
    add(gauges, (Gauge){say("setup.timer"), left, say("clock.about"), COLOUR_HONEY});
    ui_wake_in(play->ui, 1 + (int32_t)(left_ms > 0 ? left_ms % 1000 : 1000));
}

static void add_wind(const Play *play, Gauges *gauges)
{
    static const char *const arrows[HEX_DIRECTIONS] = {"→", "↘", "↙", "←", "↖", "↗"};
    int32_t wind = play->game->wind;
    add(gauges,
        (Gauge){say("hud.wind"), line_format("%s", arrows[wind]),
                SAY("hud.windTo", with_line("direction", say_direction(wind))), COLOUR_MUTED});
}

static int compare_stores(const void *left, const void *right)
{
    const Gauge *a = left, *b = right;
    return a->order != b->order ? int_compare(a->order, b->order) : int_compare(a->slot, b->slot);
}

static void add_stores(const Play *play, Gauges *gauges)
{
    const Seat *seat = play->seat;
    int32_t first = gauges->count;
    for (int32_t i = 0; i < play->catalogue.sections[SECTION_RESOURCES].count; i++) {
        const Entry *resource = catalogue_at(&play->catalogue, SECTION_RESOURCES, i + 1);
        if (!seat->stock[i] && !seat->cap[i])
            continue;
        Line title = resource->name;
        if (seat->income[i])
            line_join(&title, " ", line_format("%+d", seat->income[i]).text);
        add(gauges, (Gauge){title, line_format("%d/%d", seat->stock[i], seat->cap[i]),
                            line_at(resource->value, "about"),
                            colour_mix(resource->colour, COLOUR_WHITE, 30), resource->order, i});
    }
    qsort(gauges->items + first, gauges->count - first, sizeof(Gauge), compare_stores);
    if (seat->housing == 0)
        return;
    Line about =
        SAY("hud.housing", with_number("bees", seat->bees), with_number("housing", seat->housing));
    add(gauges, (Gauge){say("hud.bees"), line_format("%d/%d", seat->bees, seat->housing), about,
                        COLOUR_MUTED});
}

static int32_t score_of(const Play *play)
{
    EACH_ROW (Team, team, play->view) {
        if (team->number == play->match.team)
            return team->score;
    }
    return 0;
}

static void draw_gauge(Ui *ui, Box box, const Gauge *gauge)
{
    ui_label(ui, FONT_SMALL, (Pixel){box.x, box.y + 7}, gauge->colour, gauge->title.text);
    ui_label(ui, FONT_STRONG, (Pixel){box.x, box.y + 24}, COLOUR_TEXT, gauge->value.text);
    if (ui_points_at(ui, box))
        ui->tip.text = gauge->about;
}

int32_t bar_draw(Play *play, Box screen)
{
    Ui *ui = play->ui;
    Gauges gauges = {0};
    add_date(play, &gauges);
    add_clock(play, &gauges);
    add_wind(play, &gauges);
    add_stores(play, &gauges);
    add(&gauges,
        (Gauge){say("hud.score"), line_format("%d", score_of(play)), .colour = COLOUR_MUTED});

    Button menu = {say("hud.menu"), .key = BIND_MENU};
    Box corner = {0, screen.y + 10, button_width(ui, &menu), BUTTON_PX};
    corner.x = screen.w - MARGIN_PX - corner.w;
    Box box = {MARGIN_PX, screen.y, 0, LINE_PX};
    canvas_box(ui->canvas, (Box){0, box.y, screen.w, LINE_PX + GAP_PX}, COLOUR_BAR);
    EACH_ITEM (Gauge, gauge, gauges) {
        box.w = int_max(text_width(ui, FONT_SMALL, gauge->title.text),
                        text_width(ui, FONT_STRONG, gauge->value.text));
        if (box.x + box.w > corner.x - GAP_PX) {
            box = (Box){MARGIN_PX, box.y + LINE_PX, box.w, LINE_PX};
            canvas_box(ui->canvas, (Box){0, box.y + GAP_PX, screen.w, LINE_PX}, COLOUR_BAR);
        }
        draw_gauge(ui, box, gauge);
        box.x += box.w + (screen.w > 1000 ? GAUGE_GAP_PX : MARGIN_PX);
    }
    play->in_menu |= ui_button_at(ui, corner, &menu);
    return box.y + LINE_PX + GAP_PX - screen.y;
}
