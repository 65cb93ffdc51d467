/* The passes, and what they change an effect with. lower.c has their order. */
#pragma once

#include "lower/lower.h"

/* Seconds: one tick of the coarsest engine. */
#define PSK_SHORTEST_TIME 0.025

/* The share of its life at which a particle is just where it would be with its changing speed. */
#define PSK_MATCHED_AGE (2.0 / 3)
#define PSK_ONE_SPREAD "becomes one spread that stays the same for life"

/* Each does nothing if the target holds what it would take away. */
typedef void psk_pass(psk_lowering *l);

/* emission.c */
psk_pass psk_raise_negatives, psk_wait_to_delay, psk_loop_to_endless, psk_waves_to_gap,
    psk_gap_to_rate, psk_ticked_births_to_rate, psk_fading_rate_to_steady, psk_burst_to_run,
    psk_pulse_to_run, psk_hidden_to_unborn, psk_run_to_burst, psk_fit_target_pool,
    psk_match_cut_off;
/* life.c */
psk_pass psk_endless_life_to_long, psk_full_pool_to_life, psk_lives_to_range,
    psk_full_pool_to_duration, psk_full_pool_to_rate, psk_life_range_to_mean, psk_time_to_ticks;
/* motion.c */
psk_pass psk_flight_to_offset, psk_flatten, psk_speed_growth_to_speed, psk_gravity_to_acceleration,
    psk_acceleration_to_gravity;
/* shape.c */
psk_pass psk_shape_to_box, psk_box_to_shape;
/* outline.c */
psk_pass psk_ring_to_fan, psk_chain_to_fan;
/* orbit.c */
psk_pass psk_ring_to_orbit, psk_offset_to_orbit;
/* speed.c */
psk_pass psk_speed_curve_to_boost, psk_max_speed_to_pull, psk_boost_to_force,
    psk_speed_range_to_middle;
/* turning.c */
psk_pass psk_match_facing, psk_spin_acceleration_to_spin, psk_spin_to_angle_end;
/* curves.c */
psk_pass psk_opacity_curve_to_color, psk_curves_to_timed;
/* children.c */
psk_pass psk_inherited_color_to_own, psk_place_child, psk_change_trigger;
/* look.c */
psk_pass psk_lines_to_sprites, psk_match_aspect, psk_match_fade, psk_opacity_to_alpha,
    psk_color_range_to_middle, psk_narrow_color_range, psk_size_range_to_middle, psk_round_colors,
    psk_match_blend;
/* fade.c */
psk_pass psk_swings_to_curves, psk_swings_to_mean, psk_color_curve_to_ends, psk_scale_to_size_ends,
    psk_color_ends_to_curve, psk_size_ends_to_scale, psk_color_fade_to_range,
    psk_size_fade_to_range, psk_lasting_spreads_to_ends;
/* waves.c */
psk_pass psk_frames_to_duration, psk_late_start_to_delay, psk_unseen_births_to_rate,
    psk_short_run_to_tick, psk_burst_to_wave, psk_rate_to_waves;
/* forces.c */
psk_pass psk_forces_to_flight, psk_orbit_to_flight;
/* ends.c */
psk_pass psk_clamped_ends_to_ranges, psk_end_spreads_to_one, psk_angle_end_to_spin;
/* over_life.c */
psk_pass psk_color_to_life_curves, psk_size_to_life_curve, psk_speed_growth_to_life_curve;
/* lower.c */
psk_pass psk_drop_the_rest;

/* Each of these gives `param` a value that is derived from the one that it had. */
void psk_change(psk_lowering *l, psk_param param, double number);
void psk_change_numbers(psk_lowering *l, psk_param param, const double *numbers);
void psk_change_curve(psk_lowering *l, psk_param param, const psk_curve *curve);
/* Multiplies those of `params` that are set. */
void psk_multiply(psk_lowering *l, const psk_param *params, double factor);

/* Makes the fate of `heir` that of `params` too. */
void psk_link(psk_lowering *l, const psk_param *params, psk_param heir);
/* Takes out `params`, for which `heir` now stands exactly. */
void psk_fold(psk_lowering *l, const psk_param *params, psk_param heir);
/* Approximates `params`, and leaves them in. */
void psk_note_loss(const psk_lowering *l, const psk_param *params, const char *how);
/* Approximates `params`, and takes them out. */
void psk_give_up(psk_lowering *l, const psk_param *params, const char *how);
/* Takes out `params`, of which nothing will be left. `why` may be NULL. */
void psk_leave_out(psk_lowering *l, const psk_param *params, const char *why);

/* Whether its particles never die, and fade there and back. */
bool psk_pulses(const psk_effect *effect);

/* Whether the effect has this shape, and the target cannot keep it. */
bool psk_lacks_shape(const psk_lowering *l, psk_shape shape);
/* Turns any shape into boxes of position and velocity, whatever the target holds. */
void psk_launch_to_box(psk_lowering *l);
/* NULL if it is not set. */
const psk_curve *psk_curve_of(const psk_effect *effect, psk_param param);
/* The value of a timed curve, or of one over life, at a share of the mean life. */
void psk_curve_in_life(const psk_effect *effect, const psk_curve *curve, double share,
                       double value[4]);
