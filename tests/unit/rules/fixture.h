/* One game at a time, on the little pack beside this file or on the standard one.
 *
 * A test sets the board up by hand, and then plays through sim_submit. Every command is also held
 * to what must always be so: its preview foretells its refusal, a refusal changes nothing, and the
 * state that it leaves is within the ranges of the field table. */
#ifndef SKEP_TESTS_RULES_FIXTURE_H
#define SKEP_TESTS_RULES_FIXTURE_H

#include "pack/pack.h"
#include "sim/inside.h"
#include "sim/kernel/command_type.h"
#include "sim/world/piece.h"
#include "sim/world/route.h"
#include "sim/world/tile.h"
#include "tests/unit/fixtures.h"

extern Pack *pack;
extern Sim *sim;
extern World *world;

typedef struct Opening {
    const char *scenario;
    int32_t seats;        /* 0 for the fewest */
    const int32_t *teams; /* NULL for the usual */
    const char *seed;     /* NULL for the featured one */
    bool fog;
    bool as_made; /* no queens are added, and the fog is left as it is */
} Opening;

/* Ends the game before. Each seat gets a queen that does nothing, in the corner [24 - seat, 24]. */
#define begin(...) begin_game((Opening){__VA_ARGS__})
void begin_game(Opening opening);
/* From now on, games are of these files and one more. Until then they are of test_pack_files. */
void use_pack(EmbeddedFiles base, Bytes json);
extern const EmbeddedFiles test_pack_files;
/* The teardown of a group of tests. */
int end_games(void **state);

/* The entry with this id, which must exist. */
Ref ref(Section section, const char *id);

/* Setting up. A piece is a seat's, or WILD or NEUTRAL. It faces east, and has no standing order. */
enum { WILD = -1, NEUTRAL = -2 };
Id put(const char *kind, int32_t seat, int32_t q, int32_t r);
void lay(const char *terrain, int32_t q, int32_t r);
void set_tile(LayerId layer, int32_t q, int32_t r, int32_t value);
void set_stock(int32_t seat, const char *resource, int32_t amount);
void grant(const char *topic);
#define set_field(id, field, value) (EDIT(Piece, world, piece(id))->field = (value), publish())
/* After any other change by hand. */
void publish(void);

Err submit(int32_t seat, const Command *command);
/* The same for a command that is written as "move piece=%d tile=5,6". A `text` takes the rest of
 * the line. */
Err attempt(int32_t seat, const char *format, ...) PRINTF_LIKE(2, 3);
extern Fault refusal; /* the last */
#define play_as(seat, ...) \
    assert_string_equal(attempt(seat, __VA_ARGS__) ? refusal.message : "", "")
#define play(...) play_as(0, __VA_ARGS__)
#define refuse_as(seat, err, ...) \
    assert_string_equal(err_code(attempt(seat, __VA_ARGS__)), err_code(err))
#define refuse(err, ...) refuse_as(0, err, __VA_ARGS__)
/* Seat 0's piece uses an action, or is sent to a tile. */
void act(Id actor, const char *action, int32_t q, int32_t r);
void move(Id unit, int32_t q, int32_t r);
/* Every seat ends its turn, so many times. */
void pass(int32_t rounds);

/* Seat 0's preview. It lasts until the next, or the next command. */
const Preview *foresee(const char *format, ...) PRINTF_LIKE(1, 2);
int32_t marks(const Preview *preview, Mark mark);
bool is_marked(const Preview *preview, Mark mark, int32_t q, int32_t r);
void assert_hit(const Preview *preview, Id id, int32_t chance, int32_t least, int32_t most);

/* What team 0 has witnessed since the game began, or since forget_events. */
int32_t heard(EventType type);
Report heard_at(EventType type, int32_t index);
void forget_events(void);

/* A piece that must be on the board. The pointer lasts as long as the piece does. */
const Piece *piece(Id id);
bool stands(Id id);
/* 0 for a piece that is gone. */
int32_t health(Id id);
const char *kind_of(Id id);
/* Whether team 0 has it in its view. */
bool in_sight(Id id);
int32_t count_of(const char *kind);
/* The last to have been made, which must exist. */
Id newest(const char *kind);
int32_t stock(int32_t seat, const char *resource);
int32_t tile(LayerId layer, int32_t q, int32_t r);
/* The same, as team 0 knows it. */
int32_t known(LayerId layer, int32_t q, int32_t r);
const char *terrain_at(int32_t q, int32_t r);
/* The task that was given first of those that are left, or NULL. */
const Task *first_task(void);
/* The row of a card in one of the piles, or NULL. */
const Card *card_in(Pile pile, const char *card);

#define assert_at(id, at_q, at_r)                  \
    do {                                           \
        assert_int_equal(piece(id)->at.q, (at_q)); \
        assert_int_equal(piece(id)->at.r, (at_r)); \
    } while (0)

#endif
