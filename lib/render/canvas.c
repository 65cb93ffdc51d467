/* Draws what a player holds at one moment. */
#include "render/parts.h"

#include "base/number.h"

#include <math.h>

enum { MOST_SPRITES = 20000, MOST_LAYERS = 60 /* over the whole panel */ };

enum { CLEARNESS = 3 }; /* the fourth channel */

enum { TEXEL_BITS = 24 }; /* after the point */

#define FAR 1e6             /* widths of a texture: no panel reaches into it from there */
#define SMALLEST_SPRITE 1.5 /* pixels */
#define BRIGHTEST 1000      /* times a particle's own light, for one that stands for many */

enum { MARKER_SIDE = 9, MARKER_INNER_SIDE = 6 }; /* pixels */

/* Red, green, blue, and how much of what lies behind the picture shows through. It is a vector,
 * since blending is most of a picture's time. */
typedef float channels __attribute__((vector_size(16), aligned(4)));
typedef int32_t whole_channels __attribute__((vector_size(16)));

struct render_canvas {
    const render_stage *stage;
    const render_subject *subject; /* that is being drawn */
    psk_arena *scratch;            /* for one model */
    channels background;
    channels *pixels;
    /* For each row, the columns that have been drawn on. Most of a panel never is. */
    struct span {
        size_t left, right;
    } * drawn;
};

/* A turned rectangle, in pixels. */
typedef struct {
    double x, y, width, height, turn;
    channels tint;
    float alpha;
    psk_blend blend;
    const render_texture *texture;
} quad;

static channels at_most_one(channels color)
{
    const channels one = { 1, 1, 1, 1 };
    whole_channels below = color < one;

    return (channels)(((whole_channels)color & below) | ((whole_channels)one & ~below));
}

static inline void blend_pixel(channels *restrict pixel, const quad *q, const uint8_t texel[4])
{
    channels color = __builtin_convertvector(
        (whole_channels){ texel[0], texel[1], texel[2], texel[3] }, channels);
    float cover = color[3] * q->alpha;
    channels light = color * q->tint;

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

/* A place in a texture, in fixed point. */
static int64_t to_texels(double share)
{
    return (int64_t)(share * RENDER_TEXELS * (1 << TEXEL_BITS));
}

static void mark_drawn(const render_canvas *c, size_t y, size_t left, size_t right)
{
    if (left < c->drawn[y].left)
        c->drawn[y].left = left;
    if (right > c->drawn[y].right)
        c->drawn[y].right = right;
}

static void fill(const render_canvas *c, quad q)
{
    double cosine = cos(q.turn);
    double sine = sin(q.turn);
    double reach_x = (fabs(q.width * cosine) + fabs(q.height * sine)) / 2;
    double reach_y = (fabs(q.width * sine) + fabs(q.height * cosine)) / 2;
    size_t left = (size_t)psk_clamp(q.x - reach_x, 0, (double)c->stage->width);
    size_t right = (size_t)psk_clamp(q.x + reach_x + 1, 0, (double)c->stage->width);
    size_t top = (size_t)psk_clamp(q.y - reach_y, 0, (double)c->stage->height);
    size_t bottom = (size_t)psk_clamp(q.y + reach_y + 1, 0, (double)c->stage->height);
    int64_t u_step = to_texels(cosine / q.width);
    int64_t v_step = to_texels(-sine / q.height);

    for (size_t y = top; y < bottom && left < right; y++) {
        double dx = (double)left + 0.5 - q.x;
        double dy = (double)y + 0.5 - q.y;
        int64_t u = to_texels(psk_clamp((dx * cosine + dy * sine) / q.width + 0.5, -FAR, FAR));
        int64_t v = to_texels(psk_clamp((dy * cosine - dx * sine) / q.height + 0.5, -FAR, FAR));
        channels *row = &c->pixels[y * c->stage->width];

        mark_drawn(c, y, left, right);
        for (size_t x = left; x < right; x++, u += u_step, v += v_step)
            if ((uint64_t)(u | v) < (uint64_t)RENDER_TEXELS << TEXEL_BITS)
                blend_pixel(&row[x], &q, q.texture->texels[v >> TEXEL_BITS][u >> TEXEL_BITS]);
    }
}

/* What all the particles of an emitter share. */
typedef struct {
    const psk_emitter *emitter;
    const render_image *images;
    const size_t *frames;
    psk_blend blend;
    bool is_lines, ignores_alpha;
    bool has_one_width; /* an engine that plays in ticks draws all its lines like the first */
    double scale;       /* of its sprites, in pixels a unit */
    double pivot[2];    /* in pixels */
} brush;

static brush brush_of(const render_canvas *c, const render_layer *layer)
{
    const psk_emitter *emitter = &layer->emitter;
    const psk_effect *effect = emitter->effect;

    return (brush){ .emitter = emitter,
                    .frames = layer->frames,
                    .images = render_images_of(c->subject->assets, effect),
                    .blend = (psk_blend)psk_choice(effect, PSK_BLEND),
                    .is_lines = psk_choice(effect, PSK_PRIMITIVE) == PSK_LINE,
                    .ignores_alpha = psk_flag(effect, PSK_IGNORES_ALPHA),
                    .has_one_width = psk_number(effect, PSK_TICK) > 0,
                    .scale = c->subject->camera.scale * fmax(c->subject->magnification, 1),
                    .pivot = { psk_part(effect, PSK_PIVOT, 0) * c->subject->camera.scale,
                               -psk_part(effect, PSK_PIVOT, 1) * c->subject->camera.scale } };
}

static void shape_line(const render_canvas *c, const brush *b, const psk_particle *p, quad *q)
{
    double width = fabsf(b->has_one_width ? b->emitter->particles->width : p->width);
    double x;
    double y;

    render_locate(&c->subject->camera, c->stage, psk_vectorf_from(p->tail), &x, &y);
    q->turn = atan2(q->y - y, q->x - x);
    q->width = hypot(q->x - x, q->y - y);
    /* As OpenGL draws it: so many whole pixels in each column or row, however far the camera is. */
    q->height = fmax(round(width), 1) * fmax(fabs(cos(q->turn)), fabs(sin(q->turn)));
    q->x = (q->x + x) / 2;
    q->y = (q->y + y) / 2;
}

static quad shape_of(const render_canvas *c, const brush *b, const psk_particle *p)
{
    const render_image *image = &b->images[b->frames ? b->frames[p - b->emitter->particles] : 0];
    quad q = { .width = p->width * image->width * b->scale,
               .height = p->height * image->height * b->scale,
               .turn = p->angle / PSK_DEGREES_PER_RADIAN,
               .blend = b->blend,
               .texture = b->is_lines ? &c->stage->square : image->texture };

    render_locate(&c->subject->camera, c->stage, psk_vectorf_from(p->position), &q.x, &q.y);
    if (b->is_lines) {
        shape_line(c, b, p, &q);
    } else if (q.turn != 0) {
        q.x += b->pivot[0] - (b->pivot[0] * cos(q.turn) - b->pivot[1] * sin(q.turn));
        q.y += b->pivot[1] - (b->pivot[0] * sin(q.turn) + b->pivot[1] * cos(q.turn));
    }
    return q;
}

/* `weight` is how many particles it stands for. */
static void draw_particle(const render_canvas *c, const brush *b, const psk_particle *p,
                          double weight)
{
    quad q = shape_of(c, b, p);
    /* One that would fall between the pixels is drawn larger and fainter. */
    double lowest = b->is_lines ? q.height : SMALLEST_SPRITE;
    double kept = fmin(fabs(q.width) / SMALLEST_SPRITE, 1) * fmin(fabs(q.height) / lowest, 1);
    double alpha = (b->ignores_alpha ? 1 : p->color[3]) * sqrt(kept);

    if (!(alpha > 0) || !isfinite(q.x + q.y + q.width + q.height + q.turn))
        return;
    q.width = copysign(fmax(fabs(q.width), SMALLEST_SPRITE), q.width);
    q.height = copysign(fmax(fabs(q.height), lowest), q.height);
    alpha = q.blend == PSK_ADDITIVE || q.blend == PSK_MASKED_ADDITIVE
                ? fmin(alpha * weight, BRIGHTEST)
                : 1 - pow(1 - alpha, weight);
    q.alpha = (float)alpha / UINT8_MAX;
    for (size_t i = 0; i < 3; i++)
        q.tint[i] = p->color[i] * q.alpha;
    fill(c, q);
}

/* A small diamond, for a model that cannot be drawn. */
static void draw_marker(const render_canvas *c, const psk_emitter *emitter)
{
    quad q = { .turn = PSK_PI / 4,
               .alpha = 1.0F / UINT8_MAX,
               .blend = PSK_ALPHA,
               .texture = &c->stage->square };

    render_locate(&c->subject->camera, c->stage, psk_vectorf_from(emitter->position), &q.x, &q.y);
    for (int inner = 0; inner < 2 && isfinite(q.x + q.y); inner++) {
        q.width = q.height = inner ? MARKER_INNER_SIDE : MARKER_SIDE;
        q.tint[0] = q.tint[1] = q.tint[2] = (float)inner * q.alpha;
        fill(c, q);
    }
}

static void lay_patch(const render_canvas *c, const render_patch *patch)
{
    for (size_t y = 0; y < patch->height; y++) {
        channels *row = &c->pixels[(patch->top + y) * c->stage->width + patch->left];

        mark_drawn(c, patch->top + y, patch->left, patch->left + patch->width);
        for (size_t x = 0; x < patch->width; x++) {
            const float *pixel = patch->pixels[y * patch->width + x];

            row[x] = at_most_one(row[x] * (1 - pixel[3]) +
                                 (channels){ pixel[0], pixel[1], pixel[2], 0 });
        }
    }
}

/* False if it takes more than its `share` of the work, so that a marker stands in. */
static bool draw_model(const render_canvas *c, const psk_emitter *emitter, double share)
{
    render_patch patch;
    bool is_drawn = render_draw_model(c->scratch, c->stage, c->subject, emitter, share, &patch);

    if (is_drawn)
        lay_patch(c, &patch);
    else
        draw_marker(c, emitter);
    psk_arena_reset(c->scratch);
    return is_drawn;
}

static size_t count_models(const render_scene *scene)
{
    size_t count = 0;

    PSK_EACH (layer, scene->layers)
        count += layer->emitter.shows_model;
    return count;
}

/* One particle in how many can be drawn. */
static size_t choose_stride(const render_canvas *c, const render_scene *scene)
{
    double width = (double)c->stage->width;
    double height = (double)c->stage->height;
    size_t count = 0;
    double area = 0;

    PSK_EACH (layer, scene->layers)
        count += layer->emitter.count;

    size_t stride = 1 + count / MOST_SPRITES;

    PSK_EACH (layer, scene->layers) {
        const psk_emitter *emitter = &layer->emitter;
        brush b = brush_of(c, layer);

        for (size_t n = 0; n < emitter->count; n += stride) {
            quad q = shape_of(c, &b, &emitter->particles[n]);

            area += fmin(fabs(q.width), width) * fmin(fabs(q.height), height);
        }
    }
    return stride * (1 + (size_t)(area / (MOST_LAYERS * width * height)));
}

bool render_draw(render_canvas *canvas, const render_subject *subject, const render_scene *scene)
{
    canvas->subject = subject;

    size_t stride = choose_stride(canvas, scene);
    size_t models = count_models(scene);
    bool has_all_models = true;

    PSK_EACH (layer, scene->layers) {
        const psk_emitter *emitter = &layer->emitter;
        brush b = brush_of(canvas, layer);

        /* The engine draws an emitter's particles over its model, even those that are behind it. */
        if (emitter->shows_model && render_has_model(subject->assets, emitter) &&
            !draw_model(canvas, emitter, 1 / (double)models))
            has_all_models = false;
        for (size_t n = 0; n < emitter->count; n += stride)
            draw_particle(canvas, &b, &emitter->particles[n],
                          emitter->weight * fmin((double)stride, (double)(emitter->count - n)));
    }
    PSK_EACH (layer, scene->layers)
        if (layer->emitter.shows_model &&
            !render_has_model(canvas->subject->assets, &layer->emitter))
            draw_marker(canvas, &layer->emitter);
    return stride == 1 && has_all_models;
}

void render_mix(render_canvas *canvas, render_canvas *other, float share)
{
    size_t width = canvas->stage->width;

    for (size_t y = 0; y < canvas->stage->height; y++) {
        struct span *span = &canvas->drawn[y];

        if (other->drawn[y].left < span->left)
            span->left = other->drawn[y].left;
        if (other->drawn[y].right > span->right)
            span->right = other->drawn[y].right;
        for (size_t at = y * width + span->left; at < y * width + span->right; at++) {
            canvas->pixels[at] += (other->pixels[at] - canvas->pixels[at]) * share;
            other->pixels[at] = other->background;
        }
        other->drawn[y] = (struct span){ .left = width };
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

render_canvas *render_canvas_new(psk_arena *arena, const render_stage *stage)
{
    render_canvas *canvas = PSK_NEW(arena, render_canvas);
    size_t count = stage->width * stage->height;

    canvas->stage = stage;
    canvas->scratch = psk_subarena(arena);
    canvas->background = (channels){ stage->background[0], stage->background[1],
                                     stage->background[2], 1 - stage->opacity };
    canvas->pixels = psk_alloc_unset(arena, count * sizeof *canvas->pixels);
    canvas->drawn = PSK_ARRAY(arena, struct span, stage->height);
    for (size_t i = 0; i < count; i++)
        canvas->pixels[i] = canvas->background;
    for (size_t y = 0; y < stage->height; y++)
        canvas->drawn[y].left = stage->width;
    return canvas;
}

void render_copy_out(render_canvas *canvas, render_panel to)
{
    size_t width = canvas->stage->width;
    uint8_t blank[4];

    store(canvas->background, blank);
    for (size_t y = 0; y < canvas->stage->height; y++) {
        uint8_t(*printed)[4] = &to.picture->pixels[(to.y + y) * to.picture->width + to.x];
        channels *row = &canvas->pixels[y * width];

        for (size_t x = 0; x < width; x++)
            memcpy(printed[x], blank, sizeof blank);
        for (size_t x = canvas->drawn[y].left; x < canvas->drawn[y].right; x++) {
            store(row[x], printed[x]);
            row[x] = canvas->background;
        }
        canvas->drawn[y] = (struct span){ .left = width };
    }
}
