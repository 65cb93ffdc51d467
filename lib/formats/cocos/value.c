/* Between a number as a file has it and as an effect has it. */
#include "formats/cocos/cocos.h"

#include "base/number.h"
#include "diag/limits.h"

#include <math.h>
#include <stdlib.h>

static bool is_in_numeral(char c)
{
    return psk_is_digit(c) || c == '.' || c == '-' || c == '+' || c == 'e' || c == 'E';
}

/* The engines take the decimal number at the start, and drop the rest. */
static cocos_reading read_leading_number(const char *text)
{
    char numeral[128];
    size_t size = 0;
    double number;
    char *end;

    while (psk_is_space(*text))
        text++;
    while (size < sizeof numeral - 1 && is_in_numeral(text[size]))
        size++;
    if (size > 0 && !text[size] && psk_parse_number(text, &number))
        return (cocos_reading){ number, true };
    /* A copy, since strtod() would go on to read hex digits, inf or nan. */
    memcpy(numeral, text, size);
    numeral[size] = '\0';
    number = strtod(numeral, &end);
    text += end - numeral;
    if (end == numeral)
        return (cocos_reading){ NAN, false };
    return (cocos_reading){ number, !text[strspn(text, PSK_SPACES)] };
}

static cocos_reading read_switch(cocos_literal literal)
{
    if (psk_equal(literal.tag, "true") || strcasecmp(literal.text, "true") == 0)
        return (cocos_reading){ 1, true };
    if (psk_equal(literal.tag, "false") || strcasecmp(literal.text, "false") == 0)
        return (cocos_reading){ 0, true };
    return read_leading_number(literal.text);
}

cocos_reading cocos_read_number(cocos_row row, cocos_literal literal)
{
    if (cocos_rows[row].type == PSK_TYPE_BOOL)
        return read_switch(literal);

    cocos_reading reading = read_leading_number(literal.text);

    if (*literal.tag == 'i' && psk_equal(literal.tag, "integer") &&
        reading.number != trunc(reading.number))
        return (cocos_reading){ trunc(reading.number), false };
    return reading;
}

/* A plist's angles grow anticlockwise, since its Y is up. In pex, Y is down. */
static double factor_of(const cocos_units *units, cocos_key key)
{
    const psk_field *field = &cocos_rows[key.row];
    bool is_turn = key.row == COCOS_ANGLE || key.row == COCOS_TANGENTIAL || key.row == COCOS_ROTATE;
    bool is_reversed = units->is_pex ? key.row == COCOS_GRAVITY && key.part == 1 : is_turn;

    return is_reversed ? -psk_factor(field, units->scale) : psk_factor(field, units->scale);
}

/* The heading for an angle of 0. Radius mode puts a particle on the opposite side. */
static double heading_of_zero(const cocos_units *units)
{
    return COCOS_QUARTER_TURN + (units->is_radius_mode ? COCOS_HALF_TURN : 0);
}

static double duration_of(const cocos_units *units, double number)
{
    return number == COCOS_FOR_EVER || (number < 0 && units->is_pex) ? INFINITY : fmax(number, 0);
}

double cocos_to_effect(const cocos_units *units, cocos_key key, double number)
{
    if (!(fabs(number) <= PSK_MAX_UNSCALED))
        return NAN;
    if (cocos_rows[key.row].type == PSK_TYPE_INTEGER)
        number = trunc(number);
    switch (key.row) {
    case COCOS_DURATION:
        return duration_of(units, number);
    case COCOS_TYPE:
        return number == 1 ? PSK_ORBIT : PSK_FAN;
    case COCOS_ROTATION_IS_DIR:
        return number != 0 ? PSK_ALONG_LAUNCH : PSK_UPRIGHT;
    case COCOS_ANGLE:
        return heading_of_zero(units) + number * factor_of(units, key);
    case COCOS_START_COLOR:
    case COCOS_FINISH_COLOR:
        return psk_clamp(number, 0, 1);
    case COCOS_START_COLOR_VARIANCE:
    case COCOS_FINISH_COLOR_VARIANCE:
        return fmin(fabs(number), 1);
    case COCOS_FINISH_SIZE:
    case COCOS_MIN_RADIUS:
        return number == COCOS_KEEPS_START && !units->is_pex ? NAN : number * factor_of(units, key);
    default:
        return number * factor_of(units, key) + 0.0;
    }
}

double cocos_from_effect(const cocos_units *units, cocos_key key, double number)
{
    switch (key.row) {
    case COCOS_DURATION:
        return isinf(number) ? COCOS_FOR_EVER : number;
    case COCOS_TYPE:
        return number == PSK_ORBIT;
    case COCOS_ROTATION_IS_DIR:
        return number == PSK_ALONG_LAUNCH;
    case COCOS_ANGLE:
        return psk_round_against((number - heading_of_zero(units)) / factor_of(units, key),
                                 fmax(fabs(number), heading_of_zero(units)));
    default:
        return number / factor_of(units, key);
    }
}

cocos_units cocos_units_of(const psk_effect *effect, psk_scale scale)
{
    return (cocos_units){ .is_pex = effect->dialect == &psk_pex,
                          .is_radius_mode = psk_choice(effect, PSK_SHAPE) == PSK_ORBIT,
                          .scale = scale };
}

const psk_value *cocos_value_of(const psk_effect *effect, cocos_row row)
{
    const psk_field *field = &cocos_rows[row];

    return field->param ? effect->values[field->param] : psk_extra_of(effect, field->name);
}

/* Whether lifting `literal` would give what the effect has. */
static bool still_holds(const psk_effect *effect, const cocos_units *units, cocos_key key,
                        cocos_literal literal)
{
    const psk_value *value = cocos_value_of(effect, key.row);

    if (cocos_is_text(key.row))
        return !value;

    double number = cocos_to_effect(units, key, cocos_read_number(key.row, literal).number);

    if (isnan(number))
        return !value || (cocos_part_count(key.row) > 1 && value->n[key.part] == 0);
    return value && psk_nearly_equal(number, value->n[key.part]);
}

cocos_literal cocos_written(const psk_effect *effect, const cocos_units *units, cocos_key key)
{
    const char *name =
        psk_concat(effect->arena, COCOS_WRITTEN, cocos_plist_key(effect->arena, key), "");
    const psk_value *record = psk_extra_of(effect, name);
    const psk_node *member = record && record->node ? record->node->first : NULL;

    if (!member || !still_holds(effect, units, key, (cocos_literal){ member->name, member->text }))
        return (cocos_literal){ 0 };
    return (cocos_literal){ member->name, member->text };
}
