/* Where the particles of a smooth effect are born, and how they move. */
#include "formats/godot/smooth.h"

#include "base/number.h"

#include <math.h>

/* Of the whole spread: how far a cone of Godot's may be from the source's velocities. */
#define CLOSE_ENOUGH 0.1
/* Baked velocities are blurred by this share, so that their few paths do not show. */
#define BLUR 0.04
/* The share of a life over which a speed curve is averaged. */
#define MOST_OF_LIFE 0.75
/* Of a life: a change of speed is taken over twice this, so that a jump is not missed. */
#define SLOPE_STEP (1.0 / 48)

enum { DRAWS = 256, GRID = 16, FALL_STEPS = 64, PATH_STEPS = 16 };

typedef enum { LAUNCH_EXACT, LAUNCH_FITTED, LAUNCH_BAKED } launch_kind;

/* Godot's own way to launch. */
typedef struct {
    launch_kind kind;
    psk_vector direction;
    double spread; /* degrees to each side */
    double speed, speed_spread;
} launch;

typedef struct {
    psk_vector mean, deviation;
} moments;

uint64_t smooth_seed(size_t number)
{
    psk_random random = { number + 1 };

    return psk_next_seed(&random) | 1;
}

static psk_vector place_at(const psk_effect *played, const psk_birth *birth, double age)
{
    double of_velocity;
    double of_acceleration;

    psk_travel(played, age, &of_velocity, &of_acceleration);
    return psk_plus(psk_plus(birth->position, psk_times(birth->velocity, of_velocity)),
                    psk_times(birth->acceleration, of_acceleration));
}

static psk_vector velocity_at(const psk_effect *played, const psk_birth *birth, double age)
{
    const double moment = 1e-4;

    return psk_divided(
        psk_minus(place_at(played, birth, age + moment), place_at(played, birth, age)), moment);
}

static double age_at_death(const psk_effect *played, const psk_birth *birth)
{
    if (!psk_flag(played, PSK_COLLIDES) || !psk_flag(played, PSK_DIES_ON_COLLISION))
        return birth->life;
    for (int step = 1; step < FALL_STEPS; step++) {
        double age = birth->life * step / FALL_STEPS;

        if (place_at(played, birth, age).y < 0)
            return age;
    }
    return birth->life;
}

/* A birth, moved to the particle that starts its copy of the effect if there is one. */
static psk_birth draw(const godot_part *part, uint64_t seed, uint64_t parent_seed)
{
    psk_birth birth = psk_draw_birth(part->played, seed);
    psk_random random = { seed ^ 0x5555 };

    if (!godot_is_hosted(part) || (parent_seed && part->trigger == PSK_WITH_PARTICLE))
        return birth;

    const psk_effect *parent = part->parent->played;
    psk_birth host = draw(part->parent, parent_seed ? parent_seed : psk_next_seed(&random), 0);
    double age = age_at_death(parent, &host);

    if (part->trigger == PSK_WITH_PARTICLE) {
        double first = fmin(fmax(psk_number(part->played, PSK_DELAY), 0), age);
        double last = fmin(first + psk_number(part->played, PSK_DURATION), age);

        age = psk_mix(first, last, (1 + psk_jitter(&random)) / 2);
        if (psk_flag(part->played, PSK_LOCAL))
            birth.velocity = psk_plus(birth.velocity, velocity_at(parent, &host, age));
    }
    birth.position = psk_plus(birth.position, place_at(parent, &host, age));
    return birth;
}

double smooth_life_above_ground(const godot_part *part)
{
    double sum = 0;
    bool lands = false;

    if (!psk_flag(part->played, PSK_COLLIDES))
        return INFINITY;
    for (size_t n = 0; n < DRAWS; n++) {
        psk_birth birth = draw(part, smooth_seed(n), 0);
        double age = age_at_death(part->played, &birth);

        lands = lands || age < birth.life;
        sum += age;
    }
    return lands ? sum / DRAWS : INFINITY;
}

static moments moments_of(const psk_vector *vectors)
{
    psk_vector mean = { 0 };
    psk_vector squares = { 0 };

    for (size_t n = 0; n < DRAWS; n++)
        mean = psk_plus(mean, psk_divided(vectors[n], DRAWS));
    for (size_t n = 0; n < DRAWS; n++)
        squares = psk_plus(squares, godot_squares(psk_minus(vectors[n], mean)));
    return (moments){ mean, godot_roots(psk_divided(squares, DRAWS)) };
}

/* The mean of a box is known, so the error of drawing from it is taken out. */
static void centre_on_box(const psk_effect *played, psk_param param, psk_vector *vectors)
{
    psk_vector error = psk_minus(psk_vector_at(played, param), moments_of(vectors).mean);

    for (size_t n = 0; n < DRAWS; n++)
        vectors[n] = psk_plus(vectors[n], error);
}

typedef struct {
    psk_vector places[DRAWS], velocities[DRAWS];
    double mean_speed; /* at birth, as drawn: before a box is centred */
} sample;

/* Godot's gravity has no spread, so that goes into the velocity, to reach as far late in life. */
static sample *sample_of(const smooth_emitter *e)
{
    const psk_effect *played = e->part->played;
    sample *s = PSK_NEW(e->part->scene->arena, sample);

    for (size_t n = 0; n < DRAWS; n++) {
        psk_birth birth = draw(e->part, e->own_seed ? e->own_seed : smooth_seed(n), e->parent_seed);

        birth.acceleration.y += psk_number(played, PSK_GRAVITY);

        psk_vector stray = psk_minus(birth.acceleration, psk_vector_at(played, PSK_ACCELERATION));

        s->places[n] = birth.position;
        s->velocities[n] =
            psk_plus(birth.velocity, psk_times(stray, e->own_seed ? 0 : e->life / 3));
        if (e->part->is_flat)
            s->places[n].z = s->velocities[n].z = 0;
        s->mean_speed += psk_length(s->velocities[n]) / DRAWS;
    }
    if (psk_choice(played, PSK_SHAPE) == PSK_BOX && !godot_is_hosted(e->part) && !e->own_seed) {
        centre_on_box(played, PSK_OFFSET, s->places);
        centre_on_box(played, PSK_VELOCITY, s->velocities);
    }
    return s;
}

static bool has_radius(const psk_effect *played)
{
    psk_shape shape = (psk_shape)psk_choice(played, PSK_SHAPE);

    if (shape == PSK_CHAIN || shape == PSK_ORBIT)
        return true;
    return shape != PSK_BOX && (psk_acts(played, PSK_RADIUS) ||
                                (shape != PSK_COLUMN && psk_acts(played, PSK_MIN_RADIUS)));
}

/* Whether births need baked points, whatever the velocities are. */
static bool needs_points(const smooth_emitter *e)
{
    if (e->own_seed)
        return false;
    return has_radius(e->part->played) || (godot_is_hosted(e->part) && !e->parent_seed);
}

/* Whether its heading, arc and speed are Godot's own direction, spread and velocity. */
static bool is_plain_fan(const smooth_emitter *e)
{
    const psk_effect *played = e->part->played;
    psk_shape shape = (psk_shape)psk_choice(played, PSK_SHAPE);

    if (!e->part->is_flat || e->own_seed || (godot_is_hosted(e->part) && !e->parent_seed) ||
        psk_any_acts(played,
                     PSK_PARAMS(PSK_VELOCITY, PSK_VELOCITY_SPREAD, PSK_ACCELERATION_SPREAD)))
        return false;
    if (shape == PSK_RING || shape == PSK_CHAIN)
        return !psk_acts(played, PSK_OFFSET_SPREAD);
    return shape == PSK_FAN && !has_radius(played);
}

static bool orbits(const smooth_emitter *e)
{
    return e->part->is_flat && !e->own_seed && !godot_is_hosted(e->part) &&
           psk_choice(e->part->played, PSK_SHAPE) == PSK_ORBIT;
}

/* What the speed curve multiplies by, at a share of the life. */
static double pace_at(const smooth_emitter *e, double at)
{
    const psk_value *graph = e->part->played->values[PSK_SPEED_CURVE];
    double value[4] = { 1 };

    if (graph && graph->curve)
        psk_curve_at(graph->curve, graph->curve->is_over_life ? at : at * e->life, value);
    return value[0];
}

/* A particle that stands still has no direction to gain speed in. */
static double first_pace(const smooth_emitter *e)
{
    return pace_at(e, 0) != 0 ? pace_at(e, 0) : 1e-3;
}

/* Godot changes every particle's speed by as much, so a spread of speeds lasts for life. It gets
 * the pace at which particles cover most of their way. */
static double typical_pace(const smooth_emitter *e)
{
    double sum = 0;

    for (size_t n = 0; n < GRID; n++)
        sum += pace_at(e, MOST_OF_LIFE * ((double)n + 0.5) / GRID);
    return fmin(fabs(sum / GRID), fabs(first_pace(e)));
}

/* Godot turns the direction by an angle within the spread to the side, and in 3D by another up. */
static moments moments_of_cone(const launch *l, bool is_flat)
{
    double half = l->spread / PSK_DEGREES_PER_RADIAN;
    double level = (1 + psk_sinc(2 * half)) / 2; /* the mean square of an angle's cosine */
    double unlifted = is_flat ? 1 : level;
    double square = l->speed * l->speed + l->speed_spread * l->speed_spread / 3;
    psk_vector across = psk_cross(psk_vector_of(0, !is_flat, is_flat), l->direction);
    psk_vector side =
        psk_length(across) > GODOT_UPRIGHT ? psk_unit_vector(across) : psk_vector_of(0, 0, 1);
    psk_vector up = psk_cross(side, l->direction);
    psk_vector in_plane = psk_plus(psk_times(godot_squares(l->direction), level),
                                   psk_times(godot_squares(side), 1 - level));
    psk_vector shares =
        psk_plus(psk_times(in_plane, unlifted), psk_times(godot_squares(up), 1 - unlifted));
    psk_vector mean = psk_times(l->direction, l->speed * pow(psk_sinc(half), is_flat ? 1 : 2));

    return (moments){ mean,
                      godot_roots(psk_minus(psk_times(shares, square), godot_squares(mean))) };
}

/* The spread in degrees at which the mean velocity is `share` of the mean speed. */
static double spread_for(double share, bool is_flat)
{
    double low = 0;
    double high = PSK_PI;

    for (int i = 0; i < 30; i++) {
        if (pow(psk_sinc((low + high) / 2), is_flat ? 1 : 2) > share)
            low = (low + high) / 2;
        else
            high = (low + high) / 2;
    }
    return low * PSK_DEGREES_PER_RADIAN;
}

/* The cone with the same mean velocity and the same speeds. */
static launch cone_of(sample *s, bool is_flat)
{
    moments m = moments_of(s->velocities);
    double drift = psk_length(m.mean);
    double all = psk_length(m.deviation);
    double variance = 0;
    launch l = { .direction.y = 1 };

    if (drift > 1e-9 * all)
        l.direction = psk_divided(m.mean, drift);
    for (size_t n = 0; n < DRAWS; n++)
        l.speed += psk_length(s->velocities[n]) / DRAWS;
    if (all <= 1e-9 * drift)
        return l;
    for (size_t n = 0; n < DRAWS; n++)
        variance += pow(psk_length(s->velocities[n]) - l.speed, 2) / DRAWS;
    l.speed_spread = fmin(sqrt(3 * variance), l.speed);
    l.spread = spread_for(drift / l.speed, is_flat);
    l.kind = LAUNCH_FITTED;

    psk_vector off = psk_minus(moments_of_cone(&l, is_flat).deviation, m.deviation);

    if (fmax(fabs(off.x), fmax(fabs(off.y), fabs(off.z))) > CLOSE_ENOUGH * all)
        l.kind = LAUNCH_BAKED;
    return l;
}

static launch launch_of(const smooth_emitter *e, sample *s)
{
    launch l = cone_of(s, e->part->is_flat);

    if (needs_points(e))
        l.kind = LAUNCH_BAKED;
    return l;
}

/* From the effect's space to the scene's. Returns how many numbers there are. */
static size_t to_scene(const godot_part *part, psk_vector from, double factor, double *to)
{
    to[0] = from.x * factor;
    to[1] = from.y * (part->is_flat ? -factor : factor);
    if (!part->is_flat)
        to[2] = from.z * factor;
    return part->is_flat ? 2 : 3;
}

double smooth_scale_of(const godot_part *part)
{
    return part->is_flat ? part->conversion->scale.pixels_per_unit : 1;
}

void smooth_set_vectors(const smooth_emitter *e, const char *name, const psk_vector *vectors,
                        size_t count, double factor)
{
    double numbers[3 * DRAWS];
    size_t used = 0;

    for (size_t n = 0; n < count; n++)
        used += to_scene(e->part, vectors[n], factor, numbers + used);
    godot_set_numbers(e->node, name, e->part->is_flat ? "PackedVector2Array" : "PackedVector3Array",
                      numbers, used);
}

static void set_vector(const smooth_emitter *e, const char *name, psk_vector vector, double factor)
{
    double numbers[3];
    size_t count = to_scene(e->part, vector, factor, numbers);

    godot_set_numbers(e->node, name, count == 2 ? "Vector2" : "Vector3", numbers, count);
}

/* With directed points, Godot multiplies a velocity's X (in 3D its Z) by the point's normal. */
static void set_points(const smooth_emitter *e, sample *s)
{
    bool is_flat = e->part->is_flat;
    double speed = s->mean_speed * first_pace(e) * smooth_scale_of(e->part);

    godot_set_integer(e->node, "emission_shape", GODOT_DIRECTED_POINTS);
    smooth_set_vectors(e, "emission_points", s->places, DRAWS, smooth_scale_of(e->part));
    smooth_set_vectors(e, "emission_normals", s->velocities, DRAWS,
                       s->mean_speed > 0 ? 1 / s->mean_speed : 0);
    set_vector(e, "direction", psk_vector_of(is_flat, 0, !is_flat), 1);
    godot_set_number(e->node, "spread", BLUR * PSK_DEGREES_PER_RADIAN);
    smooth_set_range(e, "initial_velocity", speed, BLUR * speed);
}

static void set_box(const smooth_emitter *e)
{
    const psk_effect *played = e->part->played;
    psk_vector extents = godot_roots(godot_squares(psk_vector_at(played, PSK_OFFSET_SPREAD)));

    if (e->own_seed || !psk_acts(played, PSK_OFFSET_SPREAD))
        return;
    extents = psk_times(extents, smooth_scale_of(e->part));
    godot_set_integer(e->node, "emission_shape", GODOT_BOX);
    if (e->part->is_flat)
        godot_set_vector2(e->node, "emission_rect_extents", extents.n);
    else
        godot_set_vector3(e->node, "emission_box_extents", extents);
}

static void set_launch(const smooth_emitter *e, const launch *l)
{
    double scale = smooth_scale_of(e->part);
    double limit = psk_number(e->part->played, PSK_MAX_SPEED);
    double speed = l->speed * first_pace(e);
    double spread = fabs(l->speed_spread) * typical_pace(e);
    double least = psk_clamp(speed - spread, -limit, limit);
    double most = psk_clamp(speed + spread, -limit, limit);

    set_vector(e, "direction", l->direction, 1);
    godot_set_number(e->node, "spread", l->spread);
    if (least != 0 || most != 0) {
        godot_set_number(e->node, "initial_velocity_min", least * scale);
        godot_set_number(e->node, "initial_velocity_max", most * scale);
    }
}

/* Godot takes a spread above 180 degrees, though its inspector does not offer one. */
void smooth_set_fan(const smooth_emitter *e, double speed, double speed_spread)
{
    const psk_effect *played = e->part->played;
    double spread = fabs(psk_number(played, PSK_ARC)) / 2;
    launch l = { .direction =
                     smooth_heading(psk_number(played, PSK_HEADING) + (speed < 0 ? 180 : 0)),
                 .spread = spread > 0 && fmod(spread, 180) == 0 ? 180 : spread,
                 .speed = fabs(speed),
                 .speed_spread = speed_spread };

    set_launch(e, &l);
}

/* How fast the speed curve changes, in a second. */
static double slope_of_pace(const smooth_emitter *e, double at)
{
    double before = fmax(at - SLOPE_STEP, 0);
    double after = fmin(at + SLOPE_STEP, 1);

    return (pace_at(e, after) - pace_at(e, before)) / ((after - before) * e->life);
}

/* The braking that holds a particle to the top speed. */
static double braking_at(const psk_effect *played, const psk_birth *birth, psk_vector velocity)
{
    if (psk_length(velocity) < psk_number(played, PSK_MAX_SPEED))
        return 0;
    return fmax(psk_dot(birth->acceleration, psk_unit_vector(velocity)), 0);
}

static bool only_brakes(const smooth_trace *trace)
{
    for (size_t i = 0; i < trace->count; i++)
        if (trace->stops[i].value[0] > 0)
            return false;
    return true;
}

/* Godot pushes or brakes along the path by an amount, and not by a share of the speed. So each
 * moment gets the amount that the mean particle has. */
static void set_push(const smooth_emitter *e, double first_speed)
{
    const psk_effect *played = e->part->played;
    double growth = psk_growth_exponent(played);
    double boost = psk_number(played, PSK_BOOST);

    if (growth == 0 && boost == 0 &&
        !psk_any_acts(played, PSK_PARAMS(PSK_SPEED_CURVE, PSK_MAX_SPEED)))
        return;

    smooth_trace *trace = smooth_new_trace(e);

    for (size_t n = 0; n < GRID; n++) {
        psk_birth birth = psk_draw_birth(played, e->own_seed ? e->own_seed : smooth_seed(n));

        for (size_t i = 0; i < trace->count; i++) {
            psk_vector velocity = velocity_at(played, &birth, trace->stops[i].at * e->life);

            double gain = boost + slope_of_pace(e, trace->stops[i].at);

            trace->stops[i].value[0] += (growth * psk_length(velocity) + gain * first_speed -
                                         braking_at(played, &birth, velocity)) /
                                        GRID;
        }
    }

    /* Damping stops at a speed of 0, as drag does. */
    bool brakes = only_brakes(trace);
    const char *name = brakes ? "damping" : "linear_accel";
    double push = smooth_normalize(trace) * smooth_scale_of(e->part);

    smooth_set_range(e, name, brakes ? -push : push, 0);
    smooth_hide_after_life(e, trace, 0);
    if (smooth_simplify(trace))
        smooth_set_curve(e, psk_concat(e->part->scene->arena, name, "_curve", ""), trace);
}

static void mark_launch(const godot_part *part, launch_kind kind, bool moves)
{
    const char *how = kind == LAUNCH_BAKED
                          ? "no shape of Godot's is close, so births are baked into 256 points"
                          : "the velocities become a cone with the same centre and spread";

    if (kind == LAUNCH_EXACT)
        return;
    godot_approximate(part, psk_aiming_params, how);
    godot_approximate(part,
                      PSK_PARAMS(PSK_SHAPE, PSK_DIRECTION, PSK_VELOCITY_SPREAD, PSK_SPEED_SPREAD,
                                 PSK_BEARING, PSK_BEARING_STEP, PSK_OUTWARD),
                      how);
    if (kind == LAUNCH_BAKED)
        godot_approximate(part,
                          PSK_PARAMS(PSK_RADIUS, PSK_MIN_RADIUS, PSK_OFFSET_SPREAD, PSK_LINES,
                                     PSK_ORBIT_RADIUS, PSK_ORBIT_RADIUS_SPREAD),
                          how);
    if (kind == LAUNCH_BAKED && moves)
        godot_approximate(part, PSK_PARAMS(PSK_SPEED, PSK_VELOCITY), how);
}

/* Each of these sets where particles start and set off to, and returns their mean speed. */
static double launch_as_fan(const smooth_emitter *e)
{
    const psk_effect *played = e->part->played;

    set_box(e);
    smooth_set_fan(e, psk_number(played, PSK_SPEED), psk_number(played, PSK_SPEED_SPREAD));
    if (psk_choice(played, PSK_SHAPE) != PSK_FAN)
        smooth_set_plane_shape(e);
    return fabs(psk_number(played, PSK_SPEED));
}

static double launch_as_drawn(const smooth_emitter *e, psk_vector centre)
{
    sample *s = sample_of(e);
    launch l = launch_of(e, s);

    for (size_t n = 0; n < DRAWS; n++)
        s->places[n] = psk_minus(s->places[n], centre);
    if (l.kind == LAUNCH_BAKED) {
        set_points(e, s);
    } else {
        set_box(e);
        set_launch(e, &l);
    }
    mark_launch(e->part, l.kind, s->mean_speed > 0);
    return s->mean_speed;
}

void smooth_set_motion(const smooth_emitter *e)
{
    const psk_effect *played = e->part->played;
    double scale = smooth_scale_of(e->part);
    psk_vector centre = psk_vector_at(played, PSK_OFFSET);

    if (e->own_seed || e->parent_seed)
        centre = draw(e->part, e->own_seed, e->parent_seed).position;
    if (psk_length(centre) > 0)
        set_vector(e, "position", centre, scale);
    if (orbits(e)) {
        smooth_set_orbit(e);
        set_vector(e, "gravity", (psk_vector){ 0 }, scale);
    } else {
        double speed = is_plain_fan(e) ? launch_as_fan(e) : launch_as_drawn(e, centre);

        set_vector(e, "gravity", psk_draw_birth(played, e->own_seed).acceleration, scale);
        set_push(e, speed);
        smooth_set_central_forces(e);
    }
    if (psk_flag(played, PSK_LOCAL) && !godot_is_hosted(e->part))
        godot_set_bool(e->node, "local_coords", true);
}

void smooth_set_path(const godot_part *part, godot_object *node, uint64_t parent_seed, double age,
                     double seconds)
{
    const psk_effect *parent = part->parent->played;
    psk_birth host = psk_draw_birth(parent, parent_seed);
    double numbers[3 * (PATH_STEPS + 1)];
    size_t count = 0;

    for (int step = 0; step <= PATH_STEPS; step++) {
        psk_vector place = psk_plus(place_at(parent, &host, age + seconds * step / PATH_STEPS),
                                    psk_vector_at(part->played, PSK_OFFSET));

        count += to_scene(part, place, smooth_scale_of(part), numbers + count);
    }

    godot_set_numbers(node, "metadata/path",
                      part->is_flat ? "PackedVector2Array" : "PackedVector3Array", numbers, count);
    godot_set_number(node, "metadata/path_seconds", seconds);
}

static bool is_straight(const psk_value *graph)
{
    return !graph || !graph->curve ||
           (graph->curve->points.count <= 2 && !graph->curve->is_stepped &&
            graph->curve->is_over_life);
}

static void mark_speed(const godot_part *part)
{
    const psk_effect *played = part->played;
    const psk_param *obstacles = PSK_PARAMS(PSK_SPEED_SPREAD, PSK_LIFE_SPREAD, PSK_GRAVITY,
                                            PSK_ACCELERATION, PSK_VELOCITY_SPREAD);

    if (psk_any_acts(played, obstacles) || !is_straight(played->values[PSK_SPEED_CURVE]))
        godot_approximate(part, PSK_PARAMS(PSK_SPEED_CURVE),
                          "every particle is pushed or braked as much as the mean one");
    godot_approximate(
        part, PSK_PARAMS(PSK_MAX_SPEED),
        "Godot has no top speed, so particles are braked when the mean one reaches it");
}

void smooth_mark_motion(const godot_part *part)
{
    const psk_effect *played = part->played;
    const psk_param *vectors = PSK_PARAMS(PSK_OFFSET, PSK_OFFSET_SPREAD, PSK_VELOCITY,
                                          PSK_VELOCITY_SPREAD, PSK_ACCELERATION, PSK_DIRECTION);

    for (const psk_param *param = vectors; *param && part->is_flat; param++)
        if (psk_part(played, *param, 2) != 0)
            godot_approximate(part, PSK_PARAMS(*param), PSK_FLATTENED);
    mark_speed(part);
    smooth_mark_plane(part);
    if (godot_is_hosted(part))
        godot_approximate(part, PSK_PARAMS(PSK_LOCAL),
                          "it sets off with its parent's velocity instead");
    godot_approximate(part, PSK_PARAMS(PSK_ACCELERATION_SPREAD),
                      "becomes a spread of velocity that reaches as far");
    godot_approximate(part, PSK_PARAMS(PSK_BOOST, PSK_SPEED_GROWTH),
                      "every particle is pushed or braked as much as the mean one");
    godot_drop(part, PSK_PARAMS(PSK_SWAY_X, PSK_SWAY_Y),
               "Godot cannot move a particle along a graph");
    godot_drop(part, PSK_PARAMS(PSK_OFFSET_TURNS, PSK_VELOCITY_TURNS),
               "in Godot, births always turn with their node");
}
