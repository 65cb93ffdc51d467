/* Whether a file's bytes are text that a reader can take. */
#pragma once

#include "format/checker.h"

bool psk_is_utf16(const psk_content *content);
void psk_report_encoding(psk_checker *c, psk_document *document);
/* Reports why not. */
bool psk_is_readable_text(psk_checker *c, psk_document *document);
