/* Keeps each named value as it was asked for, though a later assignment would change it. */
#include "edit/draft.h"

/* One to put values back, one for those that this disturbs, and one to see that they stay. */
enum { MOST_PASSES = 3 };

psk_version psk_version_of(const psk_draft *d, size_t index)
{
    const psk_effect *stated = d->effects.items[index];

    return (psk_version){ stated, psk_play_in_draft(d, stated) };
}

void psk_start_goals(psk_draft *d)
{
    d->goals = PSK_ARRAY(d->checker->arena, psk_goals, d->effects.count);
    for (size_t i = 0; i < d->effects.count; i++) {
        psk_goals *goals = &d->goals[i];

        goals->first = psk_version_of(d, i);
        PSK_EACH_PARAM (param)
            goals->of[param].set_in = goals->first;
    }
}

static bool has_moved(const psk_goal *goal, psk_param param, psk_version now)
{
    psk_value was = psk_value_for(goal, param, goal->set_in);
    psk_value is = psk_value_for(goal, param, now);

    return !psk_is_as_wanted(&is, &was);
}

static bool is_restated(psk_param param, psk_version before, psk_version now)
{
    const psk_value *was = before.stated->values[param];
    const psk_value *is = now.stated->values[param];

    return was && is ? !psk_same_value(was, is) : was != is;
}

void psk_follow_own_name(psk_draft *d, size_t index, const char *name, psk_param named,
                         psk_version before)
{
    psk_version now = psk_version_of(d, index);

    PSK_EACH_PARAM (param) {
        psk_goal *goal = &d->goals[index].of[param];
        psk_goal untouched = { .set_in = before, .is_by_scale = goal->is_by_scale };

        if (param == named && (before.stated->values[param] || now.stated->values[param]))
            *goal = (psk_goal){ .name = name, .set_in = now };
        else if (is_restated(param, before, now) || (!named && has_moved(&untouched, param, now)))
            *goal = (psk_goal){ .set_in = now };
    }
}

/* Other values may have made room for it, as a new life does for a curve in seconds. */
static bool falls_short(const psk_goal *goal, psk_param param)
{
    psk_value stored = psk_value_for(goal, param, goal->set_in);

    return goal->asked && !psk_is_as_wanted(&stored, goal->asked);
}

/* Sets a value again in each effect where it has moved. Returns its name, or NULL if it has not. */
static const char *restore(psk_draft *d, psk_param param, bool is_first_pass)
{
    psk_revision r = psk_start_revision(d);
    PSK_LIST(size_t) restored = { 0 };
    const psk_goals *goals = d->goals;
    const char *name = NULL;

    for (; r.index < d->effects.count; r.index++) {
        const psk_goal *goal = &goals[r.index].of[param];

        if (!goal->name || !(has_moved(goal, param, psk_version_of(d, r.index)) ||
                             (is_first_pass && falls_short(goal, param))))
            continue;
        name = goal->name;
        if (psk_patch_goal(&r, goal, param))
            PSK_PUSH(r.arena, restored, r.index);
    }
    psk_finish_revision(&r);
    /* What is stored may be rounded in a new way. */
    PSK_EACH (index, restored)
        if (d->goals == goals && goals[*index].of[param].asked)
            d->goals[*index].of[param].set_in = psk_version_of(d, *index);
    return name;
}

const char *psk_settle(psk_draft *d)
{
    psk_arena *arena = d->checker->arena;
    psk_strings moved = { 0 };

    for (size_t pass = 0; pass < MOST_PASSES && (pass == 0 || moved.count > 0); pass++) {
        moved.count = 0;
        PSK_EACH_PARAM (param) {
            const char *name = restore(d, param, pass == 0);

            if (name)
                PSK_PUSH(arena, moved, name);
        }
    }
    if (moved.count == 0)
        return NULL;
    if (moved.count == 1)
        return psk_sprintf(arena, "%s cannot be as asked along with the other values",
                           moved.items[0]);
    return psk_sprintf(arena,
                       "%s and %s cannot both be as asked, since each changes the other; leave "
                       "one out",
                       moved.items[0], moved.items[moved.count - 1]);
}
