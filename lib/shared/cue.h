/* When and where a unit, a resource or a tileset plays an effect. The effect's own file says none
 * of this. */
#pragma once

#include "base/json_tree.h"
#include "diag/document.h"
#include "model/value.h"

typedef enum {
    PSK_SKILL_EVENT,
    PSK_PROJECTILE_EVENT,
    PSK_SPLASH_EVENT,
    PSK_DAMAGE_EVENT,
    PSK_BOOST_SOURCE_EVENT,
    PSK_BOOST_TARGET_EVENT,
    PSK_REPAIR_EVENT,
    PSK_STATUS_EVENT,
    PSK_MODEL_EVENT,
} psk_event;

/* In these two, what does not apply is NULL or nan. Heights are from the owner's foot. */

typedef struct {
    const char *type, *name;        /* a type is a constant, in its format's words */
    const char *group_type, *group; /* the part of its mod that it belongs to */
    const char *mod;                /* its root */
    double max_health;
    double effect_height, target_height, fire_height;
} psk_owner;

/* One reference to an effect. */
typedef struct psk_cue {
    const char *referrer; /* the shown path of the owner's file */
    size_t offset;        /* of the reference in that file */
    psk_span holder;      /* the name of its skill's element, or else of the element around it */
    psk_owner owner;
    psk_event event;
    const char *skill, *skill_type;
    double object, model;        /* in a tileset, each counted from 1 */
    double start_time, end_time; /* shares of the skill's animation */
    double cycle_seconds;        /* how long that takes */
    double min_health, max_health;
    const char *health_unit; /* "points" or "percent" */
    double height, radius;
    const char *mesh;    /* of the unit's model, which the effect follows */
    const char *ignored; /* why the engine never plays it */
} psk_cue;

typedef PSK_LIST(psk_cue) psk_cues;

/* A member that applies, under the name that users see. */
typedef struct {
    const char *name, *unit;
    bool is_length;
    bool is_label; /* it says which cue this is, and not how it plays */
    psk_value value;
} psk_fact;

typedef PSK_LIST(psk_fact) psk_facts;

/* A cue of which nothing is known but its owner's type and name. */
psk_cue psk_blank_cue(const char *type, const char *name);
psk_cue psk_copy_cue(psk_arena *arena, const psk_cue *cue);

psk_facts psk_facts_of_owner(psk_arena *arena, const psk_owner *owner);
psk_facts psk_facts_of_cue(psk_arena *arena, const psk_cue *cue);
const char *psk_event_name(psk_event event);
/* Tells it from its owner's other cues, as in "projectile attack_skill". */
const char *psk_cue_label(psk_arena *arena, const psk_cue *cue);
/* Adds each as a member of `object`, with the lengths multiplied by `length_factor`. */
void psk_put_facts(psk_json_tree object, psk_facts facts, double length_factor);
