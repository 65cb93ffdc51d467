/* A 2D emitter gets a CanvasItemMaterial, or a shader for the blending that such a one lacks. */
#include "formats/godot/flat_material.h"

static const struct {
    const char *render_mode;
    const char *fragment; /* NULL where the mode is enough */
    const char *loss;
} shaders[] = {
    [PSK_ALPHA] = { "blend_mix" },
    [PSK_ADDITIVE] = { "blend_add" },
    [PSK_MASKED_ADDITIVE] = { "blend_add", .loss = "becomes plain additive blending" },
    [PSK_SCREEN] = { "blend_premul_alpha",
                     "\tvec3 light = COLOR.rgb * COLOR.a;\n"
                     "\tCOLOR = vec4(light, min(light.r, min(light.g, light.b)));\n",
                     "Godot has no screen blending, and its stand-in makes strong colours "
                     "brighter" },
    [PSK_MULTIPLY] = { "blend_mul", "\tCOLOR = vec4(mix(vec3(1.0), COLOR.rgb, COLOR.a), 1.0);\n" },
};

/* What particles_animation does in a CanvasItemMaterial. */
static void put_choice_of_cell(psk_text *code, const godot_sheet *sheet, bool loops)
{
    size_t cells = godot_count_cells(sheet);

    psk_putf(code, "\tconst ivec2 GRID = ivec2(%zu, %zu);\n", sheet->columns, sheet->rows);
    psk_putf(code, "\tint frame = int(INSTANCE_CUSTOM.z * %zu.0);\n", cells);
    if (loops)
        psk_putf(code, "\tframe = frame %% %zu;\n", cells);
    else
        psk_putf(code, "\tframe = min(frame, %zu);\n", cells - 1);
    psk_put(code, "\tVERTEX /= vec2(GRID);\n"
                  "\tUV = (UV + vec2(ivec2(frame % GRID.x, frame / GRID.x))) / vec2(GRID);\n");
}

static const char *shader_code(const godot_part *part, const godot_sheet *sheet, bool loops)
{
    int blend = psk_choice(part->played, PSK_BLEND);
    bool ignores_alpha = psk_flag(part->played, PSK_IGNORES_ALPHA);
    bool has_cells = godot_count_cells(sheet) > 1;
    psk_text code = { .arena = part->scene->arena };

    psk_putf(&code, "shader_type canvas_item;\nrender_mode %s;\n", shaders[blend].render_mode);
    if (ignores_alpha || has_cells) {
        psk_put(&code, "\nvoid vertex() {\n");
        if (ignores_alpha)
            psk_put(&code, "\tCOLOR.a = 1.0;\n");
        if (has_cells)
            put_choice_of_cell(&code, sheet, loops);
        psk_put(&code, "}\n");
    }
    if (shaders[blend].fragment)
        psk_putf(&code, "\nvoid fragment() {\n%s}\n", shaders[blend].fragment);
    return psk_string(&code);
}

static godot_object *add_shader_material(const godot_part *part, const char *code)
{
    godot_object *material = godot_add_resource(part->scene, "ShaderMaterial");
    godot_object *shader = godot_add_resource(part->scene, "Shader");

    godot_set_text(shader, "code", code);
    godot_set_resource(material, "shader", shader);
    return material;
}

static godot_object *add_plain_material(const godot_part *part, const godot_sheet *sheet,
                                        bool loops)
{
    int mode = godot_blend_mode(part);
    bool has_cells = godot_count_cells(sheet) > 1;

    if (!mode && !has_cells)
        return NULL;

    godot_object *material = godot_add_resource(part->scene, "CanvasItemMaterial");

    if (mode)
        godot_set_integer(material, "blend_mode", mode);
    if (has_cells) {
        godot_set_bool(material, "particles_animation", true);
        godot_set_integer(material, "particles_anim_h_frames", (long)sheet->columns);
        godot_set_integer(material, "particles_anim_v_frames", (long)sheet->rows);
        godot_set_bool(material, "particles_anim_loop", loops);
    }
    return material;
}

godot_object *godot_flat_material(const godot_part *part, const godot_sheet *sheet, bool loops)
{
    int blend = psk_choice(part->played, PSK_BLEND);

    if (!shaders[blend].fragment && !psk_flag(part->played, PSK_IGNORES_ALPHA))
        return add_plain_material(part, sheet, loops);
    if (shaders[blend].loss)
        godot_approximate(part, PSK_PARAMS(PSK_BLEND), shaders[blend].loss);
    return add_shader_material(part, shader_code(part, sheet, loops));
}
