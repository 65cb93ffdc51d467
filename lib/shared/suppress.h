/* The comments `pslint: ignore RULE` and `pslint: ignore-file RULE`.
 *
 * Each is first reported as an unused suppression that knows what it covers. Once every use of
 * the file has been checked, it and the findings that it covers cancel out. */
#pragma once

#include "diag/findings.h"

#define PSK_SUPPRESSION_MARK "pslint:"

void psk_read_suppressions(psk_reporter *r, psk_document *document);
/* Hides what cancels out among findings that are detached and sorted. */
void psk_apply_suppressions(psk_diagnostics findings);
