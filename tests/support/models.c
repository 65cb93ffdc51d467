#include "support/models.h"

#include "assets/gltf.h"
#include "assets/model_file.h"
#include "assets/words.h"

#include <math.h>

static bool is_sound(const psk_vertex *vertex)
{
    double sum = (double)vertex->uv[0] + vertex->uv[1];
    double length = 0;

    for (size_t i = 0; i < 3; i++) {
        sum += vertex->position[i];
        length += (double)vertex->normal[i] * vertex->normal[i];
    }
    return isfinite(sum) && fabs(length - 1) < 1e-4;
}

static const char *broken_in_part(const psk_mesh_part *part)
{
    if (part->index_count == 0 || part->index_count % 3 != 0)
        return "a part is not made of triangles";
    for (size_t i = 0; i < part->index_count; i++)
        if (part->indices[i] >= part->vertex_count)
            return "a triangle has a corner that is not there";
    for (size_t i = 0; i < part->vertex_count; i++)
        if (!is_sound(&part->vertices[i]))
            return "a vertex is not finite, or has no normal";
    return NULL;
}

const char *broken_model_promise(psk_arena *arena, const psk_content *content)
{
    enum { LENGTH_AT = 8 };
    psk_mesh mesh;

    if (psk_parse_mesh(arena, content, &mesh) || mesh.parts.count == 0)
        return NULL;
    PSK_EACH (part, mesh.parts)
        if (broken_in_part(part))
            return broken_in_part(part);

    psk_content glb =
        psk_write_glb(arena, &mesh, PSK_ARRAY(arena, psk_gltf_texture, mesh.parts.count));

    if (glb.size % 4 != 0 || psk_read_word(&glb, LENGTH_AT) != glb.size)
        return "the glTF has the wrong length";
    return psk_read_glb(arena, &glb, &mesh) ? "the glTF cannot be read back" : NULL;
}
