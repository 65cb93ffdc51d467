/* How the world is seen: from the front, or from the side if the effect flies, and from above if
 * it has depth. There is no perspective, so one scale holds all over a panel. */
#include "psview/psview.h"

#include "base/number.h"
#include "shared/format.h"

#include <math.h>

enum { X = 0, Y = 1, Z = 2 };

#define MARGIN 0.86 /* of the panel, which leaves room for the labels */

bool psview_is_flat(const psk_effect *played)
{
    return played->dialect && played->dialect->is_flat;
}

bool psview_has_depth(const psk_effect *played)
{
    const psk_param vectors[] = { PSK_OFFSET,          PSK_OFFSET_SPREAD, PSK_VELOCITY,
                                  PSK_VELOCITY_SPREAD, PSK_ACCELERATION,  PSK_ACCELERATION_SPREAD };
    int shape = psk_choice(played, PSK_SHAPE);

    if (psview_is_flat(played))
        return false;
    if ((shape != PSK_BOX && shape != PSK_FAN) || psk_acts(played, PSK_TRAJECTORY) ||
        psk_path(played, PSK_MODEL))
        return true;
    for (size_t i = 0; i < PSK_COUNT(vectors); i++)
        if (psk_part(played, vectors[i], Z) != 0)
            return true;
    PSK_EACH (child, played->children)
        if (child->merged && psview_has_depth(child->merged))
            return true;
    return false;
}

psview_camera psview_camera_for(const psk_effect *played, double degrees)
{
    float sine = (float)sin(degrees / PSK_DEGREES_PER_RADIAN);
    float cosine = (float)cos(degrees / PSK_DEGREES_PER_RADIAN);

    if (psk_acts(played, PSK_TRAJECTORY))
        return (psview_camera){ .degrees = degrees,
                                .right = { [Z] = 1 },
                                .up = { [X] = sine, [Y] = cosine },
                                .back = { [X] = -cosine, [Y] = sine } };
    return (psview_camera){ .degrees = degrees,
                            .right = { [X] = 1 },
                            .up = { [Y] = cosine, [Z] = -sine },
                            .back = { [Y] = sine, [Z] = cosine } };
}

static float along(const float axis[3], const float position[3])
{
    return axis[X] * position[X] + axis[Y] * position[Y] + axis[Z] * position[Z];
}

void psview_project(const psview_camera *camera, const float position[3], float seen[2])
{
    seen[0] = along(camera->right, position);
    seen[1] = along(camera->up, position);
}

float psview_nearness(const psview_camera *camera, const float position[3])
{
    return along(camera->back, position);
}

void psview_locate(const psview_camera *camera, const psview_stage *stage, const float position[3],
                   double *x, double *y)
{
    float seen[2];

    psview_project(camera, position, seen);
    *x = (double)stage->width / 2 + (seen[0] - camera->centre[0]) * camera->scale;
    *y = (double)stage->height / 2 - (seen[1] - camera->centre[1]) * camera->scale;
}

psview_bounds psview_no_bounds(void)
{
    return (psview_bounds){ .low = { INFINITY, INFINITY }, .high = { -INFINITY, -INFINITY } };
}

void psview_widen(psview_bounds *bounds, const psview_bounds *other)
{
    for (size_t i = 0; i < 2; i++) {
        if (other->low[i] < bounds->low[i])
            bounds->low[i] = other->low[i];
        if (other->high[i] > bounds->high[i])
            bounds->high[i] = other->high[i];
    }
}

void psview_frame(psview_camera *camera, psview_bounds bounds, const psview_stage *stage)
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
