#pragma once

#include "common/cli.h"

typedef struct {
    bool diff, check;
} psedit_settings;
