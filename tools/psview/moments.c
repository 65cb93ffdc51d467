/* Chooses the moments that the panels show. */
#include "psview/psview.h"

#include <math.h>

enum { FLIGHT_PANELS = 2 }; /* of an attack's strip */

/* A projectile is best seen before this share of its flight is over. */
#define MID_FLIGHT 0.7
#define SAME_TIME 1e-9

psview_bounds psview_bounds_of(const psview_subject *subjects, size_t count)
{
    psview_bounds bounds = psview_no_bounds();

    for (size_t i = 0; i < count; i++)
        for (size_t n = 0; n < subjects[i].sample_count; n++)
            psview_widen(&bounds, &subjects[i].samples[n].bounds);
    return bounds;
}

/* The last sample that is not after `time`, or else the first. */
static size_t sample_at(const psview_subject *subject, double time)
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
static void catch_flash(psview_subject *subject, size_t first, size_t end)
{
    const psview_sample *samples = subject->samples;
    const psview_sample *best = &samples[first];
    psview_shot *nearest = NULL;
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
        psview_shot *shot = &subject->shots[i];
        size_t at = sample_at(subject, shot->time);
        bool is_free = samples[at].light == 0 || (at >= first && at < end);

        if (is_free && (!nearest || shot->time - best->time < best->time - nearest->time))
            nearest = shot;
    }
    if (nearest)
        nearest->time = best->time;
}

/* Evenly spaced shots can all miss what lasts only a tick or two. */
static void catch_flashes(psview_subject *subject)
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

static stretch stretch_of(const psview_subject *subjects, size_t count)
{
    stretch s = { .first = INFINITY, .last = -INFINITY, .arrival = INFINITY };

    for (size_t i = 0; i < count; i++) {
        for (size_t n = 0; n < subjects[i].sample_count; n++) {
            const psview_sample *sample = &subjects[i].samples[n];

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
        return s.first + (s.last - s.first) * place / PSVIEW_STRIP_PANELS;
    if (panel < FLIGHT_PANELS)
        return s.first + (s.arrival - s.first) * (place + 0.5) / (FLIGHT_PANELS + 0.5);

    /* A splash does most at first, and then takes long to die away. */
    double share = (place - FLIGHT_PANELS) / (PSVIEW_STRIP_PANELS - FLIGHT_PANELS);

    return s.arrival + (s.last - s.arrival) * share * (0.2 + 0.6 * share);
}

/* So that the label tells the time of what is drawn. */
static double on_a_tick(const psview_subject *subject, double time)
{
    double tick = psk_number(subject->played, PSK_TICK);

    return tick > 0 ? floor((time + SAME_TIME) / tick) * tick : time;
}

psview_bounds psview_plan_strip(psview_subject *subjects, size_t count, bool keeps_span)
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

        for (size_t n = 0; n < PSVIEW_STRIP_PANELS; n++)
            subjects[i].shots[n].time = on_a_tick(&subjects[i], strip_moment(s, n));
        catch_flashes(&subjects[i]);
    }
    return psview_bounds_of(subjects, count);
}

psview_bounds psview_plan_loop(psview_subject *subjects, size_t count)
{
    for (psview_subject *s = subjects; s < subjects + count; s++) {
        for (size_t n = 0; n < s->shot_count; n++)
            s->shots[n].time =
                on_a_tick(s, s->start + s->seconds * (double)n / (double)s->shot_count);
        catch_flashes(s);
    }
    return psview_bounds_of(subjects, count);
}

/* Of the samples from `first` up to `end`, or NULL if they are blank. Later ones are favoured,
 * since a burst is best seen once it has opened out. */
static const psview_sample *fullest(const psview_sample *first, const psview_sample *end,
                                    bool of_splash)
{
    const psview_sample *best = NULL;
    double most = 0;
    size_t age = 0;

    for (const psview_sample *sample = first; sample < end; sample++) {
        double light = of_splash ? sample->splash : sample->light;

        age += age > 0 || light > 0;
        if (light * sqrt((double)age) > most) {
            most = light * sqrt((double)age);
            best = sample;
        }
    }
    return best;
}

psview_bounds psview_plan_still(psview_subject *subject)
{
    const psview_sample *samples = subject->samples;
    const psview_sample *end = samples + subject->sample_count;
    size_t flight = subject->sample_count;

    while (flight > 0 && !samples[flight - 1].flies)
        flight--;

    const psview_sample *flying =
        fullest(samples, samples + (size_t)ceil(MID_FLIGHT * (double)flight), false);
    const psview_sample *shown = fullest(samples, end, true);

    if (!shown)
        shown = flying ? flying : fullest(samples, end, false);
    if (!shown)
        shown = &samples[subject->sample_count / 2];

    psview_bounds bounds = shown->bounds;

    subject->shots->time = shown->time;
    if (flying && flying < shown) {
        subject->shots->flight = flying->time;
        psview_widen(&bounds, &flying->bounds);
    }
    return bounds;
}
