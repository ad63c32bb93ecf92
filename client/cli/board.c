#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/cli/cli.h"
#include "client/core/http.h"
#include "client/core/line.h"
#include "protocol/json.h"

enum { MAX_PATH_BYTES = 1024 };

static void add_part(Buffer *path, const char *before, const char *text)
{
    buffer_append(path, before, strlen(before));
    http_escape(path, bytes_of(text));
}

/* Gives the exit status. The path ends with a NUL. */
static int write_path(const Arguments *arguments, const Caller *caller, Buffer *path)
{
    static const char *const filters[] = {"seed", "seats", "pack", "day", "limit", "after"};
    add_part(path, "/api/boards/", arguments_operand(arguments, 0));
    add_part(path, "/", arguments_text(arguments, "kind"));
    add_part(path, "?reviewed=", arguments_switch(arguments, "reviewed") ? "true" : "false");
    if (arguments_switch(arguments, "around-me") && !caller->has_key)
        return program_misuse(arguments, "--around-me needs a key.");
    if (arguments_switch(arguments, "around-me"))
        add_part(path, "&around=", key_hex(&caller->identity.key).text);
    for (int32_t i = 0; i < COUNT_OF(filters); i++) {
        const char *value = arguments_text(arguments, filters[i]);
        if (value) {
            add_part(path, "&", filters[i]);
            add_part(path, "=", value);
        }
    }
    const char *option;
    for (int32_t i = 0; (option = arguments_each(arguments, "option", i)); i++) {
        if (!strchr(option, '='))
            return program_misuse(arguments, "--option takes NAME=CHOICE, not \"%s\".", option);
        add_part(path, "&", "option");
        add_part(path, "=", option);
    }
    buffer_append(path, "", 1);
    if (path->size > MAX_PATH_BYTES)
        return program_misuse(arguments, "These arguments are longer than %d bytes together.",
                              MAX_PATH_BYTES);
    return EXIT_SUCCESS;
}

/* The name comes last, where no script's width or direction can move the other columns. */
static void print_board(const Caller *caller, const Value *board)
{
    const Value *entries = wire_get(board, "entries");
    bool is_timed = value_is(wire_get(board, "kind"), "blind");
    if (wire_length(entries) == 0) {
        printf("Nobody is on this board yet.\n");
        return;
    }
    printf("%5s %6s %8s%s  %-*s  %s\n", "Rank", "Turns", "Score", is_timed ? "        Time" : "",
           FINGERPRINT_DIGITS, "Key", "Name");
    for (size_t i = 0; i < wire_length(entries); i++) {
        const Value *entry = wire_at(entries, i);
        bool mine = caller->has_key &&
                    value_is(wire_get(entry, "key"), key_hex(&caller->identity.key).text);
        printf("%c%4d %6d %8d%s  %-*.*s  %s\n", mine ? '*' : ' ', value_int(entry, "rank"),
               value_int(entry, "turns"), value_int(entry, "score"),
               is_timed ? line_format(" %11s", line_of_time(wire_get(entry, "time_ms")).text).text
                        : "",
               FINGERPRINT_DIGITS, FINGERPRINT_DIGITS, line_at(entry, "key").text,
               line_of_name(wire_get(entry, "name")).text);
    }
    Line next = line_at(board, "next");
    if (*next.text)
        fprintf(stderr, "For more, add --after %s\n", next.text);
}

static int show(const Arguments *arguments, const Caller *caller, const char *path)
{
    Kept answer = {0};
    Fault fault;
    Err err = caller_request(caller, path, NULL, &answer, NULL, &fault);
    if (!err && !wire_is_array(wire_get(kept_value(&answer), "entries")))
        err = fault_set(&fault, ERR_MALFORMED, "The server's answer is not a board.");
    if (!err && arguments_switch(arguments, "json"))
        json_print(buffer_bytes(&answer.bytes));
    else if (!err)
        print_board(caller, kept_value(&answer));
    kept_set(&answer, NULL);
    return err ? program_fail(arguments, &fault) : EXIT_SUCCESS;
}

static int run(const Arguments *arguments)
{
    Caller caller;
    Buffer path = {0};
    int status = caller_read(arguments, &caller);
    if (status == EXIT_SUCCESS)
        status = write_path(arguments, &caller, &path);
    if (status == EXIT_SUCCESS)
        status = show(arguments, &caller, (const char *)path.data);
    buffer_free(&path);
    return status;
}

static const Flag flags[] = {
    {"kind", "KIND", "set-seed, blind or daily", "set-seed"},
    {"seed", "TEXT", "The seed (default: the scenario's featured one)"},
    {"option", "NAME=CHOICE", "One of the scenario's options; may be repeated"},
    {"seats", "N", "The number of seats (default: the fewest)"},
    {"pack", "HASH", "The pack (default: the server's own)"},
    {"day", "DATE", "A daily's UTC day, as YYYY-MM-DD (default: today)"},
    {"reviewed", NULL, "Only runs that a moderator has reviewed"},
    {"around-me", NULL, "Show the page with your entry in its middle"},
    {"limit", "N", "The most entries to show"},
    {"after", "MARK", "Go on from where an earlier page ended"},
    SERVER_FLAG,
    KEY_FLAG,
    JSON_FLAG,
};

const Subcommand board_subcommand = {
    .name = "board",
    .summary = "Show a scenario's leaderboard, with a * at your entry",
    .operands = "SCENARIO",
    .least_operands = 1,
    .most_operands = 1,
    .flags = SLICE(flags),
    .run = run,
};
