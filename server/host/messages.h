/* The handlers that messages.c lists, by the file that they are in. */
#ifndef SKEP_HOST_MESSAGES_H
#define SKEP_HOST_MESSAGES_H

#include "host/session.h"

/* auth.c */
Handler on_auth;
/* lobby.c */
Handler on_scenarios, on_catalogue, on_create, on_list;
/* match.c: these pass a request to the match that it names, or that its session plays. */
Handler to_named_match, to_joined_match;
/* seats.c */
Handler on_leave;
MatchHandler on_join;
/* play.c */
MatchHandler on_cmd;
/* queries.c */
MatchHandler on_query;
Query query_menu, query_preview, query_export;
/* intake.c */
MatchHandler on_submit;

#endif
