/* Makes an Empeld script's effect that behaves like a played effect of any format. */
#include "formats/empeld/empeld.h"

#include <math.h>

static void put_with_spread(psk_effect *effect, psk_param param, double middle, double spread)
{
    psk_put_number(effect, param, middle);
    if (spread != 0)
        psk_put_number(effect, param + 1, spread);
}

static void adapt_particles(psk_conversion *conversion, psk_effect *effect,
                            const psk_effect *played, const psk_profile *profile)
{
    psk_profile p = *profile;
    double spread[4];

    psk_make_sprites(conversion, played, &p);
    put_with_spread(effect, PSK_LIFE, p.life, p.life_spread);
    psk_put_box(effect, PSK_OFFSET, &p.position);
    psk_put_box(effect, PSK_VELOCITY, &p.velocity);
    psk_put_box(effect, PSK_ACCELERATION, &p.acceleration);
    put_with_spread(effect, PSK_SIZE, p.size[0], p.size_spread);
    psk_put_number(effect, PSK_SIZE_END, p.size[1]);
    for (size_t i = 0; i < 4; i++)
        spread[i] = fmin(p.color_spread[i], fmin(fmin(p.color[0][i], p.color[1][i]),
                                                 1 - fmax(p.color[0][i], p.color[1][i])));
    psk_put_numbers(effect, PSK_COLOR, p.color[0]);
    psk_put_numbers(effect, PSK_COLOR_SPREAD, spread);
    psk_put_numbers(effect, PSK_COLOR_END, p.color[1]);
    psk_set_number(effect, PSK_BLEND, psk_number(played, PSK_BLEND));
    psk_keep(played, PSK_BLEND);
    psk_drop(played, PSK_DELAY, "a script has no delay");
    psk_approximate(played, PSK_ASPECT, "the sprite becomes a square of the same area");
}

static void adapt_children(psk_conversion *conversion, psk_effect *effect, const psk_effect *played,
                           const psk_profile *profile, size_t generation)
{
    PSK_EACH (child, played->children) {
        if (!child->merged || effect->children.count > 0 ||
            generation + 1 == EMPELD_MOST_GENERATIONS) {
            psk_mark(child->reference, PSK_DROPPED,
                     child->merged ? "a script has only one kind of child in each generation"
                                   : "its file cannot be found");
            continue;
        }

        psk_profile p = psk_profile_as_child(child->merged, profile, child->trigger, PSK_AT_DEATH);
        psk_effect *burst = psk_effect_new(effect->arena, &psk_empeld);
        const char *own = child->merged->texture_file;
        const char *shared = conversion->source->texture_file;

        psk_put_number(burst, PSK_BURST, fmax(round(psk_births(&p)), 1));
        adapt_particles(conversion, burst, child->merged, &p);
        psk_add_child(effect, NULL, PSK_AT_DEATH, NULL)->overrides = burst;
        psk_mark(child->reference, PSK_APPROXIMATED,
                 "becomes children that are born where each particle dies");
        if (own && shared && psk_equal(own, shared))
            psk_keep(child->merged, PSK_TEXTURE);
        else
            psk_drop(child->merged, PSK_TEXTURE, "children share the system's texture");
        adapt_children(conversion, burst, child->merged, &p, generation + 1);
    }
}

psk_effect *empeld_adapt(psk_conversion *conversion, const psk_effect *played,
                         const psk_profile *profile)
{
    psk_effect *effect = psk_effect_new(conversion->arena, &psk_empeld);
    const char *texture = psk_asset_path(conversion, played, PSK_TEXTURE);

    if (!texture) {
        texture = "particle.png";
        psk_assume(conversion, "Texture", texture, "a script needs one, and the source has none");
    }
    psk_set_path(effect, PSK_TEXTURE, texture);
    psk_put_number(effect, PSK_RATE, fmax(profile->rate, 1e-6));
    if (profile->rate < 1e-6)
        psk_approximate(played, PSK_RATE,
                        "a script cannot emit nothing, so it waits a million seconds");
    if (isfinite(profile->duration))
        psk_put_number(effect, PSK_DURATION, profile->duration);
    psk_approximate(played, PSK_CUT_OFF, "particles live out their life after the system ends");
    psk_carry(effect, played, PSK_COLLIDES, PSK_BOUNCE);
    adapt_particles(conversion, effect, played, profile);
    adapt_children(conversion, effect, played, profile, 0);
    return effect;
}
