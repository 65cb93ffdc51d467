/* An effect's model: loading it, turning it along its heading, and drawing it on a patch. */
#include "psview/psview.h"

#include "assets/g3d.h"
#include "base/number.h"
#include "model/effect.h"

#include <math.h>
#include <stdlib.h>

enum { X = 0, Y = 1, Z = 2, ALPHA = 3 };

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
    const psview_texture **textures; /* one for each part */
    size_t triangle_count;
    float box[2][3]; /* the lowest and the highest corner */
} loaded_model;

/* Where the model stands, and its own axes in the world. */
typedef struct {
    const float *origin;
    float axes[3][3];
} pose;

typedef struct {
    double x, y; /* in pixels */
    float uv[2], light;
} corner;

typedef struct {
    corner corners[3];
    float nearness;
    size_t order; /* in the file */
    const psview_texture *texture;
    bool glows;
} triangle;

typedef struct {
    double low[2], high[2];
} rectangle;

static void measure(loaded_model *model)
{
    for (size_t axis = 0; axis < 3; axis++) {
        model->box[0][axis] = INFINITY;
        model->box[1][axis] = -INFINITY;
    }
    PSK_EACH (part, model->mesh.parts) {
        model->triangle_count += part->index_count / 3;
        for (size_t i = 0; i < part->vertex_count; i++)
            for (size_t axis = 0; axis < 3; axis++) {
                model->box[0][axis] = fminf(model->box[0][axis], part->vertices[i].position[axis]);
                model->box[1][axis] = fmaxf(model->box[1][axis], part->vertices[i].position[axis]);
            }
    }
}

static const psview_texture *texture_for(cli *c, psview_stage *stage, const char *label,
                                         const psk_mesh_part *part, psk_map *named)
{
    const char *fault = "it is not beside the model";
    const psview_texture *texture = part->texture_file
                                        ? psview_load_texture(c->arena, stage, part->texture_file,
                                                              false, PSK_TGA_FROM_BOTTOM, &fault)
                                        : NULL;

    if (part->texture_name && !texture && psk_map_add(c->arena, named, part->texture_name))
        cli_say(c, "%s: its model is drawn without the texture %s: %s", label,
                psk_printable(c->arena, part->texture_name), fault);
    return texture ? texture : &stage->square;
}

static void load(cli *c, psview_stage *stage, const char *label, const char *file,
                 loaded_model *model)
{
    psk_map named = { 0 };

    model->fault = psk_load_mesh(c->arena, stage->fs, file, &model->mesh);
    if (model->fault)
        return;
    measure(model);
    if (model->triangle_count == 0)
        model->fault = "has no triangles";
    if (model->triangle_count > MOST_TRIANGLES)
        model->fault = psk_sprintf(c->arena, "has more than %d triangles", MOST_TRIANGLES);
    model->textures = PSK_ARRAY(c->arena, const psview_texture *, model->mesh.parts.count);
    for (size_t i = 0; i < model->mesh.parts.count && !model->fault; i++)
        model->textures[i] = texture_for(c, stage, label, &model->mesh.parts.items[i], &named);
}

void psview_load_model(cli *c, psview_stage *stage, const char *label, const psk_effect *played)
{
    const char *path = psk_path(played, PSK_MODEL);
    const char *file = played->model_file;
    loaded_model *model = file ? psk_map_get(&stage->models, file) : NULL;

    if (path && file && !model) {
        model = PSK_NEW(c->arena, loaded_model);
        psk_map_set(c->arena, &stage->models, file, model);
        load(c, stage, label, file, model);
    }
    if (path && (!model || model->fault))
        cli_say(c, "%s: a marker stands in for the model %.200s: it %s", label, path,
                model ? model->fault : "is not a file of the project");
}

static const loaded_model *model_of(const psview_stage *stage, const psk_emitter *emitter)
{
    return psk_map_get(&stage->models, emitter->effect->model_file);
}

bool psview_has_model(const psview_stage *stage, const psk_emitter *emitter)
{
    const loaded_model *model = emitter->effect->model_file ? model_of(stage, emitter) : NULL;

    return model && !model->fault;
}

/* It is turned about the upright and then pitched, so it never rolls. */
static pose pose_of(const psk_emitter *emitter)
{
    const float *ahead = emitter->heading;
    float level = hypotf(ahead[X], ahead[Z]);
    float sine = level > 0 ? ahead[X] / level : 0;
    float cosine = level > 0 ? ahead[Z] / level : 1;

    return (pose){ .origin = emitter->position,
                   .axes = { [X] = { cosine, 0, -sine },
                             [Y] = { -ahead[Y] * sine, level, -ahead[Y] * cosine },
                             [Z] = { ahead[X], ahead[Y], ahead[Z] } } };
}

static void turn(const pose *p, const float own[3], float world[3])
{
    for (size_t i = 0; i < 3; i++)
        world[i] = own[X] * p->axes[X][i] + own[Y] * p->axes[Y][i] + own[Z] * p->axes[Z][i];
}

static void place(const pose *p, const float own[3], float world[3])
{
    turn(p, own, world);
    for (size_t i = 0; i < 3; i++)
        world[i] += p->origin[i];
}

void psview_model_box(const psview_stage *stage, const psk_emitter *emitter,
                      float corners[PSVIEW_BOX_CORNERS][3])
{
    const loaded_model *model = model_of(stage, emitter);
    pose p = pose_of(emitter);

    for (size_t i = 0; i < PSVIEW_BOX_CORNERS; i++) {
        float own[3] = { model->box[i & 1][X], model->box[i >> 1 & 1][Y], model->box[i >> 2][Z] };

        place(&p, own, corners[i]);
    }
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

static void see_corners(const psview_stage *stage, const psview_camera *camera, const pose *p,
                        const psk_mesh_part *part, size_t first, triangle *t)
{
    for (size_t i = 0; i < 3; i++) {
        const psk_vertex *vertex = &part->vertices[part->indices[first + i]];
        corner *seen = &t->corners[i];
        float world[3];

        place(p, vertex->position, world);
        psview_locate(camera, stage, world, &seen->x, &seen->y);
        t->nearness += psview_nearness(camera, world);
        turn(p, vertex->normal, world);
        seen->light = AMBIENT + (1 - AMBIENT) * fabsf(psview_nearness(camera, world));
        memcpy(seen->uv, vertex->uv, sizeof seen->uv);
    }
}

static int farthest_first(const void *first, const void *second)
{
    const triangle *a = first;
    const triangle *b = second;

    if (a->nearness != b->nearness)
        return a->nearness < b->nearness ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

/* Fills in those that face the camera, in the order to draw them, and returns their count. */
static size_t see_triangles(const psview_stage *stage, const psview_camera *camera,
                            const psk_emitter *emitter, const loaded_model *model, triangle *seen)
{
    pose p = pose_of(emitter);
    size_t count = 0;

    for (size_t n = 0; n < model->mesh.parts.count; n++) {
        const psk_mesh_part *part = &model->mesh.parts.items[n];

        for (size_t first = 0; first < part->index_count; first += 3) {
            triangle t = { .order = count, .texture = model->textures[n], .glows = part->glows };

            see_corners(stage, camera, &p, part, first, &t);

            double area = area_of(&t);

            if (isfinite(area + t.nearness) && (area < 0 || (area > 0 && part->two_sided)))
                seen[count++] = t;
        }
    }
    psk_sort(seen, count, sizeof *seen, farthest_first);
    return count;
}

/* The whole pixels of the panel that some triangles touch. */
static rectangle pixels_under(const psview_stage *stage, const triangle *triangles, size_t count)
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
    return (size_t)((share - floor(share)) * PSVIEW_TEXELS) % PSVIEW_TEXELS;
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
static void fill(const psview_patch *patch, size_t grid, float (*samples)[4], const triangle *t,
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

static void average(const psview_patch *patch, size_t grid, float (*samples)[4])
{
    for (size_t y = 0; y < patch->height * grid; y++)
        for (size_t x = 0; x < patch->width * grid; x++)
            for (size_t i = 0; i < 4; i++)
                patch->pixels[y / grid * patch->width + x / grid][i] +=
                    samples[y * patch->width * grid + x][i] / (float)(grid * grid);
}

bool psview_draw_model(psk_arena *arena, const psview_stage *stage, const psview_camera *camera,
                       const psk_emitter *emitter, double share, psview_patch *patch)
{
    const loaded_model *model = model_of(stage, emitter);

    if ((double)model->triangle_count > share * MOST_TRIANGLES)
        return false;

    triangle *triangles = PSK_ARRAY(arena, triangle, model->triangle_count);
    size_t count = see_triangles(stage, camera, emitter, model, triangles);
    rectangle all = pixels_under(stage, triangles, count);
    double work = size_of(all);

    *patch = (psview_patch){ 0 };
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

    *patch = (psview_patch){ .left = (size_t)all.low[X],
                             .top = (size_t)all.low[Y],
                             .width = (size_t)(all.high[X] - all.low[X]),
                             .height = (size_t)(all.high[Y] - all.low[Y]),
                             .pixels = psk_alloc(arena, (size_t)size_of(all) * sizeof *samples) };
    for (size_t i = 0; i < count; i++)
        fill(patch, grid, samples, &triangles[i], pixels_under(stage, &triangles[i], 1));
    average(patch, grid, samples);
    return true;
}
