/* Baseline TIFF, as particle editors embed it: strips of 8-bit grey or RGB, with or without alpha.
 */
#pragma once

#include "assets/image.h"

enum { PSK_TIFF_HEADER_SIZE = 8 };

bool psk_is_tiff(const psk_content *file);
/* 0 by 0 if it is damaged. */
void psk_measure_tiff(const psk_content *file, uint32_t *width, uint32_t *height);
/* The first image in the file. Returns NULL, or what went wrong. */
const char *psk_decode_tiff(psk_arena *arena, const psk_content *file, psk_image *image);
