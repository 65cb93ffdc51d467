#pragma once

#include "support/effects.h"

#include <check.h>
#include <stdatomic.h>

/* Emptied after each test. Running out of memory aborts. */
extern psk_arena *test_arena;
/* Counts down with each malloc() and calloc() of ours. The one that finds it 0 fails. */
extern atomic_long mallocs_left;
/* Goes up and down with the blocks that we take and free. */
extern atomic_long bytes_held;

TCase *core_tests(void);
TCase *json_tests(void);
TCase *identify_tests(void);
TCase *xml_tests(void);
TCase *xml_standard_tests(void);
TCase *property_tests(void);
TCase *simulation_tests(void);
TCase *flat_tests(void);
TCase *arithmetic_tests(void);
TCase *api_draw_tests(void);
TCase *use_tests(void);
TCase *api_tests(void);
TCase *api_convert_tests(void);
TCase *inspect_tests(void);
TCase *api_lint_tests(void);
TCase *files_tests(void);
TCase *reading_tests(void);
TCase *player_tests(void);
TCase *lower_tests(void);
TCase *model_tests(void);
TCase *ledger_tests(void);
TCase *overlay_tests(void);
TCase *image_tests(void);
TCase *patch_tests(void);
TCase *tidy_tests(void);

/* A path below the checkout. */
const char *in_checkout(const char *path);
/* The first effect of a text that has no errors. */
psk_effect *effect_of(const char *format, const char *text);
