/* Draws one moment of one effect, seen from the front, or from the side if it flies. */
#include "psview/psview.h"

#include "core/number.h"

#include <math.h>

enum { MOST_SPRITES = 20000, MOST_LAYERS = 60 /* over the whole panel */ };

enum { CLEARNESS = 3 }; /* the fourth channel */

#define SMALLEST_SPRITE 1.5

/* Red, green, blue, and how much of what lies behind the picture shows through. It is a vector,
 * since blending is most of a picture's time. */
typedef float channels __attribute__((vector_size(16), aligned(4)));
typedef int32_t whole_channels __attribute__((vector_size(16)));

typedef struct {
    const psview_stage *stage;
    const psview_subject *subject;
    channels *pixels;
    double area;              /* in pixels, that the sprites would cover */
    const psk_effect *effect; /* of the last sprite */
    const psview_texture *texture;
} canvas;

/* A turned rectangle, in pixels. */
typedef struct {
    double x, y, width, height, turn;
    channels tint;
    float alpha;
    psk_blend blend;
    const psview_texture *texture;
} quad;

static void project(const canvas *c, const double position[3], double *x, double *y)
{
    const psview_subject *s = c->subject;

    *x = (double)c->stage->width / 2 + (position[s->across] - s->centre[0]) * s->scale;
    *y = (double)c->stage->height / 2 - (position[1] - s->centre[1]) * s->scale;
}

static channels at_most_one(channels color)
{
    const channels one = { 1, 1, 1, 1 };
    whole_channels below = color < one;

    return (channels)(((whole_channels)color & below) | ((whole_channels)one & ~below));
}

static void blend_pixel(channels *restrict pixel, const quad *q, const uint8_t texel[4])
{
    float cover = (float)texel[3] * q->alpha;
    channels light =
        __builtin_convertvector((whole_channels){ texel[0], texel[1], texel[2] }, channels) *
        q->tint;

    if (q->blend == PSK_ALPHA) {
        *pixel += light - *pixel * cover;
    } else if (q->blend == PSK_MULTIPLY) {
        light[CLEARNESS] = (light[0] + light[1] + light[2]) / 3;
        *pixel *= 1 - cover + light;
    } else if (q->blend == PSK_SCREEN) {
        *pixel += light * (1 - *pixel);
    } else {
        *pixel = at_most_one(*pixel + light);
    }
}

static void fill(const canvas *c, const quad *q)
{
    double cosine = cos(q->turn);
    double sine = sin(q->turn);
    double reach_x = (fabs(q->width * cosine) + fabs(q->height * sine)) / 2;
    double reach_y = (fabs(q->width * sine) + fabs(q->height * cosine)) / 2;
    size_t left = (size_t)psk_clamp(q->x - reach_x, 0, (double)c->stage->width);
    size_t right = (size_t)psk_clamp(q->x + reach_x + 1, 0, (double)c->stage->width);
    size_t bottom = (size_t)psk_clamp(q->y + reach_y + 1, 0, (double)c->stage->height);
    double u_step = cosine / q->width * PSVIEW_TEXELS;
    double v_step = -sine / q->height * PSVIEW_TEXELS;

    for (size_t y = (size_t)psk_clamp(q->y - reach_y, 0, (double)c->stage->height); y < bottom;
         y++) {
        double dx = (double)left + 0.5 - q->x;
        double dy = (double)y + 0.5 - q->y;
        double u = ((dx * cosine + dy * sine) / q->width + 0.5) * PSVIEW_TEXELS;
        double v = ((dy * cosine - dx * sine) / q->height + 0.5) * PSVIEW_TEXELS;
        channels *row = &c->pixels[y * c->stage->width];

        for (size_t x = left; x < right; x++) {
            const uint8_t *texel = u >= 0 && u < PSVIEW_TEXELS && v >= 0 && v < PSVIEW_TEXELS
                                       ? q->texture->texels[(int)v][(int)u]
                                       : NULL;

            if (texel && texel[3] > 0)
                blend_pixel(&row[x], q, texel);
            u += u_step;
            v += v_step;
        }
    }
}

static void shape_line(const canvas *c, const psk_sprite *sprite, quad *q)
{
    double x;
    double y;

    project(c, sprite->tail, &x, &y);
    q->turn = atan2(q->y - y, q->x - x);
    q->width = hypot(q->x - x, q->y - y);
    q->height = psk_clamp(fabs(sprite->look.width) * c->subject->scale / c->stage->pixels_per_unit,
                          1, fmax(fabs(sprite->look.width), 1));
    q->x = (q->x + x) / 2;
    q->y = (q->y + y) / 2;
    q->texture = &c->stage->square;
}

static quad shape_of(canvas *c, const psk_sprite *sprite)
{
    const psk_effect *effect = sprite->effect;
    double scale = c->subject->scale;
    quad q = { .width = sprite->look.width * scale,
               .height = sprite->look.height * scale,
               .turn = sprite->look.angle / PSK_DEGREES_PER_RADIAN };
    double pivot_x = psk_part(effect, PSK_PIVOT, 0) * scale;
    double pivot_y = -psk_part(effect, PSK_PIVOT, 1) * scale;

    if (effect != c->effect)
        c->texture = psview_texture_of(c->stage, effect);
    c->effect = effect;
    q.texture = c->texture;
    q.blend = (psk_blend)psk_choice(effect, PSK_BLEND);
    project(c, sprite->position, &q.x, &q.y);
    q.x += pivot_x - (pivot_x * cos(q.turn) - pivot_y * sin(q.turn));
    q.y += pivot_y - (pivot_x * sin(q.turn) + pivot_y * cos(q.turn));
    if (psk_choice(effect, PSK_PRIMITIVE) == PSK_LINE)
        shape_line(c, sprite, &q);
    return q;
}

static void measure_sprite(void *context, const psk_sprite *sprite)
{
    canvas *c = context;
    quad q = shape_of(c, sprite);

    c->area += fmin(fabs(q.width), (double)c->stage->width) *
               fmin(fabs(q.height), (double)c->stage->height);
}

static void draw_sprite(void *context, const psk_sprite *sprite)
{
    canvas *c = context;
    quad q = shape_of(c, sprite);
    /* One that would fall between the pixels is drawn larger and fainter. */
    double kept =
        fmin(fabs(q.width) / SMALLEST_SPRITE, 1) * fmin(fabs(q.height) / SMALLEST_SPRITE, 1);
    double alpha = sprite->look.color[3] * sqrt(kept);

    if (!(alpha > 0) || !isfinite(q.x + q.y + q.width + q.height + q.turn))
        return;
    q.width = copysign(fmax(fabs(q.width), SMALLEST_SPRITE), q.width);
    q.height = copysign(fmax(fabs(q.height), SMALLEST_SPRITE), q.height);
    alpha = q.blend == PSK_ADDITIVE || q.blend == PSK_MASKED_ADDITIVE
                ? fmin(alpha * sprite->weight, 1000)
                : 1 - pow(1 - alpha, sprite->weight);
    q.alpha = (float)alpha / UINT8_MAX;
    for (size_t i = 0; i < 3; i++)
        q.tint[i] = (float)sprite->look.color[i] * q.alpha;
    fill(c, &q);
}

/* A model is a small diamond at the emitter, until a projectile arrives. */
static void draw_marker(const canvas *c, double time)
{
    const psk_effect *effect = c->subject->played;
    double position[3];
    quad q = { .turn = PSK_PI / 4, .alpha = 1.0F / UINT8_MAX, .texture = &c->stage->square };

    if (!psk_path(effect, PSK_MODEL) || time > psk_flight_time(effect))
        return;
    psk_flight_position(effect, time, position);
    for (size_t i = 0; i < 3; i++)
        position[i] += psk_part(effect, PSK_OFFSET, i);
    project(c, position, &q.x, &q.y);
    for (int inner = 0; inner < 2 && isfinite(q.x + q.y); inner++) {
        q.width = q.height = inner ? 6 : 9;
        q.tint[0] = q.tint[1] = q.tint[2] = (float)inner * q.alpha;
        fill(c, &q);
    }
}

/* Added light hides nothing, which alpha cannot say. It gets the least alpha that can carry it, so
 * that over black the picture is just what was drawn. */
static void store(channels color, uint8_t pixel[4])
{
    float alpha = 1 - color[CLEARNESS];

    for (size_t i = 0; i < 3 && alpha < 1; i++)
        alpha = fmaxf(alpha, color[i]);
    if (alpha > 0 && alpha < 1)
        color /= alpha;
    color[CLEARNESS] = alpha;
    for (size_t i = 0; i < 4; i++)
        pixel[i] = (uint8_t)(color[i] * UINT8_MAX + 0.5F);
}

bool psview_draw(psk_arena *arena, const psview_stage *stage, const psview_subject *subject,
                 double time, const image *to, size_t x, size_t y)
{
    size_t count = stage->width * stage->height;
    canvas c = { stage, subject, psk_alloc(arena, count * sizeof *c.pixels) };
    size_t stride = 1;

    for (size_t i = 0; i < count; i++)
        c.pixels[i] = (channels){ stage->background[0], stage->background[1], stage->background[2],
                                  1 - stage->opacity };
    if (subject) {
        stride += psk_count_sprites(&subject->simulation, time) / MOST_SPRITES;
        psk_each_sprite(&subject->simulation, time, stride, measure_sprite, &c);
        stride *= 1 + (size_t)(c.area / (double)(MOST_LAYERS * count));
        psk_each_sprite(&subject->simulation, time, stride, draw_sprite, &c);
        draw_marker(&c, time);
    }
    for (size_t row = 0; row < stage->height; row++)
        for (size_t column = 0; column < stage->width; column++)
            store(c.pixels[row * stage->width + column],
                  to->pixels[(y + row) * to->width + x + column]);
    return stride == 1;
}
