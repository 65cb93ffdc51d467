/* When an emitter bears particles: in ticks, or smoothly. */
#include "sim/state.h"

#include "base/number.h"

/* The share of a sum of births that may be only an error of rounding. */
#define ROUNDING 1e-12

/* The point that the emitter passed `share` of this step ago. */
static psk_vector trace_back(const sim_source *source, double share)
{
    return psk_plus(source->position,
                    psk_times(psk_minus(source->before, source->position), share));
}

/* A flying emitter spreads its births back along its way, and gives each a first step at once. */
void sim_emit_for_tick(sim_source *source)
{
    const sim_rules *rules = &source->node->rules;
    double due = sim_single(rules, source->carry + source->rate);
    double whole = trunc(rules->decimals > 0 ? due : due + SIM_INSTANT);
    size_t count = (size_t)psk_clamp(whole, 0, (double)source->node->most_births);
    size_t wave = (size_t)psk_clamp(psk_number(source->node->effect, PSK_WAVE), 1, UINT32_MAX);

    source->carry = sim_cut(rules, due - whole);
    for (size_t i = 0; i < count; i++) {
        double share = rules->flies && source->rate > 0 ? (double)i / source->rate : 0;

        if (!sim_give_birth(source, trace_back(source, share), source->born % wave,
                            rules->flies ? 1 : 0, 1))
            return;
    }
}

static bool bear(sim_source *source, size_t index, double age, double seconds)
{
    const sim_rules *rules = &source->node->rules;
    double share = seconds > 0 && !rules->is_local ? age / seconds : 0;

    /* The pool's update follows, and plays the whole frame. */
    if (rules->stepping == PSK_BIRTHS_FIRST)
        return sim_give_birth(source, source->before, index, 0, 0);
    return sim_give_birth(source, trace_back(source, share), index, age, seconds);
}

void sim_bear_burst(sim_source *source, double age, double seconds)
{
    size_t count = (size_t)fmin(source->node->rules.burst, (double)source->node->most_births);

    for (size_t i = 0; i < count; i++)
        if (!bear(source, i, age, seconds))
            return;
}

size_t sim_bear_wave(sim_source *source, double age, double seconds)
{
    sim_node *node = source->node;
    const sim_rules *rules = &node->rules;
    double room = rules->when_full == PSK_RECYCLE ? INFINITY : rules->pool - (double)source->alive;
    size_t count = (size_t)psk_clamp(fmin(rules->wave, room), 0, (double)node->most_births);

    for (size_t i = 0, index = 0; i < count; i++)
        if (rules->chance >= 1 || (1 + psk_jitter(&node->random)) / 2 < rules->chance)
            bear(source, index++, age, seconds);
    if (rules->chance < 1)
        node->player->work += count;
    return count;
}

double sim_draw_gap(sim_node *node)
{
    return fmax(node->rules.gap + node->rules.gap_spread * psk_jitter(&node->random), 0);
}

/* `time` is by the source's clock, within the step of `seconds` that has just ended. */
static double age_at(const sim_source *source, double time, double seconds)
{
    return psk_clamp(source->clock - time, 0, seconds);
}

static void emit_by_gaps(sim_source *source, double end, double seconds)
{
    sim_node *node = source->node;
    const sim_rules *rules = &node->rules;
    size_t most = (size_t)ceil((double)node->most_births / fmax(rules->wave, 1));
    double first = fmin(source->clock, end) - (double)most * rules->gap;

    /* In a very long step, only the last births can still be alive. Waves keep their rhythm. */
    if (first > source->next_birth && rules->wave > 1)
        first -= fmod(first - source->next_birth, rules->gap);
    source->next_birth = fmax(source->next_birth, first);
    for (size_t i = 0; i < 2 * (most + (rules->wave > 1)) && source->next_birth < end &&
                       source->next_birth <= source->clock + SIM_INSTANT;
         i++) {
        sim_bear_wave(source, age_at(source, source->next_birth, seconds), seconds);
        source->next_birth += sim_draw_gap(node);
    }
}

/* Particle n, from 0, is born when the sum of the rate over time comes to n. */
static void emit_by_rate(sim_source *source, double end, double seconds)
{
    double rate = source->node->rules.rate;
    double fade = source->node->rules.rate_fade;
    double until = fmin(source->clock + SIM_INSTANT, end);
    double sum = rate * until - fade * until * until / 2;
    double due = until < end ? floor(sum) + 1 : ceil(sum * (1 - ROUNDING));
    size_t count = (size_t)psk_clamp(due - source->births, 0, (double)source->node->most_births);

    source->births = fmax(source->births, due);
    for (size_t i = count; i > 0; i--) {
        double n = due - (double)i;
        double time = n > 0 ? 2 * n / (rate + sqrt(fmax(rate * rate - 2 * fade * n, 0))) : 0;

        if (!bear(source, 0, age_at(source, time, seconds), seconds))
            return;
    }
}

void sim_emit_smoothly(sim_source *source, double seconds)
{
    const sim_rules *rules = &source->node->rules;
    double end = fmin(source->ends, sim_births_end(rules));

    if (source->clock < -SIM_INSTANT || end < 0 || (rules->cuts_off && source->is_stopped))
        return;
    if (!source->has_burst) {
        sim_bear_burst(source, age_at(source, 0, seconds), seconds);
        if (rules->starts_late) {
            source->births = 1;
            source->next_birth = sim_draw_gap(source->node);
        }
    }
    source->has_burst = true;
    if (rules->gap > 0)
        emit_by_gaps(source, end, seconds);
    else
        emit_by_rate(source, end, seconds);
}
