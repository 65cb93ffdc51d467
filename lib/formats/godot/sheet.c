/* A 2D emitter has one texture, so several images are packed into a sheet of equal cells. */
#include "formats/godot/sheet.h"

#include "diag/limits.h"
#include "shared/copies.h"
#include "shared/outputs.h"
#include "shared/textures.h"

/* Clear pixels round each image, so that filtering does not reach its neighbour. */
enum { MARGIN = 1 };

/* A quarter turn clockwise, which takes its right side to the bottom. */
static psk_image turned(psk_arena *arena, const psk_image *image)
{
    psk_image result = psk_new_image(arena, image->height, image->width);

    for (size_t y = 0; y < result.height; y++)
        for (size_t x = 0; x < result.width; x++)
            memcpy(result.pixels[y * result.width + x],
                   image->pixels[(image->height - 1 - x) * image->width + y],
                   sizeof *image->pixels);
    return result;
}

static void paste(const psk_image *sheet, const psk_image *image, size_t left, size_t top)
{
    for (size_t y = 0; y < image->height; y++)
        memcpy(sheet->pixels[(top + y) * sheet->width + left], image->pixels[y * image->width],
               image->width * sizeof *image->pixels);
}

/* False unless it decodes to the size for which the sheet has room. */
static bool decode(psk_arena *arena, const godot_part *part, const psk_texture *texture,
                   psk_image *image)
{
    psk_content content;

    if (psk_read_texture(arena, part->conversion->fs, texture, &content) ||
        psk_decode_image(arena, &content, psk_image_reading_of(part->played), image) ||
        image->width != texture->width || image->height != texture->height)
        return false;
    if (psk_flag(part->played, PSK_LUMINANCE))
        psk_brightness_to_alpha(image);
    return true;
}

/* Godot counts every cell as a frame, so the grid has none to spare. False if it is too large. */
static bool lay_out(godot_sheet *sheet, godot_cells cells, bool turns, size_t cell[2])
{
    size_t margins = cells.count > 1 ? 2 * MARGIN : 0;

    cell[0] = cell[1] = 0;
    PSK_EACH (texture, cells) {
        if (!*texture || (*texture)->width == 0 || (*texture)->height == 0)
            return false;
        if ((*texture)->width + margins > cell[turns])
            cell[turns] = (*texture)->width + margins;
        if ((*texture)->height + margins > cell[!turns])
            cell[!turns] = (*texture)->height + margins;
    }
    for (sheet->columns = cells.count; sheet->columns > 0; sheet->columns--) {
        sheet->rows = cells.count / sheet->columns;
        if (cells.count % sheet->columns == 0 && sheet->columns * cell[0] <= PSK_MAX_IMAGE_SIDE)
            return sheet->rows * cell[1] <= PSK_MAX_IMAGE_SIDE;
    }
    return false;
}

static bool fill(const psk_image *picture, const godot_part *part, godot_cells cells, bool turns,
                 const size_t cell[2], size_t columns)
{
    bool is_whole = true;

    memset(picture->pixels, 0, picture->width * picture->height * sizeof *picture->pixels);
    for (size_t i = 0; i < cells.count && is_whole; i++) {
        psk_arena *scratch = psk_subarena(part->scene->arena);
        psk_image image;

        is_whole = decode(scratch, part, cells.items[i], &image);
        if (is_whole && turns)
            image = turned(scratch, &image);
        if (is_whole)
            paste(picture, &image, i % columns * cell[0] + (cell[0] - image.width) / 2,
                  i / columns * cell[1] + (cell[1] - image.height) / 2);
        psk_arena_free(scratch);
    }
    return is_whole;
}

godot_sheet godot_add_sheet(const godot_part *part, godot_cells cells, bool turns)
{
    psk_arena *arena = part->scene->arena;
    godot_sheet sheet = { 0 };
    size_t cell[2];

    if (!psk_copies_assets(part->conversion) || !lay_out(&sheet, cells, turns, cell))
        return (godot_sheet){ 0 };

    psk_image picture = psk_new_image(arena, sheet.columns * cell[0], sheet.rows * cell[1]);

    if (!fill(&picture, part, cells, turns, cell, sheet.columns))
        return (godot_sheet){ 0 };

    psk_content png = psk_encode_png(arena, &picture, (psk_png_options){ .has_alpha = true });
    const char *name =
        psk_concat(arena, part->name, cells.count > 1 ? "_sheet" : "_turned", ".png");
    psk_side_file file = { .stem = psk_copy_stem(arena, name, PSK_COLOR_TEXTURE),
                           .extension = ".png",
                           .payload = { .bytes = png.bytes, .size = png.size } };

    sheet.texture =
        godot_add_file(part->scene, "Texture2D", psk_add_output(part->conversion, file));
    return sheet;
}
