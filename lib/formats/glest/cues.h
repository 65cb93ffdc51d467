/* When and where the engine plays the effects that a unit, a resource or a tileset refers to. */
#pragma once

#include "formats/glest/glest.h"
#include "formats/glest/referrers.h"
#include "shared/cue.h"

/* What the references of one skill have in common. All zeros is no skill. */
typedef struct {
    const psk_node *element;
    const char *name, *type;
    double cycle_seconds, attack_time; /* nan if there is none */
    bool has_projectile;
} glest_skill;

/* What surrounds a reference. */
typedef struct {
    psk_cue common; /* what all the cues of the file start as */
    glest_skill skill;
    size_t object, model; /* in a tileset, counted from 1 */
} glest_surroundings;

/* For the referring file of `x`. A unit's heights depend on its faction's file, which this reads.
 */
psk_cue glest_common_cue(const glest_context *x, glest_referrer referrer);
glest_skill glest_skill_of(psk_arena *arena, const psk_node *skill);
psk_cue glest_cue_of(const glest_context *x, const glest_surroundings *around,
                     const psk_node *reference, glest_place place);

const char *glest_followed_mesh(const psk_effect *effect, const psk_cue *cue);
