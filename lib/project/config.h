/* .pslint.json */
#pragma once

#include "compare/cost.h"
#include "project/options.h"

#define PSK_CONFIG_NAME ".pslint.json"

typedef struct {
    psk_strings files;
    psk_level levels[PSK_RULE_COUNT];
} psk_override;

typedef struct {
    /* Each is infinite where none is given. */
    double most[PSK_MEASURE_COUNT]; /* for one use of an effect */
    double most_for_skill[PSK_MEASURE_COUNT];
} psk_budget;

typedef struct psk_config {
    const struct psk_config *outer; /* whose globs and rules apply first, or NULL */
    bool stands_alone;              /* it inherits nothing */
    bool gives_engine;
    const char *folder; /* absolute; its globs start here */
    psk_strings errors; /* each "path:line:column: message" */
    psk_engine engine;
    const char *root;
    const char *baseline;      /* absolute, or NULL */
    const psk_fs *baseline_fs; /* what the file that names it may read */
    psk_strings excluded;
    psk_level levels[PSK_RULE_COUNT];
    PSK_LIST(psk_override) overrides;
    psk_budget *budget; /* or NULL */
} psk_config;

extern const psk_fields psk_config_fields, psk_override_fields;

psk_config *psk_load_config(psk_arena *arena, const psk_fs *fs, const char *path,
                            const char *shown_path);
/* Takes from `outer` whatever `config` does not say. */
void psk_inherit_config(psk_config *config, const psk_config *outer);
/* Whether one of `globs`, which start from `folder`, matches the absolute `path`. */
bool psk_globs_match(const psk_strings *globs, const char *folder, const char *path);
/* The engine that the options ask for, or else `config`, which may be NULL. */
psk_engine psk_asked_engine(const psk_config *config, const psk_options *options);
/* What `config`, which may be NULL, and the options make of each rule in one file. NULL if they
 * leave all rules alone. */
const psk_level *psk_levels_for(psk_arena *arena, const psk_config *config,
                                const psk_options *options, const char *path);
