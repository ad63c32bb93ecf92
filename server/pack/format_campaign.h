/* The sections that make up a campaign. */
#ifndef SKEP_PACK_FORMAT_CAMPAIGN_H
#define SKEP_PACK_FORMAT_CAMPAIGN_H

#include "pack/format.h"

extern const Spec crew_spec, ending_spec, island_spec, landing_spec, quest_spec, station_spec;

#endif
