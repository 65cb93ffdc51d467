/* Every key of a GameCrom particle system, in the order in which a file is written. */
#include "formats/gamecrom/gamecrom.h"

#include "base/number.h"
#include "syntax/json_reader.h"

#define NUMBER PSK_TYPE_NUMBER
#define ASSUMED PSK_IS_ASSUMED
#define POSITIVE (PSK_IS_ASSUMED | PSK_HAS_MIN)

/* clang-format off */
static const psk_field data[] = {
    { "rate", NUMBER, POSITIVE, .fallback = "20", .param = PSK_RATE, .unit = "particles/s", .help = "How fast particles are born." },
    { "life", NUMBER, POSITIVE, .fallback = "1.5", .param = PSK_LIFE, .unit = "s", .help = "A particle's life." },
    { "speed", NUMBER, ASSUMED | PSK_IN_PIXELS, .fallback = "100", .param = PSK_SPEED, .unit = "pixels/s", .help = "The starting speed." },
    { "spread", NUMBER, ASSUMED, .fallback = "6.283", .param = PSK_ARC, .scale = PSK_DEGREES_PER_RADIAN, .unit = "radians",
      .help = "The full angle in which particles set off." },
    { "color", PSK_TYPE_COLOR, ASSUMED, .fallback = "#ffaa00", .param = PSK_COLOR, .help = "A CSS colour." },
    { "gravity", NUMBER, ASSUMED | PSK_IN_PIXELS, .fallback = "0", .param = PSK_GRAVITY, .unit = "pixels/s²", .help = "Pulls down; below 0 it lifts." },
    { "texture", PSK_TYPE_PATH, .param = PSK_TEXTURE, .help = "The particle's image." },
    { "sizeMin", NUMBER, POSITIVE | PSK_IN_PIXELS | PSK_MAPPED_BY_CODE, .fallback = "4", .param = PSK_SIZE, .spread = PSK_SIZE_SPREAD, .unit = "pixels", .help = "The least size." },
    { "sizeMax", NUMBER, POSITIVE | PSK_IN_PIXELS | PSK_MAPPED_BY_CODE, .fallback = "12", .param = PSK_SIZE, .unit = "pixels", .help = "The greatest size." },
    { "opacityMin", NUMBER, ASSUMED | PSK_BOUNDED | PSK_MAPPED_BY_CODE, .max = 1, .fallback = "0.5", .param = PSK_OPACITY, .spread = PSK_OPACITY_SPREAD, .help = "The least opacity." },
    { "opacityMax", NUMBER, ASSUMED | PSK_BOUNDED | PSK_MAPPED_BY_CODE, .max = 1, .fallback = "1", .param = PSK_OPACITY, .help = "The greatest opacity." },
    { "duration", NUMBER, POSITIVE, .fallback = "5", .param = PSK_DURATION, .unit = "s", .help = "How long the system emits." },
};

static const psk_field system[] = {
    { "type", PSK_TYPE_CHOICE, PSK_REQUIRED, .choices = PSK_WORDS(GAMECROM_TYPE, "particleSystem"), .help = "Marks the object as a particle system." },
    { "x", NUMBER, PSK_IN_PIXELS | PSK_MAPPED_BY_CODE, .param = PSK_OFFSET, .spread = PSK_OFFSET_SPREAD, .unit = "pixels", .help = "The object's place, to the right." },
    { "y", NUMBER, PSK_IN_PIXELS | PSK_MAPPED_BY_CODE, .param = PSK_OFFSET, .unit = "pixels", .help = "The object's place, downward." },
    { "rotation", NUMBER, .param = PSK_HEADING, .unit = "degrees", .help = "Turns the object, and the spread with it, clockwise." },
    { "playOnStart", PSK_TYPE_BOOL, ASSUMED, .fallback = "true", .help = "Emission starts with the game." },
    { "looping", PSK_TYPE_BOOL, ASSUMED, .fallback = "true", .param = PSK_LOOPING, .help = "Emission starts again when its duration ends." },
    { "simulationSpace", PSK_TYPE_CHOICE, ASSUMED, .fallback = "local", .choices = PSK_WORDS("local", "world"), .means = PSK_WORDS("true", "false"),
      .param = PSK_LOCAL, .help = "Whether live particles move with the emitter." },
    { "startDelay", NUMBER, POSITIVE, .fallback = "0", .param = PSK_DELAY, .unit = "s", .help = "Time before emission starts." },
    { "destroyWhenDone", PSK_TYPE_BOOL, ASSUMED, .fallback = "false", .help = "Removes the system after its last particle, unless it loops." },
    { GAMECROM_DATA, PSK_TYPE_GROUP, .members = PSK_FIELDS(data), .help = "The particles." },
};

static const psk_field extras[] = {
    { GAMECROM_CSS_KEY, PSK_TYPE_TEXT, .help = "A colour in a form of CSS that pskit cannot work out, such as oklch()." },
};

static const psk_assumption assumptions[] = {
    { "lengths", "Lengths are pixels, and speeds are pixels a second." },
    { "defaults", "A key that is left out has the value of the documentation's first two samples, but there is no texture." },
    { "direction", "spread is the full angle, centred on straight up, and turns with the object's rotation in degrees, clockwise.",
      { PSK_ARC, PSK_HEADING } },
    { "size and opacity", "Size and opacity are drawn once at birth from their ranges, and size is a width.",
      { PSK_SIZE_SPREAD, PSK_OPACITY_SPREAD } },
    { "scale", "The object's scaleX and scaleY multiply the size, speed and gravity of local particles." },
    { "blending", "Particles are drawn with ordinary alpha blending." },
    { "paths", "A texture's path starts from the file's own folder, or from the asset root." },
    { 0 },
};
/* clang-format on */

const psk_fields gamecrom_data_fields = PSK_FIELDS(data);

const psk_format psk_gamecrom = {
    .name = "gamecrom",
    .former_name = "json",
    .extension = ".json",
    .title = "GameCrom JSON",
    .fields = PSK_FIELDS(system),
    .extras = PSK_FIELDS(extras),
    .assumptions = assumptions,
    .keeps_any_key = true,
    .syntax = PSK_SYNTAX_JSON,
    .sniff = gamecrom_sniff,
    .read = psk_read_json,
    .check = gamecrom_check,
    .lift = gamecrom_lift,
    .list_slots = gamecrom_list_slots,
    .find_context = gamecrom_find_context,
    .interpret = gamecrom_interpret,
    .holds = &gamecrom_target,
    .state = gamecrom_state,
    .write = gamecrom_write,
    .write_checked = gamecrom_write_checked,
};
