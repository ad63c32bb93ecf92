/* Menus, hints and previews (docs/views.md), worked out from a view alone. */
#ifndef SKEP_SIM_VIEW_ADVICE_H
#define SKEP_SIM_VIEW_ADVICE_H

#include "sim/kernel/command_type.h"

/* What a seat could do with a piece, or as a colony if that is 0. The caller frees `items`. */
Menu advice_menu(const World *view, int32_t seat, Id piece);

/* Completes a command with its type's suggestion. False unless the result can be given now. */
bool advice_suggest(const World *view, int32_t seat, Command *command);

/* The first of the scenario's hints that holds and can be followed, or NULL. */
const HintDef *advice_hint(const World *view, int32_t seat, Command *command);

/* As command_check, and also refuses a command that lacks its tile. */
Err advice_check(const World *view, int32_t seat, const Command *command, Fault *fault);

/* Fills in `preview`, refused or not, and gives what command_check does. */
Err advice_preview(const World *view, int32_t seat, const Command *command, Preview *preview,
                   Fault *fault);

/* These write a map, to which the caller adds `more` pairs. */
void advice_write_menu(const World *view, int32_t seat, Id piece, size_t more, Buffer *out);
/* With a hint that the caller chose, or with none if that is NULL. */
void advice_write_hinted_menu(const World *view, int32_t seat, Id piece, const HintDef *hint,
                              const Command *hinted, size_t more, Buffer *out);
void advice_write_preview(const World *view, int32_t seat, const Command *command, size_t more,
                          Buffer *out);

#endif
