/* Plays an effect ahead of drawing it, to learn when and where there is something to see. */
#include "render/parts.h"

#include "base/number.h"

#include <math.h>

enum {
    FEWEST_SAMPLES = 48, /* of an effect that plays smoothly */
    MOST_SAMPLES = 4800,
    MOST_SAMPLED = 2000, /* particles of one emitter */
};

#define FARTHEST 1e9F
#define FAINTEST (0.5F / UINT8_MAX) /* a lower alpha changes no pixel by itself */
#define LINE_RADIUS 0.02F
#define MODEL_RADIUS 0.05F

static void cover(render_bounds *bounds, const render_camera *camera, psk_vectorf position,
                  float radius)
{
    float right = psk_dotf(camera->right, position);
    float up = psk_dotf(camera->up, position);

    if (fabsf(right) + fabsf(up) + radius < FARTHEST)
        render_widen(bounds, &(render_bounds){ .low = { right - radius, up - radius },
                                               .high = { right + radius, up + radius } });
}

/* How far a sprite reaches once it has turned, about a pivot that is so far from its centre. */
static float turned(const psk_particle *p, float radius, double pivot)
{
    double turn = p->angle / PSK_DEGREES_PER_RADIAN;

    if (turn == 0)
        return radius;
    return (float)(radius * (fabs(cos(turn)) + fabs(sin(turn))) + 2 * pivot * fabs(sin(turn / 2)));
}

/* Big enough for whichever image a particle shows. */
static render_image largest_image(const render_subject *subject, const psk_effect *effect)
{
    const render_image *images = render_images_of(subject->assets, effect);
    render_image largest = *images;

    for (size_t i = 1; i < effect->textures.count; i++) {
        largest.width = fmax(largest.width, images[i].width);
        largest.height = fmax(largest.height, images[i].height);
    }
    return largest;
}

/* What some particles show. */
typedef struct {
    render_bounds bounds;
    float light, widest; /* as in a sample */
    float area;          /* of their sprites, each times its alpha */
} coverage;

/* What all the particles of an emitter share. */
typedef struct {
    const render_camera *camera;
    render_image image;
    double pivot;
    bool is_lines;
    float weight;
} sprites;

static void cover_particle(coverage *seen, const sprites *s, const psk_particle *p, float alpha)
{
    float side = (float)fmax(fabs(p->width * s->image.width), fabs(p->height * s->image.height));
    float radius = s->is_lines ? LINE_RADIUS : side / 2;
    psk_vectorf position = psk_vectorf_from(p->position);

    if (!(alpha > 0 && radius > 0))
        return;
    if (s->is_lines) {
        psk_vectorf tail = psk_vectorf_from(p->tail);

        cover(&seen->bounds, s->camera, position, radius);
        cover(&seen->bounds, s->camera, tail, radius);
        side = (float)psk_length(psk_in_double(psk_minusf(tail, position))) + 2 * radius;
    } else {
        cover(&seen->bounds, s->camera, position, turned(p, radius, s->pivot));
        seen->widest = fmaxf(seen->widest, side);
    }
    seen->light += s->weight * alpha * radius;
    seen->area += s->weight * alpha * 2 * radius * side;
}

/* Whether particles that are each too faint to see lie thick enough to show together. */
static bool adds_up(const coverage *faint)
{
    const render_bounds *b = &faint->bounds;

    return faint->area > FAINTEST * (b->high[0] - b->low[0]) * (b->high[1] - b->low[1]);
}

static void add_coverage(render_sample *sample, const coverage *seen)
{
    render_widen(&sample->bounds, &seen->bounds);
    sample->widest = fmaxf(sample->widest, seen->widest);
}

/* Returns the emitter's light. */
static float cover_emitter(render_sample *sample, const render_subject *subject,
                           const psk_emitter *emitter)
{
    const psk_effect *effect = emitter->effect;
    size_t stride = 1 + emitter->count / MOST_SAMPLED;
    sprites s = { .camera = &subject->camera,
                  .image = largest_image(subject, effect),
                  .pivot = hypot(psk_part(effect, PSK_PIVOT, 0), psk_part(effect, PSK_PIVOT, 1)),
                  .is_lines = psk_choice(effect, PSK_PRIMITIVE) == PSK_LINE,
                  .weight = (float)((double)stride * emitter->weight) };
    bool ignores_alpha = psk_flag(effect, PSK_IGNORES_ALPHA);
    coverage strong = { .bounds = render_no_bounds() };
    coverage faint = strong;

    for (size_t i = 0; i < emitter->count; i += stride) {
        const psk_particle *p = &emitter->particles[i];
        float alpha = ignores_alpha ? 1 : p->color[3];

        cover_particle(alpha > FAINTEST ? &strong : &faint, &s, p, alpha);
    }
    add_coverage(sample, &strong);
    if (!adds_up(&faint))
        return strong.light;
    add_coverage(sample, &faint);
    return strong.light + faint.light;
}

/* Returns the model's light. */
static float cover_model(render_bounds *bounds, const render_subject *subject,
                         const psk_emitter *emitter)
{
    if (render_has_model(subject->assets, emitter)) {
        for (size_t i = 0; i < RENDER_BOX_CORNERS; i++)
            cover(bounds, &subject->camera, render_model_corner(subject->assets, emitter, i), 0);
    } else {
        cover(bounds, &subject->camera, psk_vectorf_from(emitter->position), MODEL_RADIUS);
    }
    return MODEL_RADIUS;
}

/* `head` is where the first emitter was at the last sample. */
static render_sample take_sample(const render_subject *subject, const render_playback *playback,
                                 psk_vectorf *head)
{
    render_sample sample = { .time = playback->time, .bounds = render_no_bounds() };
    const psk_emitter *emitter;
    bool is_splash = false;

    for (size_t i = 0; (emitter = sim_emitter(playback->player, i)); i++) {
        float light = cover_emitter(&sample, subject, emitter);

        if (emitter->shows_model)
            light += cover_model(&sample.bounds, subject, emitter);
        is_splash = is_splash || emitter->effect == subject->played->on_arrival;
        sample.light += light;
        sample.splash += is_splash ? light : 0;
    }

    psk_vectorf now = psk_vectorf_from(sim_emitter(playback->player, 0)->position);

    sample.flies = psk_acts(subject->played, PSK_TRAJECTORY) && !psk_is_samef(now, *head);
    *head = now;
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

void render_take_samples(psk_arena *arena, psk_arena *scratch, render_subject *subject)
{
    render_playback playback = render_play(scratch, subject);
    double gap = longest_gap(subject->played);
    psk_vectorf head = { 0 };

    if (psk_number(subject->played, PSK_TICK) <= 0)
        gap = fmin(gap, subject->seconds / FEWEST_SAMPLES);

    double time = floor(subject->start / gap) * gap;
    double end = subject->start + subject->seconds;

    subject->samples = psk_alloc_unset(arena, (size_t)(2 + fmin((end - time) / gap, MOST_SAMPLES)) *
                                                  sizeof *subject->samples);
    subject->sample_count =
        (size_t)(1 + fmin((end - time) / gap + RENDER_HEAD_START, MOST_SAMPLES));
    for (size_t i = 0; i < subject->sample_count; i++) {
        /* Where the span is too long to sample it all so closely, that is done only at first. */
        size_t left = subject->sample_count - i;
        bool hurries = i >= MOST_SAMPLES / 2 && (end - time) / (double)left > gap;

        render_play_to(&playback, time);
        subject->samples[i] = take_sample(subject, &playback, &head);
        time += hurries ? (end - time) / (double)left : gap;
    }
    subject->is_capped = sim_is_capped(playback.player);
}
