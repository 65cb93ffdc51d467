/* Making G3D models: from a mesh, and from another at a new size. */
#include "assets/g3d.h"

#include "assets/words.h"

static void put_name(psk_text *out, const char *name)
{
    psk_put(out, name);
    psk_put_repeated(out, '\0', PSK_G3D_NAME_SIZE - strlen(name));
}

static void put_header(psk_text *out, const psk_mesh_part *part, const char *texture)
{
    /* Its diffuse colour, specular colour, specular power and opacity. */
    static const float material[] = { 1, 1, 1, 0, 0, 0, 0, 1 };

    put_name(out, "mesh");
    psk_put_word(out, 1); /* frames */
    psk_put_word(out, part->vertex_count);
    psk_put_word(out, part->index_count);
    psk_put_floats(out, material, PSK_COUNT(material));
    psk_put_word(out,
                 (part->two_sided ? PSK_G3D_TWO_SIDED : 0U) | (part->glows ? PSK_G3D_GLOWS : 0U));
    psk_put_word(out, texture != NULL);
    if (texture)
        put_name(out, texture);
}

static void put_part(psk_text *out, const psk_mesh_part *part, const char *texture)
{
    const psk_vertex *vertices = part->vertices;

    put_header(out, part, texture);
    for (size_t i = 0; i < part->vertex_count; i++)
        psk_put_floats(out, vertices[i].position, 3);
    for (size_t i = 0; i < part->vertex_count; i++)
        psk_put_floats(out, vertices[i].normal, 3);
    /* G3D counts from the bottom of the texture. */
    for (size_t i = 0; texture && i < part->vertex_count; i++)
        psk_put_floats(out, (const float[]){ vertices[i].uv[0], 1 - vertices[i].uv[1] }, 2);
    for (size_t i = 0; i < part->index_count; i++)
        psk_put_word(out, part->indices[i]);
}

psk_content psk_write_g3d(psk_arena *arena, const psk_mesh *mesh, const char *const *textures)
{
    size_t count = mesh->parts.count;
    const char header[] = { 'G', '3', 'D', 4, (char)(count & 0xFF), (char)(count >> 8), 0 };
    psk_text out = { .arena = arena };

    psk_put_bytes(&out, header, sizeof header);
    for (size_t i = 0; i < count; i++)
        put_part(&out, &mesh->parts.items[i], textures[i]);
    return psk_content_of(out.bytes, out.size);
}

psk_content psk_scaled_g3d(psk_arena *arena, const psk_g3d *model, double factor)
{
    const psk_content *content = &model->content;
    psk_text out = { .arena = arena };

    PSK_EACH (part, model->parts) {
        psk_put_bytes(&out, content->bytes + out.size, part->positions_at - out.size);
        while (out.size < part->normals_at) {
            float length;

            psk_read_floats(content, out.size, &length, 1);
            psk_put_floats(&out, &(float){ psk_scaled_length(length, factor) }, 1);
        }
    }
    psk_put_bytes(&out, content->bytes + out.size, content->size - out.size);
    return psk_content_of(out.bytes, out.size);
}
