#include "assets/gltf.h"

#include "assets/words.h"
#include "base/json_writer.h"
#include "base/map.h"

#include <float.h>
#include <math.h>

enum { WORD = 4, VERTEX_SIZE = 8 * WORD, NORMAL_AT = 3 * WORD, UV_AT = 6 * WORD };
enum { GL_UNSIGNED_INT = 5125, GL_FLOAT = 5126, GL_VERTICES = 34962, GL_INDICES = 34963 };

typedef struct {
    psk_json_tree list;
    int count;
} table;

typedef struct {
    psk_arena *arena;
    psk_json_tree root, shown;
    table nodes, meshes, materials, accessors, views, textures, images;
    psk_map texture_numbers; /* by URI */
    psk_text buffer;
} writer;

/* glTF allows no empty list, so each is made with its first item. */
static psk_json_tree add_to(const writer *w, table *to, const char *key)
{
    if (to->count++ == 0)
        to->list = psk_json_array(w->root, key);
    return psk_json_object(to->list, NULL);
}

static size_t last_of(const table *from)
{
    return (size_t)from->count - 1;
}

/* A view of the buffer from `start` to its end. */
static psk_json_tree add_view(writer *w, size_t start, size_t target)
{
    psk_json_tree view = add_to(w, &w->views, "bufferViews");

    psk_json_count(view, "buffer", 0);
    psk_json_count(view, "byteOffset", start);
    psk_json_count(view, "byteLength", w->buffer.size - start);
    psk_json_count(view, "target", target);
    return view;
}

/* An accessor into the last view, which `referrer` refers to under `key`. */
static psk_json_tree add_accessor(writer *w, psk_json_tree referrer, const char *key,
                                  const char *type, size_t offset, size_t count)
{
    psk_json_tree accessor = add_to(w, &w->accessors, "accessors");

    psk_json_count(accessor, "bufferView", last_of(&w->views));
    psk_json_count(accessor, "byteOffset", offset);
    psk_json_count(accessor, "componentType",
                   psk_equal(type, "SCALAR") ? GL_UNSIGNED_INT : GL_FLOAT);
    psk_json_count(accessor, "count", count);
    psk_json_string(accessor, "type", type);
    psk_json_count(referrer, key, last_of(&w->accessors));
    return accessor;
}

static void add_bounds(psk_json_tree accessor, const psk_mesh_part *part)
{
    psk_vectorf box[2];

    psk_bound_parts(part, 1, box);

    psk_vector least = psk_in_double(box[0]);
    psk_vector most = psk_in_double(box[1]);

    accessor.digits = FLT_DECIMAL_DIG;
    psk_json_numbers(accessor, "min", least.n, 3);
    psk_json_numbers(accessor, "max", most.n, 3);
}

static void add_geometry(writer *w, psk_json_tree primitive, const psk_mesh_part *part)
{
    psk_json_tree attributes = psk_json_object(primitive, "attributes");
    size_t count = part->vertex_count;
    size_t start = w->buffer.size;

    for (size_t i = 0; i < count; i++) {
        psk_put_floats(&w->buffer, part->vertices[i].position, 3);
        psk_put_floats(&w->buffer, part->vertices[i].normal, 3);
        psk_put_floats(&w->buffer, part->vertices[i].uv, 2);
    }
    psk_json_count(add_view(w, start, GL_VERTICES), "byteStride", VERTEX_SIZE);
    add_bounds(add_accessor(w, attributes, "POSITION", "VEC3", 0, count), part);
    add_accessor(w, attributes, "NORMAL", "VEC3", NORMAL_AT, count);
    add_accessor(w, attributes, "TEXCOORD_0", "VEC2", UV_AT, count);

    start = w->buffer.size;
    for (size_t i = 0; i < part->index_count; i++)
        psk_put_word(&w->buffer, part->indices[i]);
    add_view(w, start, GL_INDICES);
    add_accessor(w, primitive, "indices", "SCALAR", 0, part->index_count);
}

static size_t texture_number(writer *w, const char *uri)
{
    size_t *number = psk_map_get(&w->texture_numbers, uri);

    if (!number) {
        psk_json_string(add_to(w, &w->images, "images"), "uri", uri);
        psk_json_count(add_to(w, &w->textures, "textures"), "source", last_of(&w->images));
        number = PSK_NEW(w->arena, size_t);
        *number = last_of(&w->textures);
        psk_map_set(w->arena, &w->texture_numbers, uri, number);
    }
    return *number;
}

static void add_material(writer *w, const psk_mesh_part *part, const psk_gltf_texture *texture)
{
    psk_json_tree material = add_to(w, &w->materials, "materials");
    psk_json_tree surface =
        psk_json_pack(material, "pbrMetallicRoughness", "{si}", "metallicFactor", 0);

    if (texture->uri)
        psk_json_count(psk_json_object(surface, "baseColorTexture"), "index",
                       texture_number(w, texture->uri));
    psk_json_string(material, "alphaMode", texture->uri && texture->has_alpha ? "BLEND" : "OPAQUE");
    psk_json_bool(material, "doubleSided", part->two_sided);
    if (part->glows)
        psk_json_pack(material, "extensions", "{s{}}", "KHR_materials_unlit");
}

/* The model's own names are left out, since importers read orders into endings such as "-col". */
const char *psk_glb_part_name(psk_arena *arena, size_t index)
{
    return psk_sprintf(arena, "Part%zu", index + 1);
}

static void add_part(writer *w, const psk_mesh_part *part, const psk_gltf_texture *texture)
{
    psk_json_tree node = add_to(w, &w->nodes, "nodes");
    psk_json_tree mesh = add_to(w, &w->meshes, "meshes");
    psk_json_tree primitive = psk_json_object(psk_json_array(mesh, "primitives"), NULL);

    psk_json_string(node, "name", psk_glb_part_name(w->arena, last_of(&w->nodes)));
    psk_json_count(node, "mesh", last_of(&w->meshes));
    psk_json_count(w->shown, NULL, last_of(&w->nodes));
    add_geometry(w, primitive, part);
    add_material(w, part, texture);
    psk_json_count(primitive, "material", last_of(&w->materials));
}

static void put_chunk(psk_text *out, const char type[WORD], const psk_text *chunk)
{
    psk_put_word(out, chunk->size);
    psk_put_bytes(out, type, WORD);
    psk_put_bytes(out, chunk->bytes, chunk->size);
}

static psk_content pack(psk_arena *arena, psk_text *json, const psk_text *buffer)
{
    enum { VERSION = 2, HEADERS_SIZE = 7 * WORD };
    psk_text out = { .arena = arena };

    psk_put_repeated(json, ' ', (WORD - json->size % WORD) % WORD);
    psk_put(&out, "glTF");
    psk_put_word(&out, VERSION);
    psk_put_word(&out, HEADERS_SIZE + json->size + buffer->size);
    put_chunk(&out, "JSON", json);
    put_chunk(&out, "BIN", buffer);
    return psk_content_of(out.bytes, out.size);
}

psk_content psk_write_glb(psk_arena *arena, const psk_mesh *mesh, const psk_gltf_texture *textures)
{
    writer w = { .arena = arena, .buffer = { .arena = arena } };
    psk_text json = { .arena = arena };
    bool glows = false;

    w.root = psk_json_new(arena, "{s{ssss}si}", "asset", "version", "2.0", "generator",
                          PSK_GLTF_GENERATOR, "scene", 0);
    w.shown = psk_json_array(psk_json_object(psk_json_array(w.root, "scenes"), NULL), "nodes");
    for (size_t i = 0; i < mesh->parts.count; i++) {
        add_part(&w, &mesh->parts.items[i], &textures[i]);
        glows = glows || mesh->parts.items[i].glows;
    }
    if (glows)
        psk_json_pack(w.root, "extensionsUsed", "[s]", "KHR_materials_unlit");
    psk_json_count(psk_json_object(psk_json_array(w.root, "buffers"), NULL), "byteLength",
                   w.buffer.size);
    psk_put_json(&(psk_json){ .out = &json, .one_line = true }, w.root);
    return pack(arena, &json, &w.buffer);
}
