/* One value of an effect, with where it came from. It does not change once it is made. */
#pragma once

#include "base/vector.h"
#include "diag/document.h"
#include "model/field.h"

typedef enum {
    PSK_FROM_FILE,
    PSK_FROM_OVERRIDE,
    PSK_FROM_DEFAULT,
    PSK_FROM_ASSUMPTION,
    PSK_FROM_ENGINE
} psk_origin;

extern const char *const psk_origin_names[];

typedef struct {
    double value[4];
    double seconds; /* taken to reach it from the point before */
    double reached; /* since the first point */
} psk_point;

/* Linear between its points, unless it is stepped. It starts again when it ends, unless it is over
 * life. */
typedef struct {
    PSK_LIST(psk_point) points;
    double value_jitter, time_jitter; /* spreads, as shares of each value and time */
    bool is_over_life; /* its times are shares of each particle's own life, and its last value stays
                        */
    bool is_stepped;   /* a value holds until the next point */
} psk_curve;

/* Points that are joined by straight lines. */
typedef PSK_LIST(psk_vector) psk_polyline;
typedef PSK_LIST(psk_polyline) psk_polylines;

typedef struct {
    const char *path; /* as written */
    size_t count;     /* of frames for which it is shown */
} psk_frame;

/* A still image is a flipbook of one frame. */
typedef struct {
    PSK_LIST(psk_frame) frames;
    double rate; /* frames a second; with 0 they span the particle's life */
    bool loops;
} psk_flipbook;

typedef PSK_LIST(psk_flipbook) psk_flipbooks;

typedef struct psk_value {
    psk_type type;
    psk_origin origin;
    double n[4];      /* a choice has its index here, and a bool 0 or 1 */
    const char *text; /* a choice, text or path; the path "" is none */
    const psk_curve *curve;
    const psk_polylines *lines;
    const psk_flipbooks *flipbooks;
    const psk_node *node; /* where it is written, or NULL; for PSK_TYPE_JSON also the value */
    const char *name;     /* what the source calls it */
    const char *written;  /* how the source writes it, or NULL to take that from `node` */
    bool is_embedded;     /* its text is a whole file */
    bool idle;            /* it does nothing, so there is nothing to lose */

    const struct psk_value *from[2]; /* the values that it is derived from */
} psk_value;

void psk_add_point(psk_arena *arena, psk_curve *curve, const double *value, size_t width,
                   double seconds);
double psk_curve_length(const psk_curve *curve);
/* For a curve over life, `seconds` is a share of the life. */
void psk_curve_at(const psk_curve *curve, double seconds, double value[4]);
psk_curve *psk_scaled_curve(psk_arena *arena, const psk_curve *curve, double factor);

/* Empty lists for a value that is NULL, or has none. */
const psk_polylines *psk_lines_in(const psk_value *value);
const psk_flipbooks *psk_flipbooks_in(const psk_value *value);

/* Whether its one path says all that there is to it. */
bool psk_is_still(const psk_flipbook *flipbook);

/* Reads a field's fallback, or any other text that is a right value for the field. */
psk_value psk_parse_value(const psk_field *field, const char *text);
bool psk_same_value(const psk_value *a, const psk_value *b);
/* Whether `value` is what `field` would be if nothing set it. */
bool psk_is_plain(const psk_field *field, const psk_value *value);
/* The same for a field with no fallback, such as a parameter. */
bool psk_does_nothing(const psk_field *field, const psk_value *value);
/* How many digits of it a file should have. */
int psk_digits_for(const psk_value *value);
/* For people: in the effect's units, and to `digits` digits. Of an embedded file, only its size and
 * a checksum. */
const char *psk_show_value(psk_arena *arena, const psk_value *value, int digits);
/* As the source has it, where that is known. */
const char *psk_show_written(psk_arena *arena, const psk_value *value);

/* Whether an author wrote it, in the effect's file or in one that refers to that. */
bool psk_is_written(const psk_value *value);
