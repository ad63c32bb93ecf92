/* Every word drawn here is an id or our own, so none needs escaping. */
#include "cli/plot.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PAGE_WIDTH = 960,
    HEADER_HEIGHT = 50,
    RATE_HEIGHT = 300,
    STOCK_HEIGHT = 200,
    STOCK_COLUMNS = 3,
    LEGEND_HEIGHT = 30,
    /* Round each chart, for its title and its axes' numbers. */
    MARGIN_LEFT = 60,
    MARGIN_RIGHT = 20,
    MARGIN_TOP = 34,
    MARGIN_BOTTOM = 40,
};

/* Okabe and Ito's palette, which colour-blind readers can tell apart. */
static const char *const team_colours[MAX_TEAMS] = {"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                                    "#56b4e9", "#d55e00", "#c7b800", "#000000"};
static const char *const losing_colour = "#888888";

/* The box inside the axes. Turns run from 1 at its left, and values from 0 at its foot. */
typedef struct Chart {
    FILE *svg;
    int32_t left, top, width, height;
    int32_t last_turn;
    int64_t most;
} Chart;

#define DRAW(svg, ...) CHECK(fprintf(svg, __VA_ARGS__) >= 0)

static double x_of(const Chart *chart, int64_t turn)
{
    return chart->left + chart->width * (double)(turn - 1) / int_max(1, chart->last_turn - 1);
}

static double y_of(const Chart *chart, double value)
{
    return chart->top + chart->height * (1 - value / (double)chart->most);
}

/* The least of 1, 2, 5, 10, 20 and so on that covers `range` in so many steps. */
static int64_t round_step(double range, int32_t steps)
{
    int64_t step = 1;
    for (int32_t i = 0; (double)(step * steps) < range; i++)
        step = i % 3 == 1 ? step * 5 / 2 : step * 2;
    return step;
}

/* Draws the title and axes in a cell of the page, and gives the chart within them. */
static Chart draw_axes(Chart cell, const char *title, double most, const char *unit)
{
    int64_t step = round_step(most, 5), top_value = step;
    while ((double)top_value < most)
        top_value += step;
    Chart chart = {cell.svg,
                   cell.left + MARGIN_LEFT,
                   cell.top + MARGIN_TOP,
                   cell.width - MARGIN_LEFT - MARGIN_RIGHT,
                   cell.height - MARGIN_TOP - MARGIN_BOTTOM,
                   cell.last_turn,
                   top_value};
    FILE *svg = chart.svg;
    int32_t foot = chart.top + chart.height;
    DRAW(svg, "<text x='%d' y='%d' class='title'>%s</text>\n", chart.left, chart.top - 14, title);
    for (int64_t value = 0; value <= chart.most; value += step) {
        double y = y_of(&chart, (double)value);
        DRAW(svg, "<path d='M%d %.1fh%d' stroke='%s'/>", chart.left, y, chart.width,
             value ? "#e6e6e6" : "#666");
        DRAW(svg, "<text x='%d' y='%.1f' text-anchor='end'>%lld%s</text>\n", chart.left - 8, y + 4,
             (long long)value, unit);
    }
    step = round_step(chart.last_turn, chart.width / 45);
    for (int64_t turn = step; turn <= chart.last_turn; turn += step) {
        DRAW(svg, "<path d='M%.1f %dv4' stroke='#666'/>", x_of(&chart, turn), foot);
        DRAW(svg, "<text x='%.1f' y='%d' text-anchor='middle'>%lld</text>\n", x_of(&chart, turn),
             foot + 17, (long long)turn);
    }
    DRAW(svg, "<text x='%d' y='%d' text-anchor='middle'>turn</text>\n",
         chart.left + chart.width / 2, foot + 33);
    return chart;
}

/* Begins a line, to which draw_point adds and which end_line ends. */
static void begin_line(const Chart *chart, const char *name, const char *colour)
{
    DRAW(chart->svg, "<polyline aria-label='%s' class='line' stroke='%s' points='", name, colour);
}

static void draw_point(const Chart *chart, int32_t turn, double value)
{
    DRAW(chart->svg, " %.1f,%.1f", x_of(chart, turn), y_of(chart, value));
}

static void end_line(const Chart *chart)
{
    DRAW(chart->svg, "'/>\n");
}

/* Gives the x at which the next key goes. */
static int32_t draw_key(FILE *svg, int32_t x, int32_t y, const char *name, const char *colour)
{
    DRAW(svg, "<path d='M%d %dh16' class='line' stroke='%s'/><text x='%d' y='%d'>%s</text>\n", x,
         y - 4, colour, x + 21, y, name);
    return x + 35 + 7 * (int32_t)strlen(name);
}

static void draw_win_rates(FILE *svg, const Survey *survey, const Setup *setup,
                           const Bot *const *bots)
{
    Chart chart =
        draw_axes((Chart){svg, 0, HEADER_HEIGHT, PAGE_WIDTH, RATE_HEIGHT, survey->turns.count},
                  "Share of all games, by the end of each turn", 100, "%");
    int32_t teams = setup_team_count(setup), key_x = chart.left;
    for (int32_t team = 0; team <= teams; team++) {
        char name[40];
        if (team == teams || teams == 1)
            (void)snprintf(name, sizeof name, "%s",
                           team < teams ? "won"
                           : teams > 1  ? "drawn"
                                        : "lost");
        else
            (void)snprintf(name, sizeof name, "%d: %s", team + 1, bot_name(bots[team]));
        const char *colour = team < teams ? team_colours[team] : losing_colour;
        begin_line(&chart, name, colour);
        int32_t games = 0;
        for (int32_t turn = 1; turn <= survey->turns.count; turn++) {
            const TurnSum *sum = &survey->turns.items[turn - 1];
            games += team < teams ? sum->won[team] : sum->unwon;
            draw_point(&chart, turn, 100.0 * games / survey->games);
        }
        end_line(&chart);
        key_x = draw_key(svg, key_x, HEADER_HEIGHT + RATE_HEIGHT + 12, name, colour);
    }
}

static double mean_stock(const StockSum *sum, int32_t resource)
{
    return sum->colonies ? (double)sum->of[resource] / (double)sum->colonies : 0;
}

static void draw_stock(Chart cell, const Survey *survey, const Rules *rules, int32_t resource)
{
    double most = 0;
    EACH_ITEM (TurnSum, turn, survey->turns) {
        double won = mean_stock(&turn->winners, resource),
               lost = mean_stock(&turn->losers, resource);
        double higher = won > lost ? won : lost;
        most = higher > most ? higher : most;
    }
    Text id = rules->resources.items[resource].id;
    Chart chart = draw_axes(cell, id, most, "");
    for (int32_t won = 0; won < 2; won++) {
        char name[80];
        (void)snprintf(name, sizeof name, "%s of %s", id, won ? "winners" : "losers");
        begin_line(&chart, name, won ? team_colours[0] : losing_colour);
        for (int32_t turn = 1; turn <= survey->turns.count; turn++) {
            const TurnSum *sums = &survey->turns.items[turn - 1];
            const StockSum *sum = won ? &sums->winners : &sums->losers;
            if (sum->colonies)
                draw_point(&chart, turn, mean_stock(sum, resource));
        }
        end_line(&chart);
    }
}

static void draw_heading(FILE *svg, const Survey *survey, const Setup *setup,
                         const Bot *const *bots)
{
    const ScenarioDef *scenario = DEF(setup->rules, scenarios, setup->scenario);
    DRAW(svg, "<text x='%d' y='34' class='title' style='font-size:18px'>%s", MARGIN_LEFT,
         scenario->id);
    for (int32_t i = 0; i < scenario->options.count; i++)
        DRAW(svg, ", %s",
             DEF(setup->rules, options, scenario->options.items[i])
                 ->choices.items[setup->options[i]]);
    DRAW(svg, ": %d game%s", survey->games, survey->games == 1 ? "" : "s");
    for (int32_t seat = 0; !scenario->contest && seat < setup->seat_count; seat++)
        DRAW(svg, "%s%s", seat ? ", " : " by ", bot_name(bots[seat]));
    DRAW(svg, "</text>\n");
}

void plot_survey(const Survey *survey, const Setup *setup, const Bot *const *bots, Buffer *out)
{
    const Rules *rules = setup->rules;
    int32_t stocks_top = HEADER_HEIGHT + RATE_HEIGHT + LEGEND_HEIGHT;
    int32_t rows = (rules->resources.count + STOCK_COLUMNS - 1) / STOCK_COLUMNS;
    int32_t stocks_foot = stocks_top + rows * STOCK_HEIGHT, height = stocks_foot + LEGEND_HEIGHT;
    char *text;
    size_t size;
    FILE *svg = open_memstream(&text, &size);
    CHECK(svg);
    DRAW(svg,
         "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d'>\n"
         "<style>text{font:12px sans-serif;fill:#444}"
         ".title{font-size:14px;font-weight:bold;fill:#111}"
         ".line{fill:none;stroke-width:2;stroke-linejoin:round}</style>\n"
         "<rect width='100%%' height='100%%' fill='#fff'/>\n",
         PAGE_WIDTH, height, PAGE_WIDTH, height);
    draw_heading(svg, survey, setup, bots);
    draw_win_rates(svg, survey, setup, bots);
    for (int32_t i = 0; i < rules->resources.count; i++) {
        int32_t width = PAGE_WIDTH / STOCK_COLUMNS;
        draw_stock((Chart){svg, i % STOCK_COLUMNS * width,
                           stocks_top + i / STOCK_COLUMNS * STOCK_HEIGHT, width, STOCK_HEIGHT,
                           survey->turns.count},
                   survey, rules, i);
    }
    int32_t key_x = draw_key(svg, MARGIN_LEFT, stocks_foot + 12,
                             "mean stock of colonies that went on to win", team_colours[0]);
    draw_key(svg, key_x, stocks_foot + 12, "of those that did not", losing_colour);
    DRAW(svg, "</svg>\n");
    CHECK(fclose(svg) == 0);
    buffer_append(out, text, size);
    free(text);
}
