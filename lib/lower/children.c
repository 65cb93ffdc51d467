/* Passes over what a child gets from its parent. */
#include "lower/passes.h"

#include "lower/ranges.h"
#include "model/particle.h"

psk_vector psk_place_of_children(const psk_effect *played)
{
    psk_vector place = psk_vector_at(played, PSK_CHILD_OFFSET);

    return psk_acts(played, PSK_TRAJECTORY)
               ? psk_plus(place, psk_vector_at(played, PSK_FLIGHT_OFFSET))
               : place;
}

void psk_inherited_color_to_own(psk_lowering *l)
{
    const psk_param *colors = PSK_PARAMS(PSK_COLOR, PSK_COLOR_SPREAD, PSK_COLOR_END);
    const char *how = "every particle gets the middle of its parent's colours";

    if (l->holds[PSK_INHERIT_COLOR] || l->start.from == PSK_WITH_EMITTER ||
        !psk_flag(l->effect, PSK_INHERIT_COLOR))
        return;

    const psk_effect *born = psk_with_inherited_color(l->effect->arena, l->effect,
                                                      l->start.parent->played, l->start.from);

    psk_note_loss(l, colors, how);
    for (; *colors; colors++)
        if (born->values[*colors])
            psk_change_numbers(l, *colors, born->values[*colors]->n);
    psk_give_up(l, PSK_PARAMS(PSK_INHERIT_COLOR), how);
}

void psk_place_child(psk_lowering *l)
{
    if (l->start.from == PSK_WITH_EMITTER && psk_length(l->start.at) > 0)
        psk_change_numbers(l, PSK_OFFSET,
                           psk_plus(psk_vector_at(l->effect, PSK_OFFSET), l->start.at).n);
}

static double all_births(const psk_lowering *steady)
{
    return fmax(ceil(psk_births(steady->effect) - 1e-9), 1) * steady->copies;
}

/* Births of the child for each birth of the parent. */
static double births_for_each(const psk_effect *child, const psk_start *start)
{
    const psk_effect *parent = start->parent->effect;
    double rate = psk_number(child, PSK_RATE);
    double duration = psk_number(child, PSK_DURATION);

    if (start->from == PSK_AT_DEATH)
        return psk_births(child);
    if (start->from == PSK_WITH_PARTICLE)
        return rate * fmin(duration, psk_number(parent, PSK_LIFE));
    /* A child with an end of its own runs to it, whenever its parent stops. */
    if (isinf(duration))
        duration = psk_number(parent, PSK_DURATION);
    if (isfinite(duration))
        return rate * duration / all_births(start->parent);
    return psk_rate_of(parent) > 0 ? rate / (psk_rate_of(parent) * start->parent->copies) : 0;
}

/* Where a steady effect's particles are at an age. */
static psk_box cloud_at(const psk_effect *steady, double age)
{
    psk_box moved =
        psk_add_boxes(psk_scaled_box(psk_box_at(steady, PSK_VELOCITY), age),
                      psk_scaled_box(psk_box_at(steady, PSK_ACCELERATION), age * age / 2));

    return psk_add_boxes(psk_box_at(steady, PSK_OFFSET), moved);
}

/* One emitter stands for the copies that the parent's particles start. */
static void start_with_emitter(psk_lowering *l, double each)
{
    const psk_effect *parent = l->start.parent->effect;
    double life = psk_number(parent, PSK_LIFE);
    bool at_death = l->start.from == PSK_AT_DEATH;
    psk_box births = psk_add_boxes(psk_box_at(l->effect, PSK_OFFSET),
                                   cloud_at(parent, at_death ? life : life / 2));

    psk_change_numbers(l, PSK_OFFSET, births.middle.n);
    psk_change_numbers(l, PSK_OFFSET_SPREAD, births.spread.n);
    psk_change(l, PSK_DELAY,
               psk_number(l->effect, PSK_DELAY) + psk_number(parent, PSK_DELAY) +
                   (at_death ? life : 0));
    psk_change(l, PSK_DURATION, psk_number(parent, PSK_DURATION));
    psk_change(l, PSK_RATE, each * psk_rate_of(parent));
}

static void start_from_particles(psk_lowering *l, double each)
{
    const psk_effect *parent = l->start.parent->effect;
    double duration = l->start.to == PSK_AT_DEATH ? PSK_SHORTEST_TIME : INFINITY;

    if (l->start.from == PSK_WITH_EMITTER) {
        psk_change_numbers(
            l, PSK_OFFSET,
            psk_minus(psk_vector_at(l->effect, PSK_OFFSET), psk_vector_at(parent, PSK_OFFSET)).n);
        l->copies = all_births(l->start.parent);
    }
    psk_change(l, PSK_DURATION, duration);
    psk_change(l, PSK_RATE,
               each / fmax(fmin(duration, psk_number(parent, PSK_LIFE)), PSK_SHORTEST_TIME));
}

void psk_change_trigger(psk_lowering *l)
{
    if (l->start.from == l->start.to)
        return;

    double each = births_for_each(l->effect, &l->start);

    psk_note_loss(l, PSK_PARAMS(PSK_RATE, PSK_DURATION, PSK_DELAY),
                  "the child starts in another way, and makes as many particles in all");
    if (l->start.to == PSK_WITH_EMITTER)
        start_with_emitter(l, each);
    else
        start_from_particles(l, each);
    l->recycles = false;
}
