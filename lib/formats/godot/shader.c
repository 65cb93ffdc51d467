/* The material of particles in 3D. Its shader is particle.gdshaderinc, under a heading for each way
 * to blend, since a uniform cannot choose that. */
#include "formats/godot/look.h"
#include "shared/outputs.h"

/* Fog would give the clear parts of a quad a colour, unless they are mixed. */
static const struct {
    const char *stem, *render_mode, *macro;
} variants[] = {
    [GODOT_BLEND_MIX] = { "pskit_mix", "blend_mix", "BLEND_MIX" },
    [GODOT_BLEND_ADD] = { "pskit_add", "blend_add, fog_disabled", "BLEND_ADD" },
    [GODOT_BLEND_MULTIPLY] = { "pskit_multiply", "blend_mul, fog_disabled", "BLEND_MUL" },
};

static const char *code_of(psk_arena *arena, godot_blend blend)
{
    psk_text code = { .arena = arena };

    psk_putf(&code,
             "shader_type spatial;\n"
             "render_mode %s, unshaded, cull_disabled, skip_vertex_transform;\n"
             "#define %s\n\n",
             variants[blend].render_mode, variants[blend].macro);
    for (const char *const *line = godot_shader_lines; *line; line++)
        psk_put(&code, *line);
    return psk_string(&code);
}

/* Godot compiles each shader by itself, so all that can share one do. */
static godot_object *add_shader(const godot_part *part, godot_blend blend)
{
    const char *code = code_of(part->scene->arena, blend);

    if (part->conversion->destination.has_common_files) {
        psk_side_file file = { variants[blend].stem, ".gdshader", psk_text_payload(code),
                               .is_common = true };

        return godot_add_file(part->scene, "Shader", psk_add_output(part->conversion, file));
    }

    godot_object *shader = godot_add_resource(part->scene, "Shader");

    godot_set_text(shader, "code", code);
    return shader;
}

godot_object *godot_add_material(const godot_part *part, godot_blend blend)
{
    godot_object **shader = &part->scene->shaders[blend];
    godot_object *material = godot_add_resource(part->scene, "ShaderMaterial");

    if (!*shader)
        *shader = add_shader(part, blend);
    godot_set_resource(material, "shader", *shader);
    return material;
}

godot_object *godot_material_of(const godot_object *emitter)
{
    return godot_property_of(godot_property_of(emitter, "mesh")->resource, "material")->resource;
}
