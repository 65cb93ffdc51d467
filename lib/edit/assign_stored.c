/* Compares what a file holds after an assignment with what was asked for. */
#include "edit/draft.h"

#include "base/number.h"

/* Of a value: less than psdump's six digits show. */
#define ROUNDING 2e-6

typedef struct {
    psk_draft *draft;
    psk_param assigned;
    const psk_effect *before, *wanted, *now; /* stated */
    const psk_effect *played;                /* now */
} outcome;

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

static bool is_as_wanted(const psk_value *stored, const psk_value *wanted)
{
    if (psk_is_text_type(wanted->type))
        return psk_equal(stored->text, wanted->text);
    if (wanted->curve)
        return is_same_curve(stored->curve, wanted->curve, psk_width_of(wanted->type));
    return are_close(stored->n, wanted->n, psk_width_of(wanted->type));
}

/* Another word, or another number in place of 0 or of no limit, is not a matter of rounding. */
static bool is_unlike(const psk_value *stored, const psk_value *wanted)
{
    if (wanted->curve)
        return !stored->curve;
    return psk_is_word_type(wanted->type) ||
           (psk_width_of(wanted->type) == 1 && (wanted->n[0] == 0 || isinf(wanted->n[0])));
}

static const char *with_unit(const outcome *o, psk_param param, const psk_value *value)
{
    psk_arena *arena = o->draft->checker->arena;
    const char *unit = psk_params[param].unit;
    const char *shown = psk_show_value(arena, value, PSK_DIGITS_DERIVED);

    return unit ? psk_concat(arena, shown, " ", unit) : shown;
}

static void note_stored(const outcome *o, psk_param param, const psk_value *stored)
{
    const char *name = psk_params[param].name;
    const psk_value *wanted = o->wanted->values[param];

    if (wanted == o->before->values[param])
        psk_note_of_draft(o->draft, "%s is narrowed to %s, to fit the new %s", name,
                          with_unit(o, param, stored), psk_params[o->assigned].name);
    else
        psk_note_of_draft(o->draft, "%s is stored as %s, since the format cannot hold %s", name,
                          with_unit(o, param, stored),
                          psk_show_value(o->draft->checker->arena, wanted, PSK_DIGITS_DERIVED));
}

static bool check_value(const outcome *o, psk_param param)
{
    const psk_field *field = &psk_params[param];
    const psk_value *wanted = o->wanted->values[param];
    const psk_value *curve = o->now->values[field->curve];
    psk_value stored = psk_present_value(o->now, o->played, param);

    if (!wanted || is_as_wanted(&stored, wanted))
        return true;
    if (curve) {
        psk_note_of_draft(
            o->draft, "its %s changes over life, so the change is made to %s, which is now %s",
            field->name, psk_params[field->curve].name, with_unit(o, field->curve, curve));
        return true;
    }
    if (param == o->assigned && is_unlike(&stored, wanted))
        return false;
    /* A value that the format refuses is gone, and a finding tells of that. */
    if (psk_shown_value(o->now, o->played, param) || !o->before->values[param] ||
        param != o->assigned)
        note_stored(o, param, &stored);
    return true;
}

/* A Cocos file has no rate of its own, so its pool and its life change that. */
static void note_derived_rate(const outcome *o)
{
    const psk_value *rate = o->played->values[PSK_RATE];

    if (o->assigned == PSK_RATE || !rate || o->now->values[PSK_RATE] || o->now->values[PSK_GAP])
        return;
    if (!psk_nearly_equal(rate->n[0], psk_number(psk_play_in_draft(o->draft, o->before), PSK_RATE)))
        psk_note_of_draft(o->draft, "rate is now %s, since the engine works it out from %s",
                          with_unit(o, PSK_RATE, rate), psk_params[o->assigned].name);
}

bool psk_check_stored(psk_draft *d, psk_param assigned, const psk_effect *before,
                      const psk_effect *wanted, const psk_effect *now)
{
    outcome o = { d, assigned, before, wanted, now, psk_play_in_draft(d, now) };
    const psk_field *field = &psk_params[assigned];
    const char *ignored = psk_why_ignored(o.played, now->values[assigned]);

    if (ignored && wanted->values[assigned])
        psk_note_of_draft(d, "%s makes no difference here: %s", field->name, ignored);
    if (!check_value(&o, assigned))
        return false;
    /* A curve that takes in a value takes in its spread too. */
    if (!now->values[field->curve])
        check_value(&o, field->spread);
    note_derived_rate(&o);
    return true;
}
