/* From the model's effects and values to the plain structs of pskit-inspect.h. */
#pragma once

#include "model/effect.h"
#include "shared/cue.h"

#include <pskit.h>

/* Every psk_details is the start of one of these. */
typedef struct {
    psk_details shown;
    const psk_effect *stated, *played;
} psk_detailed;

psk_form psk_form_of(psk_type type, bool is_embedded);
/* NULL stays NULL. */
const psk_datum *psk_datum_of(psk_arena *arena, const psk_value *value);
const psk_details *psk_details_of(psk_arena *arena, const psk_effect *stated,
                                  const psk_effect *played);

const psk_event_details *psk_details_of_cues(psk_arena *arena, psk_cues cues);

/* inspect_json.c */
const char *psk_json_of_inspection(psk_arena *arena, const psk_inspection *effect, psk_cues cues,
                                   bool one_line);
