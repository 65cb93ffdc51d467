/* Passes over when particles are born. */
#include "lower/passes.h"

#include "model/particle.h"

#include <math.h>

/* Less than the six decimals that a rate is cut to, and more than any rounding of a double. */
#define HAIR 1e-7
/* Seconds: the shortest emission, since a duration of 0 may mean one that never ends. */
#define SHORTEST_EMISSION 0.001

double psk_births(const psk_effect *steady)
{
    double duration = psk_number(steady, PSK_DURATION);

    return psk_rate_of(steady) * (isfinite(duration) ? duration : psk_number(steady, PSK_LIFE));
}

double psk_most_alive(const psk_effect *steady)
{
    return psk_rate_of(steady) *
           fmin(psk_number(steady, PSK_LIFE), psk_number(steady, PSK_DURATION));
}

/* With a tick, a static particle that has no life dies like any other. */
bool psk_pulses(const psk_effect *effect)
{
    return psk_choice(effect, PSK_FADE) == PSK_PULSE &&
           (psk_tick_of(effect) == 0 || psk_number(effect, PSK_LIFE) > 0);
}

static void change_births(psk_lowering *l, double rate, double duration)
{
    if (psk_differs(duration, psk_number(l->effect, PSK_DURATION)))
        psk_note_loss(l, PSK_PARAMS(PSK_DURATION), "becomes the time for which particles are born");
    psk_change(l, PSK_RATE, rate);
    psk_change(l, PSK_DURATION, duration);
}

/* No engine takes a time, a rate or a spread below 0. */
void psk_raise_negatives(psk_lowering *l)
{
    for (const psk_param *param = PSK_PARAMS(PSK_RATE, PSK_DELAY); *param; param++) {
        if (psk_number(l->effect, *param) < 0) {
            psk_note_loss(l, PSK_PARAMS(*param), "raised to 0");
            psk_change(l, *param, 0);
        }
    }
    PSK_EACH_PARAM (param) {
        psk_param spread = psk_params[param].spread;

        if (!spread || !l->effect->values[spread])
            continue;

        const double *n = l->effect->values[spread]->n;

        if (n[0] < 0 || n[1] < 0 || n[2] < 0) {
            psk_note_loss(l, PSK_PARAMS(spread), "a negative spread becomes positive");
            psk_change_numbers(l, spread,
                               (const double[]){ fabs(n[0]), fabs(n[1]), fabs(n[2]), n[3] });
        }
    }
}

void psk_wait_to_delay(psk_lowering *l)
{
    if (l->holds[PSK_WAIT] || !l->effect->values[PSK_WAIT])
        return;
    psk_change(l, PSK_DELAY, psk_number(l->effect, PSK_DELAY) + psk_number(l->effect, PSK_WAIT));
    psk_fold(l, PSK_PARAMS(PSK_WAIT), PSK_DELAY);
}

/* A loop repeats neither the burst nor the fading of the rate. */
void psk_loop_to_endless(psk_lowering *l)
{
    if (l->holds[PSK_LOOPING] || !psk_flag(l->effect, PSK_LOOPING))
        return;
    psk_give_up(l, PSK_PARAMS(PSK_DURATION),
                "emission that repeats becomes emission that never stops");
    psk_fold(l, PSK_PARAMS(PSK_LOOPING), PSK_DURATION);
}

void psk_waves_to_gap(psk_lowering *l)
{
    const psk_param *waves = PSK_PARAMS(PSK_WAVE, PSK_CHANCE);
    const psk_effect *e = l->effect;
    double gap = psk_number(e, PSK_GAP);
    double each = psk_number(e, PSK_WAVE) * psk_number(e, PSK_CHANCE);

    if (l->holds[PSK_WAVE] || gap <= 0 || !psk_any_acts(e, waves))
        return;

    double count = ceil(psk_number(e, PSK_DURATION) / gap - HAIR);

    psk_note_loss(l, PSK_PARAMS(PSK_CHANCE), "births come at an even pace");
    if (count == 1 || each <= 0) {
        psk_change(l, PSK_BURST, psk_number(e, PSK_BURST) + each);
        psk_change(l, PSK_RATE, 0);
        psk_fold(l, PSK_PARAMS(PSK_WAVE, PSK_CHANCE, PSK_GAP, PSK_GAP_SPREAD), PSK_BURST);
        return;
    }
    psk_note_loss(l, PSK_PARAMS(PSK_WAVE), "each wave is spread over the time until the next");
    if (isfinite(count))
        psk_change(l, PSK_DURATION, count * gap);
    psk_multiply(l, PSK_PARAMS(PSK_GAP, PSK_GAP_SPREAD), 1 / each);
    psk_fold(l, waves, PSK_GAP);
}

void psk_gap_to_rate(psk_lowering *l)
{
    /* The passes that take these away work on a rate. */
    const psk_param *need_rate =
        PSK_PARAMS(PSK_TICK, PSK_RATE_FADE, PSK_BURST, PSK_POOL, PSK_SHOWN);
    double gap = psk_number(l->effect, PSK_GAP);

    if (gap <= 0) {
        psk_leave_out(l, PSK_PARAMS(PSK_GAP_SPREAD),
                      "it varies the time between births, and the effect sets none");
        psk_leave_out(l, PSK_PARAMS(PSK_WAVE, PSK_CHANCE),
                      "it acts only with a time between births");
        psk_fold(l, PSK_PARAMS(PSK_GAP), PSK_RATE);
        return;
    }
    psk_leave_out(l, PSK_PARAMS(PSK_RATE), "the time between births is used in its place");
    if (l->holds[PSK_GAP] && !psk_any_acts(l->effect, need_rate) && !psk_pulses(l->effect))
        return;
    psk_change(l, PSK_RATE, 1 / gap);
    psk_fold(l, PSK_PARAMS(PSK_GAP), PSK_RATE);
    psk_give_up(l, PSK_PARAMS(PSK_GAP_SPREAD), "births come at an even pace");
}

static void give_up_fading_rate(psk_lowering *l)
{
    psk_give_up(l, PSK_PARAMS(PSK_RATE_FADE),
                "the falling rate becomes a steady one, for the same time and number");
}

/* The passes over life take away the tick itself. */
void psk_ticked_births_to_rate(psk_lowering *l)
{
    const psk_effect *e = l->effect;
    double tick = psk_tick_of(e);

    if (l->holds[PSK_TICK] || tick == 0 || psk_pulses(e))
        return;

    double rate = psk_number(e, PSK_RATE);
    double fade = fmax(psk_number(e, PSK_RATE_FADE), 0) * tick * tick;
    double delay = round(fmax(psk_number(l->played, PSK_DELAY), 0) / tick);
    double burst = round(psk_number(e, PSK_BURST));
    /* The rate fades during the delay, and the tick that ends the duration bears nothing. */
    double first = rate * tick - fade * (delay + !psk_flag(e, PSK_FADE_LATE));
    double allowed = round(psk_number(e, PSK_DURATION) / tick) - delay - 1;
    double count = fmin(allowed, fade > 0 ? ceil(first / fade - HAIR) : INFINITY);

    if (fade > 0)
        give_up_fading_rate(l);
    if (allowed < 1 || first < -HAIR || psk_number(l->played, PSK_RATE) < 0) {
        psk_give_up(l, PSK_PARAMS(PSK_RATE, PSK_BURST), "no particle is ever born");
        change_births(l, 0, 0);
        return;
    }
    if (first <= HAIR && burst > 0) {
        change_births(l, 0, 0);
        return;
    }
    if (fade > 0 && count > 0) {
        double sum = count * (first - fade * (count - 1) / 2);

        /* A smooth emitter bears its first particle at once, and its last just short of the sum. */
        if (burst == 1 && fabs(sum - round(sum)) < HAIR)
            sum += 0.5;
        rate = sum / (count * tick);
    }
    change_births(l, rate, count * tick);
    if (psk_number(e, PSK_BURST) == 1)
        psk_fold(l, PSK_PARAMS(PSK_BURST), PSK_RATE);
    else if (burst <= 1)
        psk_leave_out(l, PSK_PARAMS(PSK_BURST), "it is less than one particle");
}

void psk_fading_rate_to_steady(psk_lowering *l)
{
    double rate = psk_number(l->effect, PSK_RATE);
    double fade = psk_number(l->effect, PSK_RATE_FADE);

    if (l->holds[PSK_RATE_FADE] || fade <= 0 || psk_pulses(l->effect))
        return;

    double duration = fmin(psk_number(l->effect, PSK_DURATION), rate / fade);

    change_births(l, rate - fade * duration / 2, duration);
    give_up_fading_rate(l);
}

void psk_pulse_to_run(psk_lowering *l)
{
    if (l->target->fade == PSK_PULSE || !psk_pulses(l->effect))
        return;

    double period = fmax(2 * psk_number(l->effect, PSK_LIFE), PSK_SHORTEST_TIME);
    double count = psk_number(l->effect, PSK_BURST);

    psk_leave_out(l, PSK_PARAMS(PSK_RATE, PSK_RATE_FADE),
                  "of particles that never die, only the burst is written");
    psk_leave_out(l, PSK_PARAMS(PSK_LIFE_SPREAD), "a static particle never dies");
    if (psk_tick_of(l->effect) > 0)
        psk_give_up(l, PSK_PARAMS(PSK_TICK, PSK_DECIMALS, PSK_SKIPS, PSK_FADE_LATE, PSK_LIFE_WRAPS),
                    "the target does not step in ticks");
    psk_give_up(l, PSK_PARAMS(PSK_FADE, PSK_LIFE, PSK_LIFE_FALLOFF, PSK_BURST),
                "the particle that never dies becomes a series of particles, one alive at a time");
    psk_change(l, PSK_LIFE, period);
    psk_change(l, PSK_RATE, count / period);
}

/* A burst is lost among births that never stop. */
void psk_burst_to_run(psk_lowering *l)
{
    double burst = psk_number(l->effect, PSK_BURST);
    double rate = psk_number(l->effect, PSK_RATE);
    double duration = psk_number(l->effect, PSK_DURATION);
    bool is_all = rate <= 0 && burst == round(burst) && burst <= psk_number(l->effect, PSK_POOL);
    bool is_held =
        l->holds[PSK_BURST] && (l->holds[PSK_RATE] || is_all) && l->start.from == l->start.to;

    if (is_held || burst <= 0 || (rate > 0 && isinf(duration)))
        return;

    double total = burst + (rate > 0 ? rate * duration : 0);
    double time = rate > 0 ? fmax(duration, PSK_SHORTEST_TIME) : PSK_SHORTEST_TIME;

    change_births(l, total / time, time);
    psk_give_up(l, PSK_PARAMS(PSK_BURST), "the burst becomes a short run of births");
}

void psk_hidden_to_unborn(psk_lowering *l)
{
    if (l->holds[PSK_SHOWN] || psk_choice(l->effect, PSK_SHOWN) != PSK_NEVER)
        return;
    psk_give_up(l, PSK_PARAMS(PSK_SHOWN, PSK_RATE, PSK_BURST),
                "its particles are never drawn, so none are born");
    psk_change(l, PSK_RATE, 0);
}

void psk_run_to_burst(psk_lowering *l)
{
    if (l->holds[PSK_RATE] || !l->holds[PSK_BURST])
        return;
    if (psk_number(l->effect, PSK_BURST) > 0 && psk_number(l->effect, PSK_RATE) <= 0) {
        psk_fold(l, PSK_PARAMS(PSK_RATE, PSK_DURATION), PSK_BURST);
        return;
    }
    psk_leave_out(l, PSK_PARAMS(PSK_BURST),
                  "the burst is left out, since the effect also emits without end");
    psk_change(l, PSK_BURST, fmax(round(psk_births(l->effect)), 1));
    psk_give_up(l, PSK_PARAMS(PSK_RATE, PSK_DURATION), "the particles are all born at once");
}

void psk_fit_target_pool(psk_lowering *l)
{
    double pool = l->target->pool;
    double alive = psk_most_alive(l->effect);

    if (pool == 0 || alive <= pool)
        return;
    psk_note_loss(l, PSK_PARAMS(PSK_RATE),
                  psk_sprintf(l->effect->arena,
                              "lowered so that particles live out their life in a pool of %g",
                              pool));
    psk_change(l, PSK_RATE, psk_number(l->effect, PSK_RATE) * pool / alive);
}

/* An emitter that takes its particles with it must outlive its emission, so where that is short, a
 * pool stops the births. */
void psk_match_cut_off(psk_lowering *l)
{
    double life = psk_number(l->effect, PSK_LIFE);
    double duration = psk_number(l->effect, PSK_DURATION);

    if (!l->holds[PSK_CUT_OFF])
        psk_give_up(l, PSK_PARAMS(PSK_CUT_OFF),
                    "particles live out their life after emission ends");
    if (!l->target->cuts_off || isinf(duration))
        return;
    if (duration <= life)
        psk_change(l, PSK_POOL,
                   fmin(fmax(round(psk_births(l->effect)), 1), psk_number(l->effect, PSK_POOL)));
    psk_note_loss(
        l, PSK_PARAMS(PSK_DURATION),
        "the emitter lives on to let its particles fade, and then cuts off the last of them");
    psk_change(l, PSK_DURATION,
               fmax(fmax(life, duration) + fmin(life, duration) / 2, SHORTEST_EMISSION));
}
