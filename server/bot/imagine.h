/* A world made up from a view, in which a bot can try the real rules and take it all back. It holds
 * nothing but what the view does: what was never seen is the map's first terrain, and empty. */
#ifndef SKEP_BOT_IMAGINE_H
#define SKEP_BOT_IMAGINE_H

#include "sim/kernel/world.h"

/* The team's own pieces keep their ids. Free it with world_free. */
void imagine(World *world, const World *view);

/* Appends the world's rows and layers as they lie in memory, which is many times quicker than a
 * snapshot. Only imagine_recall can read that, and only into the same world. */
void imagine_keep(const World *world, Buffer *moment);
void imagine_recall(World *world, const Buffer *moment);

#endif
