/* What a unit's skills cost: each is the sum of all the effects that it starts. */
#pragma once

#include "compare/cost.h"
#include "shared/cue.h"

/* One reference to an effect. */
typedef struct {
    const psk_cue *cue;
    const char *path; /* the effect's name for a reader */
    psk_cost cost;    /* of playing it once, with its children */
} psk_played_cue;

typedef PSK_LIST(psk_played_cue) psk_played_cues;

typedef struct {
    const char *path;
    size_t count;
    psk_cost each;
} psk_term;

/* A skill, or another event of its unit, such as damage. */
typedef struct {
    /* Of its first effect. A projectile, a splash or a repair counts as the skill's own event. */
    psk_cue cue;
    PSK_LIST(psk_term) terms; /* in the order of the file */
    psk_cost cost;
} psk_skill_sum;

typedef PSK_LIST(psk_skill_sum) psk_skill_sums;

/* `cues` are those of one referring file, and get sorted. The sums are in that file's order. */
psk_skill_sums psk_add_up_skills(psk_arena *arena, psk_played_cues cues);
