/* The files that go with a converted effect: its assets and its children. */
#pragma once

#include "assets/mesh.h"
#include "shared/conversion.h"

#define PSK_ONLY_THE_NAME "only the file's name is kept, since its folder is not known"

typedef struct {
    const char *path; /* from the main output's folder, of a model whose front is +z; or NULL */
    const char *why;  /* there is none, or else what it lacks; or NULL */
    psk_mesh mesh;    /* what the file holds */
} psk_exported_model;

/* Puts the effect's model, if it has one, beside the output as glTF with its textures, and gives
 * PSK_MODEL its fate. */
psk_exported_model psk_export_model(psk_conversion *conversion, const psk_effect *played);
/* Writes the first frame of the model in `file` as the target takes it. It marks nothing. */
psk_exported_model psk_rewrite_model(psk_conversion *conversion, const char *file);

/* The path of the model or the first texture as the target's engine wants it, or NULL if there is
 * none. */
const char *psk_asset_path(psk_conversion *conversion, const psk_effect *played, psk_param param);
/* The path of a small white PNG beside the output, or NULL if assets are not being copied. */
const char *psk_white_texture(psk_conversion *conversion);
/* The folder of the file that is being converted. */
const char *psk_source_folder(const psk_conversion *conversion);
/* Where the paths of an effect that stays as it is stated will start, among the source's folders.
 * That is its base, unless the output is taken from its place below the base to stand alone. */
const char *psk_output_base(const psk_conversion *conversion, const psk_effect *effect);
/* The path that leads from where `effect` starts its paths to a file beside the output. */
const char *psk_path_beside_output(const psk_conversion *conversion, const psk_effect *effect,
                                   const char *name);
/* The path to a file that is not copied. */
const char *psk_path_in_place(const psk_conversion *conversion, const psk_effect *played,
                              const char *file);
/* Has the model or the first texture copied beside the output. Returns its name there, or NULL. */
const char *psk_copy_asset(psk_conversion *conversion, const psk_effect *effect, psk_param param,
                           bool luminance);
/* Approximates the texture or model if its copy has another name. */
void psk_mark_if_renamed(const psk_conversion *conversion, const psk_effect *played,
                         psk_param param, const char *copy);
/* An effect that the target can state, as the target writes it. */
const char *psk_written_text(const psk_conversion *conversion, const psk_effect *effect);
/* Adds a file to the outputs, unless they have it. Returns its name, which has a number if the
 * plain one is taken. */
const char *psk_add_output(psk_conversion *conversion, psk_side_file file);
/* Gives a child's text a file beside the output, and returns that file's name. */
const char *psk_add_child_output(psk_conversion *conversion, const psk_child *child,
                                 const char *text);
