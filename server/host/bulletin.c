#include "host/bulletin.h"

void bulletin_send(const Session *session, Bulletin bulletin)
{
    const char *words = bulletin.words ? bulletin.words : "";
    int64_t until_ms = bulletin.until_ms ? bulletin.until_ms : FOR_EVER;
    Buffer text = {0};
    if (bulletin.sentence)
        buffer_print(&text, "%s%s%s", bulletin.sentence, term_text(until_ms).text,
                     *words ? ": " : ".");
    buffer_print(&text, "%s", words);

    Packet *packet = packet_new();
    Buffer *out = &packet->buffer;
    put_map(out, 6);
    put_text_at(out, "t", "notice");
    put_text_at(out, "kind", bulletin.kind);
    put_string_at(out, "text", buffer_bytes(&text));
    put_text_at(out, "words", words);
    put_text_at(out, "name", session->player.name.text);
    put_int_or_nil_at(out, "left_ms",
                      until_ms == FOR_EVER ? 0 : until_ms - host_now_ms(session->host));
    session_send(session, packet);
    packet_release(packet);
    buffer_free(&text);
}

void bulletin_send_mute(const Session *session, const char *reason)
{
    bulletin_send(session,
                  (Bulletin){"mute", "An admin has muted you", reason, session->muted_until_ms});
}
