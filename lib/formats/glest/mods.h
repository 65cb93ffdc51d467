/* Glest's mods, and the paths in them. */
#pragma once

#include "shared/layout.h"

#define GLEST_COMMON_DATA "$COMMONDATAPATH"
#define GLEST_TECHTREE_PATH "{TECHTREEPATH}"

typedef enum {
    GLEST_NO_MOD,
    GLEST_TECHTREE,
    GLEST_FACTION,
    GLEST_LONE_UNIT,
    GLEST_TILESET
} glest_mod_shape;

/* mods.c */
extern const psk_layout glest_layout;

/* paths.c */
/* The first of MegaGlest's path variables in `path`, or NULL. */
const char *glest_variable_in(const char *path);
/* The variable for a folder of the techtree that `path` starts with, or NULL. */
const char *glest_techtree_variable(const char *path);
bool glest_depends_on_machine(const char *path);
size_t glest_variable_size(const char *path);
const char *glest_path_fault(const char *path);
bool glest_locate_variable(psk_checker *c, const psk_use *use, const char *path,
                           psk_location *location);
void glest_place_in_mod(psk_checker *c, const psk_use *use, const char *path,
                        psk_location *location);
const psk_folder_role *glest_role_of_folder(psk_arena *arena, const psk_mod *mod,
                                            const char *folder);
