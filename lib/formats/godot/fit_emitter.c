/* Writes a layer as a CPUParticles3D. */
#include "base/number.h"
#include "formats/godot/fit.h"
#include "model/particle.h"

#include <math.h>

enum {
    BAKED_POINTS = 128,
    FADE_SAMPLES = 480,
    FORCE_STOPS = 9,
    FITTED_DIGITS = 4,
};

/* How far a ramp may stray from the fade, so as to need fewer stops. */
#define STRAY 0.01
/* Of a newborn's tick. It is less than 1 so that a frame of one tick shows it only once. */
#define BIRTH_SHOWN 0.8
/* Godot's shortest lifetime. */
#define SHORTEST 0.01

static void set_fitted(godot_object *emitter, const char *name, double number)
{
    godot_set_number(emitter, name, psk_round(number, FITTED_DIGITS));
}

static void set_timing(godot_part *part, godot_object *emitter, const fit_subject *subject,
                       const fit_layer *layer)
{
    const sim_counts *c = &subject->counts;
    double start = c->begins + layer->start;
    double stop = start + layer->window;
    bool is_one_shot = fit_is_one_shot(layer);

    godot_set_integer(emitter, "amount", lround(fit_amount(layer)));
    set_fitted(emitter, "lifetime", fmax(fit_cycle(layer), SHORTEST));
    if (is_one_shot)
        godot_set_bool(emitter, "one_shot", true);
    if (is_one_shot || layer->is_lasting)
        set_fitted(emitter, "explosiveness", fmax(1 - layer->window / layer->life, 0));
    if (layer->is_lasting || (layer->is_open && subject->ends_on_arrival))
        stop = subject->stops_at;
    if (is_one_shot)
        stop = INFINITY;
    godot_schedule(part, emitter, start, stop);
}

static void set_shape(godot_object *emitter, const fit_shape *shape)
{

    if (shape->kind != GODOT_POINT)
        godot_set_integer(emitter, "emission_shape", (long)shape->kind);
    if (shape->kind == GODOT_SPHERE || shape->kind == GODOT_SPHERE_SURFACE)
        godot_set_number(emitter, "emission_sphere_radius", shape->radius);
    if (shape->kind == GODOT_BOX)
        godot_set_vector3(emitter, "emission_box_extents", shape->extents);
    if (shape->kind != GODOT_RING)
        return;
    godot_set_vector3(emitter, "emission_ring_axis", psk_vector_of(0, 1, 0));
    godot_set_number(emitter, "emission_ring_height", 2 * shape->extents.y);
    godot_set_number(emitter, "emission_ring_radius", shape->radius);
    godot_set_number(emitter, "emission_ring_inner_radius", shape->inner_radius);
}

static void set_aim(godot_object *emitter, const fit_aim *aim, double factor)
{
    godot_set_vector3(emitter, "direction", aim->direction);
    godot_set_number(emitter, "spread", aim->spread);
    if (aim->flatness > 0)
        godot_set_number(emitter, "flatness", aim->flatness);
    set_fitted(emitter, "initial_velocity_min", aim->speed[0] * factor);
    set_fitted(emitter, "initial_velocity_max", aim->speed[1] * factor);
}

/* Moves and stretches one axis of the points, so that chance leaves them this mean and variance. */
static void match(double *axis, double mean, double variance)
{
    double own_mean = 0;
    double own_variance = 0;

    for (size_t n = 0; n < BAKED_POINTS; n++)
        own_mean += axis[3 * n] / BAKED_POINTS;
    for (size_t n = 0; n < BAKED_POINTS; n++)
        own_variance += pow(axis[3 * n] - own_mean, 2) / BAKED_POINTS;

    double stretch = own_variance > 0 ? sqrt(variance / own_variance) : 0;

    for (size_t n = 0; n < BAKED_POINTS; n++)
        axis[3 * n] = psk_round(mean + (axis[3 * n] - own_mean) * stretch, FITTED_DIGITS);
}

static double typical_speed(const fit_cloud *cloud)
{
    return hypot(psk_length(cloud->velocity), psk_length(godot_roots(cloud->velocity_variance)));
}

/* Godot multiplies a velocity along Z by the point's normal, whatever the length of that. */
static void bake(godot_object *emitter, const fit_subject *subject, const fit_layer *layer)
{
    const fit_cloud *cloud = &layer->cloud;
    double speed = typical_speed(cloud);
    double unit = speed > 0 ? 1 / speed : 0;
    double places[3 * BAKED_POINTS];
    double normals[3 * BAKED_POINTS];
    psk_random random = { 1 };

    for (size_t n = 0; n < BAKED_POINTS; n++) {
        psk_birth birth = psk_draw_birth(subject->played, psk_next_seed(&random) | 1);

        memcpy(&places[3 * n], birth.position.n, sizeof birth.position);
        memcpy(&normals[3 * n], birth.velocity.n, sizeof birth.velocity);
    }
    for (size_t i = 0; i < 3; i++) {
        match(places + i, 0, cloud->place_variance.n[i]);
        match(normals + i, cloud->velocity.n[i] * unit,
              cloud->velocity_variance.n[i] * unit * unit);
    }
    godot_set_numbers(emitter, "emission_points", "PackedVector3Array", places, PSK_COUNT(places));
    godot_set_numbers(emitter, "emission_normals", "PackedVector3Array", normals,
                      PSK_COUNT(normals));
    set_aim(emitter, &(fit_aim){ .direction.z = 1, .speed = { speed, speed } }, layer->pace);
}

/* The source's speed changes at first by boost + growth, and that itself grows. */
static void set_acceleration(godot_object *emitter, const fit_subject *subject,
                             const fit_layer *layer)
{
    double growth = psk_growth_exponent(subject->played);
    double first = (psk_number(subject->played, PSK_BOOST) + growth) *
                   typical_speed(&layer->cloud) * layer->pace * layer->pace;
    double exponent = fmin(growth * layer->pace * fit_cycle(layer), 30);
    double most = exp(fmax(exponent, 0));
    godot_stop stops[FORCE_STOPS];

    set_fitted(emitter, "linear_accel_min", first * most);
    set_fitted(emitter, "linear_accel_max", first * most);
    if (growth == 0)
        return;
    /* The stops are closest where the curve is steepest. */
    for (size_t i = 0; i < FORCE_STOPS; i++) {
        double root = psk_mix(1, exp(exponent / 3), (double)i / (FORCE_STOPS - 1));
        double at = i + 1 < FORCE_STOPS ? psk_clamp(3 * log(root) / exponent, 0, 1) : 1;

        stops[i] = (godot_stop){ .at = at, .value = { exp(exponent * at) / most } };
    }
    godot_set_resource(emitter, "linear_accel_curve",
                       godot_add_curve(emitter->scene, stops, FORCE_STOPS));
}

static void set_motion(godot_object *emitter, const fit_subject *subject, const fit_layer *layer)
{
    psk_vector place = layer->cloud.place;
    psk_vector gravity = psk_times(psk_times(layer->gravity, layer->pace), layer->pace);

    if (psk_length(place) > 0)
        godot_set_vector3(emitter, "position", place);
    if (psk_flag(subject->played, PSK_LOCAL))
        godot_set_bool(emitter, "local_coords", true);
    set_shape(emitter, &layer->shape);
    if (layer->is_baked)
        bake(emitter, subject, layer);
    else
        set_aim(emitter, &subject->aim, layer->launch * layer->pace);
    godot_set_vector3(emitter, "gravity", fit_rounded(gravity, FITTED_DIGITS));
    if (layer->accelerates)
        set_acceleration(emitter, subject, layer);
}

static bool is_straight(const double *faded, size_t from, size_t to)
{
    for (size_t i = from + 1; i < to; i++) {
        double along = (double)(i - from) / (double)(to - from);

        if (fabs(faded[i] - psk_mix(faded[from], faded[to], along)) > STRAY)
            return false;
    }
    return true;
}

/* The share of a life for which a newborn stands out from the rest of its fade, or 0. The source
 * draws it unfaded for one tick, even if its life is short and so starts far into the fade. */
static double birth_share(const fit_subject *subject, const fit_layer *layer)
{
    double share = psk_tick_of(subject->played) / layer->life;
    bool is_drawn_unfaded = !layer->is_lasting && !psk_acts(subject->played, PSK_TRAJECTORY);

    return is_drawn_unfaded && share <= 0.5 && fit_faded(subject, layer, 0) > FIT_CLOSE ? share : 0;
}

/* A bias has already given the fade its mean, so the rest makes up for the newborn. */
static double faded_with_birth(const fit_subject *subject, const fit_layer *layer, double share)
{
    double birth = birth_share(subject, layer);
    double made_up = layer->fade_bias != 0 ? fit_faded(subject, layer, 0) * birth / (1 - birth) : 0;

    if (share < birth * BIRTH_SHOWN)
        return 0;
    return fmin(fit_faded(subject, layer, share) + made_up, 1);
}

/* The corners of the fade over a life, each with how far it has come. Returns their number. */
static size_t corners_of(const fit_subject *subject, const fit_layer *layer, godot_stop *corners)
{
    double faded[FADE_SAMPLES + 1];
    size_t count = 0;
    size_t last = 0;

    for (size_t i = 0; i <= FADE_SAMPLES; i++)
        faded[i] = faded_with_birth(subject, layer, (double)i / FADE_SAMPLES);
    for (size_t i = 0; i <= FADE_SAMPLES; i++) {
        if (i > 0 && i < FADE_SAMPLES && is_straight(faded, last, i + 1))
            continue;
        corners[count++] = (godot_stop){ .at = (double)i / FADE_SAMPLES, .value = { faded[i] } };
        last = i;
    }
    return count;
}

static double part_at(const psk_effect *played, psk_param param, size_t part, double faded)
{
    psk_param end = psk_end_of(played, param);

    return psk_mix(psk_part(played, param, part), psk_part(played, end, part), faded);
}

/* A particle that waits for its next turn has no size. */
static void set_look(const godot_part *part, godot_object *emitter, const fit_subject *subject,
                     const fit_layer *layer)
{
    godot_stop colors[FADE_SAMPLES + 1];
    godot_stop shares[FADE_SAMPLES + 1];
    godot_stop sizes[FADE_SAMPLES + 3];
    size_t count = corners_of(subject, layer, colors);
    double shown = layer->life / fit_cycle(layer);
    double largest = 0;

    for (size_t n = 0; n < count; n++) {
        double faded = colors[n].value[0];

        colors[n].at *= shown;
        sizes[n] = (godot_stop){ .at = colors[n].at,
                                 .value = { fabs(part_at(subject->played, PSK_SIZE, 0, faded)) } };
        largest = fmax(largest, sizes[n].value[0]);
        for (size_t i = 0; i < 4; i++)
            colors[n].value[i] = part_at(subject->played, PSK_COLOR, i, faded);
        shares[n].at = colors[n].at;
        shares[n].value[0] = godot_apply_team_color(subject->played, faded, colors[n].value);
    }
    godot_set_team_share(part, emitter, shares, count);
    godot_set_resource(emitter, "color_ramp", godot_add_gradient(emitter->scene, colors, count));
    for (size_t n = 0; n < count && largest > 0; n++)
        sizes[n].value[0] /= largest;
    if (shown < 1) {
        sizes[count++] = (godot_stop){ .at = shown * 1.01 };
        sizes[count++] = (godot_stop){ .at = 1 };
    }
    set_fitted(emitter, "scale_amount_min", largest);
    set_fitted(emitter, "scale_amount_max", largest);
    godot_set_resource(emitter, "scale_amount_curve",
                       godot_add_curve(emitter->scene, sizes, count));
}

void fit_add_emitter(godot_part *part, const fit_subject *subject, const fit_layer *layer)
{
    godot_object *emitter = godot_add_emitter(part);

    set_timing(part, emitter, subject, layer);
    set_motion(emitter, subject, layer);
    set_look(part, emitter, subject, layer);
}
