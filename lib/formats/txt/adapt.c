/* Makes a txt effect that behaves like a played effect of any format. */
#include "formats/txt/txt.h"

#include "core/number.h"
#include "model/particle.h"

#include <math.h>

/* The emitter takes its particles with it when it ends, so a one-shot effect outlives its
 * emission, and its pool stops the births. */
static void adapt_emission(psk_effect *effect, const psk_effect *played, const psk_profile *p)
{
    double life = p->life;

    psk_put_number(effect, PSK_RATE, p->rate);
    psk_put_number(effect, PSK_LIFE, life);
    psk_even_out_life(played);
    psk_put_number(effect, PSK_POOL, ceil(p->alive * 1.05) + 1);
    psk_put_number(effect, PSK_DURATION, 0);
    psk_carry(effect, played, PSK_PRERUN, PSK_PRERUN);
    psk_drop(played, PSK_DELAY, "the txt syntax has no delay");
    if (isinf(p->duration))
        return;
    if (p->duration <= life)
        psk_put_number(effect, PSK_POOL, fmax(round(psk_births(p)), 1));
    psk_put_number(effect, PSK_DURATION,
                   fmax(fmax(life, p->duration) + fmin(life, p->duration) / 2, TXT_MILLISECOND));
    psk_approximate(
        played, PSK_DURATION,
        "the emitter lives on to let its particles fade, and then cuts off the last of them");
}

/* One swing of a fade that goes there and back. The graph repeats it. */
static void put_swing(psk_effect *effect, const psk_effect *played, const psk_profile *p,
                      double scale_per_unit)
{
    psk_curve *colors = PSK_NEW(effect->arena, psk_curve);
    psk_curve *scales = PSK_NEW(effect->arena, psk_curve);
    psk_birth birth = { .life = psk_number(played, PSK_LIFE) };

    for (int i = 0; i < 3; i++) {
        psk_look look = psk_look_at(played, &birth, p->period * i / 2);

        psk_add_point(effect->arena, colors, look.color, 4, i > 0 ? p->period / 2 : 0);
        psk_add_point(effect->arena, scales, (const double[]){ look.width * scale_per_unit }, 1,
                      i > 0 ? p->period / 2 : 0);
    }
    psk_set(effect, PSK_COLOR_CURVE, (psk_value){ .curve = colors, .origin = PSK_FROM_ENGINE });
    psk_set(effect, PSK_SCALE_CURVE, (psk_value){ .curve = scales, .origin = PSK_FROM_ENGINE });
}

static void put_fade(psk_effect *effect, const psk_profile *p, double scale_per_unit)
{
    double life = psk_number(effect, PSK_LIFE);
    psk_curve *colors = PSK_NEW(effect->arena, psk_curve);
    bool fades = false;

    for (size_t i = 0; i < 4; i++)
        fades = fades || psk_to_byte(p->color[0][i]) != psk_to_byte(p->color[1][i]);
    psk_add_point(effect->arena, colors, p->color[0], 4, 0);
    psk_add_point(effect->arena, colors, p->color[1], 4, life);
    if (fades)
        psk_set(effect, PSK_COLOR_CURVE, (psk_value){ .curve = colors, .origin = PSK_FROM_ENGINE });
    else
        psk_put_numbers(effect, PSK_COLOR, p->color[0]);
    psk_put_number(effect, PSK_SCALE, p->size[0] * scale_per_unit);
    if (p->size_spread != 0)
        psk_put_number(effect, PSK_SCALE_SPREAD, p->size_spread * scale_per_unit);
    if (!psk_nearly_equal(p->size[0], p->size[1]) && life > 0)
        psk_put_number(effect, PSK_SCALE_RATE, (p->size[1] - p->size[0]) * scale_per_unit / life);
}

static void adapt_look(psk_conversion *conversion, psk_effect *effect, const psk_effect *played,
                       const psk_profile *p)
{
    double pixels = played->texture_width > 0 ? played->texture_width : TXT_IMAGE_PIXELS;
    double scale_per_unit = conversion->scale.pixels_per_unit / pixels;
    psk_blend blend = (psk_blend)psk_choice(played, PSK_BLEND);

    psk_set_path(effect, PSK_TEXTURE, psk_asset_path(conversion, played, PSK_TEXTURE));
    psk_carry(effect, played, PSK_ANIMATION, PSK_ANIMATION);
    psk_carry(effect, played, PSK_ANGLE, PSK_PIVOT);
    psk_set_number(effect, PSK_BLEND,
                   blend == PSK_ALPHA || blend == PSK_MULTIPLY ? PSK_ALPHA : PSK_ADDITIVE);
    psk_mark(played->values[PSK_BLEND], blend > PSK_ADDITIVE ? PSK_APPROXIMATED : PSK_KEPT,
             blend > PSK_ADDITIVE ? "becomes the nearer of normal and add" : NULL);
    if (p->period > 0 && psk_choice(played, PSK_PRIMITIVE) == PSK_QUAD)
        put_swing(effect, played, p, scale_per_unit);
    else
        put_fade(effect, p, scale_per_unit);
    for (size_t end = 0; end < 2; end++)
        if (!psk_fits_in_bytes(p->color[end], 4))
            psk_round_off(played, end ? PSK_COLOR_END : PSK_COLOR, "rounded to 8 bits a channel");
    psk_approximate(played, PSK_COLOR_SPREAD, "every particle gets the middle colour");
    psk_approximate(played, PSK_OPACITY_SPREAD, "every particle gets the middle opacity");
    psk_approximate(played, PSK_INHERIT_COLOR,
                    "every particle gets the middle of its parent's colours");
}

static void adapt_children(psk_conversion *conversion, psk_effect *effect, const psk_effect *played,
                           const psk_profile *profile)
{
    PSK_EACH (child, played->children) {
        bool attaches = effect->children.count == 0;
        const char *path = psk_convert_child(conversion, child, profile,
                                             attaches ? PSK_WITH_PARTICLE : child->trigger);

        if (path && attaches)
            psk_add_child(effect, path, PSK_WITH_PARTICLE, NULL);
        else if (path)
            psk_mark(child->reference, PSK_APPROXIMATED,
                     psk_sprintf(effect->arena,
                                 "written to %s, which must be placed by hand, since a file can "
                                 "attach only one other",
                                 path));
    }
}

psk_effect *txt_adapt(psk_conversion *conversion, const psk_effect *played,
                      const psk_profile *profile)
{
    psk_effect *effect = psk_effect_new(conversion->arena, &psk_txt);
    psk_profile p = *profile;

    psk_flatten(played, &p);
    psk_make_sprites(conversion, played, &p);
    adapt_emission(effect, played, &p);
    psk_put_box(effect, PSK_OFFSET, &p.position);
    psk_put_box(effect, PSK_VELOCITY, &p.velocity);
    psk_put_box(effect, PSK_ACCELERATION, &p.acceleration);
    psk_carry(effect, played, PSK_SWAY_X, PSK_LOCAL);
    adapt_look(conversion, effect, played, &p);
    adapt_children(conversion, effect, played, profile);
    return effect;
}
