/* The keys of psjson that are not parameters. Those are in model/params.c. */
#include "formats/psjson/psjson.h"

#include "diag/limits.h"

/* clang-format off */
static const psk_field source[] = {
    { "format", PSK_TYPE_TEXT, .help = PSK_HELP("The format that the effect came from. Its engine's behaviour and defaults apply.") },
    { "engine", PSK_TYPE_CHOICE, .choices = psk_engine_names + 1, .help = PSK_HELP("Which of that format's engines it is for.") },
    { "base", PSK_TYPE_TEXT, .fallback = ".", .help = PSK_HELP("The folder that the effect's paths start from, as seen from this file's folder.") },
    { "partial", PSK_TYPE_BOOL, .fallback = "false", .help = PSK_HELP("Whatever refers to the effect supplies some required fields.") },
};

const psk_field psjson_top_rows[] = {
    { "psjson", PSK_TYPE_INTEGER, PSK_REQUIRED | PSK_HAS_MIN, .min = 1, .help = PSK_HELP("The version of the format, which is 1, 2 or 3.") },
    { "kind", PSK_TYPE_CHOICE, .choices = psk_kind_names + 1, .help = PSK_HELP("What a Glest effect is used as.") },
    { "source", PSK_TYPE_GROUP, .members = PSK_FIELDS(source), .help = PSK_HELP("Where the effect came from.") },
    { "info", PSK_TYPE_JSON, .help = PSK_HELP("What psdump adds: origins and derived values. Readers ignore it.") },
};

static const psk_field child[] = {
    { "path", PSK_TYPE_TEXT, .help = PSK_HELP("The child's file, as written. A file of the same name that ends in .ps.json comes first.") },
    { "trigger", PSK_TYPE_CHOICE, .fallback = "emitter", .choices = psk_trigger_names, .early_choices = PSK_ON_ARRIVAL,
      .help = PSK_HELP("The child starts with the emitter, follows each particle, starts at each particle's death, or is a projectile's splash and starts on its arrival.") },
    { "overrides", PSK_TYPE_JSON, .help = PSK_HELP("Groups of parameters, extras and children that replace the child's own. With no path, they are the whole child.") },
};

static const psk_field curve[] = {
    { "start", PSK_TYPE_JSON, PSK_REQUIRED, .help = PSK_HELP("The value at birth.") },
    { "steps", PSK_TYPE_JSON, .help = PSK_HELP("Pairs of a value and the seconds taken to reach it. The curve repeats when they end.") },
    { "over", PSK_TYPE_CHOICE, .choices = PSK_WORDS("seconds", "life"), .fallback = "seconds", .since = 3, .help = PSK_HELP("Over life, the times are shares of each particle's own life, and the last value stays.") },
    { "stepped", PSK_TYPE_BOOL, .fallback = "false", .since = 3, .help = PSK_HELP("A value holds until the next is reached.") },
    { "value_jitter", PSK_TYPE_NUMBER, .fallback = "0", .help = PSK_HELP("The spread of all its values, as a share of them.") },
    { "time_jitter", PSK_TYPE_NUMBER, PSK_BOUNDED, .min = -1, .max = 1, .fallback = "0", .help = PSK_HELP("The spread of all its times, as a share of them.") },
};

static const psk_field flipbook[] = {
    { "frames", PSK_TYPE_JSON, PSK_REQUIRED, .help = PSK_HELP("A list of one or more frames. Each is a path, or an object with the keys of a held frame.") },
    { "frame_rate", PSK_TYPE_NUMBER, PSK_HAS_MIN, .fallback = "0", .unit = "frames/s", .help = PSK_HELP("With 0, the frames span the particle's life.") },
    { "loops", PSK_TYPE_BOOL, .fallback = "false", .help = PSK_HELP("It starts again after its last frame, which otherwise stays.") },
};

static const psk_field frame[] = {
    { "path", PSK_TYPE_TEXT, PSK_REQUIRED, .help = PSK_HELP("The image, with its path as written.") },
    { "count", PSK_TYPE_INTEGER, PSK_BOUNDED, .max = PSK_MAX_FRAMES, .fallback = "1", .help = PSK_HELP("For how many frames it is shown.") },
};
/* clang-format on */

const psk_fields psjson_top_fields = PSK_FIELDS(psjson_top_rows);
const psk_fields psjson_child_fields = PSK_FIELDS(child);
const psk_fields psjson_curve_fields = PSK_FIELDS(curve);
const psk_fields psjson_flipbook_fields = PSK_FIELDS(flipbook);
const psk_fields psjson_frame_fields = PSK_FIELDS(frame);
