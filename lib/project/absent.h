/* Finds the units, resources and tilesets that the engine needs and cannot load. */
#pragma once

#include "fs/parallel.h"
#include "project/project.h"

/* For a group whose other inputs have all been checked. */
void psk_check_absent_referrers(psk_arena *arena, const psk_project *project, psk_group *group,
                                psk_worker *worker);
