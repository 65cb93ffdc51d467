/* The rule over-budget. */
#pragma once

#include "project/task.h"

/* If so, its check must keep the cue of each use. */
bool psk_has_skill_budget(const psk_input *input);
/* Plays each use that the task has checked, if its configuration has a budget. */
void psk_check_budgets(psk_input_task *t);
