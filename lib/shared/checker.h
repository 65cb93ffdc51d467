/* Opening files, and checking an effect as the engine would use it. */
#pragma once

#include "diag/findings.h"
#include "model/field.h"

/* All zeros is no mod. */
typedef struct {
    const struct psk_layout *layout;
    int shape;               /* private to the layout */
    const char *root;        /* absolute */
    bool is_part;            /* it is cut out of a larger one, which may use any of its effects */
    bool complete;           /* the user has said so, with --root */
    const char *linked_from; /* the root of the mod that borrows this one's files, or NULL */
} psk_mod;

/* The splash that an attack plays where a projectile arrives. All zeros is none. */
typedef struct {
    const char *file; /* absolute */
    size_t offset;    /* of its reference, in the file that refers to both */
} psk_splash_link;

/* One way in which the engine comes to load an effect. */
typedef struct psk_use {
    psk_document *document;
    const struct psk_use *parent; /* NULL unless this is a child */
    const psk_node *overrides;    /* the element that refers to it, or NULL */
    const char *supplied; /* the fields that another file supplies, spaced, or "*" for any */
    psk_kind kind;        /* PSK_NO_KIND: go by the file */
    psk_engine engine;    /* PSK_AUTO: go by the file */
    const char *base;     /* the absolute folder that its paths start from */
    bool base_known;
    bool is_overridden;        /* `overrides` holds values, and the engine reads them */
    const psk_node *attack;    /* the element that a projectile shares with its splash, or NULL */
    const struct psk_cue *cue; /* when and where it is played, or NULL */
    psk_mod mod;
    psk_splash_link splash; /* of a projectile, once all of its attack has been followed */
} psk_use;

/* A reference whose file is not open yet, so `use` has no document. */
typedef struct {
    const char *file; /* absolute */
    psk_use use;
} psk_reference;

typedef PSK_LIST(psk_reference) psk_references;

typedef enum {
    PSK_PATH_TO_EFFECT,
    PSK_PATH_TO_TEXTURE,
    PSK_PATH_TO_MODEL,
    PSK_PATH_TO_OTHER
} psk_path_kind;

/* A path in a document. */
typedef struct {
    const psk_node *node;
    psk_path_kind kind;
    const char *base;       /* the absolute folder that it starts from */
    const char *overridden; /* the child that it is a value for, whose folder is `base`; or NULL */
    bool
        shares_base; /* it leads to an effect that is no child, whose paths start from `base` too */
    bool is_off;     /* the engine does not follow it */
} psk_written_path;

typedef PSK_LIST(psk_written_path) psk_written_paths;

/* Ends with NULL. */
typedef const struct psk_format *const *psk_format_list;

/* What a checker needs from whoever runs it. Any member but the first may be NULL. */
typedef struct {
    psk_format_list formats;
    /* Sets how findings in a newly opened document are reported. */
    void (*admit)(void *context, psk_document *document);
    /* Whether all of a folder in another mod is being checked as well. */
    bool (*is_asked_for)(void *context, const char *folder);
    void *context;
    psk_fs fs;
    struct psk_folder_cache *folders;
    psk_cleanup *parser; /* for each document that is read, or NULL */
} psk_host;

typedef struct {
    const psk_document *document;
    const psk_document *referrer; /* or NULL */
    psk_use use;                  /* whose parent may be gone by now */
    const char *used_by, *dormant;
    bool muted;
    bool is_never_loaded; /* as `dormant`, but also for a file that the user named */
} psk_visit;

typedef struct {
    const char *path; /* absolute */
    int error;
} psk_failure;

/* The engines that files are read for. Either may be PSK_AUTO, or of another format. */
typedef struct {
    psk_engine asked;  /* by the user */
    psk_engine of_mod; /* as its files show */
} psk_engine_choice;

typedef struct {
    psk_arena *arena;
    psk_reporter out;
    psk_host host;
    bool skip_assets;
    bool wants_cues;     /* each use by a referring file gets its cue */
    const char *texture; /* absolute: the image for an effect that lacks its own; or NULL */
    psk_engine_choice engines;
    psk_scale scale;
    /* If not NULL, psk_follow() only lists here the references that the engine follows. */
    psk_references *references;
    psk_written_paths *paths; /* if not NULL, gets each path that is checked */

    PSK_LIST(psk_visit) visits;
    PSK_LIST(psk_failure) failures;      /* files that are there, but cannot be read */
    psk_strings signs[PSK_ENGINE_COUNT]; /* the files that use what only that engine has */
    psk_map documents;
    size_t children_left, nodes_left;
} psk_checker;

psk_checker psk_checker_new(psk_arena *arena, psk_host host);

/* The engine for a file in `format`, which is one of that format's. PSK_AUTO: go by the file. */
psk_engine psk_engine_for(const psk_checker *c, const struct psk_format *format);

/* Returns 0 or a code for psk_file_error(). */
int psk_fetch_content(psk_checker *c, const char *path, psk_content *content);
/* A document that has not been parsed. */
psk_document *psk_blank_document(psk_checker *c, const char *path, psk_content content);
/* Parses `content`, and reports its syntax. */
psk_document *psk_read_document(psk_checker *c, const char *path, psk_content content,
                                const struct psk_format *format);
/* Reads and parses a file once. A child of a psjson file may be in any format; any other child
 * is in its parent's. NULL if it cannot be read. */
psk_document *psk_open_child(psk_checker *c, const char *path, const struct psk_format *parents,
                             int *error);

/* Checks an effect with its children. */
void psk_check_use(psk_checker *c, const psk_use *use);
/* Checks the effect in `file`, which `reference` names. `use` is complete but for its document. */
void psk_follow(psk_checker *c, const psk_node *reference, const char *file, psk_use use);
/* If `splash` is an attack's, gives it to that attack's projectiles, which were followed just
 * before. psk_follow() does so by itself. */
void psk_link_projectiles(psk_checker *c, const char *file, const psk_use *splash);
/* How the engine uses the child in `file`. */
psk_use psk_child_use(psk_arena *arena, const psk_use *parent, const char *file);
