#include "assets/model_file.h"

#include "assets/g3d.h"
#include "assets/gltf.h"
#include "base/text.h"
#include "diag/limits.h"

const char *psk_read_model_file(psk_arena *arena, const psk_fs *fs, const char *path,
                                psk_content *content)
{
    psk_status status;

    if (psk_status_of(fs, path, &status) == 0 && status.size > PSK_MAX_MODEL_SIZE)
        return psk_sprintf(arena, "is larger than %d MiB", PSK_MAX_MODEL_SIZE >> 20);

    int error = psk_read_file(arena, fs, path, PSK_MAX_MODEL_SIZE, content);

    return error ? psk_sprintf(arena, "cannot be read (%s)", psk_file_error(error)) : NULL;
}

const char *psk_parse_mesh(psk_arena *arena, const psk_content *content, psk_mesh *mesh)
{
    psk_g3d model;

    if (psk_is_glb(content))
        return psk_read_glb(arena, content, mesh);

    const char *fault = psk_walk_g3d(arena, content, &model);

    return fault ? fault : psk_build_g3d_mesh(arena, &model, mesh);
}

const char *psk_load_mesh(psk_arena *arena, const psk_fs *fs, const char *path, psk_mesh *mesh)
{
    psk_content content;
    psk_map first_referrers = { 0 };
    const char *fault = psk_read_model_file(arena, fs, path, &content);

    *mesh = (psk_mesh){ 0 };
    if (!fault)
        fault = psk_parse_mesh(arena, &content, mesh);
    if (fault)
        return fault;
    PSK_EACH (part, mesh->parts) {
        if (!part->texture_name)
            continue;

        const psk_mesh_part *first = psk_map_get(&first_referrers, part->texture_name);

        part->texture_file =
            first ? first->texture_file : psk_find_g3d_texture(arena, fs, path, part->texture_name);
        psk_map_set(arena, &first_referrers, part->texture_name, part);
    }
    return NULL;
}

psk_strings psk_list_model_textures(psk_arena *arena, const psk_fs *fs, const char *path)
{
    psk_strings names = { 0 };
    psk_content content;
    psk_g3d model = { 0 };
    psk_mesh mesh = { 0 };

    if (psk_read_model_file(arena, fs, path, &content))
        return names;
    if (psk_is_glb(&content))
        psk_read_glb(arena, &content, &mesh);
    else
        psk_walk_g3d(arena, &content, &model);
    PSK_EACH (texture, model.textures)
        PSK_PUSH(arena, names, texture->name);
    PSK_EACH (part, mesh.parts)
        if (part->texture_name)
            PSK_PUSH(arena, names, part->texture_name);
    return names;
}
