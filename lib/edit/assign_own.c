/* Assignments by a format's own names, in its own units. They change nothing but their slots. */
#include "edit/draft.h"

#include "base/number.h"

#include <jansson.h>
#include <strings.h>

typedef PSK_LIST(psk_slot *) slot_list;

static bool has_key(const psk_slot *slot, const char *name)
{
    PSK_EACH (key, slot->keys)
        if (strcasecmp(*key, name) == 0)
            return true;
    return false;
}

static void find_slots(psk_arena *arena, psk_slot *slot, const char *name, slot_list *found)
{
    if (psk_is_scalar_slot(slot) && has_key(slot, name))
        PSK_PUSH(arena, *found, slot);
    PSK_EACH (child, slot->children)
        find_slots(arena, *child, name, found);
}

static const char *assign_words(psk_arena *arena, const psk_assignment *a, slot_list slots)
{
    PSK_EACH (item, slots) {
        psk_slot *slot = *item;
        psk_value value = { 0 };
        const char *fault =
            psk_assign_word(arena, a, slot->type, slot->row ? slot->row->choices : NULL, &value);

        if (fault)
            return fault;
        psk_fill_value(slot, &value);
    }
    return NULL;
}

/* Each slot has a whole colour. */
static const char *assign_colors(psk_arena *arena, const psk_assignment *a, slot_list slots)
{
    const char *fault = NULL;

    PSK_EACH (slot, slots)
        if (!fault)
            fault = psk_assign_numbers(arena, a, PSK_TYPE_COLOR, NULL, (*slot)->n,
                                       psk_width_of(PSK_TYPE_COLOR));
    return fault;
}

static const char *assign_numbers(psk_arena *arena, const psk_assignment *a, slot_list slots)
{
    const psk_slot *first = slots.items[0];
    double *numbers = PSK_ARRAY(arena, double, slots.count);
    psk_assignment own = *a;

    for (size_t i = 0; i < slots.count; i++)
        numbers[i] = slots.items[i]->n[0];
    if (slots.count == 2)
        own.text = psk_replace(arena, a->text, "..", ",");

    const char *fault =
        psk_assign_numbers(arena, &own, slots.count > 1 ? first->part_of : PSK_TYPE_NUMBER,
                           first->row ? first->row->unit : NULL, numbers, slots.count);

    for (size_t i = 0; i < slots.count; i++)
        slots.items[i]->n[0] = numbers[i];
    return fault;
}

static const char *assign_slots(psk_arena *arena, const psk_assignment *a, slot_list slots)
{
    psk_type type = slots.items[0]->type;
    const psk_field *row = slots.items[0]->row;

    if (row && psk_is_curve_type(row->type) && a->op == '=')
        return psk_concat(arena, "a curve is replaced by psdump's name for it, which is ",
                          psk_params[row->param].name, "");
    if (psk_is_word_type(type))
        return assign_words(arena, a, slots);
    if (type == PSK_TYPE_COLOR)
        return assign_colors(arena, a, slots);
    return assign_numbers(arena, a, slots);
}

/* `glest.gravity` is the format's own `gravity`, and not psdump's. */
static const char *without_format(const psk_format *format, const char *name)
{
    size_t size = strlen(format->name);

    return psk_starts_with(name, format->name) && name[size] == '.' ? name + size + 1 : name;
}

/* psdump also shows values that have no row in the format's table, such as a game's own keys. This
 * starts a new tree with the slot of one. NULL unless it is a single JSON value. */
static psk_slot *add_slot_of_extra(psk_slotting *s, const psk_value *extra)
{
    static const psk_type types[] = { [PSK_NODE_STRING] = PSK_TYPE_TEXT,
                                      [PSK_NODE_NUMBER] = PSK_TYPE_NUMBER,
                                      [PSK_NODE_BOOL] = PSK_TYPE_BOOL };
    const psk_node *node = extra->node;

    if (s->document->format->syntax != PSK_SYNTAX_JSON || !node || node->kind < PSK_NODE_STRING ||
        node->kind > PSK_NODE_BOOL)
        return NULL;

    psk_slot *slot = psk_add_slot(s, NULL, PSK_SLOT_GROUP, "", node->parent);

    slot = psk_add_slot(s, slot, PSK_SLOT_VALUE, node->name, node);
    slot->type = types[node->kind];
    return slot;
}

/* Writes the slots that were found in the tree of `root`. */
static psk_assign_result assign_found(psk_revision *r, const psk_assignment *a,
                                      const psk_slot *root, slot_list slots)
{
    PSK_EACH (slot, slots) {
        if (psk_is_word_type((*slot)->type) || psk_read_slot(r->arena, *slot))
            continue;
        if (a->op != '=')
            return PSK_NOTHING_TO_START_FROM;
        (*slot)->n[3] = 1; /* a new colour is opaque */
    }

    const psk_slot **before = PSK_ARRAY(r->arena, const psk_slot *, slots.count);

    for (size_t i = 0; i < slots.count; i++)
        before[i] = psk_copy(r->arena, slots.items[i], sizeof(psk_slot));

    const char *fault = assign_slots(r->arena, a, slots);

    if (fault)
        return (psk_assign_result){ PSK_BAD_VALUE, fault };
    for (size_t i = 0; i < slots.count; i++) {
        psk_slot *slot = slots.items[i];

        slot->has_value = true;
        slot->is_changed = a->op == '=' || !psk_same_slot_value(before[i], slot);
        if (slot->type == PSK_TYPE_INTEGER && !psk_nearly_equal(slot->n[0], round(slot->n[0])))
            psk_note_of_draft(r->draft, "%s is a whole number, so it is stored as %s", a->name,
                              psk_slot_text(r->arena, slot));
    }
    psk_patch_slots(&r->patches, root);
    return (psk_assign_result){ PSK_ASSIGNED };
}

/* psdump shows a string that it keeps as JSON in quotes, so they are no part of the text. */
static const psk_assignment *unquoted(psk_arena *arena, const psk_assignment *a,
                                      const psk_value *extra)
{
    if (!extra || extra->type != PSK_TYPE_JSON || !extra->node ||
        extra->node->kind != PSK_NODE_STRING)
        return a;

    psk_assignment plain = *a;
    json_t *string = json_loads(a->text, JSON_DECODE_ANY, NULL);

    if (json_is_string(string))
        plain.text = psk_strdup(arena, json_string_value(string));
    json_decref(string);
    return psk_copy(arena, &plain, sizeof plain);
}

/* Gives `named` the parameter of the name's row, if it has one. */
static psk_assign_result assign_effect(psk_revision *r, const psk_assignment *a, psk_param *named)
{
    psk_slotting s = psk_list_slots(r, (psk_slotting){ .effect = psk_revised_effect(r) });
    const char *name = without_format(s.document->format, a->name);
    const psk_value *extra = psk_extra_of(psk_revised_effect(r), name);
    slot_list slots = { 0 };

    a = unquoted(r->arena, a, extra);
    find_slots(r->arena, s.root, name, &slots);
    if (slots.count > 0)
        *named = slots.items[0]->param;
    if (slots.count > 0)
        return assign_found(r, a, s.root, slots);
    if (!extra)
        return (psk_assign_result){ PSK_NO_SUCH_NAME };
    PSK_PUSH(r->arena, slots, add_slot_of_extra(&s, extra));
    if (!slots.items[0])
        return (psk_assign_result){ PSK_NO_PLACE,
                                    "psedit knows no single place for it, so use a text editor" };
    return assign_found(r, a, s.root, slots);
}

psk_assign_result psk_assign_own(psk_draft *d, const psk_assignment *a)
{
    psk_revision r = psk_start_revision(d);
    psk_assign_result result = { PSK_NO_SUCH_NAME };
    psk_effects before = d->effects;
    psk_param *named = PSK_ARRAY(r.arena, psk_param, before.count);

    for (; r.index < before.count; r.index++)
        result = psk_weightier(result, assign_effect(&r, a, &named[r.index]));
    if (result.status != PSK_ASSIGNED)
        return result;
    psk_finish_revision(&r);
    for (size_t i = 0; i < before.count && before.count == d->effects.count; i++) {
        PSK_PUSH(r.arena, d->goals[i].own_names, without_format(d->use.document->format, a->name));
        psk_follow_own_name(
            d, i, a->name, named[i],
            (psk_version){ before.items[i], psk_play_in_draft(d, before.items[i]) });
    }
    return result;
}

static void spell_keys(const psk_slot *slot, psk_speller *speller)
{
    PSK_EACH (key, slot->keys) {
        const char *dot = strrchr(*key, '.');

        /* `alpha` is most likely meant for `color.alpha`. */
        if (!psk_spell(speller, *key) && dot && psk_spell(speller, dot + 1))
            speller->best = *key;
    }
    PSK_EACH (child, slot->children)
        spell_keys(*child, speller);
}

void psk_spell_names(psk_draft *d, psk_speller *speller)
{
    psk_revision r = psk_start_revision(d);

    PSK_EACH_PARAM (param)
        psk_spell(speller, psk_params[param].name);
    if (d->effects.count > 0)
        spell_keys(psk_list_slots(&r, (psk_slotting){ .effect = psk_revised_effect(&r) }).root,
                   speller);
}
