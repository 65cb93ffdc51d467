/* Every key of the txt syntax, in the order in which a file is written. */
#include "formats/txt/txt.h"

#include <strings.h>

#define NUMBER PSK_TYPE_NUMBER
#define SCREEN (PSK_IN_PIXELS | PSK_Y_DOWN)
#define RANGE PSK_TAKES_RANGE
#define MILLISECONDS .scale = TXT_MILLISECOND, .unit = "ms"
#define WITH_SPREAD(P) .param = (P), .spread = P##_SPREAD

/* clang-format off */
#define SCALE_KEYS(name, P, what) \
    { name, NUMBER, RANGE, WITH_SPREAD(P), .help = "Multiplies the sprite's " what "; below 0 it flips the sprite." }, \
    { name "Delta", NUMBER, RANGE | PSK_PER_CYCLE, WITH_SPREAD(P##_RATE), .help = "Added to " name " each cycle." }, \
    { name "Param", PSK_TYPE_CURVE, .param = P##_CURVE, .help = "A graph that multiplies " name "." }

static const psk_field keys[] = {
    { "imageFileName", PSK_TYPE_PATH, .param = PSK_TEXTURE, .help = "The particle's image." },
    { "animFileName", PSK_TYPE_PATH, .param = PSK_ANIMATION, .help = "A Filmstrip .xml or Spriter .scml animation, in place of an image." },
    { "particleFileName", PSK_TYPE_PATH, .help = "Another effect, which follows each particle." },
    { "alphaMode", PSK_TYPE_CHOICE, PSK_IS_ASSUMED, .fallback = "normal", .choices = PSK_WORDS("normal", "add"),
      .means = PSK_WORDS("alpha", "additive"), .param = PSK_BLEND, .help = "How particles are blended." },
    { "linkToEmitter", PSK_TYPE_BOOL, .param = PSK_LOCAL, .help = "Live particles move with the emitter." },
    { "particleLifeMs", NUMBER, PSK_HAS_MIN | PSK_IS_ASSUMED, .fallback = "1000", WITH_SPREAD(PSK_LIFE), MILLISECONDS, .help = "A particle's life." },
    { "emitterLifeMs", NUMBER, PSK_HAS_MIN | PSK_MAPPED_BY_CODE, .param = PSK_DURATION, MILLISECONDS, .help = "When the emitter ends, and its particles with it. 0 is never." },
    { "maxParticles", PSK_TYPE_INTEGER, PSK_HAS_MIN, .param = PSK_POOL, .help = "Emission pauses while this many are alive." },
    { "emitSpeed", NUMBER, PSK_HAS_MIN | PSK_IS_ASSUMED, .fallback = "10", .param = PSK_RATE, .unit = "particles/s", .help = "How fast particles are born." },
    { "Prerun", NUMBER, PSK_HAS_MIN, .param = PSK_PRERUN, MILLISECONDS, .help = "How long the effect runs before the level starts." },
    { "emitPosXY", PSK_TYPE_VECTOR, RANGE | SCREEN, WITH_SPREAD(PSK_OFFSET), .unit = "pixels", .help = "Where particles are born. Y is down." },
    { "velocityXY", PSK_TYPE_VECTOR, RANGE | SCREEN | PSK_PER_CYCLE, WITH_SPREAD(PSK_VELOCITY), .unit = "pixels/cycle", .help = "The starting velocity." },
    { "velocityDeltaXY", PSK_TYPE_VECTOR, RANGE | SCREEN | PSK_PER_CYCLE_SQUARED, WITH_SPREAD(PSK_ACCELERATION), .help = "Added to the velocity each cycle." },
    { "oscillationX", PSK_TYPE_CURVE, RANGE | PSK_IN_PIXELS, .param = PSK_SWAY_X, .unit = "pixels", .help = "A graph that moves a particle to the right." },
    { "oscillationY", PSK_TYPE_CURVE, RANGE | SCREEN, .param = PSK_SWAY_Y, .unit = "pixels", .help = "A graph that moves a particle down." },
    { "pivot", PSK_TYPE_VECTOR, SCREEN, .param = PSK_PIVOT, .unit = "pixels", .help = "The point that an image turns about, from its centre." },
    { "angle", NUMBER, RANGE, WITH_SPREAD(PSK_ANGLE), .unit = "degrees", .help = "How the sprite is turned at birth." },
    { "angleDelta", NUMBER, RANGE | PSK_PER_CYCLE, WITH_SPREAD(PSK_SPIN), .help = "Added to angle each cycle." },
    { "angleParam", PSK_TYPE_CURVE, RANGE, .param = PSK_ANGLE_CURVE, .unit = "degrees", .help = "A graph that is added to angle." },
    SCALE_KEYS("scale", PSK_SCALE, "size"),
    SCALE_KEYS("scaleX", PSK_SCALE_X, "width"),
    SCALE_KEYS("scaleY", PSK_SCALE_Y, "height"),
    { "colour", PSK_TYPE_COLOR, .param = PSK_COLOR, .help = "RRGGBBAA." },
    { "colourGraph", PSK_TYPE_COLOR_CURVE, .param = PSK_COLOR_CURVE, .help = "A graph that multiplies colour." },
};

static const psk_field extras[] = {
    { "emitterLifeMsRange", NUMBER, .help = "A rndRange on emitterLifeMs." },
    { "maxParticlesRange", NUMBER, .help = "A rndRange on maxParticles." },
    { "emitSpeedRange", NUMBER, .help = "A rndRange on emitSpeed." },
    { "PrerunRange", NUMBER, .help = "A rndRange on Prerun." },
    { "pivotRange", PSK_TYPE_VECTOR, .help = "A rndRangeXY on pivot." },
};

static const psk_assumption assumptions[] = {
    { "lengths", "Lengths are pixels, and velocity is pixels a cycle." },
    { "emitter life", "An emitterLifeMs of 0 means for ever.",
      { PSK_DURATION } },
    { "angles", "Angles are degrees, clockwise, and turn the sprite but not its path.",
      { PSK_ANGLE, PSK_ANGLE_SPREAD, PSK_SPIN, PSK_SPIN_SPREAD, PSK_ANGLE_CURVE } },
    { "graphs", "Graphs are linear between their points, and repeat. Those for scale and colour multiply.",
      { PSK_SCALE_CURVE, PSK_SCALE_X_CURVE, PSK_SCALE_Y_CURVE, PSK_ANGLE_CURVE, PSK_COLOR_CURVE, PSK_SWAY_X, PSK_SWAY_Y } },
    { "scale", "Scale 1 is the image's own size, or 32 pixels where the image cannot be read. scaleX and scaleY multiply scale.",
      { PSK_SCALE, PSK_SCALE_X, PSK_SCALE_Y, PSK_SCALE_RATE, PSK_SCALE_CURVE } },
    { "paths", "Paths start from the asset root." },
    { "keys", "Every key is optional, the last of a repeated key counts, letter case does not matter, and // also starts a comment." },
    { 0 },
};
/* clang-format on */

const psk_format psk_txt = {
    .name = "txt",
    .extension = ".txt",
    .title = "the txt syntax",
    .comment_start = "///",
    .fields = PSK_FIELDS(keys),
    .extras = PSK_FIELDS(extras),
    .assumptions = assumptions,
    .paths_from_root = true,
    .shares_assets = true,
    .child_mark = "FileName",
    .syntax = PSK_SYNTAX_STATEMENTS,
    .sniff = txt_sniff,
    .read = txt_read,
    .check = txt_check,
    .lift = txt_lift,
    .list_slots = txt_list_slots,
    .find_context = txt_find_context,
    .interpret = txt_interpret,
    .holds = &txt_target,
    .state = txt_state,
    .write = txt_write,
};

const psk_field *txt_field(const char *key)
{
    PSK_EACH_FIELD (field, psk_txt.fields)
        if (strcasecmp(field->name, key) == 0)
            return field;
    return NULL;
}

const char *txt_range_name(const psk_field *field)
{
    if (field->type == NUMBER || field->type == PSK_TYPE_INTEGER)
        return "rndRange";
    if (field->type == PSK_TYPE_VECTOR)
        return "rndRangeXY";
    return txt_is_graph(field) ? "rndRangeOT" : NULL;
}

psk_field txt_range_field(psk_arena *arena, const psk_field *field)
{
    return (psk_field){
        .name = psk_sprintf(arena, field->spread ? "%s %s" : "%sRange", field->name,
                            txt_range_name(field)),
        .type = field->type == PSK_TYPE_VECTOR ? PSK_TYPE_VECTOR : NUMBER,
        .flags = field->flags & (PSK_IN_PIXELS | PSK_PER_CYCLE | PSK_PER_CYCLE_SQUARED),
        .param = field->spread,
        .scale = field->scale,
    };
}

const psk_node *txt_range_of(const psk_node *statement)
{
    return statement->last && statement->last->kind == PSK_NODE_ELEMENT ? statement->last : NULL;
}
