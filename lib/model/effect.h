/* The neutral effect, which is the only place where formats meet.
 *
 * A *stated* effect holds each value once, as its author gave it, plus the engine's documented
 * defaults. psk_play() derives from it the effect as its engine *plays* it, which is what the
 * simulator and the writers of other formats go by. */
#pragma once

#include "base/map.h"
#include "base/vector.h"
#include "model/value.h"

/* A value that only the effect's own format has a place for. */
typedef struct {
    const char *key;
    const psk_value *value;
} psk_extra;

typedef PSK_LIST(psk_extra) psk_extras;

/* Something in the source that is no value: a comment, an unknown element, a duplicate. */
typedef struct {
    const char *name;
    psk_place place;
    const char *why;
    bool travels_as_text; /* to psjson and to its own format */
    bool is_ignored;      /* by its own engine */
} psk_leftover;

typedef struct {
    const char *path; /* as written; NULL for a child that has no file */
    psk_trigger trigger;
    struct psk_effect *overrides; /* NULL for none; all of a child that has no file */
    struct psk_effect *merged;    /* NULL until it is loaded, or if it cannot be */
    const psk_value *reference;   /* stands for the child in the ledger */
} psk_child;

/* What a format's interpret() has to say of a stated value. */
typedef struct {
    const psk_value *value;
    const char *why;
} psk_note;

typedef PSK_LIST(psk_note) psk_notes;

/* One image of a loaded effect. With neither `file` nor `data`, only its name is known. */
typedef struct {
    const char *path;       /* as written; NULL for an embedded one with no name */
    const char *file;       /* absolute, or NULL; it may not exist */
    const char *data;       /* if there is no file, the image for psk_unpack_image(); or NULL */
    const char *fault;      /* why the embedded image is of no use, or NULL */
    uint32_t width, height; /* 0 if it cannot be read */
} psk_texture;

typedef struct psk_effect {
    psk_arena *arena;
    const struct psk_format *dialect; /* whose defaults and extras apply, or NULL */
    psk_kind kind;
    psk_engine engine;
    bool is_child;
    bool is_resolved; /* it is written as it is played, and so names no source */
    bool partial;     /* whatever refers to it supplies some required fields */

    const psk_value *values[PSK_PARAM_COUNT];
    psk_extras extras;
    psk_map extras_by_key; /* to their indexes */
    PSK_LIST(psk_child) children;
    bool states_children; /* if only to say that there are none */
    PSK_LIST(psk_leftover) leftovers;
    psk_notes ignored; /* of a played effect: what its engine does not act on, which is no loss */
    psk_notes inexact; /* and what the parameters can say only roughly */
    /* The splash of an attack, which starts at the target; or NULL. */
    struct psk_effect *on_arrival;
    /* Where the effect's own file states that splash; NULL if only a unit joins the two. */
    const psk_node *arrival_node;
    /* The absolute paths of the splashes that units pair it with, loaded or not. */
    psk_strings splash_files;
    /* Of a played projectile: how far it flies unless it is aimed, or 0 for the usual distance. */
    double flight_distance;

    const char *name; /* of one system in a scene, or NULL */
    psk_document *document;
    const char *base;                       /* the absolute folder that its paths start from */
    const char *texture_file, *model_file;  /* absolute, or NULL; they may not exist */
    uint32_t texture_width, texture_height; /* 0 if it cannot be read */
    /* Its images: those of psk_images_of() in that order, or else the one of `texture` and
     * `texture_data`, or none. The members above are the first one's. */
    PSK_LIST(psk_texture) textures;
    psk_map textures_by_path;
} psk_effect;

psk_effect *psk_effect_new(psk_arena *arena, const struct psk_format *dialect);

/* An unset parameter reads as its plain value. */
static inline double psk_part(const psk_effect *effect, psk_param param, size_t index)
{
    return effect->values[param] ? effect->values[param]->n[index] : psk_params[param].plain;
}

static inline double psk_number(const psk_effect *effect, psk_param param)
{
    return psk_part(effect, param, 0);
}

static inline psk_vector psk_vector_at(const psk_effect *effect, psk_param param)
{
    return psk_vector_of(psk_part(effect, param, 0), psk_part(effect, param, 1),
                         psk_part(effect, param, 2));
}

static inline bool psk_flag(const psk_effect *effect, psk_param param)
{
    return psk_number(effect, param) != 0;
}

static inline int psk_choice(const psk_effect *effect, psk_param param)
{
    return (int)psk_number(effect, param);
}

/* Whether the splash is a part of the effect's own file. */
static inline bool psk_holds_splash(const psk_effect *effect)
{
    return effect->on_arrival && (effect->arrival_node || effect->is_resolved);
}

/* NULL for none. */
const char *psk_path(const psk_effect *effect, psk_param param);
/* Whether it is set to something that has an effect. */
bool psk_acts(const psk_effect *effect, psk_param param);
/* `params` ends with PSK_NO_PARAM. */
bool psk_any_acts(const psk_effect *effect, const psk_param *params);

/* The parameter that holds what `start` fades to: its end value, or itself if it does not fade. */
static inline psk_param psk_end_of(const psk_effect *effect, psk_param start)
{
    return effect->values[psk_params[start].end] ? psk_params[start].end : start;
}

/* What a whole fade adds to one number of `start`. */
static inline double psk_change_of(const psk_effect *effect, psk_param start, size_t index)
{
    return psk_part(effect, psk_end_of(effect, start), index) - psk_part(effect, start, index);
}

/* Whether `start` has an end value that differs from it. */
bool psk_fades(const psk_effect *effect, psk_param start);

/* Mean births a second, from the gap, wave and chance where there is a gap. */
double psk_rate_of(const psk_effect *effect);
/* In seconds. A life below 0 counts as 0 before its spread is added. */
double psk_longest_life(const psk_effect *effect);

/* Each of these copies `value`, and returns the copy for its maker to finish. */
psk_value *psk_set(psk_effect *effect, psk_param param, psk_value value);
psk_value *psk_set_number(psk_effect *effect, psk_param param, double number);
psk_value *psk_set_numbers(psk_effect *effect, psk_param param, const double *numbers);
psk_value *psk_set_path(psk_effect *effect, psk_param param, const char *path);
psk_value *psk_set_extra(psk_effect *effect, const psk_field *field, const char *key,
                         psk_value value);
const psk_value *psk_extra_of(const psk_effect *effect, const char *key);
/* By key, so that the order of the source plays no part in what is written. */
psk_extras psk_sorted_extras(psk_arena *arena, const psk_effect *effect);
double psk_extra_number(const psk_effect *effect, const char *key, double otherwise);

/* Between a format's units and the effect's, by the field's row. `key` names the value in the
 * ledger, and among the extras if the row has no parameter. */
psk_value *psk_store(psk_effect *effect, const psk_field *field, const char *key, psk_value value,
                     psk_scale scale);
bool psk_fetch(const psk_effect *effect, const psk_field *field, const char *key, psk_scale scale,
               psk_value *value);
/* Stores the row's fallback if nothing has set it. */
void psk_store_fallback(psk_effect *effect, const psk_field *field, const char *key,
                        psk_scale scale);

void psk_add_leftover(psk_effect *effect, const char *name, psk_place place, const char *why);
/* One that its own engine does not act on. */
void psk_leave_ignored(psk_effect *effect, const char *name, psk_place place, const char *why);
void psk_leave_comments(psk_effect *effect, psk_document *document);
psk_child *psk_add_child(psk_effect *effect, const char *path, psk_trigger trigger,
                         const psk_node *node);

/* A copy whose parameters and extras can be replaced. The values themselves are shared. */
psk_effect *psk_shallow_copy(psk_arena *arena, const psk_effect *effect);
/* The same, and of each child too. */
psk_effect *psk_copy_with_children(psk_arena *arena, const psk_effect *effect);
/* The emitter alone, with no children and nothing to play on arrival. */
psk_effect *psk_copy_without_children(psk_arena *arena, const psk_effect *effect);
/* Replaces whatever `overrides` states. */
void psk_merge(psk_effect *effect, const psk_effect *overrides);

/* For a format's interpret(): sets what the engine makes of `from`, which may be NULL. A
 * stated value that this replaces with another is ignored. */
psk_value *psk_derive(psk_effect *effect, psk_param param, double number, const psk_value *from);
/* For a format's interpret(): takes out a value that its own engine does not act on. */
void psk_ignore(psk_effect *effect, psk_param param, const char *why);
/* The same for a value that is no parameter, and may be NULL. */
void psk_ignore_value(psk_effect *effect, const psk_value *value, const char *why);
/* Why the engine does not act on a stated value, or NULL if it does. */
const char *psk_why_ignored(const psk_effect *played, const psk_value *value);

/* A list of parameters, which ends with PSK_NO_PARAM. */
#define PSK_PARAMS(...) ((const psk_param[]){ __VA_ARGS__, PSK_NO_PARAM })
