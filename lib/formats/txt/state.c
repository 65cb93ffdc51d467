/* What the txt syntax holds, and a lowered effect in its terms. */
#include "formats/txt/txt.h"

#include "shared/outputs.h"

#include <math.h>

/* A pool that is not to stop births has this much more room than they need. */
#define SPARE_ROOM 1.05

const psk_target txt_target = {
    .also = PSK_PARAMS(PSK_SIZE, PSK_FLAT),
    .lacks = PSK_PARAMS(PSK_LIFE_SPREAD),
    .shapes = PSK_BIT(PSK_BOX),
    .blends = PSK_BIT(PSK_ALPHA) | PSK_BIT(PSK_ADDITIVE),
    .is_flat = true,
    .when_full = PSK_PAUSE,
    .cuts_off = true,
    .takes_image_shape = true,
    .has_byte_colors = true,
    .starts_children = PSK_WITH_PARTICLE,
};

/* Why the syntax cannot hold `path`, or NULL. */
static const char *fault_of_path(psk_arena *arena, const char *path)
{
    const char *legal = txt_legal_path(arena, path);

    if (psk_equal(path, legal))
        return NULL;
    return psk_sprintf(arena, "the txt syntax cannot hold that name, so rename the file to %.200s",
                       legal);
}

static void state_path(psk_stating *s, psk_param param, const char *path)
{
    psk_arena *arena = s->effect->arena;

    if (path)
        psk_restate_path(s, param, txt_legal_path(arena, path), fault_of_path(arena, path));
}

/* Returns the width of the image in pixels, which is a scale of 1. */
static double state_image(psk_stating *s)
{
    const char *texture = psk_asset_path(s->conversion, s->played, PSK_TEXTURE);
    const char *animation = psk_path(s->played, PSK_ANIMATION);
    double pixels = s->played->texture_width > 0 ? s->played->texture_width : TXT_IMAGE_PIXELS;

    if (!texture && !animation) {
        texture = psk_stand_in_texture(s->conversion,
                                       "the engine draws nothing without an image; a white one "
                                       "is written where assets are copied");
        pixels = texture ? PSK_WHITE_PIXELS : pixels;
    }
    state_path(s, PSK_TEXTURE, texture);
    state_path(s, PSK_ANIMATION, animation);
    return pixels;
}

static void state_size(psk_stating *s, double image_pixels)
{
    double factor =
        psk_number(s->lowered, PSK_SIZE) * s->conversion->scale.pixels_per_unit / image_pixels;

    for (const psk_param *param =
             PSK_PARAMS(PSK_SCALE, PSK_SCALE_SPREAD, PSK_SCALE_RATE, PSK_SCALE_RATE_SPREAD);
         *param; param++)
        if (*param == PSK_SCALE || psk_acts(s->lowered, *param))
            psk_restate(s, *param, psk_number(s->lowered, *param) * factor,
                        PSK_PARAMS(*param, PSK_SIZE), NULL);
}

static void state_children(psk_stating *s)
{
    psk_arena *arena = s->effect->arena;

    PSK_EACH (child, s->played->children) {
        bool attaches = s->effect->children.count == 0;
        const char *path = psk_write_child(
            s, child, attaches ? txt_target.starts_children : child->trigger, (psk_vector){ 0 });

        if (!path)
            continue;

        const char *fault = attaches ? fault_of_path(arena, path)
                                     : psk_sprintf(arena,
                                                   "written to %s, which must be placed by hand, "
                                                   "since a file can attach only one other",
                                                   path);

        if (fault)
            psk_approximate(s->conversion->ledger, child->reference, fault);
        if (attaches)
            psk_add_child(s->effect, txt_legal_path(arena, path), txt_target.starts_children, NULL);
    }
}

void txt_state(psk_stating *s)
{
    const psk_effect *e = s->lowered;

    psk_state_each(s, PSK_PARAMS(PSK_RATE, PSK_LIFE, PSK_BLEND));
    if (!psk_acts(e, PSK_POOL))
        psk_restate(s, PSK_POOL, ceil(psk_most_alive(e) * SPARE_ROOM) + 1,
                    PSK_PARAMS(PSK_POOL, PSK_RATE), NULL);
    if (!psk_acts(e, PSK_DURATION))
        psk_restate(s, PSK_DURATION, 0, PSK_PARAMS(PSK_DURATION), NULL);
    if (!psk_acts(e, PSK_COLOR_CURVE))
        psk_state_each(s, PSK_PARAMS(PSK_COLOR));
    state_size(s, state_image(s));
    psk_state_rest(s);
    state_children(s);
}
