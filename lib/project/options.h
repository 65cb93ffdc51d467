/* What the tools and the public interface can be told. */
#pragma once

#include "base/map.h"
#include "diag/rules.h"
#include "fs/file.h"
#include "model/field.h"

#include <stdatomic.h>

/* Which projectiles are loaded with the splash of their attack. */
typedef enum {
    PSK_JOIN_IN_UNITS, /* those of a unit that is an input, each with the first that it has */
    PSK_JOIN_FIRST,    /* also a projectile's own file */
    PSK_JOIN_EACH,     /* the same, and every other splash, or none, makes a use of its own */
} psk_joining;

struct psk_options {
    psk_arena *arena;
    const struct psk_format *from; /* or NULL: each file goes by its content */
    psk_engine engine;
    bool engine_given;
    const char *root;    /* absolute, or NULL */
    const char *texture; /* absolute, or NULL */
    psk_severity least;
    bool severity_given;
    bool skip_assets, ignore_unknown;
    size_t jobs; /* 0: one for each core */
    psk_scale scale;
    bool has_team_color; /* otherwise pictures have the player's own */
    double team_color[3];
    psk_joining joining;

    const char *config_path;
    bool has_selection;
    bool selected[PSK_RULE_COUNT], ignored[PSK_RULE_COUNT];
    psk_strings excluded; /* globs, from the working folder */
    /* Nothing is excluded, and an error that is suppressed or turned off is a warning. */
    bool hides_no_error;

    psk_files files; /* the caller's, or all NULL for the default */
    const char *stdin_name;
    /* Stands in for standard input, if not NULL. It is not copied, and ends with a NUL. */
    const psk_content *given_input;
    psk_map unsaved;              /* absolute path to psk_content: texts that stand in for files */
    const char *skipped_folder;   /* absolute: the output, which is never searched */
    struct psk_barred *barred;    /* of the run, or NULL */
    const psk_listener *listener; /* of the run, for its progress; or NULL */
};

psk_options psk_default_options(psk_arena *arena);
/* Returns NULL, or what is wrong, and then changes nothing. */
const char *psk_set_option(psk_options *options, const char *name, const char *value);

/* What they read from, with no boundary. It points into them. */
static inline psk_fs psk_fs_of(const psk_options *options)
{
    return (psk_fs){ .files = options->files.read ? &options->files : NULL };
}

static inline void psk_count_progress(const psk_options *options)
{
    if (options->listener && options->listener->progress)
        options->listener->progress(options->listener->context);
}
