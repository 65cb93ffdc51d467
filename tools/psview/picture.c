/* Lays out the panels, has them planned and drawn, and saves the picture. */
#include "psview/psview.h"

#include "base/number.h"
#include "diag/limits.h"
#include "fs/save.h"

#include <math.h>

enum {
    FRAMES_A_SECOND = 20,
    MOST_FRAMES = 80,
    MOST_PIXELS = 64 * 1024 * 1024, /* in all the frames */
    MOST_LANES = 8,
};

typedef struct {
    cli *c;
    const psview_order *order;
    psk_team team;
    size_t columns, rows;
    psk_image *frames;
    size_t frame_count;
    size_t lanes; /* how many tasks share the shots of one subject */
    atomic_bool thinned;
} picture;

/* A loop of endless effects starts once they are full, so that it has no seam of emptiness. */
static void choose_span(const picture *p, psview_subject *subjects, size_t count)
{
    double start = 0;
    double seconds = 0;
    double longest = INFINITY;
    bool endless = true;

    for (size_t i = 0; i < count; i++) {
        seconds = fmax(seconds, subjects[i].summary.span);
        longest = fmin(longest, psview_longest_span(&subjects[i]));
        endless = endless && isinf(subjects[i].summary.duration);
    }
    if (p->order->duration > 0) {
        seconds = p->order->duration;
    } else if (endless && p->order->is_loop) {
        start = seconds / 2;
        seconds = psk_clamp(seconds / 2, 2, (double)MOST_FRAMES / FRAMES_A_SECOND);
    }
    if (start + seconds > longest) {
        cli_say(p->c, "%s: it would take too long to play it all, so the time is capped at %.4g s",
                subjects->label, longest);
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
    return !p->order->is_loop && !p->order->is_sheet;
}

/* For subjects that share a scale and a clock. */
static void plan_shots(const picture *p, psview_subject *subjects, size_t count)
{
    psview_bounds bounds;

    if (p->order->is_loop)
        bounds = psview_plan_loop(subjects, count);
    else if (p->order->is_sheet)
        bounds = psview_plan_still(subjects);
    else
        bounds = psview_plan_strip(subjects, count, p->order->duration > 0);
    for (size_t i = 0; i < count; i++)
        psview_frame(&subjects[i].camera, bounds, p->order->stage);
}

static void survey_one(void *context, size_t index, psk_worker *worker)
{
    picture *p = context;
    psview_subject *subject = &p->order->subjects.items[index];

    subject->shot_count = is_strip(p) ? PSVIEW_STRIP_PANELS : p->frame_count;
    subject->shots = PSK_ARRAY(worker->kept, psview_shot, subject->shot_count);
    psview_survey(p->order->is_sheet ? worker->scratch : worker->kept, worker->scratch,
                  p->order->stage, subject);
    if (p->order->is_sheet) {
        plan_shots(p, subject, 1);
        subject->samples = NULL;
    }
}

static psview_panel panel_of(const picture *p, size_t subject, size_t shot)
{
    size_t cell = is_strip(p) ? subject * PSVIEW_STRIP_PANELS + shot : subject;

    return (psview_panel){ .picture = &p->frames[p->order->is_loop ? shot : 0],
                           .x = cell % p->columns * p->order->stage->width,
                           .y = cell / p->columns * p->order->stage->height };
}

/* A player only steps forward, so each lane has its own, and draws every so many shots. All take
 * the same steps, so that the picture does not depend on how many lanes there are. */
static void draw_lane(void *context, size_t index, psk_worker *worker)
{
    picture *p = context;
    size_t which = index / p->lanes;
    const psview_subject *subject = &p->order->subjects.items[which];
    psview_playback playback = psview_play(worker->scratch, subject);
    psview_canvas *canvas = psview_canvas_new(worker->scratch, p->order->stage);
    psview_scene scene = { .arena = worker->scratch };

    for (size_t n = 0; n < subject->shot_count; n++) {
        psview_shot shot = subject->shots[n];
        const double moments[] = { shot.flight, shot.time };
        bool is_own = n % p->lanes == index % p->lanes;

        for (size_t i = shot.flight > 0 ? 0 : 1; i < PSK_COUNT(moments); i++) {
            psview_play_to(&playback, moments[i]);
            psview_show(&scene, playback.player);
            if (is_own && !psview_draw(canvas, &subject->camera, &scene))
                p->thinned = true;
        }
        if (is_own) {
            psview_print(canvas, panel_of(p, which, n));
            psview_label(p->order->stage, subject, shot, !is_strip(p) || n == 0,
                         panel_of(p, which, n));
        }
    }
}

static void draw_panels(picture *p)
{
    size_t count = p->order->subjects.count;
    size_t most = (size_t)fmin(MOST_LANES, (double)p->order->subjects.items->shot_count);

    p->lanes = p->order->is_sheet ? 1 : (size_t)fmin((double)p->team.size, (double)most);
    psk_team_run(&p->team, count * p->lanes, draw_lane, p);
    if (!p->order->is_sheet)
        return;

    psview_canvas *blank = psview_canvas_new(p->c->arena, p->order->stage);

    for (size_t cell = count; cell < p->columns * p->rows; cell++)
        for (size_t n = 0; n < p->frame_count; n++)
            psview_print(blank, panel_of(p, cell, n));
}

static size_t pixels_of_frame(const picture *p)
{
    return p->columns * p->rows * p->order->stage->width * p->order->stage->height;
}

void psview_choose_size(cli *c, const psview_order *order, const char *usual)
{
    const char *size = order->settings->size ? order->settings->size : usual;
    const char *by = strchr(size, 'x');

    order->stage->width = (size_t)cli_number(
        c, "size", psk_strndup(c->arena, size, strcspn(size, "x")), 16, PSK_MAX_IMAGE_SIDE);
    order->stage->height =
        by ? (size_t)cli_number(c, "size", by + 1, 16, PSK_MAX_IMAGE_SIDE) : order->stage->width;
}

static void lay_out(picture *p)
{
    cli *c = p->c;
    size_t count = p->order->subjects.count;
    const char *size = "200";

    p->columns = PSVIEW_STRIP_PANELS;
    if (p->order->is_sheet) {
        size = "160";
        p->columns = (size_t)ceil(sqrt((double)count));
    } else if (p->order->is_loop) {
        size = "320";
        p->columns = count;
    }
    p->rows = is_strip(p) ? count : (count + p->columns - 1) / p->columns;
    psview_choose_size(c, p->order, size);
    if (pixels_of_frame(p) > MOST_PIXELS / (p->order->is_loop ? 2 : 1))
        cli_usage_error(c,
                        "the picture would be past the limit of %d million pixels; give a smaller "
                        "--size or fewer effects",
                        MOST_PIXELS >> 20);
}

static void make_frames(picture *p)
{
    psk_arena *arena = p->c->arena;
    double wanted = psk_clamp(round(p->order->subjects.items->seconds * FRAMES_A_SECOND),
                              FRAMES_A_SECOND, MOST_FRAMES);
    double room = floor(MOST_PIXELS / (double)pixels_of_frame(p));

    p->frame_count = p->order->is_loop ? (size_t)fmin(wanted, room) : 1;
    p->frames = PSK_ARRAY(arena, psk_image, p->frame_count);
    for (size_t i = 0; i < p->frame_count; i++)
        p->frames[i] = psk_new_image(arena, p->columns * p->order->stage->width,
                                     p->rows * p->order->stage->height);
}

static void save(const picture *p)
{
    cli *c = p->c;
    /* Real time, unless that is too fast to see or too slow to watch. */
    int centiseconds = (int)psk_clamp(
        round(100 * p->order->subjects.items->seconds / (double)p->frame_count), 4, 50);
    psk_png_options png = { .has_alpha = p->order->stage->opacity < 1, .is_marked = true };
    psk_content file = p->order->is_loop
                           ? psk_encode_gif(c->arena, p->frames, p->frame_count, centiseconds)
                           : psk_encode_png(c->arena, p->frames, png);
    int error = psk_write_file(p->order->output, file.bytes, file.size);

    if (error)
        cli_fail(c, "cannot write %s: %s", p->order->settings->output, psk_file_error(error));
}

static void draw(picture *p)
{
    cli *c = p->c;
    size_t count = p->order->subjects.count;

    lay_out(p);
    psview_summarize(&p->team, p->order);
    for (size_t i = 0; i < count; i += p->order->is_sheet ? 1 : count)
        choose_span(p, &p->order->subjects.items[i], p->order->is_sheet ? 1 : count);
    make_frames(p);
    PSK_EACH (subject, p->order->subjects)
        psview_load_textures(c, p->order->stage, subject->label, subject->played);
    psk_team_run(&p->team, count, survey_one, p);
    if (!p->order->is_sheet)
        plan_shots(p, p->order->subjects.items, count);
    draw_panels(p);
    psview_tell_caps(c, p->order, p->thinned);
}

void psview_make_picture(cli *c, const psview_order *order)
{
    picture p = { .c = c, .order = order, .team = psk_team_new(c->arena, c->options->jobs) };

    draw(&p);
    save(&p);
}
