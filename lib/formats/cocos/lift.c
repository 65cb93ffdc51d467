/* From a plist or a pex to the effect that it states. */
#include "formats/cocos/cocos.h"

#include "base/number.h"

#include <math.h>

#define NOT_READ "the engine does not read it"

typedef struct {
    psk_effect *effect;
    const cocos_file *file;
    cocos_units units;
} lifter;

static void leave(psk_effect *effect, const psk_node *node, const char *why)
{
    psk_leave_ignored(effect, node->name, (psk_place){ node->document, node->span }, why);
}

static void keep_json(psk_effect *effect, const char *prefix, const char *name,
                      const psk_node *json)
{
    psk_set_extra(effect, NULL, psk_concat(effect->arena, prefix, name, ""),
                  (psk_value){ .type = PSK_TYPE_JSON, .node = json });
}

static void keep_as_written(const lifter *l, cocos_key key)
{
    const cocos_slot *slot = &l->file->slots[key.row][key.part];

    if (psk_is_one_of(slot->value->name, "dict array"))
        leave(l->effect, slot->entry, NOT_READ);
    else
        keep_json(l->effect, COCOS_WRITTEN, cocos_plist_key(l->effect->arena, key),
                  cocos_json_of_literal(slot->entry, slot->value));
}

/* A pex's <texture> holds two rows, which a report must tell apart. */
static const char *name_of_row(const lifter *l, cocos_row row)
{
    if (!l->units.is_pex)
        return cocos_rows[row].name;
    return row == COCOS_TEXTURE_DATA ? "texture.data" : cocos_pex_element(row);
}

static void store(const lifter *l, cocos_row row, psk_value value)
{
    const psk_field *field = &cocos_rows[row];

    value.name = name_of_row(l, row);
    if (field->param)
        psk_set(l->effect, field->param, value);
    else
        psk_set_extra(l->effect, field, field->name, value);
}

static void lift_numbers(const lifter *l, cocos_row row)
{
    psk_text written = { .arena = l->effect->arena };
    psk_value value = { 0 };

    COCOS_EACH_PART (key, row) {
        const cocos_slot *slot = &l->file->slots[row][key.part];

        if (!slot->value)
            continue;

        double number = cocos_to_effect(&l->units, key, slot->reading.number);

        if (isnan(number) || !slot->reading.is_whole ||
            !psk_nearly_equal(cocos_from_effect(&l->units, key, number), slot->reading.number))
            keep_as_written(l, key);
        if (isnan(number))
            continue;
        value.n[key.part] = number;
        value.node = value.node ? value.node : slot->entry;
        psk_put(&written, written.size > 0 ? ", " : "");
        psk_put(&written, *slot->value->text ? slot->value->text : slot->value->name);
    }
    value.written = psk_string(&written);
    if (value.node)
        store(l, row, value);
}

static const char *without_spaces(psk_arena *arena, const char *text)
{
    psk_text joined = { .arena = arena };

    while (*text) {
        size_t size = strcspn(text, PSK_SPACES);

        psk_put_bytes(&joined, text, size);
        text += size + strspn(text + size, PSK_SPACES);
    }
    return psk_string(&joined);
}

static void lift_text(const lifter *l, cocos_row row)
{
    const cocos_slot *slot = l->file->slots[row];
    psk_value value = { .node = slot->entry };

    if (!slot->value)
        return;
    if (!cocos_holds_text(slot->value)) {
        keep_as_written(l, (cocos_key){ .row = row });
        return;
    }
    value.text = value.written = slot->value->text;
    if (row == COCOS_TEXTURE_DATA) {
        value.text = without_spaces(l->effect->arena, value.text);
        value.written = *value.text ? "an embedded image" : "none";
    }
    store(l, row, value);
}

static void lift_unknown(const lifter *l)
{
    psk_arena *arena = l->effect->arena;
    cocos_nodes entries = { 0 };

    PSK_EACH (node, l->file->unknown)
        if ((*node)->parent == l->file->top)
            PSK_PUSH(arena, entries, *node);

    cocos_groups groups = cocos_group_by_name(arena, entries);

    PSK_EACH (group, groups) {
        const psk_node *last = (*group)->items[(*group)->count - 1];

        keep_json(l->effect, COCOS_UNKNOWN, last->name,
                  l->units.is_pex ? cocos_json_of_pex_elements(**group)
                                  : cocos_json_of_plist_entry(last));
        PSK_EACH (entry, **group)
            if (*entry != last && !l->units.is_pex)
                leave(l->effect, *entry, "another of its name replaces it");
    }
}

static void keep_rest(const lifter *l, const char *name, const psk_node *element, cocos_nodes parts)
{
    const psk_node *json = cocos_json_of_pex_parts(element, parts);

    if (json->first)
        keep_json(l->effect, COCOS_UNKNOWN, name, json);
}

/* What a pex's root and its known elements hold besides the rows. */
static void lift_rests(const lifter *l)
{
    psk_arena *arena = l->effect->arena;
    cocos_nodes of_root = { 0 };

    PSK_EACH_CHILD (node, l->file->top)
        if (node->kind == PSK_NODE_ATTRIBUTE)
            PSK_PUSH(arena, of_root, node);
    keep_rest(l, COCOS_ROOT_KEY, l->file->top, of_root);
    COCOS_EACH_ELEMENT (row) {
        const psk_node *element = l->file->slots[row]->entry;
        cocos_nodes parts = { 0 };

        if (!element)
            continue;
        PSK_EACH (node, l->file->unknown)
            if ((*node)->parent == element)
                PSK_PUSH(arena, parts, *node);
        keep_rest(l, cocos_pex_element(row), element, parts);
    }
}

void cocos_lift(psk_checker *c, const psk_use *use, psk_effects *effects)
{
    const psk_format *format = use->document->format;
    const cocos_file *file = use->document->syntax;
    lifter l = { .effect = psk_effect_new(c->arena, format),
                 .file = file,
                 .units = { format == &psk_pex, cocos_is_radius_mode(file), c->scale } };

    if (!file->top)
        return;
    l.effect->engine = psk_engine_in(format, use->engine);
    COCOS_EACH_ROW (row) {
        if (cocos_is_text(row))
            lift_text(&l, row);
        else
            lift_numbers(&l, row);
    }
    lift_unknown(&l);
    if (l.units.is_pex)
        lift_rests(&l);
    PSK_EACH (entry, file->replaced)
        leave(l.effect, *entry, "another of its name replaces it");
    PSK_EACH (node, file->unpaired)
        leave(l.effect, *node, NOT_READ);
    psk_leave_comments(l.effect, use->document);
    PSK_PUSH(c->arena, *effects, l.effect);
}
