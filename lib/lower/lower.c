/* The order of the passes, and the changes that they make. */
#include "lower/passes.h"

#include <math.h>

/* These go by the life that the source states, so they come before it is changed. */
static psk_pass *const first_passes[] = {
    psk_inherited_color_to_own,
    psk_lines_to_sprites,
    psk_opacity_curve_to_color,
    psk_curves_to_timed,
    psk_swings_to_curves,
    psk_swings_to_mean,
    NULL,
};

/* When particles are born, and how long they live. A ring goes while its waves are still known. */
static psk_pass *const timing_passes[] = {
    psk_raise_negatives,       psk_wait_to_delay,
    psk_loop_to_endless,       psk_frames_to_duration,
    psk_late_start_to_delay,   psk_ring_to_fan,
    psk_chain_to_fan,          psk_waves_to_gap,
    psk_gap_to_rate,           psk_ticked_births_to_rate,
    psk_fading_rate_to_steady, psk_pulse_to_run,
    psk_burst_to_wave,         psk_burst_to_run,
    psk_unseen_births_to_rate, psk_endless_life_to_long,
    psk_full_pool_to_life,     psk_lives_to_range,
    psk_full_pool_to_duration, psk_full_pool_to_rate,
    psk_hidden_to_unborn,      NULL,
};

/* How they move. */
static psk_pass *const motion_passes[] = {
    psk_forces_to_flight,
    psk_orbit_to_flight,
    psk_flight_to_offset,
    psk_place_child,
    psk_flatten,
    psk_match_facing,
    psk_speed_curve_to_boost,
    psk_max_speed_to_pull,
    psk_ring_to_orbit,
    psk_boost_to_force,
    psk_speed_range_to_middle,
    psk_shape_to_box,
    psk_speed_growth_to_life_curve,
    psk_speed_growth_to_speed,
    psk_gravity_to_acceleration,
    psk_change_trigger,
    NULL,
};

static psk_pass *const last_passes[] = {
    psk_clamped_ends_to_ranges,
    psk_size_to_life_curve,
    psk_end_spreads_to_one,
    psk_color_to_life_curves,
    psk_angle_end_to_spin,
    psk_match_fade,
    psk_color_curve_to_ends,
    psk_scale_to_size_ends,
    psk_match_aspect,
    psk_opacity_to_alpha,
    psk_round_colors,
    psk_color_fade_to_range,
    psk_size_fade_to_range,
    psk_color_range_to_middle,
    psk_narrow_color_range,
    psk_color_ends_to_curve,
    psk_size_ends_to_scale,
    psk_size_range_to_middle,
    psk_lasting_spreads_to_ends,
    psk_spin_acceleration_to_spin,
    psk_spin_to_angle_end,
    psk_match_blend,
    psk_offset_to_orbit,
    psk_box_to_shape,
    psk_acceleration_to_gravity,
    psk_life_range_to_mean,
    psk_run_to_burst,
    psk_fit_target_pool,
    psk_rate_to_waves,
    psk_short_run_to_tick,
    psk_match_cut_off,
    psk_time_to_ticks,
    psk_drop_the_rest,
    NULL,
};

const psk_target psk_steady_target = {
    .also = PSK_PARAMS(PSK_RATE, PSK_DELAY, PSK_DURATION, PSK_LIFE, PSK_LIFE_SPREAD, PSK_OFFSET,
                       PSK_OFFSET_SPREAD, PSK_VELOCITY, PSK_VELOCITY_SPREAD, PSK_ACCELERATION,
                       PSK_ACCELERATION_SPREAD),
    .shapes = PSK_BIT(PSK_BOX),
};

static void hold_rows(psk_lowering *l, psk_fields rows)
{
    PSK_EACH_FIELD (row, rows) {
        if ((row->engines && !(row->engines & PSK_BIT(l->target->engine))) ||
            (row->kinds && !(row->kinds & PSK_BIT(l->target->kind))))
            continue;
        l->holds[row->param] = l->holds[row->spread] = true;
        hold_rows(l, row->members);
    }
}

static void set_held(psk_lowering *l, const psk_param *params, bool held)
{
    for (; params && *params; params++)
        l->holds[*params] = held;
}

psk_lowering psk_start_lowering(const psk_effect *played, const psk_target *target, psk_fields rows,
                                psk_start start)
{
    psk_lowering l = { .target = target,
                       .scale = PSK_DEFAULT_SCALE,
                       .length_factor = 1,
                       .start = start,
                       .played = played,
                       .effect = psk_shallow_copy(played->arena, played),
                       .copies = 1 };

    hold_rows(&l, rows);
    set_held(&l, target->also, true);
    set_held(&l, target->lacks, false);
    /* Only steady births can be shared out anew. */
    if (start.from != start.to)
        set_held(&l, PSK_PARAMS(PSK_GAP, PSK_RATE_FADE, PSK_LOOPING, PSK_POOL), false);
    return l;
}

static void run(psk_lowering *l, psk_pass *const *passes)
{
    for (; *passes; passes++)
        (*passes)(l);
}

void psk_run_passes(psk_lowering *l)
{
    run(l, first_passes);
    run(l, timing_passes);
    run(l, motion_passes);
    run(l, last_passes);
}

psk_lowering psk_steady_timing(const psk_effect *played, psk_start start)
{
    psk_lowering l = psk_start_lowering(played, &psk_steady_target, (psk_fields){ 0 }, start);

    run(&l, timing_passes);
    return l;
}

psk_lowering psk_steady(const psk_effect *played, psk_start start)
{
    psk_lowering l = psk_steady_timing(played, start);

    run(&l, motion_passes);
    return l;
}

bool psk_differs(double a, double b)
{
    return a != b && !(fabs(a - b) <= 1e-5 * fmin(fabs(a), fabs(b)) + 1e-13);
}

/* An idle value that comes from no other has no part in what is made of it. */
static const psk_value *source_at(const psk_lowering *l, psk_param param)
{
    const psk_value *value = l->effect->values[param];

    return value && (!value->idle || value->from[0] || value->from[1]) ? value : NULL;
}

static void derive(psk_lowering *l, psk_param param, psk_value value, const psk_value *also_from)
{
    value.origin = PSK_FROM_ENGINE;
    value.from[0] = source_at(l, param);
    value.from[1] = also_from;
    psk_set(l->effect, param, value);
}

void psk_change_numbers(psk_lowering *l, psk_param param, const double *numbers)
{
    psk_value value = { 0 };

    for (size_t i = 0; i < psk_width_of(psk_params[param].type); i++)
        value.n[i] = numbers[i];
    derive(l, param, value, NULL);
}

void psk_change(psk_lowering *l, psk_param param, double number)
{
    psk_change_numbers(l, param, (const double[]){ number, number, number, number });
}

void psk_change_curve(psk_lowering *l, psk_param param, const psk_curve *curve)
{
    derive(l, param, (psk_value){ .curve = curve }, NULL);
}

/* With its plain numbers if it is not set. */
static psk_value value_at(const psk_lowering *l, psk_param param)
{
    const psk_value *set = l->effect->values[param];
    psk_value value = { .curve = set ? set->curve : NULL };

    for (size_t i = 0; i < PSK_COUNT(value.n); i++)
        value.n[i] = psk_part(l->effect, param, i);
    return value;
}

void psk_multiply(psk_lowering *l, const psk_param *params, double factor)
{
    for (; *params && factor != 1; params++) {
        psk_value value = value_at(l, *params);

        for (size_t i = 0; i < PSK_COUNT(value.n); i++)
            value.n[i] *= factor;
        if (l->effect->values[*params])
            derive(l, *params, value, NULL);
    }
}

void psk_link(psk_lowering *l, const psk_param *params, psk_param heir)
{
    for (; *params; params++)
        if (source_at(l, *params))
            derive(l, heir, value_at(l, heir), source_at(l, *params));
}

static void take_out(psk_lowering *l, const psk_param *params)
{
    for (; *params; params++)
        l->effect->values[*params] = NULL;
}

void psk_fold(psk_lowering *l, const psk_param *params, psk_param heir)
{
    psk_link(l, params, heir);
    take_out(l, params);
}

void psk_note_loss(const psk_lowering *l, const psk_param *params, const char *how)
{
    psk_mark_each(l->ledger, l->effect, params, PSK_APPROXIMATED, how);
}

void psk_give_up(psk_lowering *l, const psk_param *params, const char *how)
{
    psk_note_loss(l, params, how);
    take_out(l, params);
}

/* A source's own value is left undecided, since another that is derived from it may be written. */
void psk_leave_out(psk_lowering *l, const psk_param *params, const char *why)
{
    for (; *params; params++) {
        const psk_value *value = l->effect->values[*params];

        if (value != l->played->values[*params])
            psk_drop(l->ledger, value, why ? why : "the target has no place for what it does");
        else if (why)
            psk_explain_absence(l->ledger, value, why);
        l->effect->values[*params] = NULL;
    }
}

void psk_drop_the_rest(psk_lowering *l)
{
    static const char *const reasons[PSK_PARAM_COUNT] = {
        [PSK_RATE_FADE] = "a rate that keeps rising cannot be written",
        [PSK_DELAY] = "the target has no delay",
        [PSK_OFFSET] = "the target's particles all start at one point",
        [PSK_OFFSET_SPREAD] = "the target's particles all start at one point",
        [PSK_ACCELERATION_SPREAD] = "gravity is the same for every particle",
        [PSK_SCALE_RATE_SPREAD] = "all particles grow alike",
    };

    PSK_EACH_PARAM (param)
        if (!l->holds[param] && l->effect->values[param])
            psk_leave_out(l, PSK_PARAMS(param), reasons[param]);
}
