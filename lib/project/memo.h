/* What the files that do not concern an editor came to, kept from one analysis to the next.
 *
 * Such a file is out of scope, and leads to no unsaved text. It counts only towards what its mod
 * is. A change in its own bytes is noticed. After any other change on disk, or in which texts are
 * unsaved, the memo must be cleared. */
#pragma once

#include "project/project.h"

/* Start one as `{ .arena = arena }`, with an arena of its own. */
typedef struct psk_memo {
    psk_arena *arena;
    psk_map entries;
} psk_memo;

void psk_clear_memo(psk_memo *memo);
/* Gives an input that has its digest the earlier result, if there is one. Any thread may call it.
 */
bool psk_recall(const psk_memo *memo, psk_arena *scratch, psk_input *input);
/* Keeps the result of an input that was just checked, if it is such a file. */
void psk_remember(const psk_project *project, psk_arena *scratch, const psk_input *input);
