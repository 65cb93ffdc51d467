/* What the files of the txt format share.
 *
 * In the tree, a statement is an element named after its key. Its children are its values, as
 * strings, and then its range, if it has one: an element with values of its own. */
#pragma once

#include "shared/state.h"

#define TXT_MILLISECOND 0.001
#define TXT_IMAGE_PIXELS 32

extern const psk_format psk_txt;

/* In any letter case, or NULL. */
const psk_field *txt_field(const char *key);
/* The range of the right sort for a field, or NULL if it can have none. */
const char *txt_range_name(const psk_field *field);
/* The row by which a field's range is stored, and its key. */
psk_field txt_range_field(psk_arena *arena, const psk_field *field);
const psk_node *txt_range_of(const psk_node *statement);

psk_claim txt_sniff(const char *bytes, bool named, bool has_extension);
void txt_read(psk_reporter *r, psk_document *document);
void txt_check(psk_checker *c, const psk_use *use);
/* False if the statement's values are wrong, which it reports. Values are in the file's units. */
bool txt_parse_statement(psk_checker *c, const psk_field *field, const psk_node *statement,
                         psk_value *value, psk_value *range);
void txt_find_context(psk_checker *c, const psk_use *use, size_t offset,
                      psk_cursor_context *cursor);
void txt_lift(psk_checker *c, const psk_use *use, psk_effects *effects);
void txt_list_slots(struct psk_slotting *s);
void txt_interpret(psk_effect *effect, const psk_effect *parent, psk_scale scale);
extern const psk_target txt_target;
void txt_state(psk_stating *s);
/* A bare path has no escapes, so this replaces whatever would end it early. */
const char *txt_legal_path(psk_arena *arena, const char *path);
void txt_write(psk_text *out, const psk_effect *stated, psk_scale scale);

static inline bool txt_is_graph(const psk_field *field)
{
    return field->type == PSK_TYPE_CURVE || field->type == PSK_TYPE_COLOR_CURVE;
}

static inline bool txt_is_attachment(const psk_field *field)
{
    return field->type == PSK_TYPE_PATH && !field->param;
}
