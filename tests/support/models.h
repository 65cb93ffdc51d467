/* G3D models for the tests and the fuzzer. */
#pragma once

#include "assets/g3d.h"

/* Walks the bytes, builds the mesh and writes it as glTF. Returns the promise of core/mesh.h or
 * core/gltf.h that was broken on the way, or NULL. Refusing the model breaks none. */
const char *broken_model_promise(psk_arena *arena, const psk_content *content);
