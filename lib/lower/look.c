/* Passes over how particles look, apart from how that changes as they age. */
#include "lower/passes.h"

#include "base/number.h"

#include <math.h>

#define SIZES PSK_PARAMS(PSK_SIZE, PSK_SIZE_END, PSK_SIZE_SPREAD)

/* Sets the size even where it is left to its plain value. */
static void resize(psk_lowering *l, double factor)
{
    psk_change(l, PSK_SIZE, psk_number(l->effect, PSK_SIZE));
    psk_multiply(l, SIZES, factor);
}

/* A line's size is in pixels. */
void psk_lines_to_sprites(psk_lowering *l)
{
    if (l->holds[PSK_PRIMITIVE] || psk_choice(l->effect, PSK_PRIMITIVE) != PSK_LINE)
        return;
    resize(l, l->length_factor / l->scale.pixels_per_unit);
    psk_give_up(l, PSK_PARAMS(PSK_PRIMITIVE), PSK_LINE_AS_SPRITE);
}

void psk_match_aspect(psk_lowering *l)
{
    const psk_effect *e = l->effect;
    bool follows_image =
        l->target->takes_image_shape && e->texture_width > 0 && e->texture_height > 0;
    double given = follows_image ? (double)e->texture_height / e->texture_width : 1;
    double aspect = psk_number(e, PSK_ASPECT);

    if (l->holds[PSK_ASPECT])
        return;
    if (psk_differs(aspect, given)) {
        psk_note_loss(l, PSK_PARAMS(PSK_ASPECT), "the sprite becomes a square of the same area");
        resize(l, sqrt(aspect / given));
        if (given != 1)
            psk_note_loss(l, PSK_PARAMS(PSK_SIZE, PSK_SIZE_END, PSK_ASPECT),
                          "the sprite takes the proportions of its image");
    }
    psk_fold(l, PSK_PARAMS(PSK_ASPECT), PSK_SIZE);
}

/* A fade over each particle's own life is the same as one over the full life, unless lives vary. */
void psk_match_fade(psk_lowering *l)
{
    const psk_effect *e = l->effect;
    bool is_own = psk_choice(e, PSK_FADE) == PSK_OWN_LIFE;
    const char *how =
        is_own ? "the engine starts a short-lived particle part of the way through the fade"
               : "each particle fades over its own life";
    bool differs = is_own != (l->target->fade == PSK_OWN_LIFE) && psk_acts(e, PSK_LIFE_SPREAD);

    if (l->holds[PSK_FADE])
        return;
    for (const psk_param *start = PSK_PARAMS(PSK_COLOR, PSK_SIZE); *start && differs; start++) {
        if (psk_fades(e, *start)) {
            psk_note_loss(l, PSK_PARAMS(psk_params[*start].end), how);
            psk_mark_even_if_idle(l->ledger, e->values[PSK_FADE], PSK_APPROXIMATED, how);
        }
    }
    psk_fold(l, PSK_PARAMS(PSK_FADE), PSK_LIFE);
}

static void change_alpha(psk_lowering *l, psk_param param, double alpha)
{
    psk_vector rgb = psk_vector_at(l->effect, param);

    psk_change_numbers(l, param, (const double[]){ rgb.x, rgb.y, rgb.z, alpha });
}

/* A spread of colour is added to the fade, and lasts for life. One that multiplies a changing value
 * does not, and the sum of two is not uniform. */
void psk_opacity_to_alpha(psk_lowering *l)
{
    const psk_effect *e = l->effect;
    double opacity = psk_number(e, PSK_OPACITY);
    double alpha = psk_part(e, PSK_COLOR, 3);
    double spread = psk_part(e, PSK_COLOR_SPREAD, 3);

    if (l->holds[PSK_OPACITY] || !psk_any_acts(e, PSK_PARAMS(PSK_OPACITY, PSK_OPACITY_SPREAD)))
        return;
    if (spread != 0)
        psk_note_loss(l, PSK_PARAMS(PSK_COLOR_SPREAD), PSK_ONE_SPREAD);
    if (spread != 0 || psk_change_of(e, PSK_COLOR, 3) != 0)
        psk_note_loss(l, PSK_PARAMS(PSK_OPACITY_SPREAD), PSK_ONE_SPREAD);
    change_alpha(l, PSK_COLOR_SPREAD, hypot(spread, psk_number(e, PSK_OPACITY_SPREAD) * alpha));
    change_alpha(l, PSK_COLOR, alpha * opacity);
    if (e->values[PSK_COLOR_END])
        change_alpha(l, PSK_COLOR_END, psk_part(e, PSK_COLOR_END, 3) * opacity);
    psk_fold(l, PSK_PARAMS(PSK_OPACITY), PSK_COLOR);
    psk_fold(l, PSK_PARAMS(PSK_OPACITY_SPREAD), PSK_COLOR_SPREAD);
}

void psk_color_range_to_middle(psk_lowering *l)
{
    if (!l->holds[PSK_COLOR_SPREAD])
        psk_give_up(l, PSK_PARAMS(PSK_COLOR_SPREAD), "every particle gets the middle colour");
}

void psk_size_range_to_middle(psk_lowering *l)
{
    if (!l->holds[PSK_SIZE_SPREAD])
        psk_give_up(l, PSK_PARAMS(PSK_SIZE_SPREAD), "every particle gets the middle size");
}

/* The spread must leave room for the whole fade. */
void psk_narrow_color_range(psk_lowering *l)
{
    const psk_effect *e = l->effect;
    double spread[4];

    if (!l->target->overflows_colors || !psk_acts(e, PSK_COLOR_SPREAD))
        return;
    for (size_t i = 0; i < PSK_COUNT(spread); i++) {
        double start = psk_part(e, PSK_COLOR, i);
        double end = psk_part(e, psk_end_of(e, PSK_COLOR), i);

        spread[i] =
            fmin(psk_part(e, PSK_COLOR_SPREAD, i), fmin(fmin(start, end), 1 - fmax(start, end)));
        if (psk_differs(spread[i], psk_part(e, PSK_COLOR_SPREAD, i)))
            psk_note_loss(l, PSK_PARAMS(PSK_COLOR_SPREAD),
                          "narrowed, so that no colour leaves the range from 0 to 1 as it fades");
    }
    psk_change_numbers(l, PSK_COLOR_SPREAD, spread);
}

void psk_round_colors(psk_lowering *l)
{
    const char *how = "rounded to 8 bits a channel";
    const psk_value *graph = l->effect->values[PSK_COLOR_CURVE];
    /* An opacity can take alpha whole. */
    size_t channels = l->holds[PSK_OPACITY] ? 3 : 4;

    if (!l->target->has_byte_colors)
        return;
    for (const psk_param *param = PSK_PARAMS(PSK_COLOR, PSK_COLOR_END); *param; param++) {
        const psk_value *value = l->effect->values[*param];
        double rounded[4];

        if (!value || psk_fits_in_bytes(value->n, channels))
            continue;
        for (size_t i = 0; i < PSK_COUNT(rounded); i++)
            rounded[i] = i < channels ? psk_to_byte(value->n[i]) / 255.0 : value->n[i];
        psk_note_loss(l, PSK_PARAMS(*param), how);
        psk_change_numbers(l, *param, rounded);
    }
    for (size_t i = 0; graph && i < graph->curve->points.count; i++)
        if (!psk_fits_in_bytes(graph->curve->points.items[i].value, 4))
            psk_note_loss(l, PSK_PARAMS(PSK_COLOR_CURVE), how);
    /* Such a target has the colour at birth in the curve's first point. */
    if (graph && l->target->has_only_life_curves &&
        !psk_fits_in_bytes(graph->curve->points.items[0].value, channels))
        psk_approximate(l->ledger, l->played->values[PSK_COLOR], how);
}

void psk_match_blend(psk_lowering *l)
{
    int blend = psk_choice(l->effect, PSK_BLEND);
    psk_blend nearest = blend == PSK_MULTIPLY ? PSK_ALPHA : PSK_ADDITIVE;

    if (!l->holds[PSK_IGNORES_ALPHA])
        psk_give_up(l, PSK_PARAMS(PSK_IGNORES_ALPHA),
                    "a particle's alpha now counts, so it may be fainter");
    if (l->target->blends & PSK_BIT(blend))
        return;
    if (l->target->blends & PSK_BIT(PSK_ADDITIVE)) {
        psk_give_up(l, PSK_PARAMS(PSK_BLEND), "becomes the nearer of additive and alpha blending");
        psk_change(l, PSK_BLEND, nearest);
    } else {
        psk_leave_out(l, PSK_PARAMS(PSK_BLEND),
                      "the target has only alpha blending, so light no longer adds up");
    }
}
