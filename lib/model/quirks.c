#include "model/quirks.h"

#include "base/text.h"

/* What an engine's way of stepping brings about, which its files have no field for. */
#define SET_BY_STEPPING "burst when_full stepping life_falloff velocity_spread fade"
/* The quirks that a modder sees at once. */
#define PLAIN_TO_SEE "shown wait life_wraps"

/* Version 2 of psjson added only quirks. Those of later versions are all switches. */
bool psk_is_quirk(psk_param param)
{
    const psk_field *field = &psk_params[param];

    return field->since == 2 || (field->since > 2 && field->type == PSK_TYPE_BOOL);
}

bool psk_is_fine_point(psk_param param)
{
    const char *name = psk_params[param].name;

    return psk_is_one_of(name, SET_BY_STEPPING) ||
           (psk_is_quirk(param) && !psk_is_one_of(name, PLAIN_TO_SEE));
}
