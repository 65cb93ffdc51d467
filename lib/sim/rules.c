#include "sim/rules.h"

#include "model/particle.h"
#include "sim/flight.h"

/* Any of these makes one particle look unlike another of the same age. */
static const psk_param looks[] = {
    PSK_SIZE_SPREAD,
    PSK_ASPECT,
    PSK_SCALE,
    PSK_SCALE_SPREAD,
    PSK_SCALE_RATE,
    PSK_SCALE_RATE_SPREAD,
    PSK_SCALE_CURVE,
    PSK_SCALE_X,
    PSK_SCALE_X_SPREAD,
    PSK_SCALE_X_RATE,
    PSK_SCALE_X_RATE_SPREAD,
    PSK_SCALE_X_CURVE,
    PSK_SCALE_Y,
    PSK_SCALE_Y_SPREAD,
    PSK_SCALE_Y_RATE,
    PSK_SCALE_Y_RATE_SPREAD,
    PSK_SCALE_Y_CURVE,
    PSK_ANGLE,
    PSK_ANGLE_SPREAD,
    PSK_SPIN,
    PSK_SPIN_SPREAD,
    PSK_ANGLE_CURVE,
    PSK_COLOR_SPREAD,
    PSK_COLOR_CURVE,
    PSK_OPACITY,
    PSK_OPACITY_SPREAD,
    PSK_INHERIT_COLOR,
    PSK_SIZE_END_SPREAD,
    PSK_ANGLE_END,
    PSK_SPIN_ACCELERATION,
    PSK_COLOR_END_SPREAD,
    PSK_CLAMPS_ENDS,
    PSK_OPACITY_CURVE,
    PSK_NO_PARAM,
};

static double beats(const sim_rules *r, double seconds)
{
    return r->is_ticked ? round(seconds / r->beat) : seconds;
}

/* The weight thins each wave as far as it can, and then widens the gaps. */
static void take_waves(sim_rules *r, const psk_effect *played, double weight)
{
    double wave = psk_number(played, PSK_WAVE);

    r->wave = wave > 0 ? fmax(round(wave / weight), 1) : 0;
    r->chance = psk_number(played, PSK_CHANCE);

    double widening = wave > 0 ? weight * r->wave / wave : 1;

    r->gap = psk_number(played, PSK_GAP) * widening;
    r->gap_spread = psk_number(played, PSK_GAP_SPREAD) * widening;
}

static void take_emission(sim_rules *r, const psk_effect *played, double weight)
{
    double burst = round(psk_number(played, PSK_BURST));
    double pool = fmax(psk_number(played, PSK_POOL), 0);

    r->wait = beats(r, psk_number(played, PSK_WAIT));
    r->delay = beats(r, fmax(psk_number(played, PSK_DELAY), 0));
    r->duration =
        psk_flag(played, PSK_LOOPING) ? INFINITY : beats(r, psk_number(played, PSK_DURATION));
    r->rate = sim_cut(r, psk_rate_of(played) * r->beat / weight);
    r->rate_fade = sim_single(r, psk_number(played, PSK_RATE_FADE) * r->beat * r->beat / weight);
    r->burst = burst > 0 ? fmax(round(burst / weight), 1) : 0;
    r->pool = pool > 0 ? fmax(round(pool / weight), 1) : 0;
    r->fades_late = psk_flag(played, PSK_FADE_LATE);
    r->lingers = psk_flag(played, PSK_LINGERS);
    r->ends_with_parent = psk_flag(played, PSK_ENDS_WITH_PARENT);
    r->cuts_off = psk_flag(played, PSK_CUT_OFF);
    r->when_full = (psk_when_full)psk_choice(played, PSK_WHEN_FULL);
    r->wave = r->chance = 1;
    if (r->is_ticked)
        return;
    r->wait += r->delay;
    r->delay = 0;
    r->rate = fmax(r->rate, 0);
    r->starts_late = psk_flag(played, PSK_STARTS_LATE);
    if (psk_number(played, PSK_GAP) > 0)
        take_waves(r, played, weight);
}

static void take_motion(sim_rules *r, const psk_effect *played)
{
    double growth = psk_number(played, PSK_SPEED_GROWTH);

    r->boost = psk_number(played, PSK_BOOST) * r->beat;
    r->growth = r->is_ticked ? 1 + growth * r->beat : psk_growth_exponent(played);
    if (r->is_ticked && psk_flag(played, PSK_GRAVITY_LATE))
        r->late_pull = sim_float(sim_cut(r, -psk_number(played, PSK_GRAVITY) * r->beat * r->beat));
    r->is_local = psk_flag(played, PSK_LOCAL);
    r->offset_turns = psk_flag(played, PSK_OFFSET_TURNS);
    r->velocity_turns = psk_flag(played, PSK_VELOCITY_TURNS);
    r->tail_at_emitter = psk_choice(played, PSK_TAIL) == PSK_TAIL_AT_EMITTER;
    r->collides = psk_flag(played, PSK_COLLIDES);
    r->bounces = !psk_flag(played, PSK_DIES_ON_COLLISION);
    r->bounce = psk_number(played, PSK_BOUNCE);
    r->is_steered = psk_is_steered(played);
    r->has_course =
        r->is_steered || psk_any_acts(played, PSK_PARAMS(PSK_FACING, PSK_TEXTURE_ORDER));
    r->flies = psk_acts(played, PSK_TRAJECTORY);
    r->sways = played->values[PSK_SWAY_X] || played->values[PSK_SWAY_Y];
}

static void take_look(sim_rules *r, const psk_effect *played)
{
    psk_param last_color = psk_end_of(played, PSK_COLOR);
    psk_param last_size = psk_end_of(played, PSK_SIZE);

    r->has_plain_look = !psk_any_acts(played, looks);
    for (size_t i = 0; i < 4; i++) {
        r->color[0][i] = sim_float(psk_part(played, PSK_COLOR, i));
        r->color[1][i] = sim_float(psk_part(played, last_color, i));
    }
    r->takes_team[0] = psk_flag(played, PSK_TEAM_COLOR);
    r->takes_team[1] = psk_flag(played, PSK_TEAM_COLOR_END) ||
                       (r->takes_team[0] && !played->values[PSK_COLOR_END]);
    r->size[0] = sim_float(psk_number(played, PSK_SIZE));
    r->size[1] = sim_float(psk_number(played, last_size));
}

sim_rules sim_rules_of(const psk_effect *played, double weight)
{
    double tick = psk_tick_of(played);
    double decimals = psk_number(played, PSK_DECIMALS);
    double swings = psk_number(played, PSK_SWINGS);
    sim_rules r = { .is_ticked = tick > 0, .beat = tick > 0 ? tick : 1 };

    r.stepping = r.is_ticked ? PSK_SMOOTH : (psk_stepping)psk_choice(played, PSK_STEPPING);
    r.step = r.stepping == PSK_SMOOTH ? tick : PSK_FRAME;
    r.decimals = r.is_ticked && decimals > 0 ? (float)pow(10, decimals) : 0;
    r.life = beats(&r, psk_number(played, PSK_LIFE));
    r.swing = swings > 0 ? fmax(trunc(r.life / swings), 1) : 0;
    r.fade = (psk_fade)psk_choice(played, PSK_FADE);
    r.skips = r.is_ticked && psk_flag(played, PSK_SKIPS);
    r.life_wraps = r.is_ticked && psk_flag(played, PSK_LIFE_WRAPS);
    take_emission(&r, played, weight);
    take_motion(&r, played);
    take_look(&r, played);
    return r;
}

double sim_births_end(const sim_rules *rules)
{
    if (rules->rate <= 0 && rules->rate_fade >= 0)
        return 0;
    return fmin(rules->duration, rules->rate_fade > 0 ? rules->rate / rules->rate_fade : INFINITY);
}

double sim_own_end(const sim_rules *rules)
{
    /* These have nothing more to emit, and go on all the same. */
    bool waits_on =
        rules->rate <= 0 && rules->rate_fade == 0 && (rules->is_ticked || rules->fade == PSK_PULSE);

    return rules->lingers || waits_on ? rules->duration : sim_births_end(rules);
}

static sim_timing later(sim_timing a, sim_timing b)
{
    return (sim_timing){ .settled = fmax(a.settled, b.settled), .endless = a.endless || b.endless };
}

/* `stopped` is when its parent stops. */
static sim_timing timing_from(const psk_effect *played, double created, double stopped)
{
    sim_rules r = sim_rules_of(played, 1);
    double start = created + (r.wait + r.delay) * r.beat;
    double arrives = created + sim_flight_time(played);
    double own_end = start + sim_own_end(&r) * r.beat;
    double stops = fmin(isfinite(own_end) ? own_end : stopped, arrives);
    double last_birth =
        r.fade == PSK_PULSE ? stops : fmin(stops, start + sim_births_end(&r) * r.beat);
    double life = psk_longest_life(played);
    sim_timing own = { .settled = (isinf(last_birth) ? start : last_birth) + life,
                       .endless = isinf(last_birth) };
    sim_timing whole = own;

    PSK_EACH (child, played->children) {
        if (child->merged && child->trigger == PSK_WITH_EMITTER)
            whole = later(whole, timing_from(child->merged, created, stops));
        else if (child->merged)
            whole =
                later(whole, timing_from(child->merged, own.settled,
                                         child->trigger == PSK_AT_DEATH ? INFINITY : own.settled));
    }
    if (played->on_arrival && isfinite(arrives))
        whole = later(whole, timing_from(played->on_arrival, arrives, INFINITY));
    return whole;
}

sim_timing sim_timing_of(const psk_effect *played)
{
    return timing_from(played, 0, INFINITY);
}
