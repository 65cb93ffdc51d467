/* Numbers as text. All of this runs under psk_enter(), so in the C locale. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    PSK_DIGITS_STORED = 15,  /* all that a double holds without noise */
    PSK_DIGITS_WRITTEN = 13, /* what is left of those after a change of units and back */
    PSK_DIGITS_DERIVED = 6,
    PSK_DIGITS_SHOWN = 4,
};

/* Returned by value, so that `psk_digits(x, 4).text` can be an argument. */
typedef struct {
    char text[48];
} psk_numeral;

/* Rounds to `digits` significant digits. Uses an exponent only for the very large and small. */
psk_numeral psk_digits(double value, int digits);
double psk_round(double value, int digits);
/* Rounds a sum or difference to the digits that its larger term, `scale`, can vouch for. */
double psk_round_against(double value, double scale);

/* True if strtod() takes the whole of `text`, as it does the empty string. */
bool psk_parse_number(const char *text, double *value);
/* Eight hex digits, RRGGBBAA. */
bool psk_parse_rgba(const char *text, double color[4]);
/* From 0 to 1, to the nearest of 0 to 255. */
unsigned psk_to_byte(double share);
/* Whether psk_to_byte() loses nothing of them. */
bool psk_fits_in_bytes(const double *shares, size_t count);
bool psk_nearly_equal(double a, double b);
/* The mean cosine of the angles from -radians to radians. */
double psk_sinc(double radians);
/* nan becomes `least`. */
static inline double psk_clamp(double value, double least, double most)
{
    double raised = value > least ? value : least;

    return raised < most ? raised : most;
}

static inline double psk_mix(double from, double to, double share)
{
    return from + (to - from) * share;
}

#define PSK_PI 3.14159265358979323846
#define PSK_DEGREES_PER_RADIAN (180 / PSK_PI)
