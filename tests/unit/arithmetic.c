/* The simulator's ticks, flights and estimates, against sums that are done by hand. */
#include "unit/suites.h"

#include "compare/cost.h"
#include "diag/limits.h"
#include "sim/counting.h"
#include "sim/flight.h"
#include "sim/player.h"

#define TICK 0.025
#define A_TICK(amount) ((amount) / TICK)
#define A_TICK_SQUARED(amount) ((amount) / TICK / TICK)

enum { MOST_SETTINGS = 5 };

typedef struct {
    psk_param param;
    double number; /* of a vector, its X */
} setting;

typedef enum { ALIVE, X, Y, SIZE } quantity;

/* A particle is born in one tick, and first moves in the next. */
/* clang-format off */
static const struct {
    const char *what;
    setting settings[MOST_SETTINGS];
    int ticks;
    quantity of;
    double expected;
} sums[] = {
    { "parts of a birth are carried", { { PSK_RATE, A_TICK(0.25) } }, 11, ALIVE, 2 },
    { "a life is whole ticks", { { PSK_RATE, A_TICK(1) }, { PSK_LIFE, 3.2 * TICK } }, 9, ALIVE, 3 },
    { "a delay holds births back", { { PSK_RATE, A_TICK(1) }, { PSK_DELAY, 2 * TICK } }, 5, ALIVE, 3 },
    { "a rate fades first: 3 + 2 + 1", { { PSK_RATE, A_TICK(4) }, { PSK_RATE_FADE, A_TICK_SQUARED(1) } }, 9, ALIVE, 6 },
    { "or last: 4 + 3 + 2 + 1", { { PSK_RATE, A_TICK(4) }, { PSK_RATE_FADE, A_TICK_SQUARED(1) }, { PSK_FADE_LATE, 1 } }, 9, ALIVE, 10 },
    { "a delay uses up a fading rate", { { PSK_RATE, A_TICK(4) }, { PSK_RATE_FADE, A_TICK_SQUARED(1) }, { PSK_DELAY, 2 * TICK } }, 9, ALIVE, 1 },
    { "a pool bounds the count", { { PSK_RATE, A_TICK(3) }, { PSK_POOL, 5 } }, 9, ALIVE, 5 },
    { "no life is still drawn once", { { PSK_BURST, 3 }, { PSK_LIFE, 0 } }, 1, ALIVE, 3 },
    { "each death makes another skip a step", { { PSK_BURST, 8 }, { PSK_LIFE, TICK }, { PSK_SKIPS, 1 } }, 2, ALIVE, 4 },
    { "it moves, then falls: 0 + 1 + 2 + 3", { { PSK_BURST, 1 }, { PSK_GRAVITY, A_TICK_SQUARED(1) } }, 5, Y, -6 },
    { "growth multiplies: 1 + 2 + 4 + 8", { { PSK_BURST, 1 }, { PSK_VELOCITY, A_TICK(1) }, { PSK_SPEED_GROWTH, A_TICK(1) } }, 5, X, 15 },
    { "a boost adds: 1 + 2 + 3 + 4", { { PSK_BURST, 1 }, { PSK_VELOCITY, A_TICK(1) }, { PSK_BOOST, A_TICK(1) } }, 5, X, 10 },
    { "gravity grows too: 2 + 6 + 14", { { PSK_BURST, 1 }, { PSK_GRAVITY, A_TICK_SQUARED(1) }, { PSK_SPEED_GROWTH, A_TICK(1) } }, 5, Y, -22 },
    { "unless it is late: 1 + 3 + 7", { { PSK_BURST, 1 }, { PSK_GRAVITY, A_TICK_SQUARED(1) }, { PSK_SPEED_GROWTH, A_TICK(1) }, { PSK_GRAVITY_LATE, 1 } }, 5, Y, -11 },
    { "a speed is cut to its decimals", { { PSK_BURST, 1 }, { PSK_VELOCITY, A_TICK(-0.59) }, { PSK_DECIMALS, 1 } }, 5, X, -2 },
    { "a fade is a tick behind: 3 of 10", { { PSK_BURST, 1 }, { PSK_LIFE, 10 * TICK }, { PSK_SIZE, 0 }, { PSK_SIZE_END, 1 } }, 5, SIZE, 0.3 },
};
/* clang-format on */

#define SETTINGS(...) ((const setting[MOST_SETTINGS]){ __VA_ARGS__ })

/* With no births and a long life, but for the settings. */
static psk_effect *ticked(const setting settings[MOST_SETTINGS])
{
    psk_effect *effect = psk_effect_new(test_arena, NULL);

    psk_set_number(effect, PSK_TICK, TICK);
    psk_set_number(effect, PSK_RATE, 0);
    psk_set_number(effect, PSK_LIFE, 10);
    for (size_t i = 0; i < MOST_SETTINGS && settings[i].param != PSK_NO_PARAM; i++)
        psk_set_numbers(effect, settings[i].param, (const double[4]){ settings[i].number });
    return effect;
}

START_TEST(ticks_add_up)
{
    psk_player *player =
        sim_player_new(test_arena, ticked(sums[_i].settings), 1, PSK_MAX_PARTICLES);
    const psk_emitter *emitter = sim_emitter(player, 0);

    sim_step(player, sums[_i].ticks * TICK);
    ck_assert_msg(emitter->count > 0, "%s: nothing is alive", sums[_i].what);

    const psk_particle *first = emitter->particles;
    const double found[] = { (double)emitter->count, first->position[0], first->position[1],
                             first->width };

    ck_assert_msg(fabs(found[sums[_i].of] - sums[_i].expected) < 1e-5, "%s: %g, not %g",
                  sums[_i].what, found[sums[_i].of], sums[_i].expected);
}
END_TEST

START_TEST(numbers_are_cut_towards_zero_and_never_overflow)
{
    ck_assert_float_eq(sim_cut_float(1.99F, 10), 1.9F);
    ck_assert_float_eq(sim_cut_float(-1.99F, 10), -1.9F);
    ck_assert_float_eq(sim_cut_float(0x1p40F, 2), 0x1p40F);
    ck_assert_float_eq(sim_float(-1e300), (float)-SIM_GREATEST);
}
END_TEST

START_TEST(a_flight_starts_from_its_offset_as_it_faces_the_target)
{
    psk_effect *effect = ticked(SETTINGS({ PSK_TRAJECTORY, PSK_LINEAR }));

    psk_set_numbers(effect, PSK_FLIGHT_OFFSET, (const double[4]){ 3, 4, 2 });

    sim_flight flight = sim_launch(effect, psk_vector_of(14, 0, 0));

    ck_assert(flight.start.x == 2 && flight.start.y == 4 && flight.start.z == 3);
    ck_assert_double_eq(flight.length, 13);
}
END_TEST

/* To come within half a unit of a target 10 units away, or 0 if it never does. */
static int ticks_to_arrive(double units_a_tick)
{
    const psk_effect *effect =
        ticked(SETTINGS({ PSK_TRAJECTORY, PSK_LINEAR }, { PSK_FLIGHT_SPEED, A_TICK(units_a_tick) },
                        { PSK_ARRIVAL, 0.5 }));
    sim_rules rules = sim_rules_of(effect, 1);
    sim_flight flight = sim_launch(effect, psk_vector_of(0, 0, 10));

    for (int ticks = 1; ticks < 100; ticks++) {
        sim_fly(&flight, effect, &rules, 1);
        if (flight.has_arrived)
            return ticks;
    }
    return 0;
}

START_TEST(a_fast_projectile_flies_past)
{
    ck_assert_int_eq(ticks_to_arrive(0.6), 16);
    ck_assert_int_eq(ticks_to_arrive(2), 5);
    ck_assert_int_eq(ticks_to_arrive(3), 0);
}
END_TEST

START_TEST(timing_adds_the_wait_the_births_and_a_life)
{
    sim_timing fading =
        sim_timing_of(ticked(SETTINGS({ PSK_WAIT, 1 }, { PSK_RATE, 80 }, { PSK_RATE_FADE, 40 })));
    sim_timing steady = sim_timing_of(ticked(SETTINGS({ PSK_RATE, 80 })));

    ck_assert(!fading.endless && steady.endless);
    ck_assert_double_eq_tol(fading.settled, 1 + 2 + 10, 1e-9);
    ck_assert_double_eq_tol(steady.settled, 10, 1e-9);
}
END_TEST

START_TEST(a_count_sees_a_pool_cut_lives_short)
{
    const psk_effect *effect =
        ticked(SETTINGS({ PSK_RATE, A_TICK(2) }, { PSK_LIFE, 1 }, { PSK_POOL, 20 }));
    sim_counts counts = sim_count_particles(test_arena, effect, INFINITY);

    ck_assert(!counts.is_whole);
    ck_assert_double_eq_tol(counts.moments.items[counts.moments.count - 1].alive, 20, 1e-9);
    ck_assert_double_eq_tol(counts.lives.items[0].lived, 10 * TICK, 1e-6);
}
END_TEST

START_TEST(a_cost_is_blamed_on_what_is_least_ordinary)
{
    const char *text =
        "{\"psjson\": 2, \"emission\": {\"rate\": 100}, \"lifespan\": {\"life\": 2}, "
        "\"sizing\": {\"size\": 10}}";
    psk_effect *played = psk_play(test_arena, effect_of("psjson", text), PSK_DEFAULT_SCALE);
    psk_cost cost = psk_cost_of(test_arena, played);
    psk_blame of_area =
        psk_blame_for(test_arena, played, PSK_OVERDRAW, cost.of[PSK_OVERDRAW], false);
    psk_blame of_count =
        psk_blame_for(test_arena, played, PSK_PARTICLES, cost.of[PSK_PARTICLES], false);

    ck_assert_double_eq(cost.of[PSK_PARTICLES], 200);
    ck_assert_double_eq(cost.of[PSK_OVERDRAW], 200 * 10 * 10);
    ck_assert_double_eq(of_area.value->n[0], 10);
    ck_assert_double_eq(of_count.value->n[0], 2);
}
END_TEST

TCase *arithmetic_tests(void)
{
    TCase *tests = tcase_create("arithmetic");

    tcase_add_loop_test(tests, ticks_add_up, 0, PSK_COUNT(sums));
    tcase_add_test(tests, numbers_are_cut_towards_zero_and_never_overflow);
    tcase_add_test(tests, a_flight_starts_from_its_offset_as_it_faces_the_target);
    tcase_add_test(tests, a_fast_projectile_flies_past);
    tcase_add_test(tests, timing_adds_the_wait_the_births_and_a_life);
    tcase_add_test(tests, a_count_sees_a_pool_cut_lives_short);
    tcase_add_test(tests, a_cost_is_blamed_on_what_is_least_ordinary);
    return tests;
}
