#include "base/json_tree.h"

#include "base/number.h"

#include <jansson.h>
#include <math.h>

static void release_value(void *value)
{
    json_decref(value);
}

psk_json_tree psk_json_new(psk_arena *arena, const char *format, ...)
{
    psk_cleanup *root = psk_defer(arena, release_value);
    va_list arguments;

    va_start(arguments, format);
    root->resource = json_vpack_ex(NULL, 0, format, arguments);
    va_end(arguments);
    if (!root->resource)
        psk_out_of_memory(arena);
    return (psk_json_tree){
        .arena = arena, .value = root->resource, .root = root, .digits = PSK_DIGITS_STORED
    };
}

const char *psk_json_text(psk_arena *arena, const char *text)
{
    size_t size = strlen(text);

    return psk_is_ascii(text, size) ? text : psk_valid_utf8(arena, text, size);
}

/* A place for a value. Fixing the key may unwind, so this comes before the value is made. */
typedef struct {
    psk_json_tree parent;
    const char *key;
} slot;

static slot slot_in(psk_json_tree parent, const char *key)
{
    return (slot){ .parent = parent, .key = key ? psk_json_text(parent.arena, key) : NULL };
}

/* jansson refuses a NULL `value`, and frees one that it cannot add. */
static psk_json_tree fill(const slot *place, json_t *value)
{
    psk_json_tree tree = place->parent;
    int failed = place->key ? json_object_set_new_nocheck(tree.value, place->key, value)
                            : json_array_append_new(tree.value, value);

    if (failed)
        psk_out_of_memory(tree.arena);
    tree.value = value;
    return tree;
}

psk_json_tree psk_json_pack(psk_json_tree parent, const char *key, const char *format, ...)
{
    slot place = slot_in(parent, key);
    va_list arguments;

    va_start(arguments, format);

    json_t *value = json_vpack_ex(NULL, 0, format, arguments);

    va_end(arguments);
    return fill(&place, value);
}

psk_json_tree psk_json_object(psk_json_tree parent, const char *key)
{
    slot place = slot_in(parent, key);

    return fill(&place, json_object());
}

psk_json_tree psk_json_array(psk_json_tree parent, const char *key)
{
    slot place = slot_in(parent, key);

    return fill(&place, json_array());
}

void psk_json_string(psk_json_tree parent, const char *key, const char *value)
{
    slot place = slot_in(parent, key);

    fill(&place, json_string_nocheck(psk_json_text(parent.arena, value)));
}

void psk_json_optional(psk_json_tree parent, const char *key, const char *value)
{
    if (value)
        psk_json_string(parent, key, value);
}

/* jansson rounds to PSK_DIGITS_STORED itself, so there it only matters if the result is whole. */
static bool needs_rounding(double value, int digits)
{
    const double last_digit = 1e-14; /* at most, as a share of the number */
    double fraction = fabs(value - rint(value));

    return digits != PSK_DIGITS_STORED || (fraction > 0 && fraction <= fabs(value) * last_digit);
}

/* jansson prints every real of a tree to the same precision, and a whole one as 1.0. */
static json_t *number_of(double value, int digits)
{
    double rounded = value;

    if (!isfinite(value))
        return json_null();
    if (needs_rounding(value, digits))
        psk_parse_number(psk_digits(value, digits).text, &rounded);
    if (fabs(rounded) < 1e15 && rounded == trunc(rounded))
        return json_integer((json_int_t)rounded);
    /* The very largest numbers round up to infinity. */
    return json_real(isfinite(rounded) ? rounded : value);
}

void psk_json_number(psk_json_tree parent, const char *key, double value)
{
    slot place = slot_in(parent, key);

    fill(&place, number_of(value, parent.digits));
}

void psk_json_numbers(psk_json_tree parent, const char *key, const double *values, size_t count)
{
    psk_json_tree array = psk_json_array(parent, key);

    for (size_t i = 0; i < count; i++)
        psk_json_number(array, NULL, values[i]);
}

void psk_json_count(psk_json_tree parent, const char *key, size_t value)
{
    psk_json_pack(parent, key, "I", (json_int_t)value);
}

void psk_json_bool(psk_json_tree parent, const char *key, bool value)
{
    slot place = slot_in(parent, key);

    fill(&place, json_boolean(value));
}

void psk_json_null(psk_json_tree parent, const char *key)
{
    psk_json_pack(parent, key, "n");
}

static void add_placeholder(psk_json_tree parent, const char *key, const char *text)
{
    slot place = slot_in(parent, key);
    psk_text marked = { .arena = parent.arena };

    psk_put_char(&marked, '\0');
    psk_put(&marked, text);
    fill(&place, json_stringn_nocheck(marked.bytes, marked.size));
}

/* A number that is not ours must not change, but jansson cannot hold a 20-digit id, and can print
 * 0.30000000000000004 only by turning each 0.1 in the file into 0.10000000000000001. */
void psk_json_numeral(psk_json_tree parent, const char *key, double number, const char *text)
{
    parent.digits = PSK_DIGITS_STORED;
    if (psk_equal(psk_digits(number, parent.digits).text, text))
        psk_json_number(parent, key, number);
    else
        add_placeholder(parent, key, text);
}

void psk_json_gap(psk_json_tree array)
{
    add_placeholder(array, NULL, "");
}
