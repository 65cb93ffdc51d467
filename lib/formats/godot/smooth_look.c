/* The size, turn and colour of the particles of a smooth effect. */
#include "formats/godot/smooth.h"

#include "base/number.h"

#include <math.h>

/* Godot's colour at birth multiplies the ramp, and the screen clips what that takes above 1. */
#define BRIGHTEST 1.25
/* The share of a life at which a particle's own colour is most noticed. */
#define EARLY 0.25

enum { COLOR_DRAWS = 16, MOST_SWINGS = 40, RANGE_STEPS = 64 };
/* A colour at birth has a factor for each of its four channels, and one for the opacity. */
enum { OPACITY_FACTOR = 4, COLOR_FACTORS };

/* What multiplies into a sprite's size. */
static const psk_param factors[] = { PSK_SIZE, PSK_SCALE, PSK_SCALE_X, PSK_SCALE_Y };

static psk_age age_at(const smooth_emitter *e, const psk_effect *effect, double at)
{
    double age = at * e->life;
    double life = e->own_seed ? e->life : psk_number(e->part->steady.effect, PSK_LIFE);

    bool ends_early = e->part->steady.recycles || psk_flag(effect, PSK_COLLIDES);

    /* A particle that is ended early has not faded all the way. */
    if (psk_choice(effect, PSK_FADE) == PSK_OWN_LIFE && !ends_early)
        life = e->life;
    else if (!e->own_seed && psk_number(effect, PSK_LIFE_FALLOFF) == 0)
        life = fmax(psk_number(effect, PSK_LIFE), e->life);
    return psk_age_of(effect, life, age);
}

static psk_look look_at(const smooth_emitter *e, const psk_effect *effect, double at)
{
    uint64_t seed = e->own_seed ? psk_draw_birth(effect, e->own_seed).look_seed : 0;

    return psk_look_from(effect, NULL, seed, age_at(e, effect, at));
}

static double spread_of(const psk_effect *effect, psk_param param)
{
    return param ? fabs(psk_number(effect, psk_params[param].spread)) : 0;
}

/* Gives one number of a parameter the mean and variance that its draws have from 0 to `most`. */
static void clamp_range(psk_effect *effect, psk_param param, size_t part, double most)
{
    psk_param spread = psk_params[param].spread;
    double middles[4];
    double spreads[4];
    double mean = 0;
    double square = 0;

    for (size_t i = 0; i < 4; i++) {
        middles[i] = psk_part(effect, param, i);
        spreads[i] = fabs(psk_part(effect, spread, i));
    }
    if (middles[part] - spreads[part] >= 0 && middles[part] + spreads[part] <= most)
        return;
    for (size_t n = 0; n < RANGE_STEPS; n++) {
        double drawn =
            psk_clamp(middles[part] + spreads[part] * psk_grid_point(n, RANGE_STEPS), 0, most);

        mean += drawn / RANGE_STEPS;
        square += drawn * drawn / RANGE_STEPS;
    }
    middles[part] = mean;
    spreads[part] = psk_spread_of(square, mean);
    psk_set_numbers(effect, param, middles);
    psk_set_numbers(effect, spread, spreads);
}

static bool is_drawn_apart(const psk_effect *effect, psk_param start)
{
    psk_param end = psk_params[start].end;

    return effect->values[end] && effect->values[psk_params[end].spread];
}

/* The spread of a number whose two ends are drawn apart, as a share of it, part way through a life.
 */
static double spread_between_ends(const psk_effect *effect, psk_param start, size_t part, double at)
{
    psk_param end = psk_params[start].end;
    double middle = psk_mix(psk_part(effect, start, part), psk_part(effect, end, part), at);
    double spread = hypot((1 - at) * psk_part(effect, psk_params[start].spread, part),
                          at * psk_part(effect, psk_params[end].spread, part));

    return middle > 0 ? fmin(spread / middle, 1) : 0;
}

/* Godot cannot flip a sprite, so a range that crosses 0 becomes one from 0 to its farther end. */
static const psk_effect *without_flips(const smooth_emitter *e)
{
    psk_effect *effect = psk_shallow_copy(e->part->scene->arena, e->part->played);

    bool is_apart = is_drawn_apart(effect, PSK_SIZE) && !e->own_seed;

    if (is_apart) {
        clamp_range(effect, PSK_SIZE, 0, INFINITY);
        clamp_range(effect, PSK_SIZE_END, 0, INFINITY);
    }
    for (size_t i = is_apart ? 1 : 0; i < PSK_COUNT(factors) && !e->own_seed; i++) {
        double middle = fabs(psk_number(effect, factors[i]));
        double spread = spread_of(effect, factors[i]);

        if (spread > middle) {
            psk_set_number(effect, factors[i], (middle + spread) / 2);
            psk_set_number(effect, psk_params[factors[i]].spread, (middle + spread) / 2);
        }
    }
    return effect;
}

/* The spread of sizes half way through a life, as a share of the size. */
static double size_spread(const psk_effect *effect, double life)
{
    double all = 0;

    for (size_t i = 0; i < PSK_COUNT(factors); i++) {
        const psk_field *row = &psk_params[factors[i]];
        double middle = psk_number(effect, factors[i]);
        double spread =
            hypot(spread_of(effect, factors[i]), spread_of(effect, row->rate) * life / 2);
        bool is_one_axis = factors[i] == PSK_SCALE_X || factors[i] == PSK_SCALE_Y;

        if (row->rate)
            middle += psk_number(effect, row->rate) * life / 2;
        if (row->end && effect->values[row->end])
            middle = (middle + psk_number(effect, row->end)) / 2;
        if (row->end && is_drawn_apart(effect, factors[i]))
            all = hypot(all, spread_between_ends(effect, factors[i], 0, 0.5));
        else if (spread > 0)
            all = hypot(all, fmin(spread / fabs(middle), 1) / (is_one_axis ? 2 : 1));
    }
    return fmin(all, 1);
}

static void set_size(const smooth_emitter *e)
{
    const psk_effect *effect = without_flips(e);
    smooth_trace *across = smooth_new_trace(e);
    smooth_trace *down = smooth_new_trace(e);
    double largest = 0;
    bool splits = false;
    const double *unit = e->part->is_flat ? e->part->sprite : (const double[]){ 1, 1 };

    for (size_t i = 0; i < across->count; i++) {
        psk_look look = look_at(e, effect, across->stops[i].at);
        double width = across->stops[i].value[0] = fabs(look.width) / unit[0];
        double height = down->stops[i].value[0] = fabs(look.height) / unit[1];

        largest = fmax(largest, fmax(width, height));
        splits = splits || psk_differs(width, height);
    }
    for (size_t i = 0; i < across->count && largest > 0; i++) {
        across->stops[i].value[0] /= largest;
        down->stops[i].value[0] /= largest;
    }
    smooth_set_range(e, "scale_amount", largest,
                     e->own_seed ? 0 : largest * size_spread(effect, e->life));
    smooth_hide_after_life(e, across, 0);
    smooth_hide_after_life(e, down, 0);
    smooth_simplify(down);
    if (smooth_simplify(across) && !splits)
        smooth_set_curve(e, "scale_amount_curve", across);
    if (!splits)
        return;
    godot_set_bool(e->node, "split_scale", true);
    smooth_set_curve(e, "scale_curve_x", e->part->aligns ? down : across);
    smooth_set_curve(e, "scale_curve_y", e->part->aligns ? across : down);
}

/* Degrees to each side of its mean over which a particle may set off. */
static double launch_spread(const psk_effect *played)
{
    bool is_ring = psk_choice(played, PSK_SHAPE) == PSK_RING && psk_flag(played, PSK_OUTWARD);

    return is_ring ? 180 : fmin(fabs(psk_number(played, PSK_ARC)) / 2, 180);
}

bool smooth_launches_vary(const psk_effect *played)
{
    return launch_spread(played) > 0 || psk_acts(played, PSK_VELOCITY_SPREAD);
}

bool smooth_is_deflected(const psk_effect *played)
{
    return psk_any_acts(played, PSK_PARAMS(PSK_GRAVITY, PSK_ACCELERATION, PSK_ACCELERATION_SPREAD,
                                           PSK_RADIAL, PSK_RADIAL_SPREAD, PSK_TANGENTIAL,
                                           PSK_TANGENTIAL_SPREAD));
}

/* What a sprite's facing adds to its angle on average, where Godot does not align it. */
static double facing_of(const smooth_emitter *e)
{
    psk_birth birth = psk_draw_birth(e->part->played, e->own_seed);

    return e->part->is_flat ? psk_facing_angle((psk_facing)psk_choice(e->part->played, PSK_FACING),
                                               birth.heading, birth.velocity)
                            : 0;
}

static double angle_spread_of(const smooth_emitter *e)
{
    const psk_effect *played = e->part->played;
    bool faces = psk_acts(played, PSK_FACING) && e->part->is_flat;

    return hypot(spread_of(played, PSK_ANGLE), faces ? launch_spread(played) : 0);
}

/* First and last angles that are drawn apart make a range of spins. */
static double spin_spread_of(const smooth_emitter *e)
{
    const psk_effect *played = e->part->played;
    double ends = hypot(spread_of(played, PSK_ANGLE), spread_of(played, PSK_ANGLE_END));

    return hypot(spread_of(played, PSK_SPIN), played->values[PSK_ANGLE_END] ? ends / e->life : 0);
}

/* Godot's angle is angle * a curve + age * angular_velocity * a curve. A graph goes into the
 * term that has no spread, since a curve would multiply that too. */
static void set_turn(const smooth_emitter *e)
{
    const psk_effect *played = e->part->played;
    double sign = e->part->is_flat ? -1 : 1;
    double first = look_at(e, played, 0).angle;
    double spin = psk_number(played, PSK_SPIN);
    double angle_spread = e->own_seed ? 0 : angle_spread_of(e);
    double spin_spread = e->own_seed ? 0 : spin_spread_of(e);
    bool in_spin = angle_spread > 0;
    bool has_graph = psk_any_acts(played, PSK_PARAMS(PSK_ANGLE_CURVE, PSK_SPIN_ACCELERATION));
    double facing = facing_of(e);
    smooth_trace *trace = smooth_new_trace(e);

    if ((e->own_seed || played->values[PSK_ANGLE_END]) && !has_graph)
        spin = (look_at(e, played, 1).angle - first) / e->life;
    for (size_t i = 0; i < trace->count && has_graph; i++) {
        double at = fmax(trace->stops[i].at, 1e-6);
        double angle = look_at(e, played, at).angle;

        trace->stops[i].value[0] =
            in_spin ? (angle - first) / (at * e->life) : facing + angle - spin * at * e->life;
    }
    first += facing;
    if (has_graph && in_spin)
        spin = smooth_normalize(trace);
    else if (has_graph)
        first = smooth_normalize(trace);
    if (first != 0 || angle_spread > 0)
        smooth_set_range(e, "angle", sign * first, angle_spread);
    if (spin != 0 || spin_spread > 0)
        smooth_set_range(e, "angular_velocity", sign * spin, spin_spread);
    smooth_hide_after_life(e, trace, 1);
    if (has_graph && smooth_simplify(trace))
        smooth_set_curve(e, in_spin ? "angular_velocity_curve" : "angle_curve", trace);
}

/* The least and the greatest that a part of a colour, or the opacity, is at birth. */
static void ends_of(const psk_effect *effect, psk_param param, size_t part, double ends[2])
{
    double middle = psk_part(effect, param, part);
    double spread = fabs(psk_part(effect, psk_params[param].spread, part));

    ends[0] = psk_clamp(middle - spread, 0, 1);
    ends[1] = psk_clamp(middle + spread, 0, 1);
}

/* `draw` is from 0 to 1. The result is a share of the greatest. */
static double share_drawn(const psk_effect *effect, psk_param param, size_t part, double draw)
{
    double ends[2];

    ends_of(effect, param, part, ends);
    return ends[1] > 0 ? psk_mix(ends[0], ends[1], draw) / ends[1] : 1;
}

/* Godot's colour at birth multiplies the ramp, so the ramp has the top of each range. */
static const psk_effect *at_its_brightest(psk_arena *arena, const psk_effect *played)
{
    psk_effect *effect = psk_shallow_copy(arena, played);
    double first[4];
    double last[4];
    double ends[2];

    for (size_t i = 0; i < 4; i++) {
        ends_of(played, PSK_COLOR, i, ends);
        first[i] = ends[1];
        last[i] = psk_part(played, PSK_COLOR_END, i) / share_drawn(played, PSK_COLOR, i, 0.5);
    }
    psk_set_numbers(effect, PSK_COLOR, first);
    if (played->values[PSK_COLOR_END])
        psk_set_numbers(effect, PSK_COLOR_END, last);
    ends_of(played, PSK_OPACITY, 0, ends);
    psk_set_number(effect, PSK_OPACITY, ends[1]);
    return effect;
}

/* `ends` are the least and the greatest factor of each channel and of the opacity. */
static void set_initial_ramp(const smooth_emitter *e, double ends[COLOR_FACTORS][2], size_t count)
{
    /* Odd steps visit every stratum once, in another order for each channel. */
    static const size_t strides[] = { 1, 7, 5, 3, 11 };
    godot_stop stops[COLOR_DRAWS] = { 0 };

    for (size_t n = 0; n < count; n++) {
        double factors_drawn[PSK_COUNT(strides)];

        for (size_t i = 0; i < PSK_COUNT(strides); i++)
            factors_drawn[i] =
                psk_mix(ends[i][0], ends[i][1],
                        (double)((n * strides[i] + 6 * i) % count) / (double)(count - 1));
        stops[n].at = (double)n / (count == 2 ? 1 : COLOR_DRAWS);
        memcpy(stops[n].value, factors_drawn, sizeof stops[n].value);
        stops[n].value[3] *= factors_drawn[OPACITY_FACTOR];
    }

    godot_object *ramp = godot_add_gradient(e->part->scene, stops, count);

    if (count > 2)
        godot_set_integer(ramp, "interpolation_mode", 1);
    godot_set_resource(e->node, "color_initial_ramp", ramp);
}

static void set_color_spread(const smooth_emitter *e)
{
    const psk_effect *played = e->part->played;
    size_t count = psk_acts(played, PSK_COLOR_SPREAD) ? COLOR_DRAWS : 2;
    double ends[COLOR_FACTORS][2];

    if (count == 2 && !psk_acts(played, PSK_OPACITY_SPREAD))
        return;
    for (size_t i = 0; i < COLOR_FACTORS; i++) {
        ends[i][0] = i < OPACITY_FACTOR ? share_drawn(played, PSK_COLOR, i, 0)
                                        : share_drawn(played, PSK_OPACITY, 0, 0);
        ends[i][1] = 1;
    }
    set_initial_ramp(e, ends, count);
}

/* The spread of a channel or the opacity, as a share of its mean. */
static double relative_spread(const psk_effect *effect, size_t factor)
{
    if (factor == OPACITY_FACTOR) {
        double opacity = psk_number(effect, PSK_OPACITY);

        return opacity > 0 ? fmin(spread_of(effect, PSK_OPACITY) / opacity, 1) : 0;
    }

    double brightest =
        fmax(psk_part(effect, PSK_COLOR, factor), psk_part(effect, PSK_COLOR_END, factor));

    return fmin(spread_between_ends(effect, PSK_COLOR, factor, EARLY), BRIGHTEST / brightest - 1);
}

/* For two colours that are drawn apart: the ramp gets their means, and a factor spreads it. */
static const psk_effect *with_mean_colors(const smooth_emitter *e)
{
    psk_effect *effect = psk_shallow_copy(e->part->scene->arena, e->part->played);
    double ends[COLOR_FACTORS][2];
    bool varies = false;

    clamp_range(effect, PSK_OPACITY, 0, 1);
    for (size_t i = 0; i < 4; i++) {
        clamp_range(effect, PSK_COLOR, i, 1);
        clamp_range(effect, PSK_COLOR_END, i, 1);
    }
    for (size_t i = 0; i < COLOR_FACTORS; i++) {
        double spread = relative_spread(effect, i);

        ends[i][0] = psk_round(1 - spread, 3);
        ends[i][1] = psk_round(1 + spread, 3);
        varies = varies || spread > 0;
    }
    if (varies)
        set_initial_ramp(e, ends, COLOR_DRAWS);
    return effect;
}

static const psk_effect *with_parents_color(const smooth_emitter *e)
{
    const psk_effect *parent = e->part->parent->played;
    psk_birth birth = psk_draw_birth(parent, e->parent_seed);
    psk_look look = psk_look_at(parent, &birth, birth.life);

    return psk_born_with(e->part->scene->arena, e->part->played, look.color,
                         (const double[4]){ 0 });
}

static void set_team_color(const smooth_emitter *e, const psk_effect *effect, smooth_trace *colors)
{
    enum { UNUSED_VALUE = 1 };
    smooth_trace *shares = smooth_new_trace(e);

    for (size_t i = 0; i < colors->count; i++) {
        double faded = age_at(e, effect, colors->stops[i].at).faded;

        shares->stops[i].value[0] = godot_apply_team_color(effect, faded, colors->stops[i].value);
    }
    smooth_hide_after_life(e, shares, UNUSED_VALUE);
    smooth_simplify(shares);
    godot_set_team_share(e->part, e->node, shares->stops, shares->count);
}

static void set_color(const smooth_emitter *e)
{
    const psk_effect *effect = e->part->played;
    smooth_trace *trace = smooth_new_trace(e);

    if (e->parent_seed && psk_flag(effect, PSK_INHERIT_COLOR)) {
        effect = with_parents_color(e);
    } else if (!e->own_seed && is_drawn_apart(effect, PSK_COLOR)) {
        effect = with_mean_colors(e);
    } else if (!e->own_seed) {
        effect = at_its_brightest(e->part->scene->arena, effect);
        set_color_spread(e);
    }
    for (size_t i = 0; i < trace->count; i++) {
        psk_look look = look_at(e, effect, trace->stops[i].at);

        memcpy(trace->stops[i].value, look.color, sizeof look.color);
    }
    if (godot_has_team_color(effect))
        set_team_color(e, effect, trace);
    smooth_hide_after_life(e, trace, 3);
    /* A stop that red has no need of may be a corner for another team. */
    if (godot_has_team_color(effect) || smooth_simplify(trace))
        godot_set_resource(e->node, "color_ramp",
                           godot_add_gradient(e->part->scene, trace->stops, trace->count));
    else
        godot_set_color(e->node, "color", trace->stops[0].value);
}

void smooth_set_look(const smooth_emitter *e)
{
    set_size(e);
    if (e->part->aligns)
        godot_set_bool(e->node, "particle_flag_align_y", true);
    else
        set_turn(e);
    set_color(e);
}

static void mark_graphs(const godot_part *part)
{
    const psk_effect *played = part->played;

    for (const psk_param *param = smooth_graphs; *param; param++) {
        const psk_curve *graph = played->values[*param] ? played->values[*param]->curve : NULL;

        if (graph && (graph->value_jitter != 0 || graph->time_jitter != 0))
            godot_approximate(part, PSK_PARAMS(*param), "every particle follows the same graph");
        if (graph && !smooth_follows_graph(graph, psk_number(part->steady.effect, PSK_LIFE)))
            godot_approximate(part, PSK_PARAMS(*param),
                              "it has too many steps in a life, so it is sampled");
    }
    if (psk_number(played, PSK_SWINGS) > MOST_SWINGS)
        godot_approximate(part, PSK_PARAMS(PSK_SWINGS),
                          "it has too many swings in a life, so it is sampled");
    if (!psk_acts(played, PSK_LIFE_SPREAD) && !psk_acts(played, PSK_LIFE_FALLOFF))
        return;

    const char *how = "it is stretched over each particle's own life";

    for (const psk_param *param = smooth_graphs; *param; param++)
        if (played->values[*param] && played->values[*param]->curve &&
            !played->values[*param]->curve->is_over_life)
            godot_approximate(part, PSK_PARAMS(*param), how);
    godot_approximate(
        part, PSK_PARAMS(PSK_SPIN_ACCELERATION, PSK_SCALE_RATE, PSK_SCALE_X_RATE, PSK_SCALE_Y_RATE),
        how);
    if (psk_fades(played, PSK_SIZE) || psk_fades(played, PSK_COLOR))
        godot_approximate(part, PSK_PARAMS(PSK_FADE), how);
}

/* Whether a factor of the size is ever below 0. */
static bool flips(const godot_part *part, psk_param param)
{
    const psk_effect *played = part->played;
    const psk_field *row = &psk_params[param];
    double least = psk_number(played, param) - spread_of(played, param);
    double change =
        row->rate ? psk_number(played, row->rate) * psk_number(part->steady.effect, PSK_LIFE) : 0;
    const psk_value *graph = played->values[row->curve];

    if (played->values[row->end])
        change = psk_number(played, row->end) - psk_number(played, param);
    if (graph && graph->curve)
        PSK_EACH (point, graph->curve->points)
            least = fmin(least, point->value[0]);
    return least < 0 || least + change < -1e-9;
}

static void mark_size(const godot_part *part)
{
    const psk_effect *played = part->played;
    const char *joined = "Godot has one spread, which is a share of the whole size";

    for (size_t i = 0; i < PSK_COUNT(factors); i++) {
        const psk_field *row = &psk_params[factors[i]];
        const psk_param all[] = { factors[i], row->spread, row->rate ? row->rate : row->end,
                                  row->curve, PSK_NO_PARAM };

        if (!(row->end && is_drawn_apart(played, factors[i])) && flips(part, factors[i]))
            godot_approximate(part, all, "Godot cannot flip a sprite, so it loses its sign");
    }
    godot_approximate(part,
                      PSK_PARAMS(PSK_SCALE_X_SPREAD, PSK_SCALE_Y_SPREAD, PSK_SCALE_RATE_SPREAD,
                                 PSK_SCALE_X_RATE_SPREAD, PSK_SCALE_Y_RATE_SPREAD),
                      joined);

    bool both = psk_acts(played, PSK_SIZE_SPREAD) && psk_acts(played, PSK_SCALE_SPREAD);
    bool fades = psk_change_of(played, PSK_SIZE, 0) != 0;

    if (psk_number(played, PSK_SIZE_END_SPREAD) != 0)
        godot_approximate(part, PSK_PARAMS(PSK_SIZE_END_SPREAD), joined);
    if (both || fades || is_drawn_apart(played, PSK_SIZE))
        godot_approximate(part, PSK_PARAMS(PSK_SIZE_SPREAD), joined);
    if (both || psk_acts(played, PSK_SCALE_RATE))
        godot_approximate(part, PSK_PARAMS(PSK_SCALE_SPREAD), joined);
}

static void mark_facing(const godot_part *part)
{
    const psk_effect *played = part->played;
    bool follows = psk_choice(played, PSK_FACING) == PSK_ALONG_FLIGHT;
    bool curves = smooth_is_deflected(played) || psk_choice(played, PSK_SHAPE) == PSK_ORBIT;

    if (!part->aligns && (smooth_launches_vary(played) || (follows && curves)))
        godot_approximate(
            part, PSK_PARAMS(PSK_FACING),
            "a sprite's angle is picked from the same range, but no longer follows its direction");
}

static void mark_last_angle(const godot_part *part)
{
    const psk_effect *played = part->played;
    const char *how = "the turn from the first angle to the last becomes a range of spins";

    if (!played->values[PSK_ANGLE_END])
        return;
    godot_approximate(part, PSK_PARAMS(PSK_ANGLE_SPREAD, PSK_ANGLE_END_SPREAD), how);
    if (psk_fades(played, PSK_ANGLE) && psk_acts(played, PSK_LIFE_SPREAD))
        godot_approximate(part, PSK_PARAMS(PSK_ANGLE_END), "it spins as fast as for a mean life");
}

static void mark_turn(const godot_part *part)
{
    const psk_effect *played = part->played;
    const psk_param *turns =
        PSK_PARAMS(PSK_ANGLE, PSK_ANGLE_SPREAD, PSK_SPIN, PSK_SPIN_SPREAD, PSK_ANGLE_CURVE);
    bool is_turned = psk_any_acts(played, turns);

    mark_facing(part);
    mark_last_angle(part);
    if (psk_any_acts(played, PSK_PARAMS(PSK_ANGLE_CURVE, PSK_SPIN_ACCELERATION)) &&
        (psk_acts(played, PSK_ANGLE_SPREAD) || psk_acts(played, PSK_FACING)))
        godot_approximate(part, PSK_PARAMS(PSK_SPIN_SPREAD),
                          "it grows and shrinks with the angle's graph");
    godot_drop(part, PSK_PARAMS(PSK_PIVOT),
               is_turned ? "Godot turns a sprite about its centre" : "the sprite does not turn");
}

void smooth_mark_look(const godot_part *part)
{
    const psk_effect *played = part->played;
    double opacity = psk_number(played, PSK_OPACITY);
    double spread = spread_of(played, PSK_OPACITY);

    godot_approximate(part, PSK_PARAMS(PSK_COLOR_SPREAD), "becomes 16 colours from the range");
    for (size_t i = 0; i < 4; i++)
        if (psk_part(played, PSK_COLOR_END_SPREAD, i) != 0)
            godot_approximate(part, PSK_PARAMS(PSK_COLOR_END_SPREAD),
                              "Godot has one spread of colour, which multiplies the whole ramp");
    if (opacity - spread < -1e-9 || opacity + spread > 1 + 1e-9)
        godot_approximate(part, PSK_PARAMS(PSK_OPACITY_SPREAD),
                          "the range is clamped to between 0 and 1");
    mark_size(part);
    mark_turn(part);
    mark_graphs(part);
}

static bool group_acts(const psk_effect *played, psk_param_group group, const psk_param *but)
{
    PSK_EACH_PARAM (param) {
        const psk_param *other = but;

        while (*other && *other != param)
            other++;
        if (psk_params[param].group == group && !*other && psk_acts(played, param))
            return true;
    }
    return false;
}

static void unset_each(godot_object *node, const char *const *names)
{
    for (; *names; names++)
        godot_unset(node, *names);
}

void godot_add_smooth_look(godot_part *part)
{
    const psk_effect *played = part->played;
    const char *how =
        "the effect steps in ticks, so each fitted emitter stretches it over its own lifetime";
    const psk_param *sizes = PSK_PARAMS(PSK_SIZE, PSK_SIZE_END);
    bool sized = group_acts(played, PSK_SIZING, sizes);
    bool turned = group_acts(played, PSK_ROTATION, PSK_PARAMS(PSK_PIVOT));
    bool colored =
        group_acts(played, PSK_COLORING,
                   PSK_PARAMS(PSK_COLOR, PSK_COLOR_END, PSK_FADE, PSK_SWINGS, PSK_TEAM_COLOR,
                              PSK_TEAM_COLOR_END, PSK_INHERIT_COLOR, PSK_DAYLIT));
    double life = psk_number(part->steady.effect, PSK_LIFE);

    if (life <= 0 || part->emitters.count == 0 || !(sized || turned || colored))
        return;
    PSK_EACH (node, part->emitters) {
        smooth_emitter e = { .part = part, .node = *node, .life = life, .span = life };

        unset_each(*node, PSK_WORDS("scale_amount_curve", "color", "color_ramp"));
        smooth_set_look(&e);
    }
    smooth_mark_look(part);
    for (const psk_param *start = PSK_PARAMS(PSK_SIZE, PSK_COLOR); *start; start++)
        if (psk_fades(played, *start))
            godot_approximate(part, PSK_PARAMS(psk_params[*start].end, PSK_FADE, PSK_SWINGS), how);
    godot_approximate(part, PSK_PARAMS(PSK_SCALE_RATE, PSK_SCALE_X_RATE, PSK_SCALE_Y_RATE), how);
    godot_approximate(part, smooth_graphs, how);
}
