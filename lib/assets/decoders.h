/* A decoder for each type of image. `image` has its size from the header already, and gets its
 * pixels. False if the file is damaged, or in a rare variant. */
#pragma once

#include "assets/image.h"

bool psk_decode_png(const psk_content *file, const psk_image *image);
bool psk_decode_jpeg(psk_arena *arena, const psk_content *file, const psk_image *image);
bool psk_decode_bmp(const psk_content *file, const psk_image_header *header,
                    const psk_image *image);
bool psk_decode_tga(const psk_content *file, const psk_image_header *header,
                    const psk_image *image);
