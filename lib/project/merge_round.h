/* Keeps one of each set of equal files, and repoints what refers to the others. */
#pragma once

#include "project/duplicates.h"

/* Adds to `e->changes`. Returns the files, with what became of each. */
const psk_duplicates *psk_plan_merge_round(psk_editor *e);
