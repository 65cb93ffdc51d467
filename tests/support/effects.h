/* Checking and converting text in memory, for the suites and the fuzz targets. */
#pragma once

#include "convert/conversion.h"

typedef struct {
    psk_document *document;
    psk_diagnostics findings; /* sorted, with notes */
    bool has_errors;
    psk_effects effects;
} examined;

examined examine(psk_arena *arena, const psk_format *format, const char *bytes, size_t size);
psk_conversion converted(psk_arena *arena, const psk_effect *effect, const psk_format *target);
const char *main_text(const psk_conversion *conversion);

/* Reads, writes and reads again, in every format. Returns the first promise that is broken, or
 * NULL: output has no errors, a second pass changes nothing, and psjson loses nothing. */
const char *broken_promise(psk_arena *arena, const psk_format *format, const char *bytes,
                           size_t size);
