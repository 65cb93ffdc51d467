/* Reads back the binary glTF that gltf.c writes. */
#include "assets/gltf.h"

#include "assets/words.h"
#include "diag/limits.h"

#include <jansson.h>
#include <math.h>

enum { WORD = 4, JSON_SIZE_AT = 3 * WORD, JSON_AT = 5 * WORD, CHUNK_HEADER_SIZE = 2 * WORD };
enum { VERTEX_SIZE = 8 * WORD, NORMAL_AT = 3 * WORD, UV_AT = 6 * WORD };

#define NORMAL_TOLERANCE 1e-4

typedef struct {
    psk_arena *arena;
    json_t *root;
    psk_content buffer;
    size_t
        unread; /* of the buffer: parts share no bytes, so a small file cannot make a huge mesh */
} reader;

bool psk_is_glb(const psk_content *content)
{
    return content->size >= WORD && memcmp(content->bytes, "glTF", WORD) == 0;
}

/* The item of one of the root's lists that `referrer` refers to under `key`, or NULL. */
static json_t *follow(const reader *r, const json_t *referrer, const char *key, const char *list)
{
    const json_t *index = json_object_get(referrer, key);

    if (!json_is_integer(index))
        return NULL;
    return json_array_get(json_object_get(r->root, list), (size_t)json_integer_value(index));
}

/* Finds the items of an accessor. Returns their count, or 0 if they do not lie in the buffer. */
static size_t take_items(reader *r, const json_t *referrer, const char *key, size_t item_size,
                         size_t *at)
{
    const json_t *accessor = follow(r, referrer, key, "accessors");
    const json_t *view = follow(r, accessor, "bufferView", "bufferViews");
    uint64_t start = (uint64_t)json_integer_value(json_object_get(view, "byteOffset"));
    uint64_t count = (uint64_t)json_integer_value(json_object_get(accessor, "count"));

    if (!view || start > r->buffer.size || count > (r->buffer.size - start) / item_size ||
        count * item_size > r->unread)
        return 0;
    *at = (size_t)start;
    r->unread -= (size_t)count * item_size;
    return (size_t)count;
}

static bool are_finite(const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return false;
    return true;
}

static bool read_vertices(reader *r, const json_t *attributes, psk_mesh_part *part)
{
    size_t at = 0;

    part->vertex_count = take_items(r, attributes, "POSITION", VERTEX_SIZE, &at);
    part->vertices = PSK_ARRAY(r->arena, psk_vertex, part->vertex_count);
    for (size_t i = 0; i < part->vertex_count; i++, at += VERTEX_SIZE) {
        psk_vertex *vertex = &part->vertices[i];

        psk_read_floats(&r->buffer, at, vertex->position, 3);
        psk_read_floats(&r->buffer, at + NORMAL_AT, vertex->normal, 3);
        psk_read_floats(&r->buffer, at + UV_AT, vertex->uv, 2);

        double length = psk_length(psk_in_double(psk_vectorf_from(vertex->normal)));

        if (!are_finite(vertex->position, 3) || !are_finite(vertex->uv, 2) ||
            !(fabs(length - 1) < NORMAL_TOLERANCE))
            return false;
    }
    return true;
}

static bool read_triangles(reader *r, const json_t *primitive, psk_mesh_part *part)
{
    size_t at = 0;

    part->index_count = take_items(r, primitive, "indices", WORD, &at);
    part->indices = PSK_ARRAY(r->arena, uint32_t, part->index_count);
    for (size_t i = 0; i < part->index_count; i++) {
        part->indices[i] = psk_read_word(&r->buffer, at + i * WORD);
        if (part->indices[i] >= part->vertex_count)
            return false;
    }
    return part->index_count > 0 && part->index_count % 3 == 0;
}

static void read_material(const reader *r, const json_t *material, psk_mesh_part *part)
{
    const json_t *surface = json_object_get(material, "pbrMetallicRoughness");
    const json_t *texture =
        follow(r, json_object_get(surface, "baseColorTexture"), "index", "textures");
    const json_t *image = follow(r, texture, "source", "images");
    const char *blend = json_string_value(json_object_get(material, "alphaMode"));

    part->texture_name = psk_strdup(r->arena, json_string_value(json_object_get(image, "uri")));
    part->is_opaque = blend && psk_equal(blend, "OPAQUE");
    part->two_sided = json_is_true(json_object_get(material, "doubleSided"));
    part->glows =
        json_object_get(json_object_get(material, "extensions"), "KHR_materials_unlit") != NULL;
}

static const char *read_parts(reader *r, psk_mesh *mesh)
{
    const char *generator =
        json_string_value(json_object_get(json_object_get(r->root, "asset"), "generator"));
    const json_t *meshes = json_object_get(r->root, "meshes");

    if (!generator || !psk_equal(generator, PSK_GLTF_GENERATOR))
        return "is another program's glTF, and pskit reads only its own";
    for (size_t i = 0; i < json_array_size(meshes); i++) {
        const json_t *primitive =
            json_array_get(json_object_get(json_array_get(meshes, i), "primitives"), 0);
        psk_mesh_part part = { 0 };

        if (!read_vertices(r, json_object_get(primitive, "attributes"), &part) ||
            !read_triangles(r, primitive, &part))
            return psk_sprintf(r->arena, "has damaged vertices or triangles in mesh %zu", i + 1);
        read_material(r, follow(r, primitive, "material", "materials"), &part);
        PSK_PUSH(r->arena, mesh->parts, part);
    }
    return NULL;
}

static void release_json(void *root)
{
    json_decref(root);
}

const char *psk_read_glb(psk_arena *arena, const psk_content *content, psk_mesh *mesh)
{
    uint64_t json_size = content->size >= JSON_AT ? psk_read_word(content, JSON_SIZE_AT) : 0;
    uint64_t buffer_at = JSON_AT + json_size + CHUNK_HEADER_SIZE;
    reader r = { .arena = arena };

    *mesh = (psk_mesh){ .frame_count = 1 };
    if (buffer_at > content->size)
        return psk_sprintf(arena, "is cut short: it ends before its vertices, at byte %zu",
                           content->size);
    if (json_size > PSK_MAX_FILE_SIZE)
        return psk_sprintf(arena, "has more than %d MiB of JSON", PSK_MAX_FILE_SIZE >> 20);

    psk_cleanup *held = psk_defer(arena, release_json);

    held->resource = r.root = json_loadb(content->bytes + JSON_AT, (size_t)json_size, 0, NULL);
    r.unread = content->size - (size_t)buffer_at;
    r.buffer = psk_content_of(content->bytes + buffer_at, r.unread);

    const char *fault = r.root ? read_parts(&r, mesh) : "has damaged JSON";

    psk_release(held);
    return fault;
}
