/* Every field of a Glest effect. Where engines or kinds differ, a name has two rows, side
 * by side. The order of the rows is the order in which a file is written. */
#include "formats/glest/glest.h"

#include "base/number.h"
#include "formats/glest/textures.h"

#define NUMBER PSK_TYPE_NUMBER
#define INTEGER PSK_TYPE_INTEGER
#define BOOL PSK_TYPE_BOOL
#define CHOICE PSK_TYPE_CHOICE
#define GROUP PSK_TYPE_GROUP
#define REQUIRED PSK_REQUIRED
#define OPTIONAL_ATTRIBUTE PSK_IS_ATTRIBUTE
#define ATTRIBUTE (PSK_IS_ATTRIBUTE | PSK_REQUIRED)
#define MEGAGLEST .engines = PSK_BIT(PSK_MEGAGLEST)
#define GAE .engines = PSK_BIT(PSK_GAE)
#define UNIT .kinds = PSK_BIT(PSK_UNIT)
#define PROJECTILE .kinds = PSK_BIT(PSK_PROJECTILE)
#define SPLASH .kinds = PSK_BIT(PSK_SPLASH)
#define XYZ .members = PSK_FIELDS(axes)
#define RGBA .members = PSK_FIELDS(channels)

/* clang-format off */
static const psk_field axes[] = {
    { "x", NUMBER, ATTRIBUTE }, { "y", NUMBER, ATTRIBUTE }, { "z", NUMBER, ATTRIBUTE },
};

static const psk_field channels[] = {
    { "red", NUMBER, ATTRIBUTE | PSK_BOUNDED, .max = 1 },
    { "green", NUMBER, ATTRIBUTE | PSK_BOUNDED, .max = 1 },
    { "blue", NUMBER, ATTRIBUTE | PSK_BOUNDED, .max = 1 },
    { "alpha", NUMBER, ATTRIBUTE | PSK_BOUNDED, .max = 1 },
    { "rgba", PSK_TYPE_COLOR, OPTIONAL_ATTRIBUTE, GAE },
};

static const psk_field texture[] = {
    { "path", PSK_TYPE_PATH, ATTRIBUTE, .when = "true", .param = PSK_TEXTURE, .help = "A BMP, TGA, PNG or JPEG." },
    { "luminance", BOOL, ATTRIBUTE, .when = "true", .param = PSK_LUMINANCE, .help = "The texture gives only alpha." },
};

static const psk_field listed_texture[] = {
    { "path", PSK_TYPE_PATH, ATTRIBUTE, .help = "A BMP, TGA, PNG or JPEG." },
    { "luminance", BOOL, ATTRIBUTE, .help = "The texture gives only alpha." },
};

static const psk_field textures[] = {
    { "texture", GROUP, REQUIRED | PSK_REPEATS, .members = PSK_FIELDS(listed_texture), .help = "Up to four." },
};

static const psk_field model[] = {
    { "path", PSK_TYPE_PATH, ATTRIBUTE, .when = "true", .param = PSK_MODEL, .help = "A .g3d file." },
    { "cycles", NUMBER, PSK_HAS_MIN, .fallback = "0", .when = "true", MEGAGLEST,
      .help = "The length of one run of the model's animation; 0 spans the effect." },
};

static const psk_field speed_up[] = {
    { "relative", NUMBER, OPTIONAL_ATTRIBUTE, .fallback = "0", .param = PSK_SPEED_GROWTH, .scale = GLEST_TICKS,
      .help = "Each tick, velocity is multiplied by 1 plus this." },
    { "constant", NUMBER, OPTIONAL_ATTRIBUTE, .fallback = "0", .param = PSK_BOOST, .scale = GLEST_TICKS,
      .help = "Each tick, velocity gains this share of its starting value." },
};

static const psk_field shape[] = {
    { "angle", NUMBER, REQUIRED, .when = "conical", .param = PSK_CONE_ANGLE, .unit = "degrees", .help = "From straight up." },
};

static const psk_field trajectory[] = {
    { "speed", NUMBER, REQUIRED, .param = PSK_FLIGHT_SPEED, .unit = "cells/s", .help = "How fast the projectile flies." },
    { "scale", NUMBER, REQUIRED, .when = "parabolic spiral random", .param = PSK_FLIGHT_SCALE, .unit = "cells",
      .help = "A parabola's height, or a spiral's radius." },
    { "frequency", NUMBER, REQUIRED, .when = "spiral", .param = PSK_FLIGHT_FREQUENCY, .scale = PSK_DEGREES_PER_RADIAN,
      .unit = "radians/cell", .help = "How fast a spiral turns." },
    { "start", CHOICE, .fallback = "self", .choices = PSK_WORDS("self", "target", "sky"), GAE, .help = "Where the projectile starts." },
    { "tracking", BOOL, .fallback = "false", GAE, .help = "It follows its target." },
    { "end", CHOICE, PSK_DOCUMENT_ONLY | PSK_ALWAYS_MATTERS, .choices = PSK_WORDS("self", "target"), GAE, .help = "Where it ends." },
    { "start-offset", PSK_TYPE_VECTOR, PSK_DOCUMENT_ONLY, XYZ, GAE, .unit = "cells", .help = "Moves the start." },
    { "start-offset-var", PSK_TYPE_VECTOR, PSK_DOCUMENT_ONLY, XYZ, GAE, .unit = "cells", .help = "Varies the start." },
    { "end-offset", PSK_TYPE_VECTOR, PSK_DOCUMENT_ONLY, XYZ, GAE, .unit = "cells", .help = "Moves the end." },
    { "end-offset-var", PSK_TYPE_VECTOR, PSK_DOCUMENT_ONLY, XYZ, GAE, .unit = "cells", .help = "Varies the end." },
};

static const psk_field vertical_spread[] = {
    { "a", NUMBER, ATTRIBUTE | PSK_BOUNDED, .max = 1, .param = PSK_VERTICAL_SPREAD, .help = "How much it varies." },
    { "b", NUMBER, ATTRIBUTE | PSK_BOUNDED, .min = -1, .max = 1, .param = PSK_VERTICAL_BIAS, .help = "Its middle." },
};

static const psk_field horizontal_spread[] = {
    { "a", NUMBER, ATTRIBUTE | PSK_BOUNDED, .max = 1, .param = PSK_HORIZONTAL_SPREAD, .help = "How much they vary." },
    { "b", NUMBER, ATTRIBUTE | PSK_BOUNDED, .min = -1, .max = 1, .param = PSK_HORIZONTAL_BIAS, .help = "Their middle." },
};

static const char *const blend_factors[] = {
    "zero", "one", "src_color", "one_minus_src_color", "dst_color", "one_minus_dst_color",
    "src_alpha", "one_minus_src_alpha", "dst_alpha", "one_minus_dst_alpha",
    "constant_color", "one_minus_constant_color", "constant_alpha", "one_minus_constant_alpha",
    "src_alpha_saturate", NULL,
};

static const psk_field blend_func[] = {
    { "src", CHOICE, ATTRIBUTE | PSK_IS_BLEND, .fallback = "src_alpha", .choices = blend_factors, .help = "The particle's factor." },
    { "dest", CHOICE, ATTRIBUTE | PSK_IS_BLEND, .fallback = "one", .choices = blend_factors,
      .help = "The background's factor, which may not be src_alpha_saturate." },
};

static const psk_field emitter_path[] = {
    { "axis", PSK_TYPE_VECTOR, REQUIRED, XYZ, .when = "orbit", .help = "What the emitter turns about." },
    { "distance", NUMBER, REQUIRED, .when = "orbit", .unit = "cells", .help = "From the axis." },
    { "speed", NUMBER, REQUIRED, .when = "orbit", .help = "How fast it turns." },
};

#define MODE(variant) "mode", CHOICE, (variant) | PSK_CUSTOMARY | PSK_FAILS_IN_PLAY, .fallback = "normal", .choices = PSK_WORDS("normal", "black"), \
    .means = PSK_WORDS("additive", "alpha"), .param = PSK_BLEND, .help = "normal adds light; black is ordinary alpha blending."
#define RADIUS .param = PSK_RADIUS, UNIT, .unit = "cells", .help = "How far from the centre particles are born."
#define FADE .param = PSK_RATE_FADE, .scale = GLEST_TICKS * GLEST_TICKS, .help = "Taken off emission-rate each tick."
#define RELATIVE_DIRECTION(variant) "relativeDirection", BOOL, (variant) | PSK_CUSTOMARY, UNIT, \
    .help = "direction turns with the unit. It needs relative, and the linear shape."
#define TRAJECTORY(variant) "trajectory", CHOICE, (variant) | REQUIRED | PSK_FAILS_IN_PLAY, .key = "type", .members = PSK_FIELDS(trajectory), \
    .param = PSK_TRAJECTORY, PROJECTILE, .help = "The projectile's path."

static const psk_field effect[] = {
    { "texture", BOOL, REQUIRED, .members = PSK_FIELDS(texture), .help = "Whether particles have a texture." },
    { "textures", GROUP, .members = PSK_FIELDS(textures), GAE, .help = "Several textures, in place of texture." },
    { "model", BOOL, PSK_CUSTOMARY, .fallback = "false", .members = PSK_FIELDS(model), .help = "Whether a model is drawn at the emitter." },
    { MODE(0), MEGAGLEST },
    { MODE(PSK_IS_VARIANT), GAE, UNIT },
    { "blend-func", GROUP, PSK_IS_BLEND, .members = PSK_FIELDS(blend_func), GAE, .help = "OpenGL's blend factors." },
    { "blend-mode", GROUP, PSK_IS_BLEND | PSK_DOCUMENT_ONLY, .members = PSK_FIELDS(blend_func), GAE,
      .help = "The documentation's name for blend-func." },
    { "blend-equation", CHOICE, PSK_IS_BLEND, .key = "mode", .fallback = "func_add", GAE,
      .choices = PSK_WORDS("func_add", "func_subtract", "func_reverse_subtract", "min", "max"), .help = "OpenGL's blend equation." },
    { "primitive", CHOICE, REQUIRED | PSK_FAILS_IN_PLAY, .choices = PSK_WORDS("quad", "line"), .param = PSK_PRIMITIVE,
      .help = "What a particle is drawn as." },
    { "offset", PSK_TYPE_VECTOR, REQUIRED, XYZ, .param = PSK_OFFSET, .unit = "cells",
      .help = "Where the effect is. For a projectile: sideways, up and forward. A splash's particles ignore it." },
    { "shape", CHOICE, .fallback = "linear", .choices = PSK_WORDS("linear", "conical", "spherical"),
      .means = PSK_WORDS("column", "cone", "sphere"), .members = PSK_FIELDS(shape), .param = PSK_SHAPE, MEGAGLEST, UNIT,
      .help = "Where particles are born and which way they fly." },
    { "direction", PSK_TYPE_VECTOR, REQUIRED, XYZ, .param = PSK_DIRECTION, UNIT,
      .help = "Times speed, the velocity of the linear shape. Not read if spherical, and not zero if conical." },
    { "color", PSK_TYPE_COLOR, REQUIRED, RGBA, .param = PSK_COLOR, .help = "The colour at full energy. An alpha of 1 is fully visible." },
    { "color-no-energy", PSK_TYPE_COLOR, REQUIRED, RGBA, .param = PSK_COLOR_END, .help = "The colour at death." },
    { "color2", PSK_TYPE_COLOR, PSK_ALWAYS_MATTERS, RGBA, GAE, .help = "A second colour at full energy." },
    { "color2-no-energy", PSK_TYPE_COLOR, PSK_ALWAYS_MATTERS, RGBA, GAE, .help = "A second colour at death." },
    { "radius", NUMBER, REQUIRED, MEGAGLEST, RADIUS },
    { "radius", NUMBER, PSK_CUSTOMARY | PSK_IS_VARIANT, .fallback = "0.5", GAE, RADIUS },
    { "min-radius", NUMBER, .fallback = "0", .param = PSK_MIN_RADIUS, MEGAGLEST, UNIT, .unit = "cells",
      .help = "The nearest birth in a cone or sphere. At most radius." },
    { "size", NUMBER, REQUIRED, .param = PSK_SIZE, .unit = "cells", .help = "A quad's width at full energy, or a line's in pixels." },
    { "size-var", NUMBER, .fallback = "0", .param = PSK_SIZE_SPREAD, GAE, .unit = "cells", .help = "How much size varies." },
    { "size-no-energy", NUMBER, REQUIRED, .param = PSK_SIZE_END, .unit = "cells", .help = "The width at death." },
    { "size-no-energy-var", NUMBER, .fallback = "0", GAE, .unit = "cells", .help = "How much size-no-energy varies." },
    { "speed", NUMBER, REQUIRED, .param = PSK_SPEED, .unit = "cells/s",
      .help = "The particles' speed. A projectile's drift at up to a tenth of it." },
    { "speedUp", GROUP, .members = PSK_FIELDS(speed_up), MEGAGLEST, .help = "Changes speed over time, but not in a projectile." },
    { "radial-velocity", NUMBER, .fallback = "0", GAE, .help = "How fast a sprite turns." },
    { "radial-velocity-var", NUMBER, .fallback = "0", GAE, .help = "How much that varies." },
    { "gravity", NUMBER, REQUIRED, .param = PSK_GRAVITY, .scale = GLEST_TICKS, .help = "Pulls down at 40 times this many cells/s²." },
    { "emission-rate", NUMBER, REQUIRED, .param = PSK_RATE, .scale = GLEST_TICKS, .unit = "particles/tick", .help = "Fractions add up." },
    { "emission-rate-fade", NUMBER, REQUIRED, SPLASH, FADE },
    { "emission-rate-fade", NUMBER, PSK_IS_VARIANT, .fallback = "0", MEGAGLEST, UNIT, FADE },
    { "energy-max", INTEGER, REQUIRED, .param = PSK_LIFE, .scale = 1 / GLEST_TICKS, .unit = "ticks", .help = "A particle's life." },
    { "energy-var", INTEGER, REQUIRED, .param = PSK_LIFE_SPREAD, .scale = 1 / GLEST_TICKS, .unit = "ticks",
      .help = "How much life varies. A splash ignores it." },
    { "radiusBasedStartenergy", BOOL, .fallback = "true", MEGAGLEST, UNIT,
      .help = "Life is multiplied by the root of a particle's distance over radius." },
    { "max-particles", INTEGER, .fallback = "400", .param = PSK_POOL, GAE, UNIT, .help = "The size of the pool, which is capped at 400." },
    { "overwrite-old", BOOL, .fallback = "true", GAE, .help = "A full pool recycles its particles." },
    { "draw-count", INTEGER, .fallback = "1", GAE, .help = "How many times each particle is drawn." },
    { "relative", BOOL, REQUIRED, UNIT, .help = "offset turns with the unit." },
    { RELATIVE_DIRECTION(0), .fallback = "true", MEGAGLEST },
    { RELATIVE_DIRECTION(PSK_IS_VARIANT), .fallback = "false", GAE },
    { "fixed", BOOL, REQUIRED, .param = PSK_LOCAL, UNIT, .help = "Live particles move with the unit." },
    { "teamcolorEnergy", BOOL, PSK_CUSTOMARY, .fallback = "false", .param = PSK_TEAM_COLOR, .help = "The team's colour stands in for color." },
    { "teamcolorNoEnergy", BOOL, PSK_CUSTOMARY, .fallback = "false", .param = PSK_TEAM_COLOR_END,
      .help = "The team's colour stands in for color-no-energy." },
    { "alternations", INTEGER, .fallback = "0", .param = PSK_SWINGS, MEGAGLEST,
      .help = "A unit effect's colour and size swing half way and back this many times. At most energy-max." },
    { "static-particle-count", INTEGER, .fallback = "0", .param = PSK_STATIC_COUNT, MEGAGLEST, UNIT,
      .help = "Above 0, there is one particle, which does not fly or die." },
    { "particleSystemStartDelay", INTEGER, .fallback = "0", .param = PSK_DELAY, .scale = 1 / GLEST_TICKS, MEGAGLEST, .unit = "ticks",
      .help = "Time before the effect starts." },
    { "delay", NUMBER, PSK_HAS_MIN, .fallback = "0", MEGAGLEST, UNIT, .unit = "whole seconds", .help = "Time before a child starts." },
    { "lifetime", NUMBER, .fallback = "-1", MEGAGLEST, UNIT, .unit = "whole seconds",
      .help = "How long a child emits: 0 or more, or -1 for as long as its parent." },
    { "meshName", PSK_TYPE_TEXT, MEGAGLEST, UNIT, .help = "The mesh of the unit's model that the effect follows." },
    { "isVisibleAtDay", BOOL, .fallback = "true", MEGAGLEST, UNIT, .help = "It is drawn by day." },
    { "isVisibleAtNight", BOOL, .fallback = "true", MEGAGLEST, UNIT, .help = "It is drawn by night." },
    { "isDaylightAffected", BOOL, .fallback = "false", MEGAGLEST, UNIT, .help = "The daylight tints it." },
    { "emitter-path", CHOICE, .key = "type", .fallback = "none", .choices = PSK_WORDS("none", "orbit"),
      .members = PSK_FIELDS(emitter_path), GAE, UNIT, .help = "Moves the emitter." },
    { "vertical-spread", GROUP, REQUIRED, .members = PSK_FIELDS(vertical_spread), SPLASH, .help = "The upward part of a particle's direction." },
    { "horizontal-spread", GROUP, REQUIRED, .members = PSK_FIELDS(horizontal_spread), SPLASH, .help = "The two level parts of a particle's direction." },
    { TRAJECTORY(0), .choices = PSK_WORDS("linear", "parabolic", "spiral"), MEGAGLEST },
    { TRAJECTORY(PSK_IS_VARIANT), .choices = PSK_WORDS("linear", "parabolic", "spiral", "random"), GAE },
    { "child-particles", BOOL, .fallback = "false", MEGAGLEST,
      .help = "If true, it holds only <particle-file path=\"...\">, each a unit effect. Elements inside one replace the child's own, whole." },
};

static const psk_field extras[] = {
    { GLEST_ROOT_KEY, PSK_TYPE_TEXT, .help = "The root element's name, which the engine ignores." },
};

static const psk_field reference_attributes[] = {
    { "path", PSK_TYPE_TEXT, ATTRIBUTE },
    { "start-time", NUMBER, OPTIONAL_ATTRIBUTE }, { "end-time", NUMBER, OPTIONAL_ATTRIBUTE },
    { "minHp", INTEGER, OPTIONAL_ATTRIBUTE }, { "maxHp", INTEGER, OPTIONAL_ATTRIBUTE },
    { "ispercentbased", BOOL, OPTIONAL_ATTRIBUTE },
};
/* clang-format on */

/* A block may be given any of them but the path. */
const psk_fields glest_block_attributes = { reference_attributes + 1,
                                            PSK_COUNT(reference_attributes) - 1 };
const psk_fields glest_reference_attributes = PSK_FIELDS(reference_attributes);
const psk_field glest_switch = { "value", BOOL };

const psk_format psk_glest = {
    .name = "glest",
    .alias = "xml",
    .extension = ".xml",
    .title = "Glest XML",
    .comment_start = "<!--",
    .comment_end = "-->",
    .fields = PSK_FIELDS(effect),
    .extras = PSK_FIELDS(extras),
    .reads_nul = true,
    .shares_assets = true,
    .needs_g3d = true,
    .has_luminance = true,
    .has_kinds = true,
    .engines = PSK_BIT(PSK_MEGAGLEST) | PSK_BIT(PSK_GAE),
    .child_mark = "child",
    .syntax = PSK_SYNTAX_XML,
    .sniff = glest_sniff,
    .read = glest_read,
    .check = glest_check,
    .list_paths = glest_list_paths,
    .layout = &glest_layout,
    .lift = glest_lift,
    .list_slots = glest_list_slots,
    .find_context = glest_find_context,
    .interpret = glest_interpret,
    .choose = glest_choose,
    .state = glest_state,
    .restore = glest_restore,
    .retarget = glest_retarget,
    .write = glest_write,
    .takes_image = glest_takes_image,
    .image_reading = PSK_TGA_FROM_BOTTOM,
};

bool glest_reads(const psk_field *field, psk_engine engine, psk_kind kind)
{
    return (!field->engines || (field->engines & PSK_BIT(engine))) &&
           (!field->kinds || (field->kinds & PSK_BIT(kind)));
}

static const psk_field *first_of_name(const psk_field *row)
{
    return row->flags & PSK_IS_VARIANT ? row - 1 : row;
}

bool glest_has_variant(psk_fields fields, const psk_field *row)
{
    return row + 1 < fields.rows + fields.count && (row[1].flags & PSK_IS_VARIANT);
}

/* Looks up the nodes that follow as well, each from where the last was found. */
static void look_up_rows(psk_fields fields, psk_node *node)
{
    for (const psk_field *row = NULL; node && (row = psk_field_after(fields, row, node->name));
         node = node->next)
        node->row = first_of_name(row);
}

const psk_field *glest_first_row(psk_fields fields, const psk_node *node)
{
    /* A reference's attributes are looked up in two tables. */
    if ((uintptr_t)node->row - (uintptr_t)fields.rows >= fields.count * sizeof *fields.rows) {
        ((psk_node *)node)->row = NULL;
        look_up_rows(fields, (psk_node *)node);
    }
    return node->row;
}

const psk_field *glest_variant(psk_fields fields, const psk_field *row, psk_engine engine,
                               psk_kind kind)
{
    const psk_field *first = first_of_name(row);
    const psk_field *second = first + 1;

    if (glest_reads(first, engine, kind) || !glest_has_variant(fields, first))
        return first;
    return glest_reads(second, engine, kind) || (second->engines & PSK_BIT(engine)) ? second
                                                                                    : first;
}

const psk_field *glest_row(psk_fields fields, const psk_node *node, psk_engine engine,
                           psk_kind kind)
{
    const psk_field *first = glest_first_row(fields, node);

    if (!first || (node->kind == PSK_NODE_ATTRIBUTE) != ((first->flags & PSK_IS_ATTRIBUTE) != 0))
        return NULL;
    return glest_variant(fields, first, engine, kind);
}

const char *glest_key_of(const psk_field *field)
{
    if (field->type == GROUP || field->type == PSK_TYPE_VECTOR || field->type == PSK_TYPE_COLOR)
        return NULL;
    return field->key ? field->key : "value";
}

bool glest_is_switch(const psk_field *field)
{
    return field->type == BOOL && field->members.count > 0;
}

const char *glest_root_name(psk_kind kind)
{
    static const char *const names[] = {
        [PSK_NO_KIND] = "particle-system",
        [PSK_UNIT] = "unit-particle-system",
        [PSK_PROJECTILE] = "projectile-particle-system",
        [PSK_SPLASH] = "splash-particle-system",
    };

    return names[kind];
}

double glest_pool(psk_kind kind, bool is_child)
{
    if (kind != PSK_UNIT)
        return GLEST_ATTACK_POOL;
    return is_child ? GLEST_CHILD_POOL : GLEST_UNIT_POOL;
}
