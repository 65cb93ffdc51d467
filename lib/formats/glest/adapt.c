/* Makes a Glest effect that behaves like a played effect of any format. */
#include "formats/glest/glest.h"

#include "assets/image_header.h"
#include "base/number.h"
#include "fs/path.h"

#include <math.h>

#define SMALLEST_RADIUS 0.001
#define LONGEST_SPLASH 5.0 /* seconds */
#define MOST_TICKS 1e6
#define LAUNCH (PSK_TRAIT_VELOCITY | PSK_TRAIT_VELOCITY_SPREAD)

/* A launch that Glest has, and how far its velocities are from those wanted. */
typedef struct {
    psk_shape shape;
    double angle, speed, error;
} launch;

static double ticks(double seconds)
{
    return round(psk_clamp(seconds * GLEST_TICKS, 0, MOST_TICKS));
}

static void put_ticks(psk_adapter *a, psk_param param, psk_trait trait, double least)
{
    double whole = fmax(ticks(*psk_trait_numbers(&a->profile, trait)), least);

    psk_fit_trait(a, param, trait, &(double){ whole / GLEST_TICKS },
                  whole < MOST_TICKS ? "rounded to ticks of 1/40 s"
                                     : "cut to a million ticks of 1/40 s");
}

/* The engine lets a particle live about a tick longer than it is told to. That matters to a short
 * life, and to a source whose life has had that tick added already. */
static void put_life(psk_adapter *a)
{
    const psk_profile *p = &a->profile;
    double whole = ticks(p->life);

    put_ticks(a, PSK_LIFE, PSK_TRAIT_LIFE, 1);
    if (whole > 1 && p->alive > 2 && (whole <= PSK_FEW_TICKS || psk_flag(a->played, PSK_SKIPS)))
        psk_restate_traits(a, PSK_LIFE, PSK_TRAIT_LIFE, (whole - 1) / GLEST_TICKS,
                           "a tick is taken off, which the engine adds again");
}

/* The rate fades during the start delay too, so it starts higher by as much. */
static void allow_for_delay(psk_effect *effect, double more_seconds)
{
    psk_put_number(effect, PSK_RATE,
                   psk_number(effect, PSK_RATE) +
                       psk_number(effect, PSK_RATE_FADE) *
                           (psk_number(effect, PSK_DELAY) + more_seconds));
}

/* `how` is NULL if the launch has just the velocities that are wanted. */
static void put_speed(psk_adapter *a, double speed, const char *how)
{
    psk_restate_traits(a, PSK_SPEED, LAUNCH, speed, how);
    if (!how)
        return;
    psk_mark_each(a->conversion->ledger, a->played, PSK_PARAMS(PSK_SHAPE, PSK_SPEED, PSK_DIRECTION),
                  PSK_APPROXIMATED, how);
    psk_mark_each(a->conversion->ledger, a->played, psk_aiming_params, PSK_APPROXIMATED, how);
}

static size_t axes_of(const psk_profile *profile)
{
    return profile->flat ? 2 : 3;
}

static launch try_outward(psk_adapter *a, psk_shape shape, double angle)
{
    const psk_box *wanted = &a->profile.velocity;
    double along = 0;
    double squares = 0;
    launch l = { .shape = shape, .angle = angle };

    psk_set_number(a->effect, PSK_SHAPE, shape);
    psk_set_number(a->effect, PSK_CONE_ANGLE, angle);

    psk_box box = psk_launch_box(a->effect);

    for (size_t i = 0; i < axes_of(&a->profile); i++) {
        along += box.middle[i] * wanted->middle[i] + box.spread[i] * wanted->spread[i] / 3;
        squares += box.middle[i] * box.middle[i] + box.spread[i] * box.spread[i] / 3;
    }
    l.speed = fmax(along / squares, 0);
    for (size_t i = 0; i < axes_of(&a->profile); i++)
        l.error += pow(box.middle[i] * l.speed - wanted->middle[i], 2) +
                   pow(box.spread[i] * l.speed - wanted->spread[i], 2) / 3;
    return l;
}

static launch best_launch(psk_adapter *a)
{
    const psk_box *wanted = &a->profile.velocity;
    launch best = { .shape = PSK_COLUMN,
                    .speed =
                        hypot(wanted->middle[0], hypot(wanted->middle[1], wanted->middle[2])) };

    for (size_t i = 0; i < 3; i++)
        best.error += pow(fabs(wanted->middle[i]) / 2 - wanted->spread[i], 2) / 3;
    for (int angle = -5; angle < 180 && a->effect->engine == PSK_MEGAGLEST; angle += 10) {
        launch other = try_outward(a, angle < 0 ? PSK_SPHERE : PSK_CONE, angle);

        if (other.error < 0.8 * best.error ||
            (other.error < best.error && best.shape != PSK_COLUMN))
            best = other;
    }
    a->effect->values[PSK_CONE_ANGLE] = a->effect->values[PSK_SHAPE] = NULL;
    return best;
}

static void adapt_unit_launch(psk_adapter *a)
{
    const psk_profile *p = &a->profile;
    launch l = best_launch(a);
    double direction[3] = { 0, 1, 0 };
    double across =
        p->flat ? p->position.spread[0] : (p->position.spread[0] + p->position.spread[2]) / 2;

    for (size_t i = 0; i < 3 && l.shape == PSK_COLUMN && l.speed > 0; i++)
        direction[i] = p->velocity.middle[i] / l.speed;
    if (l.shape != PSK_COLUMN)
        psk_set_number(a->effect, PSK_SHAPE, l.shape);
    if (l.shape == PSK_CONE)
        psk_put_number(a->effect, PSK_CONE_ANGLE, l.angle);
    psk_put_numbers(a->effect, PSK_DIRECTION, direction);
    put_speed(a, l.speed,
              l.error > 1e-12 * fmin(l.speed * l.speed, 1) ? "becomes the nearest of Glest's shapes"
                                                           : NULL);
    /* The least-squares fit of a column, whose spreads are r / sqrt(2) across and r / 2 up. */
    psk_restate_traits(a, PSK_RADIUS, PSK_TRAIT_POSITION_SPREAD,
                       fmax((across / sqrt(2) + p->position.spread[1] / 2) / 0.75, SMALLEST_RADIUS),
                       "the box of births becomes one radius");
}

static void adapt_unit(psk_adapter *a)
{
    const psk_profile *p = &a->profile;
    psk_effect *effect = a->effect;

    adapt_unit_launch(a);
    psk_set_number(effect, PSK_LOCAL, psk_number(a->played, PSK_LOCAL));
    psk_keep(a->conversion->ledger, a->played->values[PSK_LOCAL]);
    glest_put_extra(effect, "relative", "false");
    glest_put_extra(effect, "relativeDirection", "false");
    psk_assume(a->conversion, "relative", "false", "the effect does not turn with its unit");
    if (effect->engine == PSK_GAE) {
        psk_put_number(effect, PSK_LIFE, fmax(ticks(p->life * 1.25), 1) / GLEST_TICKS);
        psk_approximate(a->conversion->ledger, a->played->values[PSK_LIFE],
                        "GAE varies life with the place of birth, so it is set for the same mean");
    } else {
        glest_put_extra(effect, "radiusBasedStartenergy", "false");
    }
    if (isfinite(p->duration) && p->duration > 0 && effect->engine == PSK_MEGAGLEST) {
        psk_put_number(effect, PSK_RATE_FADE, 2 * psk_number(effect, PSK_RATE) / p->duration);
        psk_restate_traits(
            a, PSK_RATE, PSK_TRAIT_RATE | PSK_TRAIT_DURATION, 2 * psk_number(effect, PSK_RATE),
            "becomes a rate that fades out over that time, with as many particles in all");
        /* A unit effect's rate fades before each tick's births. */
        allow_for_delay(effect, 0.5 / GLEST_TICKS);
    } else if (isfinite(p->duration)) {
        psk_mark_each(a->conversion->ledger, a->played, PSK_PARAMS(PSK_DURATION, PSK_LOOPING),
                      PSK_DROPPED, "this unit effect runs for as long as its unit's skill");
    } else {
        psk_take(a, PSK_TRAIT_DURATION, NULL);
    }
}

static void adapt_splash(psk_adapter *a)
{
    const psk_profile *p = &a->profile;
    const psk_box *v = &p->velocity;
    static const psk_param spray[] = { PSK_VERTICAL_SPREAD, PSK_VERTICAL_BIAS,
                                       PSK_HORIZONTAL_SPREAD, PSK_HORIZONTAL_BIAS };
    const char *once = "a splash plays once, and fades out over that time";
    double depth = p->flat ? 0 : 0.5;
    double parts[4] = { v->spread[1], v->middle[1], psk_mix(v->spread[0], v->spread[2], depth),
                        psk_mix(v->middle[0], v->middle[2], depth) };
    double largest = fmax(fmax(parts[0], fabs(parts[1])), fmax(parts[2], fabs(parts[3])));
    double count = fmax(ticks(isfinite(p->duration) ? p->duration : 1), 1);
    double first = 2 * psk_number(a->effect, PSK_RATE) * (count / GLEST_TICKS) / (count + 1);

    for (size_t i = 0; i < 4; i++)
        psk_put_number(a->effect, spray[i], largest > 0 ? parts[i] / largest : i % 2 == 0);
    put_speed(a,
              sqrt(parts[0] * parts[0] / 3 + parts[1] * parts[1] +
                   2 * (parts[2] * parts[2] / 3 + parts[3] * parts[3])),
              "becomes a splash's one speed and its spreads");
    psk_restate_traits(a, PSK_RATE, PSK_TRAIT_RATE, first * GLEST_TICKS,
                       "becomes a rate that fades out, with as many particles in all");
    psk_put_number(a->effect, PSK_RATE_FADE,
                   fmax(first, 0.001) / count * GLEST_TICKS * GLEST_TICKS);
    allow_for_delay(a->effect, 0);
    psk_put_number(a->effect, PSK_LIFE_SPREAD, 0);
    psk_mark_each(a->conversion->ledger, a->played,
                  PSK_PARAMS(PSK_OFFSET, PSK_OFFSET_SPREAD, PSK_RADIUS, PSK_MIN_RADIUS),
                  PSK_DROPPED, "a splash's particles all start at the point of impact");
    psk_drop(a->conversion->ledger, a->played->values[PSK_LIFE_SPREAD],
             "a splash's particles all live equally long");
    psk_approximate(a->conversion->ledger, a->played->values[PSK_LOOPING], once);
    psk_mark_even_if_idle(a->conversion->ledger, a->played->values[PSK_DURATION], PSK_APPROXIMATED,
                          once);
    if (!isfinite(p->duration))
        psk_assume(a->conversion, "duration", "1 s", "a splash must end");
}

static void adapt_projectile(psk_adapter *a)
{
    const psk_box *v = &a->profile.velocity;
    double drift = (v->spread[0] + v->spread[1] + v->spread[2]) / (double)axes_of(&a->profile);

    put_speed(a, 10 * drift, "a projectile's particles only drift, equally in all directions");
    psk_mark_each(a->conversion->ledger, a->played,
                  PSK_PARAMS(PSK_OFFSET_SPREAD, PSK_RADIUS, PSK_MIN_RADIUS), PSK_DROPPED,
                  "a projectile's particles all start on its path");
    psk_approximate(a->conversion->ledger, a->played->values[PSK_OFFSET],
                    "a projectile's offset moves only the start of its flight");
    psk_mark_each(a->conversion->ledger, a->played, PSK_PARAMS(PSK_DURATION, PSK_LOOPING),
                  PSK_DROPPED, "a projectile emits until it arrives");
    if (psk_acts(a->played, PSK_TRAJECTORY) &&
        psk_choice(a->played, PSK_TRAJECTORY) != PSK_RANDOM) {
        psk_put_number(a->effect, PSK_FLIGHT_SPEED, 0);
        psk_put_number(a->effect, PSK_FLIGHT_SCALE, 0);
        psk_put_number(a->effect, PSK_FLIGHT_FREQUENCY, 0);
        psk_carry(a, PSK_PARAMS(PSK_TRAJECTORY, PSK_FLIGHT_SPEED, PSK_FLIGHT_SCALE,
                                PSK_FLIGHT_FREQUENCY));
        return;
    }
    psk_set_number(a->effect, PSK_TRAJECTORY, PSK_LINEAR);
    psk_put_number(a->effect, PSK_FLIGHT_SPEED, 12);
    psk_assume(a->conversion, "trajectory", "linear, at a speed of 12", "a projectile needs one");
}

static void adapt_emission(psk_adapter *a)
{
    const psk_profile *p = &a->profile;
    const psk_effect *effect = a->effect;
    double pool = effect->engine == PSK_GAE && effect->kind == PSK_UNIT
                      ? GLEST_GAE_POOL
                      : glest_pool(effect->kind, effect->is_child);

    if (p->alive > pool)
        psk_fit_trait(
            a, PSK_RATE, PSK_TRAIT_RATE, &(double){ p->rate * pool / p->alive },
            psk_sprintf(effect->arena,
                        "lowered so that particles live out their life in Glest's pool of %g",
                        pool));
    else
        psk_copy_trait(a, PSK_RATE, PSK_TRAIT_RATE);
    put_life(a);
    put_ticks(a, PSK_LIFE_SPREAD, PSK_TRAIT_LIFE_SPREAD, 0);
    if (effect->engine == PSK_MEGAGLEST)
        put_ticks(a, PSK_DELAY, PSK_TRAIT_DELAY, 0);
    else
        psk_mark_each(a->conversion->ledger, a->played, PSK_PARAMS(PSK_DELAY, PSK_WAIT),
                      PSK_DROPPED, "GAE has no delay");
    psk_copy_trait(a, PSK_OFFSET, PSK_TRAIT_POSITION);
    psk_fit_gravity(a);
}

static void adapt_asset(psk_adapter *a, psk_param param)
{
    const char *path = psk_asset_path(a->conversion, a->played, param);
    const char *legal = path ? glest_legal_path(a->effect->arena, path) : NULL;

    if (path && param == PSK_TEXTURE && !glest_takes_texture(a->effect->engine, legal)) {
        bool is_jpeg = psk_image_type_of_name(legal) == PSK_IMAGE_JPEG;
        const char *taken = psk_sprintf(a->effect->arena, "%s%s", legal, is_jpeg ? ".jpg" : ".png");

        psk_set_path(a->effect, param, taken);
        psk_approximate(a->conversion->ledger, a->played->values[param],
                        psk_sprintf(a->effect->arena,
                                    "%s does not know that extension, so save the file as %.200s",
                                    psk_engine_titles[a->effect->engine], taken));
        return;
    }
    psk_set_path(a->effect, param, legal);
    if (path && !psk_equal(path, legal))
        psk_approximate(a->conversion->ledger, a->played->values[param],
                        psk_sprintf(a->effect->arena,
                                    "Glest refuses that name, so rename the file to %.200s",
                                    legal));
    else if (path && param == PSK_TEXTURE && psk_image_type_of_name(legal) == PSK_IMAGE_UNKNOWN)
        psk_approximate(a->conversion->ledger, a->played->values[param],
                        "Glest reads only BMP, TGA, PNG and JPEG, so convert the file");
    if (param == PSK_MODEL && legal && !psk_ends_with(legal, ".g3d")) {
        psk_set_path(a->effect, param, NULL);
        psk_drop(a->conversion->ledger, a->played->values[param], "Glest reads only .g3d models");
    }
}

static void adapt_look(psk_adapter *a)
{
    psk_set_number(a->effect, PSK_LUMINANCE, psk_number(a->played, PSK_LUMINANCE));
    psk_set_number(a->effect, PSK_PRIMITIVE, PSK_QUAD);
    psk_carry(a, PSK_PARAMS(PSK_PRIMITIVE, PSK_TEAM_COLOR, PSK_TEAM_COLOR_END));
    glest_put_blend(a->conversion->ledger, a->effect, a->played);
    psk_copy_trait(a, PSK_SIZE, PSK_TRAIT_SIZE);
    psk_copy_trait(a, PSK_SIZE_END, PSK_TRAIT_SIZE_END);
    psk_copy_trait(a, PSK_COLOR, PSK_TRAIT_COLOR);
    psk_copy_trait(a, PSK_COLOR_END, PSK_TRAIT_COLOR_END);
    if (a->effect->engine == PSK_GAE)
        psk_copy_trait(a, PSK_SIZE_SPREAD, PSK_TRAIT_SIZE_SPREAD);
    else
        psk_take(a, PSK_TRAIT_SIZE_SPREAD, "every particle gets the middle size");
    psk_even_out_color(a);
    if (a->effect->engine == PSK_MEGAGLEST && a->effect->kind != PSK_SPLASH &&
        a->profile.life_spread > 0 && psk_choice(a->played, PSK_FADE) == PSK_OWN_LIFE)
        psk_mark_even_if_idle(
            a->conversion->ledger, a->played->values[PSK_FADE], PSK_APPROXIMATED,
            "MegaGlest starts a short-lived particle part of the way through the fade");
}

static void adapt_children(psk_adapter *a)
{
    psk_arena *arena = a->effect->arena;

    /* The engine takes the parent's offset off its children's place. A flight has added it first.
     */
    for (size_t i = 0; i < 3 && a->effect->kind != PSK_PROJECTILE; i++)
        a->profile.children_at[i] += psk_part(a->effect, PSK_OFFSET, i);
    PSK_EACH (child, a->played->children) {
        if (a->effect->engine == PSK_GAE) {
            psk_mark(a->conversion->ledger, child->reference, PSK_DROPPED,
                     "GAE has no child effects");
            continue;
        }

        const char *name = psk_convert_child(a->conversion, child, &a->profile, PSK_WITH_EMITTER);
        const psk_effect *source = a->conversion->source;
        bool from_unit = !a->played->is_child && source->dialect == &psk_glest;
        const char *folder = from_unit ? psk_relative(arena, source->base,
                                                      psk_folder_of(arena, source->document->path))
                                       : "";

        if (name && a->taken)
            psk_take_child_offset(a->conversion->ledger, a->played);
        if (name)
            psk_add_child(a->effect, psk_normalize(arena, psk_join(arena, folder, name)),
                          PSK_WITH_EMITTER, NULL);
    }
}

/* The table knows which values this engine reads in this kind of effect. */
static void drop_unread(const psk_adapter *a)
{
    psk_effect *read = psk_shallow_copy(a->effect->arena, a->effect);

    glest_ignore_unread(read);
    PSK_EACH_PARAM (param)
        if (psk_acts(a->effect, param) && !read->values[param])
            psk_drop(a->conversion->ledger, a->played->values[param],
                     "the engine ignores it in this kind of effect");
}

static psk_kind choose_kind(psk_conversion *conversion, const psk_effect *played,
                            const psk_profile *profile)
{
    if (played->is_child)
        return PSK_UNIT;
    if (conversion->kind || played->kind)
        return conversion->kind ? conversion->kind : played->kind;

    psk_kind kind = profile->duration <= LONGEST_SPLASH ? PSK_SPLASH : PSK_UNIT;

    if (psk_acts(played, PSK_TRAJECTORY))
        kind = PSK_PROJECTILE;
    psk_assume(conversion, "kind", psk_kind_names[kind],
               "an effect that soon ends is a splash, and any other a unit effect; --kind chooses");
    return kind;
}

static void approximate(psk_adapter *a)
{
    adapt_emission(a);
    adapt_look(a);
    if (a->effect->kind == PSK_UNIT)
        adapt_unit(a);
    else if (a->effect->kind == PSK_PROJECTILE)
        adapt_projectile(a);
    else
        adapt_splash(a);
    drop_unread(a);
}

psk_effect *glest_adapt(psk_conversion *conversion, const psk_effect *played,
                        const psk_profile *profile)
{
    psk_adapter a = psk_start_adapting(conversion, played, profile);

    conversion->engine = conversion->engine ? conversion->engine : PSK_MEGAGLEST;
    a.effect->engine = conversion->engine;
    a.effect->kind = choose_kind(conversion, played, profile);
    a.effect->is_child = played->is_child;
    if (!glest_restore(&a))
        approximate(&a);
    adapt_asset(&a, PSK_TEXTURE);
    adapt_asset(&a, PSK_MODEL);
    adapt_children(&a);
    return a.effect;
}
