#include "model/value.h"

#include "base/number.h"

#include <math.h>

void psk_add_point(psk_arena *arena, psk_curve *curve, const double *value, size_t width,
                   double seconds)
{
    psk_point point = { .seconds = seconds, .reached = psk_curve_length(curve) + seconds };

    memcpy(point.value, value, width * sizeof *value);
    PSK_PUSH(arena, curve->points, point);
}

double psk_curve_length(const psk_curve *curve)
{
    return curve->points.count > 0 ? curve->points.items[curve->points.count - 1].reached : 0;
}

void psk_curve_at(const psk_curve *curve, double seconds, double value[4])
{
    const psk_point *points = curve->points.items;
    double length = psk_curve_length(curve);
    double time = seconds > length && length > 0 ? fmod(seconds, length) : seconds;
    size_t before = 0;
    size_t after = curve->points.count - 1;

    if (curve->is_over_life)
        time = psk_clamp(seconds, 0, length);
    while (after - before > 1) {
        size_t middle = (before + after) / 2;

        if (points[middle].reached <= time)
            before = middle;
        else
            after = middle;
    }

    double share =
        points[after].seconds > 0 ? (time - points[before].reached) / points[after].seconds : 1;

    if (curve->is_stepped)
        share = time >= points[after].reached;
    for (size_t i = 0; i < 4; i++)
        value[i] = psk_mix(points[before].value[i], points[after].value[i], share);
}

psk_curve *psk_scaled_curve(psk_arena *arena, const psk_curve *curve, double factor)
{
    psk_curve *scaled = psk_copy(arena, curve, sizeof *curve);

    scaled->points.items =
        psk_copy(arena, curve->points.items, curve->points.count * sizeof(psk_point));
    scaled->points.capacity = curve->points.count;
    PSK_EACH (point, scaled->points)
        for (size_t i = 0; i < 4; i++)
            point->value[i] *= factor;
    return scaled;
}

const psk_polylines *psk_lines_in(const psk_value *value)
{
    static const psk_polylines none = { 0 };

    return value && value->lines ? value->lines : &none;
}

const psk_flipbooks *psk_flipbooks_in(const psk_value *value)
{
    static const psk_flipbooks none = { 0 };

    return value && value->flipbooks ? value->flipbooks : &none;
}

bool psk_is_still(const psk_flipbook *flipbook)
{
    return flipbook->frames.count == 1 && flipbook->frames.items[0].count == 1 &&
           flipbook->rate == 0 && !flipbook->loops;
}

psk_value psk_parse_value(const psk_field *field, const char *text)
{
    psk_value value = { .type = field->type, .text = text, .written = text };

    if (field->type == PSK_TYPE_BOOL)
        value.n[0] = psk_equal(text, "true");
    else if (field->type == PSK_TYPE_CHOICE)
        value.n[0] = psk_index_of(field->choices, text);
    else if (field->type == PSK_TYPE_NUMBER || field->type == PSK_TYPE_INTEGER)
        psk_parse_number(text, &value.n[0]);
    return value;
}

static bool same_numbers(const double *a, const double *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!psk_nearly_equal(a[i], b[i]))
            return false;
    return true;
}

static bool same_curve(const psk_curve *a, const psk_curve *b)
{
    if (a->points.count != b->points.count || a->is_over_life != b->is_over_life ||
        a->is_stepped != b->is_stepped || !psk_nearly_equal(a->value_jitter, b->value_jitter) ||
        !psk_nearly_equal(a->time_jitter, b->time_jitter))
        return false;
    for (size_t i = 0; i < a->points.count; i++)
        if (!same_numbers(a->points.items[i].value, b->points.items[i].value, 4) ||
            !psk_nearly_equal(a->points.items[i].seconds, b->points.items[i].seconds))
            return false;
    return true;
}

static bool same_line(const psk_polyline *a, const psk_polyline *b)
{
    bool same = a->count == b->count;

    for (size_t i = 0; same && i < a->count; i++)
        same = same_numbers(a->items[i].n, b->items[i].n, 2);
    return same;
}

static bool same_lines(const psk_polylines *a, const psk_polylines *b)
{
    bool same = a->count == b->count;

    for (size_t i = 0; same && i < a->count; i++)
        same = same_line(&a->items[i], &b->items[i]);
    return same;
}

static bool same_flipbook(const psk_flipbook *a, const psk_flipbook *b)
{
    bool same = a->frames.count == b->frames.count && a->loops == b->loops &&
                psk_nearly_equal(a->rate, b->rate);

    for (size_t i = 0; same && i < a->frames.count; i++)
        same = a->frames.items[i].count == b->frames.items[i].count &&
               psk_equal(a->frames.items[i].path, b->frames.items[i].path);
    return same;
}

static bool same_flipbooks(const psk_flipbooks *a, const psk_flipbooks *b)
{
    bool same = a->count == b->count;

    for (size_t i = 0; same && i < a->count; i++)
        same = same_flipbook(&a->items[i], &b->items[i]);
    return same;
}

static bool same_json(const psk_node *a, const psk_node *b)
{
    if (a->kind != b->kind || !psk_equal(a->text, b->text))
        return false;
    for (a = a->first, b = b->first; a && b; a = a->next, b = b->next)
        if (!psk_equal(a->name, b->name) || !same_json(a, b))
            return false;
    return !a && !b;
}

bool psk_same_value(const psk_value *a, const psk_value *b)
{
    if (a->type != b->type)
        return false;
    if (psk_is_text_type(a->type))
        return psk_equal(a->text, b->text);
    if (a->curve && b->curve)
        return same_curve(a->curve, b->curve);
    if (a->type == PSK_TYPE_LINES)
        return same_lines(psk_lines_in(a), psk_lines_in(b));
    if (a->type == PSK_TYPE_FLIPBOOKS)
        return same_flipbooks(psk_flipbooks_in(a), psk_flipbooks_in(b));
    if (a->type == PSK_TYPE_JSON)
        return same_json(a->node, b->node);
    return same_numbers(a->n, b->n, psk_width_of(a->type));
}

bool psk_is_plain(const psk_field *field, const psk_value *value)
{
    if ((field->flags & PSK_ALWAYS_MATTERS) || value->curve || value->type == PSK_TYPE_JSON)
        return false;
    if (value->type == PSK_TYPE_LINES || value->type == PSK_TYPE_FLIPBOOKS)
        return psk_lines_in(value)->count == 0 && psk_flipbooks_in(value)->count == 0;
    if (field->fallback && value->text == field->fallback)
        return true;
    if (field->fallback) {
        psk_value fallback = psk_parse_value(field, field->fallback);

        return psk_same_value(value, &fallback);
    }
    if (value->type == PSK_TYPE_TEXT || value->type == PSK_TYPE_PATH)
        return !*value->text;
    for (size_t i = 0; i < psk_width_of(value->type); i++)
        if (value->n[i] != field->plain)
            return false;
    return true;
}

bool psk_is_written(const psk_value *value)
{
    return value->origin == PSK_FROM_FILE || value->origin == PSK_FROM_OVERRIDE;
}
