/* The emitters of a flat effect: CPUParticles2D, with their texture and material. */
#include "formats/godot/flat_material.h"
#include "formats/godot/smooth.h"
#include "model/images.h"

enum { MOST_CELLS = 256, MOST_FLIPBOOKS = 8 };

/* What some emitters show: one image, one of several by chance, or a flipbook. */
typedef struct {
    godot_sheet sheet;
    const psk_flipbook *flipbook; /* or NULL */
} sprite;

/* A scale of 1 shows a texture at its own size, and with none a square of one pixel. */
static void measure_sprite(godot_part *part, const godot_object *texture, const psk_texture *image)
{
    bool is_line = godot_draws_lines(part);
    double pixels[2] = { 1, 1 };

    if (texture && texture->path && image && image->width > 0 && image->height > 0) {
        pixels[0] = image->width;
        pixels[1] = image->height;
    } else if (texture) {
        pixels[0] = pixels[1] = GODOT_DOT_PIXELS;
        if (texture->path)
            godot_approximate(part, PSK_TEXTURE_PARAMS,
                              "its size cannot be read, so 64 pixels is assumed");
    }
    for (size_t i = 0; i < 2; i++)
        part->sprite[i] = pixels[i] / (is_line ? part->conversion->length_factor
                                               : part->conversion->scale.pixels_per_unit);
}

/* Godot's speed is in whole sheets over a particle's own lifetime. */
static void set_animation(const godot_part *part, godot_object *emitter, const sprite *s)
{
    double cells = (double)godot_count_cells(&s->sheet);
    double span = godot_number_of(emitter, "lifetime", 1) *
                  (1 - godot_number_of(emitter, "lifetime_randomness", 0) / 2);

    if (cells <= 1)
        return;
    if (!s->flipbook) {
        godot_set_number(emitter, "anim_offset_max", 1);
        return;
    }

    double rate = s->flipbook->rate;
    double life = psk_number(part->steady.effect, PSK_LIFE);
    double once_in_life = life > 0 ? fmax(span / life, 1) : 1;
    double speed = rate > 0 ? rate * span / cells : once_in_life;

    godot_set_number(emitter, "anim_speed_min", speed);
    godot_set_number(emitter, "anim_speed_max", speed);
    if (rate > 0 && psk_acts(part->played, PSK_LIFE_SPREAD))
        godot_approximate(part, PSK_PARAMS(PSK_TEXTURES),
                          "a flipbook plays faster in a short life, and slower in a long one");
}

/* Godot can point a sprite's Y along its velocity, but then cannot turn it any further. */
static bool should_align(const psk_effect *played)
{
    const psk_param *turns = PSK_PARAMS(PSK_ANGLE, PSK_ANGLE_SPREAD, PSK_ANGLE_END_SPREAD, PSK_SPIN,
                                        PSK_SPIN_SPREAD, PSK_SPIN_ACCELERATION, PSK_ANGLE_CURVE);
    bool moves = psk_any_acts(
        played, PSK_PARAMS(PSK_SPEED, PSK_SPEED_SPREAD, PSK_VELOCITY, PSK_VELOCITY_SPREAD));

    if (psk_any_acts(played, turns) || psk_number(played, PSK_ANGLE_END) != 0 ||
        psk_choice(played, PSK_SHAPE) == PSK_ORBIT)
        return false;
    if (psk_choice(played, PSK_FACING) == PSK_ALONG_FLIGHT)
        return moves || smooth_is_deflected(played);
    return psk_acts(played, PSK_FACING) && moves && smooth_launches_vary(played) &&
           !smooth_is_deflected(played) &&
           psk_number(played, PSK_SPEED) >= fabs(psk_number(played, PSK_SPEED_SPREAD));
}

/* `cells` may be empty, for the effect's first image. Also settles whether the part aligns. */
static godot_sheet choose_sheet(godot_part *part, godot_cells cells)
{
    const psk_texture *first = psk_first_texture(part->played);
    godot_sheet sheet = { 0 };

    if (cells.count == 0 && first)
        PSK_PUSH(part->scene->arena, cells, first);

    bool has_others = cells.count > 1 || (cells.count == 1 && cells.items[0] != first);

    part->aligns = should_align(part->played);
    if (has_others || (part->aligns && first))
        sheet = godot_add_sheet(part, cells, part->aligns);
    if (sheet.texture)
        return sheet;
    if (has_others)
        godot_approximate(
            part, PSK_PARAMS(PSK_TEXTURES),
            "no sprite sheet can be made of the images, so every particle shows the first");
    sheet.texture = godot_texture_of(part);
    /* A file that was not turned would fly sideways. */
    if (sheet.texture && sheet.texture->path)
        part->aligns = false;
    return sheet;
}

static void add_sprites(godot_part *part, godot_cells cells, const psk_flipbook *flipbook)
{
    enum { BY_AGE = 1 };
    size_t before = part->emitters.count;
    sprite s = { choose_sheet(part, cells), flipbook };

    measure_sprite(part, s.sheet.texture, psk_first_texture(part->played));
    godot_fit_smooth(part);

    godot_object *material = godot_flat_material(part, &s.sheet, flipbook && flipbook->loops);

    for (size_t i = before; i < part->emitters.count; i++) {
        godot_object *emitter = part->emitters.items[i];

        godot_set_resource(emitter, "material", material);
        godot_set_resource(emitter, "texture", s.sheet.texture);
        if (psk_choice(part->played, PSK_BLEND) == PSK_ALPHA)
            godot_set_integer(emitter, "draw_order", BY_AGE);
        set_animation(part, emitter, &s);
    }
}

/* A frame that is held takes several cells. */
static godot_cells cells_of_flipbook(const godot_part *part, const psk_flipbook *flipbook)
{
    godot_cells cells = { 0 };

    PSK_EACH (frame, flipbook->frames) {
        for (size_t i = 0; i < (flipbook->frames.count > 1 ? frame->count : 1); i++) {
            if (cells.count == MOST_CELLS) {
                godot_approximate(part, PSK_PARAMS(PSK_TEXTURES),
                                  "a flipbook is cut to 256 frames");
                return cells;
            }
            PSK_PUSH(part->scene->arena, cells, psk_texture_of(part->played, frame));
        }
    }
    return cells;
}

static godot_cells first_frames(const godot_part *part, const psk_flipbooks *flipbooks)
{
    godot_cells cells = { 0 };

    PSK_EACH (flipbook, *flipbooks)
        if (flipbook->frames.count > 0)
            PSK_PUSH(part->scene->arena, cells,
                     psk_texture_of(part->played, flipbook->frames.items));
    return cells;
}

static bool has_motion(const psk_flipbooks *flipbooks)
{
    PSK_EACH (flipbook, *flipbooks)
        if (flipbook->frames.count > 1)
            return true;
    return false;
}

/* A sheet plays as one flipbook, so each gets emitters of its own, which take turns. */
static void add_flipbooks(godot_part *part, const psk_flipbooks *flipbooks)
{
    bool can_share = flipbooks->count <= MOST_FLIPBOOKS && psk_copies_assets(part->conversion) &&
                     part->played->texture_width > 0 && !part->parent &&
                     part->played->children.count == 0;

    part->shares = can_share ? flipbooks->count : 1;
    if (part->shares > 1)
        godot_approximate(part, PSK_PARAMS(PSK_TEXTURES),
                          "each flipbook has its own emitter, and they take turns");
    else if (flipbooks->count > 1)
        godot_approximate(part, PSK_PARAMS(PSK_TEXTURES, PSK_TEXTURE_ORDER),
                          "every particle shows the first flipbook");
    for (part->share = 0; part->share < part->shares; part->share++) {
        const psk_flipbook *flipbook = &flipbooks->items[part->share];

        add_sprites(part, cells_of_flipbook(part, flipbook), flipbook);
    }
    part->share = part->shares = 0;
}

void godot_fit_flat(godot_part *part)
{
    const psk_value *textures = part->played->values[PSK_TEXTURES];
    const psk_flipbooks *flipbooks = textures ? textures->flipbooks : NULL;

    if (flipbooks && has_motion(flipbooks)) {
        add_flipbooks(part, flipbooks);
    } else if (flipbooks && part->played->textures.count > 1) {
        add_sprites(part, first_frames(part, flipbooks), NULL);
        godot_approximate(part, PSK_PARAMS(PSK_TEXTURE_ORDER), "Godot picks an image by chance");
    } else {
        add_sprites(part, (godot_cells){ 0 }, NULL);
    }
    if (godot_draws_lines(part))
        godot_approximate(part, PSK_PARAMS(PSK_PRIMITIVE), PSK_LINE_AS_SPRITE);
}
