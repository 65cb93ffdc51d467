/* The formats that pskit has. */
#pragma once

#include "shared/format.h"

/* Ends with NULL. Made from the list in formats/meson.build. */
extern const psk_format *const psk_formats[];

/* By name or alias, or NULL. */
const psk_format *psk_format_named(const char *name);
/* By the extension in any letter case, or NULL. */
const psk_format *psk_format_of_path(const char *path);
/* The same, but NULL too for a format that is only written. */
const psk_format *psk_source_format_of_path(const char *path);
/* What an output of this name is written as, or NULL. A plain .json is psjson. */
const psk_format *psk_target_of_path(const char *path);

/* As psk_identify(), but `from`, if not NULL, has every file that is named or that it claims. */
psk_identity psk_identify_input(psk_arena *arena, const psk_format *from, const char *path,
                                const psk_content *content, bool named);

/* The names of those that can be read, and of all, as in "glest, txt or psjson". */
const char *psk_list_sources(psk_arena *arena);
const char *psk_list_targets(psk_arena *arena);
