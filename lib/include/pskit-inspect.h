/* Looking into effects, as psdump does. Include pskit.h instead. See pskit-inspect(3).
 *
 * What a callback is given lasts until it returns. Any callback may be NULL. */
#ifndef PSKIT_INSPECT_H
#define PSKIT_INSPECT_H

/* One value, in seconds, world units and degrees. Later releases may add members. */
typedef struct psk_datum {
    psk_form form; /* PSK_AS_NOTHING for text or JSON of a format's own */
    size_t width;  /* how many numbers it has, or each point of a curve has */
    double numbers[4];
    const psk_curve_point *points;
    size_t point_count;
    const char *text;          /* of a choice, a path or a text; or NULL */
    const char *shown, *exact; /* for people, to 6 digits and to 15 */
    const char *origin;        /* "file", "override", "engine default", "assumed" or "engine" */
    const char *source_name;   /* what its file calls it, or NULL */
    bool is_written;           /* by an author */
    bool is_idle;              /* it changes nothing */
    psk_curve_style curve_style;
    const char *written; /* as its file spells it, in that format's units; or else as `shown` */
    /* The stated values that the engine makes it from. */
    const struct psk_datum *const *causes;
    size_t cause_count;
    /* Of a parameter that the engine sets: it only describes how the engine steps its particles. */
    bool is_quirk;
    bool is_fine_point; /* the engine sets it, and only a full listing need show it */
} psk_datum;

/* A parameter, or an extra: a value that only the effect's own format has a place for.
 * It comes in arrays, so it never gains a member. */
typedef struct psk_property {
    const char *name;
    const char *group; /* an extra's is the name of its format */
    const char *unit;  /* or NULL */
    psk_form form;
    size_t width;
    int since; /* the first version of psjson to have it, or 0 for an extra */
    /* Either may be NULL. They are one pointer if the engine takes the value as it is stated. */
    const psk_datum *stated, *played;
    const char *ignored;                        /* why the engine ignores `stated`, or NULL */
    const struct psk_property *spread, *middle; /* its spread, and what it is the spread of */
} psk_property;

typedef struct {
    const char *trigger, *path; /* as in psk_link */
    bool is_loaded;
    const struct psk_details *details; /* NULL if nothing is known, or its engine ignores it */
} psk_child_details;

/* An effect, or a child as merged with its overrides. Later releases may add members. */
typedef struct psk_details {
    const char *child; /* "" for the effect itself, or else the way down to the child */
    const char *format, *format_title, *kind, *engine_title; /* each may be NULL */
    /* NULL for a child that cannot be loaded, whose values are then its overrides alone. */
    const psk_effect *played;
    double flight; /* how far it flies when it is measured, or 0 */
    const psk_property *parameters, *extras;
    const psk_child_details *children;
    size_t parameter_count, extra_count, child_count;
    const char
        *appearance; /* what it looks like without its children, in words; NULL with `played` */
    const char *reference_name; /* of a child: the element or key that names its file, or NULL */
    double rate; /* particles born in a second, also where a gap between births sets that */
} psk_details;

/* The particles that are alive at one time. With none, the rest is 0. */
typedef struct {
    double time, alive;
    double centre[3];
    double spread; /* the root mean square distance from the centre */
    double size, color[4];
} psk_sample;

/* When and where a unit, a resource or a tileset plays an effect. It comes in arrays, so it never
 * gains a member. */
typedef struct {
    const char *used_by;
    const char *label; /* the event, with its skill or its object */
    /* The other keys of an effect in pskit-manifest(5). Each has a name, a unit and `stated`. */
    const psk_property *facts;
    size_t fact_count;
} psk_event_details;

/* An effect file, or one use of it. Later releases may add members. */
typedef struct {
    const char *path; /* with "#NAME" for a use, or for one system of a scene */
    const char *const *used_by;
    size_t used_by_count;
    bool is_alone; /* it is the one effect of the one file that was named */
    const psk_details *details;
    const psk_sample *samples;
    size_t sample_count;
    const psk_event_details *events;
    size_t event_count;
    const psk_details *bare; /* of a use that follows its own file: that file's; or else NULL */
} psk_inspection;

typedef struct {
    /* Gets each effect, on any thread and in any order. False if it ran out of memory. */
    bool (*visit)(void *context, const psk_inspection *effect);
    /* Gets what `visit` added for each, in order of path, on the caller's thread. */
    void (*take)(void *context, const char *text);
    void *context;
    double seconds; /* to simulate, from 0.001 to 1,000,000; or 0 for no samples */
    uint64_t seed;  /* psdump's is 1 */
    bool bare_only; /* of a named effect file, the uses are only named, in a remark */
} psk_inspect_settings;

PSK_API psk_code psk_inspect(const char *const *paths, size_t count, const psk_options *options,
                             const psk_inspect_settings *settings, const psk_listener *listener);
/* These two are for `visit`. They give false or NULL if there is no memory. */
PSK_API bool psk_add_text(const psk_inspection *effect, const char *text);
/* Its psjson, with the rest of what is known under "info". */
PSK_API const char *psk_inspection_json(const psk_inspection *effect, bool one_line);

/* Fills in a parameter, with no values. False past the last one. */
PSK_API bool psk_property_at(size_t index, psk_property *property);
/* The groups of the parameters. NULL past the last one. */
PSK_API const char *psk_group_name(size_t index);

/* What one use of an effect costs, to 6 digits. */
typedef struct {
    const char *path;
    const char *const *used_by;
    size_t used_by_count;
    double particles, overdraw;
    bool is_estimate;
    const char *same_as; /* the first effect, in order of path, that plays the same; or NULL */
} psk_effect_cost;

typedef struct {
    /* Called once, with the costliest first, unless there is no effect. */
    void (*take)(void *context, const psk_effect_cost *costs, size_t count);
    void *context;
} psk_cost_settings;

PSK_API psk_code psk_rank_costs(const char *const *paths, size_t count, const psk_options *options,
                                const psk_cost_settings *settings, const psk_listener *listener);

/* One effect of a skill. It comes in arrays, so it never gains a member. */
typedef struct {
    const char *path; /* with "#NAME" for a use with overrides */
    size_t count;
    double particles, overdraw; /* of playing it once */
} psk_skill_effect;

/* All that a unit plays at one event, to 6 digits. It comes in arrays, so it never gains a member.
 */
typedef struct {
    const char *path, *unit; /* the file and the name of a unit, a resource or a tileset */
    const char *event; /* "skill", "damage", "boost-source", "boost-target", "status" or "model" */
    const char *skill; /* its name, or NULL */
    const char *label; /* the event, with its skill or its object */
    double particles, overdraw;
    bool is_estimate;
    const psk_skill_effect *effects;
    size_t effect_count;
} psk_skill_cost;

typedef struct {
    /* Called once, with the costliest first, unless no unit plays an effect. */
    void (*take)(void *context, const psk_skill_cost *costs, size_t count);
    void *context;
} psk_skill_settings;

PSK_API psk_code psk_rank_skills(const char *const *paths, size_t count, const psk_options *options,
                                 const psk_skill_settings *settings, const psk_listener *listener);

/* A texture or a model. It comes in arrays, so it never gains a member. */
typedef struct {
    const char *path;
    const char *kind;           /* "texture" or "model" */
    const char *status;         /* "used", "not-loaded", "unknown", "unused" or "missing" */
    uint64_t size;              /* in bytes; 0 if it is missing */
    const char *const *used_by; /* the files that name it, and the units that lead to those */
    size_t used_by_count;
    bool is_found_by_name; /* the engine loads it with no path, as it does a loading screen */
} psk_asset;

typedef struct {
    /* Called once, in order of path, unless there is no texture or model. */
    void (*take)(void *context, const psk_asset *assets, size_t count);
    void *context;
} psk_asset_settings;

PSK_API psk_code psk_list_assets(const char *const *paths, size_t count, const psk_options *options,
                                 const psk_asset_settings *settings, const psk_listener *listener);

typedef struct {
    const char *child; /* as in psk_details */
    const char *name, *unit;
    const psk_datum *before, *after; /* NULL where it is not set */
} psk_value_diff;

typedef struct {
    const char *status;          /* "changed", "added", "removed" or "unreadable" */
    const char *path, *old_path; /* from each side's folder */
    const char *const *used_by;
    const psk_value_diff *changes;
    size_t used_by_count, change_count;
    psk_summary before, after; /* nan where there is nothing to play */
} psk_effect_diff;

/* Another file is played in place of one, and plays the same. */
typedef struct {
    /* "moved" to a new file, "merged" into another, or "repointed" if the old file is still there.
     */
    const char *kind;
    const char *old_path, *path;
    const char *const *used_by;
    size_t used_by_count;
} psk_effect_move;

/* Later releases may add members. */
typedef struct {
    const psk_effect_diff *effects; /* those that differ, in order of path */
    size_t count;
    const char *json; /* all of this, as psdump-diff.schema.json describes */
    /* For each of `effects`: the other side's file that units play in its place, or NULL. */
    const char *const *same_as;
    /* For each that only one side has: when units play it, as in "skill idle, damage"; or NULL. */
    const char *const *events;
    /* Of two folders: the units, resources and tilesets that play something else than they did,
     * and how many play effects at all. */
    const char *const *changed_units;
    size_t changed_unit_count, unit_count;
    bool is_complete; /* both sides were read in full */
    bool are_folders;
    /* These say in short what the effects with a `same_as` say. In order of kind and old path. */
    const psk_effect_move *moves;
    size_t move_count;
} psk_diff_report;

typedef struct {
    /* Called once, unless the request is bad. */
    void (*take)(void *context, const psk_diff_report *report);
    void *context;
} psk_diff_settings;

/* Compares two files or two folders. PSK_OK if both were read in full, alike or not. */
PSK_API psk_code psk_diff(const char *old_path, const char *new_path, const psk_options *options,
                          const psk_diff_settings *settings, const psk_listener *listener);

#endif
