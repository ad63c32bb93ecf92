/* The addresses that name a board, as SCENARIO/KIND and a query, and the formats of their answers.
 */
#include <string.h>

#include "net/exports.h"
#include "net/http.h"

typedef void Question(Host *host, const BoardQuery *query, Asker asker);
typedef void Giver(void *exchange, Answer answer);

static Err read_options(Exchange *exchange, Fault *fault)
{
    BoardQuery *query = &exchange->board;
    for (int32_t i = 0; i < exchange->field_count; i++) {
        const char *option = http_value_in(exchange->fields[i], "option");
        if (!option || !option[0])
            continue;
        if (query->option_count == MAX_OPTIONS)
            return fault_set(fault, ERR_BAD_OPTION, "A board has at most %d options.", MAX_OPTIONS);
        query->options[query->option_count++] = bytes_of(option);
    }
    return ERR_NONE;
}

static Err read_query(Exchange *exchange, Fault *fault)
{
    const char *scenario = http_rest_of_path(exchange), *slash = strchr(scenario, '/');
    if (!slash)
        return fault_set(fault, ERR_NOT_FOUND, "That address goes on as %sSCENARIO/KIND.",
                         exchange->route->path);
    exchange->board =
        (BoardQuery){.scenario = {(const uint8_t *)scenario, (size_t)(slash - scenario)},
                     .kind = bytes_of(slash + 1),
                     .seed = http_field(exchange, "seed"),
                     .seats = http_field(exchange, "seats"),
                     .pack = http_field(exchange, "pack"),
                     .day = http_field(exchange, "day"),
                     .reviewed = http_field(exchange, "reviewed"),
                     .limit = http_field(exchange, "limit"),
                     .after = http_field(exchange, "after"),
                     .around = http_field(exchange, "around"),
                     .key = http_field(exchange, "key"),
                     .language = http_field(exchange, "language")};
    return read_options(exchange, fault);
}

/* `other` is the route's one format besides JSON, or NULL. */
static void ask(Exchange *exchange, Question *question, const char *other, Giver *give_other)
{
    Bytes format = http_field(exchange, "format");
    bool is_json = format.size == 0 || bytes_are(format, "json");
    Fault fault;
    Err err = read_query(exchange, &fault);
    if (!err && !is_json && !(other && bytes_are(format, other)))
        err = fault_set(&fault, ERR_MALFORMED, "\"format\" is json%s%s here.", other ? " or " : "",
                        other ? other : "");
    if (err)
        http_refuse(exchange, &fault);
    else
        question(exchange->net->host, &exchange->board,
                 http_asker(exchange, is_json ? http_give_json : give_other));
}

static void give_file(Exchange *exchange, Answer answer, void (*export)(const Value *, Buffer *),
                      const char *extension, const char *type)
{
    if (!http_take_answer(exchange, answer))
        return;
    Document document;
    CHECK(wire_decode(answer.body, WIRE_SERVER_LIMITS, &document, NULL) == ERR_NONE);
    export(&document.root, &exchange->own_body);
    /* The host found the board, so these are an id, a kind and a cursor, and need no escaping. */
    char text[200];
    Bytes next;
    if (wire_text(wire_get(&document.root, "next"), &next)) {
        (void)snprintf(text, sizeof text, "%.*s", BYTES_ARG(next));
        http_add_header(exchange, "skep-next", text);
    }
    (void)snprintf(text, sizeof text, "attachment; filename=\"%.*s-%.*s.%s\"",
                   BYTES_ARG(exchange->board.scenario), BYTES_ARG(exchange->board.kind), extension);
    http_add_header(exchange, "content-disposition", text);
    wire_free(&document);
    http_respond(exchange, 200, type, buffer_bytes(&exchange->own_body));
}

static void give_csv(void *exchange, Answer answer)
{
    give_file(exchange, answer, export_csv, "csv", "text/csv; charset=utf-8");
}

static void give_lss(void *exchange, Answer answer)
{
    give_file(exchange, answer, export_lss, "lss", "application/octet-stream");
}

void serve_board(Exchange *exchange)
{
    ask(exchange, host_ask_board, "csv", give_csv);
}

void serve_history(Exchange *exchange)
{
    ask(exchange, host_ask_history, NULL, NULL);
}

void serve_splits(Exchange *exchange)
{
    ask(exchange, host_ask_splits, "lss", give_lss);
}
