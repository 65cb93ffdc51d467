/* Passes over start and end values that are drawn apart. */
#include "lower/passes.h"

#include "base/number.h"
#include "lower/ranges.h"

/* Gives one number of a range the mean and variance that it has once each draw is kept from 0 to
 * `most`. */
static void clamp_range(double *middle, double *spread, double most)
{
    double least = *middle - *spread;
    double greatest = *middle + *spread;
    double low = psk_clamp(least, 0, most);
    double high = psk_clamp(greatest, 0, most);

    if (low == high || (low == least && high == greatest)) {
        *middle = psk_clamp(*middle, 0, most);
        *spread = low == high ? 0 : *spread;
        return;
    }

    double inside = (high - low) / (2 * *spread);
    double above = (greatest - high) / (2 * *spread);

    *middle = inside * (low + high) / 2 + above * high;
    *spread = psk_spread_of(
        inside * (low * low + low * high + high * high) / 3 + above * high * high, *middle);
}

static void clamp_draws(psk_lowering *l, psk_param param, double most)
{
    psk_param of_spread = psk_params[param].spread;
    double middle[4];
    double spread[4];
    bool moves = false;

    for (size_t i = 0; i < psk_width_of(psk_params[param].type); i++) {
        middle[i] = psk_part(l->effect, param, i);
        spread[i] = psk_part(l->effect, of_spread, i);
        clamp_range(&middle[i], &spread[i], most);
        moves = moves || psk_differs(middle[i], psk_part(l->effect, param, i)) ||
                psk_differs(spread[i], psk_part(l->effect, of_spread, i));
    }
    if (!moves)
        return;
    if (psk_acts(l->effect, of_spread))
        psk_note_loss(
            l, PSK_PARAMS(param, of_spread),
            "the source's engine cuts the range short, so it gets the mean of what is left");
    psk_change_numbers(l, param, middle);
    if (l->effect->values[of_spread])
        psk_change_numbers(l, of_spread, spread);
}

/* A range that reaches past a limit has its mean elsewhere than in its middle. */
void psk_clamped_ends_to_ranges(psk_lowering *l)
{
    const psk_effect *e = l->effect;
    bool loses_clamp = psk_flag(e, PSK_CLAMPS_ENDS) && !l->holds[PSK_CLAMPS_ENDS];

    if (e->values[PSK_SIZE_END_SPREAD] && !l->holds[PSK_SIZE_END_SPREAD]) {
        clamp_draws(l, PSK_SIZE, INFINITY);
        if (e->values[PSK_SIZE_END])
            clamp_draws(l, PSK_SIZE_END, INFINITY);
    }
    if (loses_clamp || (e->values[PSK_COLOR_END_SPREAD] && !l->holds[PSK_COLOR_END_SPREAD])) {
        clamp_draws(l, PSK_COLOR, 1);
        if (e->values[PSK_COLOR_END])
            clamp_draws(l, PSK_COLOR_END, 1);
    }
    if (loses_clamp)
        psk_fold(l, PSK_PARAMS(PSK_CLAMPS_ENDS), PSK_COLOR);
}

static bool is_zero(const psk_effect *e, psk_param param)
{
    for (size_t i = 0; i < psk_width_of(psk_params[param].type); i++)
        if (psk_part(e, param, i) != 0)
            return false;
    return true;
}

/* Over a life, the mean square of two spreads that fade into each other is a third of their sum. */
static void merge_end_spread(psk_lowering *l, psk_param start)
{
    const psk_effect *e = l->effect;
    psk_param first = psk_params[start].spread;
    psk_param last = psk_params[psk_params[start].end].spread;
    const char *how =
        l->holds[first] ? PSK_ONE_SPREAD : "every particle gets the middle of the range";
    double spread[4];

    if (l->holds[last] || !e->values[last])
        return;
    for (size_t i = 0; i < PSK_COUNT(spread); i++)
        spread[i] = hypot(psk_part(e, first, i), psk_part(e, last, i)) / sqrt(3);
    /* A size below 0 would flip the sprite. */
    if (start == PSK_SIZE)
        spread[0] =
            fmin(spread[0], fmin(psk_number(e, start), psk_number(e, psk_end_of(e, start))));
    psk_note_loss(l, PSK_PARAMS(first), how);
    psk_change_numbers(l, first, spread);
    if (is_zero(e, last))
        psk_fold(l, PSK_PARAMS(last), start);
    else
        psk_give_up(l, PSK_PARAMS(last), how);
}

void psk_end_spreads_to_one(psk_lowering *l)
{
    merge_end_spread(l, PSK_SIZE);
    merge_end_spread(l, PSK_COLOR);
}

void psk_angle_end_to_spin(psk_lowering *l)
{
    const psk_effect *e = l->effect;

    if (l->holds[PSK_ANGLE_END] || !e->values[PSK_ANGLE_END])
        return;

    double life = fmax(psk_number(e, PSK_LIFE), PSK_SHORTEST_TIME);
    double turn = psk_change_of(e, PSK_ANGLE, 0);
    double spread = hypot(psk_number(e, PSK_ANGLE_SPREAD), psk_number(e, PSK_ANGLE_END_SPREAD));

    if (turn == 0 && spread == 0) {
        psk_fold(l, PSK_PARAMS(PSK_ANGLE_END, PSK_ANGLE_END_SPREAD), PSK_ANGLE);
        return;
    }
    if (!l->holds[PSK_SPIN])
        return;
    if (psk_acts(e, PSK_ANGLE_SPREAD) || psk_acts(e, PSK_LIFE_SPREAD))
        psk_note_loss(l, PSK_PARAMS(PSK_ANGLE_END, PSK_ANGLE_END_SPREAD),
                      "becomes a spin that turns a particle as far on average");
    psk_change(l, PSK_SPIN, psk_number(e, PSK_SPIN) + turn / life);
    psk_change(l, PSK_SPIN_SPREAD, hypot(psk_number(e, PSK_SPIN_SPREAD), spread / life));
    psk_fold(l, PSK_PARAMS(PSK_ANGLE_END), turn != 0 ? PSK_SPIN : PSK_SPIN_SPREAD);
    psk_fold(l, PSK_PARAMS(PSK_ANGLE_END_SPREAD), PSK_SPIN_SPREAD);
}
