/* Plans and draws a strip, a loop or a contact sheet, which are grids of labelled panels. */
#include "render/parts.h"

#include "base/number.h"

#include <math.h>
#include <stdatomic.h>

enum { STRIP_SIDE = 200, LOOP_SIDE = 320, CONTACT_SIDE = 160 }; /* a panel's usual pixels */

enum {
    FRAMES_A_SECOND = 20,
    MOST_FRAMES = 80,
    MOST_PIXELS = 64 * 1024 * 1024, /* in all the frames */
    SHORTEST_FRAME = 4,             /* centiseconds: any less is too fast to see */
    LONGEST_FRAME = 50,
    SHORTEST_LOOP = 2, /* seconds */
};

/* Sprites that are magnified grow to this many pixels, or until they cover this share of a panel.
 */
#define VISIBLE_SIDE 8.0
#define MOST_COVER 0.1
#define LEAST_MAGNIFICATION 2
#define MOST_MAGNIFICATION 1000

typedef struct {
    const render_job *job;
    size_t columns, rows;
    psk_image *frames;
    size_t frame_count;
    size_t lanes; /* how many tasks share the shots of one subject */
    atomic_bool thinned;
} picture;

/* A loop of endless effects starts once they are full, so that it has no seam of emptiness. */
static void choose_span(const picture *p, render_subject *subjects, size_t count)
{
    double start = 0;
    double seconds = 0;
    double longest = INFINITY;
    bool endless = true;

    for (size_t i = 0; i < count; i++) {
        seconds = fmax(seconds, subjects[i].summary.span);
        longest = fmin(longest, render_longest_span(&subjects[i]));
        endless = endless && isinf(subjects[i].summary.duration);
    }
    if (p->job->duration > 0) {
        seconds = p->job->duration;
    } else if (endless && p->job->is_loop) {
        start = seconds / 2;
        seconds = psk_clamp(seconds / 2, SHORTEST_LOOP, (double)MOST_FRAMES / FRAMES_A_SECOND);
    }
    if (start + seconds > longest) {
        render_tell_time_cap(p->job, subjects, longest);
        seconds = fmin(seconds, longest);
        start = longest - seconds;
    }
    for (size_t i = 0; i < count; i++) {
        subjects[i].start = start;
        subjects[i].seconds = seconds;
    }
}

static bool is_strip(const picture *p)
{
    return !p->job->is_loop && !p->job->is_contact_sheet;
}

/* How many times larger its sprites must be to be seen, or infinity if it has none. */
static double wanted_magnification(const render_stage *stage, const render_subject *subject)
{
    double room = MOST_COVER * (double)(stage->width * stage->height);
    double side = fmin(VISIBLE_SIDE, sqrt(room / fmax(subject->summary.alive, 1)));
    double widest = 0;

    for (size_t i = 0; i < subject->sample_count; i++)
        widest = fmax(widest, subject->samples[i].widest * subject->camera.scale);
    return widest > 0 ? side / widest : INFINITY;
}

/* A 2D effect may be a few specks all over a screen, which would leave a panel blank. Effects that
 * share a scale are magnified alike, so that they can still be compared. */
static void magnify_specks(const render_stage *stage, render_subject *subjects, size_t count)
{
    double times = INFINITY;
    bool any_is_flat = false;

    for (size_t i = 0; i < count; i++) {
        times = fmin(times, wanted_magnification(stage, &subjects[i]));
        any_is_flat = any_is_flat || psk_flag(subjects[i].played, PSK_FLAT);
    }
    if (!any_is_flat || isinf(times) || times < LEAST_MAGNIFICATION)
        return;
    for (size_t i = 0; i < count; i++)
        subjects[i].magnification = floor(fmin(times, MOST_MAGNIFICATION));
}

/* For subjects that share a scale and a clock. */
static void plan_shots(const picture *p, render_subject *subjects, size_t count)
{
    render_bounds bounds;

    if (p->job->is_loop)
        bounds = render_plan_loop(subjects, count);
    else if (p->job->is_contact_sheet)
        bounds = render_plan_still(subjects);
    else
        bounds = render_plan_strip(subjects, count, p->job->duration > 0);
    for (size_t i = 0; i < count; i++)
        render_frame(&subjects[i].camera, bounds, p->job->stage);
    magnify_specks(p->job->stage, subjects, count);
}

static void sample_one(void *context, size_t index, psk_worker *worker)
{
    picture *p = context;
    render_subject *subject = &p->job->subjects.items[index];

    subject->shot_count = is_strip(p) ? RENDER_STRIP_PANELS : p->frame_count;
    subject->shots = PSK_ARRAY(worker->kept, render_shot, subject->shot_count);
    render_take_samples(p->job->is_contact_sheet ? worker->scratch : worker->kept, worker->scratch,
                        subject);
    if (p->job->is_contact_sheet) {
        plan_shots(p, subject, 1);
        subject->samples = NULL;
    }
}

static render_panel panel_of(const picture *p, size_t subject, size_t shot)
{
    size_t cell = is_strip(p) ? subject * RENDER_STRIP_PANELS + shot : subject;

    return (render_panel){ .picture = &p->frames[p->job->is_loop ? shot : 0],
                           .x = cell % p->columns * p->job->stage->width,
                           .y = cell / p->columns * p->job->stage->height };
}

/* A player only steps forward, so each lane has its own, and draws every so many shots. All take
 * the same steps, so that the picture does not depend on how many lanes there are. */
static void draw_lane(void *context, size_t index, psk_worker *worker)
{
    picture *p = context;
    size_t which = index / p->lanes;
    const render_subject *subject = &p->job->subjects.items[which];
    render_playback playback = render_play(worker->scratch, subject);
    render_canvas *canvas = render_canvas_new(worker->scratch, p->job->stage);
    render_scene scene = { .arena = worker->scratch };

    for (size_t n = 0; n < subject->shot_count; n++) {
        render_shot shot = subject->shots[n];
        const double moments[] = { shot.flight, shot.time };
        bool is_own = n % p->lanes == index % p->lanes;

        for (size_t i = shot.flight > 0 ? 0 : 1; i < PSK_COUNT(moments); i++) {
            render_play_to(&playback, moments[i]);
            render_show(&scene, playback.player);
            if (is_own && !render_draw(canvas, subject, &scene))
                p->thinned = true;
        }
        if (is_own) {
            render_copy_out(canvas, panel_of(p, which, n));
            render_label(p->job->stage, subject, shot, !is_strip(p) || n == 0,
                         panel_of(p, which, n));
        }
    }
}

static void draw_panels(picture *p)
{
    size_t count = p->job->subjects.count;
    size_t most = (size_t)fmin(RENDER_MOST_LANES, (double)p->job->subjects.items->shot_count);

    p->lanes = p->job->is_contact_sheet ? 1 : (size_t)fmin((double)p->job->team.size, (double)most);
    psk_team_run(&p->job->team, count * p->lanes, draw_lane, p);
    if (!p->job->is_contact_sheet)
        return;

    render_canvas *blank = render_canvas_new(p->job->arena, p->job->stage);

    for (size_t cell = count; cell < p->columns * p->rows; cell++)
        for (size_t n = 0; n < p->frame_count; n++)
            render_copy_out(blank, panel_of(p, cell, n));
}

static size_t pixels_of_frame(const picture *p)
{
    return p->columns * p->rows * p->job->stage->width * p->job->stage->height;
}

/* False, with a message, if it is too large. */
static bool lay_out(picture *p)
{
    size_t count = p->job->subjects.count;
    size_t side = STRIP_SIDE;

    p->columns = RENDER_STRIP_PANELS;
    if (p->job->is_contact_sheet) {
        side = CONTACT_SIDE;
        p->columns = (size_t)ceil(sqrt((double)count));
    } else if (p->job->is_loop) {
        side = LOOP_SIDE;
        p->columns = count;
    }
    p->rows = is_strip(p) ? count : (count + p->columns - 1) / p->columns;
    render_default_size(p->job->stage, side);
    if (pixels_of_frame(p) <= MOST_PIXELS / (p->job->is_loop ? 2 : 1))
        return true;
    psk_remark(p->job->log, PSK_PAST_LIMIT,
               "the picture would be past the limit of %d million pixels; give a smaller "
               "--size or fewer effects",
               MOST_PIXELS >> 20);
    return false;
}

static void make_frames(picture *p)
{
    psk_arena *arena = p->job->arena;
    double wanted = psk_clamp(round(p->job->subjects.items->seconds * FRAMES_A_SECOND),
                              FRAMES_A_SECOND, MOST_FRAMES);
    double room = floor(MOST_PIXELS / (double)pixels_of_frame(p));

    p->frame_count = p->job->is_loop ? (size_t)fmin(wanted, room) : 1;
    p->frames = PSK_ARRAY(arena, psk_image, p->frame_count);
    for (size_t i = 0; i < p->frame_count; i++)
        p->frames[i] = psk_new_image(arena, p->columns * p->job->stage->width,
                                     p->rows * p->job->stage->height);
}

static psk_content encode(const picture *p)
{
    const render_job *job = p->job;
    double real_time = round(100 * job->subjects.items->seconds / (double)p->frame_count);
    psk_png_options png = { .has_alpha = job->stage->opacity < 1, .is_marked = true };

    if (!job->is_loop)
        return psk_encode_png(job->arena, p->frames, png);
    return psk_encode_gif(job->arena, p->frames, p->frame_count,
                          (int)psk_clamp(real_time, SHORTEST_FRAME, LONGEST_FRAME));
}

render_result render_panels(const render_job *job)
{
    picture p = { .job = job };
    size_t count = job->subjects.count;
    size_t on_one_clock = job->is_contact_sheet ? 1 : count;

    if (!lay_out(&p))
        return (render_result){ 0 };
    render_summarize(job);
    for (size_t i = 0; i < count; i += on_one_clock)
        choose_span(&p, &job->subjects.items[i], on_one_clock);
    make_frames(&p);
    PSK_EACH (subject, job->subjects)
        render_load_assets(job, subject, subject->played);
    psk_team_run(&job->team, count, sample_one, &p);
    if (!job->is_contact_sheet)
        plan_shots(&p, job->subjects.items, count);
    draw_panels(&p);
    render_tell_caps(job, p.thinned);
    return (render_result){ .picture = encode(&p) };
}
