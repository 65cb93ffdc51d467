#pragma once

#include "common/reader.h"
#include "sim/measure.h"

typedef enum { PSDUMP_TABLE, PSDUMP_JSON, PSDUMP_CSV } psdump_format;

typedef struct {
    int format;
    bool summary;
    const char *simulate, *seed;
    bool diff;
} psdump_settings;

/* One emitter: an effect, or one of its children as merged. */
typedef struct {
    psk_arena *arena;
    const char *file;
    const char *label; /* "" for the effect itself, or else the way down to the child */
    const psk_effect *stated, *played;
    psk_strings used_by; /* none for a child */
    bool is_unloaded;    /* a child of which only the overrides are known */
} psdump_emitter;

typedef struct {
    double time;
    psk_moment moment;
} psdump_sample;

typedef PSK_LIST(psdump_sample) psdump_samples;

psdump_emitter psdump_emitter_of(psk_arena *arena, const char *file, const char *label,
                                 const psk_effect *stated, const psk_effect *played);
/* Plays it through. Its numbers are nan for a child that could not be loaded. */
psk_summary psdump_summary_of(const psdump_emitter *emitter);
/* The value as stated, or else as it is assumed or as the engine has it; or NULL. */
const psk_value *psdump_value_of(const psdump_emitter *emitter, psk_param param);

void psdump_put_table(psk_text *out, const psdump_emitter *emitter, bool color);
void psdump_put_sample_table(psk_text *out, const psdump_emitter *emitter,
                             const psdump_samples *samples);
/* `samples` may be empty. */
void psdump_put_json(psk_text *out, const psdump_emitter *emitter, const psdump_samples *samples,
                     bool one_line);
void psdump_put_csv_text(psk_text *out, const char *text);
/* One cell, with the comma before it. */
void psdump_put_csv_list(psk_text *out, psk_strings items);
void psdump_put_csv_header(psk_text *out, bool for_samples);
void psdump_put_csv(psk_text *out, const psdump_emitter *emitter);
void psdump_put_sample_csv(psk_text *out, const psdump_emitter *emitter,
                           const psdump_samples *samples);
