/* Whether a file's bytes are text that a reader can take. */
#pragma once

#include "shared/checker.h"

/* "UTF-16", "UTF-32" or NULL. */
const char *psk_wide_encoding(const psk_content *content);
/* What to tell a file's format by. One that is saved as UTF-16, or with a stray NUL, is a broken
 * effect and not some other file. */
const char *psk_text_without_nuls(psk_arena *arena, const psk_content *content);
void psk_report_encoding(psk_checker *c, psk_document *document);
/* Reports why not. */
bool psk_is_readable_text(psk_checker *c, psk_document *document);
