/* Decides whether a planned edit may be made. */
#pragma once

#include "project/edit.h"

/* Tells the run of each reason to refuse `e->changes`: a file beyond the boundary or in the way, a
 * link that would lead nowhere, or an error that the files do not have yet. New warnings are
 * told too, but stop nothing. */
void psk_check_edit(psk_editor *e);
