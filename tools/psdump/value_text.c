/* A value for the table: in psdump's units, and in the file's own words. */
#include "psdump/rows.h"

#include "base/number.h"

#include <math.h>
#include <stdlib.h>

enum {
    COLOR_DIGITS = 3,     /* as fine as a channel of 8 bits */
    LONGEST_EXTRA = 200,  /* bytes */
    LONGEST_WRITTEN = 24, /* bytes; a curve is not spelled out a second time */
};

static void put_rounded(psk_text *out, const char *text)
{
    while (*text) {
        char *end = NULL;

        if (psk_is_digit(*text)) {
            psk_put(out, psk_digits(strtod(text, &end), COLOR_DIGITS).text);
            text = end;
        } else {
            psk_put_char(out, *text++);
        }
    }
}

static bool is_zero(const psk_datum *value)
{
    for (size_t i = 0; i < value->width; i++)
        if (value->numbers[i] != 0)
            return false;
    return true;
}

const char *psdump_value_text(psk_arena *arena, const psk_property *property,
                              const psk_datum *value, const psk_datum *spread, bool is_rounded)
{
    bool is_color = value->width == 4;
    bool varies = spread && !is_zero(spread);
    const char *shown =
        varies ? psk_concat(arena, value->shown, " ± ", spread->shown) : value->shown;
    const double *n = value->numbers;
    psk_text text = { .arena = arena };

    if (property->since == 0 && strlen(shown) > LONGEST_EXTRA)
        return psk_sprintf(arena, "%.*s… (--format json has all of it)", LONGEST_EXTRA, shown);
    if (is_color && is_rounded)
        put_rounded(&text, shown);
    else
        psk_put(&text, shown);
    if (property->unit && isfinite(n[0]))
        psk_putf(&text, " %s", property->unit);
    if (is_color && value->form == PSK_AS_NUMBERS && !property->middle)
        psk_putf(&text, "  #%02x%02x%02x", psk_to_byte(n[0]), psk_to_byte(n[1]), psk_to_byte(n[2]));
    return psk_string(&text);
}

/* Whether the file's text would tell the reader nothing new, as with "0.50" for 0.5. */
static bool is_written_as_shown(const psk_datum *value)
{
    const char *at = value->written;

    if (psk_equal(at, value->shown) || value->form != PSK_AS_NUMBERS)
        return psk_equal(at, value->shown);
    for (size_t i = 0; i < value->width; i++) {
        char *end = NULL;

        if (!psk_nearly_equal(strtod(at, &end), value->numbers[i]))
            return false;
        at = end + strspn(end, ", ");
    }
    return true;
}

const char *psdump_field_text(psk_arena *arena, const psk_datum *value)
{
    if (!*value->written || strlen(value->written) > LONGEST_WRITTEN)
        return value->source_name;
    return psk_concat(arena, value->source_name, " ", value->written);
}

static void put_source(psk_text *out, const psk_datum *value, bool with_text)
{
    psk_put(out, out->size > 0 ? ", " : "");
    psk_put(out, with_text ? psdump_field_text(out->arena, value) : value->source_name);
}

static void put_sources(psk_text *out, const psk_property *property, const psk_datum *value)
{
    /* What no file has a name for goes by the parameter's. */
    if (value->is_written || !psk_equal(value->source_name, property->name))
        put_source(out, value, value->is_written && !is_written_as_shown(value));
    for (size_t i = 0; i < value->cause_count; i++)
        put_source(out, value->causes[i], true);
}

const char *psdump_source_text(psk_arena *arena, const psk_property *property,
                               const psk_datum *value, const psk_datum *spread)
{
    psk_text text = { .arena = arena };

    put_sources(&text, property, value);
    if (spread && !psk_equal(spread->source_name, value->source_name))
        put_sources(&text, property->spread, spread);
    return psk_string(&text);
}
