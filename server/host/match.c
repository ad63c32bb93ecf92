/* The table of matches, and each one's inbox. */
#include "host/match.h"

#include <ctype.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "host/messages.h"
#include "protocol/reason.h"

enum { MAX_IDLE_MS = 60 * 1000, MAX_IDLE_MATCHES = 256, REST_MS = 2000 };

static int compare_ids(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(MatchId));
}

static void set_idle(Match *match, bool idle)
{
    Host *host = match->host;
    if (idle == match->idle)
        return;
    if (idle) {
        match->idle_since_ms = host_now_ms(host);
        TAILQ_INSERT_TAIL(&host->idle, match, idle_link);
    } else {
        TAILQ_REMOVE(&host->idle, match, idle_link);
    }
    host->idle_count += idle ? 1 : -1;
    match->idle = idle;
}

void match_wake(Match *match)
{
    set_idle(match, false);
    host_wake(match->host, &match->actor);
}

void matches_wake(Host *host)
{
    for (Match *match = LIST_FIRST(&host->all); match; match = LIST_NEXT(match, link))
        match_wake(match);
}

void match_stage(Match *match, Request *request)
{
    match->busy = true;
    STAILQ_INSERT_TAIL(&match->staged, request, link);
}

void match_write(Match *match, StoreCall call)
{
    call.lease = &match->lease;
    host_store(match->host, &match->call, call);
}

static bool knows_of(const Match *match, const PublicKey *key)
{
    bool is_known =
        seat_of(&match->saved.record, key) != NO_SEAT || key_equal(&match->saved.record.owner, key);
    EACH_ITEM (ChatLine, line, match->saved.chat)
        is_known = is_known || key_equal(&line->author.key, key);
    return is_known;
}

void match_rename(Match *match, Renaming renaming)
{
    const Player *player = &renaming.player;
    if (match->busy) {
        ARRAY_PUSH(match->renamed, renaming);
        return;
    }
    if (renaming.is_erased && match->is_loaded && knows_of(match, &player->key)) {
        match_unload(match);
        match_wake(match);
    }
    for (int32_t i = 0; i < match->saved.chat.count; i++) {
        Player *author = &match->saved.chat.items[i].author;
        if (key_equal(&author->key, &player->key))
            *author = *player;
    }
    int32_t seat = match->is_loaded ? seat_of(&match->saved.record, &player->key) : NO_SEAT;
    if (seat == NO_SEAT)
        return;
    match->saved.record.holders[seat].player = *player;
    match->roster_is_stale = true;
    match_wake(match);
}

void match_resume(Match *match)
{
    match->busy = false;
    EACH_ITEM (Renaming, renaming, match->renamed)
        match_rename(match, *renaming);
    match->renamed.count = 0;
    match_wake(match);
}

void match_unload(Match *match)
{
    sim_free(match->sim);
    sim_free(match->trail.sim);
    if (match->revealed)
        packet_release(match->revealed);
    match->sim = NULL;
    match->trail = (Trail){0};
    match->revealed = NULL;
    match->is_loaded = false;
    saved_match_free(&match->saved);
    buffer_free(&match->body);
}

void match_rest(Match *match)
{
    match->rests_until = host_uptime(match->host) + REST_MS;
}

static void match_free(Match *match)
{
    set_idle(match, false);
    tdelete(match, &match->host->matches, compare_ids);
    LIST_REMOVE(match, link);
    match->host->match_count--;
    node_release(match->host, &match->lease);
    match_unload(match);
    free(match->held.items);
    free(match->renamed.items);
    free(match);
}

void matches_evict(Host *host, int64_t now_ms)
{
    for (Match *match = TAILQ_FIRST(&host->idle), *next; match; match = next) {
        if (host->idle_count <= MAX_IDLE_MATCHES && now_ms - match->idle_since_ms < MAX_IDLE_MS)
            return;
        next = TAILQ_NEXT(match, idle_link);
        match_free(match);
    }
}

void match_roll_back(Match *match, const Fault *fault)
{
    EACH_ITEM (HeldDelta, held, match->held)
        packet_release(held->packet);
    match->held.count = 0;

    /* A request in doubt is handled again once the match has been read back. If its write was made
     * it is then a repeat, and if not it is tried once more. */
    const Request *first = STAILQ_FIRST(&match->staged);
    bool retry =
        fault->code == ERR_STORE_UNSURE && first && first->type->is_repeatable && !first->in_doubt;
    if (retry) {
        for (Request *at = STAILQ_FIRST(&match->staged); at; at = STAILQ_NEXT(at, link))
            at->in_doubt = true;
        requests_put_back(&match->inbox, &match->staged);
    }
    /* Nothing was written, and the next claim tells where the match has gone. */
    if (fault->code == ERR_MOVED) {
        match->host->node.fenced_writes++;
        requests_put_back(&match->inbox, &match->staged);
    }
    while (!STAILQ_EMPTY(&match->staged))
        request_fail(requests_pop(&match->staged), fault);
    match_rest(match);
    match_unload(match);
    match_load(match);
}

static Err check_access(const Match *match, const Request *request, Fault *fault)
{
    const Session *session = request->session;
    Access access = request->type->access;
    if (access >= ACCESS_PRESENT && session->match != match)
        return fault_plain(fault, ERR_NOT_JOINED);
    if (access >= ACCESS_SEATED && session->seat == NO_SEAT)
        return fault_set(fault, ERR_NOT_SEATED, "You are only watching this match.");
    if (access >= ACCESS_OWNER && !record_is_owned_by(&match->saved.record, &session->player.key))
        return fault_plain(fault, ERR_NOT_OWNER);
    /* A save, a run or a lifted fog would show what a kept map still hides. */
    if (record_is_in_campaign(&match->saved.record) && !request->type->plays &&
        !request->type->in_campaigns)
        return fault_because(fault, REASON_CAMPAIGN_ONLY);
    return ERR_NONE;
}

static Err handle(Match *match, Request *request, Fault *fault)
{
    /* Its connection has gone, or been replaced by one that must not see `seq` move on. */
    if (!request->session->link)
        return fault_plain(fault, ERR_NOT_JOINED);
    TRY(check_access(match, request, fault));
    return request->type->in_match(match, request, fault);
}

static void drain_inbox(Match *match)
{
    while (!match->busy && !STAILQ_EMPTY(&match->inbox)) {
        Request *request = requests_pop(&match->inbox);
        Fault fault;
        if (handle(match, request, &fault))
            request_refuse(request, &fault);
    }
}

/* Its own chores and its inbox take turns, so that neither can starve the other. */
static void work(Match *match)
{
    match->did_chore = !match->did_chore && match_do_chore(match);
    drain_inbox(match);
    if (!match->busy)
        match->did_chore = match_do_chore(match);
}

/* Another node may have it by now. Its requests wait for the beat that tells, unless beats fail. */
static void await_beat(Match *match)
{
    Fault fault;
    fault_format(&fault, ERR_STORE_FAILED,
                 "The server cannot reach its database, so nothing has changed.");
    match_unload(match);
    while (match->host->node.is_cut_off && !STAILQ_EMPTY(&match->inbox))
        request_fail(requests_pop(&match->inbox), &fault);
}

static void act(void *owner)
{
    Match *match = owner;
    if (match->busy)
        return;
    if (match->is_loaded && match->lease.node != match->host->node.number)
        match_unload(match);
    bool is_attended = !LIST_EMPTY(&match->audience);
    if (node_is_in_doubt(match->host))
        await_beat(match);
    else if (match->is_loaded)
        work(match);
    else if (!STAILQ_EMPTY(&match->inbox) || match->is_summoned ||
             (is_attended && host_uptime(match->host) >= match->rests_until))
        match_load(match);
    else
        match->alarm = match->rests_until;
    match->is_summoned = false;
    if (match->busy || match->actor.awake || !LIST_EMPTY(&match->audience) ||
        !STAILQ_EMPTY(&match->inbox))
        return;
    if (match->is_loaded)
        set_idle(match, true);
    else
        match_free(match);
}

Match *match_get(Host *host, const MatchId *id)
{
    void *const *node = tfind(id, &host->matches, compare_ids);
    if (node)
        return *node;
    Match *match = memory_new(1, sizeof *match);
    *match = (Match){*id, host, .actor = {act, match}};
    STAILQ_INIT(&match->inbox);
    STAILQ_INIT(&match->staged);
    STAILQ_INIT(&match->offered);
    CHECK(tsearch(match, &host->matches, compare_ids));
    LIST_INSERT_HEAD(&host->all, match, link);
    host->match_count++;
    return match;
}

void match_post(Match *match, Request *request)
{
    STAILQ_INSERT_TAIL(&match->inbox, request, link);
    match_wake(match);
}

Err to_named_match(Request *request, Fault *fault)
{
    Bytes text;
    TRY(request_text(request, "match", &text, fault));
    if (text.size != MATCH_ID_DIGITS)
        return fault_set(fault, ERR_NO_SUCH_MATCH,
                         "There is no such match. A match's id is %d hex digits.", MATCH_ID_DIGITS);
    MatchId id = {0};
    for (size_t i = 0; i < text.size; i++)
        id.text[i] = (char)tolower(text.data[i]);
    match_post(match_get(request->session->host, &id), request);
    return ERR_NONE;
}

Err to_joined_match(Request *request, Fault *fault)
{
    if (!request->session->match)
        return fault_plain(fault, ERR_NOT_JOINED);
    match_post(request->session->match, request);
    return ERR_NONE;
}
