/* The material of a 2D emitter. */
#pragma once

#include "formats/godot/sheet.h"

/* `loops` is for a sheet that plays as a flipbook. NULL for plain alpha blending of one image. */
godot_object *godot_flat_material(const godot_part *part, const godot_sheet *sheet, bool loops);
