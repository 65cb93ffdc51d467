/* Passes over when the first birth comes, which births are seen, and how many come at once. */
#include "lower/passes.h"

#include "base/number.h"
#include "model/particle.h"

/* Faster births come several at a time, which spares the engine a loop for each. */
#define MOST_WAVES_A_SECOND 1000
/* More than the rounding of a rate times a duration. */
#define HAIR 1e-6

/* An engine that emits before it looks at the clock goes on for a frame past its duration. */
void psk_frames_to_duration(psk_lowering *l)
{
    const psk_effect *e = l->effect;

    if (l->holds[PSK_STEPPING] || l->holds[PSK_STARTS_LATE] ||
        psk_choice(e, PSK_STEPPING) != PSK_BIRTHS_FIRST || !psk_acts(e, PSK_DURATION))
        return;
    psk_change(l, PSK_DURATION,
               (floor(psk_number(e, PSK_DURATION) / PSK_FRAME + HAIR) + 1) * PSK_FRAME);
}

/* A wait of one frame or one tick cannot be seen. */
void psk_late_start_to_delay(psk_lowering *l)
{
    const psk_effect *e = l->effect;
    double rate = psk_rate_of(e);
    double interval = rate > 0 ? 1 / rate : 0;

    if (l->holds[PSK_STARTS_LATE] || !psk_flag(e, PSK_STARTS_LATE))
        return;
    psk_fold(l, PSK_PARAMS(PSK_STARTS_LATE), psk_acts(e, PSK_GAP) ? PSK_GAP : PSK_RATE);
    if (interval <= fmax(l->target->tick, PSK_FRAME))
        return;
    if (psk_acts(e, PSK_DURATION))
        psk_change(l, PSK_DURATION, fmax(psk_number(e, PSK_DURATION) - interval, 0));
    if (l->holds[PSK_DELAY])
        psk_change(l, PSK_DELAY, psk_number(e, PSK_DELAY) + interval);
    else
        psk_note_loss(l, PSK_PARAMS(PSK_RATE, PSK_GAP),
                      "every particle comes one interval between births sooner");
}

/* A life of 0 or less only uses up a birth, unless it starts a child. What is left of the range of
 * lives is still uniform. */
void psk_unseen_births_to_rate(psk_lowering *l)
{
    const psk_effect *e = l->effect;
    double spread = psk_number(e, PSK_LIFE_SPREAD);
    double longest = psk_number(e, PSK_LIFE) + spread;

    if (longest <= 0 || longest >= 2 * spread || e->children.count > 0 || psk_tick_of(e) > 0 ||
        psk_choice(e, PSK_FADE) != PSK_OWN_LIFE ||
        psk_any_acts(e, PSK_PARAMS(PSK_GAP, PSK_BURST, PSK_LIFE_FALLOFF, PSK_RATE_FADE)))
        return;
    psk_note_loss(l, PSK_PARAMS(PSK_LIFE, PSK_LIFE_SPREAD),
                  "particles with no life are never seen, so they are taken off the rate");
    psk_change(l, PSK_RATE, psk_number(e, PSK_RATE) * longest / (2 * spread));
    psk_change(l, PSK_LIFE, longest / 2);
    psk_change(l, PSK_LIFE_SPREAD, longest / 2);
}

/* An engine that counts in ticks emits for a whole one. */
void psk_short_run_to_tick(psk_lowering *l)
{
    double duration = psk_number(l->effect, PSK_DURATION);

    if (duration <= 0 || duration >= l->target->tick || !psk_differs(duration, l->target->tick))
        return;
    psk_note_loss(l, PSK_PARAMS(PSK_DURATION), "the same particles are born within one tick");
    psk_change(l, PSK_RATE, psk_number(l->effect, PSK_RATE) * duration / l->target->tick);
    psk_change(l, PSK_DURATION, l->target->tick);
}

static bool has_only_waves(const psk_lowering *l)
{
    return l->holds[PSK_WAVE] && !l->holds[PSK_RATE] && !psk_acts(l->effect, PSK_GAP);
}

static void change_to_one_wave(psk_lowering *l, double count)
{
    psk_change(l, PSK_WAVE, count);
    psk_change(l, PSK_GAP, PSK_SHORTEST_TIME);
    psk_change(l, PSK_DURATION, PSK_SHORTEST_TIME);
}

void psk_burst_to_wave(psk_lowering *l)
{
    double burst = round(psk_number(l->effect, PSK_BURST));

    if (!has_only_waves(l) || burst < 1 || psk_number(l->effect, PSK_RATE) > 0 ||
        psk_number(l->effect, PSK_POOL) < burst)
        return;
    change_to_one_wave(l, burst);
    psk_fold(l, PSK_PARAMS(PSK_BURST, PSK_RATE), PSK_WAVE);
}

void psk_rate_to_waves(psk_lowering *l)
{
    double rate = psk_number(l->effect, PSK_RATE);
    double wave = ceil(rate / MOST_WAVES_A_SECOND);

    if (!has_only_waves(l))
        return;
    if (rate <= 0) {
        psk_change(l, PSK_DURATION, 0);
        psk_fold(l, PSK_PARAMS(PSK_RATE), PSK_DURATION);
        return;
    }
    if (wave > 1) {
        psk_note_loss(l, PSK_PARAMS(PSK_RATE), "particles are born a few at a time");
        psk_change(l, PSK_WAVE, wave * psk_number(l->effect, PSK_WAVE));
    }
    psk_change(l, PSK_GAP, wave / rate);
    psk_fold(l, PSK_PARAMS(PSK_RATE), PSK_GAP);
}
