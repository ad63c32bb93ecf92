/* Who has which seat in a match's record, and who may have one. */
#ifndef SKEP_HOST_HOLDERS_H
#define SKEP_HOST_HOLDERS_H

#include "host/storage.h"

/* The seat that a key holds, or NO_SEAT. */
int32_t seat_of(const MatchRecord *record, const PublicKey *key);
/* The set is not empty. */
int32_t first_seat(SeatSet seats);
Name holder_name(const Holder *holder);

SeatSet record_people(const MatchRecord *record);
SeatSet record_bots(const MatchRecord *record);
SeatSet record_free_seats(const MatchRecord *record);
/* Those that a new key could take: the free ones, or in a running casual match the bots'. */
SeatSet record_open_seats(const MatchRecord *record);

bool record_is_running(const MatchRecord *record);
/* Its seats can still change hands, or its map must not be studied before the start. So it has no
 * world yet. */
bool record_is_gathering(const MatchRecord *record);
/* Its ratings are at stake: it asks for that, and people have had all its seats from the start. */
bool record_is_rated(const MatchRecord *record);
/* When its clock started, or 0 if it has not, or if some of it was played elsewhere. */
int64_t record_timed_from(const MatchRecord *record);
bool record_is_owned_by(const MatchRecord *record, const PublicKey *key);

bool record_bars(const MatchRecord *record, const PublicKey *key);
void record_bar(MatchRecord *record, const PublicKey *key);
/* False if there is no invite. It takes the same time wherever they differ. */
bool invite_is(const Invite *invite, Bytes shown);
/* Refuses a key that has no seat, unless it may come in with what it has shown. */
Err record_admit(const MatchRecord *record, const PublicKey *key, Bytes shown, Fault *fault);

/* Writes the CUSTOMS_PAIRS pairs that say how a match is hosted. */
enum { CUSTOMS_PAIRS = 7 };
void record_put_customs(const MatchRecord *record, Buffer *out);

#endif
