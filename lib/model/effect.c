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

bool psk_fades(const psk_effect *effect, psk_param start)
{
    for (size_t i = 0; i < psk_width_of(psk_params[start].type); i++)
        if (psk_change_of(effect, start, i) != 0)
            return true;
    return false;
}

double psk_rate_of(const psk_effect *effect)
{
    double gap = psk_number(effect, PSK_GAP);

    if (gap > 0)
        return psk_number(effect, PSK_WAVE) * psk_number(effect, PSK_CHANCE) / gap;
    return psk_number(effect, PSK_RATE);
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
    stored->is_embedded = field->flags & PSK_IS_EMBEDDED;
    stored->idle = psk_does_nothing(field, stored);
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

psk_effect *psk_shallow_copy(psk_arena *arena, const psk_effect *effect)
{
    psk_effect *copy = psk_copy(arena, effect, sizeof *effect);

    copy->arena = arena;
    /* These lists only grow, and a full one moves when it does. */
    copy->leftovers.capacity = copy->leftovers.count;
    copy->ignored.capacity = copy->ignored.count;
    copy->inexact.capacity = copy->inexact.count;
    copy->extras_by_key = psk_copy_map(arena, &effect->extras_by_key);
    copy->extras.items =
        psk_copy(arena, effect->extras.items, effect->extras.count * sizeof(psk_extra));
    copy->extras.capacity = copy->extras.count;
    copy->children.items =
        psk_copy(arena, effect->children.items, effect->children.count * sizeof(psk_child));
    copy->children.capacity = copy->children.count;
    return copy;
}

psk_effect *psk_copy_without_children(psk_arena *arena, const psk_effect *effect)
{
    psk_effect *alone = psk_shallow_copy(arena, effect);

    alone->children.count = 0;
    alone->on_arrival = NULL;
    return alone;
}

psk_effect *psk_copy_with_children(psk_arena *arena, const psk_effect *effect)
{
    psk_effect *copy = psk_shallow_copy(arena, effect);

    PSK_EACH (child, copy->children) {
        if (child->merged)
            child->merged = psk_copy_with_children(arena, child->merged);
        if (child->overrides)
            child->overrides = psk_copy_with_children(arena, child->overrides);
    }
    if (copy->on_arrival)
        copy->on_arrival = psk_copy_with_children(arena, copy->on_arrival);
    return copy;
}
