/* Finds the effects and textures of an edit that are equal. */
#pragma once

#include "project/edit.h"
#include "project/mentions.h"

/* An effect or a texture. */
typedef struct psk_duplicate {
    const char *path;
    const char *mod;          /* its root, or else the folder that was given */
    const psk_input *input;   /* NULL for a texture */
    const psk_source *source; /* the same */
    bool is_link, is_link_target;
    bool is_shared;        /* it lies in the folder that its mod has for shared files */
    const char *why_fixed; /* as `why_kept`, but no later round can remove it either */

    /* Equal for files of one mod that can stand for each other. NULL if none can stand for it. */
    const char *key;
    const char *likeness; /* equal for effects that psdump calls the same; may be NULL */
    size_t height;        /* 0 for a texture; an effect's is above that of all that it refers to */

    /* What is decided. */
    struct psk_duplicate *replacement; /* NULL if it stays */
    const char *why_kept;              /* in words that can follow "since"; may be NULL */

    bool has_new_key; /* a path that is switched off, and so counts by its text, is changed */
} psk_duplicate;

typedef struct {
    psk_editor *editor;
    const psk_mentions *mentions;
    PSK_LIST(psk_duplicate *) files; /* those in the paths given, by path; some equal no other */
    psk_map by_path;
    psk_map mods, given; /* each folder to the root of its mod; each path given to its own */
} psk_duplicates;

psk_duplicates *psk_find_duplicates(psk_editor *e);
/* As the member `mod`, for any file. */
const char *psk_mod_root_of(const psk_duplicates *all, const char *path);

/* Whether the path is in an override of a child, and so starts where the child's do. */
bool psk_starts_at_child(const psk_route *route);
