/* Times the player on those of its arguments that never end. It prints their paths, and then a last
 * line with the particle steps that were timed and the seconds that they took.
 * usage: bench-player COPIES STEPS EFFECT... */
#include <pskit.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_PLAYERS = 100000, FIRST_EFFECT = 3 };

#define STEP_SECONDS (1.0 / 40)

typedef struct {
    psk_player *players[MOST_PLAYERS];
    size_t count;
} stage;

static double now(void)
{
    struct timespec time;

    if (!timespec_get(&time, TIME_UTC))
        return NAN;
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static bool never_ends(const psk_effect *effect)
{
    psk_summary summary;

    return effect && psk_summarize(effect, &summary) && isinf(summary.duration);
}

/* Returns the particle steps. */
static size_t play(const stage *on, size_t steps)
{
    size_t particle_steps = 0;

    for (size_t step = 0; step < steps; step++) {
        for (size_t i = 0; i < on->count; i++) {
            const psk_emitter *emitter = NULL;

            psk_player_step(on->players[i], STEP_SECONDS);
            for (size_t k = 0; (emitter = psk_player_emitter(on->players[i], k)); k++)
                particle_steps += emitter->count;
        }
    }
    return particle_steps;
}

int main(int argc, char **argv)
{
    static stage on;

    if (argc <= FIRST_EFFECT) {
        (void)fputs("usage: bench-player COPIES STEPS EFFECT...\n", stderr);
        return 2;
    }

    size_t copies = strtoul(argv[1], NULL, 10);
    size_t steps = strtoul(argv[2], NULL, 10);

    /* The files and the players last until the program ends. */
    for (int i = FIRST_EFFECT; i < argc; i++) {
        const psk_effect *effect = psk_effect_at(psk_open(argv[i], NULL), 0);

        if (!never_ends(effect) || on.count + copies > MOST_PLAYERS)
            continue;
        (void)puts(argv[i]);
        for (size_t seed = 1; seed <= copies; seed++)
            on.players[on.count++] = psk_player_new(effect, seed);
    }

    /* As many steps again come first, to fill the pools. */
    play(&on, steps);

    double start = now();
    size_t particle_steps = play(&on, steps);

    (void)printf("%zu %f\n", particle_steps, now() - start);
    return 0;
}
