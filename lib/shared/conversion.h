/* One effect on its way to another format: where it goes, and the ledger of what that costs. */
#pragma once

#include "diag/log.h"
#include "model/ledger.h"
#include "shared/format.h"
#include "shared/payload.h"

typedef struct {
    const char *name;
    const char *text; /* the value in words, or NULL to take that from `value` */
    const psk_value *value;
    const char *child; /* the child that it belongs to, or NULL */
    psk_place place;   /* with no document if it is not written anywhere */
    psk_fate fate;
    const char *why;
} psk_ledger_entry;

typedef PSK_LIST(psk_ledger_entry) psk_ledger_entries;

/* A file that goes with the main one, before it has a name. */
typedef struct {
    const char *stem, *extension;
    psk_payload payload;
    const char *origin;   /* the file that it is made from, or NULL; two origins give two files */
    const char *identity; /* of an image or a model: psk_identity_of() its content */
    bool is_effect;
    bool is_common; /* the whole run shares it, at the top of its output */
} psk_side_file;

typedef struct {
    const char *name; /* from the main one's folder; NULL for the main one */
    psk_side_file file;
} psk_named_file;

typedef enum { PSK_UNCHANGED, PSK_BRIGHTNESS_TO_ALPHA } psk_image_change;

/* What is wanted of the copy of an image. */
typedef struct {
    psk_image_change change;
    psk_image_reading reading; /* as the source's engine has it */
    psk_texture_use use;       /* in the output */
} psk_copying;

#define PSK_FOR_MODEL ((psk_copying){ .reading = PSK_TGA_FROM_BOTTOM, .use = PSK_MODEL_TEXTURE })

/* Where the results will go. All zeros means one result, and no file. */
typedef struct {
    const char *folder;         /* absolute: where the main file goes */
    const char *stem;           /* children's files are named after it */
    const char *source_root;    /* the asset root of the input, if not its own folder */
    const char *folder_in_root; /* the output's folder, from the output's asset root */
    const char *mirrored; /* the folder whose effects are all converted to a like tree, if any */
    psk_map mirrored_children; /* the files below it that are children, and are converted by
                                  themselves */
    bool has_common_files;
    bool merges_assets;  /* images and models of equal content are one file, whatever their names */
    bool joins_splashes; /* its splashes get files too, and a manifest says which goes with it */
    /* If this is set, assets are copied, and the outputs are to stand alone. */
    struct psk_image_cache *images;
    /* Names a file among those of other conversions. NULL: there are none. */
    const char *(*name)(void *context, const psk_side_file *file);
    void *context;
} psk_destination;

typedef struct psk_conversion {
    psk_arena *arena;
    const psk_fs *fs;
    const psk_format *target;
    psk_scale scale;
    psk_engine engine; /* of the output; PSK_AUTO keeps the source's */
    psk_kind kind;
    bool resolves; /* the effect is written as it is played, with nothing left to an engine */
    double length_factor; /* multiplies every length */
    psk_destination destination;
    psk_log *log;      /* hears of the assets that cannot be copied */
    const char *shown; /* the source's name there */

    PSK_LIST(psk_named_file) outputs; /* the main one is last */
    psk_ledger *ledger;
    psk_ledger_entries entries; /* made from the ledger at the end */
    const char *refusal;        /* why nothing could be written, or NULL */

    const psk_effect *source;
    const char *splash_output; /* the file that its splash is written to apart, or NULL */
    psk_ledger_entries assumed;
    psk_map told; /* what the log has heard of */
} psk_conversion;

static inline bool psk_copies_assets(const psk_conversion *conversion)
{
    return conversion->destination.images != NULL;
}

/* Whether a projectile's output takes in the splash that a unit pairs it with. */
static inline bool psk_writes_attacks(const psk_conversion *conversion)
{
    return conversion->resolves || conversion->target->compose;
}

static inline const char *psk_main_text(const psk_conversion *conversion)
{
    return conversion->outputs.items[conversion->outputs.count - 1].file.payload.bytes;
}
