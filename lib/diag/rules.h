/* The rule registry. --explain, SARIF and pslint-rules(7) all come from it. */
#pragma once

#include "base/arena.h"

#include <pskit-types.h>

enum { PSK_SEVERITY_COUNT = PSK_ERROR + 1 };

/* What a configuration makes of a rule. */
typedef enum {
    PSK_LEVEL_DEFAULT,
    PSK_LEVEL_OFF,
    PSK_LEVEL_NOTE,
    PSK_LEVEL_WARNING,
    PSK_LEVEL_ERROR
} psk_level;

typedef enum {
    PSK_RULE_SYNTAX,
    PSK_RULE_ENCODING,
    PSK_RULE_MERGE_CONFLICT,
    PSK_RULE_NOT_AN_EFFECT,
    PSK_RULE_LIMIT,
    PSK_RULE_TOO_MANY_FINDINGS,
    PSK_RULE_STRAY_TEXT,
    PSK_RULE_MISSING_FIELD,
    PSK_RULE_UNKNOWN_FIELD,
    PSK_RULE_DUPLICATE_FIELD,
    PSK_RULE_IGNORED_FIELD,
    PSK_RULE_UNUSED_FIELD,
    PSK_RULE_UNDOCUMENTED,
    PSK_RULE_WRONG_TYPE,
    PSK_RULE_INVALID_NUMBER,
    PSK_RULE_ODD_NUMBER,
    PSK_RULE_INVALID_VALUE,
    PSK_RULE_OUT_OF_RANGE,
    PSK_RULE_MIN_ABOVE_MAX,
    PSK_RULE_INVISIBLE,
    PSK_RULE_POOL_FULL,
    PSK_RULE_INVALID_PATH,
    PSK_RULE_MISSING_FILE,
    PSK_RULE_WRONG_CASE,
    PSK_RULE_BAD_TEXTURE,
    PSK_RULE_BAD_MODEL,
    PSK_RULE_MODEL_TEXTURE,
    PSK_RULE_MISREAD_TEXTURE,
    PSK_RULE_UNKNOWN_MESH,
    PSK_RULE_INCLUDE_CYCLE,
    PSK_RULE_OUTSIDE_MOD,
    PSK_RULE_OUTSIDE_ROOT,
    PSK_RULE_UNCHECKED_PATH,
    PSK_RULE_NEVER_LOADED,
    PSK_RULE_UNUSED_EFFECT,
    PSK_RULE_SWALLOWED_ELEMENT,
    PSK_RULE_DISABLED_ELEMENT,
    PSK_RULE_LOOSE_XML,
    PSK_RULE_GAE_ONLY,
    PSK_RULE_BLEND,
    PSK_RULE_ALTERNATIONS_CRASH,
    PSK_RULE_NEGATIVE_CRASH,
    PSK_RULE_ZERO_DIRECTION,
    PSK_RULE_ZERO_ENERGY,
    PSK_RULE_ZERO_RADIUS,
    PSK_RULE_WHOLE_SECONDS,
    PSK_RULE_ENDLESS_SPLASH,
    PSK_RULE_SPENT_EMISSION,
    PSK_RULE_ZERO_SPREAD,
    PSK_RULE_STALLED_PROJECTILE,
    PSK_RULE_FAST_PROJECTILE,
    PSK_RULE_STATIC_COUNT,
    PSK_RULE_MISSING_SEMICOLON,
    PSK_RULE_VALUE_COUNT,
    PSK_RULE_WRONG_RANGE,
    PSK_RULE_TIME_RANGE,
    PSK_RULE_KEY_CASE,
    PSK_RULE_ANIMATION,
    PSK_RULE_LONG_GRAPH,
    PSK_RULE_BARE_PARTICLE_DATA,
    PSK_RULE_SPREAD_IN_DEGREES,
    PSK_RULE_PERFORMANCE,
    PSK_RULE_UNTYPED_PARAMETER,
    PSK_RULE_METHOD_SIGNATURE,
    PSK_RULE_UNKNOWN_MEMBER,
    PSK_RULE_UNKNOWN_NAME,
    PSK_RULE_UNMADE_RANDOM,
    PSK_RULE_PARTICLE_BUDGET,
    PSK_RULE_UNREAD_CODE,
    PSK_RULE_EMBEDDED_IMAGE,
    PSK_RULE_EMBEDDED_TIFF,
    PSK_RULE_UNSEEN_BIRTHS,
    PSK_RULE_ENGINES_DIFFER,
    PSK_RULE_LIST_CRASH,
    PSK_RULE_LOST_DIRECTION,
    PSK_RULE_PATH_EXPRESSION,
    PSK_RULE_UNKNOWN_BEHAVIOR,
    PSK_RULE_UNKNOWN_SHAPE,
    PSK_RULE_OLD_CONFIG,
    PSK_RULE_UPGRADE_DIFFERS,
    PSK_RULE_FORMAT_VERSION,
    PSK_RULE_UNKNOWN_RULE,
    PSK_RULE_UNUSED_SUPPRESSION,
    PSK_RULE_OVER_BUDGET,
    PSK_RULE_COUNT
} psk_rule_id;

extern const psk_rule psk_rules[PSK_RULE_COUNT];

typedef struct {
    bool needs_files;    /* --no-assets may keep it from being checked */
    bool depends_on_use; /* so a finding names what uses the effect */
} psk_rule_trait;

extern const psk_rule_trait psk_rule_traits[PSK_RULE_COUNT];

/* Both end with NULL. */
extern const char *const psk_severity_names[PSK_SEVERITY_COUNT + 1];
extern const char *const psk_level_names[];

/* PSK_RULE_COUNT if there is none of that name. */
psk_rule_id psk_rule_named(const char *name);
/* A message that there is no such rule, and what may have been meant. */
const char *psk_unknown_rule(psk_arena *arena, const char *typed);
/* The rule name that `typed` was meant to be, or NULL. */
const char *psk_closest_rule(const char *typed);
