#include "core/number.h"

#include "core/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double powers_of_ten[] = { 1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                        1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15 };

/* Most numbers are a few digits that an exact power of ten makes whole, and need no printf(). */
static bool write_plain_decimal(double value, int digits, psk_numeral *numeral)
{
    enum { MOST_DECIMALS = 4 };
    double scaled = round(fabs(value) * powers_of_ten[MOST_DECIMALS]);
    char reversed[sizeof numeral->text];
    size_t size = 0;
    int place = -MOST_DECIMALS;
    int written = 0;

    if (!(scaled < 1e14) || scaled / powers_of_ten[MOST_DECIMALS] != fabs(value))
        return false;
    for (uint64_t rest = (uint64_t)scaled; rest > 0 || place <= 0; rest /= 10, place++) {
        if (place == 0 && size > 0)
            reversed[size++] = '.';
        if (size > 0 || rest % 10 != 0 || place >= 0)
            reversed[size++] = (char)('0' + rest % 10);
        written += size > 0 && rest > 0;
    }
    if (value < 0)
        reversed[size++] = '-';
    for (size_t i = 0; i < size; i++)
        numeral->text[i] = reversed[size - 1 - i];
    numeral->text[size] = '\0';
    return written <= digits;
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

    double power = pow(10, fabs(decimals));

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

bool psk_nearly_equal(double a, double b)
{
    return a == b || fabs(a - b) <= 1e-9 * fmin(fabs(a), fabs(b)) + 1e-12;
}

double psk_clamp(double value, double least, double most)
{
    return fmin(fmax(value, least), most);
}
