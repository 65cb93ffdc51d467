#include "shared/state.h"

#include "base/number.h"
#include "shared/outputs.h"

#include <math.h>

/* More than any engine can use, and less than any of them refuses. */
#define LARGEST_DERIVED 1e9
#define SMALLEST_DERIVED 1e-9
#define CAPPED "too large or too small to write, so the nearest number stands in"

static psk_effect *state_effect(psk_conversion *conversion, const psk_effect *played,
                                const psk_target *target, psk_start start)
{
    const psk_format *format = conversion->target;
    psk_stating s = { .conversion = conversion,
                      .lowering = psk_start_lowering(played, target, format->fields, start),
                      .played = played,
                      .effect = psk_effect_new(conversion->arena, format) };

    s.lowering.ledger = conversion->ledger;
    s.lowering.scale = conversion->scale;
    s.lowering.length_factor = conversion->length_factor;
    s.lowered = s.lowering.effect;
    s.effect->engine = target->engine;
    s.effect->kind = target->kind;
    s.effect->is_child = played->is_child;
    if (!format->restore || !format->restore(&s)) {
        psk_run_passes(&s.lowering);
        format->state(&s);
    }
    PSK_EACH_PARAM (param)
        if (!s.is_written[param] && s.lowered->values[param] != played->values[param])
            psk_drop(conversion->ledger, s.lowered->values[param],
                     "the output has nothing that does the same");
    return s.effect;
}

const psk_effect *psk_lower_for(psk_conversion *conversion, const psk_effect *played)
{
    const psk_format *format = conversion->target;
    const psk_target *target = format->choose ? format->choose(conversion, played) : format->holds;

    return state_effect(conversion, played, target, (psk_start){ 0 });
}

bool psk_set_derived(psk_effect *effect, psk_param param, const double *numbers)
{
    psk_value value = { .origin = PSK_FROM_ENGINE };
    bool same = true;

    for (size_t i = 0; i < psk_width_of(psk_params[param].type); i++) {
        if (fabs(numbers[i]) >= SMALLEST_DERIVED)
            value.n[i] = psk_clamp(numbers[i], -LARGEST_DERIVED, LARGEST_DERIVED);
        same = same && !psk_differs(value.n[i], numbers[i]);
    }
    psk_set(effect, param, value);
    return same;
}

static void mark_written(psk_stating *s, const psk_param *params, const char *how)
{
    psk_mark_each(s->conversion->ledger, s->lowered, params, how ? PSK_APPROXIMATED : PSK_KEPT,
                  how);
    for (; *params; params++)
        s->is_written[*params] = true;
}

void psk_state_each(psk_stating *s, const psk_param *params)
{
    for (; *params; params++) {
        const psk_value *value = s->lowered->values[*params];
        double numbers[4];
        bool is_whole = true;

        for (size_t i = 0; i < PSK_COUNT(numbers); i++)
            numbers[i] = psk_part(s->lowered, *params, i);
        if (value && (value->curve || value->lines || value->flipbooks))
            psk_set(s->effect, *params, *value);
        else
            is_whole = psk_set_derived(s->effect, *params, numbers);
        mark_written(s, PSK_PARAMS(*params), is_whole ? NULL : CAPPED);
    }
}

void psk_state_rest(psk_stating *s)
{
    PSK_EACH_PARAM (param)
        if (!s->is_written[param] && psk_acts(s->lowered, param) &&
            psk_params[param].type != PSK_TYPE_PATH && psk_params[param].type != PSK_TYPE_TEXT)
            psk_state_each(s, PSK_PARAMS(param));
}

void psk_restate(psk_stating *s, psk_param param, double number, const psk_param *from,
                 const char *how)
{
    mark_written(s, from,
                 psk_set_derived(s->effect, param, (const double[4]){ number }) ? how : CAPPED);
}

void psk_restate_path(psk_stating *s, psk_param param, const char *path, const char *how)
{
    psk_set_path(s->effect, param, path);
    mark_written(s, PSK_PARAMS(param), how);
}

static bool is_same(const psk_effect *a, const psk_effect *b, psk_param param)
{
    const psk_value *value = a->values[param];

    if (value && (value->curve || value->type == PSK_TYPE_PATH))
        return b->values[param] && psk_same_value(value, b->values[param]);
    for (size_t i = 0; i < psk_width_of(psk_params[param].type); i++)
        if (psk_differs(psk_part(a, param, i), psk_part(b, param, i)))
            return false;
    return true;
}

bool psk_state_replayed(psk_stating *s, psk_effect *stated, const psk_effect *replayed,
                        const psk_param *optional)
{
    bool may_lack[PSK_PARAM_COUNT] = { 0 };

    for (; *optional; optional++)
        may_lack[*optional] = !replayed->values[*optional];
    PSK_EACH_PARAM (param)
        if (!is_same(s->lowered, replayed, param) && !may_lack[param])
            return false;
    PSK_EACH_PARAM (param)
        if (is_same(s->lowered, replayed, param))
            mark_written(s, PSK_PARAMS(param), NULL);
    s->effect = stated;
    return true;
}

void psk_omit(psk_stating *s, const psk_param *params, const char *why)
{
    psk_mark_each(s->conversion->ledger, s->lowered, params, PSK_DROPPED, why);
    for (; *params; params++)
        s->lowering.effect->values[*params] = NULL;
}

psk_effect *psk_state_child(psk_stating *parent, const psk_child *child, psk_trigger trigger,
                            psk_vector shift)
{
    const psk_target *target = parent->lowering.target;
    psk_lowering steady = child->trigger == trigger
                              ? psk_steady_timing(parent->played, parent->lowering.start)
                              : psk_steady(parent->played, parent->lowering.start);
    psk_start start = { .parent = &steady,
                        .from = child->trigger,
                        .to = trigger,
                        .at = psk_plus(psk_place_of_children(parent->played), shift) };

    if (!parent->is_written[PSK_CHILD_OFFSET])
        psk_approximate(parent->conversion->ledger, parent->played->values[PSK_CHILD_OFFSET],
                        "becomes a part of each child's own offset");
    if (child->trigger == trigger)
        psk_keep(parent->conversion->ledger, child->reference);
    return state_effect(parent->conversion, child->merged, target->child ? target->child : target,
                        start);
}

const char *psk_write_child(psk_stating *parent, const psk_child *child, psk_trigger trigger,
                            psk_vector shift)
{
    psk_conversion *conversion = parent->conversion;

    if (!child->merged || !conversion->destination.stem) {
        psk_drop(conversion->ledger, child->reference,
                 child->merged ? "it needs a file of its own, so give -o"
                               : "its file cannot be found");
        return NULL;
    }

    const psk_effect *stated = psk_state_child(parent, child, trigger, shift);
    const char *name =
        psk_add_child_output(conversion, child, psk_written_text(conversion, stated));

    if (child->trigger != trigger)
        psk_approximate(conversion->ledger, child->reference,
                        psk_sprintf(conversion->arena,
                                    "written to %s, which the engine starts in another way", name));
    return conversion->target->paths_from_root
               ? psk_path_beside_output(conversion, child->merged, name)
               : name;
}

static void add_remark(psk_conversion *conversion, psk_ledger_entry remark)
{
    PSK_EACH (entry, conversion->assumed)
        if (psk_equal(entry->name, remark.name) && psk_equal(entry->text, remark.text))
            return;
    PSK_PUSH(conversion->arena, conversion->assumed, remark);
}

void psk_write_children_apart(psk_stating *parent)
{
    PSK_EACH (child, parent->played->children) {
        const char *path = psk_write_child(parent, child, PSK_WITH_EMITTER, (psk_vector){ 0 });

        if (path)
            psk_approximate(
                parent->conversion->ledger, child->reference,
                psk_sprintf(parent->effect->arena,
                            "written to %s, which the game must start as an emitter of its own",
                            path));
    }
}

void psk_assume(psk_conversion *conversion, const char *name, const char *value, const char *why)
{
    add_remark(conversion,
               (psk_ledger_entry){ .name = name, .text = value, .fate = PSK_ASSUMED, .why = why });
}

const char *psk_stand_in_texture(psk_conversion *conversion, const char *otherwise)
{
    const char *white = psk_white_texture(conversion);

    if (white)
        psk_assume(conversion, "texture", white,
                   "the source draws plain squares, so a white image stands in");
    else
        add_remark(conversion,
                   (psk_ledger_entry){
                       .name = "texture", .text = "none", .fate = PSK_DROPPED, .why = otherwise });
    return white;
}
