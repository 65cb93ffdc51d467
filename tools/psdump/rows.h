/* The rows of an emitter's table. */
#pragma once

#include "psdump/psdump.h"

/* A row with no name is running text. No member is NULL. */
typedef struct {
    const char *group, *name, *value, *remark;
} psdump_row;

typedef PSK_LIST(psdump_row) psdump_rows;

/* values.c. Each adds the parameters and the extras. */

/* Those that a modder needs. Every value that an author wrote is at least named. */
void psdump_add_main_values(psk_arena *arena, psdump_rows *rows, const psk_details *details);
void psdump_add_all_values(psk_arena *arena, psdump_rows *rows, const psk_details *details);

/* value_text.c */

/* With its unit, and with `spread` unless that is NULL. `is_rounded` shortens a colour. */
const char *psdump_value_text(psk_arena *arena, const psk_property *property,
                              const psk_datum *value, const psk_datum *spread, bool is_rounded);
/* The file's name for it, and what the file says there if that is short. */
const char *psdump_field_text(psk_arena *arena, const psk_datum *value);
/* What to search the file for, such as "energy-max 40, energy-var 5"; or "". */
const char *psdump_source_text(psk_arena *arena, const psk_property *property,
                               const psk_datum *value, const psk_datum *spread);

/* differences.c. The rows that `above` does not have, and one that names those that only it has. */
psdump_rows psdump_rows_that_differ(psk_arena *arena, psdump_rows rows, psdump_rows above);

/* event_text.c */
const char *psdump_event_text(psk_arena *arena, const psk_event_details *event);

/* layout.c */
void psdump_put_rows(psk_text *out, psdump_rows rows, const psdump_style *style);
