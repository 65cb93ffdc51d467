/* A model's file, which is G3D, or the binary glTF that pskit writes. A function that returns a
 * string gives NULL, or the fault in words that follow "the model NAME". */
#pragma once

#include "assets/mesh.h"
#include "fs/file.h"

const char *psk_read_model_file(psk_arena *arena, const psk_fs *fs, const char *path,
                                psk_content *content);
/* Its first frame, with only the names of its textures. */
const char *psk_parse_mesh(psk_arena *arena, const psk_content *content, psk_mesh *mesh);
/* The same from a file, and with the files of its textures. */
const char *psk_load_mesh(psk_arena *arena, const psk_fs *fs, const char *path, psk_mesh *mesh);
/* The names of its textures of every sort, for psk_find_g3d_texture(). A broken model gives those
 * that come before the break. */
psk_strings psk_list_model_textures(psk_arena *arena, const psk_fs *fs, const char *path);
