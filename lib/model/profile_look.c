/* A profile's fade of size and colour. */
#include "model/profile_parts.h"

#include "base/number.h"
#include "model/particle.h"

#define SIZES (PSK_TRAIT_SIZE | PSK_TRAIT_SIZE_END)
#define COLORS (PSK_TRAIT_COLOR | PSK_TRAIT_COLOR_END)
#define STRAIGHTENED "becomes one straight fade from birth to death"
#define UNFLIPPED "the sprite is no longer flipped"

/* What scales the width or the height alone. */
static const psk_param stretching[] = {
    PSK_SCALE_X, PSK_SCALE_X_SPREAD, PSK_SCALE_X_RATE, PSK_SCALE_X_RATE_SPREAD, PSK_SCALE_X_CURVE,
    PSK_SCALE_Y, PSK_SCALE_Y_SPREAD, PSK_SCALE_Y_RATE, PSK_SCALE_Y_RATE_SPREAD, PSK_SCALE_Y_CURVE,
    PSK_NO_PARAM
};

enum { LOOK_PARTS = 5 };

static void look_parts(const psk_effect *played, const psk_birth *birth, double age,
                       double parts[LOOK_PARTS])
{
    psk_look look = psk_look_at(played, birth, age);

    memcpy(parts, look.color, sizeof look.color);
    parts[4] = sqrt(fabs(look.width * look.height));
}

/* The straight line nearest to the colour and size over `span` seconds. */
static void fit_fade(const psk_effect *played, double span, size_t samples, psk_profile *p)
{
    psk_birth birth = { .life = psk_choice(played, PSK_FADE) == PSK_OWN_LIFE
                                    ? span
                                    : psk_number(played, PSK_LIFE) };
    double mean[LOOK_PARTS] = { 0 };
    double slope[LOOK_PARTS] = { 0 };
    double squares = 0;

    for (size_t n = 0; n < samples; n++) {
        double x = psk_grid_point(n, samples);
        double parts[LOOK_PARTS];

        look_parts(played, &birth, span * (1 + x) / 2, parts);
        squares += x * x;
        for (size_t i = 0; i < LOOK_PARTS; i++) {
            mean[i] += parts[i] / (double)samples;
            slope[i] += parts[i] * x;
        }
    }
    for (size_t i = 0; i < LOOK_PARTS; i++) {
        double room = i < 4 ? fmin(mean[i], 1 - mean[i]) : mean[i];
        double half = psk_clamp(slope[i] / squares, -room, room);
        double start = fmax(psk_round_against(mean[i] - half, 100 * mean[i]), 0);
        double end = fmax(psk_round_against(mean[i] + half, 100 * mean[i]), 0);

        if (i < 4) {
            p->color[0][i] = start;
            p->color[1][i] = end;
        } else {
            p->size[0] = start;
            p->size[1] = end;
        }
    }
}

static void hold_back_fade(double share, psk_profile *p)
{
    p->size[1] = psk_mix(p->size[0], p->size[1], share);
    for (size_t i = 0; i < 4; i++)
        p->color[1][i] = psk_mix(p->color[0][i], p->color[1][i], share);
}

static void record_size(const psk_effect *played, double span, psk_profile *p)
{
    bool fades = psk_change_of(played, PSK_SIZE, 0) != 0;
    bool grows = psk_acts(played, PSK_SCALE_RATE);
    double scale = psk_number(played, PSK_SCALE);

    psk_feed(p, PSK_PARAMS(PSK_SIZE), played->values[PSK_SIZE_END] ? PSK_TRAIT_SIZE : SIZES, NULL);
    psk_feed(p, PSK_PARAMS(PSK_SIZE_END, PSK_SCALE_RATE), PSK_TRAIT_SIZE_END, NULL);
    psk_feed(p, PSK_PARAMS(PSK_SCALE), SIZES, NULL);
    psk_feed(p, PSK_PARAMS(PSK_ASPECT), SIZES, "the sprite becomes a square of the same area");
    psk_feed(p, stretching, SIZES, "the sprite becomes an unflipped square of the same mean area");
    psk_feed(p, PSK_PARAMS(PSK_SCALE_CURVE), SIZES, STRAIGHTENED);
    psk_leave_out(p, PSK_PARAMS(PSK_SCALE_RATE_SPREAD), "all particles grow alike");
    if (fades && grows)
        psk_note_loss(p, PSK_PARAMS(PSK_SIZE, PSK_SIZE_END, PSK_SCALE, PSK_SCALE_RATE),
                      STRAIGHTENED);
    if (psk_number(played, PSK_SIZE) < 0 || psk_number(played, PSK_SIZE_END) < 0)
        psk_note_loss(p, PSK_PARAMS(PSK_SIZE, PSK_SIZE_END), UNFLIPPED);
    if (scale < 0 || scale + psk_number(played, PSK_SCALE_RATE) * span < -1e-5 * scale)
        psk_note_loss(p, PSK_PARAMS(PSK_SCALE, PSK_SCALE_RATE), UNFLIPPED);
}

/* A profile's spreads are added to the fade, and last for life. One that multiplies a changing
 * value does not, and the sum of two is not uniform. */
static void record_spreads(const psk_effect *played, psk_profile *p)
{
    const char *how = "becomes one spread that stays the same for life";
    bool both_sizes = psk_acts(played, PSK_SIZE_SPREAD) && psk_acts(played, PSK_SCALE_SPREAD);
    bool both_alphas =
        psk_part(played, PSK_COLOR_SPREAD, 3) != 0 && psk_acts(played, PSK_OPACITY_SPREAD);
    bool tinted = psk_acts(played, PSK_COLOR_CURVE);

    psk_feed(p, PSK_PARAMS(PSK_SIZE_SPREAD, PSK_SCALE_SPREAD), PSK_TRAIT_SIZE_SPREAD, NULL);
    psk_feed(p, PSK_PARAMS(PSK_COLOR_SPREAD), PSK_TRAIT_COLOR_SPREAD, NULL);
    psk_feed(p, PSK_PARAMS(PSK_OPACITY_SPREAD), PSK_TRAIT_OPACITY_SPREAD, NULL);
    if (both_sizes || psk_any_acts(played, PSK_PARAMS(PSK_SCALE_RATE, PSK_SCALE_CURVE)))
        psk_note_loss(p, PSK_PARAMS(PSK_SIZE_SPREAD), how);
    if (both_sizes || psk_change_of(played, PSK_SIZE, 0) != 0 || psk_acts(played, PSK_SCALE_CURVE))
        psk_note_loss(p, PSK_PARAMS(PSK_SCALE_SPREAD), how);
    if (both_alphas || tinted ||
        (psk_part(played, PSK_COLOR_SPREAD, 3) != 0 && psk_acts(played, PSK_OPACITY)))
        psk_note_loss(p, PSK_PARAMS(PSK_COLOR_SPREAD), how);
    if (both_alphas || tinted || psk_change_of(played, PSK_COLOR, 3) != 0)
        psk_note_loss(p, PSK_PARAMS(PSK_OPACITY_SPREAD), how);
    for (const psk_param *spread = PSK_PARAMS(PSK_SIZE_SPREAD, PSK_SCALE_SPREAD); *spread; spread++)
        if (psk_number(played, *spread) < 0)
            psk_note_loss(p, PSK_PARAMS(*spread), "a spread loses its sign");
}

static void record_fade(const psk_effect *played, bool cut, psk_profile *p)
{
    const psk_param *ends = PSK_PARAMS(PSK_COLOR_END, PSK_SIZE_END);

    psk_feed(p, PSK_PARAMS(PSK_COLOR), played->values[PSK_COLOR_END] ? PSK_TRAIT_COLOR : COLORS,
             NULL);
    psk_feed(p, PSK_PARAMS(PSK_COLOR_END), PSK_TRAIT_COLOR_END, NULL);
    psk_feed(p, PSK_PARAMS(PSK_OPACITY), COLORS, NULL);
    psk_feed(p, PSK_PARAMS(PSK_COLOR_CURVE), COLORS, STRAIGHTENED);
    psk_feed(p, PSK_PARAMS(PSK_FADE), PSK_TRAIT_COLOR_END | PSK_TRAIT_SIZE_END, NULL);
    psk_feed(p, PSK_PARAMS(PSK_SWINGS), COLORS | SIZES, "the swings become their mean");
    if (psk_choice(played, PSK_FADE) == PSK_FULL_LIFE && p->life_spread > 0)
        psk_note_loss(p, PSK_PARAMS(PSK_FADE), "each particle fades over its own life");
    if (p->period > 0)
        psk_note_loss(p, ends, "the fade that goes there and back is made simpler");
    if (cut)
        psk_note_loss(p, ends, "the fade stops where the source's full pool ends it");
}

void psk_profile_look(const psk_effect *played, const psk_ageing *ageing, psk_profile *p)
{
    double cut = ageing->cut;
    bool straight = p->period == 0 && !psk_any_acts(played, stretching) &&
                    !psk_any_acts(played, PSK_PARAMS(PSK_SWINGS, PSK_COLOR_CURVE, PSK_SCALE_RATE,
                                                     PSK_SCALE_RATE_SPREAD, PSK_SCALE_CURVE));
    double span = p->period > 0 ? p->period : fmax(psk_number(played, PSK_LIFE) - cut, 1e-3);

    fit_fade(played, span, straight ? 2 : 32, p);
    if (ageing->pace.of_fade < 1)
        hold_back_fade(ageing->pace.of_fade, p);
    p->size_spread = hypot(psk_number(played, PSK_SIZE_SPREAD) * psk_number(played, PSK_SCALE),
                           psk_number(played, PSK_SIZE) * psk_number(played, PSK_SCALE_SPREAD));
    for (size_t i = 0; i < 4; i++)
        p->color_spread[i] = psk_part(played, PSK_COLOR_SPREAD, i);
    p->color_spread[3] = hypot(p->color_spread[3], psk_number(played, PSK_OPACITY_SPREAD) *
                                                       psk_part(played, PSK_COLOR, 3));
    if (p->period == 0 && psk_number(played, PSK_SWINGS) > 0)
        p->period = psk_number(played, PSK_LIFE) / psk_number(played, PSK_SWINGS);
    record_size(played, span, p);
    record_spreads(played, p);
    record_fade(played, cut > 0, p);
    if (ageing->pace.of_fade < 1)
        psk_note_loss(p, PSK_PARAMS(PSK_COLOR_END, PSK_SIZE_END),
                      "the fade stops as far along as the source's particles are drawn");
}
