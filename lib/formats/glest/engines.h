/* How the two engines differ in loading a mod. What they read of an effect is in fields.c. */
#pragma once

#include "model/param.h"
#include "syntax/xml.h"

#include <stdbool.h>

/* Where a reference to an effect stands. A list of names is spaced. */
typedef enum {
    GLEST_IN_SKILL,
    GLEST_IN_SKILL_SYSTEMS,
    GLEST_IN_DAMAGE,
    GLEST_IN_BOOST,
    GLEST_IN_PROJECTILE_OR_SPLASH,
    GLEST_IN_PROJECTILE_LIST,
    GLEST_IN_REPAIR,
    GLEST_IN_EFFECT_TYPE,
    GLEST_IN_MODEL,
    GLEST_IN_CHILDREN,
    GLEST_PLACE_COUNT
} glest_place;

typedef struct {
    psk_xml_dialect xml;

    /* References. */
    const char *attributes[GLEST_PLACE_COUNT]; /* those read, or NULL if none is loaded there */
    bool expects_particle;                     /* in a projectile or splash that is on */
    bool every_skill_shoots;                   /* and not only an attack */
    bool reads_overrides;
    bool follows_links;
    bool has_flat_positions; /* a faction can put its effects on the ground */

    /* Values. */
    bool has_variables;
    const char *texture_extensions; /* NULL: any, and one that it does not know is a BMP */
    bool takes_hyphens;             /* for the underscores in a choice */
    const char *any_case;           /* the choices that may have capitals */
    bool checks_choices_on_load;
} glest_engine;

/* The row of PSK_AUTO is empty. */
extern const glest_engine glest_engines[PSK_ENGINE_COUNT];

/* Whether the engine tries to load a texture with this path's extension. */
bool glest_takes_texture(psk_engine engine, const char *path);
