/* Field tables. A format states each of its fields once, and its checks, its conversions, its
 * schema and its manual all come from that row. */
#pragma once

#include "base/arena.h"
#include "base/text.h"
#include "model/param.h"

typedef enum {
    PSK_TYPE_GROUP, /* has only members */
    PSK_TYPE_NUMBER,
    PSK_TYPE_INTEGER,
    PSK_TYPE_BOOL,
    PSK_TYPE_CHOICE,
    PSK_TYPE_TEXT,
    PSK_TYPE_PATH,
    PSK_TYPE_VECTOR,
    PSK_TYPE_COLOR,
    PSK_TYPE_CURVE,
    PSK_TYPE_COLOR_CURVE,
    PSK_TYPE_LINES,
    PSK_TYPE_FLIPBOOKS,
    PSK_TYPE_JSON, /* any JSON value */
} psk_type;

enum {
    PSK_REQUIRED = 1 << 0,
    PSK_HAS_MIN = 1 << 1,
    PSK_HAS_MAX = 1 << 2,
    PSK_IS_ASSUMED = 1 << 3,     /* the fallback is our guess, not the engine's word */
    PSK_ALWAYS_MATTERS = 1 << 4, /* it has no value that does nothing */
    PSK_IN_PIXELS = 1 << 5,
    PSK_PER_CYCLE = 1 << 6,
    PSK_PER_CYCLE_SQUARED = 1 << 7,
    PSK_Y_DOWN = 1 << 8,
    PSK_IS_ATTRIBUTE = 1 << 9,
    PSK_REPEATS = 1 << 10,
    PSK_CUSTOMARY = 1 << 11,     /* written even when it has its default value */
    PSK_DOCUMENT_ONLY = 1 << 12, /* the documentation has it, but no engine reads it */
    PSK_FAILS_IN_PLAY = 1 << 13, /* the engine finds a wrong value only when the effect plays */
    PSK_IS_BLEND = 1 << 14,
    PSK_TAKES_RANGE = 1 << 15,
    PSK_IS_VARIANT = 1 << 16,     /* the row before has the same name, for another engine or kind */
    PSK_MAPPED_BY_CODE = 1 << 17, /* the row alone cannot turn its value into its parameter's */
    PSK_IS_EMBEDDED = 1 << 18,    /* the text is a whole file, which no person wants to read */
};

typedef struct {
    const struct psk_field *rows;
    size_t count;
} psk_fields;

typedef struct psk_field {
    const char *name;
    psk_type type;
    unsigned flags;
    double min, max;
    const char *fallback;       /* as it would be written */
    const char *const *choices; /* ends with NULL */
    psk_fields members;
    const char *unit;
    const char *help;

    /* Where the value goes in the effect. With no `param` it rides along under its own name. */
    psk_param param, spread;

    /* For a parameter: its value when nothing sets it, its group, and the parameters that hold
     * the value that it fades to, its change a second and its curve. `spread` is above. */
    double plain;
    psk_param_group group;
    psk_param end, rate, curve;
    int since;            /* the version of psjson that first had it; 0 means 1 */
    size_t early_choices; /* above 0, the choices after this many are new in psjson 3 */

    /* libpskit-play has no format's rows, and its table of parameters is smaller without these. */
#ifndef PSK_PLAY_ONLY
    double scale;             /* from the format's unit to the effect's; 0 means 1 */
    const char *const *means; /* the parameter's name for each choice, where that differs */

    /* Glest */
    unsigned engines, kinds; /* PSK_BIT() of those that read it; 0 means all */
    const char *key;         /* the attribute that holds an element's value, if not "value" */
    const char *when;        /* the values of the enclosing element that make the engine read it */
#endif
} psk_field;

/* What bridges the units that the formats leave open. */
typedef struct {
    double pixels_per_unit;
    double cycle_rate;
} psk_scale;

/* For the rows that libpskit-play shares, which shows no help. */
#ifdef PSK_PLAY_ONLY
#define PSK_HELP(text) NULL
#else
#define PSK_HELP(text) (text)
#endif

#define PSK_DEFAULT_SCALE ((psk_scale){ 32, 60 })
#define PSK_BIT(value) (1U << (value))
#define PSK_FIELDS(array)                                                                          \
    {                                                                                              \
        array, PSK_COUNT(array)                                                                    \
    }
#define PSK_BOUNDED (PSK_HAS_MIN | PSK_HAS_MAX)
#define PSK_EACH_FIELD(field, fields)                                                              \
    for (const psk_field *field = (fields).rows; field && field < (fields).rows + (fields).count;  \
         field++)

/* The neutral parameters, indexed by psk_param, and their groups, indexed by psk_param_group. */
extern const psk_field psk_params[PSK_PARAM_COUNT];
extern const psk_fields psk_param_groups;

const psk_field *psk_field_named(psk_fields fields, const char *name);
/* Looks after `previous` first, which may be NULL: a file mostly keeps to the table's order. */
const psk_field *psk_field_after(psk_fields fields, const psk_field *previous, const char *name);
/* Follows a key such as "blend-func.src". Parts that are numbers are passed over. */
const psk_field *psk_field_at(psk_fields fields, const char *key);
const psk_field *psk_closest_field(psk_fields fields, const char *typed);
psk_param psk_param_named(const char *name);
/* Copies of the rows of a group's parameters, each with its `param` set. `group` is a row of
 * psk_param_groups. */
psk_fields psk_params_in(psk_arena *arena, const psk_field *group);

static inline const psk_field *psk_group_of(psk_param param)
{
    return &psk_param_groups.rows[psk_params[param].group];
}

bool psk_in_range(const psk_field *field, double value);
/* "from 0 to 1", "0 or more", or NULL. */
const char *psk_describe_range(psk_arena *arena, const psk_field *field);
/* What multiplies a number in the format to give the number in the effect. */
double psk_factor(const psk_field *field, psk_scale scale);
/* How many numbers a value of that type has. */
size_t psk_width_of(psk_type type);

static inline bool psk_is_text_type(psk_type type)
{
    return type == PSK_TYPE_CHOICE || type == PSK_TYPE_TEXT || type == PSK_TYPE_PATH;
}
