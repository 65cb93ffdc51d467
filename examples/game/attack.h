/* A unit's attack, as the manifest of a converted mod describes it. */
#pragma once

#include <pskit.h>

typedef struct {
    psk_file *file; /* the projectile, which holds its splash */
    char *path;     /* of that file */
    double height;  /* above the ground, where the projectile sets off */
    double delay;   /* seconds from the start of the attack until then */
} attack;

/* Loads the first projectile of `unit`, or of any unit if that is NULL. If it cannot, it says why.
 * Either way the caller frees the attack. */
bool load_attack(attack *loaded, const char *mod, const char *unit);
void free_attack(attack *loaded);
