/* What whole ticks do to a profile's births and to the ageing of its particles. */
#include "model/profile_parts.h"

#include "model/particle.h"

/* Less than the six decimals that a rate is cut to, and more than any rounding of a double. */
#define HAIR 1e-7

bool psk_profile_ticked_births(const psk_effect *played, psk_profile *p)
{
    double tick = psk_tick_of(played);
    double fade = fmax(psk_number(played, PSK_RATE_FADE), 0) * tick * tick;
    double delay = round(fmax(psk_number(played, PSK_DELAY), 0) / tick);
    double burst = round(psk_number(played, PSK_BURST));
    /* The rate fades during the delay, and the tick that ends the duration bears nothing. */
    double first = p->rate * tick - fade * (delay + !psk_flag(played, PSK_FADE_LATE));
    double allowed =
        psk_flag(played, PSK_LOOPING) ? INFINITY : round(p->duration / tick) - delay - 1;
    double count = fmin(allowed, fade > 0 ? ceil(first / fade - HAIR) : INFINITY);

    if (allowed < 1 || first < -HAIR || psk_number(played, PSK_RATE) < 0) {
        p->rate = p->duration = 0;
        psk_note_change(p, PSK_TRAIT_RATE, "no particle is ever born");
        return false;
    }
    if (first <= HAIR && burst > 0) {
        p->rate = p->duration = 0;
        return true;
    }
    p->duration = count * tick;
    if (fade > 0 && count > 0) {
        double sum = count * (first - fade * (count - 1) / 2);

        /* A smooth emitter bears its first particle at once, and its last just short of the sum. */
        if (burst == 1 && fabs(sum - round(sum)) < HAIR)
            sum += 0.5;
        p->rate = sum / p->duration;
    }
    return burst > 1;
}

/* Each death makes one other particle miss a step, unless the dead one is the last in the pool.
 * Where one is always alive, the second of the first tick is never made up for. */
double psk_skipped_time(const psk_effect *played, double alive)
{
    if (!psk_flag(played, PSK_SKIPS) || alive < 1 - HAIR)
        return 0;
    return psk_tick_of(played) * fmax(1 - 1 / alive, 1 / alive);
}

/* Over a life of n ticks, a particle is drawn after 0 to n - 1 moves. It gains speed after it
 * moves, and its look is that of the tick before. These are the ratios of the means. */
psk_pace psk_pace_of(const psk_effect *played, double life, double skipped)
{
    double tick = psk_tick_of(played);

    if (tick == 0 || life <= 0 || life > PSK_FEW_TICKS * tick)
        return (psk_pace){ .of_velocity = 1, .of_acceleration = 1, .of_fade = 1 };

    double seen = fmax(life / tick, 1);
    double n = fmax((life - skipped) / tick, 1);
    double lagging = (n - 1) * fmax(n - 2, 0);

    return (psk_pace){ .of_velocity = n * (n - 1) / (seen * seen),
                       .of_acceleration = n * lagging / (seen * seen * seen),
                       .of_fade = lagging / (n * seen) };
}
