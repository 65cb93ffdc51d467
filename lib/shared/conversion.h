/* One effect on its way to another format: where it goes, and the ledger of what that costs. */
#pragma once

#include "model/ledger.h"
#include "shared/format.h"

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

typedef struct {
    const char *name; /* of a child's file beside the main one; NULL for the main one */
    const char *text;
} psk_text_output;

typedef enum { PSK_UNCHANGED, PSK_BRIGHTNESS_TO_ALPHA, PSK_LIGHT_TO_ALPHA } psk_image_change;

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
    /* Puts a file beside the output: a child, or something that the target supplies itself. Returns
     * its name, which has a number if the plain one is taken. */
    const char *(*add_file)(void *context, const char *stem, const char *extension,
                            const psk_content *content);
    /* The same for a file that the whole run shares, at the top of its output. Returns the path to
     * it from `folder`. */
    const char *(*add_common_file)(void *context, const char *stem, const char *extension,
                                   const psk_content *content);
    /* Puts a copy of an asset beside the output, and returns its name there, or NULL. If this is
     * set, the outputs are to stand alone. */
    const char *(*copy_asset)(void *context, const char *file, psk_copying how);
    /* Whether a file below `mirrored` is converted by itself. */
    bool (*is_converted)(void *context, const char *file);
    /* `fault` follows "the model NAME". */
    void (*tell_bad_model)(void *context, const char *file, const char *fault);
    void *context;
} psk_destination;

typedef struct psk_conversion {
    psk_arena *arena;
    const psk_fs *fs;
    const psk_format *target;
    psk_scale scale;
    psk_engine engine; /* of Glest output; PSK_AUTO keeps the source's */
    psk_kind kind;
    bool resolves; /* the effect is written as it is played, with nothing left to an engine */
    psk_destination destination;

    PSK_LIST(psk_text_output) outputs; /* the main one is last */
    psk_ledger *ledger;
    psk_ledger_entries entries; /* made from the ledger at the end */
    const char *refusal;        /* why nothing could be written, or NULL */

    const psk_effect *source;
    psk_ledger_entries assumed;
} psk_conversion;
