/* Plays the subjects, within limits on the work. */
#include "render/parts.h"

#include "diag/limits.h"
#include "sim/measure.h"

#include <math.h>

enum {
    MOST_PARTICLES = PSK_MAX_PARTICLES / 5, /* of one effect: several times what can be drawn */
    MOST_PARTICLES_IN_ALL = 20 * MOST_PARTICLES,
};

/* In seconds. A player leaves out the rest of a step that is too much work. */
#define LONGEST_STEP 10.0
/* What one playback may cost. */
#define MOST_TICKS (10.0 * PSK_MAX_TICKS)
#define MOST_UPDATES (2.0 * PSK_MAX_UPDATES)
#define SMOOTH_TICK 0.025 /* about what an effect with no tick costs */

static void summarize_one(void *context, size_t index, psk_worker *worker)
{
    const render_job *job = context;
    render_subject *subject = &job->subjects.items[index];
    size_t share = MOST_PARTICLES_IN_ALL / job->subjects.count;

    subject->seed = job->seed;
    subject->team_color = job->team_color;
    subject->most_particles =
        (share < MOST_PARTICLES ? share : MOST_PARTICLES) / sim_particle_cost(subject->played);
    subject->summary = psk_summary_of(worker->scratch, subject->played);
}

void render_summarize(const render_job *job)
{
    render_job shared = *job;

    psk_team_run(&job->team, job->subjects.count, summarize_one, &shared);
}

void render_tell_time_cap(const render_job *job, const render_subject *subject, double seconds)
{
    psk_remark(job->log, PSK_OK,
               "%s: it would take too long to play it all, so the time is capped at %.4g s",
               subject->label, seconds);
}

void render_tell_caps(const render_job *job, bool is_thinned)
{
    PSK_EACH (subject, job->subjects)
        if (subject->is_capped)
            psk_remark(
                job->log, PSK_OK,
                "%s: there are too many particles, so the simulation is capped to a sample of them",
                subject->label);
    if (is_thinned)
        psk_remark(job->log, PSK_OK,
                   "Drawing is capped: where very many particles or triangles overlap, only some "
                   "are drawn.");
}

render_playback render_play(psk_arena *arena, const render_subject *subject)
{
    psk_player *player =
        sim_player_new(arena, subject->played, subject->seed, subject->most_particles);

    if (subject->team_color)
        sim_set_team_color(player, subject->team_color);
    return (render_playback){ .player = player, .time = -RENDER_HEAD_START };
}

void render_play_to(render_playback *playback, double time)
{
    while (playback->time < time) {
        double next = fmin(time, playback->time + LONGEST_STEP);

        sim_step(playback->player, next - playback->time);
        playback->time = next;
    }
}

double render_longest_span(const render_subject *subject)
{
    double tick = psk_number(subject->played, PSK_TICK);
    double alive = fmin(subject->summary.alive, (double)subject->most_particles);
    double longest = (tick > 0 ? tick : SMOOTH_TICK) * fmin(MOST_TICKS, MOST_UPDATES / (alive + 1));

    return subject->summary.duration <= longest ? INFINITY : longest;
}
