/* The walk over a psjson document, which libpskit and libpskit-play share. */
#pragma once

#include "shared/format.h"

/* Reports what is wrong. NULL if the document is no psjson of a version that we read. */
psk_effect *psjson_read(psk_checker *c, psk_document *document);

/* The walk leaves to these whatever needs another format. libpskit has them in source.c, and
 * libpskit-play, which knows no other format, in play/resolved.c. */

void psjson_read_source(psk_checker *c, psk_effect *effect, const psk_node *root);
/* False if `member` does not hold the extras of the effect's format. */
bool psjson_read_extras(psk_checker *c, psk_effect *effect, const psk_node *member);
