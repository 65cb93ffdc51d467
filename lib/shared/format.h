/* What a format provides. A new format is one folder, and one line in formats/meson.build. */
#pragma once

#include "assets/image.h"
#include "lower/target.h"
#include "model/images.h"
#include "shared/cursor.h"

/* At the top of an output of several folders, it holds the images and models of them all. */
#define PSK_ASSET_FOLDER "pskit_assets"

/* The first keys of a baseline and of a manifest, which give their versions. */
#define PSK_BASELINE_KEY "pslint-baseline"
#define PSK_MANIFEST_KEY "pskit-manifest"

typedef enum { PSK_OTHER_FILE, PSK_EFFECT_FILE, PSK_REFERRING_FILE } psk_file_role;

/* How surely a file is a format's own, from the weakest evidence up. */
typedef enum {
    PSK_UNCLAIMED,
    PSK_BY_NAME,      /* its extension alone */
    PSK_BY_KEYS,      /* it has some of the format's fields */
    PSK_BY_MARKER,    /* a word that only this format uses, which another file might quote */
    PSK_BY_SIGNATURE, /* it says what it is, by its root element or a version */
} psk_score;

typedef struct {
    psk_score score;
    bool is_referrer; /* it is no effect, but a file that refers to effects */
} psk_claim;

#define PSK_NO_CLAIM ((psk_claim){ .score = PSK_UNCLAIMED })

static inline psk_claim psk_claim_by(psk_score score)
{
    return (psk_claim){ .score = score };
}

typedef PSK_LIST(psk_effect *) psk_effects;

/* A choice of ours where the engine's documentation says nothing. */
typedef struct {
    const char *name;
    const char *choice;
    /* A ledger lists it if one of these acts. One with none holds for every effect, and is left to
     * the manual. */
    psk_param about[8];
} psk_assumption;

/* How a format's text is edited in place. */
typedef enum {
    PSK_SYNTAX_CODE, /* it is a program, which is never edited */
    PSK_SYNTAX_XML,
    PSK_SYNTAX_JSON,
    PSK_SYNTAX_STATEMENTS, /* key = value, value; */
} psk_syntax;

struct psk_conversion;
struct psk_slotting;
struct psk_stating;

typedef struct psk_format {
    const char *name, *alias;
    const char *former_name; /* what stored psjson files may call it, or NULL */
    int since; /* the version of psjson that could first name it as a source; 0 means 1 */
    const char *extension;
    const char *other_extension; /* another format's, which its files may have too; or NULL */
    const char *title;
    psk_fields fields;
    psk_fields extras; /* what rides along besides the rows of `fields` with no parameter */
    const psk_assumption *assumptions; /* ends with an empty row */
    bool is_neutral;                   /* it holds an effect of any other format whole */
    bool keeps_any_key;                /* an extra may have any name and any JSON value */
    bool upgrades; /* it writes only its newest generation, without what its engine ignores */
    bool paths_from_root; /* and not from the effect's own folder */
    bool reads_nul;
    bool needs_utf8_names;    /* its engine cannot open a file with any other */
    bool refuses_backslashes; /* nor one with a backslash in its path */
    bool game_gives_textures; /* a texture's name need not be that of a file */
    bool shares_assets; /* its engine finds an image by a path, which may lead to any folder */
    bool needs_g3d;     /* its engine loads no other model */
    bool adds_glow;     /* it makes a mesh that glows add its light, which glTF alone cannot */
    bool has_luminance; /* it can take a texture's brightness for alpha */
    bool has_kinds;     /* it writes a unit effect, a projectile or a splash, as --kind chooses */
    unsigned engines;   /* PSK_BIT() of each that --engine can choose for its files */

    /* Reading. A format that is only a target leaves all of this out. */

    psk_syntax syntax;
    const char *wrapper;             /* an element whose children are not indented, or NULL */
    const char *comment_start;       /* NULL if it has no comments */
    const char *comment_end;         /* NULL: the end of the line */
    const struct psk_layout *layout; /* of its engine's mods, or NULL if there are none */
    const char
        *child_mark; /* a file without this text has no child in another file; NULL: none has */
    /* Goes by the bytes, so that a broken effect is still one. Weaker signs will do for a file
     * that the user named, or that has this format's extension. */
    psk_claim (*sniff)(const char *bytes, bool named, bool has_extension);
    void (*read)(psk_reporter *r, psk_document *document);
    void (*check)(psk_checker *c, const psk_use *use);
    /* Calls psk_note_path() for each path. NULL if check() comes to them all. */
    void (*list_paths)(psk_checker *c, const psk_use *use);
    /* Adds the stated effects of a document, which may have errors. */
    void (*lift)(psk_checker *c, const psk_use *use, psk_effects *effects);
    /* For an editor: what stands at `offset` in a document that is not read, and may be half
     * typed. May be NULL. */
    void (*find_context)(psk_checker *c, const psk_use *use, size_t offset,
                         psk_cursor_context *cursor);
    /* For editing in place: lists where each value stands, as shared/slot.h describes. NULL for a
     * format whose files are programs. */
    void (*list_slots)(struct psk_slotting *s);
    /* Turns a copy of a stated effect into the effect as the engine plays it. `parent` is played
     * already, or NULL. A format that plays just what it states needs none. */
    void (*interpret)(psk_effect *effect, const psk_effect *parent, psk_scale scale);
    /* For a format whose extras of text are code: each statement, with no comments and in one
     * layout. May be NULL. */
    psk_strings (*plain_code)(psk_arena *arena, const char *code);
    /* For a format whose extras have keys of our making: what a file calls one, or NULL for one
     * that only helps to write the file back. May be NULL. */
    const char *(*name_of_extra)(const char *key);

    /* Writing. A format that is only a source leaves all of this out. */

    const psk_target *holds;
    /* In place of `holds`, for a format that has several targets. */
    const psk_target *(*choose)(struct psk_conversion *conversion, const psk_effect *played);
    /* Says a lowered effect in this format's terms, with the helpers of shared/state.h. */
    void (*state)(struct psk_stating *s);
    /* Is tried first, on the effect as it is played: true if it has stated it whole. May be NULL.
     */
    bool (*restore)(struct psk_stating *s);
    /* Makes a stated effect of this format fit another of its engines. May be NULL. */
    psk_effect *(*retarget)(struct psk_conversion *conversion, const psk_effect *stated);
    void (*write)(psk_text *out, const psk_effect *stated, psk_scale scale);
    /* As write(), and true if every value was seen to be one that check() takes, which spares
     * reading the text back. May be NULL. */
    bool (*write_checked)(psk_text *out, const psk_effect *stated, psk_scale scale);
    /* In place of state() and write(), for a format whose files are no list of parameters: writes a
     * played effect with all its children, and marks what that costs. It may set a refusal. */
    void (*compose)(psk_text *out, struct psk_conversion *conversion, const psk_effect *played);
    /* For a format that is only a target: the first fault in what it wrote, or NULL. */
    const char *(*verify)(psk_arena *arena, const char *text);
    /* Whether its engine draws this image rightly. NULL: it takes PNG and JPEG, and no others. */
    bool (*takes_image)(const psk_image_header *header, psk_texture_use use);
    psk_image_reading image_reading;
} psk_format;

typedef struct {
    const psk_format *format; /* NULL for a file that is none of ours */
    psk_file_role role;
} psk_identity;

static inline bool psk_can_read(const psk_format *format)
{
    return format->read != NULL;
}

static inline bool psk_can_write(const psk_format *format)
{
    return format->write || format->compose;
}

/* `engine` if it is one of the format's, and otherwise PSK_AUTO. */
static inline psk_engine psk_engine_in(const psk_format *format, psk_engine engine)
{
    return format && (format->engines & PSK_BIT(engine)) ? engine : PSK_AUTO;
}

static inline bool psk_is_flat(const psk_format *format)
{
    return format->holds && format->holds->is_flat;
}

/* By name or alias, or NULL. */
const psk_format *psk_find_format(psk_format_list formats, const char *name);
/* By the extension in any letter case, or NULL. */
const psk_format *psk_find_format_of_path(psk_format_list formats, const char *path);
/* The best score wins. Of equals, the format with the file's extension does, then the first by
 * name. */
psk_identity psk_identify(psk_arena *arena, psk_format_list formats, const char *path,
                          const psk_content *content, bool named);
/* The row that a value of `format` is kept under if it has no parameter, or NULL. */
const psk_field *psk_field_with_key(const psk_format *format, const char *key);
/* The same, but only if it has none, and so is an extra. */
const psk_field *psk_extra_field(const psk_format *format, const char *key);

/* The effect as its engine plays it, children included. It shares its values with `stated`. */
psk_effect *psk_play(psk_arena *arena, const psk_effect *stated, psk_scale scale);

static inline bool psk_game_gives_textures(const psk_effect *effect)
{
    return effect->dialect && effect->dialect->game_gives_textures;
}

/* Whether it names none, as a file from PixiJS's editor does, since its game gives it one. */
static inline bool psk_awaits_texture(const psk_effect *effect)
{
    return psk_game_gives_textures(effect) && !psk_any_acts(effect, PSK_TEXTURE_PARAMS);
}

#define PSK_NAMES_NO_TEXTURE                                                                       \
    "it names no texture, and leaves that to its game; --texture FILE gives one"

/* How the effect's engine reads its texture. */
static inline psk_image_reading psk_image_reading_of(const psk_effect *effect)
{
    return effect->dialect ? effect->dialect->image_reading : PSK_AS_SAVED;
}
