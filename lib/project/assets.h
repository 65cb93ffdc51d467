/* Every texture and model under a run's paths, and what uses each. */
#pragma once

#include "project/run.h"

#include <pskit.h>

typedef PSK_LIST(psk_asset) psk_assets;

/* In order of path, in the run's arena. */
psk_assets psk_survey_assets(psk_run *run);
