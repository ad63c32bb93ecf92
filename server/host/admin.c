/* An admin's acts. Each goes the same way, so that none has an effect that the audit log lacks:
 *
 *     find the player -> prepare its store call -> commit that with the deed -> enforce it */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/bulletin.h"
#include "host/edicts.h"
#include "host/log.h"
#include "host/match.h"
#include "host/messages.h"

enum { MAX_MINUTES = 100 * 366 * 24 * 60, MAX_INVITE_USES = 100000 };

typedef struct Decree Decree;

typedef struct Act {
    const char *name;
    bool needs_player;
    Err (*prepare)(Decree *decree, Fault *fault);
    bool is_edict;
    const char *tally; /* under which the answer counts this node's sessions that it reached */
} Act;

struct Decree {
    Host *host;
    Request *request;
    const Act *act;
    Mention mention;
    Deed deed;
    Edict edict;
    Sanction sanction;
    Invitation invitation;
    StoreCall prepared, call;
    Batch pairs; /* of the answer */
};

Deed deed_of(const Request *request, const char *act, Bytes subject)
{
    Deed deed = {request->session->player.key, act};
    if (subject.size)
        (void)snprintf(deed.subject, sizeof deed.subject, "%.*s", BYTES_ARG(subject));
    return deed;
}

void deed_log(const Deed *deed)
{
    log_line("Admin %s: %s %s %s", key_fingerprint(&deed->admin).text, deed->act, deed->subject,
             deed->detail.text);
}

static Err read_term(Decree *decree, int64_t *until_ms, Fault *fault)
{
    int32_t minutes;
    *until_ms = FOR_EVER;
    if (!request_has(decree->request, "minutes"))
        return ERR_NONE;
    TRY(request_int(decree->request, "minutes", 1, MAX_MINUTES, &minutes, fault));
    *until_ms = host_now_ms(decree->host) + (int64_t)minutes * 60 * 1000;
    decree->deed.until_ms = *until_ms;
    return ERR_NONE;
}

static Err read_any_reason(Decree *decree, Fault *fault)
{
    if (!request_has(decree->request, "reason"))
        return ERR_NONE;
    return request_reason(decree->request, "reason", &decree->deed.detail, fault);
}

static Err check_named(const Decree *decree, Fault *fault)
{
    if (decree->mention.player.name.text[0])
        return ERR_NONE;
    return fault_set(fault, ERR_NOT_FOUND, "No player here has that key.");
}

static Err prepare_kick(Decree *decree, Fault *fault)
{
    TRY(check_named(decree, fault));
    return read_any_reason(decree, fault);
}

static Err prepare_ban(Decree *decree, Fault *fault)
{
    Sanction *ban = &decree->sanction;
    Bytes range;
    if (decree->mention.text.size && request_has(decree->request, "range"))
        return fault_set(fault, ERR_MALFORMED, "A ban has a \"player\" or a \"range\", not both.");
    if (decree->mention.text.size) {
        ban->key = &decree->mention.player.key;
        if (host_has_admin(decree->host, ban->key))
            return fault_set(fault, ERR_NOT_ALLOWED, "An admin cannot be banned.");
    } else if (wire_text(request_get(decree->request, "range"), &range) &&
               ip_range_parse(range, &ban->range)) {
        decree->deed = deed_of(decree->request, decree->act->name, range);
    } else {
        return fault_set(fault, ERR_MALFORMED,
                         "A ban needs a \"player\", or a \"range\" such as 192.0.2.0/24.");
    }
    decree->prepared = (StoreCall){STORE_BAN, .sanction = ban};
    TRY(read_term(decree, &ban->until_ms, fault));
    return request_reason(decree->request, "reason", &decree->deed.detail, fault);
}

static Err prepare_unban(Decree *decree, Fault *fault)
{
    int32_t number;
    TRY(request_int(decree->request, "ban", 1, INT32_MAX, &number, fault));
    (void)snprintf(decree->deed.detail.text, sizeof decree->deed.detail.text, "ban %d", number);
    decree->sanction.id = number;
    decree->prepared = (StoreCall){STORE_UNBAN, .sanction = &decree->sanction};
    return ERR_NONE;
}

static Err prepare_unmute(Decree *decree, Fault *fault)
{
    decree->sanction.key = &decree->mention.player.key;
    decree->prepared = (StoreCall){STORE_MUTE, .sanction = &decree->sanction};
    return check_named(decree, fault);
}

static Err prepare_mute(Decree *decree, Fault *fault)
{
    TRY(prepare_unmute(decree, fault));
    TRY(read_any_reason(decree, fault));
    return read_term(decree, &decree->sanction.until_ms, fault);
}

static Err prepare_rename(Decree *decree, Fault *fault)
{
    Player *player = &decree->mention.player;
    Name old = player->name;
    Bytes name;
    TRY(check_named(decree, fault));
    TRY(request_text(decree->request, "name", &name, fault));
    TRY(name_read(name, &player->name, fault));
    (void)snprintf(decree->deed.detail.text, sizeof decree->deed.detail.text, "%s -> %s", old.text,
                   player->name.text);
    decree->prepared = (StoreCall){STORE_RENAME, .player = player};
    return ERR_NONE;
}

static Err prepare_announce(Decree *decree, Fault *fault)
{
    return request_reason(decree->request, "text", &decree->deed.detail, fault);
}

static Err prepare_erase(Decree *decree, Fault *fault)
{
    if (key_equal(&decree->mention.player.key, &decree->deed.admin))
        return fault_set(fault, ERR_NOT_ALLOWED, "Another admin has to erase you.");
    decree->prepared = (StoreCall){STORE_ERASE, .player = &decree->mention.player};
    return ERR_NONE;
}

/* The log has only the start of a code, which is a secret. */
static void note_invitation(Decree *decree)
{
    (void)snprintf(decree->deed.subject, sizeof decree->deed.subject, "%.6s",
                   decree->invitation.code.text);
    decree->prepared = (StoreCall){STORE_INVITE, .invitation = &decree->invitation};
}

static Err prepare_invite(Decree *decree, Fault *fault)
{
    Invitation *invitation = &decree->invitation;
    invitation->uses = 1;
    if (request_has(decree->request, "uses"))
        TRY(request_int(decree->request, "uses", 1, MAX_INVITE_USES, &invitation->uses, fault));
    host_draw_hex(decree->host, invitation->code.text, sizeof invitation->code.text);
    put_text_at(batch_next(&decree->pairs), "code", invitation->code.text);
    note_invitation(decree);
    return read_term(decree, &invitation->until_ms, fault);
}

static Err prepare_uninvite(Decree *decree, Fault *fault)
{
    Bytes code;
    TRY(request_line(decree->request, "code", &code, fault));
    if (code.size == INVITE_DIGITS)
        memcpy(decree->invitation.code.text, code.data, code.size);
    note_invitation(decree);
    return ERR_NONE;
}

static const Act acts[] = {
    {"kick", true, prepare_kick, true, "disconnected"},
    {"ban", false, prepare_ban, true, "disconnected"},
    {"unban", false, prepare_unban},
    {"mute", true, prepare_mute, true},
    {"unmute", true, prepare_unmute, true},
    {"rename", true, prepare_rename, true},
    {"announce", false, prepare_announce, true, "told"},
    {"erase", true, prepare_erase, true, "disconnected"},
    {"invite", false, prepare_invite},
    {"uninvite", false, prepare_uninvite},
};

static void finish(Decree *decree, const Fault *fault)
{
    request_conclude(decree->request, fault, &decree->pairs);
    free(decree);
}

static void on_committed(void *context)
{
    Decree *decree = context;
    if (!decree->call.fault.code) {
        deed_log(&decree->deed);
        int32_t reached = edict_enforce(decree->host, &decree->edict, decree->request->session);
        if (decree->act->tally)
            put_int_at(batch_next(&decree->pairs), decree->act->tally, reached);
        if (decree->call.verb == STORE_BAN)
            put_int_at(batch_next(&decree->pairs), "ban", decree->sanction.id);
        if (decree->mention.text.size) {
            const Player *player = &decree->mention.player;
            put_bin_at(batch_next(&decree->pairs), "key", key_bytes(&player->key));
            put_text_or_nil_at(batch_next(&decree->pairs), "name", player->name.text);
        }
    }
    finish(decree, &decree->call.fault);
}

static void draw_up_edict(Decree *decree)
{
    Edict *edict = &decree->edict;
    *edict = edict_of(decree->act->name);
    edict->is_for_range = !decree->mention.text.size;
    edict->player = decree->mention.player;
    edict->range = decree->sanction.range;
    edict->words = decree->deed.detail;
    edict->until_ms = decree->sanction.until_ms;
    decree->prepared.edict = edict;
}

static void on_found(void *context)
{
    Decree *decree = context;
    HashHex key = decree->mention.text.size ? key_hex(&decree->mention.player.key) : (HashHex){""};
    Fault fault = decree->call.fault;
    decree->deed = deed_of(decree->request, decree->act->name, bytes_of(key.text));
    decree->prepared = (StoreCall){STORE_NOTE};
    if (fault.code || decree->act->prepare(decree, &fault)) {
        finish(decree, &fault);
        return;
    }
    if (decree->act->is_edict)
        draw_up_edict(decree);
    decree->prepared.deed = &decree->deed;
    decree->prepared.done = on_committed;
    decree->prepared.context = decree;
    host_store(decree->host, &decree->call, decree->prepared);
}

Err on_admin(Request *request, Fault *fault)
{
    Bytes name, player = {0};
    TRY(request_text(request, "act", &name, fault));
    if (bytes_are(name, "end"))
        return to_named_match(request, fault);
    const Act *act = NULL;
    for (int32_t i = 0; i < COUNT_OF(acts); i++)
        act = bytes_are(name, acts[i].name) ? &acts[i] : act;
    if (!act)
        return fault_set(fault, ERR_NOT_FOUND, "There is no act called \"%.*s\".", BYTES_ARG(name));
    if (act->needs_player || request_has(request, "player"))
        TRY(request_line(request, "player", &player, fault));
    Decree *decree =
        memory_copy(&(Decree){request->session->host, request, act, {player}}, sizeof(Decree));
    if (player.size)
        host_store(decree->host, &decree->call,
                   (StoreCall){STORE_FIND_PLAYER, .mention = &decree->mention, on_found, decree});
    else
        on_found(decree);
    return ERR_NONE;
}

void match_settle_deed(Match *match)
{
    if (match->deed && !match->call.fault.code) {
        deed_log(match->deed);
        EACH_SESSION (session, match)
            bulletin_send(session, (Bulletin){"end", "An admin has ended this match"});
    }
    free(match->deed);
    match->deed = NULL;
}

static void on_dropped(void *context)
{
    Match *match = context;
    match_settle_deed(match);
    if (match->call.fault.code) {
        match_roll_back(match, &match->call.fault);
        return;
    }
    audience_dismiss(match, NULL);
    request_accept(requests_pop(&match->staged));
    match_unload(match);
    match_resume(match);
}

/* One that has not started has no run to end, and is dropped. */
Err on_end(Match *match, Request *request, Fault *fault)
{
    if (match->saved.record.ended_ms)
        return fault_plain(fault, ERR_GAME_OVER);
    if (record_is_hub(&match->saved.record))
        return fault_set(fault, ERR_NOT_ALLOWED,
                         "A campaign's hub cannot be ended. Its mission can.");
    Deed deed = deed_of(request, "end", bytes_of(match->id.text));
    match->deed = memory_copy(&deed, sizeof deed);
    match_stage(match, request);
    if (match->saved.record.started_ms)
        match_close(match);
    else
        match_write(match, (StoreCall){STORE_DROP_MATCH, .match = &match->id, on_dropped, match,
                                       .deed = match->deed});
    return ERR_NONE;
}
