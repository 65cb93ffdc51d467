/* Reading G3D, and writing glTF. */
#include "unit/suites.h"

#include "assets/gltf.h"
#include "assets/words.h"
#include "support/models.h"

#include <jansson.h>
#include <math.h>

static void put_words(psk_text *out, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < 4 * count; i++)
        psk_put_char(out, (char)(words[i / 4] >> (i % 4 * 8)));
}

static void put_floats(psk_text *out, const float *values, size_t count)
{
    put_words(out, psk_copy(test_arena, values, count * sizeof *values), count);
}

static void put_name(psk_text *out, const char *name)
{
    psk_put(out, name);
    psk_put_repeated(out, '\0', PSK_G3D_NAME_SIZE - strlen(name));
}

static void put_headers(psk_text *out, int version)
{
    psk_putf(out, "G3D%c", version);
    psk_put_bytes(out, "\1\0\0\0", version == 4 ? 3 : 4);
    if (version == 4) {
        put_name(out, "mesh");
        put_words(out, (const uint32_t[13]){ 2, 3, 3, [11] = 2, 1 }, 13);
    } else {
        put_words(out, (const uint32_t[]){ 2, 2, 1, 1, 3, 3 }, 6);
        psk_put_bytes(out, version == 2 ? "\1\0\0" : "\2\0\0\0", version == 2 ? 3 : 4);
    }
    put_name(out, "Skin.TGA");
    psk_put_repeated(out, '\0', version == 2);
}

/* One textured triangle in two frames, whose second normal is broken. */
static psk_content triangle(int version, float first_x, uint32_t last_corner)
{
    psk_text out = { .arena = test_arena };

    put_headers(&out, version);
    put_floats(&out, (const float[18]){ first_x, 0, 0, 2, 0, 0, 0, 3, 0, 9, 9, 9 }, 18);
    put_floats(&out, (const float[18]){ 0, 5, 0, NAN, 0, 0, 0, 0, 1 }, 18);
    put_floats(&out, (const float[]){ 0, 0, 1, 0, 0, 0.75F }, 6);
    put_floats(&out, (const float[4]){ 0 }, version == 4 ? 0 : 4);
    put_words(&out, (const uint32_t[]){ 0, 1, last_corner }, 3);
    return (psk_content){ .bytes = out.bytes, .size = out.size, .whole_size = out.size };
}

/* The structure must be sound. */
static const char *build(psk_content content, psk_mesh *mesh)
{
    psk_g3d model;

    ck_assert_pstr_eq(psk_walk_g3d(test_arena, &content, &model), NULL);
    return psk_build_g3d_mesh(test_arena, &model, mesh);
}

START_TEST(each_version_gives_its_first_frame)
{
    psk_mesh mesh;

    ck_assert_pstr_eq(build(triangle(_i, -1, 2), &mesh), NULL);
    ck_assert_uint_eq(mesh.parts.count, 1);
    ck_assert_uint_eq(mesh.frame_count, 2);

    const psk_mesh_part *part = mesh.parts.items;

    ck_assert_str_eq(part->texture_name, "skin.tga");
    ck_assert(part->two_sided == (_i != 2));
    ck_assert_float_eq(part->vertices[0].position[0], -1);
    ck_assert_float_eq(part->vertices[2].position[1], 3);
    ck_assert_float_eq(part->vertices[0].normal[1], 1);
    ck_assert_float_eq(part->vertices[1].normal[2], 1);
    ck_assert_float_eq(part->vertices[2].uv[1], 0.25F);
}
END_TEST

START_TEST(a_model_is_refused_wherever_it_is_cut)
{
    psk_content content = triangle(_i, 0, 2);
    psk_g3d model;

    while (content.size-- > strlen("G3D")) {
        const char *fault = psk_walk_g3d(test_arena, &content, &model);

        ck_assert_msg(fault && strstr(fault, "cut short"), "at %zu", content.size);
    }
}
END_TEST

START_TEST(no_changed_byte_breaks_a_promise)
{
    const psk_content sound = triangle(_i, 0, 2);

    for (size_t i = 0; i < 2 * sound.size; i++) {
        char *bytes = psk_copy(test_arena, sound.bytes, sound.size);
        psk_content content = { .bytes = bytes, .size = sound.size };

        bytes[i / 2] = i % 2 ? '\xFF' : '\0';
        ck_assert_pstr_eq(broken_model_promise(test_arena, &content), NULL);
    }
}
END_TEST

START_TEST(bad_geometry_is_named_with_its_place)
{
    psk_mesh mesh;

    ck_assert_pstr_eq(
        build(triangle(4, 0, 3), &mesh),
        "has a triangle in mesh 1, at byte 363, that uses vertex 3 where there are only 3");
    ck_assert_pstr_eq(build(triangle(4, INFINITY, 2), &mesh),
                      "has a vertex in mesh 1, at byte 187, whose position is not a finite number");
}
END_TEST

START_TEST(gltf_has_the_bounds_the_vertices_and_the_texture)
{
    enum { JSON_SIZE_AT = 12, JSON_AT = 20, CHUNK_HEADER = 8 };
    psk_mesh mesh;
    double least_x = 0;
    const char *uri = NULL;
    int two_sided = 0;

    build(triangle(4, -0.1F, 2), &mesh);

    psk_content glb = psk_write_glb(test_arena, &mesh, &(psk_gltf_texture){ .uri = "skin.png" });
    size_t size = psk_read_word(&glb, JSON_SIZE_AT);
    json_t *root = json_loadb(glb.bytes + JSON_AT, size, 0, NULL);

    ck_assert_int_eq(json_unpack(root, "{s[{s[F]}]s[{ss}]s[{sb}]}", "accessors", "min", &least_x,
                                 "images", "uri", &uri, "materials", "doubleSided", &two_sided),
                     0);
    ck_assert_float_eq((float)least_x, -0.1F);
    ck_assert_str_eq(uri, "skin.png");
    ck_assert(two_sided);
    ck_assert_mem_eq(glb.bytes + JSON_AT + size + CHUNK_HEADER, mesh.parts.items->vertices,
                     3 * sizeof(psk_vertex));
    json_decref(root);
}
END_TEST

TCase *model_tests(void)
{
    TCase *tests = tcase_create("models");

    tcase_add_loop_test(tests, each_version_gives_its_first_frame, 2, 5);
    tcase_add_loop_test(tests, a_model_is_refused_wherever_it_is_cut, 2, 5);
    tcase_add_loop_test(tests, no_changed_byte_breaks_a_promise, 2, 5);
    tcase_add_test(tests, bad_geometry_is_named_with_its_place);
    tcase_add_test(tests, gltf_has_the_bounds_the_vertices_and_the_texture);
    return tests;
}
