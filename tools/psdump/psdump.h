#pragma once

#include "common/cli.h"

typedef enum { PSDUMP_TABLE, PSDUMP_JSON, PSDUMP_CSV } psdump_format;

typedef struct {
    int format;
    bool summary, units, assets;
    const char *simulate, *seed;
    bool diff;
    bool verbose;
} psdump_settings;

typedef struct {
    bool color, is_verbose;
    size_t width; /* of the terminal, or 0 */
} psdump_style;

/* The value as stated, or else as it is assumed or as the engine has it; or NULL. */
static inline const psk_datum *psdump_value_of(const psk_property *property)
{
    return property->stated ? property->stated : property->played;
}

/* Plays it through. Its numbers are nan for a child that could not be loaded. */
psk_summary psdump_summary_of(psk_arena *arena, const psk_details *details);

void psdump_put_table(psk_text *out, const psk_inspection *effect, const psdump_style *style);
void psdump_put_sample_table(psk_text *out, const psk_inspection *effect);

void psdump_put_csv_text(psk_text *out, const char *text);
/* One cell, with the comma before it. */
void psdump_put_csv_list(psk_text *out, const char *const *items, size_t count);
void psdump_put_csv_header(psk_text *out, bool for_samples);
void psdump_put_csv(psk_text *out, const psk_inspection *effect, const psk_details *details);
void psdump_put_sample_csv(psk_text *out, const psk_inspection *effect);

void psdump_summarize(cli *c, const psdump_settings *settings);
void psdump_list_units(cli *c, const psdump_settings *settings);
void psdump_list_assets(cli *c, const psdump_settings *settings);
void psdump_diff(cli *c, const psdump_settings *settings);
