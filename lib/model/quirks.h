/* The parameters by which an engine's own value says little to a reader. */
#pragma once

#include "model/field.h"

/* It is there only to describe how an engine steps its particles. */
bool psk_is_quirk(psk_param param);
/* A quirk that cannot be seen at a glance, or anything else that an engine's stepping sets. */
bool psk_is_fine_point(psk_param param);
