/* From the paths on a command line to checked effects.
 *
 * Files are gathered into groups: one for each mod, and one for all that are in none. A few
 * groups at a time make a batch, whose files are checked in parallel. The tasks share nothing
 * that changes, and their results are put together in a fixed order, so the number of threads
 * never shows. */
#pragma once

#include "convert/formats.h"
#include "diag/log.h"
#include "fs/exact.h"
#include "fs/parallel.h"
#include "project/config.h"
#include "shared/format.h"
#include "shared/layout.h"

/* A path as the user gave it. */
typedef struct {
    const char *path; /* absolute */
    const char *shown;
    bool is_folder, is_stdin;
    bool is_unsaved; /* an editor passes whatever it has open, so exclusions hold for it */
} psk_argument;

/* One reference to an effect, with the input whose check came to it. */
typedef struct {
    const struct psk_input *from;
    const struct psk_reached *reached;
} psk_referral;

typedef struct psk_input {
    const char *path; /* absolute */
    const psk_argument *argument;
    const psk_config *config;
    struct psk_group *group;
    bool in_scope; /* and not just there to show how the effects in scope are used */
    bool named;
    bool is_absent; /* the engine may require it, and it is not there */
    bool is_linked; /* the engine requires it, through a link to a folder */

    /* What the last analysis found. */
    bool tried, reached, discarded;
    bool is_used;             /* by something that the engine loads */
    const psk_format *format; /* or NULL */
    psk_file_role role;
    int error;
    uint64_t digest;                  /* of its bytes, if the project has a memo */
    const psk_content *content;       /* kept to spare a second reading, or NULL */
    struct psk_outcome *outcome;      /* NULL if there is nothing to tell */
    const psk_use *use;               /* the first by another file, with no document; or NULL */
    PSK_LIST(psk_referral) referrals; /* in the order of the inputs; none when linting */
} psk_input;

/* Some part of a mod that the user asked for. */
typedef struct {
    const char *path;
    const psk_argument *argument;
    const psk_config *config;
} psk_scope;

typedef struct psk_group {
    psk_mod mod;
    const char *shown;
    PSK_LIST(psk_scope) scopes;

    PSK_LIST(psk_input *) inputs; /* sorted by path */
    psk_map by_path;
    psk_map listings;      /* of the folders that were searched */
    psk_problems failures; /* of the search: each "path: reason" */
    bool has_bad_config;

    psk_engine engine; /* PSK_AUTO: each file goes by itself */
    psk_map owners;    /* folder to psk_mod, for each mod that the engine would load */
    psk_map broken;    /* the folders whose unit cannot be read, so that what it uses is unknown */
    psk_diagnostics
        doubts; /* the usual engine's errors, where another is chosen on little evidence */
    psk_diagnostics
        findings; /* sorted; if not linting, only those about the mod's units and links */
    psk_problems unreadable;
    size_t effect_count;
    size_t referrer_count; /* the units, resources and tilesets in scope */
} psk_group;

typedef struct {
    psk_arena *arena;
    const psk_options *options;
    bool linting; /* otherwise the analysis only finds out how each effect is used */
    const char *working_folder;
    psk_fs fs;
    psk_fs unbounded;      /* for a file that the user named as an option */
    psk_map overlay;       /* standard input, and the fixes that are being tried */
    struct psk_memo *memo; /* may be set when linting */
    bool reads_stdin;
    const psk_config *given_config;
    psk_map configs, mods, real_folders, groups_by_root; /* each by folder */
    psk_folder_cache named; /* the folders of the paths that are given */
    psk_strings journals;   /* those that the search met outside any mod */
    psk_group loose;
    PSK_LIST(psk_group *) groups; /* sorted */
} psk_project;

typedef struct {
    psk_project *project;
    psk_arena *arena;
    psk_group **groups;
    size_t count;
    psk_arena *analysis; /* holds the results, until the next analysis */
} psk_batch;

/* One piece of output, which is handed over in order of `path`. */
typedef struct {
    const char *path;
    size_t order;
    const void *payload;
} psk_item;

typedef PSK_LIST(psk_item) psk_items;

typedef struct {
    /* Gets each batch once it is analysed. What it adds to `items` lives in the batch's arena. */
    void (*process)(void *context, psk_batch *batch, psk_items *items);
    void (*emit)(void *context, const void *payload);
    /* Gets "path: reason" for what cannot be read. */
    void (*fail)(void *context, psk_problem problem);
    void *context;
} psk_driver;

/* search.c. "-" is standard input. */
psk_project *psk_find_project(psk_arena *arena, const psk_options *options, psk_strings paths,
                              bool linting);
/* Fills in a mod's inputs. Several groups may be searched at once. */
void psk_search_group(const psk_project *project, psk_group *group, psk_arena *arena,
                      psk_arena *scratch);
/* The search goes by extensions, but a unit may give an effect any name. Adds such a file that
 * `from` uses, if it is in a folder that was searched. */
void psk_add_used_file(const psk_project *project, psk_arena *arena, const psk_input *from,
                       const char *path);
void psk_sort_inputs(psk_group *group);
/* The path as the user would write it, going by the argument that led to it. */
const char *psk_shown_path(psk_arena *arena, const psk_project *project,
                           const psk_argument *argument, const char *path);
bool psk_is_excluded(const psk_project *project, const psk_config *config, const char *path);

/* The absolute path of a file that the user named, with links resolved in its folder. */
const char *psk_absolute_file(psk_project *project, const char *path);
/* The folder that holds whatever may refer to the files of the real `folder`: the root, its mod,
 * its git work tree, or else the working folder if that is above it. */
const char *psk_home_of(psk_project *project, const char *folder);

/* The journals of edits that have not ended, sorted. */
psk_strings psk_find_journals(const psk_project *project);

/* analyse.c */
void psk_analyse(psk_batch *batch);

/* drive.c */
void psk_drive(psk_project *project, const psk_driver *driver);
/* Searches and analyses every group in one batch, which lasts as long as the project. */
psk_batch *psk_analyse_all(psk_project *project);
/* The inputs of all the batch's groups. */
psk_input **psk_inputs_of(const psk_batch *batch, psk_arena *arena, size_t *count);
