/* Lays a document out anew. Only white space that means nothing changes. */
#pragma once

#include "diag/document.h"

/* The document must have no syntax error, and a format that is data. The text is in its arena. */
psk_content psk_tidied(const psk_document *document);
