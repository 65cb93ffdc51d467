/* Gives each projectile among the parts the splash of its attack, as psk_joining says. */
#pragma once

#include "project/parts.h"

/* Returns the index of the part that stands for `use`, which is `index` unless its splash differs.
 */
size_t psk_add_splash(psk_use_list *list, size_t index, const psk_input *referrer,
                      const psk_use *use);
/* A projectile with no splash waits for the others, so that one with a splash gets the plain name.
 */
bool psk_waits_for_splashes(const psk_use_list *list, const psk_use *use);
/* A projectile that every unit overrides is converted bare too, and should not lack a splash. */
void psk_give_bare_file_a_splash(psk_use_list *list);
/* `indices` has the part of each reference. A projectile that several attacks share gets the first
 * splash that it has. */
void psk_join_own_parts(psk_use_list *list, const size_t *indices);
