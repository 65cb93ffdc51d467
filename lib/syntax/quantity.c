/*     sum     = product { ("+" | "-") product }
 *     product = factor { ("*" | "/") factor }
 *     factor  = ["+" | "-"] (number | constant | "(" sum ")")
 */
#include "syntax/quantity.h"

#include "base/number.h"

#include <math.h>
#include <stdlib.h>

enum { DEEPEST = 16, LONGEST = 200 };

typedef struct psk_unit {
    const char *spellings;
    const char *name, *base;
    double factor; /* to the base */
} unit_row;

static const unit_row units[] = {
    { "s sec secs second seconds", "s", "s", 1 },
    { "ms msec millisecond milliseconds", "ms", "s", 0.001 },
    { "min minute minutes", "minutes", "s", 60 },
    { "deg degree degrees \xC2\xB0", "degrees", "degrees", 1 },
    { "rad radian radians", "radians", "degrees", PSK_DEGREES_PER_RADIAN },
    { "px pixel pixels", "pixels", "pixels", 1 },
    { "px/s", "pixels/s", "pixels/s", 1 },
    { "/s /sec", "particles/s", "particles/s", 1 },
    { "%", "percent", "", 0.01 },
    { "x", "times", "", 1 },
};

typedef struct {
    const char *at;
    size_t depth;
    psk_quantity *result;
} reader;

static const char *past_spaces(const char *text)
{
    return text + strspn(text, " \t");
}

static bool read_sum(reader *in, double *value);

static bool read_constant(reader *in, double *value)
{
    static const struct {
        const char *name;
        double value;
    } constants[] = {
        { "Math.PI", PSK_PI },      { "math.pi", PSK_PI },  { "Mathf.PI", PSK_PI },
        { "M_PI", PSK_PI },         { "PI", PSK_PI },       { "Pi", PSK_PI },
        { "pi", PSK_PI },           { "\xCF\x80", PSK_PI }, { "TAU", 2 * PSK_PI },
        { "math.tau", 2 * PSK_PI },
    };

    for (size_t i = 0; i < PSK_COUNT(constants); i++) {
        size_t size = strlen(constants[i].name);

        if (psk_starts_with(in->at, constants[i].name) && !psk_is_word(in->at[size])) {
            in->at += size;
            in->result->is_worked_out = in->result->has_pi = true;
            *value = constants[i].value;
            return true;
        }
    }
    return false;
}

static bool read_number(reader *in, double *value)
{
    char *end;
    double constant;

    if (!psk_is_digit(in->at[*in->at == '.']))
        return false;
    *value = strtod(in->at, &end);
    if (strspn(in->at, "+-.eE" PSK_DIGITS) < (size_t)(end - in->at))
        return false;
    in->at = end + (*end == 'f' || *end == 'F');
    if (read_constant(in, &constant))
        *value *= constant;
    return true;
}

static bool read_bracket(reader *in, double *value)
{
    if (*in->at != '(' || in->depth == DEEPEST)
        return false;
    in->at = past_spaces(in->at + 1);
    in->depth++;

    bool read = read_sum(in, value) && *past_spaces(in->at) == ')';

    in->depth--;
    if (read)
        in->at = past_spaces(in->at) + 1;
    return read;
}

static bool read_factor(reader *in, double *value)
{
    bool negative = *in->at == '-';

    in->at += negative || *in->at == '+';
    if (!read_number(in, value) && !read_constant(in, value) && !read_bracket(in, value))
        return false;
    *value = negative ? -*value : *value;
    return true;
}

/* Reads one of `signs` and its operand, and returns the sign. Without both it reads nothing. */
static char read_operation(reader *in, const char *signs, bool (*read)(reader *, double *),
                           double *operand)
{
    const char *before = in->at;
    const char *sign = past_spaces(before);

    /* `1 -2` is two numbers with no comma. */
    if (!*sign || !strchr(signs, *sign) || (strchr("+-", *sign) && sign > before && sign[1] != ' '))
        return '\0';
    in->at = past_spaces(sign + 1);
    if (read(in, operand)) {
        in->result->is_worked_out = true;
        return *sign;
    }
    in->at = before;
    return '\0';
}

static bool read_product(reader *in, double *value)
{
    double operand;

    if (!read_factor(in, value))
        return false;
    for (char sign; (sign = read_operation(in, "*/", read_factor, &operand));)
        *value = sign == '*' ? *value * operand : *value / operand;
    return true;
}

static bool read_sum(reader *in, double *value)
{
    double operand;

    if (!read_product(in, value))
        return false;
    for (char sign; (sign = read_operation(in, "+-", read_product, &operand));)
        *value += sign == '+' ? operand : -operand;
    return true;
}

static void read_unit(reader *in)
{
    const char *start = past_spaces(in->at);
    char word[16] = "";
    size_t size = 0;

    for (; size + 1 < sizeof word && start[size] && !psk_starts_with(start + size, "//") &&
           (psk_is_word(start[size]) || strchr("/%\xC2\xB0", start[size]));
         size++)
        word[size] = start[size];

    char next = *past_spaces(start + size);

    /* Before a colon or an equals sign, the word is the next key. */
    for (size_t i = 0; i < PSK_COUNT(units) && size > 0 && next != ':' && next != '='; i++) {
        if (psk_is_one_of(word, units[i].spellings)) {
            in->result->unit = &units[i];
            in->at = start + size;
        }
    }
}

psk_quantity psk_read_quantity(const char *text)
{
    char copy[LONGEST + 1] = "";
    psk_quantity quantity = { 0 };
    reader in = { .at = copy, .result = &quantity };

    memcpy(copy, text, strnlen(text, LONGEST));
    if (!read_sum(&in, &quantity.value) || !(fabs(quantity.value) < 1e300))
        return (psk_quantity){ 0 };
    read_unit(&in);
    quantity.size = (size_t)(in.at - copy);
    return quantity;
}

static const unit_row *unit_named(const char *name)
{
    for (size_t i = 0; i < PSK_COUNT(units) && name; i++)
        if (psk_equal(units[i].name, name))
            return &units[i];
    return NULL;
}

const char *psk_offer_quantity(psk_arena *arena, psk_diagnostic *finding, psk_span span,
                               psk_quantity quantity, const char *unit, psk_safety most)
{
    const unit_row *due = unit_named(unit);
    const unit_row *given = quantity.unit;
    double value = quantity.value;

    if (!given && quantity.has_pi && due && psk_equal(due->name, "degrees")) {
        given = unit_named("radians");
        most = PSK_UNSAFE_FIX;
    }

    bool converts = given && due && psk_equal(given->base, due->base);

    if (converts)
        value *= given->factor / due->factor;
    else if (given && !psk_equal(given->base, "degrees"))
        value *= given->factor;

    /* Round off only what no decimal can give exactly. */
    bool is_exact = psk_round(value, PSK_DIGITS_WRITTEN) == psk_round(value, 9);
    int digits =
        is_exact || (!quantity.is_worked_out && !given) ? PSK_DIGITS_STORED : PSK_DIGITS_SHOWN;
    const char *number = psk_strdup(arena, psk_digits(value, digits).text);

    psk_offer_fix(finding, given && !converts ? PSK_UNSAFE_FIX : most, span, number);
    if (converts)
        psk_help(finding, "write %s, which is in %s", number, due->name);
    else
        psk_help(finding, "write %s", number);
    return number;
}
