/* What a fit loses. */
#include "base/number.h"
#include "formats/godot/fit.h"
#include "model/particle.h"

#include <math.h>

#define TIMING                                                                                     \
    PSK_PARAMS(PSK_RATE, PSK_RATE_FADE, PSK_GAP, PSK_BURST, PSK_LIFE, PSK_LIFE_SPREAD,             \
               PSK_LIFE_FALLOFF)
#define PLACES PSK_PARAMS(PSK_SHAPE, PSK_RADIUS, PSK_MIN_RADIUS, PSK_OFFSET_SPREAD)
#define SPEEDS PSK_PARAMS(PSK_SPEED, PSK_DIRECTION, PSK_VELOCITY, PSK_VELOCITY_SPREAD)
#define PULLS PSK_PARAMS(PSK_GRAVITY, PSK_ACCELERATION)

static void approximate(const fit_subject *subject, const psk_param *params, const char *how)
{
    psk_mark_each(subject->ledger, subject->played, params, PSK_APPROXIMATED, how);
}

static bool is_near(double a, double b)
{
    return fabs(a - b) <= 0.01 * fmax(fabs(a), fabs(b));
}

static bool fills_pool(const fit_subject *subject)
{
    PSK_EACH (m, subject->counts.moments)
        if (m->alive >= 0.98 * psk_number(subject->played, PSK_POOL))
            return true;
    return false;
}

static void mark_one_emitter(const fit_subject *subject, const fit_layer *layer)
{
    const psk_effect *played = subject->played;
    double seconds = fit_is_one_shot(layer) ? layer->window : fit_cycle(layer);
    double burst = round(psk_number(played, PSK_BURST));
    double delay = psk_number(played, PSK_DELAY); /* the duration runs during it */
    double rate = psk_rate_of(played);

    if (rate > 0 && !is_near(fit_amount(layer) / seconds, rate))
        approximate(subject, PSK_PARAMS(PSK_RATE, PSK_GAP),
                    "Godot has a number of particles in place of a rate, so that is set to keep as "
                    "many alive");
    if (!is_near(layer->life, psk_number(played, PSK_LIFE)))
        approximate(subject, PSK_PARAMS(PSK_LIFE),
                    "the lifetime is fitted to how long particles are seen");
    approximate(subject, PSK_PARAMS(PSK_LIFE_SPREAD, PSK_LIFE_FALLOFF),
                "all particles get one typical life");
    approximate(subject, PSK_PARAMS(PSK_RATE_FADE), "becomes a steady rate");
    if (burst > 1 && (rate > 0 || fit_amount(layer) != burst))
        approximate(subject, PSK_PARAMS(PSK_BURST), "its particles are born among the others");
    if (!layer->is_open && !is_near(layer->window + delay, psk_number(played, PSK_DURATION)))
        approximate(subject, PSK_PARAMS(PSK_DURATION),
                    "the time of births is fitted along with the rate");
}

static void mark_timing(const fit_subject *subject, const fit_plan *plan)
{
    const psk_effect *played = subject->played;
    const fit_layer *first = &plan->layers[0];

    approximate(subject, PSK_PARAMS(PSK_GAP_SPREAD), "births come at even gaps");
    if (first->is_lasting)
        approximate(subject,
                    PSK_PARAMS(PSK_LIFE_SPREAD, PSK_LIFE_FALLOFF, PSK_LIFE_WRAPS, PSK_RATE),
                    "particles that never die are born again in Godot, all with the same look");
    else if (plan->count == 1)
        mark_one_emitter(subject, first);
    else
        approximate(subject, TIMING,
                    psk_sprintf(subject->arena,
                                "an emitter has one rate and one life, so %zu emitters stand in",
                                plan->count));
    if (fills_pool(subject))
        approximate(subject, PSK_PARAMS(PSK_POOL, PSK_WHEN_FULL),
                    "Godot has no pool, so lives and rates are fitted to a full one");
    if (subject->ends_on_arrival && fills_pool(subject) && !first->is_lasting)
        approximate(subject, PSK_PARAMS(PSK_RATE, PSK_LIFE),
                    "the pool fills in flight, and the fit is for a flight of 10 units");
    if (!subject->counts.is_whole && psk_acts(played, PSK_RATE_FADE))
        approximate(subject, PSK_PARAMS(PSK_RATE_FADE),
                    "the rate stops changing after some seconds");
}

static void mark_births(const fit_subject *subject, const fit_layer *layer)
{
    const psk_effect *played = subject->played;

    psk_shape shape = (psk_shape)psk_choice(played, PSK_SHAPE);

    if (layer->is_baked) {
        const char *how = "no shape of Godot's is close, so births are baked into a list of points";

        approximate(subject, PLACES, how);
        approximate(subject, SPEEDS, how);
        approximate(subject, psk_aiming_params, how);
        return;
    }
    if (shape != PSK_BOX && (psk_acts(played, PSK_RADIUS) || psk_acts(played, PSK_MIN_RADIUS)))
        approximate(subject, PLACES, "the nearest of Godot's shapes stands in");
    else if (layer->shape.kind == GODOT_POINT)
        approximate(subject, PSK_PARAMS(PSK_OFFSET_SPREAD),
                    "a particle that never dies is placed in the middle of the range");
    if (psk_length(subject->births.velocity_variance) == 0)
        return;

    const char *how = "Godot's direction, spread and range of speeds stand in";

    approximate(subject, PSK_PARAMS(PSK_SHAPE, PSK_DIRECTION, PSK_VELOCITY_SPREAD), how);
    approximate(subject, psk_aiming_params, how);
}

static void mark_motion(const fit_subject *subject, const fit_layer *layer)
{
    const psk_effect *played = subject->played;
    const char *how = layer->accelerates ? "an acceleration along the velocity stands in"
                                         : "a steady speed and gravity stand in for its changes";

    psk_drop(subject->ledger, played->values[PSK_ACCELERATION_SPREAD],
             "Godot's gravity is the same for all particles");
    approximate(subject, PSK_PARAMS(PSK_BOOST, PSK_SPEED_GROWTH), how);
    if (psk_acts(played, PSK_SPEED_GROWTH))
        approximate(subject, PULLS, "it is fitted along with the growth of speed");
    if (!is_near(layer->launch, 1))
        approximate(subject, SPEEDS, how);
    if (layer->is_lasting)
        approximate(subject, PULLS, "a particle that never dies goes back to its start in Godot");
    if (layer->is_lasting && layer->shape.kind != GODOT_POINT)
        approximate(subject, PSK_PARAMS(PSK_STATIC_COUNT),
                    "the particle takes a new place at the end of each lifetime in Godot");
    if (is_near(layer->pace, 1))
        return;
    approximate(subject, SPEEDS, "it is fitted to how far the particles get");
    approximate(subject, PULLS, "it is fitted to how far the particles get");
}

static void mark_look(const fit_subject *subject, const fit_layer *layer)
{
    const psk_effect *played = subject->played;
    double life = psk_number(played, PSK_LIFE);
    bool is_whole = fabs(layer->left[0] - life) + fabs(layer->left[1]) <=
                    0.01 * life + 1.01 * psk_tick_of(played);

    if ((psk_fades(played, PSK_SIZE) || psk_fades(played, PSK_COLOR)) && !is_whole &&
        !layer->is_lasting && psk_choice(played, PSK_FADE) != PSK_OWN_LIFE)
        approximate(subject, PSK_PARAMS(PSK_FADE, PSK_SWINGS),
                    "all of an emitter's particles fade as its average particle does");
    for (const psk_param *start = PSK_PARAMS(PSK_SIZE, PSK_COLOR); *start; start++)
        if (layer->fade_bias != 0 && psk_fades(played, *start))
            approximate(subject, PSK_PARAMS(psk_params[*start].end, PSK_SWINGS),
                        "the fade is cut to the part that the source's particles live to show");
    if (psk_number(played, PSK_SIZE) < 0 || psk_number(played, PSK_SIZE_END) < 0)
        approximate(subject, PSK_PARAMS(PSK_SIZE, PSK_SIZE_END),
                    "a size below 0 does not flip a particle in Godot");
}

void fit_mark_losses(const fit_subject *subject, const fit_plan *plan)
{
    if (plan->count == 0)
        return;
    for (size_t i = 0; i < plan->count; i++) {
        mark_motion(subject, &plan->layers[i]);
        mark_look(subject, &plan->layers[i]);
    }
    mark_births(subject, &plan->layers[0]);
    mark_timing(subject, plan);
    for (size_t i = 0; i < plan->count; i++)
        if (fit_amount(&plan->layers[i]) == GODOT_MOST_PARTICLES)
            approximate(subject, PSK_PARAMS(PSK_RATE, PSK_GAP, PSK_BURST),
                        "an emitter is given at most 100,000 particles");
    if (plan->error > 2 * FIT_CLOSE && !plan->layers[0].is_lasting)
        approximate(subject, PSK_PARAMS(PSK_LIFE),
                    psk_sprintf(subject->arena,
                                "the best fit, with %zu emitter%s, is up to %.0f%% off at times",
                                plan->count, plan->count > 1 ? "s" : "",
                                fmin(100 * plan->error, 999)));
}
