#include "assets/mesh.h"
#include "base/number.h"

#include <float.h>

void psk_bound_parts(const psk_mesh_part *parts, size_t count, psk_vectorf box[2])
{
    psk_vectorf low = psk_vectorf_of(INFINITY, INFINITY, INFINITY);
    psk_vectorf high = psk_timesf(low, -1);

    for (const psk_mesh_part *part = parts; part < parts + count; part++) {
        for (size_t i = 0; i < part->vertex_count; i++) {
            psk_vectorf at = psk_vectorf_from(part->vertices[i].position);

            low = psk_vectorf_of(fminf(low.x, at.x), fminf(low.y, at.y), fminf(low.z, at.z));
            high = psk_vectorf_of(fmaxf(high.x, at.x), fmaxf(high.y, at.y), fmaxf(high.z, at.z));
        }
    }
    box[0] = low;
    box[1] = high;
}

float psk_scaled_length(float length, double factor)
{
    return isfinite(length) ? (float)psk_clamp(length * factor, -FLT_MAX, FLT_MAX) : length;
}

void psk_scale_mesh(const psk_mesh *mesh, double factor)
{
    PSK_EACH (part, mesh->parts)
        for (psk_vertex *vertex = part->vertices; vertex < part->vertices + part->vertex_count;
             vertex++)
            for (size_t axis = 0; axis < 3; axis++)
                vertex->position[axis] = psk_scaled_length(vertex->position[axis], factor);
}
