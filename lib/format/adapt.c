#include "format/adapt.h"

#include "core/number.h"
#include "core/path.h"

#include <math.h>

/* More than any engine can use, and less than any of them refuses. */
#define LARGEST_DERIVED 1e9

void psk_assume(psk_conversion *conversion, const char *name, const char *value, const char *why)
{
    PSK_EACH (entry, conversion->assumed)
        if (psk_equal(entry->name, name) && psk_equal(entry->text, value))
            return;
    PSK_PUSH(conversion->arena, conversion->assumed,
             (psk_ledger_entry){ .name = name, .text = value, .fate = PSK_ASSUMED, .why = why });
}

void psk_carry(psk_effect *to, const psk_effect *played, psk_param first, psk_param last)
{
    for (psk_param param = first; param <= last; param++) {
        if (psk_acts(played, param))
            psk_set(to, param, *played->values[param]);
        psk_keep(played, param);
    }
}

static double tidy(double number)
{
    return isnan(number) || fabs(number) < 1e-9
               ? 0
               : psk_clamp(number, -LARGEST_DERIVED, LARGEST_DERIVED);
}

void psk_put_numbers(psk_effect *to, psk_param param, const double *numbers)
{
    double tidied[4] = { 0 };

    for (size_t i = 0; i < psk_width_of(psk_params[param].type); i++)
        tidied[i] = tidy(numbers[i]);
    psk_set_numbers(to, param, tidied)->origin = PSK_FROM_ENGINE;
}

void psk_put_number(psk_effect *to, psk_param param, double number)
{
    psk_put_numbers(to, param, (const double[4]){ number });
}

void psk_put_box(psk_effect *to, psk_param middle, const psk_box *box)
{
    psk_put_numbers(to, middle, box->middle);
    psk_put_numbers(to, middle + 1, box->spread);
    if (psk_acts(to, middle + 1))
        return;
    to->values[middle + 1] = NULL;
    if (!psk_acts(to, middle))
        to->values[middle] = NULL;
}

void psk_make_sprites(const psk_conversion *conversion, const psk_effect *played,
                      psk_profile *profile)
{
    if (psk_choice(played, PSK_PRIMITIVE) != PSK_LINE)
        return;
    profile->size[0] /= conversion->scale.pixels_per_unit;
    profile->size[1] /= conversion->scale.pixels_per_unit;
    profile->size_spread /= conversion->scale.pixels_per_unit;
    psk_approximate(played, PSK_PRIMITIVE, "each line becomes a sprite of its width");
}

void psk_even_out_life(const psk_effect *played)
{
    psk_approximate(played, PSK_LIFE_SPREAD, "every particle gets the mean life");
}

void psk_flatten(const psk_effect *played, psk_profile *profile)
{
    psk_box *boxes[] = { &profile->position, &profile->velocity, &profile->acceleration };

    for (size_t i = 0; i < PSK_COUNT(boxes); i++)
        boxes[i]->middle[2] = boxes[i]->spread[2] = 0;
    for (psk_param param = PSK_RATE; param < PSK_PARAM_COUNT; param++)
        if (psk_params[param].type == PSK_TYPE_VECTOR && psk_part(played, param, 2) != 0)
            psk_approximate(played, param, "projected onto the screen, so its depth is lost");
}
