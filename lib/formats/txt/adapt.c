/* Makes a txt effect that behaves like a played effect of any format. */
#include "formats/txt/txt.h"

#include "base/number.h"
#include "model/particle.h"

#include <math.h>

/* The emitter takes its particles with it when it ends, so a one-shot effect outlives its
 * emission, and its pool stops the births. */
static void adapt_emission(psk_adapter *a)
{
    const psk_profile *p = &a->profile;
    double life = p->life;
    double pool = ceil(p->alive * 1.05) + 1;

    if (p->duration <= life)
        pool = fmax(round(psk_births(p)), 1);
    psk_copy_trait(a, PSK_RATE, PSK_TRAIT_RATE);
    psk_restate_traits(a, PSK_POOL, PSK_TRAIT_RATE, pool, NULL);
    psk_copy_trait(a, PSK_LIFE, PSK_TRAIT_LIFE);
    psk_even_out_life(a);
    psk_carry(a, PSK_PARAMS(PSK_PRERUN));
    psk_mark_each(a->conversion->ledger, a->played, PSK_PARAMS(PSK_DELAY, PSK_WAIT), PSK_DROPPED,
                  "the txt syntax has no delay");
    if (isinf(p->duration))
        psk_restate_traits(a, PSK_DURATION, PSK_TRAIT_DURATION, 0, NULL);
    else
        psk_restate_traits(
            a, PSK_DURATION, PSK_TRAIT_DURATION,
            fmax(fmax(life, p->duration) + fmin(life, p->duration) / 2, TXT_MILLISECOND),
            "the emitter lives on to let its particles fade, and then cuts off the last of them");
}

/* One swing of a fade that goes there and back. The graph repeats it. */
static void put_swing(psk_adapter *a, double scale_per_unit)
{
    const psk_effect *played = a->played;
    const psk_profile *p = &a->profile;
    psk_effect *effect = a->effect;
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
    psk_take(a, PSK_TRAIT_SIZE | PSK_TRAIT_SIZE_END, NULL);
}

static void put_fade(psk_adapter *a, double scale_per_unit)
{
    const psk_profile *p = &a->profile;
    psk_effect *effect = a->effect;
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
    psk_restate_traits(a, PSK_SCALE, PSK_TRAIT_SIZE, p->size[0] * scale_per_unit, NULL);
    if (p->size_spread != 0)
        psk_restate_traits(a, PSK_SCALE_SPREAD, PSK_TRAIT_SIZE_SPREAD,
                           p->size_spread * scale_per_unit, NULL);
    if (psk_nearly_equal(p->size[0], p->size[1]))
        psk_restate_traits(a, PSK_SCALE, PSK_TRAIT_SIZE_END, p->size[0] * scale_per_unit, NULL);
    else if (life > 0)
        psk_restate_traits(a, PSK_SCALE_RATE, PSK_TRAIT_SIZE_END,
                           (p->size[1] - p->size[0]) * scale_per_unit / life, NULL);
}

/* Marks `source` if the syntax cannot hold the name that stands for it. */
static const char *legal_path(const psk_conversion *conversion, const char *path,
                              const psk_value *source)
{
    psk_arena *arena = conversion->arena;
    const char *legal = path ? txt_legal_path(arena, path) : NULL;

    if (path && !psk_equal(path, legal))
        psk_mark(conversion->ledger, source, PSK_APPROXIMATED,
                 psk_sprintf(arena,
                             "the txt syntax cannot hold that name, so rename the file to %.200s",
                             legal));
    return legal;
}

/* Returns the width of the image in pixels, which is a scale of 1. */
static double adapt_image(psk_adapter *a)
{
    const psk_effect *played = a->played;
    const char *texture = psk_asset_path(a->conversion, played, PSK_TEXTURE);
    const char *animation = psk_path(played, PSK_ANIMATION);
    double pixels = played->texture_width > 0 ? played->texture_width : TXT_IMAGE_PIXELS;

    if (!texture && !animation) {
        texture = psk_stand_in_texture(a, "the engine draws nothing without an image; a white one "
                                          "is written where assets are copied");
        pixels = texture ? PSK_WHITE_PIXELS : pixels;
    }
    if (played->texture_width != played->texture_height &&
        psk_differs(psk_number(played, PSK_ASPECT), played->texture_height / pixels))
        psk_note_change(&a->profile, PSK_TRAIT_SIZE | PSK_TRAIT_SIZE_END,
                        "the sprite takes the proportions of its image");
    psk_set_path(a->effect, PSK_TEXTURE,
                 legal_path(a->conversion, texture, played->values[PSK_TEXTURE]));
    psk_set_path(a->effect, PSK_ANIMATION,
                 legal_path(a->conversion, animation, played->values[PSK_ANIMATION]));
    psk_keep(a->conversion->ledger, played->values[PSK_ANIMATION]);
    return pixels;
}

static void adapt_look(psk_adapter *a)
{
    const psk_profile *p = &a->profile;
    double scale_per_unit = a->conversion->scale.pixels_per_unit / adapt_image(a);
    psk_blend blend = (psk_blend)psk_choice(a->played, PSK_BLEND);

    psk_carry(a, PSK_PARAMS(PSK_ANGLE, PSK_ANGLE_SPREAD, PSK_SPIN, PSK_SPIN_SPREAD, PSK_ANGLE_CURVE,
                            PSK_PIVOT));
    if (psk_part(a->played, PSK_PIVOT, 2) != 0)
        psk_approximate(a->conversion->ledger, a->played->values[PSK_PIVOT], PSK_FLATTENED);
    psk_set_number(a->effect, PSK_BLEND,
                   blend == PSK_ALPHA || blend == PSK_MULTIPLY ? PSK_ALPHA : PSK_ADDITIVE);
    if (blend == PSK_ALPHA || blend == PSK_ADDITIVE)
        psk_keep(a->conversion->ledger, a->played->values[PSK_BLEND]);
    else
        psk_approximate(a->conversion->ledger, a->played->values[PSK_BLEND],
                        "becomes the nearer of normal and add");
    if (p->period > 0 && psk_choice(a->played, PSK_PRIMITIVE) == PSK_QUAD)
        put_swing(a, scale_per_unit);
    else
        put_fade(a, scale_per_unit);
    psk_take(a, PSK_TRAIT_COLOR, psk_fits_in_bytes(p->color[0], 4) ? NULL : PSK_ROUNDED_TO_BYTES);
    psk_take(a, PSK_TRAIT_COLOR_END,
             psk_fits_in_bytes(p->color[1], 4) ? NULL : PSK_ROUNDED_TO_BYTES);
    psk_even_out_color(a);
}

static void adapt_children(psk_conversion *conversion, psk_effect *effect, const psk_effect *played,
                           const psk_profile *profile)
{
    PSK_EACH (child, played->children) {
        bool attaches = effect->children.count == 0;
        const char *path = psk_convert_child(conversion, child, profile,
                                             attaches ? PSK_WITH_PARTICLE : child->trigger);

        if (path)
            psk_take_child_offset(conversion->ledger, played);
        if (path && attaches)
            psk_add_child(effect, legal_path(conversion, path, child->reference), PSK_WITH_PARTICLE,
                          NULL);
        else if (path)
            psk_mark(conversion->ledger, child->reference, PSK_APPROXIMATED,
                     psk_sprintf(effect->arena,
                                 "written to %s, which must be placed by hand, since a file can "
                                 "attach only one other",
                                 path));
    }
}

psk_effect *txt_adapt(psk_conversion *conversion, const psk_effect *played,
                      const psk_profile *profile)
{
    psk_adapter a = psk_start_adapting(conversion, played, profile);

    psk_flatten(&a);
    psk_make_sprites(&a);
    adapt_emission(&a);
    psk_copy_motion(&a);
    psk_carry(&a, PSK_PARAMS(PSK_SWAY_X, PSK_SWAY_Y, PSK_LOCAL));
    adapt_look(&a);
    adapt_children(conversion, a.effect, played, profile);
    return a.effect;
}
