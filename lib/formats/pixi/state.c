/* What a PixiJS emitter holds, and a lowered effect in its terms. */
#include "formats/pixi/pixi.h"

#include "model/images.h"
#include "shared/outputs.h"
#include "shared/textures.h"

#include <math.h>

/* More than the rounding of a duration over a gap. */
#define HAIR 1e-6

enum { HALF_TURN = 180 };

const psk_target pixi_target = {
    .engine = PSK_PIXI_5,
    .also = PSK_PARAMS(
        PSK_LIFE, PSK_LIFE_SPREAD, PSK_SHAPE, PSK_OFFSET, PSK_OFFSET_SPREAD, PSK_BEARING, PSK_LINES,
        PSK_HEADING, PSK_ARC, PSK_SPEED_SPREAD, PSK_SPEED_CURVE, PSK_ACCELERATION, PSK_SIZE,
        PSK_SCALE, PSK_SCALE_SPREAD, PSK_SCALE_CURVE, PSK_FACING, PSK_ANGLE_SPREAD, PSK_SPIN_SPREAD,
        PSK_COLOR_CURVE, PSK_OPACITY_CURVE, PSK_BLEND, PSK_TEXTURES, PSK_TEXTURE_ORDER, PSK_FLAT),
    .shapes = PSK_BIT(PSK_FAN) | PSK_BIT(PSK_RING) | PSK_BIT(PSK_CHAIN),
    .blends = ~PSK_BIT(PSK_MASKED_ADDITIVE),
    .is_flat = true,
    .when_full = PSK_DROP,
    .takes_image_shape = true,
    .has_only_life_curves = true,
    .has_byte_colors = true,
    .starts_children = PSK_WITH_EMITTER,
};

static void state_emission(psk_stating *s)
{
    const psk_effect *e = s->lowered;
    double gap = psk_number(e, PSK_GAP) > 0 ? psk_number(e, PSK_GAP) : 1;
    double waves = ceil(psk_number(e, PSK_DURATION) / gap - HAIR);
    double alive = fmin(ceil(psk_longest_life(e) / gap) + 1, waves) * psk_number(e, PSK_WAVE);

    psk_state_each(s, PSK_PARAMS(PSK_LIFE));
    psk_restate(s, PSK_GAP, gap, PSK_PARAMS(PSK_GAP), NULL);
    /* The engine stops a wave early. Half a gap keeps rounding from deciding on the last. */
    psk_restate(s, PSK_DURATION, isfinite(waves) ? (waves + 0.5) * gap : -1,
                PSK_PARAMS(PSK_DURATION), NULL);
    if (!psk_acts(e, PSK_POOL))
        psk_restate(s, PSK_POOL, fmax(alive, 1), PSK_PARAMS(PSK_POOL), NULL);
}

/* Only spawnBurst spaces births evenly. They are all at one distance, and fly outward. */
static void state_ring(psk_stating *s)
{
    const psk_effect *e = s->lowered;
    double radius = psk_number(e, PSK_RADIUS);
    double least = psk_number(e, PSK_MIN_RADIUS);

    if (psk_choice(e, PSK_SHAPE) != PSK_RING || !psk_acts(e, PSK_BEARING_STEP))
        return;
    if (!psk_flag(e, PSK_OUTWARD))
        psk_omit(s, PSK_PARAMS(PSK_BEARING, PSK_BEARING_STEP),
                 "births are evenly spaced only where they fly outward");
    else if (least != radius)
        psk_restate(s, PSK_RADIUS, (least + radius) / 2, PSK_PARAMS(PSK_RADIUS, PSK_MIN_RADIUS),
                    "evenly spaced births are all at the mean distance");
}

static void state_motion(psk_stating *s)
{
    const psk_effect *e = s->lowered;
    const psk_value *graph = e->values[PSK_SPEED_CURVE];

    if (psk_choice(e, PSK_SHAPE) != PSK_FAN)
        psk_omit(s, PSK_PARAMS(PSK_OFFSET_SPREAD), "particles are born in only one shape");
    if (graph && psk_any_acts(e, PSK_PARAMS(PSK_ACCELERATION, PSK_MAX_SPEED)))
        psk_omit(s, PSK_PARAMS(PSK_SPEED_CURVE),
                 "a particle has either a list of speeds or an acceleration");
    else if (graph && !graph->curve->is_over_life)
        psk_omit(
            s, PSK_PARAMS(PSK_SPEED_CURVE),
            "a list of speeds is stretched over each particle's life, and not over a fixed time");
    psk_state_each(s, PSK_PARAMS(PSK_OFFSET));
}

/* One rotation both aims a particle and turns its sprite, unless all sprites start at one angle. */
static void state_rotation(psk_stating *s)
{
    const psk_effect *e = s->lowered;
    const psk_param *angles = PSK_PARAMS(PSK_ANGLE, PSK_ANGLE_SPREAD, PSK_FACING);
    bool is_aimed = psk_any_acts(e, PSK_PARAMS(PSK_SPEED, PSK_SPEED_SPREAD, PSK_OUTWARD));
    double spread = psk_number(e, PSK_ANGLE_SPREAD);

    if (psk_choice(e, PSK_FACING) == PSK_ALONG_FLIGHT)
        psk_omit(s, PSK_PARAMS(PSK_SPIN, PSK_SPIN_SPREAD, PSK_SPIN_ACCELERATION),
                 "a sprite that faces along its flight does not spin");
    if (psk_acts(e, PSK_FACING)) {
        psk_omit(s, PSK_PARAMS(PSK_ANGLE, PSK_ANGLE_SPREAD),
                 "a sprite that faces along its flight takes no other angle");
    } else if (!is_aimed) {
        psk_restate(s, PSK_HEADING, psk_number(e, PSK_ANGLE) + PIXI_RIGHT,
                    PSK_PARAMS(PSK_HEADING, PSK_ANGLE), NULL);
        psk_restate(s, PSK_ARC, 2 * spread, PSK_PARAMS(PSK_ARC, PSK_ANGLE_SPREAD), NULL);
        psk_restate(s, PSK_FACING, PSK_ALONG_LAUNCH, angles, NULL);
    } else if (spread >= HALF_TURN && (psk_acts(e, PSK_ARC) || psk_acts(e, PSK_OUTWARD))) {
        psk_restate(s, PSK_FACING, PSK_ALONG_LAUNCH, angles,
                    "sprites start turned along their flight, and not at random");
    } else {
        psk_omit(s, PSK_PARAMS(PSK_ANGLE_SPREAD),
                 "sprites that do not face along their flight all start at one angle");
    }
}

static void state_textures(psk_stating *s)
{
    psk_arena *arena = s->effect->arena;
    const char **paths = PSK_ARRAY(arena, const char *, s->played->textures.count);

    for (size_t i = 0; i < s->played->textures.count; i++)
        paths[i] = psk_texture_path(s->conversion, s->played, &s->played->textures.items[i]);
    psk_state_each(s, PSK_PARAMS(PSK_TEXTURES));
    s->effect->values[PSK_TEXTURES] =
        psk_renamed_textures(arena, s->played, s->played->values[PSK_TEXTURES], paths);
}

/* Returns the width of the image in pixels, which is a scale of 1. */
static double state_image(psk_stating *s)
{
    double pixels = s->played->texture_width > 0 ? s->played->texture_width : PIXI_TEXTURE_WIDTH;

    if (s->played->values[PSK_TEXTURES] && s->played->textures.count > 0) {
        state_textures(s);
        return pixels;
    }

    const char *texture = psk_asset_path(s->conversion, s->played, PSK_TEXTURE);

    if (!texture) {
        texture = psk_stand_in_texture(
            s->conversion, "an emitter needs an image, so it names particle.png, which you must "
                           "supply; a white one is written where assets are copied");
        pixels = texture ? PSK_WHITE_PIXELS : pixels;
    }
    psk_restate_path(s, PSK_TEXTURE, texture ? texture : "particle.png", NULL);
    return pixels;
}

static void state_size(psk_stating *s, double image_pixels)
{
    double factor =
        psk_number(s->lowered, PSK_SIZE) * s->conversion->scale.pixels_per_unit / image_pixels;

    for (const psk_param *param = PSK_PARAMS(PSK_SCALE, PSK_SCALE_SPREAD); *param; param++)
        psk_restate(s, *param, psk_number(s->lowered, *param) * factor,
                    PSK_PARAMS(*param, PSK_SIZE), NULL);
}

void pixi_state(psk_stating *s)
{
    state_emission(s);
    state_ring(s);
    state_motion(s);
    state_rotation(s);
    state_size(s, state_image(s));
    psk_state_rest(s);
    psk_write_children_apart(s);
}
