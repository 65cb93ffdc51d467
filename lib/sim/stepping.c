/* One frame of an effect with a stepping. The sums are made in the engines' own order, and with no
 * allowance for rounding, so that what falls exactly on a frame comes down on the same side. */
#include "sim/state.h"

/* Births that are tried in a frame, for each that there is room for. Some die at once. */
enum { MOST_TRIES = 4 };

/* Waves that are dropped one by one in a frame, which keeps the engine's rounding. */
enum { MOST_DROPS = 1000 };

/* The time from one birth or wave to the next. */
static double draw_interval(sim_source *source)
{
    const sim_rules *rules = &source->node->rules;

    if (rules->gap > 0)
        return sim_draw_gap(source->node);

    double rate = rules->rate - rules->rate_fade * source->clock;

    return rate > 0 ? 1 / rate : INFINITY;
}

static bool is_paused(const sim_source *source)
{
    const sim_rules *rules = &source->node->rules;

    return rules->when_full == PSK_PAUSE && (double)source->alive >= rules->pool;
}

static bool drops_births(const sim_source *source)
{
    const sim_node *node = source->node;

    return node->rules.when_full != PSK_RECYCLE &&
           ((double)source->alive >= node->rules.pool || node->count == node->capacity);
}

/* Passes over the births that are overdue by more than `seconds`. */
static void skip_older(sim_source *source, double seconds)
{
    double excess = -source->timer - seconds;

    if (excess <= 0)
        return;

    double interval = draw_interval(source);

    source->timer = interval > 0 ? interval - fmod(excess, interval) - seconds : -seconds;
}

static bool is_due(const sim_source *source)
{
    const sim_rules *rules = &source->node->rules;

    if (rules->stepping != PSK_BIRTHS_LAST)
        return source->timer < 0;
    return source->timer <= 0 &&
           source->clock + source->timer < sim_births_end(rules) - SIM_INSTANT;
}

static void bear_what_is_due(sim_source *source)
{
    sim_node *node = source->node;
    size_t tries = 0;
    size_t drops = 0;

    if (is_paused(source))
        return;
    source->timer -= PSK_FRAME;
    if (node->rules.stepping == PSK_BIRTHS_LAST)
        skip_older(source, psk_longest_life(node->effect));
    while (is_due(source) && !is_paused(source)) {
        drops += drops_births(source);
        if (tries > MOST_TRIES * node->most_births || drops > MOST_DROPS) {
            skip_older(source, 0);
            break;
        }

        size_t tried = sim_bear_wave(source, fmin(-source->timer, PSK_FRAME), PSK_FRAME);

        source->timer += draw_interval(source);
        tries += tried > 0 ? tried : 1;
    }
    node->player->work += tries;
}

static void begin(sim_source *source)
{
    const sim_rules *rules = &source->node->rules;
    double overdue = fmin(source->clock, PSK_FRAME);
    bool gets_a_frame = rules->stepping == PSK_BIRTHS_FIRST && rules->rate > 0;

    source->has_burst = true;
    source->timer = PSK_FRAME - overdue + (rules->starts_late ? draw_interval(source) : 0);
    source->time_left = sim_births_end(rules);
    source->has_ended = source->time_left <= 0 && !gets_a_frame;
    sim_bear_burst(source, overdue, PSK_FRAME);
}

static bool was_last_frame(const sim_source *source)
{
    const sim_rules *rules = &source->node->rules;

    if (rules->stepping == PSK_BIRTHS_FIRST)
        return source->clock > sim_births_end(rules);
    return source->time_left <= 0;
}

void sim_emit_for_frame(sim_source *source)
{
    const sim_rules *rules = &source->node->rules;

    if (source->clock - PSK_FRAME >= source->ends - SIM_INSTANT)
        source->is_stopped = true;
    if (source->is_stopped || source->clock <= SIM_INSTANT)
        return;
    if (!source->has_burst)
        begin(source);
    if (!source->has_ended) {
        bear_what_is_due(source);
        source->time_left -= PSK_FRAME;
        source->has_ended = was_last_frame(source);
    }
    source->is_stopped = source->has_ended && source->clock >= sim_own_end(rules) - SIM_INSTANT;
}

bool sim_play_frame(const sim_node *node, sim_particle *p, double seconds)
{
    const sim_rules *rules = &node->rules;
    const sim_course *course = sim_course_of(node, p);
    bool is_mortal = rules->fade != PSK_PULSE || p->source->is_halted;

    if (is_mortal && rules->stepping == PSK_DEATHS_LATE) {
        if (p->left <= 0)
            return false;
        seconds = fmin(seconds, p->left);
    }

    bool has_hit = !sim_steer(node, p, seconds);

    p->age = sim_float(course->motion.age);
    if (has_hit || !is_mortal)
        return !has_hit;
    if (rules->stepping == PSK_BIRTHS_FIRST) {
        p->left -= seconds;
        return p->left > 0;
    }
    p->left = course->birth.life - course->motion.age;
    return p->left >= 0 || rules->stepping == PSK_DEATHS_LATE;
}
