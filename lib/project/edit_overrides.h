/* Points out where a unit or a parent effect overrides a value of an edited effect. */
#pragma once

#include "project/edit.h"

typedef struct {
    const psk_effect *effect; /* with its overrides merged */
    const char *effect_path;  /* the real path of its own file */
    psk_param param;          /* PSK_NO_PARAM for an extra */
    const char *name;
    const psk_value *value;
} psk_overridden;

typedef enum {
    PSK_OVERRIDE_UNAFFECTED, /* the edit is not about this value */
    PSK_OVERRIDE_WINS,
    PSK_OVERRIDE_SCALED, /* with the effect */
} psk_override_fate;

typedef psk_override_fate psk_override_judge(void *context, const psk_overridden *override);

/* `edited` is the set of the edited effects' real paths. */
void psk_tell_overrides(psk_editor *e, const psk_map *edited, psk_override_judge *judge,
                        void *context);
