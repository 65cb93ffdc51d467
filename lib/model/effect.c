#include "model/effect.h"

#include <math.h>

psk_effect *psk_effect_new(psk_arena *arena, const struct psk_format *dialect)
{
    psk_effect *effect = PSK_NEW(arena, psk_effect);

    effect->arena = arena;
    effect->dialect = dialect;
    return effect;
}

const char *psk_path(const psk_effect *effect, psk_param param)
{
    const psk_value *value = effect->values[param];

    return value && *value->text ? value->text : NULL;
}

bool psk_acts(const psk_effect *effect, psk_param param)
{
    return effect->values[param] && !effect->values[param]->idle;
}

bool psk_any_acts(const psk_effect *effect, const psk_param *params)
{
    for (; *params; params++)
        if (psk_acts(effect, *params))
            return true;
    return false;
}

double psk_rate_of(const psk_effect *effect)
{
    double gap = psk_number(effect, PSK_GAP);

    return gap > 0 ? 1 / gap : psk_number(effect, PSK_RATE);
}

double psk_longest_life(const psk_effect *effect)
{
    return fmax(psk_number(effect, PSK_LIFE), 0) + fabs(psk_number(effect, PSK_LIFE_SPREAD));
}

psk_value *psk_set(psk_effect *effect, psk_param param, psk_value value)
{
    const psk_field *field = &psk_params[param];
    psk_value *stored = psk_copy(effect->arena, &value, sizeof value);

    stored->type = field->type;
    if (field->type == PSK_TYPE_CHOICE)
        stored->text = field->choices[(size_t)value.n[0]];
    if (!value.name)
        stored->name = field->name;
    stored->idle = psk_is_plain(field, stored);
    effect->values[param] = stored;
    return stored;
}

psk_value *psk_set_number(psk_effect *effect, psk_param param, double number)
{
    return psk_set(effect, param, (psk_value){ .n = { number, number, number, number } });
}

psk_value *psk_set_numbers(psk_effect *effect, psk_param param, const double *numbers)
{
    psk_value value = { 0 };

    memcpy(value.n, numbers, psk_width_of(psk_params[param].type) * sizeof *numbers);
    return psk_set(effect, param, value);
}

psk_value *psk_set_path(psk_effect *effect, psk_param param, const char *path)
{
    return psk_set(effect, param, (psk_value){ .text = path ? path : "" });
}

psk_value *psk_extra_of(const psk_effect *effect, const char *key)
{
    return psk_map_get(&effect->extras_by_key, key);
}

double psk_extra_number(const psk_effect *effect, const char *key, double otherwise)
{
    const psk_value *value = psk_extra_of(effect, key);

    return value ? value->n[0] : otherwise;
}

static int compare_extras(const void *a, const void *b)
{
    return strcmp(((const psk_extra *)a)->key, ((const psk_extra *)b)->key);
}

psk_extras psk_sorted_extras(psk_arena *arena, const psk_effect *effect)
{
    size_t count = effect->extras.count;
    psk_extras sorted = { psk_copy(arena, effect->extras.items, count * sizeof(psk_extra)), count,
                          count };

    PSK_SORT(sorted, compare_extras);
    return sorted;
}

psk_value *psk_set_extra(psk_effect *effect, const psk_field *field, const char *key,
                         psk_value value)
{
    psk_value *stored = psk_extra_of(effect, key);

    if (!stored) {
        stored = psk_alloc_unset(effect->arena, sizeof *stored);
        PSK_PUSH(effect->arena, effect->extras, (psk_extra){ key, stored });
        psk_map_set(effect->arena, &effect->extras_by_key, key, stored);
    }
    *stored = value;
    stored->name = key;
    if (field) {
        stored->type = field->type;
        stored->idle = psk_is_plain(field, stored);
    }
    return stored;
}

static void rescale(psk_arena *arena, const psk_field *field, psk_value *value, double factor)
{
    double up = field->flags & PSK_Y_DOWN ? -factor : factor;

    if (field->type == PSK_TYPE_CURVE) {
        value->curve = psk_scaled_curve(arena, value->curve, up);
    } else if (field->type == PSK_TYPE_VECTOR) {
        value->n[0] *= factor;
        value->n[1] *= up;
        value->n[2] *= factor;
    } else {
        value->n[0] *= factor;
    }
}

psk_value *psk_store(psk_effect *effect, const psk_field *field, const char *key, psk_value value,
                     psk_scale scale)
{
    if (!field->param)
        return psk_set_extra(effect, field, key, value);
    if (field->type == PSK_TYPE_CHOICE) {
        const char *meaning = field->means ? field->means[(size_t)value.n[0]] : value.text;
        const char *const *choices = psk_params[field->param].choices;

        value.n[0] = choices ? psk_index_of(choices, meaning) : psk_equal(meaning, "true");
    }
    rescale(effect->arena, field, &value, psk_factor(field, scale));
    value.name = key;
    return psk_set(effect, field->param, value);
}

bool psk_fetch(const psk_effect *effect, const psk_field *field, const char *key, psk_scale scale,
               psk_value *value)
{
    const psk_value *stored =
        field->param ? effect->values[field->param] : psk_extra_of(effect, key);

    if (!stored)
        return false;
    *value = *stored;
    value->type = field->type;
    if (!field->param)
        return true;
    rescale(effect->arena, field, value, 1 / psk_factor(field, scale));
    if (field->type != PSK_TYPE_CHOICE)
        return true;

    int index = psk_index_of(field->means ? field->means : field->choices,
                             psk_show_value(effect->arena, stored, 1));

    value->text = index >= 0 ? field->choices[index] : NULL;
    return index >= 0;
}

void psk_store_fallback(psk_effect *effect, const psk_field *field, const char *key,
                        psk_scale scale)
{
    if (!field->fallback ||
        (field->param ? effect->values[field->param] : psk_extra_of(effect, key)))
        return;

    psk_value value = psk_parse_value(field, field->fallback);

    value.origin = field->flags & PSK_IS_ASSUMED ? PSK_FROM_ASSUMPTION : PSK_FROM_DEFAULT;
    psk_store(effect, field, key, value, scale);
}

void psk_add_leftover(psk_effect *effect, const char *name, psk_place place, const char *why)
{
    PSK_PUSH(effect->arena, effect->leftovers, (psk_leftover){ name, place, why, false });
}

void psk_leave_comments(psk_effect *effect, psk_document *document)
{
    PSK_EACH (comment, document->comments)
        psk_add_leftover(effect, "comment", (psk_place){ document, *comment },
                         "comments do not travel");
}

psk_child *psk_add_child(psk_effect *effect, const char *path, psk_trigger trigger,
                         const psk_node *node)
{
    psk_value reference = { .type = PSK_TYPE_PATH,
                            .text = path ? path : "",
                            .node = node,
                            .name = "child",
                            .written = path ? path : "born at a particle's death" };

    PSK_PUSH(effect->arena, effect->children,
             (psk_child){ .path = path,
                          .trigger = trigger,
                          .reference = psk_copy(effect->arena, &reference, sizeof reference) });
    effect->states_children = true;
    return &effect->children.items[effect->children.count - 1];
}

static psk_value *copy_value(psk_arena *arena, const psk_value *value)
{
    return value ? psk_copy(arena, value, sizeof *value) : NULL;
}

static void copy_values(psk_effect *effect)
{
    for (size_t i = 0; i < PSK_PARAM_COUNT; i++)
        effect->values[i] = copy_value(effect->arena, effect->values[i]);
    PSK_EACH (extra, effect->extras) {
        extra->value = copy_value(effect->arena, extra->value);
        psk_map_set(effect->arena, &effect->extras_by_key, extra->key, extra->value);
    }
}

static psk_effect *copy_effect(psk_arena *arena, const psk_effect *effect, bool deep)
{
    psk_effect *copy = psk_copy(arena, effect, sizeof *effect);

    copy->arena = arena;
    copy->leftovers.capacity = copy->leftovers.count;
    copy->extras_by_key = psk_copy_map(arena, &effect->extras_by_key);
    copy->extras.items =
        psk_copy(arena, effect->extras.items, effect->extras.count * sizeof(psk_extra));
    copy->extras.capacity = copy->extras.count;
    memset(&copy->children, 0, sizeof copy->children);
    if (deep)
        copy_values(copy);
    if (deep && effect->on_arrival)
        copy->on_arrival = copy_effect(arena, effect->on_arrival, true);
    PSK_EACH (original, effect->children) {
        psk_child child = *original;

        if (deep)
            child.reference = copy_value(arena, child.reference);
        if (deep && child.merged)
            child.merged = copy_effect(arena, child.merged, true);
        if (deep && child.overrides)
            child.overrides = copy_effect(arena, child.overrides, true);
        PSK_PUSH(arena, copy->children, child);
    }
    return copy;
}

psk_effect *psk_shallow_copy(psk_arena *arena, const psk_effect *effect)
{
    return copy_effect(arena, effect, false);
}

psk_effect *psk_deep_copy(psk_arena *arena, const psk_effect *effect)
{
    return copy_effect(arena, effect, true);
}

static psk_value as_override(const psk_value *value)
{
    psk_value copy = *value;

    if (copy.origin == PSK_FROM_FILE)
        copy.origin = PSK_FROM_OVERRIDE;
    return copy;
}

void psk_merge(psk_effect *effect, const psk_effect *overrides)
{
    PSK_EACH_PARAM (param)
        if (overrides->values[param])
            psk_set(effect, param, as_override(overrides->values[param]));
    PSK_EACH (extra, overrides->extras)
        psk_set_extra(effect, NULL, extra->key, as_override(extra->value));
    if (overrides->states_children) {
        effect->children.count = 0;
        PSK_EACH (child, overrides->children)
            PSK_PUSH(effect->arena, effect->children, *child);
    }
}

psk_value *psk_derive(psk_effect *effect, psk_param param, double number, psk_value *from)
{
    psk_value *stated = effect->values[param];
    psk_value *derived = psk_set(effect, param,
                                 (psk_value){ .n = { number, number, number, number },
                                              .origin = PSK_FROM_ENGINE,
                                              .from = { from } });

    if (stated && psk_same_value(stated, derived))
        derived->from[1] = stated;
    else
        psk_mark(stated, PSK_DROPPED, "its own engine puts another value in its place");
    return derived;
}

void psk_ignore(psk_effect *effect, psk_param param, const char *why)
{
    psk_drop(effect, param, why);
    effect->values[param] = NULL;
}

void psk_mark_each(const psk_effect *effect, const psk_param *params, psk_fate fate,
                   const char *why)
{
    for (; *params; params++)
        psk_mark(effect->values[*params], fate, why);
}
