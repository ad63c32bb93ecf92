#ifndef SKEP_PACK_FORMAT_DIALOGUE_H
#define SKEP_PACK_FORMAT_DIALOGUE_H

#include "pack/format.h"

extern const Spec format_dialogue_spec, format_signal_spec, format_speaker_spec;

#endif
