/* What a merge tells its user. */
#pragma once

#include "project/duplicates.h"

typedef struct {
    size_t effects, textures;
} psk_merge_count;

/* With the comments that each loses. Adds the files that go to `count`. */
void psk_tell_replacements(const psk_duplicates *all, psk_merge_count *count);
/* Says why equal files stay. */
void psk_tell_those_left(const psk_duplicates *all);
void psk_tell_savings(const psk_editor *e, psk_merge_count count);
