/* Evaluates a script over intervals. Nothing is ever run: a random number is the whole range
 * that it can take, and a condition that depends on one is followed both ways. */
#pragma once

#include "formats/empeld/boo.h"

/* A number that is at0 when random number `draw` is 0, at1 when it is 1, and linear between. */
typedef struct {
    double at0, at1;
    unsigned draw; /* 0 for a constant */
} boo_range;

typedef enum {
    BOO_MYSTERY, /* anything that we cannot work out */
    BOO_NOTHING,
    BOO_NUMBER,
    BOO_BOOL,
    BOO_STRING,
    BOO_VECTOR2,
    BOO_VECTOR3,
    BOO_RGBA,
    BOO_SOUND,
    BOO_BLEND,
    BOO_RANDOM,
    BOO_PARTICLE,
    BOO_DURATION,
} boo_type;

enum { BOO_MOST_PARTS = 5 };

typedef struct {
    boo_type type;
    bool is_whole;
    boo_range n[BOO_MOST_PARTS];
    const char *text;
} boo_value;

/* In the order of empeld_particle_fields. */
typedef enum {
    BOO_POS,
    BOO_VEL,
    BOO_ACC,
    BOO_TEX_U,
    BOO_TEX_V,
    BOO_COL,
    BOO_SIZE,
    BOO_LIFE,
    BOO_LIFESPAN,
    BOO_CHILD,
    BOO_BLEND_MODE,
    BOO_FIELD_COUNT
} boo_particle_field;

typedef struct {
    boo_value fields[BOO_FIELD_COUNT];
    unsigned assigned; /* a bit for each field */
} boo_particle;

typedef struct {
    psk_arena *arena;
    psk_reporter *reporter;
    psk_document *document;
    const boo_script *script;
    psk_map fields; /* name to boo_value */
    psk_map used;   /* the names of the members that have been read or called */
    bool constructing;

    boo_particle particle;
    unsigned draws;
    unsigned path, decisions; /* bit i of `path` settles the ith open condition */
    size_t steps_left;
    unsigned depth;
    const char *doubt; /* the first thing that was not followed exactly, or NULL */
    psk_span doubt_span;
} boo_machine;

/* Works out the fields, and then the constructor. */
void boo_construct(boo_machine *m);
/* Calls `method` with the particle and then `seconds`, as far as it has parameters. The result,
 * and the particle, cover every path through it. */
boo_value boo_invoke(boo_machine *m, const boo_member *method, boo_particle *particle,
                     double seconds);
void boo_doubt(boo_machine *m, psk_span span, const char *what);

/* values.c */
boo_value boo_number(double number);
boo_value boo_constant(boo_type type, double x, double y, double z, double w);
size_t boo_width(boo_type type);
boo_range boo_between(boo_machine *m, double low, double high);
/* Covers both. */
boo_value boo_hull(boo_machine *m, boo_value a, boo_value b);
boo_value boo_operate(boo_machine *m, const boo_node *node, const char *sign, boo_value a,
                      boo_value b);
/* The part that a name such as X or A picks, or -1. */
int boo_part_index(boo_type type, const char *name);
/* `Math.PI`, `Vector3d.Zero` and the like. */
boo_value boo_static_member(const char *owner, const char *name);
/* A constructor, a function of Math, or a method of Random, whose `owner` is then "Random". */
boo_value boo_builtin(boo_machine *m, const boo_node *node, const char *owner, const char *name,
                      const boo_value *arguments, size_t count);
/* The type that a declaration names. */
boo_type boo_type_named(const char *name);
/* The same for the token after `as`, which may be NULL. */
boo_type boo_declared_type(const boo_token *type);
const char *boo_type_title(boo_type type);

static inline double boo_middle(boo_range range)
{
    return (range.at0 + range.at1) / 2;
}

static inline bool boo_varies(boo_range range)
{
    return range.at0 != range.at1;
}
