#include "host/messages.h"

static const MessageType message_types[] = {
    {"cmd", RATE_MESSAGE, to_joined_match, on_cmd, ACCESS_SEATED, .plays = true,
     .is_repeatable = true},
    {"preview", RATE_PREVIEW, to_joined_match, on_query, ACCESS_SEATED, query_preview,
     .plays = true},
    {"menu", RATE_PREVIEW, to_joined_match, on_query, ACCESS_SEATED, query_menu, .plays = true},
    {"conversation", RATE_PREVIEW, to_joined_match, on_query, ACCESS_SEATED, query_conversation,
     .plays = true},
    {"export", RATE_LOOKUP, to_joined_match, on_query, ACCESS_SEATED, query_export},
    {"splits", RATE_PREVIEW, to_joined_match, on_query, ACCESS_SEATED, query_splits, .plays = true},
    {"auth", RATE_LOOKUP, on_auth},
    {"rename", RATE_RECORD, on_rename},
    {"ratings", RATE_LOOKUP, on_ratings},
    {"scenarios", RATE_LOOKUP, on_scenarios},
    {"catalogue", RATE_LOOKUP, on_catalogue},
    {"list", RATE_LOOKUP, on_list},
    {"create", RATE_RECORD, on_create},
    {"join", RATE_LOOKUP, to_named_match, on_join, .is_repeatable = true},
    {"quick", RATE_RECORD, on_quick, on_paired, .is_repeatable = true},
    {"watch", RATE_LOOKUP, to_named_match, on_watch},
    {"sit", RATE_CHAT, to_joined_match, on_sit, ACCESS_SEATED},
    {"ready", RATE_CHAT, to_joined_match, on_ready, ACCESS_SEATED},
    {"quit", RATE_CHAT, to_joined_match, on_quit, ACCESS_SEATED},
    {"arrange", RATE_CHAT, to_joined_match, on_arrange, ACCESS_OWNER},
    {"bot", RATE_CHAT, to_joined_match, on_bot, ACCESS_OWNER},
    {"remove", RATE_CHAT, to_joined_match, on_remove, ACCESS_OWNER},
    {"hand_over", RATE_CHAT, to_joined_match, on_hand_over, ACCESS_OWNER},
    {"start", RATE_CHAT, to_joined_match, on_start, ACCESS_OWNER},
    {"rematch", RATE_RECORD, to_joined_match, on_rematch, ACCESS_SEATED, .is_repeatable = true},
    {"pause", RATE_CHAT, to_joined_match, on_pause, ACCESS_SEATED},
    {"chat", RATE_CHAT, to_joined_match, on_chat, ACCESS_SEATED},
    {"ping", RATE_CHAT, to_joined_match, on_ping, ACCESS_SEATED},
    {"mute", RATE_MESSAGE, on_mute},
    {"report", RATE_RECORD, to_joined_match, on_report, ACCESS_PRESENT},
    {"save", RATE_RECORD, to_joined_match, on_save, ACCESS_SEATED},
    {"saves", RATE_LOOKUP, on_saves},
    {"forget", RATE_LOOKUP, on_forget},
    {"download", RATE_RECORD, on_download, on_query, ACCESS_SEATED, query_download},
    {"upload", RATE_LOOKUP, on_upload},
    {"load", RATE_RECORD, on_load},
    {"leave", RATE_MESSAGE, on_leave},
    {"submit", RATE_RECORD, to_named_match, on_submit},
    {"restart", RATE_RESTART, to_joined_match, on_restart, ACCESS_SEATED},
    {"replay", RATE_REPLAY, on_replay},
    {"step", RATE_PREVIEW, on_step},
    {"seek", RATE_LOOKUP, on_seek},
    {"fork", RATE_RECORD, on_fork},
    {"ghost", RATE_REPLAY, on_ghost},
    {"video", RATE_RECORD, on_video},
    {"dispute", RATE_RECORD, on_dispute},
    {"disputes", RATE_LOOKUP, on_disputes, .is_for_admins = true},
    {"review", RATE_LOOKUP, on_review, .is_for_admins = true},
    {"admin", RATE_LOOKUP, on_admin, on_end, .is_for_admins = true},
    {"register", RATE_LOOKUP, on_register, .is_for_admins = true},
    {"recheck", RATE_MESSAGE, on_recheck, .is_for_admins = true},
};

const MessageType *message_type_find(Bytes name)
{
    for (int32_t i = 0; i < COUNT_OF(message_types); i++) {
        if (bytes_are(name, message_types[i].name))
            return &message_types[i];
    }
    return NULL;
}
