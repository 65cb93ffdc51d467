#include "compare/skills.h"

#include "base/number.h"

/* The references that add up to one sum. */
typedef struct {
    const psk_cue *first;
    psk_played_cues cues;
    size_t projectiles;
} group;

static psk_event row_event(psk_event event)
{
    bool is_skills =
        event == PSK_PROJECTILE_EVENT || event == PSK_SPLASH_EVENT || event == PSK_REPAIR_EVENT;

    return is_skills ? PSK_SKILL_EVENT : event;
}

static int compare_places(const void *a, const void *b)
{
    const psk_cue *first = ((const psk_played_cue *)a)->cue;
    const psk_cue *second = ((const psk_played_cue *)b)->cue;

    if (first->holder.start != second->holder.start)
        return first->holder.start < second->holder.start ? -1 : 1;
    if (row_event(first->event) != row_event(second->event))
        return row_event(first->event) < row_event(second->event) ? -1 : 1;
    return (first->offset > second->offset) - (first->offset < second->offset);
}

static bool are_one_row(const psk_cue *a, const psk_cue *b)
{
    return a->holder.start == b->holder.start && row_event(a->event) == row_event(b->event);
}

/* Each projectile ends in a splash of its own. */
static size_t times_played(const group *g, const psk_cue *cue)
{
    return cue->event == PSK_SPLASH_EVENT && g->projectiles > 1 ? g->projectiles : 1;
}

static psk_cost total_of(const psk_skill_sum *sum)
{
    psk_cost total = { 0 };

    for (psk_measure measure = 0; measure < PSK_MEASURE_COUNT; measure++) {
        PSK_EACH (term, sum->terms)
            total.of[measure] += (double)term->count * term->each.of[measure];
        total.of[measure] = psk_round(total.of[measure], PSK_DIGITS_DERIVED);
    }
    PSK_EACH (term, sum->terms)
        total.is_capped = total.is_capped || term->each.is_capped;
    return total;
}

static psk_skill_sum add_up(psk_arena *arena, const group *g)
{
    psk_skill_sum sum = { .cue = psk_copy_cue(arena, g->first) };
    psk_map by_key = { 0 };

    sum.cue.event = row_event(sum.cue.event);
    sum.terms.items = PSK_ARRAY(arena, psk_term, g->cues.count);
    PSK_EACH (played, g->cues) {
        const char *key = psk_sprintf(arena, "%g %g %s", played->cost.of[PSK_PARTICLES],
                                      played->cost.of[PSK_OVERDRAW], played->path);
        psk_term *term = psk_map_get(&by_key, key);

        if (!term) {
            term = &sum.terms.items[sum.terms.count++];
            *term = (psk_term){ .path = psk_strdup(arena, played->path), .each = played->cost };
            psk_map_set(arena, &by_key, key, term);
        }
        term->count += times_played(g, played->cue);
    }
    sum.cost = total_of(&sum);
    return sum;
}

psk_skill_sums psk_add_up_skills(psk_arena *arena, psk_played_cues cues)
{
    PSK_LIST(group) groups = { 0 };
    psk_skill_sums sums = { 0 };

    PSK_SORT(cues, compare_places);
    PSK_EACH (played, cues) {
        if (played->cue->ignored)
            continue;
        if (groups.count == 0 || !are_one_row(groups.items[groups.count - 1].first, played->cue))
            PSK_PUSH(arena, groups, (group){ .first = played->cue });

        group *last = &groups.items[groups.count - 1];

        PSK_PUSH(arena, last->cues, *played);
        last->projectiles += played->cue->event == PSK_PROJECTILE_EVENT;
    }
    PSK_EACH (g, groups)
        PSK_PUSH(arena, sums, add_up(arena, g));
    return sums;
}
