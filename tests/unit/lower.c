/* Each lowering pass by itself, and the arithmetic of ranges. */
#include "unit/suites.h"

#include "base/number.h"
#include "lower/passes.h"
#include "lower/ranges.h"

#include <stdlib.h>

#define TARGET(...) (&(const psk_target){ __VA_ARGS__ })
#define HOLDS(...) TARGET(.also = PSK_PARAMS(__VA_ARGS__))
#define NOTHING TARGET(0)
#define ROUND_SHAPES TARGET(.shapes = PSK_BIT(PSK_COLUMN) | PSK_BIT(PSK_CONE) | PSK_BIT(PSK_SPHERE))
#define VARIED_FAN                                                                                 \
    TARGET(.shapes = PSK_BIT(PSK_FAN), .also = PSK_PARAMS(PSK_SPEED_SPREAD, PSK_OFFSET_SPREAD))
#define WAVES HOLDS(PSK_GAP, PSK_WAVE)
#define LIFE_CURVES TARGET(.has_only_life_curves = true)
#define ORBITS TARGET(.shapes = PSK_BIT(PSK_ORBIT), .loses_offset = true)
#define GRAPHS HOLDS(PSK_COLOR_CURVE, PSK_SCALE, PSK_SCALE_RATE, PSK_SCALE_CURVE)

/* The parent of each child below. It bears 20 particles in all. */
#define PARENT "rate=10 duration=2 life=1 offset=1,0,0 velocity=0,4,0 color=1,0,0,1"

/* A curve's keys are a second apart, with a / between them. After a ~ they are a life apart. */
/* clang-format off */
static const struct {
    psk_pass *pass;
    const psk_target *target;
    const char *before, *after; /* what `after` does not name is not looked at; NAME= is not set */
    const char *lost;           /* in the order of the parameters */
    psk_start start;
} cases[] = {
    { psk_raise_negatives, NOTHING, "rate=-1 delay=2 offset_spread=1,-2,0", "rate=0 delay=2 offset_spread=1,2,0", "rate offset_spread" },
    { psk_wait_to_delay, NOTHING, "delay=1 wait=2", "delay=3 wait=", "" },
    { psk_loop_to_endless, NOTHING, "duration=1 looping=1", "duration=inf looping=", "duration" },
    { psk_loop_to_endless, HOLDS(PSK_LOOPING), "duration=1 looping=1", "duration=1 looping=1", "" },
    { psk_gap_to_rate, NOTHING, "gap=0.25 gap_spread=0.1", "rate=4 gap= gap_spread=", "gap_spread" },
    { psk_gap_to_rate, HOLDS(PSK_GAP), "gap=0.25 gap_spread=0.1", "gap=0.25 gap_spread=0.1", "" },
    /* 3 + 2 + 1 particles, in three ticks */
    { psk_ticked_births_to_rate, NOTHING, "tick=0.1 rate=40 rate_fade=100", "rate=20 duration=0.3", "rate_fade" },
    { psk_ticked_births_to_rate, NOTHING, "tick=0.1 rate=40 delay=1 duration=1", "rate=0 duration=0", "rate duration" },
    { psk_fading_rate_to_steady, NOTHING, "rate=100 rate_fade=50", "rate=50 duration=2 rate_fade=", "rate_fade" },
    { psk_fading_rate_to_steady, HOLDS(PSK_RATE_FADE), "rate=100 rate_fade=50", "rate=100 rate_fade=50", "" },
    { psk_burst_to_run, NOTHING, "rate=0 burst=10", "rate=400 duration=0.025 burst=", "burst" },
    { psk_burst_to_run, NOTHING, "rate=5 duration=2 burst=10", "rate=10 duration=2", "burst" },
    { psk_burst_to_run, HOLDS(PSK_RATE, PSK_BURST), "rate=0 burst=10", "rate=0 burst=10", "" },
    { psk_pulse_to_run, NOTHING, "fade=pulse burst=1 life=2", "rate=0.25 life=4 burst=", "burst life fade" },
    { psk_hidden_to_unborn, NOTHING, "shown=never rate=5", "rate=0", "rate shown" },
    { psk_run_to_burst, HOLDS(PSK_BURST), "rate=5 duration=2", "burst=10 rate=", "rate duration" },
    { psk_fit_target_pool, TARGET(.pool = 200), "rate=500 life=2", "rate=100", "rate" },
    { psk_fit_target_pool, TARGET(.pool = 200), "rate=100 life=2", "rate=100", "" },
    { psk_match_cut_off, TARGET(.cuts_off = true), "rate=8 duration=1 life=2", "pool=8 duration=2.5", "duration" },
    { psk_match_cut_off, NOTHING, "duration=1 cut_off=1", "duration=1 cut_off=", "cut_off" },

    { psk_endless_life_to_long, NOTHING, "tick=0.1 life_wraps=1 rate=10 pool=50", "life=5 tick=", "pool tick life_wraps" },
    { psk_full_pool_to_life, NOTHING, "rate=100 pool=100 life=2 size=1 size_end=3", "life=1 size_end=2 pool=", "pool life size_end" },
    { psk_full_pool_to_life, HOLDS(PSK_POOL), "rate=100 pool=100 life=2", "life=2 pool=100", "" },
    /* the mean of a root is 2/3, and its variance 1/18 */
    { psk_lives_to_range, NOTHING, "life=3 life_falloff=0.5", "life=2 life_spread=1.2247", "life life_falloff" },
    /* over 4 ticks, a particle is drawn after 1.5 moves on average, and not 2 */
    { psk_lives_to_range, NOTHING, "tick=0.1 life=0.4 speed=8", "life=0.4 speed=6 tick=", "speed tick" },
    { psk_lives_to_range, NOTHING, "life=2 life_spread=1", "life=2 life_spread=1", "" },
    { psk_full_pool_to_rate, NOTHING, "rate=100 pool=50 when_full=pause life=2", "rate=25 pool=", "rate pool when_full" },
    { psk_full_pool_to_rate, NOTHING, "rate=10 pool=50 life=2", "rate=10 pool=", "" },
    { psk_life_range_to_mean, NOTHING, "life=2 life_spread=1", "life=2 life_spread=", "life_spread" },
    { psk_time_to_ticks, TARGET(.tick = 0.1), "life=2 delay=0.26", "life=2 delay=0.3", "delay" },
    { psk_time_to_ticks, TARGET(.tick = 0.1, .skips = true), "rate=20 life=0.5", "life=0.4", "life" },

    { psk_flight_to_offset, NOTHING, "trajectory=linear offset=1,0,0 flight_offset=0,2,0", "offset=1,2,0", "flight_offset" },
    { psk_flatten, TARGET(.is_flat = true), "offset=1,2,3 velocity=1,2,0", "offset=1,2,0 velocity=1,2,0", "offset" },
    { psk_flatten, NOTHING, "offset=1,2,3", "offset=1,2,3", "" },
    /* t + t^2 / 2 is 4 after 2 seconds */
    { psk_speed_growth_to_speed, NOTHING, "life=3 boost=1 velocity=1,0,0", "velocity=2,0,0 boost=", "boost" },
    { psk_speed_growth_to_speed, HOLDS(PSK_SPEED_GROWTH), "speed_growth=1 velocity=1,0,0", "velocity=1,0,0 speed_growth=1", "" },
    { psk_gravity_to_acceleration, NOTHING, "gravity=3 acceleration=1,1,0", "acceleration=1,-2,0 gravity=", "" },
    { psk_acceleration_to_gravity, NOTHING, "gravity=3 acceleration=1,1,0", "gravity=2 acceleration=", "acceleration" },

    { psk_shape_to_box, NOTHING, "shape=column direction=0,2,0 speed=3 radius=2", "shape= velocity=0,6,0 velocity_spread=0,3,0 offset_spread=1.4142,1,1.4142", "radius" },
    { psk_shape_to_box, TARGET(.shapes = PSK_BIT(PSK_FAN)), "shape=fan arc=90 speed=3", "shape=fan arc=90 speed=3 velocity=", "" },
    { psk_box_to_shape, ROUND_SHAPES, "velocity=0,6,0 velocity_spread=0,3,0", "shape=column speed=6 direction=0,1,0", "" },
    { psk_box_to_shape, ROUND_SHAPES, "velocity_spread=1,1,1", "shape=sphere", "velocity_spread" },
    /* a cone would match the velocity better, but lay the width along the fall */
    { psk_box_to_shape, ROUND_SHAPES, "life=2 offset_spread=10,0,0 velocity=0,-10,0", "shape=column radius=11.314 direction=0,-1,0", "offset_spread velocity" },
    { psk_box_to_shape, TARGET(.shapes = PSK_BIT(PSK_FAN)), "velocity=3,0,0", "shape=fan speed=3 heading=90 arc=0", "" },
    { psk_box_to_shape, TARGET(.shapes = PSK_BIT(PSK_SPRAY)), "velocity=0,4,0", "shape=spray speed=4 vertical_bias=1 horizontal_spread=0", "velocity" },

    { psk_late_start_to_delay, HOLDS(PSK_DELAY), "rate=4 duration=2 starts_late=1", "delay=0.25 duration=1.75 starts_late=", "" },
    { psk_late_start_to_delay, NOTHING, "rate=4 duration=2 starts_late=1", "delay= duration=1.75", "rate starts_late" },
    { psk_late_start_to_delay, TARGET(.tick = 0.25), "rate=4 duration=2 starts_late=1", "delay= duration=2", "" },
    /* of lives from -2 to 4, two thirds are seen */
    { psk_unseen_births_to_rate, NOTHING, "rate=30 life=1 life_spread=3", "rate=20 life=2 life_spread=2", "life life_spread" },
    { psk_unseen_births_to_rate, NOTHING, "rate=30 life=1 life_spread=1", "rate=30 life=1", "" },
    { psk_frames_to_duration, NOTHING, "duration=0.09 stepping=births-first", "duration=0.1", "" },
    { psk_short_run_to_tick, TARGET(.tick = 0.1), "rate=1000 duration=0.01", "rate=100 duration=0.1", "duration" },
    { psk_burst_to_wave, WAVES, "rate=0 burst=10", "wave=10 gap=0.025 duration=0.025 burst= rate=", "" },
    { psk_rate_to_waves, WAVES, "rate=20", "gap=0.05 wave= rate=", "" },
    { psk_rate_to_waves, WAVES, "rate=2500", "gap=0.0012 wave=3", "rate" },
    { psk_rate_to_waves, WAVES, "rate=2500 wave=2", "gap=0.0012 wave=6", "rate" },
    { psk_gap_to_rate, WAVES, "rate=20 wave=5", "rate=20 wave=", "wave" },
    { psk_rate_to_waves, HOLDS(PSK_RATE), "rate=20", "rate=20 gap=", "" },

    /* half of the draws are 0, and the rest have a mean of 2 */
    { psk_clamped_ends_to_ranges, NOTHING, "size=0 size_spread=4 size_end=3 size_end_spread=1", "size=1 size_spread=2.236 size_end=3", "size size_spread" },
    { psk_clamped_ends_to_ranges, NOTHING, "color=1,0.5,0,1 color_spread=0.4,0.4,0,0 clamps_ends=1", "color=0.9,0.5,0,1 clamps_ends=", "color color_spread" },
    { psk_end_spreads_to_one, NOTHING, "size=9 size_spread=3 size_end=9 size_end_spread=4", "size_spread=2.887 size_end_spread=", "size_spread size_end_spread" },
    { psk_angle_end_to_spin, HOLDS(PSK_SPIN), "life=2 angle=10 angle_end=90 angle_end_spread=20", "angle=10 spin=40 spin_spread=10 angle_end=", "" },
    { psk_angle_end_to_spin, HOLDS(PSK_SPIN), "life=2 life_spread=1 angle_end=90", "spin=45", "angle_end" },

    { psk_color_to_life_curves, LIFE_CURVES, "life=3 life_spread=1 color=1,0,0,1 color_end=0,0,1,0", "color_curve=~1,0,0,1/0,0,1,1 opacity_curve=~1/0 color_end=", "" },
    { psk_color_to_life_curves, LIFE_CURVES, "color=1,0,0,0.5", "color=1,0,0,1 opacity=0.5 color_curve= opacity_curve=", "" },
    { psk_color_to_life_curves, LIFE_CURVES, "life_spread=0.5 color_curve=1,0,0,1/0,0,1,0", "", "color_curve" },
    { psk_size_to_life_curve, LIFE_CURVES, "life=2 size=2 scale_rate=0.5", "size=4 scale_curve=~0.5/1 scale_rate=", "" },
    { psk_size_to_life_curve, LIFE_CURVES, "size=4 size_spread=1", "size=4 scale_spread=0.25 size_spread=", "" },
    { psk_size_to_life_curve, LIFE_CURVES, "size=2 scale_x=4", "size=4 scale_x=", "size scale_x" },

    { psk_speed_growth_to_life_curve, LIFE_CURVES, "life=2 boost=1", "speed_curve=~1/3 boost=", "" },
    { psk_speed_growth_to_life_curve, LIFE_CURVES, "life=2 boost=1 gravity=1", "speed_curve= boost=1", "" },

    { psk_forces_to_flight, NOTHING, "shape=fan speed=4 radial_acceleration=-2", "shape=fan heading=0 arc=0 radial_acceleration=", "radial_acceleration" },
    { psk_forces_to_flight, HOLDS(PSK_RADIAL, PSK_TANGENTIAL), "shape=fan speed=4 radial_acceleration=-2", "radial_acceleration=-2", "" },
    { psk_orbit_to_flight, TARGET(.shapes = PSK_BIT(PSK_RING)), "shape=orbit arc=360 life=2 orbit_radius=6 orbit_radius_end=0 orbit_speed=90", "shape=ring radius=6 min_radius=6 outward=1 heading=180 speed=3 orbit_speed=", "shape arc orbit_radius orbit_radius_end orbit_speed" },

    { psk_inherited_color_to_own, NOTHING, "inherit_color=1", "color=1,0,0,1 inherit_color=", "inherit_color", { .from = PSK_AT_DEATH } },
    { psk_place_child, NOTHING, "offset=1,0,0", "offset=1,2,0", "", { .at = { .n = { 0, 2, 0 } } } },
    { psk_change_trigger, NOTHING, "rate=30 duration=1", "rate=300 duration=2 delay=1 offset=1,4,0", "rate duration", { .from = PSK_AT_DEATH, .to = PSK_WITH_EMITTER } },
    { psk_change_trigger, NOTHING, "rate=30", "rate=3 offset=-1,0,0", "rate", { .from = PSK_WITH_EMITTER, .to = PSK_WITH_PARTICLE } },

    { psk_lines_to_sprites, NOTHING, "primitive=line size=8", "size=0.25 primitive=", "primitive" },
    { psk_match_aspect, NOTHING, "size=1 aspect=4", "size=2 aspect=", "aspect" },
    { psk_match_fade, TARGET(.fade = PSK_FULL_LIFE), "life_spread=0.5 color_end=0,0,0,0", "fade=", "color_end" },
    { psk_match_fade, TARGET(.fade = PSK_FULL_LIFE), "life_spread=0.5 fade=own-life", "fade=", "" },
    { psk_opacity_to_alpha, NOTHING, "color=1,1,1,0.8 color_end=0,0,0,0.4 opacity=0.5", "color=1,1,1,0.4 color_end=0,0,0,0.2 opacity=", "" },
    { psk_color_range_to_middle, NOTHING, "color_spread=0.1,0,0,0", "color_spread=", "color_spread" },
    { psk_size_range_to_middle, NOTHING, "size_spread=1", "size_spread=", "size_spread" },
    { psk_narrow_color_range, TARGET(.overflows_colors = true), "color=0.5,0.9,0,1 color_spread=0.2,0.2,0.2,0", "color_spread=0.2,0.1,0,0", "color_spread" },
    { psk_round_colors, TARGET(.has_byte_colors = true), "color=0.2,0.4,0,1 color_end=0.01,0,0,0", "color_end=0.011765,0,0,0", "color_end" },
    { psk_match_blend, TARGET(.blends = PSK_BIT(PSK_ALPHA) | PSK_BIT(PSK_ADDITIVE)), "blend=screen", "blend=additive", "blend" },

    { psk_swings_to_curves, GRAPHS, "life=4 swings=2 size=1 size_end=3", "scale_curve=1/2/1 size= swings=", "size_end swings" },
    { psk_swings_to_mean, NOTHING, "life=4 swings=2 size=1 size_end=3", "size=1.5 size_end=1.5 swings=", "size size_end swings" },
    { psk_color_curve_to_ends, NOTHING, "color_curve=1,0,0,1/0,0,1,0", "color=1,0,0,1 color_end=0,0,1,0 color_curve=", "" },
    { psk_color_curve_to_ends, NOTHING, "life=2 color_curve=0,0,0,1/1,1,1,1/0,0,0,1", "color=0.5,0.5,0.5,1 color_end=0.5,0.5,0.5,1", "color_curve" },
    { psk_color_curve_to_ends, NOTHING, "life_spread=0.5 color_curve=1,0,0,1/0,0,1,0", "color_end=0,0,1,0", "color_curve" },
    { psk_color_curve_to_ends, GRAPHS, "life=2 color_curve=0,0,0,1/1,1,1,1/0,0,0,1", "color_curve=0,0,0,1/1,1,1,1/0,0,0,1", "" },
    { psk_scale_to_size_ends, NOTHING, "life=2 size=2 scale=3 scale_rate=1", "size=6 size_end=10 scale=", "" },
    { psk_scale_to_size_ends, NOTHING, "size=2 scale_x=4", "size=4 size_end=4", "scale_x" },
    { psk_color_ends_to_curve, GRAPHS, "color=1,0,0,1 color_end=0,0,1,0", "color_curve=1,0,0,1/0,0,1,0 color=", "" },
    { psk_size_ends_to_scale, GRAPHS, "life=2 size=2 size_end=6", "scale=2 scale_rate=2 size=", "" },
    { psk_size_fade_to_range, NOTHING, "size=2 size_end=6", "size=4 size_spread=2 size_end=", "size size_end" },
    { psk_color_fade_to_range, NOTHING, "color=1,0,0,1 color_end=0,0,1,0", "color=1,0,0,1 opacity=0.5 opacity_spread=0.5", "color color_end" },
    { psk_lasting_spreads_to_ends, HOLDS(PSK_SIZE_END_SPREAD), "size_spread=1", "size_spread=1 size_end_spread=1", "size_spread" },

    { psk_waves_to_gap, NOTHING, "gap=1 wave=8 chance=0.5 duration=2.5", "gap=0.25 duration=3 wave= chance=", "wave chance" },
    { psk_waves_to_gap, NOTHING, "gap=1 wave=8 duration=0.5", "burst=8 rate=0 gap=", "" },
    { psk_waves_to_gap, HOLDS(PSK_WAVE), "gap=1 wave=8", "gap=1 wave=8", "" },
    { psk_full_pool_to_duration, NOTHING, "rate=100 pool=10 when_full=drop duration=0.5", "rate=100 duration=0.1 pool=", "duration" },
    { psk_ring_to_fan, NOTHING, "shape=ring radius=2 outward=1 speed=1", "shape=fan arc=360 radius=2 outward=", "" },
    { psk_ring_to_fan, NOTHING, "shape=ring radius=2 min_radius=2 speed=1", "shape=fan offset_spread=2.449,2.449,0 radius=", "shape radius min_radius" },
    { psk_ring_to_fan, NOTHING, "shape=ring outward=1 speed=1 wave=3 bearing=10 bearing_step=20", "heading=30 arc=56.569", "bearing bearing_step" },
    { psk_box_to_shape, VARIED_FAN, "velocity=0,4,0 velocity_spread=0,1,0 offset_spread=2,0,0", "shape=fan speed=4 speed_spread=1 arc=0 offset_spread=2,0,0", "" },
    { psk_box_to_shape, VARIED_FAN, "velocity_spread=1,1,0", "arc=360", "velocity_spread" },
    { psk_shape_to_box, NOTHING, "shape=fan speed=4 speed_spread=1", "velocity=0,4,0 velocity_spread=0,1,0", "shape speed_spread" },
    { psk_speed_range_to_middle, TARGET(.shapes = PSK_BIT(PSK_FAN)), "shape=fan speed_spread=1", "speed_spread=", "speed_spread" },
    { psk_speed_curve_to_boost, NOTHING, "life=2 speed=3 speed_curve=~2/1", "speed=6 boost=-0.25 speed_curve=", "" },
    { psk_boost_to_force, HOLDS(PSK_RADIAL), "shape=fan arc=360 speed=6 boost=-0.25", "radial_acceleration=-1.5 boost=", "" },
    { psk_boost_to_force, HOLDS(PSK_RADIAL), "velocity=0,6,0 boost=-0.25", "acceleration=0,-1.5,0 boost=", "boost" },
    { psk_max_speed_to_pull, NOTHING, "velocity=0,-4,0 gravity=9 max_speed=2", "velocity=0,-2,0 gravity=0 max_speed=", "gravity max_speed" },
    { psk_max_speed_to_pull, NOTHING, "velocity=0,-4,0 gravity=9 max_speed=20", "gravity=9 max_speed=", "" },
    { psk_match_facing, HOLDS(PSK_ANGLE), "shape=fan heading=30 facing=launch", "angle=-60 facing=", "" },
    { psk_match_facing, HOLDS(PSK_FACING), "gravity=1 facing=flight", "facing=flight", "" },
    { psk_match_facing, NOTHING, "facing=launch", "facing= angle=", "facing" },
    { psk_spin_acceleration_to_spin, HOLDS(PSK_SPIN), "life=2 spin=10 spin_acceleration=5", "spin=15", "spin_acceleration" },
    { psk_spin_to_angle_end, HOLDS(PSK_ANGLE_END), "life=2 angle=5 spin=10 spin_spread=3", "angle_end=25 angle_end_spread=6 spin=", "" },
    { psk_opacity_curve_to_color, NOTHING, "opacity_curve=~1/0 color_curve=~1,0,0,1/0,0,1,1", "color_curve=~1,0,0,1/0,0,1,0 opacity_curve=", "" },
    { psk_curves_to_timed, GRAPHS, "scale_curve=~1/3 life_spread=1", "scale_curve=1/3/3", "scale_curve" },
    { psk_color_curve_to_ends, NOTHING, "life=3 life_spread=1 color_curve=~1,0,0,1/0,0,1,0", "color_end=0,0,1,0", "" },
    { psk_scale_to_size_ends, HOLDS(PSK_SIZE_END_SPREAD), "scale_spread=0.5 scale_curve=~2/4", "size=2 size_spread=1 size_end=4 size_end_spread=2", "scale_spread" },
    { psk_ring_to_orbit, ORBITS, "shape=fan arc=360 radius=2 min_radius=2 speed=3 life=2", "shape=orbit arc=360 orbit_radius=2 orbit_radius_end=8 speed=", "" },
    { psk_ring_to_orbit, ORBITS, "shape=fan radius=2 min_radius=2", "shape=fan", "", { .from = PSK_AT_DEATH } },
    { psk_orbit_to_flight, ORBITS, "shape=orbit arc=360 orbit_radius=6", "shape=fan radius=6 orbit_radius=", "shape arc orbit_radius", { .from = PSK_AT_DEATH } },
    { psk_orbit_to_flight, ORBITS, "shape=orbit orbit_radius=6 boost=1", "shape=orbit orbit_radius=6 boost=", "boost" },
    { psk_forces_to_flight, NOTHING, "shape=fan life=1e9 speed=4 radial_acceleration=1e9", "shape=fan radial_acceleration=", "speed radial_acceleration" },
    { psk_ring_to_orbit, ORBITS, "shape=fan radius=2 min_radius=2 gravity=1", "shape=fan", "" },
    { psk_offset_to_orbit, ORBITS, "offset=0,5,0 velocity=0,2,0", "shape=orbit heading=0 orbit_radius=5 orbit_radius_end=7 offset=", "offset velocity" },
    { psk_offset_to_orbit, ORBITS, "offset=0,0.1,0 velocity=0,2,0", "shape= offset=0,0.1,0", "" },
    /* the mean of a root is 2/3, and 3/4 where the long lives count for more */
    { psk_lives_to_range, HOLDS(PSK_COLOR_END), "fade=full-life life=3 life_falloff=0.5 size=0 size_end=24", "size=7 size_end=24", "life life_falloff size" },
    { psk_drop_the_rest, HOLDS(PSK_RATE), "rate=5 spin=1", "rate=5 spin=", "spin" },
};
/* clang-format on */

static psk_value value_of(psk_param param, const char *text)
{
    const psk_field *row = &psk_params[param];
    psk_curve *curve = PSK_NEW(test_arena, psk_curve);
    psk_value value = { .curve = strchr(text, '/') ? curve : NULL };

    if (row->choices)
        return psk_parse_value(row, text);
    curve->is_over_life = *text == '~';
    text += curve->is_over_life;
    for (char *end = NULL; !end || *end;) {
        for (size_t i = 0; i < psk_width_of(row->type); i++)
            value.n[i] = strtod(end ? end + 1 : text, &end);
        psk_add_point(test_arena, curve, value.n, 4, curve->points.count > 0);
    }
    return value;
}

/* Sets `named[param]` for each that the text names. */
static psk_effect *effect_with(const char *text, bool named[PSK_PARAM_COUNT])
{
    psk_effect *effect = psk_effect_new(test_arena, NULL);

    for (; *text; text += strcspn(text, " "), text += *text == ' ') {
        size_t name = strcspn(text, "=");
        psk_param param = psk_param_named(psk_strndup(test_arena, text, name));
        const char *value = psk_strndup(test_arena, text + name + 1, strcspn(text, " ") - name - 1);

        ck_assert_msg(param != PSK_NO_PARAM, "%s", text);
        named[param] = true;
        if (*value)
            psk_set(effect, param, value_of(param, value));
    }
    return effect;
}

static const char *shown(const psk_value *value)
{
    return value ? psk_replace(test_arena, psk_show_value(test_arena, value, 4), "-0,", "0,")
                 : "not set";
}

START_TEST(a_pass_takes_away_only_what_the_target_lacks)
{
    bool given[PSK_PARAM_COUNT] = { 0 };
    bool named[PSK_PARAM_COUNT] = { 0 };
    const psk_effect *before = effect_with(cases[_i].before, given);
    const psk_effect *after = effect_with(cases[_i].after, named);
    psk_lowering parent = psk_steady(effect_with(PARENT, given), (psk_start){ 0 });
    psk_lowering l =
        psk_start_lowering(before, cases[_i].target, (psk_fields){ 0 }, cases[_i].start);
    psk_text lost = { .arena = test_arena };

    l.start.parent = &parent;
    l.ledger = psk_ledger_new(test_arena);
    cases[_i].pass(&l);
    PSK_EACH_PARAM (param) {
        const char *got = shown(l.effect->values[param]);

        ck_assert_msg(!named[param] || psk_equal(got, shown(after->values[param])), "%s: %s is %s",
                      cases[_i].before, psk_params[param].name, got);
        psk_keep(l.ledger, l.effect->values[param]);
    }
    PSK_EACH_PARAM (param) {
        const psk_value *value = before->values[param];

        if (value && (psk_is_lost(l.ledger, value) ||
                      (!value->idle && psk_verdict_on(l.ledger, value).fate != PSK_KEPT)))
            psk_putf(&lost, "%s%s", lost.size > 0 ? " " : "", value->name);
    }
    ck_assert_msg(psk_equal(psk_string(&lost), cases[_i].lost), "%s: lost %s", cases[_i].before,
                  psk_string(&lost));
}
END_TEST

START_TEST(a_loop_does_not_repeat_a_burst)
{
    bool named[PSK_PARAM_COUNT];
    psk_lowering l =
        psk_steady(effect_with("rate=0 burst=10 duration=1 looping=1", named), (psk_start){ 0 });

    ck_assert_double_eq_tol(psk_births(l.effect), 10, 1e-9);
    ck_assert_double_eq_tol(psk_most_alive(l.effect), 10, 1e-9);
}
END_TEST

START_TEST(a_target_holds_the_rows_that_its_engine_reads)
{
    static const psk_field inner[] = { { "c", .param = PSK_SPIN, .spread = PSK_SPIN_SPREAD } };
    static const psk_field rows[] = {
        { "a", .param = PSK_RATE, .members = PSK_FIELDS(inner) },
        { "b", .param = PSK_DELAY, .kinds = PSK_BIT(PSK_SPLASH) },
    };
    psk_target target = { .kind = PSK_UNIT,
                          .also = PSK_PARAMS(PSK_LIFE),
                          .lacks = PSK_PARAMS(PSK_SPIN) };
    psk_lowering l = psk_start_lowering(psk_effect_new(test_arena, NULL), &target,
                                        (psk_fields)PSK_FIELDS(rows), (psk_start){ 0 });

    PSK_EACH_PARAM (param)
        ck_assert_int_eq(l.holds[param],
                         param == PSK_RATE || param == PSK_LIFE || param == PSK_SPIN_SPREAD);
}
END_TEST

START_TEST(ranges_keep_means_and_variances)
{
    bool named[PSK_PARAM_COUNT];
    psk_box a = { psk_vector_of(1, 0, 0), psk_vector_of(3, 0, 0) };
    psk_box sum = psk_add_boxes(a, psk_scaled_box(a, -4.0 / 3));
    psk_box half_turn = psk_launch_box(effect_with("shape=fan arc=180", named));
    psk_box ray = psk_birth_box((psk_box){ .middle.y = 1 }, 1, 5);

    ck_assert_double_eq_tol(sum.middle.x, -1.0 / 3, 1e-12);
    ck_assert_double_eq_tol(sum.spread.x, 5, 1e-12);
    ck_assert_double_eq_tol(psk_mean_square(a), 4, 1e-12);
    ck_assert_double_eq_tol(psk_spread_of(4, 1), 3, 1e-12);
    ck_assert_double_eq_tol(half_turn.middle.y, 2 / PSK_PI, 1e-4);
    ck_assert_double_eq_tol(half_turn.spread.x, sqrt(1.5), 1e-4);
    ck_assert_double_eq_tol(psk_mean_square(half_turn), 1, 1e-9);
    ck_assert_double_eq_tol(ray.middle.y, 3, 1e-12);
    ck_assert_double_eq_tol(ray.spread.y, 2, 1e-12);
}
END_TEST

TCase *lower_tests(void)
{
    TCase *tests = tcase_create("lower");

    tcase_add_loop_test(tests, a_pass_takes_away_only_what_the_target_lacks, 0, PSK_COUNT(cases));
    tcase_add_test(tests, a_loop_does_not_repeat_a_burst);
    tcase_add_test(tests, a_target_holds_the_rows_that_its_engine_reads);
    tcase_add_test(tests, ranges_keep_means_and_variances);
    return tests;
}
