/* The checks that follow from a field's row, whatever its format. */
#pragma once

#include "shared/suggest.h"

/* `name` is what the message calls the value. Each is false if it found a mistake. */
bool psk_check_range(psk_checker *c, const psk_field *field, const char *name, const psk_node *node,
                     double value);
bool psk_check_choice(psk_checker *c, const psk_field *field, const char *name,
                      const psk_node *node, const char *consequence);
/* Checks the type, and then the range or choice, of a JSON number, bool or string. */
bool psk_check_json_scalar(psk_checker *c, const psk_field *field, const char *name,
                           const psk_node *node);
bool psk_expect_json(psk_checker *c, const char *name, const psk_node *node, psk_node_kind kind);
/* Reports each key that a later one of the same name replaces. */
void psk_check_json_duplicates(psk_checker *c, const psk_node *object, psk_severity severity);
