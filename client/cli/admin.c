/* skep admin: the acts of a key that the server's --admins names, and their command lines. */
#include "client/cli/admin.h"

#include <stdlib.h>
#include <string.h>

#include "client/cli/duration.h"
#include "protocol/text.h"

enum { USUAL_ROWS = 200, MAX_ROWS = 100000, MAX_USES = 100000, MAX_OPERAND_BYTES = 1200 };

#define LIST(word, help)                                                 \
    {                                                                    \
        {word, "[SEARCH]", help}, admin_list, {"search"}, 0, TAKES_LIMIT \
    }

static const Act acts[] = {
    // clang-format off
    LIST("players", "List the players, the newest first"),
    LIST("connections", "List who is connected, and from which address"),
    LIST("matches", "List the matches that have not ended"),
    LIST("reports", "List reports of players, with what they said"),
    LIST("bans", "List the bans that are in force"),
    LIST("invites", "List the invite codes that can still be used"),
    LIST("audit", "List what admins have done, the latest first"),
    {{"kick", "PLAYER [REASON]", "Disconnect a player, who may come back"},
     admin_decree, {"player", "reason"}, 1, .done = "Kicked"},
    {{"ban", "PLAYER REASON", "Disconnect a player, and keep their key out"},
     admin_decree, {"player", "reason"}, 2, TAKES_FOR, .done = "Banned"},
    {{"ban-range", "RANGE REASON", "The same for an address, or a range such as 192.0.2.0/24"},
     admin_decree, {"range", "reason"}, 2, TAKES_FOR, "ban", "Banned the range"},
    {{"unban", "NUMBER", "Lift a ban, by its number in the list of bans"},
     admin_decree, {"ban"}, 1, .done = "The ban is lifted"},
    {{"mute", "PLAYER [REASON]", "Keep a player from chat, pings and changing their name"},
     admin_decree, {"player", "reason"}, 1, TAKES_FOR, .done = "Muted"},
    {{"unmute", "PLAYER", "Lift a mute"},
     admin_decree, {"player"}, 1, .done = "Unmuted"},
    {{"rename", "PLAYER NAME", "Give a player another name"},
     admin_decree, {"player", "name"}, 2, .done = "Renamed"},
    {{"announce", "TEXT", "Show a line to everyone who is connected"},
     admin_decree, {"text"}, 1, .done = "Announced"},
    {{"end", "MATCH", "End a match, or delete one that has not started"},
     admin_decree, {"match"}, 1, .done = "The match has ended"},
    {{"erase", "PLAYER", "Delete a player's name, chat, saves and scores for good"},
     admin_decree, {"player"}, 1, TAKES_YES, .done = "Erased"},
    {{"invite", "", "Print a new code with which to register"},
     admin_decree, .takes = TAKES_FOR | TAKES_USES, .done = "Invited"},
    {{"uninvite", "CODE", "Withdraw an invite code"},
     admin_decree, {"code"}, 1, .done = "The code is withdrawn"},
    {{"disputes", "", "List the open reports of runs"}, admin_list_disputes},
    {{"review", "RUN", "Mark a run as reviewed"},
     admin_rule, {"run"}, 1, 0, "reviewed", "The run is marked as reviewed"},
    {{"strike", "RUN REASON", "Take a run off its boards"},
     admin_rule, {"run", "reason"}, 2, 0, "struck", "The run is struck from its boards"},
    {{"undo", "RUN", "Undo a review or a strike"},
     admin_rule, {"run"}, 1, 0, "none", "The run is neither struck nor reviewed now"},
    {{"recheck", "", "Carry ranked runs over to the installed pack"}, admin_recheck},
    // clang-format on
};

static const Phrase *act_phrase_at(int32_t index)
{
    return index < COUNT_OF(acts) ? &acts[index].phrase : NULL;
}

/* These two give the exit status, and have said why if that is a failure. */

static int read_operands(const Arguments *arguments, Errand *errand)
{
    const Act *act = errand->act;
    int32_t given = 0;
    while (arguments_operand(arguments, given + 1))
        given++;
    if (given < act->needed || given > COUNT_OF(act->fields) || (given && !act->fields[given - 1]))
        return program_misuse(arguments, "It goes: skep admin %s%s%s%s", act->phrase.word,
                              *act->phrase.operands ? " " : "", act->phrase.operands,
                              given > act->needed ? "  (Put quotes around text with spaces.)" : "");
    for (int32_t i = 0; i < given; i++) {
        Bytes text = bytes_of(arguments_operand(arguments, i + 1));
        int32_t number;
        if (text.size > MAX_OPERAND_BYTES || !text_is_utf8(text))
            return program_misuse(arguments, "The %s must be UTF-8, of at most %d bytes.",
                                  act->fields[i], MAX_OPERAND_BYTES);
        if (strcmp(act->fields[i], "ban") != 0)
            put_string_at(batch_next(&errand->fields), act->fields[i], text);
        else if (text_to_int(text, 1, INT32_MAX, &number))
            put_int_at(batch_next(&errand->fields), "ban", number);
        else
            return program_misuse(arguments, "A ban goes by its number in `skep admin bans`.");
    }
    return EXIT_SUCCESS;
}

static int read_flags(const Arguments *arguments, Errand *errand)
{
    static const char *const names[] = {"for", "uses", "limit", "yes"}; /* as the TAKES_ bits */
    const Act *act = errand->act;
    for (int32_t i = 0; i < COUNT_OF(names); i++) {
        if (arguments_text(arguments, names[i]) && !(act->takes & 1 << i))
            return program_misuse(arguments, "--%s does not go with %s.", names[i],
                                  act->phrase.word);
    }
    if (act->takes & TAKES_YES && !arguments_switch(arguments, "yes"))
        return program_misuse(arguments, "Erasing cannot be undone. Add --yes to go ahead.");
    const char *term = arguments_text(arguments, "for");
    int32_t minutes = 0, uses = 0;
    if (term && !duration_read(term, &minutes))
        return program_misuse(arguments,
                              "--for takes 1 minute to 100 years, such as 30m, 1h30m, \"2 weeks\" "
                              "or forever, not \"%s\".",
                              term);
    if (!arguments_int(arguments, "uses", 1, MAX_USES, &uses) ||
        !arguments_int(arguments, "limit", 1, MAX_ROWS, &errand->limit))
        return EXIT_USAGE;
    if (minutes)
        put_int_at(batch_next(&errand->fields), "minutes", minutes);
    if (uses)
        put_int_at(batch_next(&errand->fields), "uses", uses);
    return EXIT_SUCCESS;
}

static int perform(const Arguments *arguments, const Act *act)
{
    Errand errand = {act, .limit = USUAL_ROWS, .as_json = arguments_switch(arguments, "json")};
    Fault fault;
    int status = read_operands(arguments, &errand);
    if (status == EXIT_SUCCESS)
        status = read_flags(arguments, &errand);
    if (status == EXIT_SUCCESS)
        status = remote_open(arguments, &errand.client);
    if (status == EXIT_SUCCESS && act->perform(&errand, &fault))
        status = program_fail(arguments, &fault);
    client_free(errand.client);
    buffer_free(&errand.fields.bytes);
    return status;
}

static int run(const Arguments *arguments)
{
    const char *name = arguments_operand(arguments, 0);
    for (int32_t i = 0; i < COUNT_OF(acts); i++) {
        if (strcmp(name, acts[i].phrase.word) == 0)
            return perform(arguments, &acts[i]);
    }
    return program_misuse(arguments, "There is no act called \"%s\".", name);
}

static const Flag flags[] = {
    {"for", "TIME", "How long a ban, mute or invite lasts, such as 30m or 7d (default: forever)"},
    {"uses", "N", "How many players an invite code lets in (default: 1)"},
    {"limit", "N", "The most rows to list (default: 200)"},
    {"yes", NULL, "Confirm an erasure"},
    SERVER_FLAG,
    KEY_FLAG,
    JSON_FLAG,
};

const Subcommand admin_subcommand = {
    .name = "admin",
    .summary = "Moderate players, matches and runs. A PLAYER is a name, or a key in hex",
    .operands = "ACT ...",
    .least_operands = 1,
    .most_operands = INT32_MAX,
    .flags = SLICE(flags),
    .run = run,
    .phrase_at = act_phrase_at,
};
