/* What a plist and a pex hold, and a lowered effect in their terms. */
#include "formats/cocos/cocos.h"

#include "base/number.h"
#include "formats/cocos/blend.h"
#include "model/images.h"
#include "shared/outputs.h"
#include "shared/state.h"

#include <math.h>

/* Seconds: below this, it matters that Cocos emits for a whole number of frames. */
#define SHORT_EMISSION 0.25
/* Of a frame: by this much a duration ends early, so that rounding cannot add one more frame. */
#define MARGIN 0.02
/* Of the mean life: the spread at which the count of particles and their reach are about equally
 * out. */
#define WIDEST_RECYCLED_LIVES 0.8
/* More than any rounding of a double. */
#define EPSILON 1e-7

/* A burst of one frame would lose or gain all its particles with the frame rate. */
enum { FEWEST_FRAMES = 2 };
/* Among fewer than this, one that comes late shows. */
enum { FEW_PARTICLES = 20 };

/* The pool sets the rate, so it is not free to be a limit as well. */
#define COMMON_TARGET                                                                              \
    .shapes = PSK_BIT(PSK_FAN) | PSK_BIT(PSK_ORBIT),                                               \
    .blends = PSK_BIT(PSK_ALPHA) | PSK_BIT(PSK_ADDITIVE) | PSK_BIT(PSK_MASKED_ADDITIVE) |          \
              PSK_BIT(PSK_MULTIPLY),                                                               \
    .lacks = PSK_PARAMS(PSK_POOL), .is_flat = true, .loses_offset = true,                          \
    .faces_launch_alone = true, .starts_children = PSK_WITH_EMITTER
#define COMMON_PARAMS PSK_RATE, PSK_OFFSET, PSK_BLEND, PSK_FLAT

const psk_target cocos_plist_target = { COMMON_TARGET, .engine = PSK_COCOS2D_JS,
                                        .also = PSK_PARAMS(COMMON_PARAMS, PSK_CLAMPS_ENDS) };
const psk_target cocos_pex_target = { COMMON_TARGET, .engine = PSK_STARLING,
                                      .also = PSK_PARAMS(COMMON_PARAMS),
                                      .takes_image_shape = true };

static bool is_pex(const psk_stating *s)
{
    return s->conversion->target == &psk_pex;
}

static void state_pool(psk_stating *s, double pool, double rate)
{
    double life = psk_number(s->lowered, PSK_LIFE);
    const char *how = NULL;

    if (psk_differs(pool, rate * life))
        how = psk_sprintf(s->effect->arena,
                          "the rate is maxParticles over the life, so it is %g a second",
                          psk_round(pool / life, 3));
    else if (psk_acts(s->lowered, PSK_LIFE_SPREAD) && psk_number(s->lowered, PSK_DURATION) > life)
        how = "the pool is full at the mean life, so a few births find no room";
    else if (!is_pex(s) && pool < FEW_PARTICLES)
        how = "the first birth comes after one interval, and not at once";
    psk_restate(s, PSK_POOL, pool, PSK_PARAMS(PSK_RATE), how);
}

/* Half a birth is spare, since the first comes late. */
static void state_short_emission(psk_stating *s, double births)
{
    double life = psk_number(s->lowered, PSK_LIFE);
    double wanted = (births + 0.5) * life * COCOS_FRAME_RATE;
    double frames = fmax(round(psk_number(s->lowered, PSK_DURATION) * COCOS_FRAME_RATE),
                         fmax(FEWEST_FRAMES, ceil(wanted / STARLING_MOST_PARTICLES)));
    const char *how = "set so that as many are born in all, at 60 frames a second";

    psk_restate(s, PSK_POOL, fmax(round(wanted / frames), 1), PSK_PARAMS(PSK_RATE), how);
    psk_restate(s, PSK_DURATION, (frames - MARGIN) / COCOS_FRAME_RATE, PSK_PARAMS(PSK_DURATION),
                how);
}

static void state_emission(psk_stating *s)
{
    double life = psk_number(s->lowered, PSK_LIFE);
    double duration = psk_number(s->lowered, PSK_DURATION);
    double rate = life > 0 && duration > 0 ? psk_number(s->lowered, PSK_RATE) : 0;
    double pool = rate > 0 ? fmax(round(rate * life), 1) : 0;

    if (is_pex(s))
        pool = fmin(pool, STARLING_MOST_PARTICLES);
    if (pool == 0 || isinf(duration)) {
        state_pool(s, pool, rate);
        psk_restate(s, PSK_DURATION, 0, PSK_PARAMS(PSK_DURATION), NULL);
        psk_set_number(s->effect, PSK_DURATION, duration);
        return;
    }

    double births = fmax(ceil(rate * duration - EPSILON), 1);
    double needed = births * life / pool;

    if (duration < SHORT_EMISSION && !is_pex(s)) {
        state_short_emission(s, births);
        return;
    }
    state_pool(s, pool, rate);
    psk_restate(s, PSK_DURATION, needed, PSK_PARAMS(PSK_DURATION),
                psk_differs(needed, duration) ? "set so that as many are born in all" : NULL);
}

static void state_position(psk_stating *s)
{
    const psk_field *row = &cocos_rows[COCOS_POSITION];
    psk_vector place =
        psk_times(psk_vector_at(s->lowered, PSK_OFFSET), s->conversion->scale.pixels_per_unit);

    if (psk_length(place) == 0)
        return;
    psk_set_extra(
        s->effect, row, row->name,
        (psk_value){ .n = { place.x, is_pex(s) ? -place.y : place.y }, .origin = PSK_FROM_ENGINE });
    psk_approximate(s->conversion->ledger, s->lowered->values[PSK_OFFSET],
                    "becomes sourcePosition, which a game replaces or its engine ignores, so add "
                    "it to where you put the emitter");
    s->is_written[PSK_OFFSET] = true;
}

/* An end that is not set stays as the start is. */
static void state_ends(psk_stating *s)
{
    for (const psk_param *start = PSK_PARAMS(PSK_SIZE, PSK_COLOR, PSK_ANGLE, PSK_ORBIT_RADIUS);
         *start; start++) {
        psk_param end = psk_params[*start].end;

        if (s->effect->values[*start] && !s->effect->values[end])
            psk_set(s->effect, end, *s->effect->values[*start]);
    }
}

/* Editors write the fields of both modes, and Starling refuses a file without them. */
static void fill_rows(psk_effect *effect)
{
    COCOS_EACH_ROW (row) {
        const psk_field *field = &cocos_rows[row];

        if ((field->flags & PSK_CUSTOMARY) && field->param && !effect->values[field->param])
            psk_set_number(effect, field->param, row == COCOS_DURATION ? INFINITY : 0);
    }
}

static void state_texture(psk_stating *s)
{
    const psk_texture *first = psk_first_texture(s->played);

    /* With no file to put it in, an embedded image stays embedded. */
    if (psk_path(s->played, PSK_TEXTURE_DATA) && first && first->data && !first->fault &&
        !psk_copies_assets(s->conversion)) {
        for (const psk_param *param = PSK_PARAMS(PSK_TEXTURE, PSK_TEXTURE_DATA); *param; param++)
            psk_restate_path(s, *param, psk_path(s->played, *param), NULL);
        return;
    }

    const char *path = psk_asset_path(s->conversion, s->played, PSK_TEXTURE);

    if (!path)
        path = psk_stand_in_texture(s->conversion,
                                    "the engine draws nothing without an image; a white one is "
                                    "written where assets are copied");
    if (path)
        psk_restate_path(s, PSK_TEXTURE, path, NULL);
}

void cocos_finish(psk_stating *s)
{
    s->effect->engine = PSK_AUTO;
    state_ends(s);
    fill_rows(s->effect);
    state_texture(s);
    psk_write_children_apart(s);
}

/* A pool that recycles is full as soon as it can be. With widely spread lives, it would fill late.
 */
static void state_life(psk_stating *s)
{
    double widest = WIDEST_RECYCLED_LIVES * psk_number(s->lowered, PSK_LIFE);

    psk_state_each(s, PSK_PARAMS(PSK_LIFE));
    if (s->lowering.recycles && psk_number(s->lowered, PSK_LIFE_SPREAD) > widest)
        psk_restate(s, PSK_LIFE_SPREAD, widest, PSK_PARAMS(PSK_LIFE_SPREAD),
                    "narrowed, so that the pool fills nearly as soon");
}

static bool leaves_range(const psk_effect *e, psk_param color)
{
    for (size_t i = 0; i < psk_width_of(PSK_TYPE_COLOR); i++) {
        double middle = psk_part(e, color, i);
        double spread = fabs(psk_part(e, psk_params[color].spread, i));

        if (middle - spread < -EPSILON || middle + spread > 1 + EPSILON)
            return true;
    }
    return false;
}

/* Cocos keeps each end of a fade from 0 to 1, where the source may limit only what is drawn. */
static void note_clamped_colors(const psk_stating *s)
{
    const psk_effect *e = s->lowered;

    if (is_pex(s) || psk_flag(e, PSK_CLAMPS_ENDS) || !e->values[PSK_COLOR_END])
        return;
    for (const psk_param *color = PSK_PARAMS(PSK_COLOR, PSK_COLOR_END); *color; color++)
        if (leaves_range(e, *color))
            psk_approximate(
                s->conversion->ledger, e->values[psk_params[*color].spread],
                "the engine cuts the range to 0 to 1 before the fade, and not after it");
}

void cocos_state(psk_stating *s)
{
    state_emission(s);
    state_life(s);
    state_position(s);
    note_clamped_colors(s);
    psk_state_each(s, PSK_PARAMS(PSK_SHAPE, PSK_HEADING, PSK_SIZE, PSK_COLOR, PSK_BLEND));
    if (s->lowered->values[PSK_ORBIT_RADIUS_END])
        psk_state_each(s, PSK_PARAMS(PSK_ORBIT_RADIUS, PSK_ORBIT_RADIUS_END));

    psk_state_rest(s);
    cocos_set_blend(s->effect, (psk_blend)psk_choice(s->lowered, PSK_BLEND));
    cocos_finish(s);
}
