#pragma once

#include "assets/image_header.h"
