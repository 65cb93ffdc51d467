/* Every field of a Particle Designer effect, and the two formats that hold them. */
#include "formats/cocos/cocos.h"

#define NUMBER PSK_TYPE_NUMBER
#define INTEGER PSK_TYPE_INTEGER
#define PIXELS PSK_IN_PIXELS
#define BY_CODE PSK_MAPPED_BY_CODE
/* Starling refuses a file without it. */
#define USUAL PSK_CUSTOMARY
/* Besides, Cocos2d-JS works out nothing but NaN without it, and so shows no particle. */
#define VITAL (PSK_CUSTOMARY | PSK_FAILS_IN_PLAY)
#define GRAVITY_MODE "emitterType=0"
#define RADIUS_MODE "emitterType=1"

/* A row with a fallback can be left out of a plist with no harm in any engine. */
/* clang-format off */
static const psk_field axes[] = {
    { "x", NUMBER, PSK_IS_ATTRIBUTE }, { "y", NUMBER, PSK_IS_ATTRIBUTE },
};

static const psk_field channels[] = {
    { "red", NUMBER, PSK_IS_ATTRIBUTE }, { "green", NUMBER, PSK_IS_ATTRIBUTE },
    { "blue", NUMBER, PSK_IS_ATTRIBUTE }, { "alpha", NUMBER, PSK_IS_ATTRIBUTE },
};

const psk_field cocos_rows[COCOS_ROW_COUNT] = {
    [COCOS_MAX_PARTICLES] = { "maxParticles", INTEGER, VITAL, .param = PSK_POOL, .unit = "particles",
      .help = "The most that are alive at once. The rate of births is this over particleLifespan." },
    [COCOS_DURATION] = { "duration", NUMBER, USUAL | BY_CODE, .param = PSK_DURATION, .unit = "s",
      .help = "How long it emits. -1 is for ever." },
    [COCOS_LIFE] = { "particleLifespan", NUMBER, VITAL, .param = PSK_LIFE, .unit = "s",
      .help = "A particle's life. 0 with a variance makes a burst." },
    [COCOS_LIFE_VARIANCE] = { "particleLifespanVariance", NUMBER, VITAL, .param = PSK_LIFE_SPREAD, .unit = "s",
      .help = "How much longer or shorter a life may be." },
    [COCOS_TYPE] = { "emitterType", INTEGER, USUAL | BY_CODE, .param = PSK_SHAPE,
      .help = "0 is gravity mode, in which particles fly. 1 is radius mode, in which they circle the emitter." },
    [COCOS_ANGLE] = { "angle", NUMBER, VITAL | BY_CODE, .param = PSK_HEADING, .unit = "degrees",
      .help = "Which way particles set off: 0 is right, and 90 is up in a plist but down in a pex. In radius mode they start on the opposite side." },
    [COCOS_ANGLE_VARIANCE] = { "angleVariance", NUMBER, VITAL, .param = PSK_ARC, .scale = 2, .unit = "degrees",
      .help = "How far to each side of angle they may go." },
    [COCOS_POSITION] = { "sourcePosition", PSK_TYPE_VECTOR, .fallback = "0", .members = PSK_FIELDS(axes), .unit = "pixels",
      .help = "Where the emitter stood in the editor. A game puts it where it wants it." },
    [COCOS_POSITION_VARIANCE] = { "sourcePositionVariance", PSK_TYPE_VECTOR, VITAL | PIXELS, .members = PSK_FIELDS(axes),
      .param = PSK_OFFSET_SPREAD, .when = GRAVITY_MODE, .unit = "pixels",
      .help = "Half the sides of the rectangle in which particles are born." },
    [COCOS_SPEED] = { "speed", NUMBER, VITAL | PIXELS, .param = PSK_SPEED, .when = GRAVITY_MODE, .unit = "pixels/s",
      .help = "The starting speed. Below 0 a particle flies backwards." },
    [COCOS_SPEED_VARIANCE] = { "speedVariance", NUMBER, VITAL | PIXELS, .param = PSK_SPEED_SPREAD, .when = GRAVITY_MODE,
      .unit = "pixels/s", .help = "Variance of speed." },
    [COCOS_GRAVITY] = { "gravity", PSK_TYPE_VECTOR, VITAL | PIXELS | BY_CODE, .members = PSK_FIELDS(axes),
      .param = PSK_ACCELERATION, .when = GRAVITY_MODE, .unit = "pixels/s²",
      .help = "Pulls on every particle. y is up in a plist, and down in a pex." },
    [COCOS_RADIAL] = { "radialAcceleration", NUMBER, USUAL | PIXELS, .fallback = "0", .param = PSK_RADIAL, .when = GRAVITY_MODE,
      .unit = "pixels/s²", .help = "Pushes away from the emitter's centre." },
    [COCOS_RADIAL_VARIANCE] = { "radialAccelVariance", NUMBER, USUAL | PIXELS, .fallback = "0", .param = PSK_RADIAL_SPREAD,
      .when = GRAVITY_MODE, .unit = "pixels/s²", .help = "Variance of radialAcceleration." },
    [COCOS_TANGENTIAL] = { "tangentialAcceleration", NUMBER, USUAL | PIXELS | BY_CODE, .fallback = "0", .param = PSK_TANGENTIAL,
      .when = GRAVITY_MODE, .unit = "pixels/s²", .help = "Pushes round the emitter's centre, the way that angle grows." },
    [COCOS_TANGENTIAL_VARIANCE] = { "tangentialAccelVariance", NUMBER, USUAL | PIXELS, .fallback = "0", .param = PSK_TANGENTIAL_SPREAD,
      .when = GRAVITY_MODE, .unit = "pixels/s²", .help = "Variance of tangentialAcceleration." },
    [COCOS_MAX_RADIUS] = { "maxRadius", NUMBER, VITAL | PIXELS, .param = PSK_ORBIT_RADIUS, .when = RADIUS_MODE, .unit = "pixels",
      .help = "The starting distance from the emitter, even if it is the smaller one." },
    [COCOS_MAX_RADIUS_VARIANCE] = { "maxRadiusVariance", NUMBER, VITAL | PIXELS, .param = PSK_ORBIT_RADIUS_SPREAD,
      .when = RADIUS_MODE, .unit = "pixels", .help = "Variance of maxRadius." },
    [COCOS_MIN_RADIUS] = { "minRadius", NUMBER, VITAL | PIXELS, .param = PSK_ORBIT_RADIUS_END, .when = RADIUS_MODE, .unit = "pixels",
      .help = "The final distance from the emitter. In a plist, -1 keeps the starting one." },
    [COCOS_MIN_RADIUS_VARIANCE] = { "minRadiusVariance", NUMBER, PIXELS, .fallback = "0", .param = PSK_ORBIT_RADIUS_END_SPREAD,
      .engines = COCOS_X | COCOS_CREATOR | COCOS_STARLING, .when = RADIUS_MODE, .unit = "pixels", .help = "Variance of minRadius." },
    [COCOS_ROTATE] = { "rotatePerSecond", NUMBER, VITAL | BY_CODE, .param = PSK_ORBIT_SPEED, .when = RADIUS_MODE, .unit = "degrees/s",
      .help = "How fast a particle circles, the way that angle grows." },
    [COCOS_ROTATE_VARIANCE] = { "rotatePerSecondVariance", NUMBER, VITAL, .param = PSK_ORBIT_SPEED_SPREAD, .when = RADIUS_MODE,
      .unit = "degrees/s", .help = "Variance of rotatePerSecond." },
    [COCOS_START_SIZE] = { "startParticleSize", NUMBER, VITAL | PIXELS, .param = PSK_SIZE, .unit = "pixels",
      .help = "A particle's width at birth." },
    [COCOS_START_SIZE_VARIANCE] = { "startParticleSizeVariance", NUMBER, VITAL | PIXELS, .param = PSK_SIZE_SPREAD, .unit = "pixels",
      .help = "Variance of startParticleSize." },
    [COCOS_FINISH_SIZE] = { "finishParticleSize", NUMBER, VITAL | PIXELS, .param = PSK_SIZE_END, .unit = "pixels",
      .help = "Its width at the end of its life. In a plist, -1 keeps the starting one." },
    [COCOS_FINISH_SIZE_VARIANCE] = { "finishParticleSizeVariance", NUMBER, VITAL | PIXELS, .param = PSK_SIZE_END_SPREAD, .unit = "pixels",
      .help = "Variance of finishParticleSize." },
    [COCOS_START_COLOR] = { "startColor", PSK_TYPE_COLOR, USUAL, .members = PSK_FIELDS(channels), .param = PSK_COLOR,
      .help = "The colour at birth, from 0 to 1." },
    [COCOS_START_COLOR_VARIANCE] = { "startColorVariance", PSK_TYPE_COLOR, USUAL, .fallback = "0", .members = PSK_FIELDS(channels),
      .param = PSK_COLOR_SPREAD, .help = "Variance of startColor." },
    [COCOS_FINISH_COLOR] = { "finishColor", PSK_TYPE_COLOR, USUAL, .members = PSK_FIELDS(channels), .param = PSK_COLOR_END,
      .help = "The colour at the end of a particle's life, from 0 to 1." },
    [COCOS_FINISH_COLOR_VARIANCE] = { "finishColorVariance", PSK_TYPE_COLOR, USUAL, .fallback = "0", .members = PSK_FIELDS(channels),
      .param = PSK_COLOR_END_SPREAD, .help = "Variance of finishColor." },
    [COCOS_ROTATION_START] = { "rotationStart", NUMBER, USUAL, .fallback = "0", .param = PSK_ANGLE, .unit = "degrees",
      .help = "How far the sprite is turned clockwise at birth." },
    [COCOS_ROTATION_START_VARIANCE] = { "rotationStartVariance", NUMBER, USUAL, .fallback = "0", .param = PSK_ANGLE_SPREAD,
      .unit = "degrees", .help = "Variance of rotationStart." },
    [COCOS_ROTATION_END] = { "rotationEnd", NUMBER, USUAL, .fallback = "0", .param = PSK_ANGLE_END, .unit = "degrees",
      .help = "How far it is turned at the end of its life. The two are drawn apart, so equal values with a variance still spin." },
    [COCOS_ROTATION_END_VARIANCE] = { "rotationEndVariance", NUMBER, USUAL, .fallback = "0", .param = PSK_ANGLE_END_SPREAD,
      .unit = "degrees", .help = "Variance of rotationEnd." },
    [COCOS_ROTATION_IS_DIR] = { "rotationIsDir", PSK_TYPE_BOOL, BY_CODE, .fallback = "false", .param = PSK_FACING,
      .engines = COCOS_FAMILY, .when = GRAVITY_MODE,
      .help = "A sprite starts turned the way that it sets off. It keeps its speed of turning, and does not follow its flight." },
    [COCOS_BLEND_SOURCE] = { "blendFuncSource", INTEGER, USUAL | PSK_IS_BLEND | PSK_ALWAYS_MATTERS,
      .help = "OpenGL's factor for the particle's colour: mostly 770 (its alpha) or 1 (one)." },
    [COCOS_BLEND_DESTINATION] = { "blendFuncDestination", INTEGER, USUAL | PSK_IS_BLEND | PSK_ALWAYS_MATTERS,
      .help = "OpenGL's factor for what is behind it: 1 adds light, and 771 blends by alpha." },
    [COCOS_FLIP] = { "yCoordFlipped", INTEGER, .fallback = "1", .engines = COCOS_X,
      .help = "Multiplies each step: -1 turns gravity mode half round, and 0 freezes it. In radius mode it multiplies only y." },
    [COCOS_CONFIG_NAME] = { "configName", PSK_TYPE_TEXT, .engines = COCOS_X,
      .help = "The editor's name for the effect. With one, maxRadius, minRadius and rotatePerSecond are cut to whole numbers." },
    [COCOS_EMISSION_RATE] = { "emissionRate", NUMBER, .engines = COCOS_CREATOR, .unit = "particles/s",
      .help = "The rate of births, in place of maxParticles over particleLifespan." },
    [COCOS_POSITION_TYPE] = { "positionType", INTEGER, .fallback = "0", .engines = COCOS_CREATOR,
      .help = "With 0, particles stay behind when the emitter moves. With 1 they follow its parent, and with 2 the emitter." },
    [COCOS_SPRITE_FRAME] = { "spriteFrameUuid", PSK_TYPE_TEXT, .engines = COCOS_CREATOR,
      .help = "The project's asset that is the texture." },
    [COCOS_TEXTURE_NAME] = { "textureFileName", PSK_TYPE_PATH, .param = PSK_TEXTURE,
      .help = "The image, from the effect's folder." },
    [COCOS_TEXTURE_DATA] = { "textureImageData", PSK_TYPE_TEXT, .param = PSK_TEXTURE_DATA,
      .help = "The image itself: base64 of a gzipped PNG or TIFF." },
};
/* clang-format on */

const psk_format psk_cocos = {
    .name = "cocos",
    .since = 3,
    .alias = "plist",
    .extension = ".plist",
    .title = "Cocos",
    .engines = COCOS_FAMILY,
    .game_gives_textures = true,
    .fields = PSK_FIELDS(cocos_rows),
    .keeps_any_key = true,
    .reads_nul = true,
    .comment_start = "<!--",
    .comment_end = "-->",
    .syntax = PSK_SYNTAX_XML,
    .wrapper = "plist",
    .sniff = cocos_sniff_plist,
    .read = cocos_read_plist,
    .find_context = cocos_find_plist_context,
    .check = cocos_check,
    .lift = cocos_lift,
    .list_slots = cocos_list_slots,
    .interpret = cocos_interpret,
    .name_of_extra = cocos_name_of_extra,
    .holds = &cocos_plist_target,
    .restore = cocos_restore,
    .state = cocos_state,
    .write = cocos_write_plist,
};

const psk_format psk_pex = {
    .name = "pex",
    .since = 3,
    .extension = ".pex",
    .other_extension = ".xml",
    .title = "Starling",
    .engines = COCOS_STARLING,
    .game_gives_textures = true,
    .fields = PSK_FIELDS(cocos_rows),
    .keeps_any_key = true,
    .comment_start = "<!--",
    .comment_end = "-->",
    .syntax = PSK_SYNTAX_XML,
    .sniff = cocos_sniff_pex,
    .read = cocos_read_pex,
    .find_context = cocos_find_pex_context,
    .check = cocos_check,
    .lift = cocos_lift,
    .list_slots = cocos_list_slots,
    .interpret = cocos_interpret,
    .name_of_extra = cocos_name_of_extra,
    .holds = &cocos_pex_target,
    .restore = cocos_restore,
    .state = cocos_state,
    .write = cocos_write_pex,
};

unsigned cocos_engines_for(const psk_format *format, psk_engine chosen)
{
    return psk_engine_in(format, chosen) ? PSK_BIT(chosen) : format->engines;
}

bool cocos_is_read_in_mode(cocos_row row, bool is_radius_mode)
{
    const char *mode = cocos_rows[row].when;

    return !mode || psk_equal(mode, is_radius_mode ? RADIUS_MODE : GRAVITY_MODE);
}
