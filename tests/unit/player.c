/* The player as a game uses it, through pskit.h alone. */
#include "unit/suites.h"

#include <float.h>
#include <locale.h>
#include <math.h>
#include <pskit.h>
#include <pthread.h>

static const char *const examples[] = {
    "examples/glest/campfire.xml",    "examples/glest/frost_bolt.xml",
    "examples/glest/frost_burst.xml", "examples/txt/fireflies.txt",
    "examples/empeld/fireworks.psys", "examples/gamecrom/fountain.json",
    "examples/psjson/halo.ps.json",
};

/* The first of them are Glest's, and so have a tick. */
enum { TICKED_EXAMPLES = 3 };

#define TICK 0.025
#define FRAME (1.0 / 144)

static psk_file *file;
static psk_player *player;

static void tear_down(void)
{
    psk_player_free(player);
    psk_close(file);
    player = NULL;
    file = NULL;
}

static const psk_effect *start(psk_file *opened)
{
    file = opened;
    ck_assert_pstr_eq(psk_error(file), NULL);
    player = psk_player_new(psk_effect_at(file, 0), 1);
    ck_assert_ptr_nonnull(player);
    return psk_effect_at(file, 0);
}

static const psk_effect *start_example(int index)
{
    return start(psk_open(in_checkout(examples[index]), NULL));
}

/* `groups` are psjson, with ' for ". */
static const psk_effect *start_with(const char *groups)
{
    const char *text =
        psk_replace(test_arena, psk_sprintf(test_arena, "{'psjson': 3, %s}", groups), "'", "\"");

    return start(psk_open_memory(text, strlen(text), "test.ps.json", NULL));
}

static size_t alive(void)
{
    size_t count = 0;

    for (size_t i = 0; psk_player_emitter(player, i); i++)
        count += psk_player_emitter(player, i)->count;
    return count;
}

static const psk_particle *first_particle(void)
{
    ck_assert_uint_gt(psk_player_emitter(player, 0)->count, 0);
    return psk_player_emitter(player, 0)->particles;
}

static void expect_near(const float *found, double x, double y, double z)
{
    ck_assert_msg(fabs(found[0] - x) + fabs(found[1] - y) + fabs(found[2] - z) < 0.01,
                  "%g %g %g is not %g %g %g", found[0], found[1], found[2], x, y, z);
}

static uint64_t hash_of(const psk_player *own)
{
    const psk_emitter *emitter = NULL;
    uint64_t hash = 0;

    for (size_t i = 0; (emitter = psk_player_emitter(own, i)); i++)
        for (size_t j = 0; j < emitter->count * sizeof(psk_particle); j++)
            hash = hash * 1099511628211U + ((const unsigned char *)emitter->particles)[j];
    return hash;
}

/* A hash of every particle after `seconds`, played in `slices` steps. */
static uint64_t outcome(const psk_effect *effect, uint64_t seed, double seconds, int slices)
{
    psk_player *own = psk_player_new(effect, seed);

    for (int i = 0; i < slices; i++)
        psk_player_step(own, seconds / slices);

    uint64_t hash = hash_of(own);

    psk_player_free(own);
    return hash;
}

START_TEST(the_same_seed_plays_the_same)
{
    const psk_effect *effect = start_example(_i);

    ck_assert_uint_eq(outcome(effect, 7, 0.5, 30), outcome(effect, 7, 0.5, 30));
    ck_assert_uint_ne(outcome(effect, 7, 0.5, 30), outcome(effect, 8, 0.5, 30));
    ck_assert_uint_ne(outcome(effect, 0, 0.5, 30), outcome(effect, 1, 0.5, 30));
}
END_TEST

START_TEST(the_frame_rate_does_not_change_an_effect_with_a_tick)
{
    const psk_effect *effect = start_example(_i);
    uint64_t whole = outcome(effect, 1, 0.5, 1);

    ck_assert_uint_ne(whole, 0);
    for (int slices = 2; slices < 80; slices++)
        ck_assert_msg(outcome(effect, 1, 0.5, slices) == whole, "%d slices differ", slices);
}
END_TEST

START_TEST(an_effect_is_placed_and_turned)
{
    start_with("'emission': {'rate': 0, 'burst': 1}, 'lifespan': {'life': 5},"
               "'spawn': {'offset': [0, 0, 1]}, 'motion': {'velocity': [0, 0, 2]}");
    psk_player_place(player, 10, 20, 30);
    psk_player_turn(player, 90);
    psk_player_step(player, 1);
    expect_near(first_particle()->position, 13, 20, 30);
    expect_near(psk_player_emitter(player, 0)->heading, 1, 0, 0);
}
END_TEST

START_TEST(only_local_particles_move_with_the_effect)
{
    start_with(psk_sprintf(test_arena,
                           "'emission': {'rate': 0, 'burst': 1}, 'motion': {'local': %s}",
                           _i ? "true" : "false"));
    psk_player_step(player, 0.1);
    psk_player_place(player, 4, 0, 0);
    psk_player_step(player, 0.1);
    expect_near(first_particle()->position, _i ? 4 : 0, 0, 0);
}
END_TEST

START_TEST(a_projectile_flies_to_its_target_and_ends)
{
    start_with("'flight': {'trajectory': 'linear', 'flight_speed': 5}");
    psk_player_place(player, 1, 2, 3);
    psk_player_aim(player, -9, 2, 3);
    psk_player_step(player, 1);
    expect_near(psk_player_emitter(player, 0)->position, -4, 2, 3);
    expect_near(psk_player_emitter(player, 0)->heading, -1, 0, 0);
    ck_assert(!psk_player_is_done(player));
    psk_player_step(player, 3);
    ck_assert(psk_player_is_done(player));
}
END_TEST

START_TEST(a_projectile_tells_when_it_has_arrived)
{
    start_with(psk_sprintf(test_arena, "'flight': {'trajectory': 'linear', 'flight_speed': 5} %s",
                           _i ? ", 'emission': {'tick': 0.025}" : ""));
    psk_player_step(player, 1.9);
    ck_assert(!psk_player_has_arrived(player));
    psk_player_step(player, 0.15);
    ck_assert(psk_player_has_arrived(player) && !psk_player_is_done(player));
    psk_player_step(player, 30);
    ck_assert(psk_player_has_arrived(player) && psk_player_is_done(player));

    psk_player_restart(player);
    psk_player_step(player, 1);
    psk_player_stop(player);
    psk_player_step(player, 30);
    ck_assert(!psk_player_has_arrived(player) && psk_player_is_done(player));
}
END_TEST

static void set_up_scene(psk_player *own)
{
    psk_player_place(own, 1, 2, 3);
    psk_player_turn(own, 40);
    psk_player_aim(own, -4, 0, 6);
    psk_player_set_team_color(own, 0, 1, 0);
    psk_player_set_interpolation(own, true);
}

START_TEST(a_restarted_player_plays_as_a_new_one)
{
    static const double played_before[] = { 0, 0.31, 1.7, 20 };
    const psk_effect *effect = start_example(_i);

    set_up_scene(player);
    for (size_t i = 0; i < PSK_COUNT(played_before); i++) {
        psk_player *fresh = psk_player_new(effect, 1);

        set_up_scene(fresh);
        psk_player_step(player, played_before[i]);
        if (i % 2)
            psk_player_stop(player);
        psk_player_restart(player);
        ck_assert(alive() == 0 && !psk_player_is_done(player));
        for (int frame = 0; frame < 60; frame++) {
            psk_player_step(player, 0.04);
            psk_player_step(fresh, 0.04);
            ck_assert_uint_eq(hash_of(player), hash_of(fresh));
        }
        psk_player_free(fresh);
    }
}
END_TEST

START_TEST(interpolation_moves_a_particle_in_every_frame)
{
    start_with(
        "'emission': {'tick': 0.025, 'rate': 0, 'burst': 1}, 'motion': {'velocity': [4, 0, 0]}");
    psk_player_set_interpolation(player, _i);
    psk_player_step(player, 3 * TICK);
    for (int frame = 0; frame < 100; frame++) {
        /* It is born in the first tick, and first moves in the second. */
        double seconds = 2 * TICK + frame * FRAME;
        double shown = _i ? seconds - TICK : floor(seconds / TICK + 1e-6) * TICK;

        ck_assert_double_eq_tol(first_particle()->position[0], 4 * shown, 1e-4);
        psk_player_step(player, FRAME);
    }
}
END_TEST

START_TEST(interpolation_moves_a_projectile_evenly_and_no_particle_is_ahead_of_it)
{
    start_with("'flight': {'trajectory': 'linear', 'flight_speed': 10}, 'emission': {'tick': "
               "0.025, 'rate': 200}");
    psk_player_set_interpolation(player, true);
    psk_player_step(player, TICK);
    for (int frame = 0; frame < 100; frame++) {
        const psk_emitter *emitter = psk_player_emitter(player, 0);
        float front = -1;

        for (size_t i = 0; i < emitter->count; i++)
            front = fmaxf(front, emitter->particles[i].position[2]);
        ck_assert_double_eq_tol(emitter->position[2], 10 * frame * FRAME, 1e-4);
        ck_assert_double_eq_tol(front, emitter->position[2], 1e-4);
        psk_player_step(player, FRAME);
    }
}
END_TEST

/* Slots are reused as particles die, or as a full pool recycles them. All fly at one speed. */
START_TEST(an_interpolated_particle_does_not_come_from_the_last_one_in_its_slot)
{
    double ages[100];

    start_with(psk_sprintf(
        test_arena,
        "'emission': {'tick': 0.025, 'rate': 80, 'pool': %d}, 'motion': {'velocity': [4, 0, 0]},"
        "'lifespan': {'life': 0.5, 'life_spread': 0.2}",
        _i ? 20 : 100));
    psk_player_set_interpolation(player, true);
    for (int frame = 1; frame < 300; frame++) {
        double lag = TICK - fmod(frame * FRAME + 1e-9, TICK);

        psk_player_step(player, FRAME);
        for (size_t i = psk_player_ages(player, 0, ages, PSK_COUNT(ages)); i-- > 0;)
            ck_assert_double_eq_tol(first_particle()[i].position[0], 4 * fmax(ages[i] - lag, 0),
                                    1e-4);
    }
    ck_assert_uint_ge(alive(), 20);
}
END_TEST

START_TEST(interpolated_local_particles_stay_on_what_the_game_moves)
{
    start_with("'emission': {'tick': 0.025, 'rate': 0, 'burst': 1}, 'motion': {'local': true}");
    psk_player_set_interpolation(player, true);
    psk_player_step(player, TICK);
    for (int frame = 0; frame < 30; frame++) {
        psk_player_place(player, frame, 0, 0);
        psk_player_step(player, FRAME);
        expect_near(first_particle()->position, frame, 0, 0);
        expect_near(psk_player_emitter(player, 0)->position, frame, 0, 0);
    }
}
END_TEST

START_TEST(interpolation_leaves_the_simulation_alone)
{
    const psk_effect *effect = start_example(_i);

    for (int frame = 0; frame < 72; frame++) {
        psk_player_set_interpolation(player, frame < 71);
        psk_player_step(player, 0.5 / 72);
    }
    ck_assert_uint_eq(hash_of(player), outcome(effect, 1, 0.5, 72));
}
END_TEST

START_TEST(children_are_drawn_from_the_last_to_the_first_and_then_the_splash)
{
    static const size_t expected[] = { 0, 4, 1, 3, 2, 5 };

    start_with("'flight': {'trajectory': 'linear'},"
               "'children': [{'overrides': {'children': [{'overrides': {}}, {'overrides': {}}]}},"
               "{'overrides': {}}, {'trigger': 'arrival', 'overrides': {}}]");
    for (size_t place = 0; place < PSK_COUNT(expected); place++)
        ck_assert_uint_eq(psk_player_draw_order(player, place), expected[place]);
    ck_assert(!psk_player_emitter(player, psk_player_draw_order(player, PSK_COUNT(expected))));
}
END_TEST

START_TEST(a_restart_takes_the_splash_away_until_the_next_arrival)
{
    start_with("'flight': {'trajectory': 'linear', 'flight_speed': 10},"
               "'children': [{'trigger': 'arrival', 'overrides': {}}]");
    for (int shot = 1; shot <= 2; shot++) {
        const psk_emitter *splash = psk_player_emitter(player, 1);

        psk_player_restart(player);
        psk_player_aim(player, 5 * shot, 0, 0);
        psk_player_step(player, 0.4);
        ck_assert(!psk_player_has_arrived(player) && splash->count == 0);
        psk_player_step(player, 0.8);
        ck_assert(psk_player_has_arrived(player) && splash->count > 0);
        expect_near(splash->position, 5 * shot, 0, 0);
    }
}
END_TEST

START_TEST(a_stopped_effect_plays_out_its_particles)
{
    start_example(_i);
    psk_player_step(player, 0.3);
    psk_player_stop(player);
    ck_assert_uint_gt(alive(), 0);
    ck_assert(!psk_player_is_done(player));
    psk_player_step(player, 30);
    ck_assert_uint_eq(alive(), 0);
    ck_assert(psk_player_is_done(player));
}
END_TEST

START_TEST(an_effect_that_waits_is_not_done)
{
    start_with("'emission': {'rate': 0, 'burst': 5, 'delay': 2, 'duration': 0.1}");
    psk_player_step(player, 1);
    ck_assert(alive() == 0 && !psk_player_is_done(player));
    psk_player_step(player, 1.5);
    ck_assert_uint_eq(alive(), 5);
    psk_player_step(player, 1);
    ck_assert(alive() == 0 && psk_player_is_done(player));
}
END_TEST

START_TEST(day_and_night_hide_effects)
{
    bool by_night = _i;

    start_with(psk_sprintf(test_arena, "'drawing': {'shown': '%s'}", by_night ? "night" : "day"));
    psk_player_step(player, 0.5);
    ck_assert_uint_gt(alive(), 0);
    psk_player_set_night(player, !by_night);
    psk_player_step(player, 0.5);
    ck_assert_uint_eq(alive(), 0);
    ck_assert(!psk_player_is_done(player));
    psk_player_set_night(player, by_night);
    psk_player_step(player, 0.5);
    ck_assert_uint_gt(alive(), 0);
}
END_TEST

START_TEST(the_teams_colour_is_red_until_set_and_taken_only_where_asked_for)
{
    const char *takes = _i ? "true" : "false";

    start_with(
        psk_sprintf(test_arena, "'coloring': {'color': [0, 1, 0, 1], 'team_color': %s}", takes));
    psk_player_step(player, 0.5);
    expect_near(first_particle()->color, _i ? 1 : 0, _i ? 0 : 1, 0);
    psk_player_set_team_color(player, 0, 0, 1);
    psk_player_step(player, 2);
    expect_near(first_particle()->color, 0, _i ? 0 : 1, _i ? 1 : 0);
}
END_TEST

START_TEST(ages_are_told_in_order_and_within_their_room)
{
    double ages[4] = { 0, 0, -1, -1 };

    start_with(
        "'emission': {'rate': 2}, 'lifespan': {'life': 5}, 'motion': {'velocity': [1, 0, 0]}");
    psk_player_step(player, 1.25);
    ck_assert_uint_eq(psk_player_ages(player, 0, ages, 2), 2);
    ck_assert_double_eq(ages[2], -1);
    ck_assert_uint_eq(psk_player_ages(player, 0, ages, 4), 3);
    for (size_t i = 0; i < 3; i++)
        ck_assert_double_eq_tol(ages[i], first_particle()[i].position[0], 1e-5);
    ck_assert_uint_eq(psk_player_ages(player, 1, ages, 4), 0);
}
END_TEST

START_TEST(a_small_player_is_capped_and_weighs_its_particles)
{
    const psk_effect *effect = start_with("'emission': {'rate': 10000}");
    psk_player *small = psk_player_new_within(effect, 1, 500);

    psk_player_step(player, 2);
    psk_player_step(small, 2);

    const psk_emitter *emitter = psk_player_emitter(small, 0);

    ck_assert(psk_player_is_capped(small) && !psk_player_is_capped(player));
    ck_assert_uint_lt(emitter->count, 1000);
    ck_assert_double_eq_tol((double)emitter->count * emitter->weight, 10000, 500);
    ck_assert_double_eq_tol((double)alive(), 10000, 200);
    psk_player_free(small);
}
END_TEST

START_TEST(a_summary_tells_what_is_played)
{
    psk_summary summary;

    ck_assert(psk_summarize(start_with("'emission': {'rate': 100, 'duration': 2}"), &summary));
    ck_assert_double_eq_tol(summary.alive, 100, 3);
    ck_assert_double_eq_tol(summary.duration, 3, 0.1);
    ck_assert(!summary.is_capped);
}
END_TEST

START_TEST(only_making_a_player_allocates)
{
    start_example(_i);

    long before = mallocs_left;

    for (int frame = 0; frame < 300; frame++) {
        if (frame % 100 == 99)
            psk_player_restart(player);
        psk_player_set_interpolation(player, frame > 150);
        psk_player_place(player, frame, 0, 0);
        psk_player_turn(player, frame);
        psk_player_step(player, 1.0 / 60);
        alive();
    }
    psk_player_stop(player);
    psk_player_step(player, 100);
    ck_assert_int_eq(mallocs_left, before);
}
END_TEST

/* Under AddressSanitizer each allocation is a call of malloc(), and a leak fails the test. */
START_TEST(each_allocation_may_fail)
{
    static const char text[] = "{\"psjson\": 1, \"children\": [{\"path\": \"halo.ps.json\"}]}";
    const char *path = in_checkout(_i ? "examples/psjson/unsaved.ps.json" : examples[0]);
    psk_options *options = psk_options_new();
    long failures = 0;
    psk_summary summary;

    psk_options_set_files(options, psk_disk_files());
    for (bool failed = true; failed; failures += failed) {
        mallocs_left = failures;
        file = _i ? psk_open_memory(text, strlen(text), path, options) : psk_open(path, NULL);
        player = psk_player_new(psk_effect_at(file, 0), 1);

        bool done = player && psk_summarize(psk_effect_at(file, 0), &summary);

        failed = atomic_exchange(&mallocs_left, -1) < 0;
        if (done == failed)
            ck_abort_msg("allocation %ld: the result does not tell of the failure", failures);
        tear_down();
    }
    psk_options_free(options);
    ck_assert_int_gt(failures, 2);
}
END_TEST

static void expect_finite_particles(double given)
{
    const psk_emitter *emitter = NULL;

    for (size_t i = 0; (emitter = psk_player_emitter(player, i)); i++)
        for (const psk_particle *p = emitter->particles; p != emitter->particles + emitter->count;
             p++)
            if (!isfinite(p->position[0]) || !isfinite(p->position[1]) ||
                !isfinite(p->position[2]) || !isfinite(p->color[0]) || !isfinite(p->width))
                ck_abort_msg("a particle is spoilt by %g", given);
}

START_TEST(absurd_arguments_are_harmless)
{
    static const double absurd[] = { NAN, -1, -INFINITY, INFINITY, DBL_MAX, 1e30, DBL_MIN };
    const psk_effect *effect = start_example(_i);

    for (size_t i = 0; i < PSK_COUNT(absurd); i++) {
        double x = absurd[i];

        psk_player_free(player);
        player = psk_player_new(effect, 1);
        psk_player_place(player, x, x, x);
        psk_player_aim(player, -x, 0, x);
        psk_player_turn(player, x);
        psk_player_set_team_color(player, x, x, x);
        psk_player_set_interpolation(player, i % 2);
        psk_player_step(player, 0.3);
        expect_finite_particles(x);
        psk_player_step(player, x);
        psk_player_step(player, 0.3);
        expect_finite_particles(x);
    }
}
END_TEST

START_TEST(a_time_that_is_no_time_changes_nothing)
{
    start_with("'emission': {'rate': 0, 'burst': 1}, 'motion': {'velocity': [1, 0, 0]}");
    psk_player_step(player, 0.25);
    psk_player_step(player, NAN);
    psk_player_step(player, -5);
    psk_player_step(player, 0.25);
    expect_near(first_particle()->position, 0.5, 0, 0);
}
END_TEST

START_TEST(no_player_is_an_empty_one)
{
    psk_summary summary;

    ck_assert(!psk_player_new(NULL, 1) && !psk_player_new_within(NULL, 1, 10));
    psk_player_place(NULL, 0, 0, 0);
    psk_player_turn(NULL, 0);
    psk_player_aim(NULL, 0, 0, 0);
    psk_player_set_night(NULL, true);
    psk_player_set_team_color(NULL, 0, 0, 0);
    psk_player_set_interpolation(NULL, true);
    psk_player_restart(NULL);
    ck_assert(!psk_player_has_arrived(NULL) && psk_player_draw_order(NULL, 0) == 0);
    psk_player_stop(NULL);
    psk_player_step(NULL, 1);
    ck_assert(!psk_player_emitter(NULL, 0));
    ck_assert_uint_eq(psk_player_ages(NULL, 0, &summary.alive, 1), 0);
    ck_assert(psk_player_is_done(NULL) && !psk_player_is_capped(NULL));
    ck_assert(!psk_summarize(NULL, &summary) && !psk_summarize(start_example(0), NULL));
}
END_TEST

START_TEST(a_decimal_comma_changes_nothing)
{
    uint64_t plain = outcome(start_example(_i), 1, 0.5, 5);

    tear_down();
    ck_assert_msg(setlocale(LC_ALL, "de_DE.UTF-8"), "the German locale is missing");
    ck_assert_uint_eq(outcome(start_example(_i), 1, 0.5, 5), plain);
}
END_TEST

typedef struct {
    pthread_t thread;
    const psk_effect *effect;
    uint64_t outcome;
} job;

static void *play_job(void *context)
{
    job *j = context;

    j->outcome = outcome(j->effect, 1, 2, 120);
    return NULL;
}

START_TEST(threads_share_an_effect)
{
    const psk_effect *effect = start_example(0);
    job jobs[4];

    for (size_t i = 0; i < PSK_COUNT(jobs); i++) {
        jobs[i].effect = effect;
        ck_assert_int_eq(pthread_create(&jobs[i].thread, NULL, play_job, &jobs[i]), 0);
    }
    for (size_t i = 0; i < PSK_COUNT(jobs); i++) {
        pthread_join(jobs[i].thread, NULL);
        ck_assert_uint_eq(jobs[i].outcome, outcome(effect, 1, 2, 120));
    }
}
END_TEST

TCase *player_tests(void)
{
    TCase *tests = tcase_create("player");
    int all = PSK_COUNT(examples);

    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_loop_test(tests, the_same_seed_plays_the_same, 0, all);
    tcase_add_loop_test(tests, the_frame_rate_does_not_change_an_effect_with_a_tick, 0,
                        TICKED_EXAMPLES);
    tcase_add_test(tests, an_effect_is_placed_and_turned);
    tcase_add_loop_test(tests, only_local_particles_move_with_the_effect, 0, 2);
    tcase_add_test(tests, a_projectile_flies_to_its_target_and_ends);
    tcase_add_loop_test(tests, a_projectile_tells_when_it_has_arrived, 0, 2);
    tcase_add_loop_test(tests, a_restarted_player_plays_as_a_new_one, 0, all);
    tcase_add_loop_test(tests, interpolation_moves_a_particle_in_every_frame, 0, 2);
    tcase_add_test(tests, interpolation_moves_a_projectile_evenly_and_no_particle_is_ahead_of_it);
    tcase_add_loop_test(tests, an_interpolated_particle_does_not_come_from_the_last_one_in_its_slot,
                        0, 2);
    tcase_add_test(tests, interpolated_local_particles_stay_on_what_the_game_moves);
    tcase_add_loop_test(tests, interpolation_leaves_the_simulation_alone, 0, all);
    tcase_add_test(tests, children_are_drawn_from_the_last_to_the_first_and_then_the_splash);
    tcase_add_test(tests, a_restart_takes_the_splash_away_until_the_next_arrival);
    tcase_add_loop_test(tests, a_stopped_effect_plays_out_its_particles, 0, all);
    tcase_add_test(tests, an_effect_that_waits_is_not_done);
    tcase_add_loop_test(tests, day_and_night_hide_effects, 0, 2);
    tcase_add_loop_test(tests, the_teams_colour_is_red_until_set_and_taken_only_where_asked_for, 0,
                        2);
    tcase_add_test(tests, ages_are_told_in_order_and_within_their_room);
    tcase_add_test(tests, a_small_player_is_capped_and_weighs_its_particles);
    tcase_add_test(tests, a_summary_tells_what_is_played);
    tcase_add_loop_test(tests, only_making_a_player_allocates, 0, all);
    tcase_add_loop_test(tests, each_allocation_may_fail, 0, 2);
    tcase_add_loop_test(tests, absurd_arguments_are_harmless, 0, all);
    tcase_add_test(tests, a_time_that_is_no_time_changes_nothing);
    tcase_add_test(tests, no_player_is_an_empty_one);
    tcase_add_loop_test(tests, a_decimal_comma_changes_nothing, 0, all);
    tcase_add_test(tests, threads_share_an_effect);
    return tests;
}
