/* Finding the file that a path in an effect means. */
#pragma once

#include "shared/layout.h"

/* Whether `path` leads somewhere else for each player, or to no file at all. */
bool psk_depends_on_machine(const psk_checker *c, const psk_use *use, const char *path);

psk_location psk_locate(psk_checker *c, const psk_use *use, const char *path);
/* A psjson file's child may have been converted along with it. */
psk_location psk_locate_child(psk_checker *c, const psk_use *use, const char *path);

/* Looks for a missing `path` from the folders above the use's, since one of them may be where it
 * starts. */
void psk_guess_upward(const psk_checker *c, const psk_use *use, const char *path,
                      psk_location *location);
