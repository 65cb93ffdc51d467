/* A value as text, for people. */
#include "model/value.h"

#include "base/number.h"
#include "diag/findings.h"
#include "syntax/json_copy.h"

#include <inttypes.h>
#include <math.h>

const char *const psk_origin_names[] = {
    [PSK_FROM_FILE] = "file",
    [PSK_FROM_OVERRIDE] = "override",
    [PSK_FROM_DEFAULT] = "engine default",
    [PSK_FROM_ASSUMPTION] = "assumed",
    [PSK_FROM_ENGINE] = "engine",
};

int psk_digits_for(const psk_value *value)
{
    return value->origin == PSK_FROM_ENGINE ? PSK_DIGITS_DERIVED : PSK_DIGITS_WRITTEN;
}

static void put_numbers(psk_text *text, const double *numbers, size_t count, int digits)
{
    for (size_t i = 0; i < count; i++) {
        psk_put(text, i > 0 ? ", " : "");
        psk_put(text, psk_digits(numbers[i], digits).text);
    }
}

static void put_curve(psk_text *text, const psk_curve *curve, size_t width, int digits)
{
    PSK_EACH (point, curve->points) {
        psk_put(text, point == curve->points.items ? "" : " -> ");
        put_numbers(text, point->value, width, digits);
        if (point == curve->points.items)
            continue;
        if (curve->is_over_life)
            psk_putf(text, " in %s%% of life", psk_digits(100 * point->seconds, digits).text);
        else
            psk_putf(text, " in %s s", psk_digits(point->seconds, digits).text);
    }
    if (curve->is_stepped)
        psk_put(text, " (stepped)");
    if (curve->value_jitter != 0 || curve->time_jitter != 0)
        psk_putf(text, " (values ± %g%%, times ± %g%%)", 100 * curve->value_jitter,
                 100 * curve->time_jitter);
}

static void put_lines(psk_text *text, const psk_polylines *lines, int digits)
{
    PSK_EACH (line, *lines) {
        psk_put(text, line == lines->items ? "" : "; ");
        PSK_EACH (point, *line) {
            psk_put(text, point == line->items ? "" : " -> ");
            put_numbers(text, point->n, 2, digits);
        }
    }
}

static void put_flipbook(psk_text *text, const psk_flipbook *flipbook, int digits)
{
    PSK_EACH (frame, flipbook->frames) {
        psk_putf(text, "%s%s", frame == flipbook->frames.items ? "" : " -> ", frame->path);
        if (frame->count != 1)
            psk_putf(text, " x%zu", frame->count);
    }
    if (flipbook->rate != 0)
        psk_putf(text, " at %s frames/s", psk_digits(flipbook->rate, digits).text);
    if (flipbook->loops)
        psk_put(text, " (loops)");
}

static void put_flipbooks(psk_text *text, const psk_flipbooks *flipbooks, int digits)
{
    PSK_EACH (flipbook, *flipbooks) {
        psk_put(text, flipbook == flipbooks->items ? "" : "; ");
        put_flipbook(text, flipbook, digits);
    }
}

/* The checksum tells two of one size apart. */
static const char *show_embedded(psk_arena *arena, const char *data)
{
    psk_content content = psk_content_of(data, strlen(data));

    return psk_sprintf(arena, "%zu characters, checksum %08" PRIx32, content.size,
                       (uint32_t)psk_digest(&content));
}

const char *psk_show_value(psk_arena *arena, const psk_value *value, int digits)
{
    psk_text text = { .arena = arena };

    if (value->is_embedded && *value->text)
        return show_embedded(arena, value->text);
    if (psk_is_text_type(value->type))
        return *value->text || value->type != PSK_TYPE_PATH ? value->text : "none";
    if (value->type == PSK_TYPE_BOOL)
        return value->n[0] != 0 ? "true" : "false";
    if (value->type == PSK_TYPE_JSON)
        psk_put(&text, psk_json_text_of(arena, value->node));
    else if (value->curve)
        put_curve(&text, value->curve, psk_width_of(value->type), digits);
    else if (value->type == PSK_TYPE_LINES)
        put_lines(&text, psk_lines_in(value), digits);
    else if (value->type == PSK_TYPE_FLIPBOOKS)
        put_flipbooks(&text, psk_flipbooks_in(value), digits);
    else if (isinf(value->n[0]))
        return "unlimited";
    else
        put_numbers(&text, value->n, psk_width_of(value->type), digits);
    return psk_string(&text);
}

const char *psk_show_written(psk_arena *arena, const psk_value *value)
{
    psk_text text = { .arena = arena };

    if (value->is_embedded)
        return psk_show_value(arena, value, PSK_DIGITS_DERIVED);
    if (value->written)
        return value->written;
    if (value->node && value->type != PSK_TYPE_JSON && !value->curve && !value->lines &&
        !value->flipbooks) {
        psk_put(&text, value->node->text);
        PSK_EACH_CHILD (part, value->node)
            psk_putf(&text, "%s%s", text.size > 0 && *part->text ? ", " : "", part->text);
    }
    return text.size > 0 ? psk_string(&text) : psk_show_value(arena, value, PSK_DIGITS_DERIVED);
}
