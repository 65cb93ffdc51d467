/* Values over a particle's life, on their way to Godot's curves and gradients. */
#include "formats/godot/smooth.h"

#include <math.h>
#include <stdlib.h>

/* The share of a life over which a value jumps. */
#define JUMP 1e-4
/* Of the largest value: what a stop must add to be worth keeping. */
#define TOLERANCE 0.003

enum { EVEN_STEPS = 48, MOST_CORNERS = 80 };

const psk_param smooth_graphs[] = { PSK_SCALE_CURVE, PSK_SCALE_X_CURVE, PSK_SCALE_Y_CURVE,
                                    PSK_ANGLE_CURVE, PSK_COLOR_CURVE,   PSK_OPACITY_CURVE,
                                    PSK_NO_PARAM };

_Static_assert(EVEN_STEPS + 3 + PSK_COUNT(smooth_graphs) * MOST_CORNERS <= SMOOTH_MOST_SAMPLES,
               "a trace holds the even steps, and the corners of each graph and of the swings");

static void add_moment(smooth_trace *trace, double at)
{
    if (at > 0 && at < 1)
        trace->stops[trace->count++].at = at;
}

bool smooth_follows_graph(const psk_curve *graph, double life)
{
    double length = psk_curve_length(graph);
    size_t most = graph->is_stepped ? MOST_CORNERS / 2 : MOST_CORNERS;
    size_t corners = 0;

    if (graph->is_over_life)
        return graph->points.count <= most;
    if (length < life)
        return length <= 0 || ceil(life / length) * (double)graph->points.count <= (double)most;
    PSK_EACH (point, graph->points)
        corners += point->reached < life;
    return corners <= most;
}

static void add_corners(smooth_trace *trace, const psk_curve *graph, double life)
{
    double length = psk_curve_length(graph);

    if (length <= 0 || !smooth_follows_graph(graph, life))
        return;
    if (graph->is_over_life)
        life = 1;
    for (int round = 0; round * length < life && (round == 0 || !graph->is_over_life); round++) {
        PSK_EACH (point, graph->points) {
            double at = (round * length + point->reached) / life;

            bool is_end = point->reached == length && !graph->is_over_life;

            /* Each side of a jump needs a stop. A graph that repeats jumps back at its end. */
            if (is_end || graph->is_stepped)
                add_moment(trace, at - JUMP);
            if (!is_end)
                add_moment(trace, graph->is_stepped || (point->reached == 0 && round > 0)
                                      ? at + JUMP
                                      : at);
        }
    }
}

static int by_moment(const void *a, const void *b)
{
    double first = ((const godot_stop *)a)->at;
    double second = ((const godot_stop *)b)->at;

    return (first > second) - (first < second);
}

smooth_trace *smooth_new_trace(const smooth_emitter *e)
{
    const psk_effect *played = e->part->played;
    smooth_trace *trace = PSK_NEW(e->part->scene->arena, smooth_trace);
    double turns = 2 * psk_number(played, PSK_SWINGS);

    for (int step = 0; step <= EVEN_STEPS; step++)
        trace->stops[trace->count++].at = (double)step / EVEN_STEPS;
    for (const psk_param *graph = smooth_graphs; *graph; graph++)
        if (played->values[*graph] && played->values[*graph]->curve)
            add_corners(trace, played->values[*graph]->curve, e->life);
    for (int turn = 1; turn < turns && turns <= MOST_CORNERS; turn++)
        add_moment(trace, turn / turns);
    psk_sort(trace->stops, trace->count, sizeof *trace->stops, by_moment);
    return trace;
}

void smooth_hide_after_life(const smooth_emitter *e, smooth_trace *trace, size_t value)
{
    double seen = e->life / e->span;

    if (seen > 1 - 2 * JUMP)
        return;
    for (size_t i = 0; i < trace->count; i++)
        trace->stops[i].at *= seen;

    godot_stop hidden = trace->stops[trace->count - 1];

    hidden.value[value] = 0;
    hidden.at = seen + JUMP;
    trace->stops[trace->count++] = hidden;
    hidden.at = 1;
    trace->stops[trace->count++] = hidden;
}

/* How far a stop lies from the line between two others. */
static double stray(const godot_stop *stop, const godot_stop *from, const godot_stop *to)
{
    double share = to->at > from->at ? (stop->at - from->at) / (to->at - from->at) : 0;
    double most = 0;

    for (size_t i = 0; i < 4; i++)
        most = fmax(
            most, fabs(from->value[i] + (to->value[i] - from->value[i]) * share - stop->value[i]));
    return most;
}

static void choose_stops(const smooth_trace *trace, size_t first, size_t last, bool *chosen)
{
    size_t farthest = first;
    double most = TOLERANCE;

    for (size_t i = first + 1; i < last; i++) {
        double distance = stray(&trace->stops[i], &trace->stops[first], &trace->stops[last]);

        if (distance > most) {
            most = distance;
            farthest = i;
        }
    }
    chosen[first] = chosen[last] = true;
    if (farthest == first)
        return;
    choose_stops(trace, first, farthest, chosen);
    choose_stops(trace, farthest, last, chosen);
}

bool smooth_simplify(smooth_trace *trace)
{
    bool chosen[SMOOTH_MOST_SAMPLES] = { false };
    size_t count = 0;

    choose_stops(trace, 0, trace->count - 1, chosen);
    for (size_t i = 0; i < trace->count; i++)
        if (chosen[i])
            trace->stops[count++] = trace->stops[i];
    trace->count = count;
    return count > 2 || stray(&trace->stops[1], trace->stops, trace->stops) > 1e-6;
}

double smooth_normalize(smooth_trace *trace)
{
    double largest = 0;

    for (size_t i = 0; i < trace->count; i++)
        if (fabs(trace->stops[i].value[0]) > fabs(largest))
            largest = trace->stops[i].value[0];
    for (size_t i = 0; i < trace->count; i++)
        trace->stops[i].value[0] = largest != 0 ? trace->stops[i].value[0] / largest : 1;
    return largest;
}

void smooth_set_curve(const smooth_emitter *e, const char *name, const smooth_trace *trace)
{
    godot_set_resource(e->node, name, godot_add_curve(e->part->scene, trace->stops, trace->count));
}

void smooth_set_range(const smooth_emitter *e, const char *name, double middle, double spread)
{
    psk_arena *arena = e->part->scene->arena;

    godot_set_number(e->node, psk_concat(arena, name, "_min", ""), middle - fabs(spread));
    godot_set_number(e->node, psk_concat(arena, name, "_max", ""), middle + fabs(spread));
}
