#include "edit/assign_slots.h"

#include "base/json_writer.h"
#include "base/number.h"
#include "shared/format.h"
#include "syntax/css_color.h"
#include "syntax/xml.h"

#include <limits.h>
#include <stdlib.h>

/* A number that needs more digits than the first is no short decimal, and gets a float's. */
enum { MOST_EXACT_DIGITS = 10, FLOAT_DIGITS = 7 };

bool psk_same_slot_value(const psk_slot *a, const psk_slot *b)
{
    if (psk_is_text_type(b->type))
        return a->text && psk_equal(a->text, b->text);
    for (size_t i = 0; i < psk_width_of(b->type); i++)
        if (a->n[i] != b->n[i] && !psk_nearly_equal(a->n[i], b->n[i]))
            return false;
    return true;
}

/* An item of a list goes by its index, and any other slot by its name. NULL if there is none. */
static const psk_slot *counterpart(const psk_slot *parent, const psk_slot *slot, size_t index)
{
    if (!parent)
        return NULL;
    if (index < parent->children.count &&
        psk_equal(parent->children.items[index]->name, slot->name))
        return parent->children.items[index];
    PSK_EACH (child, parent->children)
        if (*slot->name && psk_equal((*child)->name, slot->name))
            return *child;
    return NULL;
}

void psk_mark_changed_slots(const psk_slot *before, psk_slot *after)
{
    if (after->is_rewritten)
        before = NULL;
    after->is_changed =
        after->has_value && !(before && before->has_value && psk_same_slot_value(before, after));
    for (size_t i = 0; i < after->children.count; i++)
        psk_mark_changed_slots(counterpart(before, after->children.items[i], i),
                               after->children.items[i]);
}

/* Values as text */

static const char *number_text(psk_arena *arena, double number, psk_type type)
{
    if (type == PSK_TYPE_INTEGER && isfinite(number))
        number = round(psk_clamp(psk_round(number, MOST_EXACT_DIGITS + 2), INT_MIN, INT_MAX));

    bool is_exact = psk_round(number, MOST_EXACT_DIGITS) == psk_round(number, PSK_DIGITS_WRITTEN);

    return psk_strdup(arena,
                      psk_digits(number + 0.0, is_exact ? MOST_EXACT_DIGITS : FLOAT_DIGITS).text);
}

static size_t hex_prefix_size(const char *text)
{
    return psk_starts_with(text, "0x") ? strlen("0x") : *text == '#';
}

/* With the prefix and the letter case that it had. */
static const char *color_text(psk_arena *arena, const psk_slot *slot)
{
    const char *old = slot->node ? slot->node->text : "";
    const char *digits = old + hex_prefix_size(old);
    bool was_hex = *digits && !digits[strspn(digits, PSK_HEX_DIGITS)];
    size_t channels = slot->channels ? slot->channels : 3 + (slot->n[3] != 1);
    psk_text out = { .arena = arena };

    if (was_hex)
        psk_put_bytes(&out, old, hex_prefix_size(old));
    else if (slot->hex_prefix)
        psk_put(&out, slot->hex_prefix);
    for (size_t i = 0; i < channels; i++)
        psk_putf(&out, was_hex && strpbrk(digits, "ABCDEF") ? "%02X" : "%02x",
                 psk_to_byte(slot->n[i]));
    return psk_string(&out);
}

const char *psk_slot_text(psk_arena *arena, const psk_slot *slot)
{
    if (!slot->has_value && slot->row && slot->row->fallback)
        return slot->row->fallback;
    if (psk_is_text_type(slot->type))
        return slot->text ? slot->text : "";
    if (slot->type == PSK_TYPE_BOOL)
        return slot->n[0] != 0 ? "true" : "false";
    if (slot->type == PSK_TYPE_COLOR)
        return color_text(arena, slot);
    return number_text(arena, slot->n[0], slot->type);
}

static bool read_text(psk_arena *arena, psk_slot *slot, const char *text)
{
    char *end;
    double number = strtod(text, &end);

    if (slot->type == PSK_TYPE_COLOR)
        return psk_parse_typed_color(arena, text + hex_prefix_size(text), slot->n);
    /* The txt syntax takes the f of a C literal. */
    if (end == text || end[strspn(end, "fF" PSK_SPACES)] || !isfinite(number))
        return false;
    slot->n[0] = number;
    return true;
}

bool psk_read_slot(psk_arena *arena, psk_slot *slot)
{
    if (slot->type == PSK_TYPE_COLOR && slot->has_value)
        return true;
    if (slot->node && read_text(arena, slot, slot->node->text))
        return true;
    return slot->has_value ||
           (slot->row && slot->row->fallback && read_text(arena, slot, slot->row->fallback));
}

/* Whether the file has the slot's value already, however it spells it. */
static bool is_written(psk_arena *arena, const psk_slot *slot)
{
    const char *text = psk_slot_text(arena, slot);
    psk_slot old = { .type = slot->type };
    psk_slot new = old;

    if (psk_is_text_type(slot->type) || slot->type == PSK_TYPE_BOOL)
        return psk_equal(slot->node->text, text);
    /* Some engines refuse a whole number that is written with a point. */
    if (slot->type == PSK_TYPE_INTEGER && strchr(slot->node->text, '.'))
        return false;
    return read_text(arena, &old, slot->node->text) && read_text(arena, &new, text) &&
           psk_same_slot_value(&old, &new);
}

/* Slots as source */

static bool has_change(const psk_slot *slot)
{
    PSK_EACH (child, slot->children)
        if (has_change(*child))
            return true;
    return slot->is_changed;
}

static bool is_needed(const psk_slot *slot)
{
    return slot->is_required || has_change(slot);
}

/* No texture, or no limit. */
static bool is_none(const psk_slot *slot)
{
    return slot->type == PSK_TYPE_PATH ? slot->text && !*slot->text : isinf(slot->n[0]);
}

static void put_plist_value(psk_text *out, const psk_slot *slot)
{
    const char *text = psk_slot_text(out->arena, slot);
    const char *tag = slot->type == PSK_TYPE_INTEGER ? "integer" : "real";

    if (slot->type == PSK_TYPE_BOOL) {
        psk_putf(out, "<%s/>", text);
        return;
    }
    if (psk_is_text_type(slot->type))
        tag = "string";
    psk_putf(out, "<%s>", tag);
    psk_put_xml_text(out, text);
    psk_putf(out, "</%s>", tag);
}

static void put_xml(psk_text *out, const psk_slot *slot)
{
    psk_text inside = { .arena = out->arena };

    if (slot->form == PSK_SLOT_ENTRY) {
        psk_putf(out, "<key>%s</key>", slot->name);
        put_plist_value(out, slot);
        return;
    }
    psk_putf(out, "<%s", slot->name);
    PSK_EACH (child, slot->children) {
        if (is_needed(*child) && (*child)->form == PSK_SLOT_VALUE)
            psk_put_xml_attribute(out, (*child)->name, psk_slot_text(out->arena, *child));
        else if (is_needed(*child))
            put_xml(&inside, *child);
    }
    if (inside.size > 0)
        psk_putf(out, ">%s</%s>", psk_string(&inside), slot->name);
    else
        psk_put(out, "/>");
}

static void put_json(psk_text *out, const psk_slot *slot);

static void put_json_scalar(psk_text *out, const psk_slot *slot)
{
    psk_arena *arena = out->arena;
    const char *text = psk_slot_text(arena, slot);

    if (is_none(slot))
        text = "null";
    else if (psk_is_text_type(slot->type) || slot->type == PSK_TYPE_COLOR)
        text = psk_json_items_as_text(psk_json_new(arena, "[s]", psk_json_text(arena, text)));
    psk_put(out, text);
}

static void put_json_value(psk_text *out, const psk_slot *slot)
{
    const char *separator = "";

    if (psk_is_scalar_slot(slot)) {
        put_json_scalar(out, slot);
        return;
    }
    psk_put(out, slot->form == PSK_SLOT_LIST ? "[" : "{");
    PSK_EACH (child, slot->children) {
        if (is_needed(*child)) {
            psk_put(out, separator);
            put_json(out, *child);
            separator = ", ";
        }
    }
    psk_put(out, slot->form == PSK_SLOT_LIST ? "]" : "}");
}

static void put_json(psk_text *out, const psk_slot *slot)
{
    if (*slot->name)
        psk_putf(out, "\"%s\": ", slot->name);
    put_json_value(out, slot);
}

/* A statement or a range, without a semicolon. */
static void put_statement_values(psk_text *out, const psk_slot *slot)
{
    PSK_EACH (child, slot->children) {
        if (psk_is_scalar_slot(*child)) {
            psk_put(out, child == slot->children.items ? "" : ", ");
            psk_put(out, psk_slot_text(out->arena, *child));
        }
    }
}

/* A statement or a range, without a semicolon. */
static void put_statement(psk_text *out, const psk_slot *slot)
{
    psk_putf(out, "%s = ", slot->name);
    put_statement_values(out, slot);
    PSK_EACH (child, slot->children) {
        if (!psk_is_scalar_slot(*child) && has_change(*child)) {
            psk_put(out, " ");
            put_statement(out, *child);
        }
    }
}

/* Patches */

static void add_statement(psk_patches *p, const psk_node *parent, const psk_slot *slot)
{
    psk_text out = { .arena = p->document->arena };

    if (!parent->parent) {
        put_statement(&out, slot);
        psk_put(&out, ";");
        psk_patch_add(p, parent, NULL, psk_string(&out));
    } else if (!psk_is_scalar_slot(slot) && parent->last) {
        psk_put(&out, " ");
        put_statement(&out, slot);
        psk_patch_span(p, psk_span_of(parent->last->span.end, parent->last->span.end),
                       psk_string(&out));
    }
}

static void add(psk_patches *p, const psk_node *parent, const psk_node *after, const psk_slot *slot)
{
    psk_syntax syntax = p->document->format->syntax;
    psk_text out = { .arena = p->document->arena };

    if (syntax == PSK_SYNTAX_STATEMENTS) {
        add_statement(p, parent, slot);
    } else if (syntax == PSK_SYNTAX_JSON) {
        put_json(&out, slot);
        psk_patch_add(p, parent, NULL, psk_string(&out));
    } else if (slot->form == PSK_SLOT_VALUE) {
        psk_patch_add_attribute(p, parent, slot->name, psk_slot_text(out.arena, slot));
    } else {
        put_xml(&out, slot);
        psk_patch_add(p, parent, after, psk_string(&out));
    }
}

/* Whether a plist's element can take the text, and stay the element that it is. */
static bool fits_tag(const psk_slot *slot, const char *text)
{
    if (psk_equal(slot->node->name, "string"))
        return true;
    if (psk_is_text_type(slot->type) || slot->type == PSK_TYPE_BOOL)
        return false;
    return psk_equal(slot->node->name, "real") ||
           (psk_equal(slot->node->name, "integer") && !strpbrk(text, ".e"));
}

static void replace(psk_patches *p, const psk_slot *slot)
{
    psk_syntax syntax = p->document->format->syntax;
    psk_text out = { .arena = p->document->arena };
    const char *text = psk_slot_text(out.arena, slot);

    if (slot->form == PSK_SLOT_ENTRY && !fits_tag(slot, text))
        put_plist_value(&out, slot);
    else if (syntax == PSK_SYNTAX_JSON && (slot->node->kind != PSK_NODE_STRING || is_none(slot)))
        put_json_value(&out, slot);
    if (out.size > 0)
        psk_patch_node(p, slot->node, psk_string(&out));
    else if (syntax == PSK_SYNTAX_STATEMENTS && is_none(slot))
        psk_patch_remove_statement(p, slot->node->parent);
    else
        psk_patch_value(p, slot->node, text);
}

/* Whether there is something else, such as null, where an object or an array is due. */
static bool is_placeholder(const psk_slot *slot)
{
    psk_node_kind due = slot->form == PSK_SLOT_LIST ? PSK_NODE_ARRAY : PSK_NODE_OBJECT;

    return slot->node->kind != PSK_NODE_ELEMENT && slot->node->kind != due;
}

static void patch_present(psk_patches *p, const psk_slot *slot)
{
    psk_text out = { .arena = p->document->arena };

    if (psk_is_scalar_slot(slot)) {
        if (!is_written(out.arena, slot))
            replace(p, slot);
    } else if (slot->is_rewritten && p->document->format->syntax == PSK_SYNTAX_STATEMENTS) {
        put_statement_values(&out, slot);
        psk_patch_values(p, slot->node, psk_string(&out));
    } else if (slot->is_rewritten || is_placeholder(slot)) {
        put_json_value(&out, slot);
        psk_patch_node(p, slot->node, psk_string(&out));
    } else {
        psk_patch_slots(p, slot);
    }
}

void psk_patch_slots(psk_patches *p, const psk_slot *root)
{
    bool is_changed = has_change(root);
    /* An element is added behind the one that comes before it in the format's table. */
    const psk_node *previous = NULL;

    PSK_EACH (item, root->children) {
        const psk_slot *slot = *item;

        if (slot->node && has_change(slot))
            patch_present(p, slot);
        else if (!slot->node && is_changed && is_needed(slot))
            add(p, root->node, previous, slot);
        if (slot->node && slot->form == PSK_SLOT_GROUP)
            previous = slot->node;
    }
}
