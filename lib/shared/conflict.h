/* The rule merge-conflict. */
#pragma once

#include "shared/checker.h"

/* For a document that is yet to be read. True if it has a conflict, which is then reported. */
bool psk_check_for_conflict(psk_checker *c, psk_document *document);
