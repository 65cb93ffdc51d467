/* Every key of a PixiJS emitter, in all three generations. A row with PSK_REPEATS is an array. One
 * with PSK_REQUIRED must be there, and `when` names the types for which it is read. */
#include "formats/pixi/pixi.h"

#include "syntax/json_reader.h"

#define NUMBER PSK_TYPE_NUMBER
#define BOOL PSK_TYPE_BOOL
#define GROUP PSK_TYPE_GROUP
#define NEEDED PSK_REQUIRED
#define PIXELS PSK_IN_PIXELS
#define OLD .engines = PSK_BIT(PSK_PIXI_4)
#define OF(rows) .members = PSK_FIELDS(rows)

/* clang-format off */
#define ROWS(...) .members = { (const psk_field[]){ __VA_ARGS__ }, sizeof((psk_field[]){ __VA_ARGS__ }) / sizeof(psk_field) }
#define CONFIG(type, text, ...) { "config", GROUP, NEEDED | PSK_IS_VARIANT, .when = type, .help = text, ROWS(__VA_ARGS__) }
#define RANGE(flags, units, what) \
    { "min", NUMBER, NEEDED | (flags), .unit = units, .help = "The least " what "." }, \
    { "max", NUMBER, NEEDED | (flags), .unit = units, .help = "The greatest " what "." }
#define XY(flags, units) \
    { "x", NUMBER, PIXELS | (flags), .unit = units, .help = "To the right." }, \
    { "y", NUMBER, PIXELS | (flags), .unit = units, .help = "Downward." }
#define MULTIPLIER(name) \
    { name, NUMBER, .fallback = "1", .help = "Each particle's values are multiplied by a number between this and 1." }
#define LIST(type) \
    { "list", GROUP, PSK_REPEATS, .help = "Keys in order of time, from 0 to 1.", ROWS( \
      { "time", NUMBER, NEEDED, .help = "The share of the particle's life, from 0 to 1." }, \
      { "value", type, NEEDED, .help = "The value at that time." }) }, \
    { "isStepped", BOOL, .fallback = "false", .help = "Each value holds until the next key." }, \
    { "ease", GROUP, PSK_REPEATS, OF(segment), .help = "Bends the time that this list sees." }, \
    { "start", type, .help = "In place of list: the value at birth." }, \
    { "end", type, .help = "In place of list: the value at death." }

static const psk_field segment[] = {
    { "s", NUMBER, NEEDED, .help = "Where this part of the ease starts." },
    { "cp", NUMBER, NEEDED, .help = "Its control point." },
    { "e", NUMBER, NEEDED, .help = "Where it ends." },
};

static const psk_field number_list[] = { LIST(NUMBER) };
static const psk_field color_list[] = { LIST(PSK_TYPE_COLOR) };
static const psk_field old_scale[] = { LIST(NUMBER), MULTIPLIER("minimumScaleMultiplier") };
static const psk_field old_speed[] = { LIST(NUMBER), MULTIPLIER("minimumSpeedMultiplier") };
static const psk_field point[] = { XY(NEEDED, "pixels") };
static const psk_field acceleration[] = { XY(NEEDED, "pixels/s²") };

#define RECT(flags) XY(flags, "pixels"), \
    { "w", NUMBER, PIXELS | (flags), .unit = "pixels", .help = "The width, from x." }, \
    { "h", NUMBER, PIXELS | (flags), .unit = "pixels", .help = "The height, from y." }

static const psk_field torus[] = {
    XY(0, "pixels"),
    { "radius", NUMBER, NEEDED | PIXELS, .param = PSK_RADIUS, .unit = "pixels", .help = "The farthest birth from x and y." },
    { "innerRadius", NUMBER, PIXELS, .fallback = "0", .param = PSK_MIN_RADIUS, .unit = "pixels", .help = "The nearest birth." },
    { "affectRotation", BOOL, .fallback = "false", .param = PSK_OUTWARD, .help = "Turns each particle away from the centre." },
};

static const psk_field shape[] = {
    { "type", PSK_TYPE_CHOICE, NEEDED, .choices = PSK_WORDS("rect", "torus", "circle", "polygonalChain"), .help = "The shape. A game may register more." },
    { "data", GROUP, NEEDED, .when = "rect", .help = "A rectangle, from its top left corner.", ROWS(RECT(NEEDED)) },
    { "data", GROUP, NEEDED | PSK_IS_VARIANT, .when = "torus circle", OF(torus), .help = "A disc or a ring. Births are even in radius, so denser near the centre." },
    { "data", GROUP, PSK_REPEATS | PSK_IS_VARIANT, .when = "polygonalChain", OF(point), .help = "Points that are joined by lines, or several arrays of them." },
};

static const psk_field flipbook[] = {
    { "framerate", NUMBER, .fallback = "60", .unit = "frames/s", .help = "Below 0, the frames span the particle's life." },
    { "loop", BOOL, .fallback = "false", .help = "It starts again after its last frame." },
    { "textures", PSK_TYPE_PATH, NEEDED | PSK_REPEATS, .help = "The frames: each a texture, or an object with a texture and a count.", ROWS(
      { "texture", PSK_TYPE_PATH, NEEDED, .help = "The frame's image." },
      { "count", NUMBER, .fallback = "1", .unit = "frames", .help = "For how long it is shown." }) },
};

#define SPEED_LIST { "speed", GROUP, NEEDED, OF(number_list), .unit = "pixels/s", .help = "The speed over life." }, MULTIPLIER("minMult")
#define TEXTURES { "textures", PSK_TYPE_PATH, NEEDED | PSK_REPEATS, .help = "URLs of images, or names of frames in a sprite sheet." }
#define BLEND_MODE "blendMode", PSK_TYPE_CHOICE, .fallback = "normal", .help = "How a particle mixes with what is behind it, in any letter case.", \
    .choices = PSK_WORDS("normal", "add", "multiply", "screen", "overlay", "darken", "lighten", "color_dodge", "color_burn", \
                         "hard_light", "soft_light", "difference", "exclusion", "hue", "saturation", "color", "luminosity", \
                         "normal_npm", "add_npm", "screen_npm", "none", "src_over", "src_in", "src_out", "src_atop", "dst_over", \
                         "dst_in", "dst_out", "dst_atop", "erase", "subtract", "xor")

static const psk_field behavior[] = {
    { "type", PSK_TYPE_CHOICE, NEEDED, .help = "What the behaviour does. A game may register more.",
      .choices = PSK_WORDS("alpha", "alphaStatic", "scale", "scaleStatic", "color", "colorStatic", "moveSpeed", "moveSpeedStatic",
                           "moveAcceleration", "movePath", "spawnPoint", "spawnShape", "spawnBurst", "rotation", "rotationStatic",
                           "noRotation", "blendMode", "textureSingle", "textureRandom", "textureOrdered", "animatedSingle", "animatedRandom") },
    { "config", GROUP, .when = "spawnPoint", .help = "Particles are born at pos." },
    CONFIG("alpha", "Changes opacity over life.",
           { "alpha", GROUP, NEEDED, OF(number_list), .help = "Opacity over life, from 0 to 1." }),
    CONFIG("alphaStatic", "Sets opacity at birth.",
           { "alpha", NUMBER, NEEDED, .param = PSK_OPACITY, .help = "Opacity, from 0 to 1." }),
    CONFIG("scale", "Changes size over life.",
           { "scale", GROUP, NEEDED, OF(number_list), .help = "Multiplies the texture's size over life." }, MULTIPLIER("minMult")),
    CONFIG("scaleStatic", "Sets size at birth.", RANGE(0, NULL, "multiple of the texture's size")),
    CONFIG("color", "Changes the tint over life.",
           { "color", GROUP, NEEDED, OF(color_list), .help = "The tint over life. A colour is six hex digits, bare or after # or 0x." }),
    CONFIG("colorStatic", "Sets the tint at birth.",
           { "color", PSK_TYPE_COLOR, NEEDED, .param = PSK_COLOR, .help = "Six hex digits, bare or after # or 0x." }),
    CONFIG("moveSpeed", "Moves a particle along its rotation at birth, at a speed that changes.", SPEED_LIST),
    CONFIG("moveSpeedStatic", "Moves a particle along its rotation at birth.", RANGE(PIXELS, "pixels/s", "speed")),
    CONFIG("moveAcceleration", "Launches a particle along its rotation at birth, under gravity.",
           { "minStart", NUMBER, NEEDED | PIXELS, .param = PSK_SPEED, .unit = "pixels/s", .help = "The least starting speed." },
           { "maxStart", NUMBER, NEEDED | PIXELS, .param = PSK_SPEED, .unit = "pixels/s", .help = "The greatest starting speed." },
           { "accel", GROUP, NEEDED, OF(acceleration), .help = "The acceleration." },
           { "rotate", BOOL, .fallback = "false", .help = "The sprite faces along its flight, and does not spin." },
           { "maxSpeed", NUMBER, PIXELS, .fallback = "0", .param = PSK_MAX_SPEED, .unit = "pixels/s", .help = "A limit to the speed. 0 is none." }),
    CONFIG("movePath", "Moves a particle along a curve, turned by its rotation at birth.",
           { "path", PSK_TYPE_TEXT, .fallback = "x", .help = "y as an expression in x: numbers, + - * / ( ) and the names in Math, such as sin(x / 10) * 20." },
           SPEED_LIST),
    { "config", GROUP, NEEDED | PSK_IS_VARIANT, .when = "spawnShape", OF(shape), .help = "Particles are born at random in a shape." },
    CONFIG("spawnBurst", "The particles of a wave fan out evenly.",
           { "start", NUMBER, .unit = "degrees", .help = "The first one's rotation, clockwise from the right. A spacing needs it." },
           { "spacing", NUMBER, .fallback = "0", .param = PSK_BEARING_STEP, .unit = "degrees", .help = "From each to the next. With 0 they are random." },
           { "distance", NUMBER, PIXELS, .fallback = "0", .param = PSK_RADIUS, .unit = "pixels", .help = "How far out they are born." }),
    CONFIG("rotation", "Turns a particle at birth, which aims it, and then spins it.",
           { "minStart", NUMBER, NEEDED, .unit = "degrees", .help = "The least rotation at birth, clockwise from the right: 270 is up." },
           { "maxStart", NUMBER, NEEDED, .unit = "degrees", .help = "The greatest rotation at birth." },
           { "minSpeed", NUMBER, NEEDED, .param = PSK_SPIN, .unit = "degrees/s", .help = "The least spin. Spin does not steer." },
           { "maxSpeed", NUMBER, NEEDED, .param = PSK_SPIN, .unit = "degrees/s", .help = "The greatest spin." },
           { "accel", NUMBER, .fallback = "0", .param = PSK_SPIN_ACCELERATION, .unit = "degrees/s²", .help = "Added to the spin each second." }),
    CONFIG("rotationStatic", "Turns a particle at birth, which aims it.", RANGE(0, "degrees", "rotation, clockwise from the right")),
    CONFIG("noRotation", "Sets the sprite's rotation once its direction has been taken.",
           { "rotation", NUMBER, .fallback = "0", .param = PSK_ANGLE, .unit = "degrees", .help = "The sprite's rotation at birth." }),
    CONFIG("blendMode", "Sets how particles are blended.", { BLEND_MODE }),
    CONFIG("textureSingle", "Every particle has one texture.",
           { "texture", PSK_TYPE_PATH, NEEDED, .param = PSK_TEXTURE, .help = "The URL of an image, or the name of a frame in a sprite sheet." }),
    CONFIG("textureRandom", "Each particle has one of the textures, at random.", TEXTURES),
    CONFIG("textureOrdered", "Particles take the textures in turn.", TEXTURES),
    CONFIG("animatedSingle", "Every particle plays one flipbook.", { "anim", GROUP, NEEDED, OF(flipbook), .help = "The flipbook." }),
    CONFIG("animatedRandom", "Each particle plays one of the flipbooks, at random.",
           { "anims", GROUP, NEEDED | PSK_REPEATS, OF(flipbook), .help = "The flipbooks." }),
};

static const psk_field emitter[] = {
    { "lifetime", GROUP, NEEDED, .help = "How long a particle lives.", ROWS(RANGE(0, "s", "life")) },
    { "frequency", NUMBER, .fallback = "1", .param = PSK_GAP, .unit = "s", .help = "The time between waves. It is not a rate." },
    { "particlesPerWave", NUMBER, .fallback = "1", .param = PSK_WAVE, .unit = "particles", .help = "How many are born together." },
    { "spawnChance", NUMBER, .fallback = "1", .param = PSK_CHANCE, .help = "The chance of each birth. 0 counts as 1." },
    { "emitterLifetime", NUMBER, .fallback = "-1", .param = PSK_DURATION, .unit = "s", .help = "How long it emits. 0 or less is for ever." },
    { "maxParticles", NUMBER, .fallback = "1000", .param = PSK_POOL, .unit = "particles", .help = "While so many are alive, births are dropped. 0 counts as 1000." },
    { "pos", GROUP, OF(point), .help = "The emitter's offset. Version 4 requires it." },
    { "addAtBack", BOOL, .fallback = "false", .help = "New particles go behind the others." },
    { "emit", BOOL, .fallback = "true", .help = "If false, nothing is born until the game starts the emitter." },
    { "autoUpdate", BOOL, .fallback = "false", .help = "The engine's own ticker steps the emitter." },
    { "ease", GROUP, PSK_REPEATS, OF(segment), .help = "Bends each particle's age before any list sees it. Each part spans an equal share of the life." },
    { "behaviors", GROUP, PSK_REPEATS, .engines = PSK_BIT(PSK_PIXI_5), OF(behavior), .help = "All that particles do, and how they look." },

    { "alpha", GROUP, OLD, OF(number_list), .help = "Opacity over life, from 0 to 1." },
    { "scale", GROUP, OLD, OF(old_scale), .help = "Multiplies the texture's size over life." },
    { "color", GROUP, OLD, OF(color_list), .help = "The tint over life." },
    { "speed", GROUP, OLD, OF(old_speed), .unit = "pixels/s", .help = "The speed over life. With an acceleration, only its start counts." },
    { "minimumScaleMultiplier", NUMBER, OLD, .fallback = "1", .help = "A scale that changes is multiplied by a number between this and 1." },
    { "minimumSpeedMultiplier", NUMBER, OLD, .fallback = "1", .help = "The speed is multiplied by a number between this and 1." },
    { "acceleration", GROUP, OLD, .help = "Gravity.", ROWS(XY(0, "pixels/s²")) },
    { "maxSpeed", NUMBER, PIXELS, OLD, .fallback = "0", .param = PSK_MAX_SPEED, .unit = "pixels/s", .help = "With an acceleration, a limit to the speed. 0 is none." },
    { "startRotation", GROUP, OLD, .help = "Aims a particle, clockwise from the right: 270 is up.", ROWS(RANGE(0, "degrees", "rotation")) },
    { "noRotation", BOOL, OLD, .fallback = "false", .help = "The sprite starts upright, whatever its startRotation." },
    { "rotationSpeed", GROUP, OLD, .help = "Spins the sprite.", ROWS(RANGE(0, "degrees/s", "spin")) },
    { "rotationAcceleration", NUMBER, OLD, .fallback = "0", .param = PSK_SPIN_ACCELERATION, .unit = "degrees/s²", .help = "Added to the spin each second." },
    { BLEND_MODE, OLD },
    { "orderedArt", BOOL, OLD, .fallback = "false", .help = "Particles take the game's textures in turn." },
    { "spawnType", PSK_TYPE_CHOICE, OLD, .fallback = "point", .choices = PSK_WORDS("point", "rect", "circle", "ring", "burst", "polygonalChain"), .help = "Where particles are born." },
    { "spawnRect", GROUP, OLD, .help = "For rect: the rectangle, from its top left corner.", ROWS(RECT(0)) },
    { "spawnCircle", GROUP, OLD, .help = "For circle and ring.", ROWS(XY(0, "pixels"),
      { "r", NUMBER, PIXELS, .param = PSK_RADIUS, .unit = "pixels", .help = "The farthest birth from x and y." },
      { "minR", NUMBER, PIXELS, .param = PSK_MIN_RADIUS, .unit = "pixels", .help = "The nearest birth. A ring needs it." }) },
    { "spawnPolygon", GROUP, PSK_REPEATS, OLD, OF(point), .help = "For polygonalChain: points that are joined by lines, or several arrays of them." },
    { "particleSpacing", NUMBER, OLD, .param = PSK_BEARING_STEP, .unit = "degrees", .help = "For burst: from each particle of a wave to the next. With 0 they are random." },
    { "angleStart", NUMBER, OLD, .fallback = "0", .unit = "degrees", .help = "For burst: the first one's rotation." },
    { "extraData", PSK_TYPE_JSON, OLD, .help = "For the game's own class of particle.", ROWS(
      { "path", PSK_TYPE_TEXT, .help = "For PathParticle: y as an expression in x." }) },
};

static const psk_field extras[] = {
    { PIXI_ORDER, PSK_TYPE_TEXT, .help = "The types of the behaviours in their order, with * for each that is carried whole." },
    { PIXI_PATH, PSK_TYPE_TEXT, PSK_ALWAYS_MATTERS, .help = "The expression of movePath, which pskit never runs." },
    { PIXI_CENTRE, PSK_TYPE_VECTOR, .unit = "units", .help = "The part of the offset that is the shape's own, and not pos." },
    { PIXI_BLEND, PSK_TYPE_TEXT, .help = "A blend mode that the parameter has no name for." },
};

static const psk_assumption assumptions[] = {
    { "size", "A texture that is not named or not on disk is 32 pixels wide and high." },
    { "paths", "A texture's path starts from the file's own folder." },
    { 0 },
};
/* clang-format on */

const pixi_list_kind pixi_lists[] = {
    [PIXI_ALPHA] = { "alpha", PIXI_EASE "alpha", PSK_OPACITY },
    [PIXI_SCALE] = { "scale", PIXI_EASE "scale", PSK_SCALE },
    [PIXI_COLOR] = { "color", PIXI_EASE "color", PSK_COLOR },
    [PIXI_MOVE] = { "speed", PIXI_EASE "speed", PSK_SPEED },
};

const char *const pixi_blend_names[] = { [PSK_ALPHA] = "normal",
                                         [PSK_ADDITIVE] = "add",
                                         [PSK_MASKED_ADDITIVE] = "add",
                                         [PSK_SCREEN] = "screen",
                                         [PSK_MULTIPLY] = "multiply" };

pixi_role pixi_role_of(const char *type)
{
    static const char *const types[PIXI_ROLE_COUNT] = {
        [PIXI_ALPHA] = "alpha alphaStatic",
        [PIXI_SCALE] = "scale scaleStatic",
        [PIXI_COLOR] = "color colorStatic",
        [PIXI_MOVE] = "moveSpeed moveSpeedStatic moveAcceleration movePath",
        [PIXI_SPAWN] = "spawnShape spawnBurst",
        [PIXI_ROTATION] = "rotation rotationStatic",
        [PIXI_UPRIGHT] = "noRotation",
        [PIXI_BLENDING] = "blendMode",
        [PIXI_TEXTURE] = "textureSingle textureRandom textureOrdered animatedSingle animatedRandom",
    };

    if (psk_index_of(behavior->choices, type) < 0)
        return PIXI_NO_ROLE;
    for (pixi_role role = PIXI_ALPHA; role < PIXI_ROLE_COUNT; role++)
        if (psk_is_one_of(type, types[role]))
            return role;
    return PIXI_NO_ROLE;
}

const psk_field *pixi_field(psk_fields fields, const psk_node *object, const char *name)
{
    const psk_field *first = psk_field_named(fields, name);

    if (!first || !first->when)
        return first;

    const char *type = pixi_text(object, "type");

    PSK_EACH_FIELD (field, fields)
        if (field->when && *type && !strchr(type, ' ') && psk_is_one_of(type, field->when))
            return field;
    return NULL;
}

const char *pixi_blend_name(psk_arena *arena, const char *written)
{
    const char *name = psk_replace(arena, psk_lower(arena, written), " ", "_");

    return psk_index_of(psk_field_named(psk_pixi.fields, "blendMode")->choices, name) >= 0 ? name
                                                                                           : NULL;
}

const psk_format psk_pixi = {
    .name = "pixi",
    .since = 3,
    .extension = ".pixi.json",
    .title = "PixiJS JSON",
    .fields = PSK_FIELDS(emitter),
    .extras = PSK_FIELDS(extras),
    .assumptions = assumptions,
    .keeps_any_key = true,
    .upgrades = true,
    .engines = PSK_BIT(PSK_PIXI_4) | PSK_BIT(PSK_PIXI_5),
    .game_gives_textures = true,
    .syntax = PSK_SYNTAX_JSON,
    .sniff = pixi_sniff,
    .read = psk_read_json,
    .check = pixi_check,
    .lift = pixi_lift,
    .list_slots = pixi_list_slots,
    .find_context = pixi_find_context,
    .interpret = pixi_interpret,
    .name_of_extra = pixi_name_of_extra,
    .holds = &pixi_target,
    .state = pixi_state,
    .write = pixi_write,
};
