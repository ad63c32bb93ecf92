/* What a team knows of the world's rows: the one place where they pass to a player. Views and
 * deltas are both made of this, through the audiences of schema/state.def.
 *
 * Only touched rows are told again, so the rules must touch a row whenever a team that knows it
 * changes its alias for a piece that the row names. A `carrier` keeps to this because what it
 * carries is a slight prop, which shares its tile, follows it, and is let go when it is gone. */
#ifndef SKEP_SIM_VIEW_KNOWN_H
#define SKEP_SIM_VIEW_KNOWN_H

#include "sim/world/fog.h"

/* The id under which a team knows a row, or 0. */
static inline Id known_id(Reach reach, const void *row, int32_t team)
{
    if (reach == REACH_SIGHTED)
        return fog_known_id(row, team);
    int32_t owner = id_owner(row_id(row));
    return reach == REACH_PUBLIC || owner == team || owner == OWNER_EVERYONE ? row_id(row) : 0;
}

/* The narrowest audience whose fields a team is told of a row that it knows. */
static inline Audience known_audience(const void *row, int32_t team)
{
    return id_owner(row_id(row)) == team ? AUDIENCE_TEAM : AUDIENCE_EVERYONE;
}

/* A team, and whether it is asked what it knows now or what it knew before this command. */
typedef struct Knowing {
    const World *world;
    int32_t team;
    bool before;
} Knowing;

/* Copies a row that the team knows as `id`, blanks what it is not to know, and gives the pieces
 * that the row names the team's ids for them. */
void known_row(const Knowing *knowing, TableId table, const void *row, Id id, void *copy);

/* Whether a row names a piece that some team knows by an alias. If it does not, known_row only
 * blanks it, and two rows that are the same are known as the same. */
bool known_by_aliases(TableId table, const void *row);

#endif
