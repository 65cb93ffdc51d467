/* Compares what a file holds after an assignment with what was asked for. */
#include "edit/draft.h"

#include "base/number.h"

/* Of a value: less than psdump's six digits show. */
#define ROUNDING 2e-6

const psk_value *psk_shown_value(const psk_effect *stated, const psk_effect *played,
                                 psk_param param)
{
    return stated->values[param] ? stated->values[param] : played->values[param];
}

psk_value psk_present_value(const psk_effect *stated, const psk_effect *played, psk_param param)
{
    const psk_field *field = &psk_params[param];
    const psk_value *value = psk_shown_value(stated, played, param);
    double plain = param == PSK_RATE ? psk_rate_of(played) : field->plain;

    if (value)
        return *value;
    return (psk_value){ .type = field->type,
                        .n = { plain, plain, plain, plain },
                        .text = field->choices ? field->choices[0] : "" };
}

double psk_unscaled_size(const psk_effect *played)
{
    const psk_value *curve = played->values[PSK_SCALE_CURVE];
    double share = curve ? curve->curve->points.items->value[0] : 1;

    return psk_number(played, PSK_SIZE) * (share != 0 ? share : 1);
}

psk_value psk_value_for(const psk_goal *goal, psk_param param, psk_version version)
{
    if (!goal->is_by_scale)
        return psk_present_value(version.stated, version.played, param);
    return (psk_value){ .type = PSK_TYPE_NUMBER,
                        .n = { psk_unscaled_size(version.played) *
                               psk_number(version.played, PSK_SCALE) } };
}

static bool are_close(const double *stored, const double *wanted, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (stored[i] != wanted[i] &&
            !(isfinite(stored[i]) && fabs(stored[i] - wanted[i]) <= ROUNDING * fabs(stored[i])))
            return false;
    return true;
}

static bool is_same_curve(const psk_curve *stored, const psk_curve *wanted, size_t width)
{
    if (!stored || stored->points.count != wanted->points.count ||
        stored->is_over_life != wanted->is_over_life)
        return false;
    for (size_t i = 0; i < wanted->points.count; i++) {
        const psk_point *a = &stored->points.items[i];
        const psk_point *b = &wanted->points.items[i];

        if (!are_close(a->value, b->value, width) || !are_close(&a->seconds, &b->seconds, 1))
            return false;
    }
    return true;
}

bool psk_is_as_wanted(const psk_value *stored, const psk_value *wanted)
{
    if (wanted->curve)
        return is_same_curve(stored->curve, wanted->curve, psk_width_of(wanted->type));
    if (psk_is_text_type(wanted->type) || wanted->type > PSK_TYPE_COLOR_CURVE)
        return psk_same_value(stored, wanted);
    return !stored->curve && are_close(stored->n, wanted->n, psk_width_of(wanted->type));
}

/* Another word, or another number in place of 0 or of no limit, is not a matter of rounding. */
static bool is_unlike(const psk_value *stored, const psk_value *wanted)
{
    if (wanted->curve)
        return !stored->curve;
    return psk_is_word_type(wanted->type) ||
           (psk_width_of(wanted->type) == 1 && (wanted->n[0] == 0 || isinf(wanted->n[0])));
}

static bool is_stored(psk_param param, const psk_effect *wanted, psk_version now)
{
    psk_value stored = psk_present_value(now.stated, now.played, param);

    return !wanted->values[param] || psk_is_as_wanted(&stored, wanted->values[param]);
}

bool psk_is_held(psk_param assigned, const psk_effect *wanted, psk_version now)
{
    psk_value stored = psk_present_value(now.stated, now.played, assigned);

    return is_stored(assigned, wanted, now) || now.stated->values[psk_params[assigned].curve] ||
           !is_unlike(&stored, wanted->values[assigned]);
}

void psk_record_goal(psk_goals *goals, psk_param param, psk_goal goal, const psk_effect *wanted,
                     bool with_spread)
{
    const psk_field *field = &psk_params[param];
    psk_version now = goal.set_in;
    bool has_curve = now.stated->values[field->curve];
    /* A value that the format refuses is gone, and a finding tells of that. */
    bool is_gone =
        goals->first.stated->values[param] && !psk_shown_value(now.stated, now.played, param);

    if (has_curve && !is_stored(param, wanted, now)) {
        goal.stands_for = param;
        goals->of[field->curve] = goal;
        goals->of[param] = (psk_goal){ .set_in = now };
        return;
    }
    if (with_spread) {
        goals->of[field->spread] = goal;
        goals->of[field->spread].asked = has_curve ? NULL : wanted->values[field->spread];
    }
    if (!goal.is_by_scale && !is_gone)
        goal.asked = wanted->values[param];
    goals->of[param] = goal;
}
