/* Chooses the moments that the panels show. */
#include "render/parts.h"

#include <math.h>

enum { FLIGHT_PANELS = 2 }; /* of an attack's strip */

/* A projectile is best seen before this share of its flight is over. */
#define MID_FLIGHT 0.7
/* A splash's panel at share s of them shows the share s * (PACE + SPEEDUP * s) of its time. */
#define SPLASH_PACE 0.2
#define SPLASH_SPEEDUP 0.6
/* In units: half of a screen that is 2048 pixels wide, at the usual 32 pixels a unit. */
#define HALF_SCREEN 32.0F
#define SAME_TIME 1e-9

render_bounds render_bounds_of(const render_subject *subjects, size_t count)
{
    render_bounds bounds = render_no_bounds();

    for (size_t i = 0; i < count; i++)
        for (size_t n = 0; n < subjects[i].sample_count; n++)
            render_widen(&bounds, &subjects[i].samples[n].bounds);
    return bounds;
}

/* The last sample that is not after `time`, or else the first. */
static size_t sample_at(const render_subject *subject, double time)
{
    size_t low = 0;

    for (size_t high = subject->sample_count; high - low > 1;) {
        size_t middle = (low + high) / 2;

        if (subject->samples[middle].time <= time + SAME_TIME)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* Gives a flash, from sample `first` up to `end`, to the nearest blank shot, if none shows it. */
static void catch_flash(render_subject *subject, size_t first, size_t end)
{
    const render_sample *samples = subject->samples;
    const render_sample *best = &samples[first];
    render_shot *nearest = NULL;
    size_t next = 0;

    while (next < subject->shot_count &&
           subject->shots[next].time < samples[first].time - SAME_TIME)
        next++;
    if (next < subject->shot_count &&
        subject->shots[next].time <= samples[end - 1].time + SAME_TIME)
        return;
    for (size_t i = first; i < end; i++)
        if (samples[i].light > best->light)
            best = &samples[i];
    /* Only a neighbour can move there, since the shots must stay in order. */
    for (size_t i = next > 0 ? next - 1 : 0; i <= next && i < subject->shot_count; i++) {
        render_shot *shot = &subject->shots[i];
        size_t at = sample_at(subject, shot->time);
        bool is_free = samples[at].light == 0 || (at >= first && at < end);

        if (is_free && (!nearest || shot->time - best->time < best->time - nearest->time))
            nearest = shot;
    }
    if (nearest)
        nearest->time = best->time;
}

/* Evenly spaced shots can all miss what lasts only a tick or two. */
static void catch_flashes(render_subject *subject)
{
    for (size_t first = 0, end = 0; first < subject->sample_count; first = ++end) {
        while (end < subject->sample_count && subject->samples[end].light > 0)
            end++;
        if (end > first)
            catch_flash(subject, first, end);
    }
}

/* The stretch of time in which there is something to see. */
typedef struct {
    double first, last;
    double arrival; /* when a splash is first seen, or infinity */
} stretch;

static stretch stretch_of(const render_subject *subjects, size_t count)
{
    stretch s = { .first = INFINITY, .last = -INFINITY, .arrival = INFINITY };

    for (size_t i = 0; i < count; i++) {
        for (size_t n = 0; n < subjects[i].sample_count; n++) {
            const render_sample *sample = &subjects[i].samples[n];

            if (sample->light > 0) {
                s.first = fmin(s.first, sample->time);
                s.last = fmax(s.last, sample->time);
            }
            if (sample->splash > 0)
                s.arrival = fmin(s.arrival, sample->time);
        }
    }
    return s;
}

static double strip_moment(stretch s, size_t panel)
{
    double place = (double)panel + 0.5;

    if (isinf(s.arrival) || s.arrival == s.first)
        return s.first + (s.last - s.first) * place / RENDER_STRIP_PANELS;
    if (panel < FLIGHT_PANELS)
        return s.first + (s.arrival - s.first) * (place + 0.5) / (FLIGHT_PANELS + 0.5);

    /* A splash does most at first, and then takes long to die away. */
    double share = (place - FLIGHT_PANELS) / (RENDER_STRIP_PANELS - FLIGHT_PANELS);

    return s.arrival + (s.last - s.arrival) * share * (SPLASH_PACE + SPLASH_SPEEDUP * share);
}

/* So that the label tells the time of what is drawn. */
static double on_a_tick(const render_subject *subject, double time)
{
    double tick = psk_number(subject->played, PSK_TICK);

    return tick > 0 ? floor((time + SAME_TIME) / tick) * tick : time;
}

render_bounds render_plan_strip(render_subject *subjects, size_t count, bool keeps_span)
{
    stretch shared = stretch_of(subjects, count);

    if (keeps_span || shared.first > shared.last)
        shared = (stretch){ .first = subjects->start, .last = subjects->start + subjects->seconds };
    shared.arrival = INFINITY;
    for (size_t i = 0; i < count; i++) {
        /* An attack keeps its own time, since a shared clock would miss its flight or its splash.
         */
        stretch own = stretch_of(&subjects[i], 1);
        stretch s = isfinite(own.arrival) && !keeps_span ? own : shared;

        for (size_t n = 0; n < RENDER_STRIP_PANELS; n++)
            subjects[i].shots[n].time = on_a_tick(&subjects[i], strip_moment(s, n));
        catch_flashes(&subjects[i]);
    }
    return render_bounds_of(subjects, count);
}

render_bounds render_plan_loop(render_subject *subjects, size_t count)
{
    for (render_subject *s = subjects; s < subjects + count; s++) {
        for (size_t n = 0; n < s->shot_count; n++)
            s->shots[n].time =
                on_a_tick(s, s->start + s->seconds * (double)n / (double)s->shot_count);
        catch_flashes(s);
    }
    return render_bounds_of(subjects, count);
}

/* Of the samples from `first` up to `end`, or NULL if they are blank. Later ones are favoured,
 * since a burst is best seen once it has opened out. */
static const render_sample *fullest(const render_sample *first, const render_sample *end,
                                    bool of_splash)
{
    const render_sample *best = NULL;
    double most = 0;
    size_t age = 0;

    for (const render_sample *sample = first; sample < end; sample++) {
        double light = of_splash ? sample->splash : sample->light;

        age += age > 0 || light > 0;
        if (light * sqrt((double)age) > most) {
            most = light * sqrt((double)age);
            best = sample;
        }
    }
    return best;
}

/* A flat effect's particles may fly on far beyond any screen, and with them in the frame all would
 * be too small to see. */
static render_bounds on_screen(render_bounds bounds)
{
    for (size_t i = 0; i < 2; i++) {
        float side = fminf(bounds.high[i] - bounds.low[i], 2 * HALF_SCREEN);

        if (side < 2 * HALF_SCREEN)
            continue;
        bounds.low[i] = fminf(fmaxf(bounds.low[i], -HALF_SCREEN), bounds.high[i] - side);
        bounds.high[i] = bounds.low[i] + side;
    }
    return bounds;
}

render_bounds render_plan_still(render_subject *subject)
{
    const render_sample *samples = subject->samples;
    const render_sample *end = samples + subject->sample_count;
    size_t flight = subject->sample_count;

    while (flight > 0 && !samples[flight - 1].flies)
        flight--;

    const render_sample *flying =
        fullest(samples, samples + (size_t)ceil(MID_FLIGHT * (double)flight), false);
    const render_sample *shown = fullest(samples, end, true);

    if (!shown)
        shown = flying ? flying : fullest(samples, end, false);
    if (!shown)
        shown = &samples[subject->sample_count / 2];

    render_bounds bounds = shown->bounds;

    subject->shots->time = shown->time;
    if (flying && flying < shown) {
        subject->shots->flight = flying->time;
        render_widen(&bounds, &flying->bounds);
    }
    return psk_flag(subject->played, PSK_FLAT) ? on_screen(bounds) : bounds;
}
