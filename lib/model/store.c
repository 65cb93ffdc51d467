/* An effect's values as its own format has them: extras, units, overrides and what is ignored. */
#include "model/effect.h"

const psk_value *psk_extra_of(const psk_effect *effect, const char *key)
{
    const size_t *index = psk_map_get(&effect->extras_by_key, key);

    return index ? effect->extras.items[*index].value : NULL;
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
    psk_value *stored = psk_copy(effect->arena, &value, sizeof value);
    size_t *index = psk_map_get(&effect->extras_by_key, key);

    if (!index) {
        index = psk_copy(effect->arena, &effect->extras.count, sizeof *index);
        PSK_PUSH(effect->arena, effect->extras, (psk_extra){ key });
        psk_map_set(effect->arena, &effect->extras_by_key, key, index);
    }
    effect->extras.items[*index].value = stored;
    stored->name = key;
    if (field) {
        stored->type = field->type;
        stored->is_embedded = field->flags & PSK_IS_EMBEDDED;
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

void psk_leave_ignored(psk_effect *effect, const char *name, psk_place place, const char *why)
{
    PSK_PUSH(effect->arena, effect->leftovers,
             (psk_leftover){ name, place, why, .is_ignored = true });
}

void psk_leave_comments(psk_effect *effect, psk_document *document)
{
    PSK_EACH (comment, document->comments)
        psk_add_leftover(effect, "comment", (psk_place){ document, *comment },
                         "comments do not travel");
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

psk_value *psk_derive(psk_effect *effect, psk_param param, double number, const psk_value *from)
{
    const psk_value *stated = effect->values[param];
    psk_value *derived = psk_set(effect, param,
                                 (psk_value){ .n = { number, number, number, number },
                                              .origin = PSK_FROM_ENGINE,
                                              .from = { from } });

    if (stated && psk_same_value(stated, derived))
        derived->from[1] = stated;
    else
        psk_ignore_value(effect, stated, "its own engine puts another value in its place");
    return derived;
}

void psk_ignore(psk_effect *effect, psk_param param, const char *why)
{
    psk_ignore_value(effect, effect->values[param], why);
    effect->values[param] = NULL;
}

void psk_ignore_value(psk_effect *effect, const psk_value *value, const char *why)
{
    if (value && !value->idle)
        PSK_PUSH(effect->arena, effect->ignored, (psk_note){ value, why });
}

const char *psk_why_ignored(const psk_effect *played, const psk_value *value)
{
    PSK_EACH (note, played->ignored)
        if (note->value == value)
            return note->why;
    return NULL;
}
