#include "base/number.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double powers_of_ten[] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                                        1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18 };

/* Puts `whole` with a point before its last `decimals` digits, and no zeros at the end of those. */
static void write_scaled(char *text, uint64_t whole, size_t decimals)
{
    size_t size = 1;

    for (; decimals > 0 && whole % 10 == 0; decimals--)
        whole /= 10;
    for (uint64_t rest = whole / 10; rest > 0 || size <= decimals; rest /= 10)
        size++;
    text += size + (decimals > 0);
    *text = '\0';
    for (size_t place = 1; place <= size; place++, whole /= 10) {
        *--text = (char)('0' + whole % 10);
        if (place == decimals)
            *--text = '.';
    }
}

/* An exact power of ten brings the digits before the point. The product is rounded, but cannot
 * pass a half in that, so unless it lands on one it has the digits that printf() would give. */
static bool write_plain_decimal(double value, int digits, psk_numeral *numeral)
{
    double size = fabs(value);
    size_t decimals = 0;

    if (digits < 1 || digits > PSK_DIGITS_STORED || !(size < powers_of_ten[digits] - 1) ||
        (size > 0 && size < 1e-14))
        return false;
    if (size != (double)(int64_t)size)
        while (size * powers_of_ten[decimals] < powers_of_ten[digits - 1])
            if (++decimals == PSK_COUNT(powers_of_ten))
                return false;

    double scaled = size * powers_of_ten[decimals];
    int64_t whole = (int64_t)scaled;
    double rest = scaled - (double)whole;

    numeral->text[0] = '-';
    write_scaled(numeral->text + (value < 0), (uint64_t)whole + (rest > 0.5), decimals);
    return rest != 0.5;
}

psk_numeral psk_digits(double value, int digits)
{
    psk_numeral numeral;

    if (write_plain_decimal(value, digits, &numeral))
        return numeral;

    (void)snprintf(numeral.text, sizeof numeral.text, "%.*g", digits, value + 0.0);

    const char *mark = strchr(numeral.text, 'e');
    long exponent = mark ? strtol(mark + 1, NULL, 10) : 0;

    if (!mark || labs(exponent) >= PSK_DIGITS_STORED)
        return numeral;

    int decimals = exponent < 0 ? digits - 1 - (int)exponent : 0;
    int size =
        snprintf(numeral.text, sizeof numeral.text, "%.*f", decimals, strtod(numeral.text, NULL));

    while (decimals > 0 && numeral.text[size - 1] == '0')
        numeral.text[--size] = '\0';
    return numeral;
}

/* Keeps the digits of `value` down to the `digits`th digit of `scale`. */
static double round_at(double value, double scale, int digits)
{
    if (value == 0 || scale == 0 || !isfinite(value) || !isfinite(scale))
        return value;

    double decimals = digits - 1 - floor(log10(fabs(scale)));

    if (decimals > 100)
        return 0;

    size_t places = (size_t)fabs(decimals);
    double power =
        places < PSK_COUNT(powers_of_ten) ? powers_of_ten[places] : pow(10, (double)places);

    return decimals >= 0 ? round(value * power) / power : round(value / power) * power;
}

double psk_round(double value, int digits)
{
    return round_at(value, value, digits);
}

double psk_round_against(double value, double scale)
{
    return round_at(value, scale, PSK_DIGITS_WRITTEN);
}

/* Up to 15 digits and their power of ten are exact doubles, so one division gives what strtod()
 * would, several times sooner. */
static bool parse_plain_decimal(const char *text, double *value)
{
    const char *c = text + (*text == '-');
    uint64_t whole = 0;
    size_t count = 0;
    const char *point = NULL;

    for (; *c; c++) {
        if (*c == '.' && !point)
            point = c;
        else if (psk_is_digit(*c) && count++ < PSK_DIGITS_STORED)
            whole = whole * 10 + (uint64_t)(*c - '0');
        else
            return false;
    }
    *value =
        (*text == '-' ? -(double)whole : (double)whole) / powers_of_ten[point ? c - point - 1 : 0];
    return count > 0;
}

bool psk_parse_number(const char *text, double *value)
{
    char *end;

    if (parse_plain_decimal(text, value))
        return true;
    *value = strtod(text, &end);
    return *end == '\0';
}

bool psk_parse_rgba(const char *text, double color[4])
{
    if (strlen(text) != 8 || strspn(text, PSK_HEX_DIGITS) != 8)
        return false;

    unsigned long packed = strtoul(text, NULL, 16);

    for (size_t i = 0; i < 4; i++)
        color[i] = (double)(packed >> (24 - 8 * i) & 0xFF) / 255;
    return true;
}

unsigned psk_to_byte(double share)
{
    return (unsigned)(psk_clamp(share, 0, 1) * 255 + 0.5 + 1e-6);
}

bool psk_fits_in_bytes(const double *shares, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (fabs(psk_to_byte(shares[i]) - shares[i] * 255) > 1e-3)
            return false;
    return true;
}

bool psk_nearly_equal(double a, double b)
{
    return a == b || fabs(a - b) <= 1e-9 * fmin(fabs(a), fabs(b)) + 1e-12;
}

double psk_sinc(double radians)
{
    return radians > 0 ? sin(radians) / radians : 1;
}
