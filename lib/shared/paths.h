/* Reporting what is wrong with a path in an effect. */
#pragma once

#include "shared/locate.h"

/* Reports all that can be wrong with a location but its letter case. `what` is "texture" or the
 * like. */
void psk_report_location(psk_checker *c, const psk_use *use, const psk_node *node, const char *what,
                         const psk_location *location);
/* Checks a path of a format with no rules of its own for paths. Returns its file, or NULL. */
const char *psk_check_path(psk_checker *c, const psk_use *use, const psk_node *node,
                           const char *what);
/* Checks that an image of a format with no rules of its own for images is a file. */
bool psk_check_image(psk_checker *c, const psk_use *use, const psk_node *node, uint32_t size[2]);

/* `subject` names a file that is beyond the boundary. */
void psk_report_outside(psk_checker *c, psk_place place, const char *subject, const char *file);

/* Adds to `c->paths`, if there is such a list. The node is copied. */
void psk_note_path(psk_checker *c, psk_written_path path);
/* The paths in the use's own document, which must have a root. */
psk_written_paths psk_list_paths(psk_checker *c, const psk_use *use);
