/* The emitters of a flat effect: CPUParticles2D, with their texture and material. */
#include "formats/godot/smooth.h"

/* A scale of 1 shows a texture at its own size, and with none a square of one pixel. */
static void measure_sprite(godot_part *part, const godot_object *texture)
{
    const psk_effect *played = part->played;
    bool is_line = godot_draws_lines(part);
    double pixels[2] = { 1, 1 };

    if (texture && texture->path && played->texture_width > 0 && played->texture_height > 0) {
        pixels[0] = played->texture_width;
        pixels[1] = played->texture_height;
    } else if (texture) {
        pixels[0] = pixels[1] = GODOT_DOT_PIXELS;
        if (texture->path)
            godot_approximate(part, PSK_PARAMS(PSK_TEXTURE),
                              "its size cannot be read, so 64 pixels is assumed");
    }
    for (size_t i = 0; i < 2; i++)
        part->sprite[i] = is_line ? pixels[i] : pixels[i] / part->conversion->scale.pixels_per_unit;
}

/* NULL for ordinary alpha blending. */
static godot_object *material_of(const godot_part *part)
{
    int mode = godot_blend_mode(part);
    godot_object *material = mode ? godot_add_resource(part->scene, "CanvasItemMaterial") : NULL;

    if (material)
        godot_set_integer(material, "blend_mode", mode);
    return material;
}

void godot_fit_flat(godot_part *part)
{
    enum { BY_AGE = 1 };
    godot_object *texture = godot_texture_of(part);
    godot_object *material = material_of(part);

    measure_sprite(part, texture);
    godot_fit_smooth(part);
    PSK_EACH (emitter, part->emitters) {
        godot_set_resource(*emitter, "material", material);
        godot_set_resource(*emitter, "texture", texture);
        if (!material)
            godot_set_integer(*emitter, "draw_order", BY_AGE);
    }
    if (godot_draws_lines(part))
        godot_approximate(part, PSK_PARAMS(PSK_PRIMITIVE), PSK_LINE_AS_SPRITE);
}
