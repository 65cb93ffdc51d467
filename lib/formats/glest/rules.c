/* The rules that relate several fields of a Glest effect, or that go by what the game does in play.
 */
#include "formats/glest/glest.h"

#include <math.h>

typedef struct {
    const char *name;
    const psk_node *node;
} read_element;

typedef struct {
    const glest_context *x;
    read_element *elements; /* those that the engine reads: too few to repay hashing */
    size_t element_count;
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
    for (size_t i = e->element_count; i-- > 0;)
        if (*e->elements[i].name == *name && psk_equal(e->elements[i].name, name))
            return e->elements[i].node;
    return NULL;
}

/* Checks each element by itself, and gathers them for the rules. */
static effect checked_effect(const glest_context *x)
{
    effect e = { .x = x, .out = &x->checker->out };
    glest_view view;

    glest_check_effect(x, &view);
    e.elements = psk_alloc_unset(x->checker->arena, view.fields.count * sizeof *e.elements);
    for (size_t i = 0; i < view.fields.count; i++)
        if (view.slots[i].node)
            e.elements[e.element_count++] =
                (read_element){ view.fields.rows[i].name, view.slots[i].node };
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

static bool is_static(const effect *e)
{
    return whole(e, "static-particle-count").value > 0;
}

/* The engine gives such a cone a tiny min-radius, and raises radius to it. */
static bool is_radius_raised(const effect *e)
{
    return says(e, "shape", "conical") && !(fabs(real(e, "min-radius").value) > 0);
}

/* A particle's energy is scaled by its distance over the radius, which is then 0 / 0. */
static bool is_life_undefined(const effect *e)
{
    number radius = real(e, "radius");

    return radius.value == 0 && is_written(radius) && !is_radius_raised(e) &&
           !says(e, "radiusBasedStartenergy", "false");
}

/* Still particles that are made anew each tick are how mods draw shields and range rings. */
static void report_zero_energy(const effect *e, number energy)
{
    double variation = e->x->kind == PSK_SPLASH ? 0 : whole(e, "energy-var").value;
    bool is_steady_shape =
        e->x->kind == PSK_UNIT && variation == 0 && real(e, "speed").value == 0 && !is_static(e);
    const char *result = "each particle is drawn for only about one tick";

    if (e->x->engine != PSK_MEGAGLEST || e->x->kind == PSK_PROJECTILE)
        result = "the engine divides by 0 to blend colour and size";
    else if (variation > 0)
        result = "particles live only as long as energy-var gives them, and never fade";
    psk_help(psk_report_as(e->out, is_steady_shape ? PSK_NOTE : PSK_WARNING, PSK_RULE_ZERO_ENERGY,
                           energy.place, "energy-max is 0, so %s", result),
             "write the particles' life in ticks of 1/40 s");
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
    else if (energy.value == 0 && is_written(energy) && !is_life_undefined(e))
        report_zero_energy(e, energy);
    if (alternations.value > 0 && e->x->kind != PSK_UNIT)
        psk_report(e->out, PSK_RULE_IGNORED_FIELD, alternations.place,
                   "alternations act only in a unit effect");
    check_not_negative(e, "energy-max", energy, "most particles last only about one tick");
}

/* A unit effect's particles live longer the further out they are born. */
static double mean_life(const effect *e)
{
    static const double longest_over_mean[PSK_ENGINE_COUNT] = {
        [PSK_MEGAGLEST] = 1.5, [PSK_GAE] = 1.25
    };
    double longest = whole(e, "energy-max").value;

    if (e->x->kind != PSK_UNIT || says(e, "radiusBasedStartenergy", "false"))
        return longest;
    return longest / longest_over_mean[e->x->engine];
}

/* The rate fades during the start delay too. A unit effect's fades before it emits, and a splash's
 * after. */
static double first_rate(const effect *e, double rate)
{
    double fade = real(e, "emission-rate-fade").value;
    double delay = fmax(whole(e, "particleSystemStartDelay").value, 0);

    return isnan(fade) ? rate : rate - fade * (delay + (e->x->kind == PSK_UNIT));
}

/* The particles born during the first lifetime, which is when a fading rate is highest. */
static double most_alive(const effect *e, double rate)
{
    double life = mean_life(e);
    double fade = real(e, "emission-rate-fade").value;
    double lifetime = floor(real(e, "lifetime").value);

    if (fade > 0) {
        double first = fmax(first_rate(e, rate), 0);
        double ticks = fmin(life, first / fade);

        return ticks * (first - fade * ticks / 2);
    }
    if (e->x->use->parent && lifetime > 0 && life > lifetime * GLEST_TICKS)
        return rate * lifetime * GLEST_TICKS;
    return rate * life;
}

static void check_pool(const effect *e, number rate)
{
    const glest_context *x = e->x;
    double alive = most_alive(e, rate.value);
    double pool = glest_pool(x->kind, x->use->parent != NULL);

    if (x->engine == PSK_GAE && x->kind == PSK_UNIT)
        pool = fmin(whole(e, "max-particles").value, GLEST_GAE_POOL);
    if (alive > pool && isfinite(alive) && rate.value > 0 && !is_static(e) && !is_life_undefined(e))
        psk_help(psk_report(e->out, PSK_RULE_POOL_FULL, rate.place,
                            "about %.0f particles would be alive, but the pool holds %g, so the "
                            "oldest end early",
                            alive, pool),
                 "to let them fade out, write at most %.3g", rate.value * pool / alive);
}

static void check_emission(const effect *e, number rate)
{
    const double rounding = 1e-5;
    number fade = real(e, "emission-rate-fade");
    number delay = whole(e, "particleSystemStartDelay");

    if (is_static(e)) {
        if (fade.value > 0)
            psk_help(psk_report(e->out, PSK_RULE_SPENT_EMISSION, fade.place,
                                "a static effect's rate is 0, so with emission-rate-fade its "
                                "particle is never born"),
                     "remove emission-rate-fade");
        return;
    }
    if (!(fade.value < 0))
        check_not_negative(e, "emission-rate", rate, "no particle is born");
    if (!(rate.value > 0 && fade.value > 0))
        return;

    double first = first_rate(e, rate.value) / rate.value;

    if (delay.value > 0 && first < rounding)
        psk_help(psk_report(e->out, PSK_RULE_SPENT_EMISSION, delay.place,
                            "the emission fades out in %.4g ticks, and fades during this delay of "
                            "%g too, so %s is born",
                            rate.value / fade.value, delay.value,
                            first < -rounding ? "no particle" : "at most one particle"),
                 "to emit as much as with no delay, raise emission-rate to %g",
                 rate.value + fade.value * delay.value);
    else if (first < -rounding)
        psk_help(psk_report(e->out, PSK_RULE_SPENT_EMISSION, fade.place,
                            "this takes all of emission-rate (%g) before the first tick's births, "
                            "so no particle is born",
                            rate.value),
                 "it is taken off the rate each tick, so write less than %g", rate.value);
}

static void report_zero_radius(const effect *e, number radius)
{
    bool is_megaglest = e->x->engine == PSK_MEGAGLEST;
    const char *result = "";

    if (is_megaglest && is_static(e))
        result = ", so the static particle neither pulses nor fades out";
    else if (is_megaglest && whole(e, "energy-var").value > 0)
        result = ", so about half never die, and the rest die at once";
    else if (is_megaglest)
        result = ", so they never fade or die";
    psk_help(psk_report(e->out, PSK_RULE_ZERO_RADIUS, radius.place,
                        "with a radius of 0 the engine works out the particles' life as 0 / 0%s",
                        result),
             "%swrite 0.001",
             is_megaglest ? "add <radiusBasedStartenergy value=\"false\"/>, or " : "");
}

static void check_radius(const effect *e)
{
    number radius = real(e, "radius");
    number least = real(e, "min-radius");

    if (least.value > radius.value)
        psk_help(psk_report(e->out, PSK_RULE_MIN_ABOVE_MAX, least.place,
                            "min-radius is above radius (%g)" GLEST_REFUSED, radius.value),
                 "write at most %g, or raise radius", radius.value);
    else if (radius.value < 0 && !is_radius_raised(e))
        report_negative_crash(e, "radius", radius);
    else if (is_life_undefined(e))
        report_zero_radius(e, radius);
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

/* Nothing stops a child while its rate is above 0 and changing. */
static void check_child_end(const effect *e, number lifetime)
{
    double rate = real(e, "emission-rate").value;
    number fade = real(e, "emission-rate-fade");
    double seconds = rate / fade.value / GLEST_TICKS;

    if (!e->x->use->parent || !(rate > 0) || is_static(e))
        return;
    if (fade.value < 0)
        psk_help(psk_report(e->out, PSK_RULE_ODD_NUMBER, fade.place,
                            "emission-rate-fade is negative, so this child never stops, even when "
                            "its parent does"),
                 "write 0 or more");
    else if (fade.value > 0 && lifetime.value >= 1 && seconds > floor(lifetime.value))
        psk_report(e->out, PSK_RULE_UNUSED_FIELD, lifetime.place,
                   "lifetime does not stop a child whose rate is still fading, so this one emits "
                   "for %.3g s",
                   seconds);
}

static void check_unit(const effect *e)
{
    const psk_node *direction = found(e, "direction");
    const psk_node *night = found(e, "isVisibleAtNight");
    number lifetime = real(e, "lifetime");
    number count = whole(e, "static-particle-count");
    number pool = whole(e, "max-particles");

    check_radius(e);
    if (says(e, "shape", "conical") && is_zero_vector(direction))
        psk_help(psk_report(e->out, PSK_RULE_ZERO_DIRECTION, psk_at_name(direction),
                            "a conical effect's direction cannot be zero" GLEST_REFUSED),
                 "write y=\"1\"; it does not steer the cone");
    if (lifetime.value < 0 && lifetime.value != -1)
        psk_help(psk_report(e->out, PSK_RULE_OUT_OF_RANGE, lifetime.place,
                            "lifetime is %g, but it must be 0 or more, or -1", lifetime.value),
                 "-1 makes a child last as long as its parent");
    check_seconds(e, "delay", real(e, "delay"));
    check_seconds(e, "lifetime", lifetime);
    check_child_end(e, lifetime);
    if (count.value > 1 || (count.value > 0 && real(e, "gravity").value != 0))
        psk_report(e->out, PSK_RULE_STATIC_COUNT, count.place,
                   "MegaGlest makes just one static particle, and gravity acts on it");
    if (pool.value > GLEST_GAE_POOL)
        psk_report(e->out, PSK_RULE_ODD_NUMBER, pool.place, "GAE caps max-particles at %d",
                   GLEST_GAE_POOL);
    if (night && says(e, "isVisibleAtDay", "false") && says(e, "isVisibleAtNight", "false"))
        psk_report(e->out, PSK_RULE_INVISIBLE, psk_at_name(night),
                   "the effect is hidden both by day and by night");
}

static void check_projectile(const effect *e)
{
    /* It lands only on a tick that ends within half a cell of the target, on either side. */
    const double fastest_sure_hit = GLEST_TICKS;
    const psk_node *speed_up = found(e, "speedUp");
    number speed =
        number_in(glest_element(found(e, "trajectory"), "speed"), "value", PSK_TYPE_NUMBER);

    if (e->x->engine != PSK_MEGAGLEST)
        return;
    if (speed.value <= 0 && is_written(speed))
        psk_help(psk_report(e->out, PSK_RULE_STALLED_PROJECTILE, speed.place,
                            "at a speed of %g the projectile never arrives", speed.value),
                 "write a speed above 0");
    else if (speed.value > fastest_sure_hit)
        psk_help(psk_report(e->out, PSK_RULE_FAST_PROJECTILE, speed.place,
                            "at a speed of %g the projectile moves %g cells a tick, so it can step "
                            "over its target and never land",
                            speed.value, speed.value / GLEST_TICKS),
                 "write at most %g; a splash does not help", fastest_sure_hit);
    if (speed_up)
        psk_report(e->out, PSK_RULE_IGNORED_FIELD, psk_at_name(speed_up),
                   "a projectile's particles do not speed up");
}

static bool is_zero_spread(const psk_node *element)
{
    return number_in(element, "a", PSK_TYPE_NUMBER).value == 0 &&
           number_in(element, "b", PSK_TYPE_NUMBER).value == 0;
}

/* The engine normalises the direction, so 0, 0, 0 spoils the first move. That does not matter if
 * the particle lives one tick, or if the splash is only there for its model or its children. */
static void check_spread(const effect *e)
{
    const psk_node *vertical = found(e, "vertical-spread");
    bool only_carries = real(e, "emission-rate").value <= 0 &&
                        (says(e, "model", "true") || says(e, "child-particles", "true"));

    if (e->x->engine == PSK_MEGAGLEST && is_zero_spread(vertical) &&
        is_zero_spread(found(e, "horizontal-spread")) && whole(e, "energy-max").value > 1 &&
        !only_carries)
        psk_help(psk_report(e->out, PSK_RULE_ZERO_SPREAD, psk_at_name(vertical),
                            "with both spreads all 0 a particle has no direction, so it vanishes "
                            "after its first tick"),
                 "for particles that stay in place, write b=\"1\" here and a speed of 0");
}

static void check_splash(const effect *e)
{
    const psk_node *offset = found(e, "offset");
    number fade = real(e, "emission-rate-fade");

    if (fade.value <= 0 && is_written(fade) && !(real(e, "emission-rate").value < fade.value))
        psk_help(psk_report(e->out, PSK_RULE_ENDLESS_SPLASH, fade.place,
                            "with an emission-rate-fade of %g the splash never ends", fade.value),
                 "it emits for emission-rate / emission-rate-fade ticks, so write more than 0");
    check_spread(e);
    if (e->out->least == PSK_NOTE && offset && !is_zero_vector(offset))
        psk_report(e->out, PSK_RULE_UNUSED_FIELD, psk_at_name(offset),
                   "a splash's particles ignore offset");
}

static void check_blend_destination(const effect *e, const char *name)
{
    const psk_node *dest = glest_attribute(found(e, name), "dest");

    if (dest && psk_equal(psk_replace(e->out->arena, dest->text, "-", "_"), "src_alpha_saturate"))
        psk_help(
            psk_report(e->out, PSK_RULE_BLEND, psk_at_value(dest),
                       "src_alpha_saturate may be the source of a blend, but not its destination"),
            "write one for additive light, or one_minus_src_alpha for ordinary blending");
}

static void check_sizes(const effect *e)
{
    const char *no_line = says(e, "primitive", "line") ? "it is no width for a line" : NULL;

    check_not_negative(e, "size", real(e, "size"),
                       no_line ? no_line : "the sprite is drawn upside down");
    check_not_negative(e, "size-no-energy", real(e, "size-no-energy"),
                       no_line ? no_line : "the sprite ends its life upside down");
}

static void check_for_engine(const glest_context *x)
{
    effect e = checked_effect(x);

    number rate = real(&e, "emission-rate");

    check_sizes(&e);
    check_emission(&e, rate);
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
    trial.engines.asked = PSK_MEGAGLEST;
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

/* A muted file is read for what it tells of its mod. Checking it can show something only in a
 * child, or through a variable of a linked faction. */
static bool may_give_findings(const psk_checker *c, const psk_use *use)
{
    const psk_content *content = &use->document->content;

    return !c->out.muted || use->is_overridden || use->mod.linked_from ||
           psk_find_in(content->bytes, content->size, psk_glest.child_mark);
}

void glest_check(psk_checker *c, const psk_use *use)
{
    glest_context x = glest_context_of(c, use);
    unsigned evidence = use->overrides ? glest_evidence(use->document) : 0;

    if (evidence & PSK_BIT(PSK_GAE))
        PSK_PUSH(c->arena, c->signs[PSK_GAE], use->document->path);
    if (evidence & PSK_BIT(PSK_MEGAGLEST))
        PSK_PUSH(c->arena, c->signs[PSK_MEGAGLEST], use->document->path);
    if (!may_give_findings(c, use))
        return;
    check_for_engine(&x);
    if (use->engine == PSK_AUTO && x.engine == PSK_GAE)
        warn_if_megaglest_fails(&x);
}
