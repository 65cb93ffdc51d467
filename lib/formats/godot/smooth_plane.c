/* Rings, chains, orbits, and the forces about a centre: what lies in the plane of the screen. */
#include "formats/godot/smooth.h"

#include "base/number.h"

#include <math.h>

/* A ring whose hole is at least this share of it is about as full by area as by radius. */
#define THIN_RING 0.6
/* Steps of this share of a range cover it evenly, however many are taken. */
#define GOLDEN 0.6180339887
/* Degrees: how far the particles of one emitter may turn from its mean one in a life. */
#define MOST_DRIFT 30
/* Of a life: with more spread, particles of one speed would miss their last radius by too much. */
#define MOST_LIFE_SPREAD 0.25

enum { POINTS = 96, LIFE_BANDS = 3, TURN_BANDS = 4, POINT_DIGITS = 4 };

typedef struct {
    psk_vector places[POINTS], normals[POINTS];
    size_t count;
} points;

static psk_shape shape_of(const psk_effect *played)
{
    return (psk_shape)psk_choice(played, PSK_SHAPE);
}

psk_vector smooth_heading(double degrees)
{
    psk_vector along = psk_direction_of(degrees);

    return psk_vector_of(psk_round_against(along.x, 1), psk_round_against(along.y, 1), 0);
}

/* From -1 to 1. */
static double scattered(size_t n)
{
    return 2 * fmod(0.5 + GOLDEN * (double)n, 1) - 1;
}

static void set_points(const smooth_emitter *e, points *p, godot_shape kind)
{
    double scale = smooth_scale_of(e->part);

    for (size_t n = 0; n < p->count; n++) {
        for (size_t i = 0; i < 2; i++) {
            p->places[n].n[i] = psk_round(p->places[n].n[i] * scale, POINT_DIGITS);
            p->normals[n].n[i] = psk_round(p->normals[n].n[i], POINT_DIGITS);
        }
    }
    godot_set_integer(e->node, "emission_shape", (long)kind);
    smooth_set_vectors(e, "emission_points", p->places, p->count, 1);
    if (kind == GODOT_DIRECTED_POINTS)
        smooth_set_vectors(e, "emission_normals", p->normals, p->count, 1);
}

static void set_ring(const smooth_emitter *e, double inner, double outer)
{
    double scale = smooth_scale_of(e->part);

    if (inner == 0) {
        godot_set_integer(e->node, "emission_shape", GODOT_SPHERE);
        godot_set_number(e->node, "emission_sphere_radius", outer * scale);
        return;
    }
    godot_set_integer(e->node, "emission_shape", GODOT_RING);
    godot_set_number(e->node, "emission_ring_inner_radius", inner * scale);
    godot_set_number(e->node, "emission_ring_radius", outer * scale);
}

/* Godot turns the direction by a point's normal, with X along that. */
static void set_ring_points(const smooth_emitter *e, double inner, double outer)
{
    const psk_effect *played = e->part->played;
    double step = psk_number(played, PSK_BEARING_STEP);
    bool is_outward = psk_flag(played, PSK_OUTWARD);
    points p = { .count = POINTS };

    if (step != 0)
        p.count = (size_t)psk_clamp(psk_number(played, PSK_WAVE), 1, POINTS);
    for (size_t n = 0; n < p.count; n++) {
        double bearing = step != 0 ? psk_number(played, PSK_BEARING) + step * (double)n
                                   : 180 * psk_grid_point(n, POINTS);
        double distance = psk_mix(inner, outer, (1 + scattered(n)) / 2);

        p.places[n] = psk_times(smooth_heading(bearing), distance);
        p.normals[n] = smooth_heading(bearing + psk_number(played, PSK_HEADING));
    }
    set_points(e, &p, is_outward ? GODOT_DIRECTED_POINTS : GODOT_POINTS);
    if (is_outward)
        godot_set_vector2(e->node, "direction", (double[]){ 1, 0 });
    godot_approximate(e->part, PSK_PARAMS(PSK_SHAPE, PSK_BEARING_STEP),
                      "each particle is born at one of a list of points, by chance");
}

static void set_ring_shape(const smooth_emitter *e)
{
    const psk_effect *played = e->part->played;
    double inner = fmin(psk_number(played, PSK_MIN_RADIUS), psk_number(played, PSK_RADIUS));
    double outer = fmax(psk_number(played, PSK_MIN_RADIUS), psk_number(played, PSK_RADIUS));
    bool is_outward = psk_flag(played, PSK_OUTWARD);
    bool is_stepped = psk_acts(played, PSK_BEARING_STEP);

    if (!is_stepped && inner == 0 && outer == 0) {
        if (is_outward)
            godot_set_number(e->node, "spread", 180);
    } else if (is_stepped || is_outward || (inner != 0 && inner < THIN_RING * outer)) {
        set_ring_points(e, inner, outer);
    } else {
        set_ring(e, inner, outer);
        if (inner != 0 && inner != outer)
            godot_approximate(e->part, PSK_PARAMS(PSK_MIN_RADIUS),
                              "Godot's ring is filled evenly by area, and not by radius");
    }
}

/* The place that far along the lines. Sets `*length` to theirs. */
static psk_vector along_lines(const psk_polylines *lines, double distance, double *length)
{
    psk_vector place = { 0 };

    *length = 0;
    PSK_EACH (line, *lines) {
        for (size_t i = 1; i < line->count; i++) {
            psk_vector way = psk_minus(line->items[i], line->items[i - 1]);

            if (distance >= *length)
                place = psk_plus(line->items[i - 1],
                                 psk_times(psk_unit_vector(way), distance - *length));
            *length += psk_length(way);
        }
    }
    return place;
}

static void set_chain(const smooth_emitter *e)
{
    const psk_value *chain = e->part->played->values[PSK_LINES];
    points p = { .count = POINTS };
    double length;

    if (!chain || !chain->lines)
        return;
    along_lines(chain->lines, 0, &length);
    for (size_t n = 0; n < POINTS; n++)
        p.places[n] = along_lines(chain->lines, length * ((double)n + 0.5) / POINTS, &length);
    set_points(e, &p, GODOT_POINTS);
    godot_approximate(e->part, PSK_PARAMS(PSK_LINES), "becomes 96 points along the lines");
}

static double last_radius(const psk_effect *played, double first)
{
    return played->values[PSK_ORBIT_RADIUS_END] ? psk_number(played, PSK_ORBIT_RADIUS_END) : first;
}

static bool changes_radius(const psk_effect *played)
{
    return played->values[PSK_ORBIT_RADIUS_END] &&
           (psk_fades(played, PSK_ORBIT_RADIUS) ||
            psk_any_acts(played, PSK_PARAMS(PSK_ORBIT_RADIUS_SPREAD, PSK_ORBIT_RADIUS_END_SPREAD)));
}

/* Each normal is the velocity that takes its point to the last radius, over `speed`. */
static void set_orbit_points(const smooth_emitter *e, double speed)
{
    const psk_effect *played = e->part->played;
    double arc = psk_number(played, PSK_ARC);
    bool varies = arc != 0 || psk_acts(played, PSK_ORBIT_RADIUS_SPREAD) ||
                  psk_acts(played, PSK_ORBIT_RADIUS_END_SPREAD);
    points p = { .count = varies ? POINTS : 1 };

    for (size_t n = 0; n < p.count; n++) {
        psk_vector out =
            smooth_heading(psk_number(played, PSK_HEADING) + arc / 2 * psk_grid_point(n, p.count));
        double first = psk_number(played, PSK_ORBIT_RADIUS) +
                       psk_number(played, PSK_ORBIT_RADIUS_SPREAD) * scattered(n);
        double last = last_radius(played, first) +
                      psk_number(played, PSK_ORBIT_RADIUS_END_SPREAD) * scattered(n * n);

        p.places[n] = psk_times(out, first);
        p.normals[n] = psk_times(out, speed > 0 ? (last - first) / e->life / speed : 0);
    }
    set_points(e, &p, speed > 0 ? GODOT_DIRECTED_POINTS : GODOT_POINTS);
    godot_set_vector2(e->node, "direction", (double[]){ 1, 0 });
    godot_set_number(e->node, "spread", 0);
    if (speed > 0)
        smooth_set_range(e, "initial_velocity", speed * smooth_scale_of(e->part), 0);
    if (varies)
        godot_approximate(e->part,
                          PSK_PARAMS(PSK_ARC, PSK_ORBIT_RADIUS_SPREAD, PSK_ORBIT_RADIUS_END_SPREAD),
                          "each particle is born at one of a list of points, by chance");
}

/* Godot's orbit turns a particle's place, anticlockwise, but not its velocity. A tangential
 * acceleration turns that along with it, so that it stays radial. */
void smooth_set_orbit(const smooth_emitter *e)
{
    const psk_effect *played = e->part->played;
    double scale = smooth_scale_of(e->part);
    double first = psk_number(played, PSK_ORBIT_RADIUS);
    double last = last_radius(played, first);
    double speed = (last - first) / e->life;
    double end_spread = fabs(psk_number(played, PSK_ORBIT_RADIUS_END_SPREAD)) / e->life;
    double turning = psk_number(played, PSK_ORBIT_SPEED);
    double arc = fabs(psk_number(played, PSK_ARC));
    bool is_one_radius = !psk_acts(played, PSK_ORBIT_RADIUS_SPREAD);

    if (is_one_radius && first == 0) {
        smooth_set_fan(e, speed, end_spread);
    } else if (is_one_radius && !changes_radius(played) && arc > 0 && fmod(arc, 360) == 0) {
        smooth_set_fan(e, 0, 0);
        set_ring(e, fabs(first), fabs(first));
    } else if (!changes_radius(played)) {
        set_orbit_points(e, 0);
    } else {
        /* Where only the spreads change the radius, any speed serves to divide the normals by. */
        set_orbit_points(e, speed != 0 ? fabs(speed) : 1 / scale);
    }
    if (turning != 0 || psk_acts(played, PSK_ORBIT_SPEED_SPREAD))
        smooth_set_range(e, "orbit_velocity", -turning / 360,
                         psk_number(played, PSK_ORBIT_SPEED_SPREAD) / 360);
    if (turning != 0 && speed != 0)
        smooth_set_range(
            e, "tangential_accel",
            copysign(1, first + last) * speed * scale * turning / PSK_DEGREES_PER_RADIAN, 0);
}

size_t smooth_count_bands(const godot_part *part, const smooth_emission *m)
{
    const psk_effect *played = part->played;

    if (!part->is_flat || shape_of(played) != PSK_ORBIT || !changes_radius(played))
        return 1;
    if (fabs(psk_number(played, PSK_ORBIT_SPEED_SPREAD)) * m->life > MOST_DRIFT)
        return TURN_BANDS;
    return m->life_spread > MOST_LIFE_SPREAD * m->life ? LIFE_BANDS : 1;
}

void smooth_set_plane_shape(const smooth_emitter *e)
{
    if (shape_of(e->part->played) == PSK_RING)
        set_ring_shape(e);
    else
        set_chain(e);
}

static void set_force(const smooth_emitter *e, const char *name, psk_param param)
{
    const psk_effect *played = e->part->played;
    psk_param spread = psk_params[param].spread;
    double scale = smooth_scale_of(e->part);

    if (psk_acts(played, param) || psk_acts(played, spread))
        smooth_set_range(e, name, psk_number(played, param) * scale,
                         psk_number(played, spread) * scale);
}

void smooth_set_central_forces(const smooth_emitter *e)
{
    set_force(e, "radial_accel", PSK_RADIAL);
    if (e->part->is_flat)
        set_force(e, "tangential_accel", PSK_TANGENTIAL);
}

static void mark_orbit(const godot_part *part)
{
    const psk_effect *played = part->played;
    bool turns = psk_any_acts(played, PSK_PARAMS(PSK_ORBIT_SPEED, PSK_ORBIT_SPEED_SPREAD));

    godot_drop(part, PSK_PARAMS(PSK_OFFSET_SPREAD, PSK_VELOCITY_SPREAD),
               "in Godot, all particles orbit one centre");
    if (!changes_radius(played))
        return;
    if (psk_acts(played, PSK_LIFE_SPREAD))
        godot_approximate(part, PSK_PARAMS(PSK_LIFE_SPREAD),
                          "in Godot, a radius changes at one speed whatever the life");
    godot_approximate(part, PSK_PARAMS(PSK_ORBIT_SPEED_SPREAD),
                      "the radius changes rightly only for an emitter's mean speed of turning");
    if (turns)
        godot_approximate(part, PSK_PARAMS(PSK_ORBIT_RADIUS_SPREAD, PSK_ORBIT_RADIUS_END_SPREAD),
                          "as they turn, all radii change as the mean one does");
}

void smooth_mark_plane(const godot_part *part)
{
    const psk_param *forces =
        PSK_PARAMS(PSK_RADIAL, PSK_RADIAL_SPREAD, PSK_TANGENTIAL, PSK_TANGENTIAL_SPREAD);

    if (godot_is_hosted(part))
        godot_approximate(part, forces, "all the child's copies share one centre");
    if (part->is_flat && !godot_is_hosted(part)) {
        if (shape_of(part->played) == PSK_ORBIT)
            mark_orbit(part);
        return;
    }
    godot_drop(part,
               PSK_PARAMS(PSK_ORBIT_RADIUS_END, PSK_ORBIT_RADIUS_END_SPREAD, PSK_ORBIT_SPEED,
                          PSK_ORBIT_SPEED_SPREAD),
               "only a 2D effect can orbit, and not if its parent's particles start it");
    if (part->is_flat)
        return;
    godot_approximate(part, PSK_PARAMS(PSK_RADIAL, PSK_RADIAL_SPREAD),
                      "in 3D it acts in depth too");
    godot_drop(part, PSK_PARAMS(PSK_TANGENTIAL, PSK_TANGENTIAL_SPREAD, PSK_FACING),
               "only a 2D effect has it in Godot");
}
