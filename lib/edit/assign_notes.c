/* Tells what a file's assignments have come to, where that is not just what was asked for. */
#include "edit/draft.h"

#include "base/number.h"
#include "model/quirks.h"
#include "sim/measure.h"

#include <strings.h>

/* Of a pool. Particles die between births, so a full one is seldom seen with every place taken. */
#define FULL_SHARE 0.98

enum { COST_DIGITS = 4 };

typedef struct {
    psk_draft *draft;
    psk_arena *arena;
    const psk_goal *goals;
    psk_version first, now;
    psk_strings own_names;
} outcome;

static const char *shown(const outcome *o, const psk_value *value)
{
    const char *text = psk_show_value(o->arena, value, PSK_DIGITS_DERIVED);

    return *text ? text : "none";
}

static const char *with_unit(const outcome *o, psk_param param, const psk_value *value)
{
    const char *unit = psk_params[param].unit;

    return unit && isfinite(value->n[0]) ? psk_concat(o->arena, shown(o, value), " ", unit)
                                         : shown(o, value);
}

static void note_ignored(const outcome *o, const char *name, const psk_value *value)
{
    const char *why = psk_why_ignored(o->now.played, value);

    if (!why)
        return;
    if (!psk_why_ignored(psk_play_as_child(o->draft, o->now.stated), value))
        psk_note_of_draft(o->draft,
                          "%s makes no difference unless another effect plays this one as a child",
                          name);
    else
        psk_note_of_draft(o->draft, "%s makes no difference here: %s", name, why);
}

static bool is_own_name(const outcome *o, const char *name)
{
    PSK_EACH (own, o->own_names)
        if (strcasecmp(*own, name) == 0)
            return true;
    return false;
}

static bool is_new(const psk_value *was, const psk_value *is)
{
    return is && psk_is_written(is) && (!was || !psk_same_value(was, is));
}

/* The format's own names also reach parts of parameters, extras, and fields that are never read. */
static void note_ignored_fields(const outcome *o)
{
    const psk_effect *was = o->first.stated;
    const psk_effect *is = o->now.stated;

    if (o->own_names.count == 0)
        return;
    PSK_EACH_PARAM (param)
        if (!o->goals[param].name && is_new(was->values[param], is->values[param]))
            note_ignored(o, psk_params[param].name, is->values[param]);
    PSK_EACH (extra, is->extras)
        if (is_own_name(o, extra->key) || is_new(psk_extra_of(was, extra->key), extra->value))
            note_ignored(o, extra->key, extra->value);
    PSK_EACH (leftover, is->leftovers)
        if (leftover->is_ignored && is_own_name(o, leftover->name))
            psk_note_of_draft(o->draft, "%s makes no difference here: %s", leftover->name,
                              leftover->why);
}

static void note_named(const outcome *o, psk_param param)
{
    const psk_goal *goal = &o->goals[param];
    const char *name = psk_params[param].name;

    psk_value stored = psk_value_for(goal, param, o->now);

    if (!goal->is_implied)
        note_ignored(o, name, o->now.stated->values[param]);
    if (goal->stands_for)
        psk_note_of_draft(o->draft,
                          "its %s changes over life, so the change is made to %s, which is now %s",
                          psk_params[goal->stands_for].name, name, with_unit(o, param, &stored));
    if (goal->asked && !psk_is_as_wanted(&stored, goal->asked))
        psk_note_of_draft(o->draft, "%s is stored as %s, since the format cannot hold %s", name,
                          with_unit(o, param, &stored), shown(o, goal->asked));
}

/* What the author wrote, or else what the engine plays; or NULL. */
static const psk_value *in_force(psk_version v, psk_param param)
{
    const psk_value *stated = v.stated->values[param];
    const psk_value *played = v.played->values[param];

    if (stated && psk_is_written(stated) && !psk_why_ignored(v.played, stated))
        return stated;
    if (played && played->origin == PSK_FROM_ENGINE && psk_is_fine_point(param))
        return NULL;
    return played;
}

static void note_side_effect(const outcome *o, psk_param param)
{
    const char *name = psk_params[param].name;
    const psk_value *was = in_force(o->first, param);
    const psk_value *is = in_force(o->now, param);

    if ((!was || was->idle) && (!is || is->idle))
        return;
    if (!is)
        psk_note_of_draft(o->draft, "as a side effect, %s no longer applies", name);
    else if (!was)
        psk_note_of_draft(o->draft, "as a side effect, %s is now %s", name,
                          with_unit(o, param, is));
    else if (!psk_is_as_wanted(is, was))
        psk_note_of_draft(o->draft, "as a side effect, %s is now %s, and not %s", name,
                          with_unit(o, param, is), shown(o, was));
}

/* Only a format's own name can do this, and no rule of pslint need mind it. */
static void note_below_zero(const outcome *o, psk_param param)
{
    const psk_value *value = o->now.stated->values[param];

    if (psk_is_amount(param) && psk_number(o->now.stated, param) < 0 &&
        psk_number(o->first.stated, param) >= 0)
        psk_note_of_draft(o->draft, "%s is now below 0, at %s, which is seldom meant",
                          psk_params[param].name, with_unit(o, param, value));
}

/* Full pools */

/* No fewer than would be alive with no pool, so that most effects need not be played. */
static bool may_fill_pool(const psk_effect *played)
{
    double most = psk_rate_of(played) * psk_longest_life(played) + psk_number(played, PSK_BURST) +
                  psk_number(played, PSK_WAVE);

    return most >= FULL_SHARE * psk_number(played, PSK_POOL);
}

static bool changes_demand(const psk_effect *was, const psk_effect *is)
{
    return !psk_nearly_equal(psk_rate_of(was), psk_rate_of(is)) ||
           !psk_nearly_equal(psk_number(was, PSK_LIFE), psk_number(is, PSK_LIFE));
}

static void note_full_pool(const outcome *o)
{
    const psk_effect *was = o->first.played;
    const psk_effect *is = o->now.played;
    double pool = psk_number(is, PSK_POOL);

    if (!(pool > 0) || pool != psk_number(was, PSK_POOL) || !changes_demand(was, is) ||
        !(may_fill_pool(was) || may_fill_pool(is)))
        return;

    /* Children have pools of their own, and their files may be about to change. */
    psk_summary before = psk_summary_of(o->arena, psk_copy_without_children(o->arena, was));
    psk_summary after = psk_summary_of(o->arena, psk_copy_without_children(o->arena, is));

    if (fmax(before.alive, after.alive) < FULL_SHARE * pool)
        return;
    psk_note_of_draft(o->draft,
                      "its pool of %.0f %s full, so its cost does not follow its rate and life: "
                      "particles alive %.0f -> %.0f, overdraw %s -> %s%s",
                      pool, after.alive < FULL_SHARE * pool ? "was" : "is", before.alive,
                      after.alive, psk_digits(before.overdraw, COST_DIGITS).text,
                      psk_digits(after.overdraw, COST_DIGITS).text,
                      is->children.count > 0 ? ", not counting children" : "");
}

void psk_note_outcome(psk_draft *d)
{
    for (size_t i = 0; i < d->effects.count; i++) {
        outcome o = { d,
                      d->checker->arena,
                      d->goals[i].of,
                      d->goals[i].first,
                      psk_version_of(d, i),
                      d->goals[i].own_names };

        PSK_EACH_PARAM (param)
            if (o.goals[param].name)
                note_named(&o, param);
        note_ignored_fields(&o);
        PSK_EACH_PARAM (param)
            if (!o.goals[param].name)
                note_side_effect(&o, param);
        PSK_EACH_PARAM (param)
            note_below_zero(&o, param);
        note_full_pool(&o);
    }
}
