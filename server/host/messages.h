/* The handlers that messages.c lists, by the file that they are in. */
#ifndef SKEP_HOST_MESSAGES_H
#define SKEP_HOST_MESSAGES_H

#include "host/session.h"

/* auth.c */
Handler on_auth, on_rename;
/* ladder.c */
Handler on_ratings;
/* listing.c */
Handler on_scenarios, on_catalogue, on_list;
/* create.c */
Handler on_create, on_quick;
MatchHandler on_rematch;
/* match.c: these pass a request to the match that it names, or that its session plays. */
Handler to_named_match, to_joined_match;
/* audience.c */
Handler on_leave;
/* slots.c */
Handler on_campaigns, on_begin;
MatchHandler on_abandon;
/* campaign.c */
MatchHandler on_continue;
/* seats.c */
MatchHandler on_join, on_paired, on_quit, on_remove, on_hand_over;
/* lobby.c */
MatchHandler on_sit, on_ready, on_arrange, on_bot, on_start;
/* timers.c */
MatchHandler on_pause;
/* spectators.c */
MatchHandler on_watch;
/* chat.c */
Handler on_mute;
MatchHandler on_chat, on_ping, on_report;
/* saves.c */
Handler on_saves, on_forget, on_download;
MatchHandler on_save;
Query query_download;
/* Reads the id of one of the sender's saves. */
Err request_save(const Request *request, Save *save, Fault *fault);
/* resume.c */
Handler on_upload, on_load;
/* play.c */
MatchHandler on_cmd;
/* queries.c */
MatchHandler on_query;
Query query_menu, query_preview, query_conversation, query_export;
/* intake.c */
MatchHandler on_submit;
/* attempts.c */
Query query_splits;
/* restart.c */
MatchHandler on_restart;
/* viewing.c */
Handler on_replay, on_step, on_seek;
/* fork.c */
Handler on_fork;
/* ghost.c */
Handler on_ghost;
/* disputes.c */
Handler on_video, on_dispute, on_disputes, on_review;
/* Reads the id in `run`. */
Err request_run(const Request *request, Hash *id, Fault *fault);
Err request_reason(const Request *request, const char *key, Reason *reason, Fault *fault);
/* admin.c */
Handler on_admin;
MatchHandler on_end;
/* registers.c */
Handler on_register;
/* recheck.c */
Handler on_recheck;

#endif
