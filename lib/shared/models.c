/* A model that is written anew from its mesh: as glTF, or as G3D if the target takes only that. */
#include "shared/outputs.h"

#include "assets/g3d.h"
#include "assets/gltf.h"
#include "assets/model_file.h"
#include "fs/path.h"
#include "shared/copies.h"

static void add_loss(psk_text *losses, const char *loss)
{
    if (strstr(psk_string(losses), loss))
        return;
    psk_putf(losses, "%s%s", losses->size > 0 ? "; " : "", loss);
}

static bool may_have_alpha(const psk_conversion *conversion, const char *file)
{
    psk_image_header header;

    return psk_read_image_header(conversion->arena, conversion->fs, file, &header) == 0 &&
           (header.type == PSK_IMAGE_PNG || (header.type != PSK_IMAGE_JPEG && header.bits == 32));
}

static psk_gltf_texture bring_texture(psk_conversion *conversion, const psk_mesh_part *part,
                                      psk_text *losses)
{
    psk_arena *arena = conversion->arena;
    psk_gltf_texture texture = { 0 };

    if (part->texture_file) {
        const char *copy = psk_copy_image(conversion, part->texture_file, PSK_FOR_MODEL);

        /* Textures and models go to the same folder. */
        texture.uri = copy ? psk_name_of(copy) : NULL;
        texture.has_alpha = !part->is_opaque && may_have_alpha(conversion, part->texture_file);
    }
    if (part->texture_name && !texture.uri)
        add_loss(losses,
                 psk_sprintf(arena, "its texture %s %s", psk_printable(arena, part->texture_name),
                             part->texture_file ? "cannot be copied" : "is missing"));
    return texture;
}

static psk_content write_g3d(psk_arena *arena, const psk_mesh *mesh,
                             const psk_gltf_texture *textures)
{
    const char **names = PSK_ARRAY(arena, const char *, mesh->parts.count);

    for (size_t i = 0; i < mesh->parts.count; i++)
        names[i] = textures[i].uri;
    return psk_write_g3d(arena, mesh, names);
}

static psk_exported_model export_mesh(psk_conversion *conversion, const char *source,
                                      const psk_mesh *mesh)
{
    psk_arena *arena = conversion->arena;
    psk_gltf_texture *textures = PSK_ARRAY(arena, psk_gltf_texture, mesh->parts.count);
    const char *stem = psk_plain_name(arena, psk_stem_of(arena, source));
    bool is_g3d = conversion->target->needs_g3d;
    psk_text losses = { .arena = arena };

    if (mesh->frame_count > 1)
        psk_putf(&losses, "only the first of its %zu frames is kept", mesh->frame_count);
    for (size_t i = 0; i < mesh->parts.count; i++) {
        textures[i] = bring_texture(conversion, &mesh->parts.items[i], &losses);
        if (mesh->parts.items[i].glows && !is_g3d && !conversion->target->adds_glow)
            add_loss(&losses, "a part that glows is unlit, but adds no light to what is behind it");
    }

    psk_content file =
        is_g3d ? write_g3d(arena, mesh, textures) : psk_write_glb(arena, mesh, textures);
    psk_side_file output = { .stem = *stem ? stem : "model",
                             .extension = is_g3d ? ".g3d" : ".glb",
                             .payload = { .bytes = file.bytes, .size = file.size } };

    return (psk_exported_model){ .path = psk_add_output(conversion, output),
                                 .why = losses.size > 0 ? psk_string(&losses) : NULL,
                                 .mesh = *mesh };
}

psk_exported_model psk_rewrite_model(psk_conversion *conversion, const char *file)
{
    psk_mesh mesh;
    const char *fault = psk_load_mesh(conversion->arena, conversion->fs, file, &mesh);

    if (!fault && conversion->target->needs_g3d && mesh.parts.count > PSK_G3D_MOST_PARTS)
        fault = "has more meshes than G3D can hold";
    if (fault) {
        psk_tell_bad_model(conversion, file, fault);
        return (psk_exported_model){ .why = psk_concat(conversion->arena, "it ", fault, "") };
    }
    if (mesh.parts.count == 0)
        return (psk_exported_model){ .why = "it has no triangles" };
    psk_scale_mesh(&mesh, conversion->length_factor);
    return export_mesh(conversion, file, &mesh);
}

static psk_exported_model export_model(psk_conversion *conversion, const psk_effect *played)
{
    if (!psk_copies_assets(conversion))
        return (psk_exported_model){
            .why = "it must be converted, which is done only where assets are copied"
        };
    if (!played->model_file)
        return (psk_exported_model){ .why = "its file cannot be found" };
    return psk_rewrite_model(conversion, played->model_file);
}

psk_exported_model psk_export_model(psk_conversion *conversion, const psk_effect *played)
{
    if (!psk_path(played, PSK_MODEL)) {
        psk_keep(conversion->ledger, played->values[PSK_MODEL]);
        return (psk_exported_model){ 0 };
    }

    psk_exported_model model = export_model(conversion, played);

    if (!model.path)
        psk_drop(conversion->ledger, played->values[PSK_MODEL], model.why);
    else if (model.why)
        psk_approximate(conversion->ledger, played->values[PSK_MODEL], model.why);
    else
        psk_keep(conversion->ledger, played->values[PSK_MODEL]);
    return model;
}
