/* From a document to effects, with their children merged and their assets found. */
#pragma once

#include "shared/format.h"

/* Does what it can with a document that has errors. */
psk_effects psk_load_effects(psk_checker *c, const psk_use *use);
