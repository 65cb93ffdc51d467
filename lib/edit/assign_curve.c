/* Assignments to a curve, which is written as psdump shows it: `0 -> 1 in 0.2 s -> 0 in 0.8 s`. */
#include "edit/draft.h"

#include "diag/limits.h"

#include <stdlib.h>

#define ARROW "->"
#define BEFORE_TIME " in "

static const char *assign_point(psk_arena *arena, const psk_assignment *a, psk_type type,
                                psk_point *point)
{
    psk_type of_point = type == PSK_TYPE_CURVE ? PSK_TYPE_NUMBER : PSK_TYPE_COLOR;

    return psk_assign_numbers(arena, a, of_point, NULL, point->value, psk_width_of(of_point));
}

/* The texts of the points. */
static psk_strings split_points(psk_arena *arena, const char *text)
{
    psk_strings points = { 0 };

    for (const char *arrow; (arrow = strstr(text, ARROW)); text = arrow + strlen(ARROW))
        PSK_PUSH(arena, points, psk_trimmed(arena, text, arrow));
    PSK_PUSH(arena, points, psk_trimmed(arena, text, text + strlen(text)));
    return points;
}

/* With as many points, each starts as the old one. Otherwise they share the old length evenly. */
static psk_point usual_point(const psk_curve *old, size_t index, size_t count)
{
    double length = old && psk_curve_length(old) > 0 ? psk_curve_length(old) : 1;

    if (old && old->points.count == count)
        return old->points.items[index];
    return (psk_point){ .value[3] = 1, .seconds = index > 0 ? length / (double)(count - 1) : 0 };
}

/* Reads `0.5 s`, `50% of life` or `0.5 of life`. */
static bool read_time(const char *text, double *time, bool *is_over_life)
{
    char *unit;

    *time = strtod(text, &unit);
    if (unit == text || !(*time >= 0 && *time <= PSK_LARGEST_ASSIGNED))
        return false;
    unit += strspn(unit, " ");
    *is_over_life = psk_equal(unit, "of life") || psk_equal(unit, "% of life");
    if (*unit == '%')
        *time /= 100;
    return *is_over_life || psk_equal(unit, "s");
}

static const char *replace_curve(psk_arena *arena, const psk_assignment *a, psk_type type,
                                 psk_value *value)
{
    const psk_curve *old = value->curve;
    psk_strings texts = split_points(arena, a->text);
    psk_curve curve = old ? *old : (psk_curve){ .is_over_life = true };
    bool has_times = strstr(a->text, BEFORE_TIME);

    if (texts.count < 2 || texts.count > PSK_MAX_GRAPH_POINTS)
        return type == PSK_TYPE_CURVE
                   ? "it takes a curve in quotes, such as '0 -> 1 -> 0.5'"
                   : "it takes a curve in quotes, such as 'yellow -> red -> #00000000'";
    curve.points.items = NULL;
    curve.points.count = curve.points.capacity = 0;
    for (size_t i = 0; i < texts.count; i++) {
        const char *in = strstr(texts.items[i], BEFORE_TIME);
        psk_assignment own = { a->name, '=',
                               in ? psk_trimmed(arena, texts.items[i], in) : texts.items[i] };
        psk_point point = usual_point(old, i, texts.count);
        bool was_over_life = curve.is_over_life;

        if ((in != NULL) != (has_times && i > 0) ||
            (in && !read_time(in + strlen(BEFORE_TIME), &point.seconds, &curve.is_over_life)) ||
            (i > 1 && curve.is_over_life != was_over_life))
            return "give every point but the first a time, or none; write them all as \"in 0.5 s\" "
                   "or all as \"in 50% of life\"";

        const char *fault = assign_point(arena, &own, type, &point);

        if (fault)
            return psk_concat(arena, "for each point, ", fault, "");
        psk_add_point(arena, &curve, point.value, PSK_COUNT(point.value), point.seconds);
    }
    value->curve = psk_copy(arena, &curve, sizeof curve);
    return NULL;
}

const char *psk_assign_curve(psk_arena *arena, const psk_assignment *a, psk_type type,
                             psk_value *value)
{
    if (a->op == '=')
        return replace_curve(arena, a, type, value);

    psk_curve *curve = psk_scaled_curve(arena, value->curve, 1);
    const char *fault = NULL;

    PSK_EACH (point, curve->points)
        if (!fault)
            fault = assign_point(arena, a, type, point);
    value->curve = curve;
    return fault;
}
