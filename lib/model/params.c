/* The table of neutral parameters. Its names are psjson's keys and psdump's columns. */
#include "model/field.h"

#include <math.h>

const char *const psk_kind_names[] = { [PSK_NO_KIND] = "none",
                                       [PSK_UNIT] = "unit",
                                       [PSK_PROJECTILE] = "projectile",
                                       [PSK_SPLASH] = "splash",
                                       NULL };
const char *const psk_engine_names[] = {
    [PSK_AUTO] = "auto", [PSK_MEGAGLEST] = "megaglest", [PSK_GAE] = "gae", [PSK_ENGINE_COUNT] = NULL
};
const char *const psk_engine_titles[] = { [PSK_AUTO] = "any engine",
                                          [PSK_MEGAGLEST] = "MegaGlest",
                                          [PSK_GAE] = "GAE",
                                          [PSK_ENGINE_COUNT] = NULL };
const char *const psk_trigger_names[] = {
    [PSK_WITH_EMITTER] = "emitter", [PSK_WITH_PARTICLE] = "particle", [PSK_AT_DEATH] = "death", NULL
};

#define NUMBER PSK_TYPE_NUMBER
#define VECTOR PSK_TYPE_VECTOR
#define MATTERS PSK_ALWAYS_MATTERS

/* clang-format off */
#define SCALE_ROWS(P, name, what) \
    [P] = { name, NUMBER, .group = PSK_SIZING, .plain = 1, .spread = P##_SPREAD, .rate = P##_RATE, .curve = P##_CURVE, \
        .help = "Multiplies the " what "; below 0 it flips the sprite." }, \
    [P##_SPREAD] = { name "_spread", NUMBER, .group = PSK_SIZING, .help = "Spread of " name "." }, \
    [P##_RATE] = { name "_rate", NUMBER, .group = PSK_SIZING, .spread = P##_RATE_SPREAD, .unit = "/s", \
        .help = "Added to " name " each second." }, \
    [P##_RATE_SPREAD] = { name "_rate_spread", NUMBER, .group = PSK_SIZING, .unit = "/s", .help = "Spread of " name "_rate." }, \
    [P##_CURVE] = { name "_curve", PSK_TYPE_CURVE, .group = PSK_SIZING, .help = "Multiplies " name " over time." }

const psk_field psk_params[PSK_PARAM_COUNT] = {
    [PSK_RATE] = { "rate", NUMBER, MATTERS, .group = PSK_EMISSION, .plain = 10, .unit = "particles/s",
        .help = "How fast particles are born." },
    [PSK_RATE_FADE] = { "rate_fade", NUMBER, .group = PSK_EMISSION, .unit = "particles/s²",
        .help = "Taken off the rate each second. Emission ends at 0." },
    [PSK_GAP] = { "gap", NUMBER, PSK_HAS_MIN | MATTERS, .group = PSK_EMISSION, .spread = PSK_GAP_SPREAD, .unit = "s",
        .help = "Time between births. Where it is set, it stands in place of the rate." },
    [PSK_GAP_SPREAD] = { "gap_spread", NUMBER, PSK_HAS_MIN, .group = PSK_EMISSION, .unit = "s",
        .help = "Spread of gap." },
    [PSK_BURST] = { "burst", NUMBER, PSK_HAS_MIN, .group = PSK_EMISSION, .unit = "particles",
        .help = "Particles born at once when emission starts." },
    [PSK_STATIC_COUNT] = { "static_count", PSK_TYPE_INTEGER, .group = PSK_EMISSION, .unit = "particles",
        .help = "Above 0, the effect is static: its particles neither move nor die." },
    [PSK_DELAY] = { "delay", NUMBER, .group = PSK_EMISSION, .unit = "s", .help = "Time before emission starts." },
    [PSK_DURATION] = { "duration", NUMBER, PSK_HAS_MIN, .group = PSK_EMISSION, .plain = INFINITY, .unit = "s",
        .help = "How long emission lasts. null is for ever." },
    [PSK_LOOPING] = { "looping", PSK_TYPE_BOOL, .group = PSK_EMISSION,
        .help = "Emission starts again when its duration ends." },
    [PSK_CUT_OFF] = { "cut_off", PSK_TYPE_BOOL, .group = PSK_EMISSION,
        .help = "Live particles end when emission does." },
    [PSK_PRERUN] = { "prerun", NUMBER, PSK_HAS_MIN, .group = PSK_EMISSION, .unit = "s",
        .help = "How long the effect has already run when it is first seen." },
    [PSK_POOL] = { "pool", PSK_TYPE_INTEGER, .group = PSK_EMISSION, .plain = INFINITY, .unit = "particles",
        .help = "The most that are alive at once." },
    [PSK_WHEN_FULL] = { "when_full", PSK_TYPE_CHOICE, .group = PSK_EMISSION, .choices = PSK_WORDS("recycle", "pause"),
        .help = "Whether a full pool ends the particle nearest its death, or holds up emission." },

    [PSK_LIFE] = { "life", NUMBER, MATTERS, .group = PSK_LIFESPAN, .spread = PSK_LIFE_SPREAD, .plain = 1, .unit = "s",
        .help = "How long a particle lives." },
    [PSK_LIFE_SPREAD] = { "life_spread", NUMBER, .group = PSK_LIFESPAN, .unit = "s", .help = "Spread of life." },
    [PSK_LIFE_FALLOFF] = { "life_falloff", NUMBER, PSK_HAS_MIN, .group = PSK_LIFESPAN,
        .help = "Life is multiplied by (distance from the axis / radius) to this power." },

    [PSK_SHAPE] = { "shape", PSK_TYPE_CHOICE, .group = PSK_SPAWN,
        .choices = PSK_WORDS("box", "column", "cone", "sphere", "spray", "fan"),
        .help = "Where particles are born and which way they set off." },
    [PSK_OFFSET] = { "offset", VECTOR, .group = PSK_SPAWN, .spread = PSK_OFFSET_SPREAD, .unit = "units",
        .help = "The centre of births, from the effect's position." },
    [PSK_OFFSET_SPREAD] = { "offset_spread", VECTOR, .group = PSK_SPAWN, .unit = "units", .help = "Spread of offset." },
    [PSK_RADIUS] = { "radius", NUMBER, .group = PSK_SPAWN, .unit = "units",
        .help = "Column, cone, sphere: the farthest birth from the centre." },
    [PSK_MIN_RADIUS] = { "min_radius", NUMBER, .group = PSK_SPAWN, .unit = "units",
        .help = "Cone, sphere: the nearest birth." },
    [PSK_CONE_ANGLE] = { "cone_angle", NUMBER, .group = PSK_SPAWN, .unit = "degrees",
        .help = "Cone: its angle from straight up." },
    [PSK_ARC] = { "arc", NUMBER, .group = PSK_SPAWN, .unit = "degrees",
        .help = "Fan: its full angle, in the plane of the screen." },
    [PSK_HEADING] = { "heading", NUMBER, .group = PSK_SPAWN, .unit = "degrees",
        .help = "Fan: its middle, clockwise from straight up." },
    [PSK_VERTICAL_SPREAD] = { "vertical_spread", NUMBER, PSK_BOUNDED, .group = PSK_SPAWN, .max = 1,
        .help = "Spray: spread of the upward part of the direction." },
    [PSK_VERTICAL_BIAS] = { "vertical_bias", NUMBER, PSK_BOUNDED, .group = PSK_SPAWN, .min = -1, .max = 1,
        .help = "Spray: middle of the upward part of the direction." },
    [PSK_HORIZONTAL_SPREAD] = { "horizontal_spread", NUMBER, PSK_BOUNDED, .group = PSK_SPAWN, .max = 1,
        .help = "Spray: spread of both level parts of the direction." },
    [PSK_HORIZONTAL_BIAS] = { "horizontal_bias", NUMBER, PSK_BOUNDED, .group = PSK_SPAWN, .min = -1, .max = 1,
        .help = "Spray: middle of both level parts of the direction." },

    [PSK_SPEED] = { "speed", NUMBER, .group = PSK_MOTION, .unit = "units/s",
        .help = "Starting speed along the direction that the shape gives." },
    [PSK_DIRECTION] = { "direction", VECTOR, MATTERS, .group = PSK_MOTION,
        .help = "Column: times speed, and each part times 0.5 to 1.5, gives the starting velocity." },
    [PSK_VELOCITY] = { "velocity", VECTOR, .group = PSK_MOTION, .spread = PSK_VELOCITY_SPREAD, .unit = "units/s",
        .help = "Added to the starting velocity." },
    [PSK_VELOCITY_SPREAD] = { "velocity_spread", VECTOR, .group = PSK_MOTION, .unit = "units/s",
        .help = "Spread of velocity." },
    [PSK_GRAVITY] = { "gravity", NUMBER, .group = PSK_MOTION, .unit = "units/s²",
        .help = "Pulls down; below 0 it lifts." },
    [PSK_ACCELERATION] = { "acceleration", VECTOR, .group = PSK_MOTION, .spread = PSK_ACCELERATION_SPREAD, .unit = "units/s²",
        .help = "Acts beside gravity." },
    [PSK_ACCELERATION_SPREAD] = { "acceleration_spread", VECTOR, .group = PSK_MOTION, .unit = "units/s²",
        .help = "Spread of acceleration." },
    [PSK_BOOST] = { "boost", NUMBER, .group = PSK_MOTION, .unit = "/s",
        .help = "The share of its starting velocity that a particle gains each second." },
    [PSK_SPEED_GROWTH] = { "speed_growth", NUMBER, .group = PSK_MOTION, .unit = "/s",
        .help = "The share of its present velocity that it gains, compounded 40 times a second. Below 0 it is drag." },
    [PSK_SWAY_X] = { "sway_x", PSK_TYPE_CURVE, .group = PSK_MOTION, .unit = "units",
        .help = "Moves a particle to the right over time." },
    [PSK_SWAY_Y] = { "sway_y", PSK_TYPE_CURVE, .group = PSK_MOTION, .unit = "units",
        .help = "Moves a particle up over time." },
    [PSK_LOCAL] = { "local", PSK_TYPE_BOOL, .group = PSK_MOTION, .help = "Live particles move with the emitter." },
    [PSK_COLLIDES] = { "collides", PSK_TYPE_BOOL, .group = PSK_MOTION,
        .help = "Particles hit the ground, which is at height 0." },
    [PSK_DIES_ON_COLLISION] = { "dies_on_collision", PSK_TYPE_BOOL, .group = PSK_MOTION, .plain = 1,
        .help = "They end there, and do not bounce." },
    [PSK_BOUNCE] = { "bounce", NUMBER, .group = PSK_MOTION, .plain = 1,
        .help = "The share of its falling speed with which a particle bounces back." },

    [PSK_TRAJECTORY] = { "trajectory", PSK_TYPE_CHOICE, .group = PSK_FLIGHT,
        .choices = PSK_WORDS("none", "linear", "parabolic", "spiral", "random"),
        .help = "The emitter's path to its target." },
    [PSK_FLIGHT_SPEED] = { "flight_speed", NUMBER, .group = PSK_FLIGHT, .unit = "units/s",
        .help = "The emitter's speed." },
    [PSK_FLIGHT_SCALE] = { "flight_scale", NUMBER, .group = PSK_FLIGHT, .unit = "units",
        .help = "A parabola's height, or a spiral's radius." },
    [PSK_FLIGHT_FREQUENCY] = { "flight_frequency", NUMBER, .group = PSK_FLIGHT, .unit = "degrees/unit",
        .help = "How fast a spiral turns." },

    [PSK_SIZE] = { "size", NUMBER, MATTERS, .group = PSK_SIZING, .spread = PSK_SIZE_SPREAD, .end = PSK_SIZE_END, .plain = 1, .unit = "units",
        .help = "A quad's width at birth. For a line, its width in pixels." },
    [PSK_SIZE_SPREAD] = { "size_spread", NUMBER, .group = PSK_SIZING, .unit = "units",
        .help = "Spread of size, which lasts for life." },
    [PSK_SIZE_END] = { "size_end", NUMBER, MATTERS, .group = PSK_SIZING, .unit = "units",
        .help = "The size that it fades to." },
    [PSK_ASPECT] = { "aspect", NUMBER, PSK_HAS_MIN, .group = PSK_SIZING, .plain = 1,
        .help = "A quad's height over its width." },
    SCALE_ROWS(PSK_SCALE, "scale", "size"),
    SCALE_ROWS(PSK_SCALE_X, "scale_x", "width"),
    SCALE_ROWS(PSK_SCALE_Y, "scale_y", "height"),

    [PSK_ANGLE] = { "angle", NUMBER, .group = PSK_ROTATION, .spread = PSK_ANGLE_SPREAD, .rate = PSK_SPIN, .curve = PSK_ANGLE_CURVE, .unit = "degrees",
        .help = "Turns the sprite clockwise, but not its path." },
    [PSK_ANGLE_SPREAD] = { "angle_spread", NUMBER, .group = PSK_ROTATION, .unit = "degrees",
        .help = "Spread of angle." },
    [PSK_SPIN] = { "spin", NUMBER, .group = PSK_ROTATION, .spread = PSK_SPIN_SPREAD, .unit = "degrees/s",
        .help = "Added to angle each second." },
    [PSK_SPIN_SPREAD] = { "spin_spread", NUMBER, .group = PSK_ROTATION, .unit = "degrees/s",
        .help = "Spread of spin." },
    [PSK_ANGLE_CURVE] = { "angle_curve", PSK_TYPE_CURVE, .group = PSK_ROTATION, .unit = "degrees",
        .help = "Added to angle over time." },
    [PSK_PIVOT] = { "pivot", VECTOR, .group = PSK_ROTATION, .unit = "units",
        .help = "The point that the sprite turns about, from its centre." },

    [PSK_COLOR] = { "color", PSK_TYPE_COLOR, PSK_BOUNDED, .group = PSK_COLORING, .spread = PSK_COLOR_SPREAD, .end = PSK_COLOR_END, .curve = PSK_COLOR_CURVE, .max = 1, .plain = 1,
        .help = "Red, green, blue and alpha at birth." },
    [PSK_COLOR_SPREAD] = { "color_spread", PSK_TYPE_COLOR, PSK_BOUNDED, .group = PSK_COLORING, .max = 1,
        .help = "Spread of color, which lasts for life." },
    [PSK_COLOR_END] = { "color_end", PSK_TYPE_COLOR, PSK_BOUNDED | MATTERS, .group = PSK_COLORING, .max = 1,
        .help = "The colour that it fades to." },
    [PSK_COLOR_CURVE] = { "color_curve", PSK_TYPE_COLOR_CURVE, PSK_BOUNDED, .group = PSK_COLORING, .max = 1,
        .help = "Multiplies color over time." },
    [PSK_OPACITY] = { "opacity", NUMBER, PSK_BOUNDED, .group = PSK_COLORING, .spread = PSK_OPACITY_SPREAD, .max = 1, .plain = 1,
        .help = "Multiplies alpha." },
    [PSK_OPACITY_SPREAD] = { "opacity_spread", NUMBER, PSK_BOUNDED, .group = PSK_COLORING, .max = 1,
        .help = "Spread of opacity." },
    [PSK_TEAM_COLOR] = { "team_color", PSK_TYPE_BOOL, .group = PSK_COLORING,
        .help = "The team's colour stands in for color." },
    [PSK_TEAM_COLOR_END] = { "team_color_end", PSK_TYPE_BOOL, .group = PSK_COLORING,
        .help = "The team's colour stands in for color_end." },
    [PSK_INHERIT_COLOR] = { "inherit_color", PSK_TYPE_BOOL, .group = PSK_COLORING,
        .help = "A child's particle is born with its parent particle's colour." },
    [PSK_FADE] = { "fade", PSK_TYPE_CHOICE, .group = PSK_COLORING, .choices = PSK_WORDS("own-life", "full-life", "pulse"),
        .help = "What the fade of colour and size spans: each particle's own life; the full life, so that a "
                "short-lived particle starts part of the way along; or there and back, for ever." },
    [PSK_SWINGS] = { "swings", PSK_TYPE_INTEGER, .group = PSK_COLORING,
        .help = "Above 0, the fade swings to half way and back this many times instead." },

    [PSK_TEXTURE] = { "texture", PSK_TYPE_PATH, .group = PSK_DRAWING,
        .help = "The image, with its path as written. null is none." },
    [PSK_LUMINANCE] = { "luminance", PSK_TYPE_BOOL, .group = PSK_DRAWING,
        .help = "The texture's brightness gives only alpha." },
    [PSK_MODEL] = { "model", PSK_TYPE_PATH, .group = PSK_DRAWING,
        .help = "A 3D model drawn at the emitter. null is none." },
    [PSK_ANIMATION] = { "animation", PSK_TYPE_PATH, .group = PSK_DRAWING,
        .help = "An animation drawn in place of the texture." },
    [PSK_PRIMITIVE] = { "primitive", PSK_TYPE_CHOICE, .group = PSK_DRAWING, .choices = PSK_WORDS("quad", "line"),
        .help = "What a particle is drawn as." },
    [PSK_BLEND] = { "blend", PSK_TYPE_CHOICE, MATTERS, .group = PSK_DRAWING,
        .choices = PSK_WORDS("alpha", "additive", "masked-additive", "screen", "multiply"),
        .help = "How a particle mixes with what is behind it." },

    [PSK_TICK] = { "tick", NUMBER, PSK_BOUNDED, .max = 1, .group = PSK_EMISSION, .since = 2, .unit = "s",
        .help = "Above 0, the emitter plays in steps of this length, and lives are whole steps. With 0 it plays smoothly." },
    [PSK_DECIMALS] = { "decimals", PSK_TYPE_INTEGER, PSK_BOUNDED, .max = 9, .group = PSK_EMISSION, .since = 2,
        .help = "With a tick: above 0, rates, velocities and the distance flown are cut to this many decimals at each step." },
    [PSK_SKIPS] = { "skips", PSK_TYPE_BOOL, .group = PSK_LIFESPAN, .since = 2,
        .help = "With a tick: the particle that takes a dead one's place in the pool misses that step, and so lives longer." },
    [PSK_WAIT] = { "wait", NUMBER, PSK_HAS_MIN, .group = PSK_EMISSION, .since = 2, .unit = "s",
        .help = "Time before the delay begins. With a tick, the duration and the fade of the rate run during the delay, but not during this." },
    [PSK_FADE_LATE] = { "rate_fades_late", PSK_TYPE_BOOL, .group = PSK_EMISSION, .since = 2,
        .help = "With a tick: the rate fades after a step's births, and not before them." },
    [PSK_LINGERS] = { "lingers", PSK_TYPE_BOOL, .group = PSK_EMISSION, .since = 2,
        .help = "The emitter does not stop when its rate has faded, so its children go on." },
    [PSK_ENDS_WITH_PARENT] = { "ends_with_parent", PSK_TYPE_BOOL, .group = PSK_EMISSION, .since = 2,
        .help = "A child stops once its parent has stopped and has no particles, even if its own time is still running." },
    [PSK_LIFE_WRAPS] = { "life_wraps", PSK_TYPE_BOOL, .group = PSK_LIFESPAN, .since = 2,
        .help = "With a tick: lives are counted from the lowest 32-bit integer, and wrap round. A particle dies at once "
                "if life_spread adds to its life, and otherwise never." },
    [PSK_CHILD_OFFSET] = { "child_offset", VECTOR, .group = PSK_SPAWN, .since = 2, .unit = "units",
        .help = "Where its children stand, from the emitter's position." },
    [PSK_OFFSET_TURNS] = { "offset_turns", PSK_TYPE_BOOL, .group = PSK_SPAWN, .since = 2, .plain = 1,
        .help = "The places of births turn with the effect." },
    [PSK_VELOCITY_TURNS] = { "velocity_turns", PSK_TYPE_BOOL, .group = PSK_MOTION, .since = 2, .plain = 1,
        .help = "The starting velocity turns with the effect." },
    [PSK_GRAVITY_LATE] = { "gravity_late", PSK_TYPE_BOOL, .group = PSK_MOTION, .since = 2,
        .help = "With a tick: gravity is added after speed_growth has multiplied the velocity, and not before." },
    [PSK_FLIGHT_OFFSET] = { "flight_offset", VECTOR, .group = PSK_FLIGHT, .since = 2, .unit = "units",
        .help = "Moves the start of the flight to the right, up and forward. It still ends on the target." },
    [PSK_ARRIVAL] = { "arrival", NUMBER, PSK_HAS_MIN, .group = PSK_FLIGHT, .since = 2, .unit = "units",
        .help = "Above 0, the emitter arrives when a step ends nearer to the target than this, so a fast one can fly past." },
    [PSK_TAIL] = { "tail", PSK_TYPE_CHOICE, .group = PSK_DRAWING, .since = 2, .choices = PSK_WORDS("behind", "emitter"),
        .help = "A line's other end: where the particle was a moment ago, or a point that starts at the emitter and moves as the particle does." },
    [PSK_SHOWN] = { "shown", PSK_TYPE_CHOICE, .group = PSK_DRAWING, .since = 2, .choices = PSK_WORDS("always", "day", "night", "never"),
        .help = "When its particles are drawn." },
    [PSK_UNTEXTURED] = { "untextured", PSK_TYPE_CHOICE, .group = PSK_DRAWING, .since = 2, .choices = PSK_WORDS("dot", "square"),
        .help = "What a quad with no texture looks like: a soft dot, or a solid square." },
};

#define FROM_TO(first, last) .members = { &psk_params[first], (last) - (first) + 1 }

static const psk_field groups[] = {
    [PSK_EMISSION] = { "emission", FROM_TO(PSK_RATE, PSK_WHEN_FULL), .help = "When particles are born." },
    [PSK_LIFESPAN] = { "lifespan", FROM_TO(PSK_LIFE, PSK_LIFE_FALLOFF), .help = "How long they live." },
    [PSK_SPAWN] = { "spawn", FROM_TO(PSK_SHAPE, PSK_HORIZONTAL_BIAS), .help = "Where they are born." },
    [PSK_MOTION] = { "motion", FROM_TO(PSK_SPEED, PSK_BOUNCE), .help = "How they move." },
    [PSK_FLIGHT] = { "flight", FROM_TO(PSK_TRAJECTORY, PSK_FLIGHT_FREQUENCY), .help = "How the emitter moves." },
    [PSK_SIZING] = { "sizing", FROM_TO(PSK_SIZE, PSK_SCALE_Y_CURVE), .help = "How large they are." },
    [PSK_ROTATION] = { "rotation", FROM_TO(PSK_ANGLE, PSK_PIVOT), .help = "How they turn." },
    [PSK_COLORING] = { "coloring", FROM_TO(PSK_COLOR, PSK_SWINGS), .help = "What colour they have." },
    [PSK_DRAWING] = { "drawing", FROM_TO(PSK_TEXTURE, PSK_BLEND), .help = "How they are drawn." },
};
/* clang-format on */

const psk_fields psk_param_groups = PSK_FIELDS(groups);
