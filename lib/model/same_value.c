/* Comparing values, with each other and with a field's fallback. */
#include "model/value.h"

#include "base/number.h"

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
    bool is_compound = value->curve || value->type == PSK_TYPE_JSON ||
                       value->type == PSK_TYPE_LINES || value->type == PSK_TYPE_FLIPBOOKS;

    if (!field->fallback || is_compound || (field->flags & PSK_ALWAYS_MATTERS))
        return psk_does_nothing(field, value);
    if (value->text == field->fallback)
        return true;

    psk_value fallback = psk_parse_value(field, field->fallback);

    return psk_same_value(value, &fallback);
}
