/* How the world is seen: from the front, or from the side if the effect flies. */
#include "psview/psview.h"

#include <math.h>

enum { X = 0, Y = 1, Z = 2 };

#define MARGIN 0.86 /* of the panel, which leaves room for the labels */

psview_camera psview_camera_for(const psk_effect *played)
{
    return (psview_camera){ .across = psk_acts(played, PSK_TRAJECTORY) ? Z : X };
}

void psview_project(const psview_camera *camera, const float position[3], float seen[2])
{
    seen[0] = position[camera->across];
    seen[1] = position[Y];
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
