/* What the engine makes of a stated Glest effect. */
#include "formats/glest/glest.h"

#include <math.h>

static void ignore_each(psk_effect *effect, const psk_param *params, const char *why)
{
    for (; *params; params++)
        psk_ignore(effect, *params, why);
}

static void ignore_unread(psk_effect *effect, psk_fields fields, bool read, const char *why)
{
    PSK_EACH_FIELD (row, fields) {
        if (glest_variant(fields, row, effect->engine, effect->kind) != row)
            continue;

        bool row_is_read = read && glest_reads(row, effect->engine, effect->kind);

        if (row->param && !row_is_read)
            psk_ignore(effect, row->param, why);
        if (row->type == PSK_TYPE_GROUP || row->type == PSK_TYPE_CHOICE)
            ignore_unread(effect, row->members, row_is_read, why);
    }
}

void glest_ignore_unread(psk_effect *effect)
{
    ignore_unread(effect, psk_glest.fields, true,
                  effect->engine == PSK_GAE ? "GAE ignores it here" : "MegaGlest ignores it here");
}

static void interpret_child_times(psk_effect *effect)
{
    psk_value *delay = psk_extra_of(effect, "delay");
    psk_value *lifetime = psk_extra_of(effect, "lifetime");

    if (!effect->is_child) {
        psk_mark(delay, PSK_DROPPED, "it acts only on a child");
        psk_mark(lifetime, PSK_DROPPED, "it acts only on a child");
        return;
    }
    if (delay && !delay->idle) {
        psk_value *own = effect->values[PSK_DELAY];
        double sum = fmax(psk_number(effect, PSK_DELAY), 0) + floor(delay->n[0]);

        /* It is added to, and not replaced. */
        effect->values[PSK_DELAY] = NULL;
        psk_derive(effect, PSK_DELAY, sum, delay)->from[1] = own;
    }
    if (lifetime && lifetime->n[0] >= 1)
        psk_derive(effect, PSK_DURATION, floor(lifetime->n[0]), lifetime);
}

/* Its energy swings between 1 and energy-max for ever. */
static void interpret_static(psk_effect *effect)
{
    psk_value *count = effect->values[PSK_STATIC_COUNT];

    psk_ignore(effect, PSK_SPEED, "a static particle does not fly");
    psk_ignore(effect, PSK_DIRECTION, "a static particle does not fly");
    ignore_each(effect, PSK_PARAMS(PSK_RATE, PSK_RATE_FADE), "a static effect does not emit");
    psk_derive(effect, PSK_RATE, 0, NULL);
    psk_derive(effect, PSK_BURST, 1, count);
    psk_derive(effect, PSK_FADE, PSK_PULSE, count);
    psk_mark(count, PSK_APPROXIMATED,
             "MegaGlest makes one particle that never dies, so the rate keeps one alive");
}

/* No played effect turns with a unit. That is the engine's default, and yet it acts. */
static void interpret_turning(const psk_effect *effect)
{
    psk_value *turns = psk_extra_of(effect, "relativeDirection");
    bool sideways =
        psk_part(effect, PSK_DIRECTION, 0) != 0 || psk_part(effect, PSK_DIRECTION, 2) != 0;

    if (turns && turns->n[0] != 0 && sideways)
        psk_mark_even_if_idle(turns, PSK_DROPPED, "the direction no longer turns with the unit");
}

static void interpret_unit(psk_effect *effect)
{
    psk_value *by_radius = psk_extra_of(effect, "radiusBasedStartenergy");
    bool is_gae = effect->engine == PSK_GAE;

    if (!effect->values[PSK_SHAPE])
        psk_derive(effect, PSK_SHAPE, PSK_COLUMN, NULL);
    if (psk_choice(effect, PSK_SHAPE) == PSK_COLUMN)
        psk_ignore(effect, PSK_MIN_RADIUS, "the linear shape does not use it");
    else
        psk_ignore(effect, PSK_DIRECTION, "it steers only the linear shape");
    if (psk_choice(effect, PSK_SHAPE) != PSK_CONE)
        psk_ignore(effect, PSK_CONE_ANGLE, "only the conical shape uses it");
    if (is_gae)
        psk_derive(effect, PSK_LIFE_FALLOFF, 0.25, NULL);
    else if (!by_radius || by_radius->n[0] != 0)
        psk_derive(effect, PSK_LIFE_FALLOFF, 0.5, by_radius);
    else
        psk_mark(by_radius, PSK_KEPT, NULL); /* switched off, it does nothing */
    if (!is_gae)
        interpret_child_times(effect);
    if (psk_number(effect, PSK_STATIC_COUNT) > 0)
        interpret_static(effect);
    interpret_turning(effect);
}

static void interpret_projectile(psk_effect *effect)
{
    psk_derive(effect, PSK_VELOCITY_SPREAD, fabs(psk_number(effect, PSK_SPEED)) / 10,
               effect->values[PSK_SPEED]);
    effect->values[PSK_SPEED] = NULL;
    ignore_each(effect, PSK_PARAMS(PSK_BOOST, PSK_SPEED_GROWTH),
                "a projectile's particles do not speed up");
}

/* Each tick emits before the fade is taken off, which a smooth fade would fall short of. */
static void interpret_splash(psk_effect *effect)
{
    double rate = psk_number(effect, PSK_RATE) / GLEST_TICKS;
    double fade = psk_number(effect, PSK_RATE_FADE) / (GLEST_TICKS * GLEST_TICKS);

    psk_derive(effect, PSK_SHAPE, PSK_SPRAY, NULL);
    psk_ignore(effect, PSK_OFFSET, "a splash's particles ignore it");
    psk_ignore(effect, PSK_LIFE_SPREAD, "a splash ignores it");
    if (rate > 0 && fade > 0) {
        double ticks = floor(rate / fade) + 1;
        double total = ticks * (rate - fade * (ticks - 1) / 2);

        psk_derive(effect, PSK_BURST, fmax(total - rate * rate / fade / 2, 0), NULL);
    }
}

static void interpret_blend(psk_effect *effect, const char *source_key, const char *destination_key)
{
    static const struct {
        const char *source, *destination;
        psk_blend blend;
    } blends[] = {
        { "src_alpha", "one", PSK_ADDITIVE },
        { "src_alpha", "one_minus_src_alpha", PSK_ALPHA },
        { "one", "one_minus_src_color", PSK_SCREEN },
        { "dst_color", "zero", PSK_MULTIPLY },
        { "zero", "src_color", PSK_MULTIPLY },
    };
    psk_value *source = psk_extra_of(effect, source_key);
    psk_value *destination = psk_extra_of(effect, destination_key);

    if (!source || !destination || (source->idle && destination->idle))
        return;
    psk_ignore(effect, PSK_BLEND, "the blend factors stand in its place");

    psk_value *blend = psk_derive(
        effect, PSK_BLEND, psk_equal(destination->text, "one") ? PSK_ADDITIVE : PSK_ALPHA, source);

    for (size_t i = 0; i < PSK_COUNT(blends); i++) {
        if (psk_equal(blends[i].source, source->text) &&
            psk_equal(blends[i].destination, destination->text)) {
            effect->values[PSK_BLEND] = NULL;
            psk_derive(effect, PSK_BLEND, blends[i].blend, source)->from[1] = destination;
            return;
        }
    }
    blend->from[1] = destination;
    psk_mark(blend, PSK_APPROXIMATED,
             "these factors have no like elsewhere, so the nearest blend stands in");
}

static void interpret_gae(psk_effect *effect)
{
    psk_value *path = psk_extra_of(effect, GLEST_FIRST_TEXTURE ".path");
    psk_value *luminance = psk_extra_of(effect, GLEST_FIRST_TEXTURE ".luminance");
    psk_value *overwrite = psk_extra_of(effect, "overwrite-old");

    if (path) {
        psk_ignore(effect, PSK_TEXTURE, "the first of <textures> stands in its place");
        psk_set(effect, PSK_TEXTURE,
                (psk_value){ .text = path->text, .origin = PSK_FROM_ENGINE, .from = { path } });
        psk_derive(effect, PSK_LUMINANCE, luminance ? luminance->n[0] : 0, luminance);
    }
    if (overwrite && overwrite->n[0] == 0)
        psk_derive(effect, PSK_WHEN_FULL, PSK_PAUSE, overwrite);
    PSK_EACH (child, effect->children)
        psk_mark(child->reference, PSK_DROPPED, "GAE ignores it");
    effect->children.count = 0;
}

void glest_interpret(psk_effect *effect, const psk_effect *parent, psk_scale scale)
{
    (void)parent, (void)scale;
    effect->engine = effect->engine ? effect->engine : PSK_MEGAGLEST;
    effect->kind = effect->kind ? effect->kind : PSK_UNIT;
    glest_ignore_unread(effect);
    if (effect->engine == PSK_GAE && effect->kind == PSK_UNIT)
        psk_derive(effect, PSK_POOL, fmin(psk_number(effect, PSK_POOL), GLEST_GAE_POOL), NULL);
    else
        psk_derive(effect, PSK_POOL, glest_pool(effect->kind, effect->is_child), NULL);
    if (effect->engine == PSK_GAE)
        interpret_gae(effect);
    else
        psk_derive(effect, PSK_FADE, PSK_FULL_LIFE, NULL);
    if (!effect->values[PSK_BLEND])
        psk_set(effect, PSK_BLEND, (psk_value){ .n = { PSK_ADDITIVE }, .origin = PSK_FROM_ENGINE });
    interpret_blend(effect, "blend-mode.src", "blend-mode.dest");
    interpret_blend(effect, "blend-func.src", "blend-func.dest");
    if (effect->kind != PSK_UNIT)
        psk_ignore(effect, PSK_SWINGS, "it acts only in a unit effect");
    if (effect->kind == PSK_UNIT)
        interpret_unit(effect);
    else if (effect->kind == PSK_PROJECTILE)
        interpret_projectile(effect);
    else
        interpret_splash(effect);
}
