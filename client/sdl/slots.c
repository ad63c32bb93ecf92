/* The campaigns in the lobby: the player's slots, and the way to begin another. */
#include "client/sdl/catalogue.h"
#include "client/sdl/lobby.h"

static void on_begun(void *owner, const Value *answer, const Fault *refusal)
{
    Lobby *lobby = owner;
    lobby->creating = false;
    lobby->hub = line_at(answer, "match");
    if (refusal)
        ui_toast(lobby->ui, refusal->message);
}

static void on_deleted(void *owner, const Value *answer, const Fault *refusal)
{
    Lobby *lobby = owner;
    query_refresh(&lobby->campaigns, 0);
    if (!answer && refusal)
        ui_toast(lobby->ui, refusal->message);
}

static void ask_with(Lobby *lobby, const char *type, const char *key, Line value, Reply *on_reply)
{
    Batch fields = {0};
    put_text_at(batch_next(&fields), key, value.text);
    client_request(lobby->client, type, &fields, on_reply, lobby);
}

static void draw_slot(Lobby *lobby, Column *column, const Value *slot, bool is_ready)
{
    Line id = line_at(slot, "match"), scenario = line_at(slot, "scenario");
    const Value *campaign = value_with_id(query_get(&lobby->campaigns, "campaigns"), scenario.text);
    Line name = campaign ? line_at(campaign, "name") : name_from_id(scenario.text);
    Button resume = {line_format("%s: %s", say("campaign.continue").text, name.text),
                     SAY("hud.day", with_number("day", value_int(slot, "day")))};
    line_join(&resume.note, " · ",
              SAY("campaign.done", with_number("count", value_int(slot, "quests"))).text);
    if (ui_button(lobby->ui, column, &resume))
        lobby->hub = id;
    bool is_doomed = strcmp(lobby->doomed.text, id.text) == 0;
    Button delete = {say(is_doomed ? "campaign.deleteSure" : "campaign.delete")};
    if (!ui_row_button(lobby->ui, column, &(Row){0}, &delete) || !is_ready)
        return;
    lobby->doomed = is_doomed ? (Line){0} : id;
    if (is_doomed)
        ask_with(lobby, "abandon", "match", id, on_deleted);
}

void slots_draw(Lobby *lobby, Column *column)
{
    Batch fields = {0};
    put_text_at(batch_next(&fields), "language", language_chosen().code);
    query_ask(&lobby->campaigns, lobby->client, "campaigns", &fields);
    const Value *campaigns = query_get(&lobby->campaigns, "campaigns");
    const Value *slots = query_get(&lobby->campaigns, "slots");
    bool is_ready = lobby->client->state == CLIENT_READY && !lobby->creating;
    if (wire_length(campaigns) || wire_length(slots))
        ui_heading(lobby->ui, column, say("campaign.title").text);
    for (size_t i = 0; i < wire_length(slots); i++)
        draw_slot(lobby, column, wire_at(slots, i), is_ready);
    for (size_t i = 0; i < wire_length(campaigns); i++) {
        const Value *campaign = wire_at(campaigns, i);
        Button begin = {line_at(campaign, "name"),
                        say(wire_length(slots) ? "campaign.another" : "campaign.begin"),
                        .about = line_at(campaign, "about")};
        if (ui_button(lobby->ui, column, &begin) && is_ready) {
            ask_with(lobby, "begin", "scenario", line_at(campaign, "id"), on_begun);
            lobby->creating = true;
        }
    }
}

void slots_follow(Lobby *lobby)
{
    Batch fields = {0};
    put_text_at(batch_next(&fields), "match", lobby->hub.text);
    query_ask(&lobby->leg, lobby->client, "continue", &fields);
    lobby->match = line_of(query_get(&lobby->leg, "match"));
    if (*lobby->match.text || lobby->leg.refusal.code)
        ui_wake_in(lobby->ui, 0);
    if (lobby->leg.refusal.code) {
        ui_toast(lobby->ui, lobby->leg.refusal.message);
        lobby_close(lobby);
    }
}
