/* Points out the edited values that a unit or a parent effect replaces with its own. */
#pragma once

#include "project/edit.h"

/* `edited` has a psk_map for the real path of each edited file: the set of its edited values, by
 * their names as parameters or extras. */
void psk_tell_overrides(psk_editor *e, const psk_map *edited);
