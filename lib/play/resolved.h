/* Reading resolved psjson, which needs no other format and no other file. */
#pragma once

#include "model/effect.h"
#include "shared/checker.h"

/* The effect, ready to play. It is of no use, and may be NULL, if an error has been reported. */
psk_effect *psk_read_resolved(psk_checker *c, psk_document *document);
