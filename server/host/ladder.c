/* Reading ratings. */
#include <math.h>
#include <stdlib.h>

#include "host/messages.h"

typedef struct Reading {
    Request *request;
    StoreCall call;
    Ladder ladder;
} Reading;

static void put_standings(const Ladder *ladder, Buffer *out)
{
    put_text(out, "ratings");
    put_array(out, (size_t)ladder->standings.count);
    EACH_ITEM (Standing, standing, ladder->standings) {
        put_map(out, 5);
        put_bin_at(out, "key", key_bytes(&standing->player.key));
        put_text_at(out, "name", standing->player.name.text);
        put_int_at(out, "rating", lround(standing->rating.rating));
        put_int_at(out, "deviation", lround(standing->rating.deviation));
        put_int_at(out, "games", standing->games);
    }
}

static void on_read(void *context)
{
    Reading *reading = context;
    if (reading->call.fault.code) {
        request_refuse(reading->request, &reading->call.fault);
    } else {
        Batch pairs = {0};
        put_standings(&reading->ladder, batch_next(&pairs));
        request_finish_with(reading->request, &pairs);
    }
    free(reading->ladder.standings.items);
    free(reading);
}

Err on_ratings(Request *request, Fault *fault)
{
    Ladder ladder = {0};
    TRY(request_text(request, "scenario", &ladder.scenario, fault));
    if (request_has(request, "keys"))
        TRY(request_keys(request, ladder.keys, MAX_SEATS, &ladder.key_count, fault));
    Reading *reading = memory_copy(&(Reading){request, .ladder = ladder}, sizeof(Reading));
    host_store(request->session->host, &reading->call,
               (StoreCall){STORE_READ_LADDER, .ladder = &reading->ladder, on_read, reading});
    return ERR_NONE;
}
