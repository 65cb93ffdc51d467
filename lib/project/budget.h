/* The rule over-budget. */
#pragma once

#include "project/task.h"

/* Plays each use that the task has checked, if its configuration has a budget. */
void psk_check_budgets(psk_input_task *t);
