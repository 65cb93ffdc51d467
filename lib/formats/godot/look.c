/* How particles are drawn: their texture, material and mesh. */
#include "formats/godot/godot.h"

godot_object *godot_texture_of(godot_part *part)
{
    const char *path = psk_asset_path(part->conversion, part->played, PSK_TEXTURE);

    return path ? godot_add_file(part->scene, "Texture2D", path) : NULL;
}

godot_object *godot_mesh_of(godot_part *part)
{
    godot_object *mesh = godot_add_resource(part->scene, "QuadMesh");
    godot_object *material = godot_add_resource(part->scene, "StandardMaterial3D");

    godot_set_integer(material, "transparency", 1);
    godot_set_integer(material, "shading_mode", 0);
    godot_set_bool(material, "vertex_color_use_as_albedo", true);
    godot_set_resource(material, "albedo_texture", godot_texture_of(part));
    godot_set_integer(material, "billboard_mode", 3);
    godot_set_bool(material, "billboard_keep_scale", true);
    godot_set_resource(mesh, "material", material);
    return mesh;
}
