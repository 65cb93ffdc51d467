/* The first frame of a G3D model, as a mesh. */
#include "assets/g3d.h"

#include "assets/words.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>

enum { WORD = 4 };

/* Leaves `unit` as it was if the vector has no direction. */
static void normalize(psk_vector vector, float unit[3])
{
    double length = psk_length(vector);

    if (isfinite(length) && length > 0)
        psk_storef(unit, psk_in_single(psk_divided(vector, length)));
}

static psk_vector position_of(const psk_vertex *vertex)
{
    return psk_in_double(psk_vectorf_from(vertex->position));
}

/* Exporters do leave broken normals and coordinates in models that work, so those become 0. False
 * if the position is broken. */
static bool read_vertex(const psk_content *content, const psk_g3d_part *part, size_t index,
                        psk_vertex *vertex)
{
    float normal[3];
    float uv[2] = { 0 };

    psk_read_floats(content, part->positions_at + index * sizeof vertex->position, vertex->position,
                    3);
    psk_read_floats(content, part->normals_at + index * sizeof normal, normal, 3);
    if (part->uvs_at)
        psk_read_floats(content, part->uvs_at + index * sizeof uv, uv, 2);
    normalize(psk_in_double(psk_vectorf_from(normal)), vertex->normal);
    /* G3D counts from the bottom of the texture. */
    vertex->uv[0] = isfinite(uv[0]) ? uv[0] : 0;
    vertex->uv[1] = isfinite(uv[1]) ? 1 - uv[1] : 1;
    return isfinite(vertex->position[0]) && isfinite(vertex->position[1]) &&
           isfinite(vertex->position[2]);
}

/* A corner with no normal takes its triangle's. */
static void fix_normals(psk_vertex *vertices, const uint32_t corners[3])
{
    psk_vector u =
        psk_minus(position_of(&vertices[corners[1]]), position_of(&vertices[corners[0]]));
    psk_vector v =
        psk_minus(position_of(&vertices[corners[2]]), position_of(&vertices[corners[0]]));
    float face[3] = { 0, 1, 0 };

    normalize(psk_cross(u, v), face);
    for (size_t i = 0; i < 3; i++) {
        float *normal = vertices[corners[i]].normal;

        if (normal[0] == 0 && normal[1] == 0 && normal[2] == 0)
            memcpy(normal, face, sizeof face);
    }
}

/* Takes only the vertices that a triangle uses, since the rest may hold anything. */
static const char *build_part(psk_arena *arena, const psk_g3d *model, const psk_g3d_part *source,
                              psk_mesh_part *part)
{
    size_t number = (size_t)(source - model->parts.items) + 1;
    uint32_t *places = PSK_ARRAY(arena, uint32_t, source->vertex_count); /* from 1; 0 is not yet */

    part->vertices = PSK_ARRAY(arena, psk_vertex, source->vertex_count);
    part->indices = PSK_ARRAY(arena, uint32_t, part->index_count);
    for (size_t i = 0; i < part->index_count; i++) {
        size_t at = source->indices_at + i * WORD;
        uint32_t index = psk_read_word(&model->content, at);

        if (index >= source->vertex_count)
            return psk_sprintf(arena,
                               "has a triangle in mesh %zu, at byte %zu, that uses vertex %" PRIu32
                               " where there are only %" PRIu32,
                               number, at, index, source->vertex_count);
        if (!places[index]) {
            if (!read_vertex(&model->content, source, index, &part->vertices[part->vertex_count]))
                return psk_sprintf(
                    arena,
                    "has a vertex in mesh %zu, at byte %zu, whose position is not a finite number",
                    number, source->positions_at + index * sizeof part->vertices->position);
            places[index] = (uint32_t)++part->vertex_count;
        }
        part->indices[i] = places[index] - 1;
    }
    for (size_t i = 0; i < part->index_count; i += 3)
        fix_normals(part->vertices, &part->indices[i]);
    return NULL;
}

const char *psk_build_g3d_mesh(psk_arena *arena, const psk_g3d *model, psk_mesh *mesh)
{
    *mesh = (psk_mesh){ 0 };
    PSK_EACH (source, model->parts) {
        psk_mesh_part part = { .index_count = source->index_count - source->index_count % 3,
                               .texture_name = source->texture,
                               .two_sided = source->two_sided,
                               .glows = source->glows };

        /* With no frame, the file's size does not bound the count of vertices. */
        if (source->frame_count == 0 || part.index_count == 0)
            continue;

        const char *fault = build_part(arena, model, source, &part);

        if (fault)
            return fault;
        PSK_PUSH(arena, mesh->parts, part);
        if (source->frame_count > mesh->frame_count)
            mesh->frame_count = source->frame_count;
    }
    return NULL;
}
