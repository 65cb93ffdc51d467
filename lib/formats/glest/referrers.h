/* Telling the files that refer to effects, without parsing them. */
#pragma once

#include <stdbool.h>

#include "shared/checker.h"

typedef enum {
    GLEST_NO_REFERRER,
    GLEST_UNIT_FILE,
    GLEST_RESOURCE_FILE,
    GLEST_TILESET_FILE,
    GLEST_LINK_FILE, /* of a faction that lives in another techtree */
} glest_referrer;

/* Whether the path is NAME/NAME.xml. */
bool glest_is_namesake(const char *path);
/* What the engine loads from this place, whatever its root is called. */
glest_referrer glest_referrer_by_place(const char *path, const char *text);
/* Goes by the place, and then by the root's name. */
glest_referrer glest_referrer_of(const char *path, const char *text);
/* Whether a referring file that names no effect may still be wrong about them. */
bool glest_needs_effects(const char *text);

/* Whether the text is empty, or stops before its first tag is whole. */
bool glest_ends_before_root(const char *text);
/* Says why NAME/NAME.xml cannot be loaded as a referring file. `content` is NULL if there is no
 * such file. */
void glest_report_absent_referrer(psk_checker *c, const char *path, const psk_content *content,
                                  bool is_replaced);
