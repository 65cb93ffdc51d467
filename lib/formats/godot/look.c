/* How particles are drawn: their texture, material and mesh. */
#include "formats/godot/look.h"

#include "base/number.h"
#include "fs/path.h"
#include "shared/outputs.h"
#include "shared/textures.h"

/* Godot's numbers for them. */
enum { FILL_RADIAL = 1, SHADOWS_OFF = 0 };

static const struct {
    godot_blend mode;
    const char *loss;
} blends[] = {
    [PSK_ALPHA] = { GODOT_BLEND_MIX },
    [PSK_ADDITIVE] = { GODOT_BLEND_ADD },
    [PSK_MASKED_ADDITIVE] = { GODOT_BLEND_ADD, "becomes plain additive blending" },
    [PSK_SCREEN] = { GODOT_BLEND_ADD, "becomes additive blending, which is brighter" },
    [PSK_MULTIPLY] = { GODOT_BLEND_MULTIPLY },
};

static bool adds_light(const psk_effect *played)
{
    return blends[psk_choice(played, PSK_BLEND)].mode == GODOT_BLEND_ADD;
}

/* It is as bright in each place as the dot that psview draws. */
static godot_object *add_soft_dot(godot_scene *scene)
{
    enum { STOPS = 7 };
    godot_object *dot = godot_add_resource(scene, "GradientTexture2D");
    godot_stop stops[STOPS];

    for (size_t i = 0; i < STOPS; i++) {
        double out = (double)i / (STOPS - 1);

        stops[i] = (godot_stop){ .at = out, .value = { 1, 1, 1, pow(1 - out * out, 2) } };
    }
    godot_set_resource(dot, "gradient", godot_add_gradient(scene, stops, STOPS));
    godot_set_integer(dot, "width", GODOT_DOT_PIXELS);
    godot_set_integer(dot, "height", GODOT_DOT_PIXELS);
    godot_set_integer(dot, "fill", FILL_RADIAL);
    godot_set_vector2(dot, "fill_from", (double[]){ 0.5, 0.5 });
    godot_set_vector2(dot, "fill_to", (double[]){ 1, 0.5 });
    return dot;
}

/* The folder of the project that `folder` is in, or else `folder` itself. */
static const char *project_around(psk_arena *arena, const psk_fs *fs, const char *folder)
{
    const char *above = folder;

    while (!psk_exists(fs, psk_join(arena, above, "project.godot"))) {
        const char *next = psk_folder_of(arena, above);

        if (psk_equal(next, above))
            return folder;
        above = next;
    }
    return above;
}

/* Godot goes by a file's extension, skips what is hidden, and stumbles over some characters. */
static bool can_import(const psk_conversion *conversion, const char *file, const char *path)
{
    psk_arena *arena = conversion->arena;
    const char *below = path;
    psk_image_header header;

    while (psk_starts_with(below, "../"))
        below += strlen("../");
    return *below != '.' && !strstr(below, "/.") && !strpbrk(path, ":\\\"") &&
           psk_equal(psk_printable(arena, path), path) &&
           psk_read_image_header(arena, conversion->fs, file, &header) == 0 &&
           header.type == psk_image_type_of_name(file);
}

/* The path to the texture where it is, or NULL if Godot could not load it from there. */
static const char *path_in_place(const godot_part *part)
{
    const psk_conversion *conversion = part->conversion;
    const psk_effect *played = part->played;
    const char *folder = conversion->destination.folder;
    psk_arena *arena = conversion->arena;

    if (folder && !psk_below(project_around(arena, conversion->fs, folder), played->texture_file))
        return NULL;

    const char *path =
        psk_relative(arena, folder ? folder : psk_source_folder(conversion), played->texture_file);

    if (!can_import(part->conversion, played->texture_file, path))
        return NULL;
    if (psk_flag(played, PSK_LUMINANCE) && adds_light(played))
        godot_approximate(part, PSK_PARAMS(PSK_LUMINANCE),
                          "the texture is added as it is, since it is not copied and given alpha");
    else if (psk_flag(played, PSK_LUMINANCE))
        godot_drop(
            part, PSK_PARAMS(PSK_LUMINANCE),
            "the texture will draw as a black square, since it is not copied and given alpha");
    return path;
}

/* NULL if it cannot be copied. */
static const char *path_of_copy(const godot_part *part)
{
    const psk_effect *played = part->played;
    psk_image_change change =
        psk_flag(played, PSK_LUMINANCE) ? PSK_BRIGHTNESS_TO_ALPHA : PSK_UNCHANGED;
    const char *name =
        psk_copy_texture(part->conversion, played, psk_first_texture(played), change);

    if (name)
        psk_mark_if_renamed(part->conversion, played, PSK_TEXTURE, name);
    return name;
}

/* Godot refuses a scene that names a texture which it cannot load, so none is ever named. */
static const char *texture_path(const godot_part *part)
{
    psk_conversion *conversion = part->conversion;
    const psk_effect *played = part->played;
    const char *why = "it cannot be read, so a soft dot stands in";
    const char *path = NULL;

    if (psk_copies_assets(conversion)) {
        path = path_of_copy(part);
    } else if (psk_first_texture(played)->data) {
        why = "an embedded image is written out only where assets are copied, so a soft dot stands "
              "in";
    } else if (played->texture_file && played->texture_width > 0) {
        path = path_in_place(part);
        why = "Godot could not load it where it is, so a soft dot stands in; without "
              "--no-copy-assets it is copied";
    }
    if (!path)
        godot_drop(part, PSK_PARAMS(PSK_TEXTURE, PSK_TEXTURE_DATA, PSK_TEXTURES, PSK_LUMINANCE),
                   why);
    return path;
}

godot_object *godot_texture_of(godot_part *part)
{
    const psk_effect *played = part->played;
    const psk_texture *image = psk_first_texture(played);
    const char *path = image ? texture_path(part) : NULL;

    if (!part->is_flat && played->textures.count > 1)
        godot_approximate(part, PSK_PARAMS(PSK_TEXTURES, PSK_TEXTURE_ORDER),
                          "in 3D, every particle shows the first image");
    if (path)
        return godot_add_file(part->scene, "Texture2D", path);
    if (!image && psk_choice(played, PSK_UNTEXTURED) == PSK_SQUARE)
        return NULL;

    godot_object *dot = add_soft_dot(part->scene);

    if (image && image->path && !image->data)
        godot_set_text(dot, "resource_name", image->path);
    return dot;
}

int godot_blend_mode(const godot_part *part)
{
    const psk_effect *played = part->played;
    int blend = psk_choice(played, PSK_BLEND);

    if (blends[blend].loss)
        godot_approximate(part, PSK_PARAMS(PSK_BLEND), blends[blend].loss);
    return (int)blends[blend].mode;
}

static godot_object *add_quad(godot_part *part)
{
    godot_object *mesh = godot_add_resource(part->scene, "QuadMesh");
    godot_object *material = godot_add_material(part, (godot_blend)godot_blend_mode(part));

    if (!godot_draws_lines(part))
        godot_set_resource(material, "shader_parameter/albedo_texture", godot_texture_of(part));
    if (psk_flag(part->played, PSK_IGNORES_ALPHA))
        godot_set_bool(material, "shader_parameter/ignores_alpha", true);
    godot_set_resource(mesh, "material", material);
    return mesh;
}

void godot_give_mesh(godot_part *part, godot_object *emitter)
{
    /* The lines of two emitters may differ in length. */
    if (!part->mesh || godot_draws_lines(part))
        part->mesh = add_quad(part);
    godot_set_integer(emitter, "cast_shadow", SHADOWS_OFF);
    godot_set_resource(emitter, "mesh", part->mesh);
}

void godot_finish_look(const godot_part *part, godot_object *emitter)
{
    static const char overlap[] = "shader_parameter/overlap";

    if (part->is_flat)
        return;

    godot_object *material = godot_material_of(emitter);

    if (godot_draws_lines(part))
        godot_draw_as_lines(part, emitter);
    else if (!godot_property_of(material, overlap))
        godot_set_number(material, overlap, psk_round(godot_overlap_of(part), 2));
}

bool godot_takes_image(const psk_image_header *header, psk_texture_use use)
{
    (void)use;
    return (header->type == PSK_IMAGE_PNG || header->type == PSK_IMAGE_JPEG) &&
           header->channels >= 3;
}
