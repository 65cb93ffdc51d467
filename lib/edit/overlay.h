/* The files as they would be after some changes, so that an edit can be checked before it is made.
 */
#pragma once

#include "edit/changes.h"

/* The table lasts as long as the arena of `changes`, to which no more may be added. `base` is NULL
 * for the disk. */
const psk_files *psk_files_after(const psk_changes *changes, const psk_files *base);
