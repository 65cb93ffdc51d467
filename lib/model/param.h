/* The parameters of the neutral effect: seconds, world units, Y up, degrees, RGBA from 0 to 1.
 * A "spread" is half the width of a uniform range about a value, drawn once at birth. */
#pragma once

/* Nothing is worked out from this order: rows name their links and groups. Parameters are only
 * listed in it, so a new one goes last, where it moves none of psdump's CSV columns. */
typedef enum {
    PSK_NO_PARAM,

    PSK_RATE,
    PSK_RATE_FADE,
    PSK_GAP,
    PSK_GAP_SPREAD,
    PSK_BURST,
    PSK_STATIC_COUNT,
    PSK_DELAY,
    PSK_DURATION,
    PSK_LOOPING,
    PSK_CUT_OFF,
    PSK_PRERUN,
    PSK_POOL,
    PSK_WHEN_FULL,

    PSK_LIFE,
    PSK_LIFE_SPREAD,
    PSK_LIFE_FALLOFF,

    PSK_SHAPE,
    PSK_OFFSET,
    PSK_OFFSET_SPREAD,
    PSK_RADIUS,
    PSK_MIN_RADIUS,
    PSK_CONE_ANGLE,
    PSK_ARC,
    PSK_HEADING,
    PSK_VERTICAL_SPREAD,
    PSK_VERTICAL_BIAS,
    PSK_HORIZONTAL_SPREAD,
    PSK_HORIZONTAL_BIAS,

    PSK_SPEED,
    PSK_DIRECTION,
    PSK_VELOCITY,
    PSK_VELOCITY_SPREAD,
    PSK_GRAVITY,
    PSK_ACCELERATION,
    PSK_ACCELERATION_SPREAD,
    PSK_BOOST,
    PSK_SPEED_GROWTH,
    PSK_SWAY_X,
    PSK_SWAY_Y,
    PSK_LOCAL,
    PSK_COLLIDES,
    PSK_DIES_ON_COLLISION,
    PSK_BOUNCE,

    PSK_TRAJECTORY,
    PSK_FLIGHT_SPEED,
    PSK_FLIGHT_SCALE,
    PSK_FLIGHT_FREQUENCY,

    PSK_SIZE,
    PSK_SIZE_SPREAD,
    PSK_SIZE_END,
    PSK_ASPECT,
    PSK_SCALE,
    PSK_SCALE_SPREAD,
    PSK_SCALE_RATE,
    PSK_SCALE_RATE_SPREAD,
    PSK_SCALE_CURVE,
    PSK_SCALE_X,
    PSK_SCALE_X_SPREAD,
    PSK_SCALE_X_RATE,
    PSK_SCALE_X_RATE_SPREAD,
    PSK_SCALE_X_CURVE,
    PSK_SCALE_Y,
    PSK_SCALE_Y_SPREAD,
    PSK_SCALE_Y_RATE,
    PSK_SCALE_Y_RATE_SPREAD,
    PSK_SCALE_Y_CURVE,

    PSK_ANGLE,
    PSK_ANGLE_SPREAD,
    PSK_SPIN,
    PSK_SPIN_SPREAD,
    PSK_ANGLE_CURVE,
    PSK_PIVOT,

    PSK_COLOR,
    PSK_COLOR_SPREAD,
    PSK_COLOR_END,
    PSK_COLOR_CURVE,
    PSK_OPACITY,
    PSK_OPACITY_SPREAD,
    PSK_TEAM_COLOR,
    PSK_TEAM_COLOR_END,
    PSK_INHERIT_COLOR,
    PSK_FADE,
    PSK_SWINGS,

    PSK_TEXTURE,
    PSK_LUMINANCE,
    PSK_MODEL,
    PSK_ANIMATION,
    PSK_PRIMITIVE,
    PSK_BLEND,
    PSK_TICK,
    PSK_DECIMALS,
    PSK_SKIPS,
    PSK_WAIT,
    PSK_FADE_LATE,
    PSK_LINGERS,
    PSK_ENDS_WITH_PARENT,
    PSK_LIFE_WRAPS,
    PSK_CHILD_OFFSET,
    PSK_OFFSET_TURNS,
    PSK_VELOCITY_TURNS,
    PSK_GRAVITY_LATE,
    PSK_FLIGHT_OFFSET,
    PSK_ARRIVAL,
    PSK_TAIL,
    PSK_SHOWN,
    PSK_UNTEXTURED,
    PSK_FLAT,
    PSK_DAYLIT,
    PSK_WAVE,
    PSK_CHANCE,
    PSK_STARTS_LATE,
    PSK_BEARING,
    PSK_BEARING_STEP,
    PSK_OUTWARD,
    PSK_LINES,
    PSK_SPEED_SPREAD,
    PSK_SPEED_CURVE,
    PSK_MAX_SPEED,
    PSK_RADIAL,
    PSK_RADIAL_SPREAD,
    PSK_TANGENTIAL,
    PSK_TANGENTIAL_SPREAD,
    PSK_ORBIT_RADIUS,
    PSK_ORBIT_RADIUS_SPREAD,
    PSK_ORBIT_RADIUS_END,
    PSK_ORBIT_RADIUS_END_SPREAD,
    PSK_ORBIT_SPEED,
    PSK_ORBIT_SPEED_SPREAD,
    PSK_SIZE_END_SPREAD,
    PSK_ANGLE_END,
    PSK_ANGLE_END_SPREAD,
    PSK_SPIN_ACCELERATION,
    PSK_FACING,
    PSK_COLOR_END_SPREAD,
    PSK_CLAMPS_ENDS,
    PSK_OPACITY_CURVE,
    PSK_TEXTURE_DATA,
    PSK_TEXTURES,
    PSK_TEXTURE_ORDER,
    PSK_STEPPING,
    PSK_IGNORES_ALPHA,

    PSK_PARAM_COUNT
} psk_param;

#define PSK_EACH_PARAM(param)                                                                      \
    for (psk_param param = PSK_NO_PARAM + 1; param < PSK_PARAM_COUNT; param++)

typedef enum {
    PSK_EMISSION,
    PSK_LIFESPAN,
    PSK_SPAWN,
    PSK_MOTION,
    PSK_FLIGHT,
    PSK_SIZING,
    PSK_ROTATION,
    PSK_COLORING,
    PSK_DRAWING,
} psk_param_group;

/* The choices of the parameters above, in the order of their names in the table. */
typedef enum { PSK_RECYCLE, PSK_PAUSE, PSK_DROP } psk_when_full;
typedef enum {
    PSK_BOX,
    PSK_COLUMN,
    PSK_CONE,
    PSK_SPHERE,
    PSK_SPRAY,
    PSK_FAN,
    PSK_RING,
    PSK_CHAIN,
    PSK_ORBIT
} psk_shape;
typedef enum { PSK_SMOOTH, PSK_BIRTHS_FIRST, PSK_BIRTHS_LAST, PSK_DEATHS_LATE } psk_stepping;
typedef enum { PSK_UPRIGHT, PSK_ALONG_LAUNCH, PSK_ALONG_FLIGHT } psk_facing;
typedef enum { PSK_AT_RANDOM, PSK_IN_TURN } psk_texture_order;
typedef enum { PSK_STILL, PSK_LINEAR, PSK_PARABOLIC, PSK_SPIRAL, PSK_RANDOM } psk_trajectory;
typedef enum { PSK_OWN_LIFE, PSK_FULL_LIFE, PSK_PULSE } psk_fade;
typedef enum { PSK_TAIL_BEHIND, PSK_TAIL_AT_EMITTER } psk_tail;
typedef enum { PSK_ALWAYS, PSK_BY_DAY, PSK_BY_NIGHT, PSK_NEVER } psk_shown;
typedef enum { PSK_DOT, PSK_SQUARE } psk_untextured;
typedef enum { PSK_QUAD, PSK_LINE } psk_primitive;
typedef enum { PSK_ALPHA, PSK_ADDITIVE, PSK_MASKED_ADDITIVE, PSK_SCREEN, PSK_MULTIPLY } psk_blend;

typedef enum { PSK_NO_KIND, PSK_UNIT, PSK_PROJECTILE, PSK_SPLASH } psk_kind;
typedef enum {
    PSK_AUTO,
    PSK_MEGAGLEST,
    PSK_GAE,
    PSK_COCOS2D_JS,
    PSK_COCOS2D_X,
    PSK_COCOS2D_X_4,
    PSK_COCOS_CREATOR,
    PSK_STARLING,
    PSK_PIXI_4,
    PSK_PIXI_5,
    PSK_ENGINE_COUNT
} psk_engine;
/* No psk_child has the last, which is that of an effect's `on_arrival`. */
typedef enum { PSK_WITH_EMITTER, PSK_WITH_PARTICLE, PSK_AT_DEATH, PSK_ON_ARRIVAL } psk_trigger;

/* Each ends with NULL. */
extern const char *const psk_kind_names[];
extern const char *const psk_engine_names[], *const psk_engine_titles[];
extern const char *const psk_trigger_names[];
