#include "host/messages.h"

static const MessageType message_types[] = {
    {"cmd", RATE_MESSAGE, to_joined_match, on_cmd, .plays = true},
    {"preview", RATE_MESSAGE, to_joined_match, on_query, query_preview, .plays = true},
    {"menu", RATE_MESSAGE, to_joined_match, on_query, query_menu, .plays = true},
    {"export", RATE_LOOKUP, to_joined_match, on_query, query_export},
    {"auth", RATE_LOOKUP, on_auth},
    {"scenarios", RATE_LOOKUP, on_scenarios},
    {"catalogue", RATE_LOOKUP, on_catalogue},
    {"list", RATE_LOOKUP, on_list},
    {"create", RATE_RECORD, on_create},
    {"join", RATE_LOOKUP, to_named_match, on_join},
    {"leave", RATE_MESSAGE, on_leave},
    {"submit", RATE_RECORD, to_named_match, on_submit},
};

const MessageType *message_type_find(Bytes name)
{
    for (int32_t i = 0; i < COUNT_OF(message_types); i++) {
        if (bytes_are(name, message_types[i].name))
            return &message_types[i];
    }
    return NULL;
}
