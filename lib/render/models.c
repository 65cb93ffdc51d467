/* An effect's model: loading it, turning it along its heading, and drawing it on a patch. */
#include "render/parts.h"

#include "assets/model_file.h"
#include "base/number.h"
#include "model/effect.h"

#include <math.h>

enum { X = 0, Y = 1, ALPHA = 3 };

enum {
    MOST_TRIANGLES = 50000, /* in a panel */
    FINEST_GRID = 4,        /* samples along a pixel's side */
};

/* What the samples of one drawing may come to: in memory, and under its triangles' boxes. */
#define MOST_SAMPLES 1e6
#define MOST_WORK 2e7
#define AMBIENT 0.55F /* the rest of the light comes from the camera */

typedef struct {
    const char *fault; /* or NULL */
    psk_mesh mesh;
    const render_texture **textures; /* one for each part */
    size_t triangle_count;
    psk_vectorf box[2]; /* the lowest and the highest corner */
} loaded_model;

/* Where the model stands, and its own axes in the world. */
typedef struct {
    psk_vectorf origin;
    psk_vectorf x, y, z;
} pose;

typedef struct {
    double x, y; /* in pixels */
    float uv[2], light;
} corner;

typedef struct {
    corner corners[3];
    const render_texture *texture;
    bool glows;
} triangle;

typedef struct {
    double low[2], high[2];
} rectangle;

static void measure(loaded_model *model)
{
    PSK_EACH (part, model->mesh.parts)
        model->triangle_count += part->index_count / 3;
    psk_bound_parts(model->mesh.parts.items, model->mesh.parts.count, model->box);
}

static const render_texture *texture_for(const render_job *job, const render_subject *subject,
                                         const psk_mesh_part *part, psk_map *named)
{
    const char *fault = "it is not beside the model";
    const render_texture *texture =
        part->texture_file ? render_load_texture(job->arena, subject->assets,
                                                 &(psk_texture){ .file = part->texture_file },
                                                 false, PSK_TGA_FROM_BOTTOM, &fault)
                           : NULL;

    if (part->texture_name && !texture && psk_map_add(job->arena, named, part->texture_name))
        psk_remark(job->log, PSK_OK, "%s: its model is drawn without the texture %s: %s",
                   subject->label, psk_printable(job->arena, part->texture_name), fault);
    return texture ? texture : &job->stage->square;
}

static void load(const render_job *job, const render_subject *subject, const char *file,
                 loaded_model *model)
{
    psk_map named = { 0 };

    model->fault = psk_load_mesh(job->arena, subject->assets->fs, file, &model->mesh);
    if (model->fault)
        return;
    measure(model);
    if (model->triangle_count == 0)
        model->fault = "has no triangles";
    if (model->triangle_count > MOST_TRIANGLES)
        model->fault = psk_sprintf(job->arena, "has more than %d triangles", MOST_TRIANGLES);
    model->textures = PSK_ARRAY(job->arena, const render_texture *, model->mesh.parts.count);
    for (size_t i = 0; i < model->mesh.parts.count && !model->fault; i++)
        model->textures[i] = texture_for(job, subject, &model->mesh.parts.items[i], &named);
}

void render_load_model(const render_job *job, const render_subject *subject,
                       const psk_effect *played)
{
    const char *path = psk_path(played, PSK_MODEL);
    const char *file = played->model_file;
    loaded_model *model = file ? psk_map_get(&subject->assets->models, file) : NULL;

    if (path && file && !model) {
        model = PSK_NEW(job->arena, loaded_model);
        psk_map_set(job->arena, &subject->assets->models, file, model);
        load(job, subject, file, model);
    }
    if (path && (!model || model->fault))
        psk_remark(job->log, PSK_OK, "%s: a marker stands in for the model %.200s: it %s",
                   subject->label, path, model ? model->fault : "is not a file of the project");
}

static const loaded_model *model_of(const render_assets *assets, const psk_emitter *emitter)
{
    return psk_map_get(&assets->models, emitter->effect->model_file);
}

bool render_has_model(const render_assets *assets, const psk_emitter *emitter)
{
    const loaded_model *model = emitter->effect->model_file ? model_of(assets, emitter) : NULL;

    return model && !model->fault;
}

/* It is turned about the upright and then pitched, so it never rolls. */
static pose pose_of(const psk_emitter *emitter)
{
    psk_vectorf ahead = psk_vectorf_from(emitter->heading);
    float level = hypotf(ahead.x, ahead.z);
    float sine = level > 0 ? ahead.x / level : 0;
    float cosine = level > 0 ? ahead.z / level : 1;

    return (pose){ .origin = psk_vectorf_from(emitter->position),
                   .x = psk_vectorf_of(cosine, 0, -sine),
                   .y = psk_vectorf_of(-ahead.y * sine, level, -ahead.y * cosine),
                   .z = ahead };
}

static psk_vectorf turn(const pose *p, psk_vectorf own)
{
    return psk_plusf(psk_plusf(psk_timesf(p->x, own.x), psk_timesf(p->y, own.y)),
                     psk_timesf(p->z, own.z));
}

static psk_vectorf place(const pose *p, psk_vectorf own)
{
    return psk_plusf(turn(p, own), p->origin);
}

psk_vectorf render_model_corner(const render_assets *assets, const psk_emitter *emitter,
                                size_t index)
{
    const psk_vectorf *box = model_of(assets, emitter)->box;
    pose p = pose_of(emitter);

    return place(&p, psk_vectorf_of(box[index & 1].x, box[index >> 1 & 1].y, box[index >> 2].z));
}

/* Twice the area, which is below 0 if the corners run anticlockwise on the screen. */
static double spanned(const corner *a, const corner *b, double x, double y)
{
    return (b->x - a->x) * (y - a->y) - (b->y - a->y) * (x - a->x);
}

static double area_of(const triangle *t)
{
    return spanned(&t->corners[0], &t->corners[1], t->corners[2].x, t->corners[2].y);
}

static void see_corners(const render_stage *stage, const render_camera *camera, const pose *p,
                        const psk_mesh_part *part, size_t first, triangle *t)
{
    for (size_t i = 0; i < 3; i++) {
        const psk_vertex *vertex = &part->vertices[part->indices[first + i]];
        corner *seen = &t->corners[i];
        psk_vectorf world = place(p, psk_vectorf_from(vertex->position));
        psk_vectorf normal = turn(p, psk_vectorf_from(vertex->normal));

        render_locate(camera, stage, world, &seen->x, &seen->y);

        seen->light = AMBIENT + (1 - AMBIENT) * fabsf(psk_dotf(camera->back, normal));
        memcpy(seen->uv, vertex->uv, sizeof seen->uv);
    }
}

/* Fills in those that face the camera, and returns their count. They keep the file's order, since
 * the engine writes no depth for an effect's model. */
static size_t see_triangles(const render_stage *stage, const render_camera *camera,
                            const psk_emitter *emitter, const loaded_model *model, triangle *seen)
{
    pose p = pose_of(emitter);
    size_t count = 0;

    for (size_t n = 0; n < model->mesh.parts.count; n++) {
        const psk_mesh_part *part = &model->mesh.parts.items[n];

        for (size_t first = 0; first < part->index_count; first += 3) {
            triangle t = { .texture = model->textures[n], .glows = part->glows };

            see_corners(stage, camera, &p, part, first, &t);

            double area = area_of(&t);

            if (isfinite(area) && (area < 0 || (area > 0 && part->two_sided)))
                seen[count++] = t;
        }
    }

    return count;
}

/* The whole pixels of the panel that some triangles touch. */
static rectangle pixels_under(const render_stage *stage, const triangle *triangles, size_t count)
{
    const double size[2] = { (double)stage->width, (double)stage->height };
    rectangle r = { .low = { size[X], size[Y] } };

    for (size_t i = 0; i < 3 * count; i++) {
        const corner *each = &triangles[i / 3].corners[i % 3];
        const double at[2] = { each->x, each->y };

        for (size_t axis = 0; axis < 2; axis++) {
            r.low[axis] = fmin(r.low[axis], fmax(floor(at[axis]), 0));
            r.high[axis] = fmax(r.high[axis], fmin(ceil(at[axis]), size[axis]));
        }
    }
    return r;
}

static double size_of(rectangle r)
{
    return (r.high[X] - r.low[X]) * (r.high[Y] - r.low[Y]);
}

static size_t texel_at(double share)
{
    return (size_t)((share - floor(share)) * RENDER_TEXELS) % RENDER_TEXELS;
}

static void shade(const triangle *t, const double weights[3], float sample[4])
{
    double uv[2] = { 0 };
    float light = 0;

    for (size_t i = 0; i < 3; i++) {
        uv[X] += weights[i] * t->corners[i].uv[X];
        uv[Y] += weights[i] * t->corners[i].uv[Y];
        light += (float)weights[i] * t->corners[i].light;
    }

    const uint8_t *texel = t->texture->texels[texel_at(uv[Y])][texel_at(uv[X])];
    float cover = t->glows ? 0 : (float)texel[ALPHA] / UINT8_MAX;

    if (t->glows)
        light = 1;
    for (size_t i = 0; i < 3; i++)
        sample[i] = fminf(sample[i] * (1 - cover) + light * (float)texel[i] / UINT8_MAX, 1);
    sample[ALPHA] += cover * (1 - sample[ALPHA]);
}

/* False if the point is outside. One on an edge belongs to just one of the triangles that share
 * it. */
static bool weigh(const triangle *t, double area, double x, double y, double weights[3])
{
    for (size_t i = 0; i < 3; i++) {
        const corner *from = &t->corners[(i + 1) % 3];
        const corner *to = &t->corners[(i + 2) % 3];
        bool runs_down = from->y != to->y ? from->y < to->y : from->x < to->x;

        /* The same sum for both of those triangles, so that both round alike. */
        weights[i] = (runs_down ? spanned(from, to, x, y) : -spanned(to, from, x, y)) / area;
        if (weights[i] < 0 || (weights[i] == 0 && runs_down == (area > 0)))
            return false;
    }
    return true;
}

/* `samples` has `grid` times the patch's rows and columns. */
static void fill(const render_patch *patch, size_t grid, float (*samples)[4], const triangle *t,
                 rectangle under)
{
    double area = area_of(t);
    double weights[3];

    for (size_t y = (size_t)under.low[Y] * grid; y < (size_t)under.high[Y] * grid; y++) {
        float(*row)[4] = &samples[(y - patch->top * grid) * patch->width * grid];

        for (size_t x = (size_t)under.low[X] * grid; x < (size_t)under.high[X] * grid; x++)
            if (weigh(t, area, ((double)x + 0.5) / (double)grid, ((double)y + 0.5) / (double)grid,
                      weights))
                shade(t, weights, row[x - patch->left * grid]);
    }
}

static void average(const render_patch *patch, size_t grid, float (*samples)[4])
{
    for (size_t y = 0; y < patch->height * grid; y++)
        for (size_t x = 0; x < patch->width * grid; x++)
            for (size_t i = 0; i < 4; i++)
                patch->pixels[y / grid * patch->width + x / grid][i] +=
                    samples[y * patch->width * grid + x][i] / (float)(grid * grid);
}

bool render_draw_model(psk_arena *arena, const render_stage *stage, const render_subject *subject,
                       const psk_emitter *emitter, double share, render_patch *patch)
{
    const loaded_model *model = model_of(subject->assets, emitter);

    if ((double)model->triangle_count > share * MOST_TRIANGLES)
        return false;

    triangle *triangles = PSK_ARRAY(arena, triangle, model->triangle_count);
    size_t count = see_triangles(stage, &subject->camera, emitter, model, triangles);
    rectangle all = pixels_under(stage, triangles, count);
    double work = size_of(all);

    *patch = (render_patch){ 0 };
    if (count == 0 || work == 0)
        return true;
    for (size_t i = 0; i < count; i++)
        work += size_of(pixels_under(stage, &triangles[i], 1));
    if (work > share * MOST_WORK)
        return false;

    /* An arrow's shaft is thinner than a pixel, so each pixel has as many samples as can be had. */
    size_t grid = (size_t)psk_clamp(
        sqrt(fmin(MOST_SAMPLES / size_of(all), share * MOST_WORK / work)), 1, FINEST_GRID);
    float(*samples)[4] = psk_alloc(arena, (size_t)size_of(all) * grid * grid * sizeof *samples);

    *patch = (render_patch){ .left = (size_t)all.low[X],
                             .top = (size_t)all.low[Y],
                             .width = (size_t)(all.high[X] - all.low[X]),
                             .height = (size_t)(all.high[Y] - all.low[Y]),
                             .pixels = psk_alloc(arena, (size_t)size_of(all) * sizeof *samples) };
    for (size_t i = 0; i < count; i++)
        fill(patch, grid, samples, &triangles[i], pixels_under(stage, &triangles[i], 1));
    average(patch, grid, samples);
    return true;
}
