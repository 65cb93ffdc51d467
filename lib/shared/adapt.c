#include "shared/adapt.h"

#include "base/number.h"

#include <math.h>

/* More than any engine can use, and less than any of them refuses. */
#define LARGEST_DERIVED 1e9
#define SMALLEST_DERIVED 1e-9
#define CAPPED "too large or too small to write, so the nearest number stands in"

static void add_remark(psk_conversion *conversion, psk_ledger_entry remark)
{
    PSK_EACH (entry, conversion->assumed)
        if (psk_equal(entry->name, remark.name) && psk_equal(entry->text, remark.text))
            return;
    PSK_PUSH(conversion->arena, conversion->assumed, remark);
}

void psk_assume(psk_conversion *conversion, const char *name, const char *value, const char *why)
{
    add_remark(conversion,
               (psk_ledger_entry){ .name = name, .text = value, .fate = PSK_ASSUMED, .why = why });
}

const char *psk_stand_in_texture(const psk_adapter *a, const char *otherwise)
{
    const char *white = psk_white_texture(a->conversion);

    if (white)
        psk_assume(a->conversion, "texture", white,
                   "the source draws plain squares, so a white image stands in");
    else
        add_remark(a->conversion,
                   (psk_ledger_entry){
                       .name = "texture", .text = "none", .fate = PSK_DROPPED, .why = otherwise });
    return white;
}

psk_adapter psk_start_adapting(psk_conversion *conversion, const psk_effect *played,
                               const psk_profile *profile)
{
    /* No adapter can take what went into no trait, but the profile may know why. */
    PSK_EACH_PARAM (param) {
        const psk_ingredient *ingredient = &profile->ingredients[param];
        const psk_value *value = played->values[param];

        if (value && !ingredient->traits && ingredient->loss)
            psk_explain_absence(conversion->ledger, value, ingredient->loss);
    }
    return (psk_adapter){ .conversion = conversion,
                          .played = played,
                          .profile = *profile,
                          .effect = psk_effect_new(conversion->arena, conversion->target) };
}

void psk_take(psk_adapter *a, psk_traits traits, const char *how)
{
    a->taken |= traits;
    PSK_EACH_PARAM (param) {
        const psk_ingredient *ingredient = &a->profile.ingredients[param];
        const psk_value *value = a->played->values[param];

        if (!value || !(ingredient->traits & traits))
            continue;
        if (ingredient->loss && !psk_is_lost(a->conversion->ledger, value))
            psk_mark(a->conversion->ledger, value, PSK_APPROXIMATED, ingredient->loss);
        else if (how && !ingredient->loss)
            psk_mark(a->conversion->ledger, value, PSK_APPROXIMATED, how);
        else if (ingredient->traits & ~a->taken)
            psk_keep_partly(a->conversion->ledger, value);
        else
            psk_mark(a->conversion->ledger, value, PSK_KEPT, NULL);
    }
}

void psk_carry(const psk_adapter *a, const psk_param *params)
{
    for (; *params; params++) {
        if (psk_acts(a->played, *params))
            psk_set(a->effect, *params, *a->played->values[*params]);
psk_keep(a->conversion->ledger, a->played->values[*params]);
    }
}

static double tidy(double number)
{
    if (isnan(number) || fabs(number) < SMALLEST_DERIVED)
        return 0;
    return psk_clamp(number, -LARGEST_DERIVED, LARGEST_DERIVED);
}

bool psk_put_numbers(psk_effect *to, psk_param param, const double *numbers)
{
    double tidied[4] = { 0 };
    bool same = true;

    for (size_t i = 0; i < psk_width_of(psk_params[param].type); i++) {
        tidied[i] = tidy(numbers[i]);
        same = same && !psk_differs(tidied[i], numbers[i]);
    }
    psk_set_numbers(to, param, tidied)->origin = PSK_FROM_ENGINE;
    return same;
}

bool psk_put_number(psk_effect *to, psk_param param, double number)
{
    return psk_put_numbers(to, param, (const double[4]){ number });
}

void psk_fit_trait(psk_adapter *a, psk_param param, psk_trait trait, const double *numbers,
                   const char *how)
{
    const double *wanted = psk_trait_numbers(&a->profile, trait);
    const char *loss = psk_put_numbers(a->effect, param, numbers) ? NULL : CAPPED;

    for (size_t i = 0; i < psk_width_of(psk_params[param].type); i++)
        if (psk_differs(numbers[i], wanted[i]))
            loss = how;
    psk_take(a, trait, loss);
}

void psk_copy_trait(psk_adapter *a, psk_param param, psk_trait trait)
{
    psk_fit_trait(a, param, trait, psk_trait_numbers(&a->profile, trait), CAPPED);
}

void psk_restate_traits(psk_adapter *a, psk_param param, psk_traits traits, double number,
                        const char *how)
{
    psk_take(a, traits, psk_put_number(a->effect, param, number) ? how : CAPPED);
}

static void copy_box(psk_adapter *a, psk_param middle, psk_trait centre, psk_trait width)
{
    psk_param spread = psk_params[middle].spread;

    psk_copy_trait(a, middle, centre);
    psk_copy_trait(a, spread, width);
    if (psk_acts(a->effect, spread))
        return;
    a->effect->values[spread] = NULL;
    if (!psk_acts(a->effect, middle))
        a->effect->values[middle] = NULL;
}

void psk_copy_motion(psk_adapter *a)
{
    copy_box(a, PSK_OFFSET, PSK_TRAIT_POSITION, PSK_TRAIT_POSITION_SPREAD);
    copy_box(a, PSK_VELOCITY, PSK_TRAIT_VELOCITY, PSK_TRAIT_VELOCITY_SPREAD);
    copy_box(a, PSK_ACCELERATION, PSK_TRAIT_ACCELERATION, PSK_TRAIT_ACCELERATION_SPREAD);
}

void psk_fit_gravity(psk_adapter *a)
{
    const double *pull = a->profile.acceleration.middle;

    psk_restate_traits(a, PSK_GRAVITY, PSK_TRAIT_ACCELERATION, -pull[1], NULL);
    if (pull[0] != 0 || pull[2] != 0)
        psk_approximate(a->conversion->ledger, a->played->values[PSK_ACCELERATION],
                        "only its vertical part is kept, as gravity");
    psk_drop(a->conversion->ledger, a->played->values[PSK_ACCELERATION_SPREAD],
             "gravity is the same for every particle");
}

void psk_take_child_offset(psk_ledger *ledger, const psk_effect *played)
{
    psk_approximate(ledger, played->values[PSK_CHILD_OFFSET],
                    "becomes a part of each child's own offset");
}

void psk_even_out_life(psk_adapter *a)
{
    psk_take(a, PSK_TRAIT_LIFE_SPREAD, "every particle gets the mean life");
}

void psk_even_out_color(psk_adapter *a)
{
    psk_take(a, PSK_TRAIT_COLOR_SPREAD, "every particle gets the middle colour");
    psk_take(a, PSK_TRAIT_OPACITY_SPREAD, "every particle gets the middle opacity");
    psk_approximate(a->conversion->ledger, a->played->values[PSK_INHERIT_COLOR],
                    "every particle gets the middle of its parent's colours");
}

void psk_make_sprites(psk_adapter *a)
{
    double pixels = a->conversion->scale.pixels_per_unit;

    if (psk_choice(a->played, PSK_PRIMITIVE) != PSK_LINE)
        return;
    a->profile.size[0] /= pixels;
    a->profile.size[1] /= pixels;
    a->profile.size_spread /= pixels;
    psk_approximate(a->conversion->ledger, a->played->values[PSK_PRIMITIVE], PSK_LINE_AS_SPRITE);
}

void psk_flatten(psk_adapter *a)
{
    psk_profile *p = &a->profile;
    psk_box *boxes[] = { &p->position, &p->velocity, &p->acceleration };

    if (p->velocity.middle[2] != 0 && p->velocity.middle[0] == 0 && p->velocity.middle[1] == 0)
        psk_note_change(p, PSK_TRAIT_VELOCITY, PSK_FLATTENED);
    for (size_t i = 0; i < PSK_COUNT(boxes); i++)
        boxes[i]->middle[2] = boxes[i]->spread[2] = 0;
    PSK_EACH_PARAM (param)
        if (p->ingredients[param].traits && psk_params[param].type == PSK_TYPE_VECTOR &&
            psk_part(a->played, param, 2) != 0)
            p->ingredients[param].loss = PSK_FLATTENED;
}
