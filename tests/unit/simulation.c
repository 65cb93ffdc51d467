/* The simulator against closed forms. */
#include "unit/suites.h"

#include "base/number.h"
#include "model/particle.h"
#include "unit/closed_forms.h"

#include <math.h>

#define FLYING ONE "'motion': {'local': true}, "

/* clang-format off */
static const closed_form forms[] = {
    /* alive = rate x life, once the first have died */
    { "'emission': {'rate': 120}, 'lifespan': {'life': 1.5}", 4, ALIVE, 180, 0 },
    { "'emission': {'rate': 120}, 'lifespan': {'life': 1.5}", 0.5, ALIVE, 61, 0 },
    { "'emission': {'rate': 120, 'prerun': 3}, 'lifespan': {'life': 1.5}", 0, ALIVE, 180, 0 },
    { "'emission': {'rate': 120, 'delay': 1}", 0.9, ALIVE, 0, 0 },
    { "'emission': {'gap': 0.001, 'gap_spread': 0.001}", 3, ALIVE, 1000, 60 },
    /* a life scaled by the root of a uniform number has two thirds of its mean */
    { "'emission': {'rate': 3000}, 'lifespan': {'life': 1, 'life_falloff': 0.5}", 2, ALIVE, 2000, 60 },
    /* a fading rate gives rate^2 / (2 fade) in all */
    { "'emission': {'rate': 100, 'rate_fade': 50}, 'lifespan': {'life': 9}", 5, ALIVE, 100, 0 },
    { "'emission': {'rate': 10, 'duration': 1, 'cut_off': true}, 'lifespan': {'life': 9}", 1.01, ALIVE, 0, 0 },
    { "'emission': {'rate': 10, 'duration': 1, 'looping': true}", 7.55, ALIVE, 10, 0 },
    /* a pool that recycles holds the youngest, and one that pauses the oldest */
    { "'emission': {'rate': 100, 'pool': 20}, 'lifespan': {'life': 9}, 'motion': {'velocity': [1, 0, 0]}", 2, X, 0.095, 1e-4 },
    { "'emission': {'rate': 100, 'pool': 20, 'when_full': 'pause'}, 'lifespan': {'life': 9}, 'motion': {'velocity': [1, 0, 0]}", 2, X, 1.905, 1e-4 },
    { "'emission': {'rate': 1e12, 'pool': 20}", 2, ALIVE, 20, 0 },
    { "'emission': {'rate': 1e9}", 2, ALIVE, 1e9, 1e7 },
    /* v t - g t^2 / 2, and v (1 - e^-kt) / k for drag */
    { ONE "'motion': {'velocity': [0, 10, 0], 'gravity': 4}", 2, Y, 12, 1e-4 },
    { ONE "'motion': {'velocity': [2, 0, 0], 'boost': 1}", 3, X, 15, 1e-4 },
    { ONE "'motion': {'velocity': [8, 0, 0], 'speed_growth': -0.4}", 2, X, 10.994, 1e-3 },
    /* dropped from 4, it bounces to bounce^2 of that */
    { ONE "'spawn': {'offset': [0, 4, 0]}, 'motion': {'gravity': 2, 'collides': true, 'dies_on_collision': false, 'bounce': 0.5}", 3, Y, 1, 1e-4 },
    { ONE "'spawn': {'offset': [0, 4, 0]}, 'motion': {'gravity': 2, 'collides': true}", 2.1, ALIVE, 0, 0 },
    { ONE "'motion': {'sway_x': {'start': 0, 'steps': [[4, 2], [0, 1]]}}", 4, X, 2, 1e-4 },
    /* a box of +-1 spreads by 1, a sphere by its radius, and a column by r sqrt(1/3 + 1/12) */
    { MANY "'spawn': {'offset_spread': [1, 1, 1]}", 1, SPREAD, 1, 0.01 },
    { MANY "'spawn': {'shape': 'sphere'}, 'motion': {'speed': 3}", 1, SPREAD, 3, 0.01 },
    { MANY "'spawn': {'shape': 'column', 'radius': 2}", 1, SPREAD, 1.291, 0.02 },
    { MANY "'spawn': {'shape': 'cone', 'cone_angle': 90}, 'motion': {'speed': 3}", 1, Y, 0, 1e-4 },
    { MANY "'spawn': {'shape': 'fan', 'arc': 180, 'heading': 90}, 'motion': {'speed': 1}", 1, X, 2 / PSK_PI, 0.01 },
    { ONE "'spawn': {'shape': 'spray', 'vertical_bias': -0.5}, 'motion': {'speed': 2}", 1, Y, -2, 1e-4 },
    /* a parabola is as high as its scale at half way, and a spiral keeps its radius */
    { FLYING "'flight': {'trajectory': 'linear', 'flight_speed': 4}", 1, Z, 4, 1e-4 },
    { FLYING "'flight': {'trajectory': 'parabolic', 'flight_speed': 5, 'flight_scale': 2.5}", 1, Y, 2.5, 1e-4 },
    { FLYING "'flight': {'trajectory': 'spiral', 'flight_speed': 3, 'flight_scale': 2, 'flight_frequency': 30}", 1, Y, 2, 1e-4 },
    { ONE "'sizing': {'size': 1, 'size_end': 3}", 2.5, SIZE, 1.5, 1e-4 },
    { ONE "'sizing': {'scale': 2, 'scale_rate': 1, 'scale_curve': {'start': 1, 'steps': [[3, 4]]}}", 2, SIZE, 8, 1e-4 },
    { ONE "'coloring': {'color_end': [1, 1, 1, 0], 'swings': 2}", 2.5, ALPHA, 0.5, 1e-4 },
    /* children: at a death, and following each particle */
    { ONE "'motion': {'velocity': [1, 0, 0]}, 'children': [{'trigger': 'death', 'overrides': {'emission': {'rate': 0, 'burst': 30}}}]", 10.5, X, 10, 1e-4 },
    { "'emission': {'rate': 0, 'burst': 3}, 'lifespan': {'life': 9}, 'children': [{'trigger': 'particle', 'overrides': {}}]", 4, ALIVE, 33, 0 },
    { "'emission': {'duration': 1}, 'children': [{'overrides': {}}]", 2.5, ALIVE, 0, 0 },
};
/* clang-format on */

START_TEST(it_agrees_with_the_closed_form)
{
    assert_closed_form(&forms[_i], 1);
}
END_TEST

START_TEST(a_seed_repeats_and_another_differs)
{
    const char *body = "'motion': {'velocity_spread': [1, 1, 1]}";

    ck_assert(moment_of(player_after(body, 2, 1, 5)).spread ==
              moment_of(player_after(body, 2, 1, 5)).spread);
    ck_assert(moment_of(player_after(body, 2, 1, 5)).spread !=
              moment_of(player_after(body, 2, 1, 6)).spread);
}
END_TEST

START_TEST(a_sprite_turns_with_its_spin_and_curve)
{
    const psk_effect *effect = played("'rotation': {'angle': 10, 'spin': 20, "
                                      "'angle_curve': {'start': 0, 'steps': [[8, 4]]}}");
    psk_birth birth = psk_draw_birth(effect, 1);

    ck_assert_double_eq_tol(psk_look_at(effect, &birth, 0.5).angle, 21, 1e-9);
}
END_TEST

START_TEST(a_comparison_sees_what_differs)
{
    const psk_effect *source =
        played("'emission': {'rate': 200}, 'motion': {'velocity': [2, 0, 0]}");
    psk_comparison same = psk_compare(test_arena, source, source, false);
    psk_comparison other =
        psk_compare(test_arena, source,
                    played("'emission': {'rate': 100}, 'spawn': {'offset': [0, 1, 0]}, "
                           "'motion': {'velocity': [2, 0, 0]}"),
                    false);

    ck_assert(same.alive == 0 && same.centre == 0 && same.spread == 0);
    ck_assert_double_eq_tol(other.alive, 0.5, 0.01);
    ck_assert_double_eq_tol(other.centre, 0.5, 0.01);
    ck_assert_double_eq_tol(other.spread, 0, 0.01);
}
END_TEST

START_TEST(a_comparison_tells_width_from_height)
{
    const psk_effect *wide =
        played("'spawn': {'offset_spread': [10, 0, 0]}, 'sizing': {'scale_x': 3}");
    const psk_effect *tall =
        played("'spawn': {'offset_spread': [0, 10, 0]}, 'sizing': {'scale_y': 3}");
    psk_comparison difference = psk_compare(test_arena, wide, tall, true);

    ck_assert_double_eq_tol(difference.spread, sqrt(2.0 / 3), 0.1);
    ck_assert_double_eq_tol(difference.size, 1, 1e-6);
}
END_TEST

TCase *simulation_tests(void)
{
    TCase *tests = tcase_create("simulation");

    tcase_add_loop_test(tests, it_agrees_with_the_closed_form, 0, PSK_COUNT(forms));
    tcase_add_test(tests, a_seed_repeats_and_another_differs);
    tcase_add_test(tests, a_sprite_turns_with_its_spin_and_curve);
    tcase_add_test(tests, a_comparison_sees_what_differs);
    tcase_add_test(tests, a_comparison_tells_width_from_height);
    return tests;
}
