/* How the world is seen: from the front, or from the side if the effect flies, and from above if
 * it has depth. There is no perspective, so one scale holds all over a panel. */
#include "render/parts.h"

#include "base/number.h"
#include "shared/format.h"

#include <math.h>

#define GAME_DEGREES 60 /* how far MegaGlest's camera looks down when a game starts */
#define MARGIN 0.86     /* of the panel, which leaves room for the labels */

/* Whether its engine has only the plane of the screen. */
static bool is_flat(const psk_effect *played)
{
    return psk_flag(played, PSK_FLAT);
}

/* Whether anything of it leaves that plane. */
static bool has_depth(const psk_effect *played)
{
    const psk_param vectors[] = { PSK_OFFSET,          PSK_OFFSET_SPREAD, PSK_VELOCITY,
                                  PSK_VELOCITY_SPREAD, PSK_ACCELERATION,  PSK_ACCELERATION_SPREAD };
    int shape = psk_choice(played, PSK_SHAPE);
    bool is_planar = shape == PSK_BOX || shape == PSK_FAN || shape == PSK_RING ||
                     shape == PSK_CHAIN || shape == PSK_ORBIT;

    if (is_flat(played))
        return false;
    if (!is_planar || psk_acts(played, PSK_TRAJECTORY) || psk_path(played, PSK_MODEL))
        return true;
    for (size_t i = 0; i < PSK_COUNT(vectors); i++)
        if (psk_vector_at(played, vectors[i]).z != 0)
            return true;
    PSK_EACH (child, played->children)
        if (child->merged && has_depth(child->merged))
            return true;
    return false;
}

static render_camera camera_for(const psk_effect *played, double degrees)
{
    float sine = (float)sin(degrees / PSK_DEGREES_PER_RADIAN);
    float cosine = (float)cos(degrees / PSK_DEGREES_PER_RADIAN);

    if (psk_acts(played, PSK_TRAJECTORY))
        return (render_camera){ .degrees = degrees,
                                .right = { .z = 1 },
                                .up = { .x = sine, .y = cosine },
                                .back = { .x = -cosine, .y = sine } };
    return (render_camera){ .degrees = degrees,
                            .right = { .x = 1 },
                            .up = { .y = cosine, .z = -sine },
                            .back = { .y = sine, .z = cosine } };
}

void render_aim_cameras(const render_job *job)
{
    double degrees = job->has_degrees ? job->degrees : GAME_DEGREES;
    bool any_is_flat = false;
    bool any_has_depth = false;

    PSK_EACH (subject, job->subjects) {
        any_is_flat = any_is_flat || is_flat(subject->played);
        any_has_depth = any_has_depth || has_depth(subject->played);
    }
    PSK_EACH (subject, job->subjects) {
        /* Effects side by side are there to be compared, which takes one view of them all. */
        bool looks_down = any_has_depth && !any_is_flat;

        if (job->has_degrees)
            looks_down = !is_flat(subject->played);
        else if (job->is_contact_sheet || job->is_sprite_sheet)
            looks_down = has_depth(subject->played);
        subject->camera = camera_for(subject->played, looks_down ? degrees : 0);
    }
    if (job->has_degrees && any_is_flat && degrees > 0)
        psk_remark(job->log, PSK_OK,
                   "--camera does not turn a flat effect, which its engine always shows face-on.");
}

void render_locate(const render_camera *camera, const render_stage *stage, psk_vectorf position,
                   double *x, double *y)
{
    float right = psk_dotf(camera->right, position);
    float up = psk_dotf(camera->up, position);

    *x = (double)stage->width / 2 + (right - camera->centre[0]) * camera->scale;
    *y = (double)stage->height / 2 - (up - camera->centre[1]) * camera->scale;
}

render_bounds render_no_bounds(void)
{
    return (render_bounds){ .low = { INFINITY, INFINITY }, .high = { -INFINITY, -INFINITY } };
}

void render_widen(render_bounds *bounds, const render_bounds *other)
{
    for (size_t i = 0; i < 2; i++) {
        if (other->low[i] < bounds->low[i])
            bounds->low[i] = other->low[i];
        if (other->high[i] > bounds->high[i])
            bounds->high[i] = other->high[i];
    }
}

void render_frame(render_camera *camera, render_bounds bounds, const render_stage *stage)
{
    double extent[2];

    for (size_t i = 0; i < 2; i++) {
        bool is_empty = bounds.low[i] > bounds.high[i];

        extent[i] = bounds.low[i] < bounds.high[i] ? (double)bounds.high[i] - bounds.low[i] : 2;
        camera->centre[i] = is_empty ? 0 : ((double)bounds.low[i] + bounds.high[i]) / 2;
    }
    camera->scale =
        MARGIN * fmin((double)stage->width / extent[0], (double)stage->height / extent[1]);
}
