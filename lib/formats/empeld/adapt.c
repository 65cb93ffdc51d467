/* Makes an Empeld script's effect that behaves like a played effect of any format. */
#include "formats/empeld/empeld.h"

#include <math.h>

static void copy_spread(psk_adapter *a, psk_param param, psk_trait trait)
{
    psk_copy_trait(a, param, trait);
    if (!psk_acts(a->effect, param))
        a->effect->values[param] = NULL;
}

/* A script does not clamp colours, so the spread must leave room for the whole fade. */
static void adapt_color(psk_adapter *a)
{
    const char *narrowed = "narrowed, so that no colour leaves the range from 0 to 1 as it fades";
    const psk_profile *p = &a->profile;
    double spread[4];

    for (size_t i = 0; i < 4; i++)
        spread[i] = fmin(p->color_spread[i], fmin(fmin(p->color[0][i], p->color[1][i]),
                                                  1 - fmax(p->color[0][i], p->color[1][i])));
    psk_copy_trait(a, PSK_COLOR, PSK_TRAIT_COLOR);
    psk_fit_trait(a, PSK_COLOR_SPREAD, PSK_TRAIT_COLOR_SPREAD, spread, narrowed);
    psk_take(a, PSK_TRAIT_OPACITY_SPREAD,
             psk_differs(spread[3], p->color_spread[3]) ? narrowed : NULL);
    psk_copy_trait(a, PSK_COLOR_END, PSK_TRAIT_COLOR_END);
}

static void adapt_particles(psk_adapter *a)
{
    psk_make_sprites(a);
    psk_copy_trait(a, PSK_LIFE, PSK_TRAIT_LIFE);
    copy_spread(a, PSK_LIFE_SPREAD, PSK_TRAIT_LIFE_SPREAD);
    psk_copy_motion(a);
    psk_copy_trait(a, PSK_SIZE, PSK_TRAIT_SIZE);
    copy_spread(a, PSK_SIZE_SPREAD, PSK_TRAIT_SIZE_SPREAD);
    psk_copy_trait(a, PSK_SIZE_END, PSK_TRAIT_SIZE_END);
    adapt_color(a);
    psk_set_number(a->effect, PSK_BLEND, psk_number(a->played, PSK_BLEND));
    psk_keep(a->conversion->ledger, a->played->values[PSK_BLEND]);
    psk_mark_each(a->conversion->ledger, a->played, PSK_PARAMS(PSK_DELAY, PSK_WAIT), PSK_DROPPED,
                  "a script has no delay");
}

static void adapt_children(psk_conversion *conversion, psk_effect *effect, const psk_effect *played,
                           const psk_profile *profile, size_t generation)
{
    PSK_EACH (child, played->children) {
        if (!child->merged || effect->children.count > 0 ||
            generation + 1 == EMPELD_MOST_GENERATIONS) {
            psk_mark(conversion->ledger, child->reference, PSK_DROPPED,
                     child->merged ? "a script has only one kind of child in each generation"
                                   : "its file cannot be found");
            continue;
        }

        psk_profile p = psk_profile_as_child(child->merged, profile, child->trigger, PSK_AT_DEATH);
        psk_adapter burst = psk_start_adapting(conversion, child->merged, &p);
        const char *own = child->merged->texture_file;
        const char *shared = conversion->source->texture_file;

        psk_restate_traits(&burst, PSK_BURST, PSK_TRAIT_RATE | PSK_TRAIT_DURATION,
                           fmax(round(psk_births(&p)), 1),
                           "the child's particles are all born at once");
        adapt_particles(&burst);
        psk_take_child_offset(conversion->ledger, played);
        psk_add_child(effect, NULL, PSK_AT_DEATH, NULL)->overrides = burst.effect;
        psk_mark(conversion->ledger, child->reference, PSK_APPROXIMATED,
                 "becomes children that are born where each particle dies");
        if (own && shared && psk_equal(own, shared))
            psk_keep(conversion->ledger, child->merged->values[PSK_TEXTURE]);
        else
            psk_drop(conversion->ledger, child->merged->values[PSK_TEXTURE],
                     "children share the system's texture");
        adapt_children(conversion, burst.effect, child->merged, &p, generation + 1);
    }
}

psk_effect *empeld_adapt(psk_conversion *conversion, const psk_effect *played,
                         const psk_profile *profile)
{
    psk_adapter a = psk_start_adapting(conversion, played, profile);
    const char *texture = psk_asset_path(conversion, played, PSK_TEXTURE);

    if (!texture)
        texture =
            psk_stand_in_texture(&a, "a script needs an image, so it names particle.png, which you "
                                     "must supply; a white one is written where assets are copied");
    psk_set_path(a.effect, PSK_TEXTURE, texture ? texture : "particle.png");
    psk_fit_trait(&a, PSK_RATE, PSK_TRAIT_RATE, &(double){ fmax(profile->rate, 1e-6) },
                  "a script cannot emit nothing, so it waits a million seconds");
    if (isfinite(profile->duration))
        psk_copy_trait(&a, PSK_DURATION, PSK_TRAIT_DURATION);
    else
        psk_take(&a, PSK_TRAIT_DURATION, NULL);
    psk_approximate(conversion->ledger, played->values[PSK_CUT_OFF],
                    "particles live out their life after the system ends");
    psk_carry(&a, PSK_PARAMS(PSK_COLLIDES, PSK_DIES_ON_COLLISION, PSK_BOUNCE));
    adapt_particles(&a);
    adapt_children(conversion, a.effect, played, profile, 0);
    return a.effect;
}
