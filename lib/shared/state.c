#include "shared/state.h"

const psk_effect *psk_lower_for(psk_conversion *conversion, const psk_effect *played)
{
    psk_profile profile = psk_profile_of(played);

    return conversion->target->adapt(conversion, played, &profile);
}
