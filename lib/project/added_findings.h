/* Tells the findings that an edit adds from those that it only moves or rewords. */
#pragma once

#include "diag/findings.h"
#include "edit/changes.h"

/* Those of `after` that have no counterpart in `before`, in the arena of `changes`. */
psk_diagnostics psk_added_findings(const psk_changes *changes, psk_diagnostics before,
                                   psk_diagnostics after);
