/* Every texture and model under a run's paths, and what uses each. */
#pragma once

#include "project/run.h"

typedef enum {
    PSK_ASSET_USED,
    PSK_ASSET_NOT_LOADED, /* it is named only where the engine never looks */
    PSK_ASSET_UNKNOWN,
    PSK_ASSET_UNUSED,
    PSK_ASSET_MISSING,
} psk_asset_status;

/* Its paths are as the user would write them. */
typedef struct {
    const char *path;
    psk_asset_status status;
    bool is_model, is_found_by_name;
    uint64_t size;
    psk_strings used_by;
} psk_surveyed_asset;

typedef PSK_LIST(psk_surveyed_asset) psk_assets;

/* In order of path, in the run's arena. */
psk_assets psk_survey_assets(psk_run *run);
