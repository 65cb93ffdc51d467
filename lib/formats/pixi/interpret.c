/* From a stated effect to the effect as particle-emitter plays it. */
#include "formats/pixi/pixi.h"

#include "base/number.h"

#include <math.h>

/* Into how many parts an eased curve is cut. A step needs more, since its place is all that counts.
 */
enum { EASE_STEPS = 48, STEPPED_EASE_STEPS = 400 };

/* The life of a particle whose age the engine cannot compare with anything. */
#define ENDLESS_LIFE 1e6

void pixi_derive(psk_effect *effect, psk_param param, psk_value value, const psk_value *also_from)
{
    value.origin = PSK_FROM_ENGINE;
    value.from[0] = effect->values[param];
    value.from[1] = also_from;
    psk_set(effect, param, value);
}

void pixi_stop_births(psk_effect *effect, const psk_value *cause, const char *why)
{
    pixi_derive(effect, PSK_DURATION, (psk_value){ 0 }, cause);
    PSK_PUSH(effect->arena, effect->inexact, (psk_note){ cause, why });
}

static void play_emission(psk_effect *effect, psk_scale scale)
{
    const psk_value *emit = psk_extra_of(effect, "emit");
    const psk_value *life = psk_extra_of(effect, PIXI_EMITTER ".lifetime");

    psk_store_fallback(effect, psk_field_named(psk_pixi.fields, "frequency"), "frequency", scale);
    psk_store_fallback(effect, psk_field_named(psk_pixi.fields, "maxParticles"), "maxParticles",
                       scale);
    psk_derive(effect, PSK_WHEN_FULL, PSK_DROP, NULL);
    psk_derive(effect, PSK_STEPPING, PSK_BIRTHS_LAST, NULL);
    if (life && !effect->values[PSK_LIFE])
        psk_derive(effect, PSK_LIFE, ENDLESS_LIFE, life);

    double gap = psk_number(effect, PSK_GAP);
    double duration = psk_number(effect, PSK_DURATION);

    if (emit && emit->n[0] == 0) {
        pixi_stop_births(effect, emit, "nothing is born, since only the game can start it");
    } else if (isfinite(duration) && gap > 0) {
        pixi_derive(effect, PSK_DURATION,
                    (psk_value){ .n = { pixi_count_waves(duration, gap) * gap } }, NULL);
    }
}

static void play_size(psk_effect *effect, psk_scale scale)
{
    bool is_known = effect->texture_width > 0;
    double width = is_known ? effect->texture_width : PIXI_TEXTURE_WIDTH;

    if (effect->values[PSK_SIZE])
        return;
    psk_set(
        effect, PSK_SIZE,
        (psk_value){ .n = { width / scale.pixels_per_unit },
                     .origin = is_known ? PSK_FROM_ENGINE : PSK_FROM_ASSUMPTION,
                     .name = is_known ? NULL : "texture width",
                     .written = is_known ? NULL : psk_sprintf(effect->arena, "%g pixels", width) });
    if (is_known && effect->texture_height != effect->texture_width)
        psk_derive(effect, PSK_ASPECT, effect->texture_height / width, NULL);
}

/* An ease may lead outside the life, where the engine follows the first or last line onward. */
static void value_at(const psk_curve *curve, double time, double value[4])
{
    double inside = psk_clamp(time, 0, psk_curve_length(curve));

    psk_curve_at(curve, inside, value);
    if (time == inside || curve->is_stepped || curve->points.count < 2)
        return;

    const psk_point *to = &curve->points.items[time < 0 ? 1 : curve->points.count - 1];

    for (size_t i = 0; i < 4 && to->seconds > 0; i++)
        value[i] += (to->value[i] - to[-1].value[i]) / to->seconds * (time - inside);
}

static psk_curve *bake(psk_arena *arena, const psk_curve *curve, pixi_ease all, pixi_ease own,
                       bool is_color)
{
    size_t steps = curve->is_stepped ? STEPPED_EASE_STEPS : EASE_STEPS;
    psk_curve *baked = PSK_NEW(arena, psk_curve);
    double limit = is_color ? 1 : PIXI_MAX_NUMBER;

    *baked = (psk_curve){ .is_over_life = true, .is_stepped = curve->is_stepped };
    for (size_t step = 0; step <= steps; step++) {
        double time = (double)step / (double)steps;
        double value[4];
        bool is_new = !curve->is_stepped || step == 0 || step == steps;

        value_at(curve, pixi_ease_at(own, pixi_ease_at(all, time)), value);
        for (size_t i = 0; i < 4; i++) {
            value[i] = psk_clamp(value[i], is_color ? 0 : -limit, limit);
            is_new = is_new || value[i] != baked->points.items[baked->points.count - 1].value[i];
        }
        if (is_new)
            psk_add_point(arena, baked, value, 4, time - psk_curve_length(baked));
    }
    return baked;
}

static pixi_ease ease_of(const psk_effect *effect, const psk_value *extra)
{
    return pixi_read_ease(effect->arena,
                          extra && extra->type == PSK_TYPE_JSON ? extra->node : NULL);
}

static void play_eases(psk_effect *effect)
{
    const psk_value *shared = psk_extra_of(effect, PIXI_EASE_ALL);
    pixi_ease all = ease_of(effect, shared);
    bool has_curve = false;

    for (pixi_role role = PIXI_ALPHA; role <= PIXI_MOVE; role++) {
        psk_param param = psk_params[pixi_lists[role].param].curve;
        const psk_value *extra = psk_extra_of(effect, pixi_lists[role].ease);
        const psk_value *stated = effect->values[param];
        pixi_ease own = ease_of(effect, extra);
        psk_value both = { .origin = PSK_FROM_ENGINE, .from = { shared, extra } };

        has_curve = has_curve || stated;
        if (!stated)
            psk_ignore_value(effect, extra, "its list does not change");
        else if (all.count > 0 || own.count > 0)
            pixi_derive(effect, param,
                        (psk_value){ .curve = bake(effect->arena, stated->curve, all, own,
                                                   role == PIXI_COLOR) },
                        psk_copy(effect->arena, &both, sizeof both));
    }
    if (!has_curve)
        psk_ignore_value(effect, shared, "nothing changes over life");
}

/* moveSpeed keeps its direction in its velocity. So a speed that rests at 0 loses it for good, and
 * one below 0 turns round in every frame. Either way the particle gets no further. */
static void stop_at_zero(psk_effect *effect)
{
    const psk_curve *curve = effect->values[PSK_SPEED_CURVE]->curve;
    double sign = psk_number(effect, PSK_SPEED) < 0 ? -1 : 1;
    psk_curve *stopped = PSK_NEW(effect->arena, psk_curve);

    *stopped = (psk_curve){ .is_over_life = true, .is_stepped = curve->is_stepped };
    PSK_EACH (point, curve->points) {
        bool is_first = point == curve->points.items;
        bool is_last = point == &curve->points.items[curve->points.count - 1];
        double speed = point->value[0] * sign;
        double share = 1;

        if (speed > 0 || (speed == 0 && !is_first &&
                          (is_last || (!curve->is_stepped && point[1].value[0] != 0)))) {
            psk_add_point(effect->arena, stopped, point->value, 1, point->seconds);
            continue;
        }
        if (!is_first && !curve->is_stepped && speed < 0)
            share = point[-1].value[0] / (point[-1].value[0] - point->value[0]);
        psk_add_point(effect->arena, stopped, &(double){ 0 }, 1, point->seconds * share);
        psk_add_point(effect->arena, stopped, &(double){ 0 }, 1,
                      fmax(1 - psk_curve_length(stopped), 0));
        pixi_derive(effect, PSK_SPEED_CURVE, (psk_value){ .curve = stopped }, NULL);
        return;
    }
}

/* Why an extra makes no difference to what is seen, or NULL if it may. */
static const char *why_unseen(const psk_effect *effect, const psk_extra *extra)
{
    const char *key = extra->key;

    if (psk_equal(key, PIXI_ORDER) || psk_equal(key, PIXI_CENTRE) || psk_equal(key, "autoUpdate"))
        return "it makes no difference to what is seen";
    if (psk_equal(key, PIXI_BLEND))
        return pixi_blend_name(effect->arena, extra->value->text)
                   ? NULL
                   : "the engine takes it for normal";
    if (psk_starts_with(key, PIXI_CARRIED) || psk_starts_with(key, PIXI_EASE) ||
        !strchr(key, '.') || psk_equal(key, PIXI_EMITTER ".lifetime") ||
        psk_equal(key, PIXI_EMITTER ".extraData"))
        return NULL;
    return "its own engine does not act on it";
}

const char *pixi_name_of_extra(const char *key)
{
    if (psk_equal(key, PIXI_ORDER) || psk_equal(key, PIXI_CENTRE))
        return NULL;
    if (psk_starts_with(key, PIXI_UNREAD) || psk_starts_with(key, PIXI_EMITTER "."))
        return strchr(key, '.') + 1;
    return psk_equal(key, PIXI_BLEND) ? "blendMode" : key;
}

void pixi_interpret(psk_effect *effect, const psk_effect *parent, psk_scale scale)
{
    (void)parent;
    play_emission(effect, scale);
    play_size(effect, scale);
    play_eases(effect);
    pixi_play_carried(effect, scale);
    if (!effect->values[PSK_SHAPE])
        psk_derive(effect, PSK_SHAPE, PSK_FAN, NULL);
    if (effect->values[PSK_SPEED_CURVE] && !psk_extra_of(effect, PIXI_PATH))
        stop_at_zero(effect);
    if (psk_choice(effect, PSK_FACING) == PSK_ALONG_FLIGHT)
        for (const psk_param *param = PSK_PARAMS(PSK_SPIN, PSK_SPIN_SPREAD, PSK_SPIN_ACCELERATION);
             *param; param++)
            psk_ignore(effect, *param, "a sprite that faces along its flight does not spin");
    if (!effect->values[PSK_TEXTURES])
        psk_ignore(effect, PSK_TEXTURE_ORDER, "there are not several textures");
    PSK_EACH (extra, effect->extras)
        if (why_unseen(effect, extra))
            psk_ignore_value(effect, extra->value, why_unseen(effect, extra));
}
