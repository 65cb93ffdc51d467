/* What a format provides. A new format is one folder, and one line in the list in formats.c. */
#pragma once

#include "check/checker.h"
#include "model/profile.h"

typedef enum { PSK_OTHER_FILE, PSK_EFFECT_FILE, PSK_REFERRING_FILE } psk_file_role;

typedef PSK_LIST(psk_effect *) psk_effects;

/* A choice of ours where the engine's documentation says nothing. */
typedef struct {
    const char *name;
    const char *choice;
} psk_assumption;

struct psk_conversion;

typedef struct psk_format {
    const char *name, *alias;
    const char *extension;
    const char *title;
    psk_fields fields;
    psk_fields extras; /* what rides along besides the rows of `fields` with no parameter */
    const psk_assumption *assumptions; /* ends with an empty row */
    bool is_neutral;                   /* it holds an effect of any other format whole */
    bool keeps_any_key;                /* an extra may have any name and any JSON value */
    bool paths_from_root;              /* and not from the effect's own folder */
    bool reads_nul;
    bool is_flat;       /* it has only the plane of the screen */
    bool has_luminance; /* it can take a texture's brightness for alpha */

    /* Goes by the bytes, so that a broken effect is still one. Weaker signs will do for a file
     * that the user named, or that has this format's extension. */
    psk_file_role (*sniff)(const char *bytes, bool named, bool has_extension);
    void (*read)(psk_reporter *r, psk_document *document);
    void (*check)(psk_checker *c, const psk_use *use);
    /* Checks each effect that a unit, resource or tileset uses. May be NULL. */
    void (*follow_references)(psk_checker *c, const psk_use *owner);
    /* Adds the stated effects of a document, which may have errors. */
    void (*lift)(psk_checker *c, const psk_use *use, psk_effects *effects);
    /* Turns a copy of a stated effect into the effect as the engine plays it. `parent` is played
     * already, or NULL. */
    void (*interpret)(psk_effect *effect, const psk_effect *parent, psk_scale scale);
    /* Makes an effect that this format can state from a played one, and marks what that costs. */
    psk_effect *(*adapt)(struct psk_conversion *conversion, const psk_effect *played,
                         const psk_profile *profile);
    /* Makes a stated effect of this format fit another of its engines. May be NULL. */
    psk_effect *(*retarget)(struct psk_conversion *conversion, const psk_effect *stated);
    void (*write)(psk_text *out, const psk_effect *stated, psk_scale scale);
    /* As write(), and true if every value was seen to be one that check() takes, which spares
     * reading the text back. May be NULL. */
    bool (*write_checked)(psk_text *out, const psk_effect *stated, psk_scale scale);
} psk_format;

typedef struct {
    const psk_format *format; /* NULL for a file that is none of ours */
    psk_file_role role;
} psk_identity;

/* Ends with NULL. */
extern const psk_format *const psk_formats[];

/* By name or alias, or NULL. */
const psk_format *psk_format_named(const char *name);
/* By the extension in any letter case, or NULL. */
const psk_format *psk_format_of_path(const char *path);
/* "glest, txt, json, psys or psjson" */
const char *psk_list_formats(psk_arena *arena);
psk_identity psk_identify(psk_arena *arena, const char *path, const psk_content *content,
                          bool named);
/* The row for an extra of `format`, or NULL. */
const psk_field *psk_extra_field(const psk_format *format, const char *key);

/* The effect as its engine plays it, children included. It shares its values with `stated`. */
psk_effect *psk_play(psk_arena *arena, const psk_effect *stated, psk_scale scale);
