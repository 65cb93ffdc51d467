/* effects.manifest.json, which tells a game when and where to play each converted file. See
 * pskit-manifest(5). */
#pragma once

#include "project/output_plan.h"
#include "shared/cue.h"

#define PSK_MANIFEST_NAME "effects.manifest.json"

typedef struct {
    const psk_cue *cue;

    const char *file; /* absolute: what its effect was written to */
} psk_manifest_entry;

/* Start one with its first two members. */
typedef struct {
    psk_output_plan *out;
    double length_factor;
    psk_planned_file file; /* with no path until it has its place */
    PSK_LIST(psk_manifest_entry) entries;
    bool keeps_old; /* an output was in the way, so the manifest that lists it needs --force too */
} psk_manifest;

/* Gives it its place at the top of the output's folder, or says why it cannot have that. */
void psk_claim_manifest(psk_manifest *manifest);
/* Saves it if it has a place and an entry. Returns whether the disk now holds it. */
bool psk_save_manifest(psk_manifest *manifest, const psk_team *team);

/* `after` with a checksum that fits it, unless somebody had already edited `before`. */
psk_content psk_renew_checksum(psk_arena *arena, psk_content before, psk_content after);
