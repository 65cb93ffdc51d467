/* Every path that the files of a mod hold, and where each leads.
 *
 * One path may lead to several files: a Glest effect's paths start from each unit that uses it. */
#pragma once

#include "project/project.h"

/* One way in which a path is followed. The paths of files have links resolved in their folders,
 * but not in their names. */
typedef struct {
    const char *file;    /* where it leads; NULL if nothing is there */
    const char *through; /* the file that holds it, or the link by which that was opened */
    const char *user;    /* the unit or the like that it is followed for; NULL if there is none */
    const char *base;    /* the folder that it starts from, if it has no variable */
    const char *anchor;  /* the file whose place decides `base`, or NULL */
    const char *variable_folder; /* what its variable stands for, or NULL */
    const char *found_below; /* if `base` is a guess: the folder below which it is made; or NULL */
    bool is_loaded;          /* it is not switched off, nor in an effect that its mod never uses */
} psk_route;

typedef PSK_LIST(psk_route) psk_routes;

/* One path, as it is written in one place. */
typedef struct {
    const struct psk_source *source;
    const psk_node *node; /* NULL in a model */
    psk_span span;
    const char *text;
    psk_path_kind kind;
    bool shares_base; /* the paths of the effect that it leads to start where it does */
    bool is_off;      /* its own file switches it off */
    psk_routes routes;
} psk_mention;

typedef enum {
    PSK_SOURCE_EFFECT,
    PSK_SOURCE_OWNER, /* a unit, an upgrade or the like */
    PSK_SOURCE_MODEL,
    PSK_SOURCE_MANIFEST,
} psk_source_kind;

/* A file that may hold paths. */
typedef struct psk_source {
    const char *path; /* with every link resolved */
    psk_source_kind kind;
    psk_document *document; /* NULL for a model */
    bool is_broken;         /* a model that cannot be read to its end */
    bool is_fixed;          /* its paths cannot be changed, as in a program */
    PSK_LIST(psk_mention *) mentions;
} psk_source;

typedef struct {
    psk_arena *arena;
    const psk_project *project;
    psk_strings files;  /* all but the hidden ones, sorted; excluded files too */
    psk_map real_files; /* those of them that are known to have no link in their paths */
    PSK_LIST(psk_source *) sources;
    psk_map by_path;   /* the sources */
    psk_map by_target; /* for each route's file, a psk_mention_list */
} psk_mentions;

typedef PSK_LIST(const psk_mention *) psk_mention_list;

typedef struct {
    psk_strings more_folders; /* to search besides the batch's inputs and their whole mods */
    bool reads_models;        /* for the textures that they name */
} psk_mention_search;

/* The batch must have been analysed. */
psk_mentions *psk_find_mentions(psk_arena *arena, const psk_batch *batch,
                                psk_mention_search search);
/* Those with a route to `file`, each once. */
psk_mention_list psk_mentions_of(const psk_mentions *all, const char *file);

/* As psk_real_path(), but it seldom needs to ask the disk. */
const char *psk_real_file(const psk_mentions *all, const char *path);

bool psk_is_model_name(const char *path);

/* The widest folder around `folder` that the run may read, such as its git work tree. Anything in
 * it may refer to a file that an edit takes away. */
const char *psk_widest_folder(psk_project *project, const char *folder);
