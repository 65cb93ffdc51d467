/* How an engine lays out its mods: what a mod is, which files use effects, and where paths lead.
 * A format whose effects stand alone has no layout. */
#pragma once

#include "shared/lookup.h"

struct psk_effect;

/* How many files in a mod use what only one engine has, and how many effects the mod uses. */
typedef struct {
    size_t signs[PSK_ENGINE_COUNT];
    size_t effects;
} psk_evidence;

/* What lies near a file that the engine may require. */
typedef struct {
    const psk_map *with_referrers; /* the folders that have a referring file anywhere below them */
    bool has_effects;              /* of this engine, below its folder */
    bool is_replaced;              /* its folder has a referring file of another name */
    bool is_linked; /* a link brings it to a place where a referring file is required */
} psk_neighbours;

/* What the engine takes a folder for, because of where it lies. */
typedef struct {
    const char *name;      /* such as "a unit" */
    bool is_always_loaded; /* and not only when a player chooses it */
} psk_folder_role;

typedef struct psk_layout {
    /* Mods. These return one with no root for "none". */

    /* The mod whose root is `folder`, going by the name of one of its subfolders. */
    psk_mod (*mod_with_subfolder)(const char *folder, const char *name);
    /* The mod whose root is `folder`, going by all that it holds. `outer` is the mod that it lies
     * in, or NULL. */
    psk_mod (*mod_at)(psk_arena *arena, const psk_fs *fs, const char *folder, const psk_mod *outer);
    /* What a file's mod, which may be none, becomes when the user names `root` as the root. */
    psk_mod (*mod_under_root)(psk_mod found, const char *root);

    /* Referring files, such as units: those that refer to effects. */

    psk_strings (*list_referrers)(psk_arena *arena, const psk_fs *fs, const psk_mod *mod);
    /* Goes by the path alone. */
    bool (*may_be_referrer)(const psk_mod *mod, const char *path);
    /* Whether the engine loads the file as a referring file, whatever it calls itself. */
    bool (*is_placed_as_referrer)(const char *path, const char *text);
    /* Finds the file's own mod, within `found`. Returns why the engine never loads it, or NULL. */
    const char *(*place_referrer)(psk_arena *arena, const psk_fs *fs, const psk_mod *found,
                                  const char *path, const char *bytes, psk_mod *own);
    /* The name of the referring file that the engine must find in `folder`, by its path alone; or
     * NULL. */
    const char *(*required_in)(psk_arena *arena, const psk_fs *fs, const psk_mod *mod,
                               const char *folder);
    /* For a file that stands where a referring file may but is none, or a required one that is
     * missing, whose `content` is NULL. True if the engine refuses the mod for it, which is
     * reported. */
    bool (*check_absent_referrer)(psk_checker *c, const psk_mod *mod, const char *path,
                                  const psk_content *content, psk_neighbours near);
    const char *effect_mark; /* a referring file without this text refers to no effect */
    /* Whether a referring file without that text must be checked all the same. */
    bool (*needs_effects)(const char *text);
    /* Checks each effect that a referring file refers to. */
    void (*follow_references)(psk_checker *c, const psk_use *referrer);
    /* The mesh of a unit's model that the effect follows when it is played at `cue`, or NULL. */
    const char *(*followed_mesh)(const struct psk_effect *effect, const struct psk_cue *cue);

    /* Engines. */

    psk_engine usual_engine; /* what follow_references() takes PSK_AUTO for */
    /* `is_sure` is false if so few files speak against the usual engine that they may be slips. */
    psk_engine (*choose_engine)(const psk_evidence *evidence, bool *is_sure);

    /* Paths. */

    const char *shared_folder; /* below a mod's root: the place for files that many units use */
    /* Whether a variable in the path leads somewhere else for each player. */
    bool (*depends_on_machine)(const char *path);
    /* False if the path does not start with a variable that stands for a folder of the mod. */
    bool (*locate_variable)(psk_checker *c, const psk_use *use, const char *path,
                            psk_location *location);
    /* Says more of a location that was looked for from inside a mod, or finds a better one. */
    void (*place_in_mod)(psk_checker *c, const psk_use *use, const char *path,
                         psk_location *location);
    /* Whether a folder of a mod is above any that an effect's paths can start from. */
    bool (*is_above_referrers)(const char *folder);
    /* The size of the variable for a folder of the mod that the path starts with, and of the
     * slashes around it; or 0. */
    size_t (*variable_size)(const char *path);
    /* Why the engine refuses a path that is spelt so, or NULL. */
    const char *(*path_fault)(const char *path);
    /* Whether the engine finds the image by its name and place, with no path that leads to it. */
    bool (*is_found_by_name)(psk_arena *arena, const psk_mod *mod, const char *file);
    /* NULL for an ordinary folder. */
    const psk_folder_role *(*role_of_folder)(psk_arena *arena, const psk_mod *mod,
                                             const char *folder);
    const char *root_variable; /* stands for the folder that holds `shared_folder` */
} psk_layout;

/* The mod's own layout. A file in no mod may still have been taken out of one, so it gets the
 * first that `formats` has. */
const psk_layout *psk_layout_of(psk_format_list formats, const psk_mod *mod);
