/* The materials of a model. Those that Godot makes of a glTF file write depth and cannot add light,
 * so each mesh gets one of the scene's own. */
#include "assets/gltf.h"
#include "formats/godot/look.h"
#include "shared/copies.h"

/* Godot's numbers for them. */
enum { TRANSPARENCY_ALPHA = 1, CULL_DISABLED = 2, UNSHADED = 0 };

static godot_object *add_material(const godot_part *part, const psk_mesh_part *mesh)
{
    godot_object *material = godot_add_resource(part->scene, "StandardMaterial3D");
    const char *texture = mesh->texture_file
                              ? psk_copy_file(part->conversion, mesh->texture_file, PSK_FOR_MODEL)
                              : NULL;

    /* What is transparent writes no depth. */
    godot_set_integer(material, "transparency", TRANSPARENCY_ALPHA);
    godot_set_number(material, "metallic_specular", 0);
    if (mesh->two_sided)
        godot_set_integer(material, "cull_mode", CULL_DISABLED);
    if (mesh->glows) {
        godot_set_integer(material, "blend_mode", GODOT_BLEND_ADD);
        godot_set_integer(material, "shading_mode", UNSHADED);
        godot_set_bool(material, "disable_fog", true);
    }
    if (texture)
        godot_set_resource(material, "albedo_texture",
                           godot_add_file(part->scene, "Texture2D", texture));
    return material;
}

void godot_dress_model(const godot_part *part, godot_object *model, const psk_mesh *mesh)
{
    for (size_t i = 0; i < mesh->parts.count; i++) {
        const char *name = psk_glb_part_name(part->scene->arena, i);

        godot_set_resource(godot_add_node(part->scene, model, NULL, name), "material_override",
                           add_material(part, &mesh->parts.items[i]));
    }
}
