/* Unified diffs, which patch and git apply take. */
#pragma once

#include "base/text.h"

#define CLI_PATCH_LEAVES_FOLDER                                                                    \
    "The patch leads out of this folder, where patch and git do not follow; make it in a folder "  \
    "above."

/* A file before or after a change. */
typedef struct {
    const char *path; /* with its a/ or b/; NULL if there is no file */
    const char *bytes;
    size_t size;
} cli_version;

/* A path in a patch's header, in quotes if it needs them. */
void cli_put_patch_path(psk_text *out, const char *path);
/* The two names and the hunks, in time linear in the texts. `for_terminal` replaces control
 * characters, after which the patch cannot be applied. */
void cli_put_patch(psk_text *out, cli_version before, cli_version after, bool for_terminal);
