/* What each engine holds in each kind of effect, and a lowered effect in Glest's terms. */
#include "formats/glest/glest.h"

#include "base/number.h"
#include "formats/glest/textures.h"
#include "fs/path.h"
#include "shared/outputs.h"

#include <math.h>

#define SMALLEST_RADIUS 0.001
#define LONGEST_SPLASH 5.0 /* seconds */
#define MOST_TICKS 1e6
#define SLOWEST_SPLASH_RATE 0.001 /* a tick */
#define USUAL_FLIGHT_SPEED 12
/* Times the pool: fewer particles than this are not worth a second file. */
#define CROWDED 1.1

/* The rows have these, but they work by Glest's own ticks and energy, which only restore.c follows.
 * A fading rate is kept for saying when emission ends. */
#define QUIRKS PSK_RATE_FADE, PSK_POOL, PSK_SWINGS, PSK_STATIC_COUNT
#define TICKS .tick = 1 / GLEST_TICKS, .starts_children = PSK_WITH_EMITTER
#define MEGAGLEST                                                                                  \
    TICKS, .engine = PSK_MEGAGLEST, .blends = PSK_BIT(PSK_ALPHA) | PSK_BIT(PSK_ADDITIVE),          \
           .child = &child_target
#define GAE TICKS, .engine = PSK_GAE, .blends = ~PSK_BIT(PSK_MASKED_ADDITIVE)
#define UNIT                                                                                       \
    .kind = PSK_UNIT, .also = PSK_PARAMS(PSK_DURATION, PSK_BLEND, PSK_SHAPE),                      \
    .lacks = PSK_PARAMS(QUIRKS)
#define MEGAGLEST_UNIT                                                                             \
    MEGAGLEST, UNIT, .skips = true, .fade = PSK_FULL_LIFE,                                         \
                     .shapes = PSK_BIT(PSK_COLUMN) | PSK_BIT(PSK_CONE) | PSK_BIT(PSK_SPHERE)
#define PROJECTILE                                                                                 \
    .kind = PSK_PROJECTILE, .skips = true, .pool = GLEST_ATTACK_POOL, .shapes = PSK_BIT(PSK_BOX),  \
    .also = PSK_PARAMS(PSK_DURATION, PSK_BLEND, PSK_VELOCITY, PSK_VELOCITY_SPREAD),                \
    .lacks = PSK_PARAMS(QUIRKS, PSK_BOOST, PSK_SPEED_GROWTH)
#define SPLASH                                                                                     \
    .kind = PSK_SPLASH, .skips = true, .pool = GLEST_ATTACK_POOL, .shapes = PSK_BIT(PSK_SPRAY),    \
    .also = PSK_PARAMS(PSK_DURATION, PSK_BLEND, PSK_SHAPE),                                        \
    .lacks = PSK_PARAMS(QUIRKS, PSK_OFFSET, PSK_LIFE_SPREAD)

static const psk_target child_target = { MEGAGLEST_UNIT, .pool = GLEST_CHILD_POOL };

/* A unit effect that shares its births with a child, which has a far larger pool. */
static const psk_target shared_target = { MEGAGLEST_UNIT,
                                          .pool = GLEST_UNIT_POOL + GLEST_CHILD_POOL };

static const psk_target targets[] = {
    { MEGAGLEST_UNIT, .pool = GLEST_UNIT_POOL },
    { MEGAGLEST, PROJECTILE, .fade = PSK_FULL_LIFE },
    { MEGAGLEST, SPLASH },
    { GAE, UNIT, .pool = GLEST_GAE_POOL, .life_falloff = 0.25, .shapes = PSK_BIT(PSK_COLUMN) },
    { GAE, PROJECTILE },
    { GAE, SPLASH },
};

static psk_kind choose_kind(psk_conversion *conversion, const psk_effect *played)
{
    if (conversion->kind || played->kind)
        return conversion->kind ? conversion->kind : played->kind;

    double duration = psk_number(psk_steady_timing(played, (psk_start){ 0 }).effect, PSK_DURATION);
    psk_kind kind = duration <= LONGEST_SPLASH ? PSK_SPLASH : PSK_UNIT;

    if (psk_acts(played, PSK_TRAJECTORY))
        kind = PSK_PROJECTILE;
    psk_assume(conversion, "kind", psk_kind_names[kind],
               "an effect that soon ends is a splash, and any other a unit effect; --kind chooses");
    return kind;
}

/* Only a source that has a pool of its own asks for a number of particles. */
static bool needs_child_pool(const psk_conversion *conversion, const psk_effect *played)
{
    if (played->is_child || !conversion->destination.stem ||
        conversion->source->dialect == &psk_glest || !psk_acts(played, PSK_POOL))
        return false;
    return psk_most_alive(psk_steady_timing(played, (psk_start){ 0 }).effect) >
           CROWDED * GLEST_UNIT_POOL;
}

const psk_target *glest_choose(psk_conversion *conversion, const psk_effect *played)
{
    psk_kind kind = played->is_child ? PSK_UNIT : choose_kind(conversion, played);
    const psk_target *target = targets;

    conversion->engine = conversion->engine ? conversion->engine : PSK_MEGAGLEST;
    if (conversion->engine == PSK_MEGAGLEST && kind == PSK_UNIT &&
        needs_child_pool(conversion, played))
        return &shared_target;
    while (target->engine != conversion->engine || target->kind != kind)
        target++;
    return played->is_child && target->child ? target->child : target;
}

/* The rate fades during the start delay too, so it starts higher by as much, and by `lead` more. */
static void state_fading_rate(psk_stating *s, double rate, double fade, double lead)
{
    const char *how = "becomes a rate that fades out, with as many particles in all";

    psk_restate(s, PSK_RATE_FADE, fade, PSK_PARAMS(PSK_DURATION), how);
    psk_restate(s, PSK_RATE, rate + fade * (psk_number(s->lowered, PSK_DELAY) + lead),
                PSK_PARAMS(PSK_RATE), how);
}

static void state_unit(psk_stating *s)
{
    const psk_effect *e = s->lowered;
    bool is_megaglest = s->effect->engine == PSK_MEGAGLEST;
    double rate = psk_number(e, PSK_RATE);
    double duration = psk_number(e, PSK_DURATION);

    psk_state_each(s, PSK_PARAMS(PSK_SPEED, PSK_LOCAL));
    /* The engine wants a direction even where it makes no use of one. */
    if (psk_choice(e, PSK_SHAPE) == PSK_COLUMN && psk_acts(e, PSK_SPEED))
        psk_state_each(s, PSK_PARAMS(PSK_DIRECTION));
    else
        psk_set_derived(s->effect, PSK_DIRECTION, psk_vector_of(0, 1, 0).n);
    if (psk_choice(e, PSK_SHAPE) == PSK_CONE)
        psk_state_each(s, PSK_PARAMS(PSK_CONE_ANGLE));
    if (psk_number(e, PSK_RADIUS) < SMALLEST_RADIUS)
        psk_restate(s, PSK_RADIUS, SMALLEST_RADIUS, PSK_PARAMS(PSK_RADIUS),
                    "raised, since the engine divides by it");
    glest_set_extra(s->effect, "relative", "false");
    glest_set_extra(s->effect, "relativeDirection", "false");
    psk_assume(s->conversion, "relative", "false", "the effect does not turn with its unit");
    if (is_megaglest)
        glest_set_extra(s->effect, "radiusBasedStartenergy", "false");
    /* A unit effect's rate fades before each tick's births. */
    if (isfinite(duration) && duration > 0 && is_megaglest)
        state_fading_rate(s, 2 * rate, 2 * rate / duration, 0.5 / GLEST_TICKS);
    else
        psk_omit(s, PSK_PARAMS(PSK_DURATION),
                 "this unit effect runs for as long as its unit's skill");
}

static void state_splash(psk_stating *s)
{
    const char *once = "a splash plays once, and fades out over that time";
    double duration = psk_number(s->lowered, PSK_DURATION);
    double ticks =
        round(psk_clamp((isfinite(duration) ? duration : 1) * GLEST_TICKS, 1, MOST_TICKS));
    double first = 2 * psk_number(s->lowered, PSK_RATE) * (ticks / GLEST_TICKS) / (ticks + 1);

    psk_state_each(s, PSK_PARAMS(PSK_SPEED, PSK_VERTICAL_SPREAD, PSK_VERTICAL_BIAS,
                                 PSK_HORIZONTAL_SPREAD, PSK_HORIZONTAL_BIAS));
    state_fading_rate(s, first * GLEST_TICKS,
                      fmax(first, SLOWEST_SPLASH_RATE) / ticks * GLEST_TICKS * GLEST_TICKS, 0);
    psk_approximate(s->conversion->ledger, s->played->values[PSK_LOOPING], once);
    psk_mark_even_if_idle(s->conversion->ledger, s->played->values[PSK_DURATION], PSK_APPROXIMATED,
                          once);
    if (!isfinite(duration))
        psk_assume(s->conversion, "duration", "1 s", "a splash must end");
}

static void state_projectile(psk_stating *s)
{
    const psk_effect *e = s->lowered;
    const psk_param *flight =
        PSK_PARAMS(PSK_TRAJECTORY, PSK_FLIGHT_SPEED, PSK_FLIGHT_SCALE, PSK_FLIGHT_FREQUENCY);
    psk_vector spread = psk_vector_at(e, PSK_VELOCITY_SPREAD);
    double drift = (spread.x + spread.y + spread.z) / (spread.z != 0 ? 3 : 2);

    psk_restate(s, PSK_SPEED, drift / GLEST_DRIFT, PSK_PARAMS(PSK_VELOCITY, PSK_VELOCITY_SPREAD),
                "a projectile's particles only drift, equally in all directions");
    psk_approximate(s->conversion->ledger, s->played->values[PSK_OFFSET],
                    "a projectile's offset moves only the start of its flight");
    psk_omit(s, PSK_PARAMS(PSK_DURATION), "a projectile emits until it arrives");
    if (psk_acts(e, PSK_TRAJECTORY) && psk_choice(e, PSK_TRAJECTORY) != PSK_RANDOM) {
        psk_state_each(s, flight);
        return;
    }
    psk_omit(s, flight, "MegaGlest and GAE do not both have this trajectory");
    psk_set_number(s->effect, PSK_TRAJECTORY, PSK_LINEAR);
    psk_set_number(s->effect, PSK_FLIGHT_SPEED, USUAL_FLIGHT_SPEED);
    psk_assume(s->conversion, "trajectory", "linear, at a speed of 12", "a projectile needs one");
}

static void scale_births(psk_effect *stated, double share)
{
    for (const psk_param *param = PSK_PARAMS(PSK_RATE, PSK_RATE_FADE); *param; param++)
        if (stated->values[*param])
            psk_set_derived(stated, *param, &(double){ share * psk_number(stated, *param) });
}

/* Each gets the share of the births that its pool has of the two. */
static void share_births_with_child(psk_stating *s)
{
    psk_effect *stated = psk_shallow_copy(s->effect->arena, s->effect);

    stated->is_child = true;
    stated->children.count = 0;
    /* The engine takes the parent's offset off a child's place. */
    psk_set_derived(stated, PSK_OFFSET, psk_times(psk_vector_at(stated, PSK_OFFSET), 2).n);
    scale_births(stated, GLEST_CHILD_POOL / shared_target.pool);
    scale_births(s->effect, GLEST_UNIT_POOL / shared_target.pool);

    const char *name = psk_add_child_output(s->conversion, &(psk_child){ 0 },
                                            psk_written_text(s->conversion, stated));

    psk_add_child(s->effect, name, PSK_WITH_EMITTER, NULL);
    psk_assume(s->conversion, "child", name,
               "a unit effect holds only 200 particles, so a child emits most of them");
}

void glest_state(psk_stating *s)
{
    const psk_effect *e = s->lowered;

    /* The engine requires these. */
    psk_state_each(s, PSK_PARAMS(PSK_RATE, PSK_LIFE, PSK_LIFE_SPREAD, PSK_OFFSET, PSK_GRAVITY,
                                 PSK_SIZE, PSK_COLOR, PSK_PRIMITIVE, PSK_LUMINANCE, PSK_BLEND));
    for (const psk_param *start = PSK_PARAMS(PSK_SIZE, PSK_COLOR); *start; start++)
        if (!e->values[psk_params[*start].end])
            psk_set(s->effect, psk_params[*start].end, *s->effect->values[*start]);
    glest_set_blend(s->effect, (psk_blend)psk_choice(e, PSK_BLEND));
    if (s->effect->kind == PSK_UNIT)
        state_unit(s);
    else if (s->effect->kind == PSK_PROJECTILE)
        state_projectile(s);
    else
        state_splash(s);
    psk_state_rest(s);
    /* A shape that is the only one for this engine and kind goes without saying. */
    if (s->effect->kind != PSK_UNIT || psk_choice(e, PSK_SHAPE) == PSK_COLUMN)
        s->effect->values[PSK_SHAPE] = NULL;
    glest_state_files(s);
    if (s->lowering.target == &shared_target)
        share_births_with_child(s);
}

static void state_asset(psk_stating *s, psk_param param)
{
    psk_arena *arena = s->effect->arena;
    const char *path = psk_asset_path(s->conversion, s->played, param);
    const char *legal = path ? glest_legal_path(arena, path) : NULL;
    const char *how = NULL;

    if (path && param == PSK_MODEL && !psk_ends_with(legal, ".g3d")) {
        psk_omit(s, PSK_PARAMS(param), "Glest reads only .g3d models");
        legal = NULL;
    } else if (path && param == PSK_TEXTURE && !glest_takes_texture(s->effect->engine, legal)) {
        legal = psk_concat(arena, legal,
                           psk_image_type_of_name(legal) == PSK_IMAGE_JPEG ? ".jpg" : ".png", "");
        how = psk_sprintf(arena, "%s does not know that extension, so save the file as %.200s",
                          psk_engine_titles[s->effect->engine], legal);
    } else if (path && !psk_equal(path, legal)) {
        how = psk_sprintf(arena, "Glest refuses that name, so rename the file to %.200s", legal);
    } else if (path && param == PSK_TEXTURE && psk_image_type_of_name(legal) == PSK_IMAGE_UNKNOWN) {
        how = "Glest reads only BMP, TGA, PNG and JPEG, so convert the file";
    }
    psk_restate_path(s, param, legal, how);
}

void glest_state_files(psk_stating *s)
{
    psk_arena *arena = s->effect->arena;
    const psk_effect *source = s->conversion->source;
    psk_trigger trigger = s->lowering.target->starts_children;
    bool from_unit = !s->played->is_child && source->dialect == &psk_glest;
    const char *folder =
        from_unit ? psk_relative(arena, source->base, psk_folder_of(arena, source->document->path))
                  : "";
    /* The engine takes the parent's offset off its children's place. A flight has added it first.
     */
    psk_vector shift =
        psk_times(psk_vector_at(s->effect, PSK_OFFSET), s->effect->kind != PSK_PROJECTILE);

    state_asset(s, PSK_TEXTURE);
    state_asset(s, PSK_MODEL);
    PSK_EACH (child, s->played->children) {
        const char *name =
            s->lowering.target->child ? psk_write_child(s, child, trigger, shift) : NULL;

        if (name)
            psk_add_child(s->effect, psk_normalize(arena, psk_join(arena, folder, name)), trigger,
                          NULL);
        else if (!s->lowering.target->child)
            psk_drop(s->conversion->ledger, child->reference, "GAE has no child effects");
    }
}
