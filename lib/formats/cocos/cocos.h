/* What the files of Particle Designer's two formats share: cocos (.plist) and pex.
 *
 * Both have one table of fields. A row is named as pex's element is, and a plist has a key for each
 * of its parts: <gravity x y/> is gravityx and gravityy.
 *
 * A stated effect has a parameter or an extra for each row that its file has, of both modes. It is
 * in the model's terms (Y up, clockwise, a heading that is where a particle goes or stands), so
 * only value.c knows each format's axes. The writers leave out what is not set, unless the engine
 * would then refuse the file. */
#pragma once

#include "shared/format.h"

/* The rows of the table, in the order in which a file is written. */
typedef enum {
    COCOS_MAX_PARTICLES,
    COCOS_DURATION,
    COCOS_LIFE,
    COCOS_LIFE_VARIANCE,
    COCOS_TYPE,
    COCOS_ANGLE,
    COCOS_ANGLE_VARIANCE,
    COCOS_POSITION,
    COCOS_POSITION_VARIANCE,
    COCOS_SPEED,
    COCOS_SPEED_VARIANCE,
    COCOS_GRAVITY,
    COCOS_RADIAL,
    COCOS_RADIAL_VARIANCE,
    COCOS_TANGENTIAL,
    COCOS_TANGENTIAL_VARIANCE,
    COCOS_MAX_RADIUS,
    COCOS_MAX_RADIUS_VARIANCE,
    COCOS_MIN_RADIUS,
    COCOS_MIN_RADIUS_VARIANCE,
    COCOS_ROTATE,
    COCOS_ROTATE_VARIANCE,
    COCOS_START_SIZE,
    COCOS_START_SIZE_VARIANCE,
    COCOS_FINISH_SIZE,
    COCOS_FINISH_SIZE_VARIANCE,
    COCOS_START_COLOR,
    COCOS_START_COLOR_VARIANCE,
    COCOS_FINISH_COLOR,
    COCOS_FINISH_COLOR_VARIANCE,
    COCOS_ROTATION_START,
    COCOS_ROTATION_START_VARIANCE,
    COCOS_ROTATION_END,
    COCOS_ROTATION_END_VARIANCE,
    COCOS_ROTATION_IS_DIR,
    COCOS_BLEND_SOURCE,
    COCOS_BLEND_DESTINATION,
    COCOS_FLIP,
    COCOS_CONFIG_NAME,
    COCOS_EMISSION_RATE,
    COCOS_POSITION_TYPE,
    COCOS_SPRITE_FRAME,
    COCOS_TEXTURE_NAME,
    COCOS_TEXTURE_DATA,
    COCOS_ROW_COUNT
} cocos_row;

#define COCOS_EACH_ROW(row) for (cocos_row row = 0; row < COCOS_ROW_COUNT; row++)

/* One number or text of a file: a row, and which of its axes or channels. */
typedef struct {
    cocos_row row; /* COCOS_ROW_COUNT for a name that no engine knows */
    size_t part;
} cocos_key;

#define COCOS_EACH_PART(key, of_row)                                                               \
    for (cocos_key key = { of_row, 0 }; key.part < cocos_part_count(of_row); key.part++)

enum { COCOS_MOST_PARTS = 4, COCOS_FRAME_RATE = 60, STARLING_MOST_PARTICLES = 16383 };

enum { COCOS_QUARTER_TURN = 90, COCOS_HALF_TURN = 180 };

/* For a final size or radius in Cocos, and for a duration in both. */
enum { COCOS_KEEPS_START = -1, COCOS_FOR_EVER = -1 };

/* Sets of engines. */
enum {
    COCOS_JS = PSK_BIT(PSK_COCOS2D_JS),
    COCOS_X = PSK_BIT(PSK_COCOS2D_X) | PSK_BIT(PSK_COCOS2D_X_4),
    COCOS_CREATOR = PSK_BIT(PSK_COCOS_CREATOR),
    COCOS_FAMILY = COCOS_JS | COCOS_X | COCOS_CREATOR,
    COCOS_STARLING = PSK_BIT(PSK_STARLING),
};

/* The extras that hold JSON. One of these and a key is the extra's name. */
#define COCOS_UNKNOWN "unknown." /* a key or element that is no row, or the rest of one that is */
#define COCOS_WRITTEN "written." /* a value that its parameter cannot give back */

/* The key for the attributes and text of a pex's root. No element can have this name. */
#define COCOS_ROOT_KEY "#root"

/* fields.c */

extern const psk_format psk_cocos, psk_pex;
extern const psk_field cocos_rows[COCOS_ROW_COUNT];

/* The engines that the file is for: `chosen` if that reads the format, and otherwise all that do.
 */
unsigned cocos_engines_for(const psk_format *format, psk_engine chosen);
bool cocos_is_read_in_mode(cocos_row row, bool is_radius_mode);

static inline size_t cocos_part_count(cocos_row row)
{
    return cocos_rows[row].members.count > 0 ? cocos_rows[row].members.count : 1;
}

static inline bool cocos_is_text(cocos_row row)
{
    return cocos_rows[row].type == PSK_TYPE_TEXT || cocos_rows[row].type == PSK_TYPE_PATH;
}

static inline bool cocos_is_read_by(cocos_row row, unsigned engines)
{
    return !cocos_rows[row].engines || (cocos_rows[row].engines & engines);
}

/* names.c */

const char *cocos_plist_key(psk_arena *arena, cocos_key key);
cocos_key cocos_find_plist_key(const char *name);
const char *cocos_pex_element(cocos_row row);
const char *cocos_pex_attribute(cocos_key key);
/* The first row that an element of this name holds, in either spelling; or COCOS_ROW_COUNT. */
cocos_row cocos_find_pex_element(const char *name);
/* The last one that it holds: <texture> has two. */
cocos_row cocos_last_pex_row(cocos_row first);
/* The first row of each of pex's elements. */
#define COCOS_EACH_ELEMENT(row)                                                                    \
    for (cocos_row row = 0; row < COCOS_ROW_COUNT; row = cocos_last_pex_row(row) + 1)
cocos_key cocos_find_pex_attribute(cocos_row first, const char *name);
/* What a message calls it. */
const char *cocos_name_of(psk_arena *arena, const psk_format *format, cocos_key key);

/* sniff.c */

#define COCOS_BINARY_MARK "bplist0"
#define COCOS_PEX_ROOT "particleEmitterConfig"

psk_claim cocos_sniff_plist(const char *bytes, bool named, bool has_extension);
psk_claim cocos_sniff_pex(const char *bytes, bool named, bool has_extension);

/* value.c */

/* A value as it is written. */
typedef struct {
    const char *tag; /* a plist's real, string and so on; in pex, the attribute */
    const char *text;
} cocos_literal;

typedef struct {
    double number; /* nan if the text does not start with one */
    bool is_whole; /* the number is all that is written */
} cocos_reading;

/* What turns a file's numbers into an effect's. */
typedef struct {
    bool is_pex, is_radius_mode;
    psk_scale scale;
} cocos_units;

cocos_reading cocos_read_number(cocos_row row, cocos_literal literal);
/* The nearest that the row's parameter or extra can hold, or nan if it is to stay unset. */
double cocos_to_effect(const cocos_units *units, cocos_key key, double number);
double cocos_from_effect(const cocos_units *units, cocos_key key, double number);
cocos_units cocos_units_of(const psk_effect *effect, psk_scale scale);
/* The row's parameter or extra, or NULL. */
const psk_value *cocos_value_of(const psk_effect *effect, cocos_row row);
/* How the file had a value that its parameter cannot give back. The text is NULL if there is no
 * such record, or if the parameter has been changed since. */
cocos_literal cocos_written(const psk_effect *effect, const cocos_units *units, cocos_key key);

/* read.c */

typedef struct {
    const psk_node *entry; /* the key or element, or NULL */
    const psk_node *value; /* NULL if it is not given */
    cocos_reading reading;
} cocos_slot;

typedef PSK_LIST(const psk_node *) cocos_nodes;

/* A document's `syntax`. In its tree, each key of the plist has become an element of that name,
 * which holds its value. */
typedef struct {
    const psk_node *top; /* what holds the entries, or NULL if a plist has no dict */
    cocos_slot slots[COCOS_ROW_COUNT][COCOS_MOST_PARTS];
    cocos_nodes unknown;  /* entries, and attributes of known ones */
    cocos_nodes replaced; /* by another entry of the same row */
    cocos_nodes unpaired; /* a plist's keys with no value, and values with no key */
} cocos_file;

void cocos_read_plist(psk_reporter *r, psk_document *document);
void cocos_read_pex(psk_reporter *r, psk_document *document);

static inline bool cocos_holds_text(const psk_node *value)
{
    return value->kind == PSK_NODE_ATTRIBUTE || psk_equal(value->name, "string");
}

static inline bool cocos_is_radius_mode(const cocos_file *file)
{
    double type = file->slots[COCOS_TYPE]->reading.number;

    return type >= 1 && type < 2;
}

/* unknown.c: what no row describes, as JSON and back. */

typedef PSK_LIST(cocos_nodes *) cocos_groups;

/* In the order in which each name first comes. */
cocos_groups cocos_group_by_name(psk_arena *arena, cocos_nodes nodes);
psk_node *cocos_json_of_literal(const psk_node *entry, const psk_node *value);
psk_node *cocos_json_of_plist_entry(const psk_node *entry);
psk_node *cocos_json_of_pex_elements(cocos_nodes elements);
/* The element's text, and those of its attributes and elements that are in `parts`. */
psk_node *cocos_json_of_pex_parts(const psk_node *element, cocos_nodes parts);
void cocos_put_plist_literal(psk_text *out, cocos_literal literal, size_t depth);
void cocos_put_plist_key(psk_text *out, const char *key, size_t depth);
void cocos_put_plist_value(psk_text *out, const psk_node *json, size_t depth);

/* What an element has from the rows, as XML. */
typedef struct {
    const char *name;
    psk_text attributes, inside;
} cocos_element;

static inline cocos_element cocos_empty_element(psk_arena *arena, const char *name)
{
    return (cocos_element){ name, { .arena = arena }, { .arena = arena } };
}

/* With what `json` adds to it, which may be NULL. */
void cocos_put_pex_element(psk_text *out, cocos_element element, const psk_node *json,
                           size_t depth);
void cocos_put_pex_elements(psk_text *out, const char *name, const psk_node *json, size_t depth);

/* state.c */

extern const psk_target cocos_plist_target, cocos_pex_target;

/* Adds what the engines need besides the values that are stated: every field, and a texture. */
void cocos_finish(struct psk_stating *s);

/* The rest of the format's table. */

void cocos_lift(psk_checker *c, const psk_use *use, psk_effects *effects);
void cocos_list_slots(struct psk_slotting *s);
void cocos_interpret(psk_effect *effect, const psk_effect *parent, psk_scale scale);
const char *cocos_name_of_extra(const char *key);
bool cocos_restore(struct psk_stating *s);
void cocos_state(struct psk_stating *s);
void cocos_write_plist(psk_text *out, const psk_effect *stated, psk_scale scale);
void cocos_write_pex(psk_text *out, const psk_effect *stated, psk_scale scale);
void cocos_check(psk_checker *c, const psk_use *use);
void cocos_find_plist_context(psk_checker *c, const psk_use *use, size_t offset,
                              psk_cursor_context *cursor);
void cocos_find_pex_context(psk_checker *c, const psk_use *use, size_t offset,
                            psk_cursor_context *cursor);
