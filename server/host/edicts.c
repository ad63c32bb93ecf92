#include "host/edicts.h"

#include <stdio.h>
#include <string.h>

#include "host/bulletin.h"
#include "host/match.h"

typedef int32_t Enforcer(Host *host, const Edict *edict, const Session *author);

#define EACH_PLAYER(session, host)                                  \
    for (Session *session = LIST_FIRST(&(host)->sessions); session; \
         session = LIST_NEXT(session, host_link))                   \
        if (session->authenticated && session->link)

#define EACH_MATCH(match, host) \
    for (Match *match = LIST_FIRST(&(host)->all); match; match = LIST_NEXT(match, link))

static bool is_meant(const Edict *edict, const Session *session)
{
    if (!edict->is_for_range)
        return key_equal(&session->player.key, &edict->player.key);
    return ip_range_holds(&edict->range, &session->address) &&
           !host_has_admin(session->host, &session->player.key);
}

static int32_t disconnect(Host *host, const Edict *edict, const Session *author,
                          const char *sentence)
{
    int32_t count = 0;
    EACH_PLAYER (session, host) {
        if (session == author || !is_meant(edict, session))
            continue;
        bulletin_send(session,
                      (Bulletin){edict->act, sentence, edict->words.text, edict->until_ms});
        session_close(session, CLOSE_KICKED, "An admin has disconnected you.");
        count++;
    }
    return count;
}

static int32_t kick(Host *host, const Edict *edict, const Session *author)
{
    return disconnect(host, edict, author, "An admin has disconnected you");
}

static int32_t ban(Host *host, const Edict *edict, const Session *author)
{
    return disconnect(host, edict, author,
                      edict->is_for_range ? "Your address is banned here"
                                          : "Your key is banned here");
}

static int32_t erase(Host *host, const Edict *edict, const Session *author)
{
    int32_t count =
        disconnect(host, edict, author, "An admin has erased your data from this server");
    EACH_MATCH(match, host)
    match_rename(match, (Renaming){edict->player, .is_erased = true});
    return count;
}

static int32_t mute(Host *host, const Edict *edict, const Session *author UNUSED)
{
    EACH_PLAYER (session, host) {
        if (!is_meant(edict, session))
            continue;
        session->muted_until_ms = edict->until_ms;
        if (session->muted_until_ms)
            bulletin_send_mute(session, edict->words.text);
        else
            bulletin_send(session, (Bulletin){"unmute", "An admin has lifted your mute"});
    }
    return 0;
}

static int32_t take_name(Host *host, const Edict *edict, const Session *author UNUSED)
{
    for (Session *at = LIST_FIRST(&host->sessions); at; at = LIST_NEXT(at, host_link)) {
        if (at->authenticated && is_meant(edict, at))
            at->player.name = edict->player.name;
    }
    EACH_MATCH(match, host)
    match_rename(match, (Renaming){edict->player});
    return 0;
}

static int32_t impose_name(Host *host, const Edict *edict, const Session *author)
{
    take_name(host, edict, author);
    EACH_PLAYER (session, host) {
        if (is_meant(edict, session))
            bulletin_send(session, (Bulletin){"rename", "An admin has changed your name",
                                              edict->player.name.text});
    }
    return 0;
}

static int32_t announce(Host *host, const Edict *edict, const Session *author)
{
    int32_t count = 0;
    EACH_PLAYER (session, host) {
        if (session == author)
            continue;
        bulletin_send(session, (Bulletin){"announce", .words = edict->words.text});
        count++;
    }
    return count;
}

/* A mission that is busy finds out when its write fails. */
static int32_t abandon(Host *host, const Edict *edict, const Session *author UNUSED)
{
    EACH_MATCH(match, host)
    {
        if (!match->busy && match->is_loaded &&
            match_id_equal(&match->saved.record.saga.hub, &edict->hub)) {
            audience_dismiss(match, NULL);
            match_unload(match);
            match_wake(match);
        }
    }
    return 0;
}

Edict edict_of(const char *act)
{
    Edict edict = {0};
    (void)snprintf(edict.act, sizeof edict.act, "%s", act);
    return edict;
}

int32_t edict_enforce(Host *host, const Edict *edict, const Session *author)
{
    static const struct {
        const char *act;
        Enforcer *enforce;
    } enforcers[] = {
        {"kick", kick},         {"ban", ban},         {"erase", erase},
        {"mute", mute},         {"unmute", mute},     {"rename", impose_name},
        {"announce", announce}, {"abandon", abandon}, {"take_name", take_name},
    };
    for (int32_t i = 0; i < COUNT_OF(enforcers); i++) {
        if (strcmp(edict->act, enforcers[i].act) == 0)
            return enforcers[i].enforce(host, edict, author);
    }
    return 0;
}
