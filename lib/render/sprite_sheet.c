/* Plans and draws a sprite sheet: a grid of frames, with one animation for each subject.
 *
 * An endless effect is played twice, one loop's length apart. A frame has the early player's
 * particles that were born since the loop began, and the late player's that were born before. So
 * the loop ends on just what it began with, and each particle lives its whole life. Only what
 * outlives the loop is still different near the end, and is faded over. */
#include "render/parts.h"

#include "base/number.h"

#include <math.h>
#include <stdatomic.h>

enum {
    SHORT_FRAME = 25, /* milliseconds: Glest's tick, of which every frame lasts a whole number */
    USUAL_FRAME = 50,
    MOST_FRAMES = 100, /* of one animation */
    MOST_SIDE = 8192,
    USUAL_SIDE = 192, /* of a frame */
};

/* In seconds. */
#define SHORT_EFFECT 1.0 /* and under, which gets short frames */
#define SHORTEST_LOOP 2.0
#define LONGEST_LOOP (MOST_FRAMES * USUAL_FRAME / 1000.0)
#define INSTANT 1e-4 /* more than the rounding of an age */

#define FADE_STARTS (2.0 / 3) /* of a loop */

typedef struct {
    const render_job *job;
    render_sprites sprites;
    size_t lanes; /* how many tasks share the frames of one subject */
    atomic_bool thinned;
} sheet;

static double length_of(const render_animation *animation)
{
    return (double)animation->count * animation->milliseconds / 1000;
}

/* Past the last frame, a loop's times go on into its next round. */
static double time_of(const render_animation *animation, size_t frame)
{
    if (!animation->loops)
        return animation->subject->shots[frame].time;
    return animation->subject->start + (double)frame * animation->milliseconds / 1000;
}

static void count_frames(render_animation *animation, double seconds)
{
    double shortest = seconds <= SHORT_EFFECT ? SHORT_FRAME : USUAL_FRAME;
    double needed = SHORT_FRAME * ceil(1000 * (seconds - INSTANT) / MOST_FRAMES / SHORT_FRAME);

    animation->milliseconds = (int)fmax(shortest, needed);
    animation->count = (size_t)fmax(ceil(1000 * (seconds - INSTANT) / animation->milliseconds), 1);
}

/* Long enough for a life to end before the fade, and for a rare birth to fall in it. */
static double choose_loop(const render_subject *subject, double filling)
{
    double rate = psk_number(subject->played, PSK_RATE);
    double gap = psk_number(subject->played, PSK_GAP);

    if (gap <= 0 && rate > 0)
        gap = 1 / rate;
    return fmax(psk_clamp(filling / FADE_STARTS, SHORTEST_LOOP, LONGEST_LOOP), gap);
}

/* Sets the span to sample, which for a loop is that of both its players. */
static void choose_span(const render_job *job, render_subject *subject, render_animation *animation)
{
    double longest = render_longest_span(subject);
    double seconds = subject->summary.span;

    *animation =
        (render_animation){ .subject = subject, .loops = isinf(subject->summary.duration) };
    if (animation->loops) {
        subject->start = ceil(subject->summary.span / 2);
        seconds = choose_loop(subject, subject->summary.span / 2);
    }
    if (job->duration > 0)
        seconds = job->duration;

    double players = animation->loops ? 2 : 1;

    if (subject->start + players * seconds > longest) {
        render_tell_time_cap(job, subject, longest);
        seconds = fmin(seconds, longest / (2 * players - 1));
        subject->start = fmin(subject->start, longest - players * seconds);
    }
    count_frames(animation, seconds);
    subject->seconds = players * length_of(animation);
}

/* When the last light has gone out, or 0 if there never is any. */
static double end_of_light(const render_subject *subject)
{
    size_t end = subject->sample_count;

    while (end > 0 && subject->samples[end - 1].light == 0)
        end--;
    if (end == 0)
        return 0;
    return end < subject->sample_count ? subject->samples[end].time
                                       : subject->start + subject->seconds;
}

static void plan_one(void *context, size_t index, psk_worker *worker)
{
    const sheet *s = context;
    render_subject *subject = &s->job->subjects.items[index];
    render_animation *animation = &s->sprites.animations[index];

    render_take_samples(worker->scratch, worker->scratch, subject);
    render_frame(&subject->camera, render_bounds_of(subject, 1), s->job->stage);
    animation->is_blank = end_of_light(subject) == 0;
    if (!animation->loops) {
        if (s->job->duration == 0)
            count_frames(animation, end_of_light(subject));
        subject->seconds = length_of(animation);
        subject->shot_count = animation->count;
        subject->shots = PSK_ARRAY(worker->kept, render_shot, subject->shot_count);
        (void)render_plan_loop(subject, 1);
    }
    subject->samples = NULL;
}

/* What one task draws with. */
typedef struct {
    sheet *sheet;
    const render_animation *animation;
    render_playback early, late; /* only a loop has the late one */
    render_canvas *canvas, *spare;
    render_scene scene;
} lane;

static void draw_scene(lane *l, render_canvas *canvas)
{
    if (!render_draw(canvas, l->animation->subject, &l->scene))
        l->sheet->thinned = true;
}

static void play_to_frame(lane *l, size_t frame)
{
    render_play_to(&l->early, time_of(l->animation, frame));
    if (l->animation->loops)
        render_play_to(&l->late, time_of(l->animation, l->animation->count + frame));
}

static void draw_frame(lane *l, size_t frame)
{
    double share = (double)frame / (double)l->animation->count;

    if (l->animation->loops)
        render_join(&l->scene, l->early.player, l->late.player,
                    share * length_of(l->animation) - INSTANT);
    else
        render_show(&l->scene, l->early.player);
    draw_scene(l, l->canvas);
    if (l->animation->loops && share > FADE_STARTS) {
        render_show(&l->scene, l->early.player);
        draw_scene(l, l->spare);
        render_mix(l->canvas, l->spare, (float)((share - FADE_STARTS) / (1 - FADE_STARTS)));
    }
}

/* Every lane takes the same steps, so that the picture does not depend on how many there are. */
static void draw_lane(void *context, size_t index, psk_worker *worker)
{
    sheet *s = context;
    const render_stage *stage = s->job->stage;
    const render_animation *animation = &s->sprites.animations[index / s->lanes];
    lane l = { .sheet = s,
               .animation = animation,
               .early = render_play(worker->scratch, animation->subject),
               .canvas = render_canvas_new(worker->scratch, stage),
               .scene.arena = worker->scratch };

    if (animation->loops) {
        l.late = render_play(worker->scratch, animation->subject);
        l.spare = render_canvas_new(worker->scratch, stage);
        /* The late player must get to the seam by the very steps that the early one takes. */
        for (size_t n = 0; n < animation->count; n++)
            render_play_to(&l.late, time_of(animation, n));
    }
    for (size_t n = 0; n < animation->count; n++) {
        play_to_frame(&l, n);
        if (n % s->lanes == index % s->lanes) {
            draw_frame(&l, n);
            render_copy_out(l.canvas, render_cell(&s->sprites, stage, animation->first_cell + n));
        }
    }
}

/* Makes the picture as square as it can be. False, with a message, if it is too large. */
static bool lay_out(sheet *s)
{
    const render_stage *stage = s->job->stage;
    size_t cells = 0;

    for (size_t i = 0; i < s->job->subjects.count; i++) {
        s->sprites.animations[i].first_cell = cells;
        cells += s->sprites.animations[i].count;
    }

    double square = ceil(sqrt((double)(cells * stage->height) / (double)stage->width));
    size_t columns =
        (size_t)fmin(fmin(square, (double)cells), floor((double)MOST_SIDE / (double)stage->width));
    size_t rows = (cells + columns - 1) / columns;

    if (rows * stage->height > MOST_SIDE) {
        psk_remark(
            s->job->log, PSK_PAST_LIMIT,
            "a sheet of %zu frames would be past the limit of %d pixels a side; give a smaller "
            "--size, a shorter --duration or fewer effects",
            cells, MOST_SIDE);
        return false;
    }

    psk_image *picture = &s->sprites.picture;

    s->sprites.columns = columns;
    *picture = psk_new_image(s->job->arena, columns * stage->width, rows * stage->height);
    memset(picture->pixels, 0, picture->width * picture->height * sizeof *picture->pixels);
    return true;
}

render_result render_sprite_sheet(const render_job *job)
{
    size_t count = job->subjects.count;
    psk_png_options png = { .has_alpha = true, .is_marked = true };
    sheet s = { .job = job,
                .sprites.animations = PSK_ARRAY(job->arena, render_animation, count),
                .lanes = (size_t)fmin((double)job->team.size, RENDER_MOST_LANES) };

    render_default_size(job->stage, USUAL_SIDE);
    render_summarize(job);
    for (size_t i = 0; i < count; i++) {
        render_subject *subject = &job->subjects.items[i];

        choose_span(job, subject, &s.sprites.animations[i]);
        render_load_assets(job, subject, subject->played);
    }
    psk_team_run(&job->team, count, plan_one, &s);
    if (!lay_out(&s))
        return (render_result){ 0 };
    psk_team_run(&job->team, count * s.lanes, draw_lane, &s);
    render_tell_caps(job, s.thinned);
    for (size_t i = 0; i < count; i++)
        if (s.sprites.animations[i].is_blank)
            psk_remark(job->log, PSK_OK, "%s: there is nothing to see in its frames",
                       job->subjects.items[i].label);
    return (render_result){ .picture = psk_encode_png(job->arena, &s.sprites.picture, png),
                            .atlas = render_atlas(job, &s.sprites) };
}
