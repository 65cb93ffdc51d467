/* The table of neutral parameters. Its names are psjson's keys and psdump's columns. */
#include "model/field.h"

#include <math.h>

const char *const psk_kind_names[] = { "none", "unit", "projectile", "splash", NULL };
const char *const psk_engine_names[] = { "auto", "megaglest", "gae", NULL };
const char *const psk_trigger_names[] = { "emitter", "particle", "death", NULL };

#define NUMBER PSK_TYPE_NUMBER
#define VECTOR PSK_TYPE_VECTOR
#define MATTERS PSK_ALWAYS_MATTERS

/* clang-format off */
#define SCALE_RUN(first, name, what) \
    [first] = { name, NUMBER, .plain = 1, .help = "Multiplies the " what "; below 0 it flips the sprite." }, \
    [(first) + 1] = { name "_spread", NUMBER, .help = "Spread of " name "." }, \
    [(first) + 2] = { name "_rate", NUMBER, .unit = "/s", .help = "Added to " name " each second." }, \
    [(first) + 3] = { name "_rate_spread", NUMBER, .unit = "/s", .help = "Spread of " name "_rate." }, \
    [(first) + 4] = { name "_curve", PSK_TYPE_CURVE, .help = "Multiplies " name " over time." }

const psk_field psk_params[PSK_PARAM_COUNT] = {
    [PSK_RATE] = { "rate", NUMBER, MATTERS, .plain = 10, .unit = "particles/s",
        .help = "How fast particles are born." },
    [PSK_RATE_FADE] = { "rate_fade", NUMBER, .unit = "particles/s²",
        .help = "Taken off the rate each second. Emission ends at 0." },
    [PSK_GAP] = { "gap", NUMBER, PSK_HAS_MIN | MATTERS, .unit = "s",
        .help = "Time between births. Where it is set, it stands in place of the rate." },
    [PSK_GAP_SPREAD] = { "gap_spread", NUMBER, PSK_HAS_MIN, .unit = "s", .help = "Spread of gap." },
    [PSK_BURST] = { "burst", NUMBER, PSK_HAS_MIN, .unit = "particles",
        .help = "Particles born at once when emission starts." },
    [PSK_STATIC_COUNT] = { "static_count", PSK_TYPE_INTEGER, .unit = "particles",
        .help = "Above 0, the effect is static: its particles neither move nor die." },
    [PSK_DELAY] = { "delay", NUMBER, .unit = "s", .help = "Time before emission starts." },
    [PSK_DURATION] = { "duration", NUMBER, PSK_HAS_MIN, .plain = INFINITY, .unit = "s",
        .help = "How long emission lasts. null is for ever." },
    [PSK_LOOPING] = { "looping", PSK_TYPE_BOOL, .help = "Emission starts again when its duration ends." },
    [PSK_CUT_OFF] = { "cut_off", PSK_TYPE_BOOL, .help = "Live particles end when emission does." },
    [PSK_PRERUN] = { "prerun", NUMBER, PSK_HAS_MIN, .unit = "s",
        .help = "How long the effect has already run when it is first seen." },
    [PSK_POOL] = { "pool", PSK_TYPE_INTEGER, .plain = INFINITY, .unit = "particles",
        .help = "The most that are alive at once." },
    [PSK_WHEN_FULL] = { "when_full", PSK_TYPE_CHOICE, .choices = PSK_WORDS("recycle", "pause"),
        .help = "Whether a full pool ends the particle nearest its death, or holds up emission." },

    [PSK_LIFE] = { "life", NUMBER, MATTERS, .plain = 1, .unit = "s", .help = "How long a particle lives." },
    [PSK_LIFE_SPREAD] = { "life_spread", NUMBER, .unit = "s", .help = "Spread of life." },
    [PSK_LIFE_FALLOFF] = { "life_falloff", NUMBER, PSK_HAS_MIN,
        .help = "Life is multiplied by (distance from the axis / radius) to this power." },

    [PSK_SHAPE] = { "shape", PSK_TYPE_CHOICE,
        .choices = PSK_WORDS("box", "column", "cone", "sphere", "spray", "fan"),
        .help = "Where particles are born and which way they set off." },
    [PSK_OFFSET] = { "offset", VECTOR, .unit = "units", .help = "The centre of births, from the effect's position." },
    [PSK_OFFSET_SPREAD] = { "offset_spread", VECTOR, .unit = "units", .help = "Spread of offset." },
    [PSK_RADIUS] = { "radius", NUMBER, .unit = "units", .help = "Column, cone, sphere: the farthest birth from the centre." },
    [PSK_MIN_RADIUS] = { "min_radius", NUMBER, .unit = "units", .help = "Cone, sphere: the nearest birth." },
    [PSK_CONE_ANGLE] = { "cone_angle", NUMBER, .unit = "degrees", .help = "Cone: its angle from straight up." },
    [PSK_ARC] = { "arc", NUMBER, .unit = "degrees", .help = "Fan: its full angle, in the plane of the screen." },
    [PSK_HEADING] = { "heading", NUMBER, .unit = "degrees", .help = "Fan: its middle, clockwise from straight up." },
    [PSK_VERTICAL_SPREAD] = { "vertical_spread", NUMBER, PSK_BOUNDED, .max = 1,
        .help = "Spray: spread of the upward part of the direction." },
    [PSK_VERTICAL_BIAS] = { "vertical_bias", NUMBER, PSK_BOUNDED, .min = -1, .max = 1,
        .help = "Spray: middle of the upward part of the direction." },
    [PSK_HORIZONTAL_SPREAD] = { "horizontal_spread", NUMBER, PSK_BOUNDED, .max = 1,
        .help = "Spray: spread of both level parts of the direction." },
    [PSK_HORIZONTAL_BIAS] = { "horizontal_bias", NUMBER, PSK_BOUNDED, .min = -1, .max = 1,
        .help = "Spray: middle of both level parts of the direction." },

    [PSK_SPEED] = { "speed", NUMBER, .unit = "units/s", .help = "Starting speed along the direction that the shape gives." },
    [PSK_DIRECTION] = { "direction", VECTOR, MATTERS,
        .help = "Column: times speed, and each part times 0.5 to 1.5, gives the starting velocity." },
    [PSK_VELOCITY] = { "velocity", VECTOR, .unit = "units/s", .help = "Added to the starting velocity." },
    [PSK_VELOCITY_SPREAD] = { "velocity_spread", VECTOR, .unit = "units/s", .help = "Spread of velocity." },
    [PSK_GRAVITY] = { "gravity", NUMBER, .unit = "units/s²", .help = "Pulls down; below 0 it lifts." },
    [PSK_ACCELERATION] = { "acceleration", VECTOR, .unit = "units/s²", .help = "Acts beside gravity." },
    [PSK_ACCELERATION_SPREAD] = { "acceleration_spread", VECTOR, .unit = "units/s²", .help = "Spread of acceleration." },
    [PSK_BOOST] = { "boost", NUMBER, .unit = "/s", .help = "The share of its starting velocity that a particle gains each second." },
    [PSK_SPEED_GROWTH] = { "speed_growth", NUMBER, .unit = "/s",
        .help = "The share of its present velocity that it gains, compounded 40 times a second. Below 0 it is drag." },
    [PSK_SWAY_X] = { "sway_x", PSK_TYPE_CURVE, .unit = "units", .help = "Moves a particle to the right over time." },
    [PSK_SWAY_Y] = { "sway_y", PSK_TYPE_CURVE, .unit = "units", .help = "Moves a particle up over time." },
    [PSK_LOCAL] = { "local", PSK_TYPE_BOOL, .help = "Live particles move with the emitter." },
    [PSK_COLLIDES] = { "collides", PSK_TYPE_BOOL, .help = "Particles hit the ground, which is at height 0." },
    [PSK_DIES_ON_COLLISION] = { "dies_on_collision", PSK_TYPE_BOOL, .plain = 1, .help = "They end there, and do not bounce." },
    [PSK_BOUNCE] = { "bounce", NUMBER, .plain = 1, .help = "The share of its falling speed with which a particle bounces back." },

    [PSK_TRAJECTORY] = { "trajectory", PSK_TYPE_CHOICE,
        .choices = PSK_WORDS("none", "linear", "parabolic", "spiral", "random"),
        .help = "The emitter's path to its target." },
    [PSK_FLIGHT_SPEED] = { "flight_speed", NUMBER, .unit = "units/s", .help = "The emitter's speed." },
    [PSK_FLIGHT_SCALE] = { "flight_scale", NUMBER, .unit = "units", .help = "A parabola's height, or a spiral's radius." },
    [PSK_FLIGHT_FREQUENCY] = { "flight_frequency", NUMBER, .unit = "degrees/unit", .help = "How fast a spiral turns." },

    [PSK_SIZE] = { "size", NUMBER, MATTERS, .plain = 1, .unit = "units", .help = "A quad's width at birth. For a line, its width in pixels." },
    [PSK_SIZE_SPREAD] = { "size_spread", NUMBER, .unit = "units", .help = "Spread of size, which lasts for life." },
    [PSK_SIZE_END] = { "size_end", NUMBER, MATTERS, .unit = "units", .help = "The size that it fades to." },
    [PSK_ASPECT] = { "aspect", NUMBER, PSK_HAS_MIN, .plain = 1, .help = "A quad's height over its width." },
    SCALE_RUN(PSK_SCALE, "scale", "size"),
    SCALE_RUN(PSK_SCALE_X, "scale_x", "width"),
    SCALE_RUN(PSK_SCALE_Y, "scale_y", "height"),

    [PSK_ANGLE] = { "angle", NUMBER, .unit = "degrees", .help = "Turns the sprite clockwise, but not its path." },
    [PSK_ANGLE_SPREAD] = { "angle_spread", NUMBER, .unit = "degrees", .help = "Spread of angle." },
    [PSK_SPIN] = { "spin", NUMBER, .unit = "degrees/s", .help = "Added to angle each second." },
    [PSK_SPIN_SPREAD] = { "spin_spread", NUMBER, .unit = "degrees/s", .help = "Spread of spin." },
    [PSK_ANGLE_CURVE] = { "angle_curve", PSK_TYPE_CURVE, .unit = "degrees", .help = "Added to angle over time." },
    [PSK_PIVOT] = { "pivot", VECTOR, .unit = "units", .help = "The point that the sprite turns about, from its centre." },

    [PSK_COLOR] = { "color", PSK_TYPE_COLOR, PSK_BOUNDED, .max = 1, .plain = 1, .help = "Red, green, blue and alpha at birth." },
    [PSK_COLOR_SPREAD] = { "color_spread", PSK_TYPE_COLOR, PSK_BOUNDED, .max = 1, .help = "Spread of color, which lasts for life." },
    [PSK_COLOR_END] = { "color_end", PSK_TYPE_COLOR, PSK_BOUNDED | MATTERS, .max = 1, .help = "The colour that it fades to." },
    [PSK_COLOR_CURVE] = { "color_curve", PSK_TYPE_COLOR_CURVE, PSK_BOUNDED, .max = 1, .help = "Multiplies color over time." },
    [PSK_OPACITY] = { "opacity", NUMBER, PSK_BOUNDED, .max = 1, .plain = 1, .help = "Multiplies alpha." },
    [PSK_OPACITY_SPREAD] = { "opacity_spread", NUMBER, PSK_BOUNDED, .max = 1, .help = "Spread of opacity." },
    [PSK_TEAM_COLOR] = { "team_color", PSK_TYPE_BOOL, .help = "The team's colour stands in for color." },
    [PSK_TEAM_COLOR_END] = { "team_color_end", PSK_TYPE_BOOL, .help = "The team's colour stands in for color_end." },
    [PSK_INHERIT_COLOR] = { "inherit_color", PSK_TYPE_BOOL, .help = "A child's particle is born with its parent particle's colour." },
    [PSK_FADE] = { "fade", PSK_TYPE_CHOICE, .choices = PSK_WORDS("own-life", "full-life", "pulse"),
        .help = "What the fade of colour and size spans: each particle's own life; the full life, so that a "
                "short-lived particle starts part of the way along; or there and back, for ever." },
    [PSK_SWINGS] = { "swings", PSK_TYPE_INTEGER, .help = "Above 0, the fade swings to half way and back this many times instead." },

    [PSK_TEXTURE] = { "texture", PSK_TYPE_PATH, .help = "The image, with its path as written. null is none." },
    [PSK_LUMINANCE] = { "luminance", PSK_TYPE_BOOL, .help = "The texture's brightness gives only alpha." },
    [PSK_MODEL] = { "model", PSK_TYPE_PATH, .help = "A 3D model drawn at the emitter. null is none." },
    [PSK_ANIMATION] = { "animation", PSK_TYPE_PATH, .help = "An animation drawn in place of the texture." },
    [PSK_PRIMITIVE] = { "primitive", PSK_TYPE_CHOICE, .choices = PSK_WORDS("quad", "line"), .help = "What a particle is drawn as." },
    [PSK_BLEND] = { "blend", PSK_TYPE_CHOICE, MATTERS,
        .choices = PSK_WORDS("alpha", "additive", "masked-additive", "screen", "multiply"),
        .help = "How a particle mixes with what is behind it." },
};

#define FROM_TO(first, last) .members = { &psk_params[first], (last) - (first) + 1 }

static const psk_field groups[] = {
    { "emission", FROM_TO(PSK_RATE, PSK_WHEN_FULL), .help = "When particles are born." },
    { "lifespan", FROM_TO(PSK_LIFE, PSK_LIFE_FALLOFF), .help = "How long they live." },
    { "spawn", FROM_TO(PSK_SHAPE, PSK_HORIZONTAL_BIAS), .help = "Where they are born." },
    { "motion", FROM_TO(PSK_SPEED, PSK_BOUNCE), .help = "How they move." },
    { "flight", FROM_TO(PSK_TRAJECTORY, PSK_FLIGHT_FREQUENCY), .help = "How the emitter moves." },
    { "sizing", FROM_TO(PSK_SIZE, PSK_SCALE_Y_CURVE), .help = "How large they are." },
    { "rotation", FROM_TO(PSK_ANGLE, PSK_PIVOT), .help = "How they turn." },
    { "coloring", FROM_TO(PSK_COLOR, PSK_SWINGS), .help = "What colour they have." },
    { "drawing", FROM_TO(PSK_TEXTURE, PSK_BLEND), .help = "How they are drawn." },
};
/* clang-format on */

const psk_fields psk_param_groups = PSK_FIELDS(groups);
