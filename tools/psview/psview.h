#pragma once

#include "common/cli.h"

/* As they were typed. */
typedef struct {
    const char *output, *size, *duration, *distance, *seed, *background, *camera;
    bool sheet, force;
} psview_settings;
