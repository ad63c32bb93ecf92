/* A survey as a picture. */
#ifndef SKEP_CLI_PLOT_H
#define SKEP_CLI_PLOT_H

#include "cli/survey.h"

/* Appends an SVG file: the share of games won by each turn, and under it each resource's mean
 * stock among the colonies that went on to win and those that did not. There must be a game. */
void plot_survey(const Survey *survey, const Setup *setup, const Bot *const *bots, Buffer *out);

#endif
