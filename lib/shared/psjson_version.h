/* Which version of psjson first had a thing. A file may not claim an older one, whose readers would
 * refuse it. */
#pragma once

#include "shared/format.h"

enum { PSJSON_FIRST_VERSION = 1, PSJSON_2D_VERSION = 3, PSJSON_NEWEST_VERSION = 3 };

int psjson_version_of_choice(const psk_field *field, size_t choice);

/* `format` may be NULL. */
int psjson_version_of_format(const psk_format *format);
int psjson_version_of_engine(psk_engine engine);

/* The oldest version that holds all of a stated effect. */
int psjson_version_for(const psk_effect *stated);
