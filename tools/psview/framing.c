/* Finds the part of the world that a panel shows, and each effect's fullest moment. */
#include "psview/psview.h"

#include <math.h>

enum { MOMENTS = 24, MOST_SAMPLED = 2000 };

#define MARGIN 0.86 /* of the panel, which leaves room for the labels */
#define FARTHEST 1e9

typedef struct {
    double low[2], high[2];
    size_t across;
    double light; /* of the present moment */
} bounds;

static void cover(bounds *b, const double position[3], double radius)
{
    for (size_t i = 0; i < 2; i++) {
        double at = position[i == 0 ? b->across : 1];

        if (fabs(at) + radius < FARTHEST) {
            b->low[i] = fmin(b->low[i], at - radius);
            b->high[i] = fmax(b->high[i], at + radius);
        }
    }
}

static void cover_sprite(void *context, const psk_sprite *sprite)
{
    bounds *b = context;
    const psk_look *look = &sprite->look;
    double radius = psk_choice(sprite->effect, PSK_PRIMITIVE) == PSK_LINE
                        ? 0.02
                        : fmax(fabs(look->width), fabs(look->height)) / 2;

    if (look->color[3] > 0.01)
        cover(b, sprite->position, radius);
    b->light += sprite->weight * look->color[3] * radius;
}

static void cover_subject(bounds *b, psview_subject *subject)
{
    double most = -1;

    b->across = subject->across;
    for (size_t i = 0; i < MOMENTS; i++) {
        double time = subject->start + subject->seconds * ((double)i + 0.5) / MOMENTS;
        double emitter[3];

        b->light = 0;
        psk_each_sprite(&subject->simulation, time,
                        1 + psk_count_sprites(&subject->simulation, time) / MOST_SAMPLED,
                        cover_sprite, b);
        psk_flight_position(subject->played, time, emitter);
        for (size_t axis = 0; axis < 3; axis++)
            emitter[axis] += psk_part(subject->played, PSK_OFFSET, axis);
        cover(b, emitter, 0.05);

        /* A projectile is best seen in mid-flight, and a burst once it has opened out. */
        double merit = b->light * sqrt((double)i + 1);

        if (merit > most && time < 0.7 * psk_flight_time(subject->played)) {
            most = merit;
            subject->fullest = time;
        }
    }
}

void psview_frame(psview_subject *subjects, size_t count, const psview_stage *stage)
{
    bounds b = { { INFINITY, INFINITY }, { -INFINITY, -INFINITY } };

    for (size_t i = 0; i < count; i++)
        cover_subject(&b, &subjects[i]);
    for (size_t axis = 0; axis < 2; axis++)
        if (b.low[axis] >= b.high[axis])
            b.low[axis] = -(b.high[axis] = 1);
    for (size_t i = 0; i < count; i++) {
        subjects[i].scale = MARGIN * fmin((double)stage->width / (b.high[0] - b.low[0]),
                                          (double)stage->height / (b.high[1] - b.low[1]));
        subjects[i].centre[0] = (b.low[0] + b.high[0]) / 2;
        subjects[i].centre[1] = (b.low[1] + b.high[1]) / 2;
    }
}
