/* Sprite sheets. */
#pragma once

#include "formats/godot/godot.h"

typedef PSK_LIST(const psk_texture *) godot_cells;

typedef struct {
    godot_object *texture; /* NULL if it could not be made */
    size_t columns, rows;
} godot_sheet;

/* 0 for a texture that is no sheet. */
static inline size_t godot_count_cells(const godot_sheet *sheet)
{
    return sheet->columns * sheet->rows;
}

/* Puts a PNG of these images beside the scene. With `turns`, each has its right side at the bottom.
 * It fails if assets are not copied, an image cannot be read, or the whole is too large. */
godot_sheet godot_add_sheet(const godot_part *part, godot_cells cells, bool turns);
