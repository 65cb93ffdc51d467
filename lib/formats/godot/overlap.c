/* How deeply an effect's sprites pile up on the screen, which the shader needs to make up for
 * blending in linear light.
 *
 * Each of a sample of sprites is taken for a normal distribution w of alpha. The overlap is the
 * integral of (sum of w)^2 over that of (sum of w^2): 1 if they are all apart, and their number if
 * they are all in one place. */
#include "base/number.h"
#include "formats/godot/look.h"
#include "model/particle.h"

#include <math.h>

enum { SAMPLES = 96, MOST_OVERLAP = 100 };

/* The standard deviation of a soft dot, in widths. */
#define DOT_DEVIATION 0.15
/* The share of their life at which particles that are born together are most noticed. */
#define EARLY 0.3

typedef struct {
    double x, y; /* on the screen, for a camera that looks down by 45 degrees */
    double variance, alpha;
} sprite;

/* What the emitters have alive at once. */
typedef struct {
    double count;
    double youngest, oldest;
    double trail_speed;
} crowd;

static crowd crowd_of(const godot_part *part)
{
    const godot_part *top = part;
    crowd c = { .youngest = INFINITY };

    PSK_EACH (emitter, part->emitters) {
        double life = godot_number_of(*emitter, "lifetime", 1);
        double together = godot_number_of(*emitter, "explosiveness", 0);

        c.count += godot_number_of(*emitter, "amount", 1);
        c.youngest = fmin(c.youngest, life * together * EARLY);
        c.oldest = fmax(c.oldest, life * psk_mix(1, EARLY, together));
    }
    while (top->parent)
        top = top->parent;
    if (godot_flies(top) && !psk_flag(part->played, PSK_LOCAL))
        c.trail_speed = psk_number(top->played, PSK_FLIGHT_SPEED);
    return c;
}

/* Returns how many of the samples are alive. */
static size_t sample(const psk_effect *effect, crowd c, sprite sprites[SAMPLES])
{
    psk_random random = { 1 };
    size_t count = 0;
    double oldest = fmin(c.oldest, psk_longest_life(effect));

    for (size_t i = 0; i < SAMPLES; i++) {
        psk_birth birth = psk_draw_birth(effect, psk_next_seed(&random) | 1);
        double age = psk_mix(fmin(c.youngest, oldest), oldest, ((double)i + 0.5) / SAMPLES);

        if (age > birth.life)
            continue;

        psk_vector place = psk_motion_at(effect, &birth, age).position;
        psk_look look = psk_look_at(effect, &birth, age);

        sprites[count++] =
            (sprite){ .x = place.x - c.trail_speed * age,
                      .y = (place.y - place.z) / sqrt(2),
                      .variance = fabs(look.width * look.height) * DOT_DEVIATION * DOT_DEVIATION,
                      .alpha = look.color[3] };
    }
    return count;
}

/* The integral of their product, but for a constant factor. */
static double shared_by(const sprite *a, const sprite *b)
{
    double variance = a->variance + b->variance;
    double distance = hypot(a->x - b->x, a->y - b->y);

    if (variance <= 0)
        return 0;
    return a->alpha * b->alpha * a->variance * b->variance / variance *
           exp(-distance * distance / (2 * variance));
}

double godot_overlap_of(const godot_part *part)
{
    crowd c = crowd_of(part);
    sprite sprites[SAMPLES];
    size_t count = sample(part->steady.effect, c, sprites);
    double alone = 0;
    double in_pairs = 0;

    for (size_t i = 0; i < count; i++) {
        alone += shared_by(&sprites[i], &sprites[i]);
        for (size_t j = 0; j < i; j++)
            in_pairs += 2 * shared_by(&sprites[i], &sprites[j]);
    }

    double overlap = 1 + (c.count - 1) / ((double)count - 1) * in_pairs / alone;

    return isfinite(overlap) ? psk_clamp(overlap, 1, MOST_OVERLAP) : 1;
}
