/* The rules that relate several fields of a Glest effect, or that go by what the game does in play.
 */
#include "formats/glest/glest.h"

#include <math.h>

typedef struct {
    const glest_context *x;
    psk_map elements; /* those that the engine reads, by name */
    psk_reporter *out;
} effect;

/* A number and where it is written. With no such element, or a wrong one, `value` is nan, so that
 * no comparison holds. */
typedef struct {
    double value;
    psk_place place;
} number;

static const psk_node *found(const effect *e, const char *name)
{
    return psk_map_get(&e->elements, name);
}

/* Checks each element by itself, and gathers them for the rules. */
static effect checked_effect(const glest_context *x)
{
    effect e = { .x = x, .out = &x->checker->out };
    glest_view view;

    glest_check_effect(x, &view);
    for (size_t i = 0; i < view.fields.count; i++)
        if (view.slots[i].node)
            psk_map_set(x->checker->arena, &e.elements, view.fields.rows[i].name,
                        (void *)view.slots[i].node);
    return e;
}

static number number_in(const psk_node *element, const char *name, psk_type type)
{
    const psk_node *attribute = glest_attribute(element, name);
    double value;

    if (!attribute || attribute->broken || !glest_parse_number(type, attribute->text, &value))
        return (number){ NAN };
    return (number){ (float)value, psk_at_value(attribute) };
}

static number real(const effect *e, const char *name)
{
    return number_in(found(e, name), "value", PSK_TYPE_NUMBER);
}

static number whole(const effect *e, const char *name)
{
    return number_in(found(e, name), "value", PSK_TYPE_INTEGER);
}

static bool says(const effect *e, const char *name, const char *word)
{
    return psk_equal(glest_text(found(e, name), "value"), word);
}

static bool is_written(number n)
{
    return n.place.span.end > n.place.span.start;
}

static void check_not_negative(const effect *e, const char *name, number n, const char *consequence)
{
    if (n.value < 0)
        psk_help(psk_report(e->out, PSK_RULE_ODD_NUMBER, n.place, "%s is negative, so %s", name,
                            consequence),
                 "write 0 or more");
}

static void report_negative_crash(const effect *e, const char *name, number n)
{
    bool seen = e->x->engine == PSK_MEGAGLEST;

    psk_help(psk_report_as(e->out, seen ? PSK_ERROR : PSK_WARNING, PSK_RULE_NEGATIVE_CRASH, n.place,
                           "a negative %s loads, and then stops %s when the effect plays", name,
                           seen ? "the game" : "MegaGlest, and perhaps GAE,"),
             "write %g", -n.value);
}

static void check_energy(const effect *e)
{
    number energy = whole(e, "energy-max");
    number variation = whole(e, "energy-var");
    number alternations = whole(e, "alternations");

    if (variation.value < 0 && e->x->kind != PSK_SPLASH)
        report_negative_crash(e, "energy-var", variation);
    /* The engine divides by energy-max / alternations, rounded down. */
    if (alternations.value > fabs(energy.value) && e->x->kind == PSK_UNIT)
        psk_help(psk_report(
                     e->out, PSK_RULE_ALTERNATIONS_CRASH, alternations.place,
                     "more alternations than energy-max (%g) crash the game when the effect plays",
                     energy.value),
                 "write at most %g, or raise energy-max", fabs(energy.value));
    else if (energy.value == 0 && is_written(energy))
        psk_help(
            psk_report(e->out, PSK_RULE_ZERO_ENERGY, energy.place,
                       "energy-max is 0, which the engine divides by to blend colour and size"),
            "write the particles' life in ticks of 1/40 s");
    if (alternations.value > 0 && e->x->kind != PSK_UNIT)
        psk_report(e->out, PSK_RULE_IGNORED_FIELD, alternations.place,
                   "alternations act only in a unit effect");
    check_not_negative(e, "energy-max", energy, "particles die as they are born");
}

/* A unit effect's particles live longer the further out they are born. */
static double mean_life(const effect *e)
{
    double longest = whole(e, "energy-max").value;

    if (e->x->kind != PSK_UNIT || says(e, "radiusBasedStartenergy", "false"))
        return longest;
    return longest / (e->x->engine == PSK_GAE ? 1.25 : 1.5);
}

static void check_pool(const effect *e, number rate)
{
    const glest_context *x = e->x;
    double life = mean_life(e);
    double fade = real(e, "emission-rate-fade").value;
    double alive = rate.value * (fade > 0 ? fmin(life, rate.value / fade / 2) : life);
    double pool = glest_pool(x->kind, x->use->parent != NULL);

    if (x->engine == PSK_GAE && x->kind == PSK_UNIT)
        pool = fmin(whole(e, "max-particles").value, GLEST_GAE_POOL);
    if (alive > pool && isfinite(alive) && !(whole(e, "static-particle-count").value > 0))
        psk_help(psk_report(e->out, PSK_RULE_POOL_FULL, rate.place,
                            "about %.0f particles would be alive, but the pool holds %g, so the "
                            "oldest end early",
                            alive, pool),
                 "to let them fade out, write at most %.3g", rate.value * pool / alive);
}

static void check_radius(const effect *e)
{
    number radius = real(e, "radius");
    number least = real(e, "min-radius");
    bool mended = says(e, "shape", "conical") && !(fabs(least.value) > 0);

    if (least.value > radius.value)
        psk_help(psk_report(e->out, PSK_RULE_MIN_ABOVE_MAX, least.place,
                            "min-radius is above radius (%g), so the engine refuses the file",
                            radius.value),
                 "write at most %g, or raise radius", radius.value);
    else if (radius.value < 0 && !mended)
        report_negative_crash(e, "radius", radius);
    else if (radius.value == 0 && is_written(radius) && !mended &&
             !says(e, "radiusBasedStartenergy", "false"))
        psk_help(
            psk_report(e->out, PSK_RULE_ZERO_RADIUS, radius.place,
                       "with a radius of 0 the engine works out each particle's life as 0 / 0"),
            "write 0.001, or add <radiusBasedStartenergy value=\"false\"/>");
    else if (least.value > 0 && !says(e, "shape", "conical") && !says(e, "shape", "spherical"))
        psk_report(e->out, PSK_RULE_UNUSED_FIELD, least.place,
                   "min-radius acts only on the conical and spherical shapes");
}

static bool is_zero_vector(const psk_node *element)
{
    return number_in(element, "x", PSK_TYPE_NUMBER).value == 0 &&
           number_in(element, "y", PSK_TYPE_NUMBER).value == 0 &&
           number_in(element, "z", PSK_TYPE_NUMBER).value == 0;
}

static void check_seconds(const effect *e, const char *name, number n)
{
    if (!(n.value > 0))
        return;
    if (!e->x->use->parent && e->x->use->overrides)
        psk_help(psk_report(e->out, PSK_RULE_IGNORED_FIELD, n.place,
                            "%s acts only on a child effect, and this is not used as one", name),
                 "to start any effect late, use particleSystemStartDelay");
    else if (n.value != floor(n.value))
        psk_help(psk_report(e->out, PSK_RULE_WHOLE_SECONDS, n.place,
                            "the engine cuts %s to whole seconds, so %g is %g", name, n.value,
                            floor(n.value)),
                 "write %g or %g", floor(n.value), ceil(n.value));
    else if (!e->x->use->parent)
        psk_report(e->out, PSK_RULE_UNUSED_FIELD, n.place,
                   "%s acts only when this is the child of another effect", name);
}

static void check_unit(const effect *e)
{
    const psk_node *direction = found(e, "direction");
    number lifetime = real(e, "lifetime");
    number count = whole(e, "static-particle-count");
    number pool = whole(e, "max-particles");

    check_radius(e);
    if (says(e, "shape", "conical") && is_zero_vector(direction))
        psk_help(psk_report(
                     e->out, PSK_RULE_ZERO_DIRECTION, psk_at_name(direction),
                     "a conical effect's direction cannot be zero, so the engine refuses the file"),
                 "write y=\"1\"; it does not steer the cone");
    if (lifetime.value < 0 && lifetime.value != -1)
        psk_help(psk_report(e->out, PSK_RULE_OUT_OF_RANGE, lifetime.place,
                            "lifetime is %g, but it must be 0 or more, or -1", lifetime.value),
                 "-1 makes a child last as long as its parent");
    check_seconds(e, "delay", real(e, "delay"));
    check_seconds(e, "lifetime", lifetime);
    if (count.value > 1 || (count.value > 0 && real(e, "gravity").value != 0))
        psk_report(e->out, PSK_RULE_STATIC_COUNT, count.place,
                   "MegaGlest makes just one static particle, and gravity acts on it");
    if (pool.value > GLEST_GAE_POOL)
        psk_report(e->out, PSK_RULE_ODD_NUMBER, pool.place, "GAE caps max-particles at %d",
                   GLEST_GAE_POOL);
    if (says(e, "isVisibleAtDay", "false") && says(e, "isVisibleAtNight", "false"))
        psk_report(e->out, PSK_RULE_INVISIBLE, psk_at_name(found(e, "isVisibleAtNight")),
                   "the effect is hidden both by day and by night");
}

static void check_projectile(const effect *e)
{
    enum { FASTEST_SURE_HIT = 25 };
    const psk_node *speed_up = found(e, "speedUp");
    number speed =
        number_in(glest_element(found(e, "trajectory"), "speed"), "value", PSK_TYPE_NUMBER);

    if (e->x->engine != PSK_MEGAGLEST)
        return;
    if (speed.value <= 0 && is_written(speed))
        psk_help(psk_report(e->out, PSK_RULE_STALLED_PROJECTILE, speed.place,
                            "at a speed of %g the projectile never arrives", speed.value),
                 "write a speed above 0");
    else if (speed.value > FASTEST_SURE_HIT && !e->x->use->has_splash)
        psk_help(psk_report(e->out, PSK_RULE_FAST_PROJECTILE, speed.place,
                            "at a speed of %g, an attack with no splash is likely to miss",
                            speed.value),
                 "write at most %d, or give the skill a splash", FASTEST_SURE_HIT);
    if (speed_up)
        psk_report(e->out, PSK_RULE_IGNORED_FIELD, psk_at_name(speed_up),
                   "a projectile's particles do not speed up");
}

static void check_splash(const effect *e)
{
    const psk_node *offset = found(e, "offset");
    number fade = real(e, "emission-rate-fade");

    if (fade.value <= 0 && is_written(fade))
        psk_help(psk_report(e->out, PSK_RULE_ENDLESS_SPLASH, fade.place,
                            "with an emission-rate-fade of %g the splash never ends", fade.value),
                 "it emits for emission-rate / emission-rate-fade ticks, so write more than 0");
    if (e->out->least == PSK_NOTE && offset && !is_zero_vector(offset))
        psk_report(e->out, PSK_RULE_UNUSED_FIELD, psk_at_name(offset),
                   "a splash's particles ignore offset");
}

static void check_blend_destination(const effect *e, const char *name)
{
    const psk_node *dest = glest_attribute(found(e, name), "dest");

    if (dest && psk_equal(dest->text, "src_alpha_saturate"))
        psk_help(
            psk_report(e->out, PSK_RULE_BLEND, psk_at_value(dest),
                       "src_alpha_saturate may be the source of a blend, but not its destination"),
            "write one for additive light, or one_minus_src_alpha for ordinary blending");
}

static void check_for_engine(const glest_context *x)
{
    effect e = checked_effect(x);

    number rate = real(&e, "emission-rate");

    check_not_negative(&e, "size", real(&e, "size"), "the sprite is drawn upside down");
    check_not_negative(&e, "size-no-energy", real(&e, "size-no-energy"),
                       "the sprite shrinks to nothing and grows again upside down");
    check_not_negative(&e, "emission-rate", rate, "no particle is born");
    check_energy(&e);
    check_pool(&e, rate);
    check_blend_destination(&e, "blend-func");
    check_blend_destination(&e, "blend-mode");
    if (x->kind == PSK_UNIT)
        check_unit(&e);
    else if (x->kind == PSK_PROJECTILE)
        check_projectile(&e);
    else
        check_splash(&e);
}

static bool is_reported_at(const psk_reporter *out, const psk_diagnostic *other)
{
    PSK_EACH (finding, out->findings)
        if ((*finding)->severity != PSK_NOTE && (*finding)->start.offset == other->start.offset &&
            (*finding)->document == other->document)
            return true;
    return false;
}

/* The file was taken for GAE by its content alone, and most users play MegaGlest. */
static void warn_if_megaglest_fails(const glest_context *x)
{
    psk_document *document = x->use->document;
    psk_document saved = *document;
    psk_checker trial = *x->checker;
    glest_context other = { &trial, x->use, PSK_MEGAGLEST, x->kind };

    trial.out = (psk_reporter){ .arena = trial.arena, .least = PSK_ERROR };
    trial.documents = (psk_map){ 0 };
    trial.engine_is_explicit = true;
    check_for_engine(&other);
    memcpy(document->finding_count, saved.finding_count, sizeof saved.finding_count);
    PSK_EACH (item, trial.out.findings) {
        const psk_diagnostic *failure = *item;

        if (!failure->hidden && !is_reported_at(&x->checker->out, failure)) {
            psk_help(psk_report(
                         &x->checker->out, PSK_RULE_GAE_ONLY,
                         psk_at_span(failure->document, failure->start.offset, failure->end.offset),
                         "checked for GAE, but MegaGlest would fail: %s", failure->message),
                     "give --engine gae if the effect is not meant for MegaGlest");
            return;
        }
    }
}

void glest_check(psk_checker *c, const psk_use *use)
{
    glest_context x = glest_context_of(c, use);
    unsigned evidence = use->overrides ? glest_evidence(use->document) : 0;

    if (evidence & PSK_BIT(PSK_GAE))
        PSK_PUSH(c->arena, c->signs[PSK_GAE], use->document->path);
    if (evidence & PSK_BIT(PSK_MEGAGLEST))
        PSK_PUSH(c->arena, c->signs[PSK_MEGAGLEST], use->document->path);
    check_for_engine(&x);
    if (use->engine == PSK_AUTO && x.engine == PSK_GAE)
        warn_if_megaglest_fails(&x);
}
