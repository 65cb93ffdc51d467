/* How particles are drawn: their texture, material and mesh. */
#include "formats/godot/godot.h"
#include "fs/path.h"
#include "shared/outputs.h"
#include "shared/textures.h"
#include "sim/rules.h"

/* Godot's numbers for them. */
enum { TRANSPARENCY_ALPHA = 1, CULL_DISABLED = 2, UNSHADED = 0, BILLBOARD_PARTICLES = 3 };
enum { BLEND_MIX, BLEND_ADD, BLEND_MULTIPLY = 3 };
enum { FILL_RADIAL = 1, SHADOWS_OFF = 0 };

#define SLIGHT_STRETCH 1.1
#define MOST_STRETCH 8

static const struct {
    int mode;
    const char *loss;
} blends[] = {
    [PSK_ALPHA] = { BLEND_MIX },
    [PSK_ADDITIVE] = { BLEND_ADD },
    [PSK_MASKED_ADDITIVE] = { BLEND_ADD, "becomes plain additive blending" },
    [PSK_SCREEN] = { BLEND_ADD, "becomes additive blending, which is brighter" },
    [PSK_MULTIPLY] = { BLEND_MULTIPLY, "Godot multiplies without regard to alpha" },
};

static bool adds_light(const psk_effect *played)
{
    return blends[psk_choice(played, PSK_BLEND)].mode == BLEND_ADD;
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
        adds_light(played) && !part->is_flat ? PSK_LIGHT_TO_ALPHA : PSK_UNCHANGED;

    if (psk_flag(played, PSK_LUMINANCE))
        change = PSK_BRIGHTNESS_TO_ALPHA;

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
    return blends[blend].mode;
}

static void set_blend(godot_object *material, const godot_part *part)
{
    int mode = godot_blend_mode(part);

    if (mode == BLEND_MIX)
        return;
    godot_set_integer(material, "blend_mode", mode);
    /* Fog would give the clear parts of a quad a colour. */
    godot_set_bool(material, "disable_fog", true);
}

static godot_object *add_material(const godot_part *part)
{
    godot_object *material = godot_add_resource(part->scene, "StandardMaterial3D");

    godot_set_integer(material, "transparency", TRANSPARENCY_ALPHA);
    set_blend(material, part);
    godot_set_integer(material, "shading_mode", UNSHADED);
    godot_set_bool(material, "vertex_color_use_as_albedo", true);
    /* This acts only in the renderers that blend in linear light. There, colours that are added as
     * they stand reach white where the source's do, and converted ones stay dull. */
    godot_set_bool(material, "vertex_color_is_srgb", !adds_light(part->played));
    return material;
}

static godot_object *add_quad(godot_part *part)
{
    godot_object *mesh = godot_add_resource(part->scene, "QuadMesh");
    godot_object *material = add_material(part);

    /* A size below 0 turns a quad over. */
    godot_set_integer(material, "cull_mode", CULL_DISABLED);
    godot_set_resource(material, "albedo_texture", godot_texture_of(part));
    godot_set_bool(material, "texture_repeat", false);
    godot_set_integer(material, "billboard_mode", BILLBOARD_PARTICLES);
    godot_set_bool(material, "billboard_keep_scale", true);
    godot_set_integer(material, "particles_anim_h_frames", 1);
    godot_set_integer(material, "particles_anim_v_frames", 1);
    godot_set_resource(mesh, "material", material);
    return mesh;
}

static double line_length(const godot_part *part)
{
    const psk_effect *played = part->played;
    double moment = psk_acts(played, PSK_TICK) ? psk_number(played, PSK_TICK) : SIM_SLICE;

    if (godot_flies(part))
        return fabs(psk_number(played, PSK_FLIGHT_SPEED)) * moment;
    if (psk_choice(played, PSK_TAIL) == PSK_TAIL_AT_EMITTER)
        return sqrt(psk_mean_square(psk_box_at(part->steady.effect, PSK_OFFSET)));
    return sqrt(psk_mean_square(psk_box_at(part->steady.effect, PSK_VELOCITY))) * moment;
}

/* A thin rod. Only its front faces are drawn, so it covers each pixel once, as a line does. One
 * that is stretched is as much fainter. */
static godot_object *add_line(const godot_part *part, double stretch)
{
    const psk_effect *played = part->played;
    godot_object *mesh = godot_add_resource(part->scene, "BoxMesh");
    godot_object *material = add_material(part);
    double pixels = fmax(round(fabs(psk_number(played, PSK_SIZE))), 1);
    double width = pixels / part->conversion->scale.pixels_per_unit;
    psk_vector size = psk_vector_of(width, width, width);

    size.n[godot_flies(part) ? 2 : 1] = fmax(line_length(part) * stretch, width);
    if (stretch > SLIGHT_STRETCH)
        godot_set_color(material, "albedo_color", (double[]){ 1, 1, 1, 1 / stretch });
    godot_set_resource(mesh, "material", material);
    godot_set_vector3(mesh, "size", size);
    godot_approximate(part, PSK_PARAMS(PSK_PRIMITIVE, PSK_TAIL),
                      "each line becomes a thin rod of the mean length, along its way");
    godot_approximate(part, PSK_PARAMS(PSK_SIZE, PSK_SIZE_END, PSK_SIZE_SPREAD),
                      "a line keeps its first width, in units as --pixels-per-unit says");
    godot_drop(part, PSK_PARAMS(PSK_TEXTURE, PSK_LUMINANCE), "a line has no texture");
    return mesh;
}

void godot_give_mesh(godot_part *part, godot_object *emitter)
{
    if (!part->mesh)
        part->mesh = godot_draws_lines(part) ? add_line(part, 1) : add_quad(part);
    godot_set_integer(emitter, "cast_shadow", SHADOWS_OFF);
    godot_set_resource(emitter, "mesh", part->mesh);
}

/* Where the source's lines join up into a trail, each emitter's must too, though it has only a
 * share of them. */
static void join_up_lines(const godot_part *part, godot_object *emitter)
{
    double tick = psk_number(part->played, PSK_TICK);
    double gap = godot_number_of(emitter, "lifetime", 1) / godot_number_of(emitter, "amount", 1);
    bool is_joined = psk_number(part->played, PSK_RATE) * tick > 1 - SIM_INSTANT;

    if (is_joined && gap > tick && gap < MOST_STRETCH * tick)
        godot_set_resource(emitter, "mesh", add_line(part, gap / tick));
}

void godot_finish_look(const godot_part *part, godot_object *emitter)
{
    if (part->is_flat || !godot_draws_lines(part))
        return;
    /* The rod has its size already, and a scale would change its length too. */
    godot_unset(emitter, "scale_amount_min");
    godot_unset(emitter, "scale_amount_max");
    godot_unset(emitter, "scale_amount_curve");
    if (godot_flies(part)) {
        godot_set_bool(emitter, "metadata/pitches", true);
        join_up_lines(part, emitter);
    } else {
        godot_set_bool(emitter, "particle_flag_align_y", true);
    }
}
