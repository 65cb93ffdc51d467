/* Plays an effect ahead of drawing it, to learn when and where there is something to see. */
#include "psview/psview.h"

#include "base/number.h"
#include "diag/limits.h"

#include <math.h>

enum {
    FEWEST_SAMPLES = 48, /* of an effect that plays smoothly */
    MOST_SAMPLES = 4800,
    MOST_SAMPLED = 2000,                    /* particles of one emitter */
    MOST_PARTICLES = PSK_MAX_PARTICLES / 5, /* of one effect: several times what can be drawn */
    MOST_PARTICLES_IN_ALL = 20 * MOST_PARTICLES,
};

/* In seconds. A player leaves out the rest of a step that is too much work. */
#define LONGEST_STEP 10.0
/* What one playback may cost. */
#define MOST_TICKS (10.0 * PSK_MAX_TICKS)
#define MOST_UPDATES (2.0 * PSK_MAX_UPDATES)
#define SMOOTH_TICK 0.025 /* about what an effect with no tick costs */

#define FARTHEST 1e9F
#define FAINTEST 0.01F
#define LINE_RADIUS 0.02F
#define MODEL_RADIUS 0.05F
/* So that a sum of steps is never a rounding error short of the tick that it is meant to reach. */
#define HEAD_START 1e-7

static void summarize_one(void *context, size_t index, psk_worker *worker)
{
    const psview_order *order = context;
    psview_subject *subject = &order->subjects.items[index];
    size_t share = MOST_PARTICLES_IN_ALL / order->subjects.count;

    subject->seed = order->seed;
    subject->most_particles = share < MOST_PARTICLES ? share : MOST_PARTICLES;
    if (!psk_summarize(subject->played, &subject->summary))
        psk_out_of_memory(worker->scratch);
}

void psview_summarize(const psk_team *team, const psview_order *order)
{
    psview_order shared = *order;

    psk_team_run(team, order->subjects.count, summarize_one, &shared);
}

void psview_tell_caps(cli *c, const psview_order *order, bool is_thinned)
{
    PSK_EACH (subject, order->subjects)
        if (subject->is_capped)
            cli_say(c,
                    "%s: there are too many particles, so the simulation is capped and each stands "
                    "for several",
                    subject->label);
    if (is_thinned)
        cli_say(
            c,
            "Where very many particles overlap, drawing is capped, and some stand for the rest.");
}

static void free_player(void *player)
{
    psk_player_free(player);
}

psview_playback psview_play(psk_arena *arena, const psview_subject *subject)
{
    psk_cleanup *held = psk_defer(arena, free_player);

    held->resource = psk_player_new_within(subject->played, subject->seed, subject->most_particles);
    if (!held->resource)
        psk_out_of_memory(arena);
    return (psview_playback){ .player = held->resource, .time = -HEAD_START };
}

void psview_play_to(psview_playback *playback, double time)
{
    while (playback->time < time) {
        double next = fmin(time, playback->time + LONGEST_STEP);

        psk_player_step(playback->player, next - playback->time);
        playback->time = next;
    }
}

double psview_longest_span(const psview_subject *subject)
{
    double tick = psk_number(subject->played, PSK_TICK);
    double alive = fmin(subject->summary.alive, (double)subject->most_particles);
    double longest = (tick > 0 ? tick : SMOOTH_TICK) * fmin(MOST_TICKS, MOST_UPDATES / (alive + 1));

    return subject->summary.duration <= longest ? INFINITY : longest;
}

static void cover(psview_bounds *bounds, const psview_camera *camera, const float position[3],
                  float radius)
{
    float seen[2];

    psview_project(camera, position, seen);
    if (fabsf(seen[0]) + fabsf(seen[1]) + radius < FARTHEST)
        psview_widen(bounds, &(psview_bounds){ .low = { seen[0] - radius, seen[1] - radius },
                                               .high = { seen[0] + radius, seen[1] + radius } });
}

/* How far a sprite reaches once it has turned, about a pivot that is so far from its centre. */
static float turned(const psk_particle *p, float radius, double pivot)
{
    double turn = p->angle / PSK_DEGREES_PER_RADIAN;

    if (turn == 0)
        return radius;
    return (float)(radius * (fabs(cos(turn)) + fabs(sin(turn))) + 2 * pivot * fabs(sin(turn / 2)));
}

/* Returns the emitter's light. */
static float cover_emitter(psview_bounds *bounds, const psview_camera *camera,
                           const psk_emitter *emitter)
{
    bool is_lines = psk_choice(emitter->effect, PSK_PRIMITIVE) == PSK_LINE;
    size_t stride = 1 + emitter->count / MOST_SAMPLED;
    float light = 0;
    double pivot =
        hypot(psk_part(emitter->effect, PSK_PIVOT, 0), psk_part(emitter->effect, PSK_PIVOT, 1));

    for (size_t i = 0; i < emitter->count; i += stride) {
        const psk_particle *p = &emitter->particles[i];
        float side = fabsf(p->width) > fabsf(p->height) ? fabsf(p->width) : fabsf(p->height);
        float radius = is_lines ? LINE_RADIUS : side / 2;

        if (!(p->color[3] > FAINTEST && radius > 0))
            continue;
        cover(bounds, camera, p->position, is_lines ? radius : turned(p, radius, pivot));
        if (is_lines)
            cover(bounds, camera, p->tail, radius);
        light += p->color[3] * radius;
    }
    return light * (float)((double)stride * emitter->weight);
}

/* Returns the model's light. */
static float cover_model(psview_bounds *bounds, const psview_stage *stage,
                         const psview_camera *camera, const psk_emitter *emitter)
{
    float corners[PSVIEW_BOX_CORNERS][3];

    if (psview_has_model(stage, emitter)) {
        psview_model_box(stage, emitter, corners);
        for (size_t i = 0; i < PSVIEW_BOX_CORNERS; i++)
            cover(bounds, camera, corners[i], 0);
    } else {
        cover(bounds, camera, emitter->position, MODEL_RADIUS);
    }
    return MODEL_RADIUS;
}

/* `head` is where the first emitter was at the last sample. */
static psview_sample take_sample(const psview_stage *stage, const psview_subject *subject,
                                 const psview_playback *playback, float head[3])
{
    psview_sample sample = { .time = playback->time, .bounds = psview_no_bounds() };
    const psk_emitter *emitter;
    bool is_splash = false;

    for (size_t i = 0; (emitter = psk_player_emitter(playback->player, i)); i++) {
        float light = cover_emitter(&sample.bounds, &subject->camera, emitter);

        if (emitter->shows_model)
            light += cover_model(&sample.bounds, stage, &subject->camera, emitter);
        is_splash = is_splash || emitter->effect == subject->played->on_arrival;
        sample.light += light;
        sample.splash += is_splash ? light : 0;
        for (size_t axis = 0; axis < 3 && i == 0; axis++) {
            sample.flies = sample.flies || emitter->position[axis] != head[axis];
            head[axis] = emitter->position[axis];
        }
    }
    sample.flies = sample.flies && psk_acts(subject->played, PSK_TRAJECTORY);
    return sample;
}

/* The longest time between samples that lets no particle come and go unseen. */
static double longest_gap(const psk_effect *effect)
{
    double tick = psk_number(effect, PSK_TICK);
    double life = psk_number(effect, PSK_LIFE);
    double gap = life > 0 ? life / 2 : INFINITY;

    if (tick > 0)
        gap = tick;
    PSK_EACH (child, effect->children)
        if (child->merged)
            gap = fmin(gap, longest_gap(child->merged));
    return effect->on_arrival ? fmin(gap, longest_gap(effect->on_arrival)) : gap;
}

void psview_survey(psk_arena *arena, psk_arena *scratch, const psview_stage *stage,
                   psview_subject *subject)
{
    psview_playback playback = psview_play(scratch, subject);
    double gap = longest_gap(subject->played);
    float head[3] = { 0 };

    if (psk_number(subject->played, PSK_TICK) <= 0)
        gap = fmin(gap, subject->seconds / FEWEST_SAMPLES);

    double time = floor(subject->start / gap) * gap;
    double end = subject->start + subject->seconds;

    subject->samples = psk_alloc_unset(arena, (size_t)(2 + fmin((end - time) / gap, MOST_SAMPLES)) *
                                                  sizeof *subject->samples);
    subject->sample_count = (size_t)(1 + fmin((end - time) / gap + HEAD_START, MOST_SAMPLES));
    for (size_t i = 0; i < subject->sample_count; i++) {
        /* Where the span is too long to sample it all so closely, that is done only at first. */
        size_t left = subject->sample_count - i;
        bool hurries = i >= MOST_SAMPLES / 2 && (end - time) / (double)left > gap;

        psview_play_to(&playback, time);
        subject->samples[i] = take_sample(stage, subject, &playback, head);
        time += hurries ? (end - time) / (double)left : gap;
    }
    subject->is_capped = psk_player_is_capped(playback.player);
}
