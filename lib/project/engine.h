/* Which engine a mod is for, where the user does not say. */
#pragma once

#include "project/project.h"

/* Sets the group's engine, once its referring files have been checked for the usual one. It stays
 * PSK_AUTO if nothing in the group uses effects as its engine would. */
void psk_choose_engine(psk_arena *arena, psk_group *group);
/* Adds a warning for each of the group's doubts that no finding covers. */
void psk_add_doubts(psk_arena *arena, const psk_project *project, const psk_group *group,
                    psk_diagnostics *findings);
