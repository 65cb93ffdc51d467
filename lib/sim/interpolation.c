/* What is drawn between two ticks: the way from the last but one to the last. Looking ahead instead
 * would jump back wherever a particle bounces or misses a step. */
#include "sim/state.h"

#include "base/number.h"

void sim_note_positions(sim_node *node)
{
    for (size_t i = 0; i < node->count; i++) {
        sim_particle *p = &node->particles[i];

        p->before.position = p->position;
        p->before.seen = p->age > 0 ? p->seen : p->life;
    }
}

float sim_lag(const sim_node *node)
{
    return sim_interpolates(node) ? (float)psk_clamp(1 - node->saved / node->rules.step, 0, 1) : 0;
}

/* What the game moves does not lag, so that an effect stays on its unit. */
static psk_vector drawn_position(const sim_source *source, float lag)
{
    const sim_node *node = source->node;
    const sim_source *parent = source->parent;

    if (!sim_interpolates(node))
        return source->position;
    if (!node->rules.flies && parent)
        return psk_plus(parent->drawn_at, psk_vector_at(parent->node->effect, PSK_CHILD_OFFSET));
    if (!source->has_begun || (!node->rules.flies && node->index == 0))
        return source->anchor;
    return psk_plus(source->position, psk_times(psk_minus(source->before, source->position), lag));
}

void sim_interpolate_sources(const sim_node *node)
{
    float lag = sim_lag(node);

    for (sim_source *source = node->running; source; source = source->next)
        source->drawn_at = drawn_position(source, lag);
}

sim_particle sim_interpolated(const sim_node *node, const sim_particle *p, float lag)
{
    const sim_source *source = p->source;
    psk_vectorf moved = psk_minusf(p->position, p->before.position);
    sim_particle drawn = *p;

    /* A local particle lags in its own motion, and otherwise goes wherever its emitter is drawn. */
    if (node->rules.is_local) {
        moved = psk_minusf(moved, source->moved);
        drawn.position =
            psk_plusf(p->position, sim_floats(psk_minus(source->drawn_at, source->position)));
    }
    drawn.position = psk_minusf(drawn.position, psk_timesf(moved, lag));
    drawn.seen += (p->before.seen - p->seen) * lag;
    drawn.age = p->age > lag ? p->age - lag : 0;
    return drawn;
}
