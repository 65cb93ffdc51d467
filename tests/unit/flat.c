/* The parameters of 2D engines, against values that are worked out by hand. */
#include "unit/suites.h"

#include "diag/limits.h"
#include "model/particle.h"
#include "unit/closed_forms.h"

#define STEPPED(order) "'emission': {'rate': 0, 'burst': 1, 'stepping': '" order "'}, "
#define RIGHTWARD "'motion': {'velocity': [1, 0, 0]}"

/* clang-format off */
static const closed_form forms[] = {
    { "'emission': {'gap': 0.5, 'wave': 7}, 'lifespan': {'life': 9}", 1.2, ALIVE, 21, 0 },
    { "'emission': {'gap': 0.5, 'wave': 7, 'pool': 10, 'when_full': 'drop', 'stepping': 'births-last'}", 0.6, ALIVE, 10, 0 },
    { "'emission': {'gap': 0.01, 'wave': 100, 'chance': 0.25}", 0.995, ALIVE, 2500, 150 },
    { "'emission': {'rate': 10, 'starts_late': true}", 0.25, ALIVE, 2, 0 },
    { "'emission': {'gap': 0.1, 'starts_late': true}", 0.25, ALIVE, 2, 0 },
    /* the two were born at 0.1 and 1 */
    { "'emission': {'rate': 10, 'pool': 2, 'when_full': 'drop'}, " RIGHTWARD, 1.05, X, 0.5, 1e-4 },
    /* born in frame 7 and gone in frame 36; the counter stood still, so the next comes in frame 43 */
    { "'emission': {'rate': 9, 'pool': 1, 'when_full': 'pause', 'starts_late': true, 'stepping': 'births-first'}, "
      "'lifespan': {'life': 0.49}, " RIGHTWARD, 1, X, 18.0 / 60, 1e-4 },
    /* g (1 + 2 + ... + 30) / 60^2, against g t^2 / 2 */
    { STEPPED("births-first") "'motion': {'gravity': 6}", 0.5, Y, -0.775, 1e-4 },
    { STEPPED("births-last") "'motion': {'gravity': 6}", 0.5, Y, -0.75, 1e-4 },
    { STEPPED("births-last") RIGHTWARD, 0.51, X, 0.51, 1e-4 },
    /* a life that runs out in frame 7 */
    { STEPPED("births-last") "'lifespan': {'life': 0.105}", 0.12, ALIVE, 0, 0 },
    { STEPPED("deaths-late") "'lifespan': {'life': 0.105}, " RIGHTWARD, 0.12, X, 0.105, 1e-4 },
    { STEPPED("deaths-late") "'lifespan': {'life': 0.105}", 0.135, ALIVE, 0, 0 },
    { ONE "'spawn': {'shape': 'ring', 'radius': 2, 'min_radius': 2, 'bearing': 90, 'bearing_step': 45, 'outward': true}, 'motion': {'speed': 1}", 1, X, 3, 1e-4 },
    { "'emission': {'gap': 9, 'wave': 2}, 'spawn': {'shape': 'ring', 'radius': 2, 'min_radius': 2, 'bearing_step': 90}", 0.5, X, 1, 1e-4 },
    /* even in radius and not in area, so r / sqrt(3) */
    { MANY "'spawn': {'shape': 'ring', 'radius': 3}", 1, SPREAD, 1.732, 0.02 },
    /* (3 x 1.5 + 1 x 10.5) / 4 */
    { MANY "'spawn': {'shape': 'chain', 'lines': [[[0, 0], [3, 0]], [[10, 0], [11, 0]]]}", 1, X, 3.75, 0.1 },
    { ONE "'spawn': {'shape': 'orbit'}, 'motion': {'orbit_radius': 2, 'orbit_radius_end': 4, 'orbit_speed': 18, 'gravity': 9}", 5, X, 3, 1e-4 },
    { MANY "'spawn': {'shape': 'fan'}, 'motion': {'speed_spread': 3}", 1, SPREAD, 1.732, 0.02 },
    { ONE "'motion': {'velocity': [2, 0, 0], 'speed_curve': {'over': 'life', 'start': 1, 'steps': [[0, 1]]}}", 5, X, 7.5, 0.01 },
    /* 1 in the second that it takes to reach the limit, and then 2 in each */
    { ONE "'motion': {'acceleration': [2, 0, 0], 'max_speed': 2}", 3, X, 5, 1e-3 },
    { ONE "'spawn': {'shape': 'fan', 'radius': 1, 'min_radius': 1}, 'motion': {'radial_acceleration': 2}", 2, Y, 5, 1e-3 },
    { ONE "'spawn': {'shape': 'fan', 'radius': 100, 'min_radius': 100}, 'motion': {'tangential_acceleration': 2}", 1, X, 1, 1e-3 },
    /* the mean of max(4 U, 0) is 1, and of min(1 + U / 2, 1) is 7/8 */
    { MANY "'sizing': {'size': 0, 'size_end': 0, 'size_end_spread': 4}", 5, SIZE, 0.5, 0.02 },
    { MANY "'coloring': {'color_spread': [0, 0, 0, 0.5], 'color_end': [1, 1, 1, 0], 'color_end_spread': [0, 0, 0, 0], 'clamps_ends': true}", 5, ALPHA, 0.4375, 0.005 },
    { ONE "'coloring': {'opacity_curve': {'over': 'life', 'stepped': true, 'start': 1, 'steps': [[0.25, 0.5], [0, 0.5]]}}", 9, ALPHA, 0.25, 1e-4 },
    { ONE "'coloring': {'opacity_curve': {'over': 'life', 'start': 1, 'steps': [[0.25, 0.5]]}}", 9, ALPHA, 0.25, 1e-4 },
    { ONE "'rotation': {'angle': 10, 'angle_end': 110}", 2, ANGLE, 30, 1e-3 },
    { ONE "'rotation': {'spin': 10, 'spin_acceleration': 4}", 3, ANGLE, 48, 1e-3 },
    { ONE "'spawn': {'shape': 'fan', 'heading': 30}, 'rotation': {'facing': 'launch'}", 1, ANGLE, -60, 1e-3 },
    { ONE "'motion': {'velocity': [2, 0, 0], 'gravity': 1}, 'rotation': {'facing': 'flight'}", 2, ANGLE, 45, 1e-3 },
};

static const char *const extremes[] = {
    "'emission': {'gap': 1e-30, 'wave': 2000000000, 'chance': 1e-9, 'stepping': 'births-last'}",
    "'emission': {'gap': 1e-9, 'wave': 2000000000}, 'lifespan': {'life': 0}",
    "'emission': {'rate': 1e60, 'pool': 5, 'when_full': 'drop', 'stepping': 'deaths-late'}, 'lifespan': {'life': 0}",
    "'emission': {'rate': 1e60, 'pool': 5, 'stepping': 'births-first'}",
    "'motion': {'speed_growth': 1e60, 'radial_acceleration': 1e60, 'velocity': [1e-60, 0, 0]}, 'rotation': {'facing': 'flight'}",
    "'spawn': {'shape': 'orbit'}, 'motion': {'orbit_radius_end': 1, 'orbit_speed': 1e60}, 'rotation': {'facing': 'flight'}",
};
/* clang-format on */

START_TEST(it_agrees_with_the_sum_in_long_steps_and_short)
{
    assert_closed_form(&forms[_i], 1);
    assert_closed_form(&forms[_i], 21);
}
END_TEST

START_TEST(one_particle_is_where_the_player_puts_it)
{
    if (!psk_starts_with(forms[_i].effect, ONE))
        return;

    const psk_effect *effect = played(forms[_i].effect);
    const psk_particle *shown =
        sim_emitter(player_after(forms[_i].effect, forms[_i].time, 1, 1), 0)->particles;
    psk_birth birth = psk_draw_birth(effect, 1);
    psk_vector position = psk_motion_at(effect, &birth, forms[_i].time).position;

    ck_assert_double_eq_tol(position.x, shown->position[0], 0.01);
    ck_assert_double_eq_tol(position.y, shown->position[1], 0.01);
    ck_assert_double_eq_tol(psk_look_at(effect, &birth, forms[_i].time).angle, shown->angle, 0.01);
}
END_TEST

START_TEST(extreme_values_give_finite_particles)
{
    psk_player *player = sim_player_new(test_arena, played(extremes[_i]), 1, 1000);

    sim_step(player, 0.5);

    const psk_emitter *emitter = sim_emitter(player, 0);

    ck_assert_uint_le(emitter->count, 3000);
    for (size_t i = 0; i < emitter->count; i++)
        ck_assert(isfinite(emitter->particles[i].position[0] + emitter->particles[i].angle));
}
END_TEST

START_TEST(each_particle_shows_its_flipbook_at_its_age)
{
    /* They are 3.5, 2.5, 1.5 and 0.5 seconds old. */
    psk_player *player =
        player_after("'emission': {'rate': 1}, 'lifespan': {'life': 4}, 'drawing': "
                     "{'texture_order': 'in-turn', 'textures': ["
                     "{'frames': ['a.png', 'b.png', 'c.png'], 'frame_rate': 1, 'loops': true}, "
                     "{'frames': ['b.png', 'd.png']}]}",
                     3.5, 1, 1);
    size_t images[5];

    ck_assert_uint_eq(sim_frames(player, 0, images, 5), 4);
    ck_assert_mem_eq(images, ((size_t[]){ 0, 3, 1, 1 }), 4 * sizeof *images);
    ck_assert_uint_eq(sim_frames(player, 0, images, 2), 2);
    ck_assert_uint_eq(sim_frames(player, 1, images, 5), 0);
}
END_TEST

TCase *flat_tests(void)
{
    TCase *tests = tcase_create("flat");

    tcase_add_loop_test(tests, it_agrees_with_the_sum_in_long_steps_and_short, 0, PSK_COUNT(forms));
    tcase_add_loop_test(tests, one_particle_is_where_the_player_puts_it, 0, PSK_COUNT(forms));
    tcase_add_loop_test(tests, extreme_values_give_finite_particles, 0, PSK_COUNT(extremes));
    tcase_add_test(tests, each_particle_shows_its_flipbook_at_its_age);
    return tests;
}
