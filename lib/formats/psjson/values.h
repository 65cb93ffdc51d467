/* What the walk over a psjson document needs for its objects and values. Each reports what is
 * wrong. */
#pragma once

#include "shared/format.h"

psk_diagnostic *psjson_report_unknown(psk_checker *c, const psk_node *node, psk_fields fields);
bool psjson_open_object(psk_checker *c, const psk_node *node);

/* Checks an object whose keys are all rows of `fields`, and the scalars among them. */
bool psjson_check_object(psk_checker *c, const psk_node *object, psk_fields fields);
double psjson_number_or_zero(const psk_node *object, const char *key);

/* Keeps the version for psjson_check_age(), so that each key does not search the root for it. */
void psjson_note_version(psk_document *document);
/* A file must not claim a version from before `since`, which is when `what` came. */
void psjson_check_age(psk_checker *c, psk_place place, const char *what, int since);

/* False if there is no value to be had. */
bool psjson_read_value(psk_checker *c, const psk_field *field, const psk_node *node,
                       psk_value *value);
