/* Where each value of an effect stands in its file, or would stand, for editing it in place.
 *
 * A format lists a tree of slots. Its shape follows the document, and its values come from
 * an effect, in the file's own units. So the trees of an effect and of a changed copy differ just
 * where the file must change. */
#pragma once

#include "model/effect.h"

typedef enum {
    PSK_SLOT_VALUE, /* an XML attribute, a JSON scalar, or a value of a statement */
    PSK_SLOT_ENTRY, /* a plist's key and value; its node is the value */
    PSK_SLOT_GROUP, /* an XML element, a JSON object, a statement or its range */
    PSK_SLOT_LIST,  /* a JSON array */
} psk_slot_form;

typedef struct psk_slot {
    psk_slot_form form;
    const char *name;     /* as the file writes it; "" for an item of a list */
    const psk_node *node; /* NULL if the file does not have it */
    bool is_required;     /* it is added whenever something beside it changes */
    bool is_rewritten;    /* it is written anew, whatever its node holds */
    PSK_LIST(struct psk_slot *) children;

    psk_strings keys;     /* what a user may call it; the parts of one value share a key */
    const psk_field *row; /* its choices and its fallback, or NULL */
    psk_param param;      /* the one that it is all or a part of, where its row says so */
    psk_type type;
    psk_type part_of;       /* a vector or a colour, if it is one number of that */
    const char *hex_prefix; /* of a colour that is written anew, or NULL */
    size_t channels;        /* that a colour is written with; 0: alpha only if it is not 1 */

    bool has_value, is_changed;
    double n[4];
    const char *text;
} psk_slot;

typedef struct psk_slotting {
    psk_arena *arena;
    psk_scale scale;
    const psk_document *document;
    size_t index; /* of the effect among the document's */
    const psk_effect *effect;
    /* The parameter that a user has changed, if any, and whether by a plain "=". A file may hold it
     * only through others, as a Cocos file holds the rate through its pool. */
    psk_param assigned;
    bool is_replaced;
    unsigned kept_parts;  /* PSK_BIT() of each of its numbers that the user did not name */
    double length_factor; /* for lengths that the effect does not hold as numbers; 0: they stay */
    /* If not NULL, the document is a unit's, and only what this reference overrides is listed. */
    const psk_node *overrides;
    bool is_child; /* its slots get no keys */

    psk_slot *root;
    bool holds[PSK_PARAM_COUNT];
    bool lacks_alpha;     /* its colours have only three channels */
    psk_strings unscaled; /* the parts of the file whose lengths are not known */
} psk_slotting;

/* With no parent, it becomes the root. */
psk_slot *psk_add_slot(psk_slotting *s, psk_slot *parent, psk_slot_form form, const char *name,
                       const psk_node *node);
/* The slot for a member of a JSON object, which is added if there is none yet. */
psk_slot *psk_member_slot(psk_slotting *s, psk_slot *object, psk_slot_form form, const char *name);
/* The same for an item of a JSON array, or a value of a statement, that the file has. */
psk_slot *psk_item_slot(psk_slotting *s, psk_slot *list, psk_slot_form form, const psk_node *node);
void psk_name_slot(const psk_slotting *s, psk_slot *slot, const char *key);
/* Gives it a row, that row's type, and a key. */
psk_slot *psk_describe_slot(const psk_slotting *s, psk_slot *slot, const psk_field *row,
                            const char *key);

psk_slot *psk_fill_number(psk_slot *slot, double number);
psk_slot *psk_fill_text(psk_slot *slot, const char *text);
psk_slot *psk_fill_value(psk_slot *slot, const psk_value *value);

/* Notes that the file has a place for `param`. Returns the effect's value, or NULL. */
const psk_value *psk_hold(psk_slotting *s, psk_param param);
/* As psk_fetch(), and holds the row's parameter. */
bool psk_hold_row(psk_slotting *s, const psk_field *row, const char *key, psk_value *value);
/* Holds a parameter and its spread, and gives the least and the greatest value. A range is narrowed
 * if it would not fit about a newly assigned value. */
void psk_hold_range(psk_slotting *s, psk_param param, double ends[2]);

/* What multiplies the curve's times to give shares of life, or else seconds. */
double psk_time_factor(const psk_slotting *s, const psk_curve *curve, bool over_life);

static inline bool psk_replaces(const psk_slotting *s, psk_param param)
{
    return s->assigned == param && s->is_replaced;
}

static inline bool psk_is_scalar_slot(const psk_slot *slot)
{
    return slot->form == PSK_SLOT_VALUE || slot->form == PSK_SLOT_ENTRY;
}
